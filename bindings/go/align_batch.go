package werscore

import (
	"context"
	"slices"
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

// The values of werscore_align_flag.
const (
	alignFlagErrorsOnly = 1
	alignFlagSpans      = 2
)

func (o RunOptions) flags() (flags uint32) {
	if o.ErrorsOnly {
		flags |= alignFlagErrorsOnly
	}
	if o.Spans {
		flags |= alignFlagSpans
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
	return obtain(ctx, &s.resource, len(p.bytes)+len(references), func(j job) (BatchAlignment, error) {
		return s.handle.alignPacked(j, p, options.flags())
	})
}

// AlignBatchTokens is like [Scorer.AlignBatch], for the caller's own tokens.
func (s *Scorer) AlignBatchTokens(ctx context.Context, references, hypotheses [][]string, options RunOptions) (BatchAlignment, error) {
	p := newPackedTokens()
	if err := addPairs(references, hypotheses, p.add); err != nil {
		return BatchAlignment{}, err
	}
	return obtain(ctx, &s.resource, len(p.tokens)+len(references), func(j job) (BatchAlignment, error) {
		return s.handle.alignPackedTokens(j, p, options.flags())
	})
}

// AlignBatchIDs is like [Scorer.AlignBatch], for ids.
func (s *Scorer) AlignBatchIDs(ctx context.Context, references, hypotheses [][]int32, options RunOptions) (BatchAlignment, error) {
	p := newPacked()
	defer p.recycle()
	if err := addPairs(references, hypotheses, p.addIDs); err != nil {
		return BatchAlignment{}, err
	}
	return obtain(ctx, &s.resource, len(p.ids)+len(references), func(j job) (BatchAlignment, error) {
		return s.handle.alignPackedIDs(j, p, options.flags())
	})
}

// A rawRun is laid out as werscore_run, to be read in place.
type rawRun struct {
	op                    Op
	length                uint32
	reference, hypothesis rawSpan
}

// newBatchAlignment copies the library's arrays.
func newBatchAlignment(runs []rawRun, rowSplits []uint64, each []Counts, total Counts) BatchAlignment {
	b := BatchAlignment{make([]Run, len(runs)), make([]int, len(rowSplits)), slices.Clone(each), total}
	for i, split := range rowSplits {
		b.RowSplits[i] = int(split)
	}
	for i, run := range runs {
		b.Runs[i] = Run{run.op, int(run.length), run.reference.span(), run.hypothesis.span()}
	}
	return b
}
