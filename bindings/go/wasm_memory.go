//go:build !cgo || werscore_wasm

package werscore

import (
	"math"
	"sync"
	"unsafe"

	"github.com/tetratelabs/wazero/experimental"
)

// A memory is all that an instance can address. It lies on Go's heap, and moves as it grows.
type memory struct {
	// Only the goroutine that has the instance changes bytes, so that one reads it without the lock.
	moving sync.Mutex
	bytes  []byte
}

// Allocate, Reallocate and Free are for wazero.
func (m *memory) Allocate(_, _ uint64) experimental.LinearMemory { return m }

func (m *memory) Reallocate(size uint64) []byte {
	if size > math.MaxInt {
		return nil
	}
	m.moving.Lock()
	defer m.moving.Unlock()
	if size > uint64(cap(m.bytes)) {
		moved := make([]byte, size, min(size+size/2, math.MaxUint32, math.MaxInt))
		copy(moved, m.bytes)
		m.bytes = moved
	}
	m.bytes = m.bytes[:size]
	return m.bytes
}

func (m *memory) Free() {}

// arrayAt views count values that hold no Go pointer. The view lasts until the next call.
func arrayAt[T any](m *memory, address, count uint32) []T {
	var item T
	bytes := m.bytes[address:][:uintptr(count)*unsafe.Sizeof(item)]
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(bytes))), count)
}

// valueAt is like arrayAt, for one value.
func valueAt[T any](m *memory, address uint32) *T { return &arrayAt[T](m, address, 1)[0] }

// A rawStr is laid out as werscore_str.
type rawStr struct{ data, length uint32 }
