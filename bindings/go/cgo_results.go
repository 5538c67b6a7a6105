//go:build cgo && !werscore_wasm

package werscore

// #include <werscore.h>
import "C"

import (
	"bytes"
	"strings"
	"unsafe"
)

// goString copies text that the library owns.
func goString(text C.werscore_str) string {
	return strings.Clone(unsafe.String((*byte)(unsafe.Pointer(text.data)), text.length))
}

// A failure receives the error of a C call.
type failure struct{ handle *C.werscore_error }

// take turns the outcome of the call into a Go error, and frees the C one.
func (f *failure) take(status C.werscore_status) error {
	if status == C.WERSCORE_STATUS_OK {
		return nil
	}
	return takeError(status, f.handle)
}

func takeError(status C.werscore_status, handle *C.werscore_error) error {
	defer C.werscore_error_free(handle)
	return &Error{
		Kind:    kinds[uint32(status)],
		Message: goString(C.werscore_error_message(handle)),
		Item:    int(C.werscore_error_item(handle)),
		Side:    Side(C.werscore_error_side(handle)),
		Offset:  int(C.werscore_error_offset(handle)),
		detail:  goString(C.werscore_error_detail(handle)),
	}
}

// A reply receives the one result or the error of a C call. Each method takes the call's status,
// copies its own kind of result into Go memory, and frees the C one.
type reply struct {
	failure
	text      *C.werscore_text
	state     *C.werscore_state
	alignment *C.werscore_alignment
	batch     *C.werscore_batch_alignment
}

func (r *reply) takeText(status C.werscore_status) (string, error) {
	if err := r.take(status); err != nil {
		return "", err
	}
	defer C.werscore_text_free(r.text)
	return goString(C.werscore_text_view(r.text)), nil
}

func (r *reply) takeState(status C.werscore_status) ([]byte, error) {
	if err := r.take(status); err != nil {
		return nil, err
	}
	defer C.werscore_state_free(r.state)
	saved := C.werscore_state_bytes(r.state)
	return bytes.Clone(unsafe.Slice((*byte)(unsafe.Pointer(saved.data)), saved.length)), nil
}

func (r *reply) takeAlignment(status C.werscore_status) (Alignment, error) {
	if err := r.take(status); err != nil {
		return Alignment{}, err
	}
	defer C.werscore_alignment_free(r.alignment)
	a := Alignment{
		Reference:  goString(C.werscore_alignment_reference(r.alignment)),
		Hypothesis: goString(C.werscore_alignment_hypothesis(r.alignment)),
	}
	*a.Counts.native() = C.werscore_alignment_counts(r.alignment)
	var count C.size_t
	first := C.werscore_alignment_edits(r.alignment, &count)
	a.setEdits(unsafe.Slice((*rawEdit)(unsafe.Pointer(first)), count))
	return a, nil
}

func (r *reply) takeBatch(status C.werscore_status) (BatchAlignment, error) {
	if err := r.take(status); err != nil {
		return BatchAlignment{}, err
	}
	defer C.werscore_batch_alignment_free(r.batch)
	arrays := C.werscore_batch_alignment_arrays(r.batch)
	var total Counts
	*total.native() = arrays.total
	return newBatchAlignment(
		unsafe.Slice((*rawRun)(unsafe.Pointer(arrays.runs)), arrays.run_count),
		unsafe.Slice((*uint64)(arrays.row_splits), arrays.pairs+1),
		unsafe.Slice((*Counts)(unsafe.Pointer(arrays.each)), arrays.pairs),
		total), nil
}
