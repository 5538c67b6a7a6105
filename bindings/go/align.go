package werscore

// #include <werscore.h>
import "C"

import (
	"context"
	"fmt"
	"runtime"
	"unsafe"
)

// An Op is what happened in one step of an alignment.
type Op uint32

// The steps.
const (
	Hit          Op = C.WERSCORE_OP_HIT          // the two tokens are equal
	Substitution Op = C.WERSCORE_OP_SUBSTITUTION // the hypothesis has another token
	Deletion     Op = C.WERSCORE_OP_DELETION     // the hypothesis lacks a reference token
	Insertion    Op = C.WERSCORE_OP_INSERTION    // the hypothesis has a token too many
)

var opNames = [...]string{Hit: "hit", Substitution: "substitution", Deletion: "deletion", Insertion: "insertion"}

// String returns the name of the step in lower case.
func (op Op) String() string {
	if op < Op(len(opNames)) {
		return opNames[op]
	}
	return fmt.Sprintf("Op(%d)", uint32(op))
}

// A Span cuts a token from the caller's own string or slice: input[span.Start:span.End].
type Span struct {
	Start int `json:"start"`
	End   int `json:"end"`
}

// An Edit is one step of an alignment.
type Edit struct {
	Op Op `json:"op"`
	// Where the tokens lie in the input. A side with no token in this step has an empty span, at
	// the end of its token before.
	Reference  Span `json:"reference"`
	Hypothesis Span `json:"hypothesis"`
	// The tokens as normalised; empty for the caller's own tokens or ids.
	ReferenceToken  string `json:"reference_token"`
	HypothesisToken string `json:"hypothesis_token"`
}

// An Alignment turns a reference into a hypothesis. It is plain Go data, with nothing to close.
// Its JSON is the same as in every other language.
type Alignment struct {
	// Edits are in order, hits included.
	Edits []Edit `json:"edits"`
	// Counts equal what scoring the same pair gives.
	Counts Counts `json:"counts"`
	// The texts as normalised; empty for the caller's own tokens or ids.
	Reference  string `json:"reference"`
	Hypothesis string `json:"hypothesis"`
	// The texts as given, which the spans cut; likewise empty for tokens or ids.
	ReferenceText  string `json:"reference_text"`
	HypothesisText string `json:"hypothesis_text"`
}

// Align aligns two texts, as [Scorer.Score] scores them.
func (s *Scorer) Align(ctx context.Context, reference, hypothesis string) (Alignment, error) {
	var out *C.werscore_alignment
	err := s.run(ctx, len(reference)+len(hypothesis), func(job *C.werscore_job) error {
		var f failure
		return f.take(C.werscore_align(s.handle, view(reference), view(hypothesis), job, &out, &f.handle))
	})
	return takeAlignment(out, reference, hypothesis, err)
}

// AlignTokens aligns the caller's own tokens, as [Scorer.ScoreTokens] scores them.
func (s *Scorer) AlignTokens(ctx context.Context, reference, hypothesis []string) (Alignment, error) {
	var out *C.werscore_alignment
	err := s.run(ctx, len(reference)+len(hypothesis), func(job *C.werscore_job) error {
		var pinner runtime.Pinner
		defer pinner.Unpin()
		ref, refLength := views(reference, &pinner)
		hyp, hypLength := views(hypothesis, &pinner)
		var f failure
		return f.take(C.werscore_align_tokens(s.handle, ref, refLength, hyp, hypLength, job, &out, &f.handle))
	})
	return takeAlignment(out, "", "", err)
}

// AlignIDs aligns ids, as [Scorer.ScoreIDs] scores them.
// Ignored ids keep their indices and are in no edit.
func (s *Scorer) AlignIDs(ctx context.Context, reference, hypothesis []int32) (Alignment, error) {
	var out *C.werscore_alignment
	err := s.run(ctx, len(reference)+len(hypothesis), func(job *C.werscore_job) error {
		var f failure
		return f.take(C.werscore_align_ids(s.handle, idArray(reference), C.size_t(len(reference)),
			idArray(hypothesis), C.size_t(len(hypothesis)), job, &out, &f.handle))
	})
	return takeAlignment(out, "", "", err)
}

// takeAlignment copies the outcome of a call into Go memory, and frees the C alignment.
func takeAlignment(handle *C.werscore_alignment, referenceText, hypothesisText string, err error) (Alignment, error) {
	if err != nil {
		return Alignment{}, err
	}
	defer C.werscore_alignment_free(handle)
	var count C.size_t
	first := C.werscore_alignment_edits(handle, &count)
	a := Alignment{
		Edits:          make([]Edit, count),
		Reference:      goString(C.werscore_alignment_reference(handle)),
		Hypothesis:     goString(C.werscore_alignment_hypothesis(handle)),
		ReferenceText:  referenceText,
		HypothesisText: hypothesisText,
	}
	*a.Counts.native() = C.werscore_alignment_counts(handle)
	for i, edit := range unsafe.Slice(first, count) {
		a.Edits[i] = Edit{
			Op:              Op(edit.op),
			Reference:       Span{int(edit.reference.start), int(edit.reference.end)},
			Hypothesis:      Span{int(edit.hypothesis.start), int(edit.hypothesis.end)},
			ReferenceToken:  a.Reference[edit.reference_token.start:edit.reference_token.end],
			HypothesisToken: a.Hypothesis[edit.hypothesis_token.start:edit.hypothesis_token.end],
		}
	}
	return a, nil
}
