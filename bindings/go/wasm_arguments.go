//go:build !cgo || werscore_wasm

package werscore

import (
	"math"
	"unsafe"
)

// An argument describes one parameter of a C function, and what to copy for it.
type argument struct {
	kind  argumentKind
	value uint64 // the number, or the length of data
	data  unsafe.Pointer
}

type argumentKind uint8

const (
	numberArgument argumentKind = iota
	inputArgument               // bytes that the library reads, or NULL
	outputArgument              // bytes that it writes, or NULL
	textArgument                // a werscore_str
	textsArgument               // an array of them
	selfArgument
	jobArgument
	resultArgument
)

var (
	self      = argument{kind: selfArgument}   // the object that is visited
	theJob    = argument{kind: jobArgument}    // the job of the visit
	newObject = argument{kind: resultArgument} // receives a handle, for instance.make to return
)

func number[N int | uint32 | uint64](n N) argument { return argument{value: uint64(n)} }

func double(x float64) argument { return number(math.Float64bits(x)) }

func boolean(b bool) argument {
	if b {
		return number(1)
	}
	return number(0)
}

func length[T any](items []T) argument { return number(len(items)) }

func str(text string) argument {
	return argument{textArgument, uint64(len(text)), unsafe.Pointer(unsafe.StringData(text))}
}

func strOfBytes(data []byte) argument { return str(unsafe.String(unsafe.SliceData(data), len(data))) }

func strs(texts []string) argument {
	return argument{textsArgument, uint64(len(texts)), unsafe.Pointer(unsafe.SliceData(texts))}
}

// copied describes count values from first, whose type is laid out alike in Go and in WebAssembly.
func copied[T any](kind argumentKind, first *T, count int) argument {
	return argument{kind, uint64(count) * uint64(unsafe.Sizeof(*first)), unsafe.Pointer(first)}
}

func array[T any](items []T) argument {
	return copied(inputArgument, unsafe.SliceData(items), len(items))
}
func optional[T any](value *T) argument { return copied(inputArgument, value, 1) }
func outArray[T any](items []T) argument {
	return copied(outputArgument, unsafe.SliceData(items), len(items))
}
func out[T any](value *T) argument { return copied(outputArgument, value, 1) }

func (a *argument) bytes() []byte   { return unsafe.Slice((*byte)(a.data), a.value) }
func (a *argument) texts() []string { return unsafe.Slice((*string)(a.data), a.value) }

const strSize = uint32(unsafe.Sizeof(rawStr{}))

// room returns the bytes that the argument takes in a frame, so that the next is aligned.
func (a *argument) room() (size uint64) {
	switch a.kind {
	case inputArgument, outputArgument:
		size = a.value
	case textArgument:
		size = uint64(strSize) + a.value
	case textsArgument:
		for _, text := range a.texts() {
			size += uint64(strSize) + uint64(len(text))
		}
	}
	return (size + 7) &^ 7
}

// place copies an argument to address, and returns the parameter to pass for it.
func (in *instance) place(a *argument, address uint32) uint64 {
	switch a.kind {
	case numberArgument:
		return a.value
	case selfArgument:
		return uint64(in.self)
	case jobArgument:
		return uint64(in.job)
	case resultArgument:
		return uint64(in.slots + resultSlot)
	case inputArgument, outputArgument:
		if a.data == nil {
			return 0
		}
		if a.kind == inputArgument {
			copy(in.memory.bytes[address:], a.bytes())
		}
	case textArgument:
		*valueAt[rawStr](in.memory, address) = rawStr{address + strSize, uint32(a.value)}
		copy(in.memory.bytes[address+strSize:], a.bytes())
	case textsArgument:
		views := arrayAt[rawStr](in.memory, address, uint32(a.value))
		next := address + strSize*uint32(len(views))
		for i, text := range a.texts() {
			views[i] = rawStr{next, uint32(len(text))}
			next += uint32(copy(in.memory.bytes[next:], text))
		}
	}
	return uint64(address)
}
