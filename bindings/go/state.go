package werscore

// #include <werscore.h>
import "C"

import (
	"bytes"
	"unsafe"
)

// MarshalBinary returns the saved state: all that was added so far, with the config and the
// analysis. Any language's binding can load it, on any platform.
func (e Evaluation) MarshalBinary() ([]byte, error) {
	var state *C.werscore_state
	err := e.use(func() error {
		var f failure
		return f.take(C.werscore_evaluation_save(e.handle, &state, &f.handle))
	})
	return takeState(state, err)
}

// MarshalBinary returns the saved state, as [Evaluation.MarshalBinary] does.
func (s Stream) MarshalBinary() ([]byte, error) {
	var state *C.werscore_state
	err := s.use(func() error {
		var f failure
		return f.take(C.werscore_stream_save(s.handle, &state, &f.handle))
	})
	return takeState(state, err)
}

// LoadEvaluation returns the evaluation that a state was saved from. The threads are as for [New].
// A cut, altered or foreign state gives [ErrInvalidState].
func LoadEvaluation(state []byte, threads int) (*Evaluation, error) {
	if err := checkThreads(threads); err != nil {
		return nil, err
	}
	var handle *C.werscore_evaluation
	var f failure
	status := C.werscore_evaluation_load(viewBytes(state), C.size_t(threads), &handle, &f.handle)
	return ownEvaluation(handle, f.take(status))
}

// LoadStream is like [LoadEvaluation], for a stream.
func LoadStream(state []byte, threads int) (*Stream, error) {
	if err := checkThreads(threads); err != nil {
		return nil, err
	}
	var handle *C.werscore_stream
	var f failure
	status := C.werscore_stream_load(viewBytes(state), C.size_t(threads), &handle, &f.handle)
	return ownStream(handle, f.take(status))
}

func viewBytes(data []byte) C.werscore_str {
	return view(unsafe.String(unsafe.SliceData(data), len(data)))
}

// takeState copies the outcome of a call into Go memory, and frees the C state.
func takeState(state *C.werscore_state, err error) ([]byte, error) {
	if err != nil {
		return nil, err
	}
	defer C.werscore_state_free(state)
	saved := C.werscore_state_bytes(state)
	return bytes.Clone(unsafe.Slice((*byte)(unsafe.Pointer(saved.data)), saved.length)), nil
}
