//go:build !cgo || werscore_wasm

package werscore

import (
	"context"
	"math"
)

// A home gives one goroutine at a time the use of an instance, with self set to the home's object.
type home interface {
	enter(ctx context.Context) (*instance, error)
	leave(*instance)
}

// anywhere is the home of calls that need no object.
type anywhere struct{}

func (anywhere) enter(context.Context) (*instance, error) { return spareInstance() }
func (anywhere) leave(in *instance)                       { in.retire() }

// visit runs do in an instance of h.
func visit(h home, j job, do func(*instance) error) error {
	in, err := h.enter(j.ctx)
	if err != nil {
		return err
	}
	defer h.leave(in)
	return in.run(j, do)
}

// send is a visit that makes one call.
func send(h home, j job, name string, arguments ...argument) error {
	return visit(h, j, func(in *instance) error { return in.call(name, arguments...) })
}

// fetch is like send, for a call that makes an object, which take copies and frees.
func fetch[T any](h home, j job, take func(*instance, uint32) T, name string, arguments ...argument) (value T, err error) {
	err = visit(h, j, func(in *instance) error {
		object, err := in.make(name, arguments...)
		if err == nil {
			value = take(in, object)
		}
		return err
	})
	return value, err
}

// A frame is at least the first size. One that is over the second is freed after its call.
const (
	minFrameBytes  = 4 << 10
	keptFrameBytes = 1 << 20
)

// call calls a function that returns a status, and supplies its last argument, the error.
func (in *instance) call(name string, arguments ...argument) error {
	var size uint64
	for i := range arguments {
		size += arguments[i].room()
	}
	// With a byte to spare, an empty last argument lies inside the frame too.
	if size >= uint64(in.frame.size) {
		if err := in.growFrame(size + 1); err != nil {
			return err
		}
	}
	if in.frame.size > keptFrameBytes {
		defer in.freeFrame()
	}

	var parameters [len(in.parameters)]uint64
	next := in.frame.address
	for i := range arguments {
		parameters[i] = in.place(&arguments[i], next)
		next += uint32(arguments[i].room())
	}
	parameters[len(arguments)] = uint64(in.slots + errorSlot)
	if status := uint32(in.invoke(name, parameters[:len(arguments)+1]...)); status != 0 {
		return in.takeError(status, *valueAt[uint32](in.memory, in.slots+errorSlot))
	}
	for i := range arguments {
		if a := &arguments[i]; a.kind == outputArgument {
			copy(a.bytes(), in.memory.bytes[parameters[i]:])
		}
	}
	return nil
}

// make is like call, and returns the address of the object that its argument newObject received.
func (in *instance) make(name string, arguments ...argument) (uint32, error) {
	err := in.call(name, arguments...)
	return result(*valueAt[uint32](in.memory, in.slots+resultSlot), err)
}

func (in *instance) growFrame(size uint64) error {
	in.freeFrame()
	size = max(size, minFrameBytes, min(2*size, keptFrameBytes))
	address, err := in.allocate(size)
	if err == nil {
		in.frame = block{address, uint32(size)}
	}
	return err
}

func (in *instance) freeFrame() {
	if frame := in.frame; frame.size > 0 {
		in.frame = block{}
		in.invoke("werscore_wasm_free", uint64(frame.address), uint64(frame.size))
	}
}

func (in *instance) allocate(size uint64) (uint32, error) {
	if size <= math.MaxInt32 {
		if address := uint32(in.invoke("werscore_wasm_allocate", size)); address != 0 {
			return address, nil
		}
	}
	return 0, newError(ErrOutOfMemory, "no room for %d bytes in a WebAssembly memory: pass less at once, or use cgo", size)
}
