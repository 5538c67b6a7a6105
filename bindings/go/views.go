package werscore

// --static adds the system libraries that a static link needs; an ordinary link stays dynamic.

// #cgo pkg-config: --static werscore
// #include <werscore.h>
import "C"

import (
	"runtime"
	"strings"
	"unsafe"
)

// view lends text to C for one call, without a copy.
func view(text string) C.werscore_str {
	data := unsafe.Pointer(unsafe.StringData(text))
	return C.werscore_str{data: (*C.char)(data), length: C.size_t(len(text))}
}

// goString copies text that the library owns.
func goString(text C.werscore_str) string {
	return strings.Clone(unsafe.String((*byte)(unsafe.Pointer(text.data)), text.length))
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
