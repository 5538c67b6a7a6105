//go:build cgo && !werscore_wasm

package werscore

// #include <werscore.h>
import "C"

import (
	"runtime"
	"strings"
	"unsafe"
)

// The library reads and writes these in place, so this must not compile if the sizes differ.
var (
	_ [unsafe.Sizeof(Counts{})]byte  = [C.sizeof_werscore_counts]byte{}
	_ [unsafe.Sizeof(Arc{})]byte     = [C.sizeof_werscore_arc]byte{}
	_ [unsafe.Sizeof(rawEdit{})]byte = [C.sizeof_werscore_edit]byte{}
	_ [unsafe.Sizeof(rawRun{})]byte  = [C.sizeof_werscore_run]byte{}
)

func (c *Counts) native() *C.werscore_counts { return (*C.werscore_counts)(unsafe.Pointer(c)) }

// view lends text to C for one call, without a copy.
func view(text string) C.werscore_str {
	data := unsafe.Pointer(unsafe.StringData(text))
	return C.werscore_str{data: (*C.char)(data), length: C.size_t(len(text))}
}

func viewBytes(data []byte) C.werscore_str {
	return view(unsafe.String(unsafe.SliceData(data), len(data)))
}

// views lends texts to C until pinner is unpinned. cgo wants every pointer inside the array
// pinned, and one copy with one pin is cheaper than a pin for each text.
func views(texts []string, pinner *runtime.Pinner) (*C.werscore_str, C.size_t) {
	joined := strings.Join(texts, "")
	if joined != "" {
		pinner.Pin(unsafe.StringData(joined))
	}
	array := make([]C.werscore_str, len(texts))
	for i, text := range texts {
		if text != "" {
			array[i], joined = view(joined[:len(text)]), joined[len(text):]
		}
	}
	return unsafe.SliceData(array), C.size_t(len(array))
}

func idArray(ids []int32) *C.int32_t {
	return (*C.int32_t)(unsafe.SliceData(ids))
}

func countsArray(each []Counts) *C.werscore_counts {
	return unsafe.SliceData(each).native()
}

func splitArray(splits []uint64) *C.uint64_t { return (*C.uint64_t)(unsafe.SliceData(splits)) }

func numberArray(numbers []uint32) *C.uint32_t { return (*C.uint32_t)(unsafe.SliceData(numbers)) }

func length[T any](items []T) C.size_t { return C.size_t(len(items)) }
