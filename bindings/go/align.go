package werscore

import (
	"context"
	"fmt"
)

// An Op is what happened in one step of an alignment.
type Op uint32

// The steps.
const (
	Hit          Op = 0 // the two tokens are equal
	Substitution Op = 1 // the hypothesis has another token
	Deletion     Op = 2 // the hypothesis lacks a reference token
	Insertion    Op = 3 // the hypothesis has a token too many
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
	return obtain(ctx, &s.resource, len(reference)+len(hypothesis), func(j job) (Alignment, error) {
		a, err := s.handle.align(j, reference, hypothesis)
		a.ReferenceText, a.HypothesisText = reference, hypothesis
		return a, err
	})
}

// AlignTokens aligns the caller's own tokens, as [Scorer.ScoreTokens] scores them.
func (s *Scorer) AlignTokens(ctx context.Context, reference, hypothesis []string) (Alignment, error) {
	return obtain(ctx, &s.resource, len(reference)+len(hypothesis), func(j job) (Alignment, error) {
		return s.handle.alignTokens(j, reference, hypothesis)
	})
}

// AlignIDs aligns ids, as [Scorer.ScoreIDs] scores them.
// Ignored ids keep their indices and are in no edit.
func (s *Scorer) AlignIDs(ctx context.Context, reference, hypothesis []int32) (Alignment, error) {
	return obtain(ctx, &s.resource, len(reference)+len(hypothesis), func(j job) (Alignment, error) {
		return s.handle.alignIDs(j, reference, hypothesis)
	})
}

// rawSpan and rawEdit are laid out as werscore_span and werscore_edit, to be read in place.
type (
	rawSpan struct{ start, end uint32 }
	rawEdit struct {
		op                              Op
		reference, hypothesis           rawSpan
		referenceToken, hypothesisToken rawSpan
	}
)

func (s rawSpan) span() Span { return Span{int(s.start), int(s.end)} }

// setEdits copies the library's edits, whose tokens it cuts from the normalised texts.
func (a *Alignment) setEdits(edits []rawEdit) {
	a.Edits = make([]Edit, len(edits))
	for i, edit := range edits {
		a.Edits[i] = Edit{
			Op:              edit.op,
			Reference:       edit.reference.span(),
			Hypothesis:      edit.hypothesis.span(),
			ReferenceToken:  a.Reference[edit.referenceToken.start:edit.referenceToken.end],
			HypothesisToken: a.Hypothesis[edit.hypothesisToken.start:edit.hypothesisToken.end],
		}
	}
}
