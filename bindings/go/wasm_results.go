//go:build !cgo || werscore_wasm

package werscore

import "bytes"

// returned invokes a function of one object that returns a struct.
func returned[T any](in *instance, name string, object uint32) T {
	in.invoke(name, uint64(in.slots+resultSlot), uint64(object))
	return *valueAt[T](in.memory, in.slots+resultSlot)
}

// borrow views the werscore_str that a function of one object returns, until the next call.
func (in *instance) borrow(name string, object uint32) []byte {
	text := returned[rawStr](in, name, object)
	return arrayAt[byte](in.memory, text.data, text.length)
}

// Each take function copies an object into Go memory, and frees it.

func (in *instance) takeError(status, object uint32) error {
	defer in.invoke("werscore_error_free", uint64(object))
	return &Error{
		Kind:    kinds[status],
		Message: string(in.borrow("werscore_error_message", object)),
		Item:    int(in.invoke("werscore_error_item", uint64(object))),
		Side:    Side(in.invoke("werscore_error_side", uint64(object))),
		Offset:  int(in.invoke("werscore_error_offset", uint64(object))),
		detail:  string(in.borrow("werscore_error_detail", object)),
	}
}

func takeText(in *instance, object uint32) string {
	defer in.invoke("werscore_text_free", uint64(object))
	return string(in.borrow("werscore_text_view", object))
}

func takeState(in *instance, object uint32) []byte {
	defer in.invoke("werscore_state_free", uint64(object))
	return bytes.Clone(in.borrow("werscore_state_bytes", object))
}

func takeAlignment(in *instance, object uint32) Alignment {
	defer in.invoke("werscore_alignment_free", uint64(object))
	a := Alignment{
		Counts:     returned[Counts](in, "werscore_alignment_counts", object),
		Reference:  string(in.borrow("werscore_alignment_reference", object)),
		Hypothesis: string(in.borrow("werscore_alignment_hypothesis", object)),
	}
	count := in.slots + resultSlot
	first := uint32(in.invoke("werscore_alignment_edits", uint64(object), uint64(count)))
	a.setEdits(arrayAt[rawEdit](in.memory, first, *valueAt[uint32](in.memory, count)))
	return a
}

// A rawBatchArrays is laid out as werscore_batch_arrays.
type rawBatchArrays struct {
	pairs, runs, runCount, rowSplits, each, _ uint32
	total                                     Counts
}

func takeBatch(in *instance, object uint32) BatchAlignment {
	defer in.invoke("werscore_batch_alignment_free", uint64(object))
	arrays := returned[rawBatchArrays](in, "werscore_batch_alignment_arrays", object)
	return newBatchAlignment(
		arrayAt[rawRun](in.memory, arrays.runs, arrays.runCount),
		arrayAt[uint64](in.memory, arrays.rowSplits, arrays.pairs+1),
		arrayAt[Counts](in.memory, arrays.each, arrays.pairs),
		arrays.total)
}
