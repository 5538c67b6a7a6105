package werscore

// #include <werscore.h>
import "C"

import (
	"context"
	"runtime"
	"slices"
	"unsafe"
)

// A Run is Length steps in a row with the same Op.
type Run struct {
	Op     Op
	Length int
	// Indices of the caller's tokens or ids. For texts they count the tokens as scored or, with
	// [RunOptions.Spans], cut the texts.
	Reference, Hypothesis Span
}

// RunOptions say what to give of a batch's alignments. The zero value gives every run.
type RunOptions struct {
	// ErrorsOnly leaves out the runs of hits.
	ErrorsOnly bool
	// Spans places the runs of texts by the bytes of the original texts.
	Spans bool
}

func (o RunOptions) flags() (flags C.uint32_t) {
	if o.ErrorsOnly {
		flags |= C.WERSCORE_ALIGN_FLAG_ERRORS_ONLY
	}
	if o.Spans {
		flags |= C.WERSCORE_ALIGN_FLAG_SPANS
	}
	return flags
}

// A BatchAlignment holds the runs of every pair. It is plain Go data, with nothing to close.
type BatchAlignment struct {
	// Pair k has Runs[RowSplits[k]:RowSplits[k+1]].
	Runs      []Run
	RowSplits []int
	// Each holds the counts of every pair, and Total their sum.
	Each  []Counts
	Total Counts
}

// Pair returns the runs of one pair, in order.
func (b BatchAlignment) Pair(k int) []Run {
	return slices.Clip(b.Runs[b.RowSplits[k]:b.RowSplits[k+1]])
}

// AlignBatch aligns hypotheses[i] with references[i] on the scorer's threads, as [Scorer.Align]
// does. One bad pair fails the call, and [Error.Item] gives its index.
func (s *Scorer) AlignBatch(ctx context.Context, references, hypotheses []string, options RunOptions) (BatchAlignment, error) {
	p := newPacked()
	defer p.recycle()
	if err := addPairs(references, hypotheses, p.addText); err != nil {
		return BatchAlignment{}, err
	}
	var out *C.werscore_batch_alignment
	err := s.run(ctx, len(p.bytes)+len(references), func(job *C.werscore_job) error {
		var f failure
		return f.take(C.werscore_align_packed(s.handle, p.text(), &p.offsets[0],
			C.size_t(len(references)), options.flags(), job, &out, &f.handle))
	})
	return takeBatchAlignment(out, err)
}

// AlignBatchTokens is like [Scorer.AlignBatch], for the caller's own tokens.
func (s *Scorer) AlignBatchTokens(ctx context.Context, references, hypotheses [][]string, options RunOptions) (BatchAlignment, error) {
	p := newPackedTokens()
	if err := addPairs(references, hypotheses, p.add); err != nil {
		return BatchAlignment{}, err
	}
	var out *C.werscore_batch_alignment
	err := s.run(ctx, len(p.tokens)+len(references), func(job *C.werscore_job) error {
		var pinner runtime.Pinner
		defer pinner.Unpin()
		tokens, length := views(p.tokens, &pinner)
		var f failure
		return f.take(C.werscore_align_packed_tokens(s.handle, tokens, length, &p.offsets[0],
			C.size_t(len(references)), options.flags(), job, &out, &f.handle))
	})
	return takeBatchAlignment(out, err)
}

// AlignBatchIDs is like [Scorer.AlignBatch], for ids.
func (s *Scorer) AlignBatchIDs(ctx context.Context, references, hypotheses [][]int32, options RunOptions) (BatchAlignment, error) {
	p := newPacked()
	defer p.recycle()
	if err := addPairs(references, hypotheses, p.addIDs); err != nil {
		return BatchAlignment{}, err
	}
	var out *C.werscore_batch_alignment
	err := s.run(ctx, len(p.ids)+len(references), func(job *C.werscore_job) error {
		var f failure
		return f.take(C.werscore_align_packed_ids(s.handle, idArray(p.ids), C.size_t(len(p.ids)),
			&p.offsets[0], C.size_t(len(references)), options.flags(), job, &out, &f.handle))
	})
	return takeBatchAlignment(out, err)
}

// takeBatchAlignment copies the outcome of a call into Go memory, and frees the C handle.
func takeBatchAlignment(handle *C.werscore_batch_alignment, err error) (BatchAlignment, error) {
	if err != nil {
		return BatchAlignment{}, err
	}
	defer C.werscore_batch_alignment_free(handle)
	arrays := C.werscore_batch_alignment_arrays(handle)
	b := BatchAlignment{
		Runs:      make([]Run, arrays.run_count),
		RowSplits: make([]int, arrays.pairs+1),
		Each:      slices.Clone(unsafe.Slice((*Counts)(unsafe.Pointer(arrays.each)), arrays.pairs)),
	}
	*b.Total.native() = arrays.total
	for i, split := range unsafe.Slice(arrays.row_splits, arrays.pairs+1) {
		b.RowSplits[i] = int(split)
	}
	for i, run := range unsafe.Slice(arrays.runs, arrays.run_count) {
		b.Runs[i] = Run{
			Op:         Op(run.op),
			Length:     int(run.length),
			Reference:  Span{int(run.reference.start), int(run.reference.end)},
			Hypothesis: Span{int(run.hypothesis.start), int(run.hypothesis.end)},
		}
	}
	return b, nil
}
