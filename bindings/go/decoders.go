package werscore

import (
	"context"
	"slices"
)

// NBestLists holds a batch of references, each with its list of hypotheses, as flat ids.
// Row k of some splits runs from splits[k] up to splits[k+1]. Splits start with 0, never decrease,
// and end with the length of what they cut.
type NBestLists struct {
	References       []int32
	ReferenceSplits  []uint64 // cuts References into one row for each list
	Hypotheses       []int32
	HypothesisSplits []uint64 // cuts Hypotheses into one row for each hypothesis
	ListSplits       []uint64 // cuts those rows into lists
}

// ScoreNBestLists scores every list on the scorer's threads. The oracle of an empty list is -1.
func (s *Scorer) ScoreNBestLists(ctx context.Context, lists NBestLists) ([]NBest, error) {
	if len(lists.ListSplits) == 0 || len(lists.HypothesisSplits) == 0 {
		return nil, newError(ErrInvalidArgument, "splits must start with 0")
	}
	if len(lists.ReferenceSplits) != len(lists.ListSplits) {
		return nil, newError(ErrInvalidArgument, "ReferenceSplits and ListSplits differ in length")
	}
	each := make([]Counts, len(lists.HypothesisSplits)-1)
	oracles := make([]int64, len(lists.ListSplits)-1)
	err := s.run(ctx, len(lists.References)+len(lists.Hypotheses)+len(each), func(j job) error {
		return s.handle.scoreNBestLists(j, lists, each, oracles)
	})
	if err != nil {
		return nil, err
	}
	scores := make([]NBest, len(oracles))
	for i, oracle := range oracles {
		scores[i] = NBest{slices.Clip(each[lists.ListSplits[i]:lists.ListSplits[i+1]]), int(oracle)}
	}
	return scores, nil
}

// ScorePartial scores a partial hypothesis against the prefix of the reference with the fewest
// errors, then the most hits, then the longest. [Counts.ReferenceLength] is the tokens it covers.
func (s *Scorer) ScorePartial(ctx context.Context, reference, hypothesis string) (Counts, error) {
	return obtain(ctx, &s.resource, len(reference)+len(hypothesis), func(j job) (Counts, error) {
		return s.handle.scorePartial(j, reference, hypothesis)
	})
}

// ScorePartialTokens is like [Scorer.ScorePartial], for the caller's own tokens.
func (s *Scorer) ScorePartialTokens(ctx context.Context, reference, hypothesis []string) (Counts, error) {
	return obtain(ctx, &s.resource, len(reference)+len(hypothesis), func(j job) (Counts, error) {
		return s.handle.scorePartialTokens(j, reference, hypothesis)
	})
}

// ScorePartialIDs is like [Scorer.ScorePartial], for ids.
func (s *Scorer) ScorePartialIDs(ctx context.Context, reference, hypothesis []int32) (Counts, error) {
	return obtain(ctx, &s.resource, len(reference)+len(hypothesis), func(j job) (Counts, error) {
		return s.handle.scorePartialIDs(j, reference, hypothesis)
	})
}

// AllPairs returns the errors between every two hypotheses, for minimum Bayes risk selection.
func (s *Scorer) AllPairs(ctx context.Context, hypotheses []string) ([][]uint32, error) {
	return allPairs(ctx, s, hypotheses, func(j job, errors []uint32) error {
		return s.handle.allPairs(j, hypotheses, errors)
	})
}

// AllPairsTokens is like [Scorer.AllPairs], for the caller's own tokens.
func (s *Scorer) AllPairsTokens(ctx context.Context, hypotheses [][]string) ([][]uint32, error) {
	return allPairs(ctx, s, hypotheses, func(j job, errors []uint32) error {
		p := newPackedTokens()
		for _, hypothesis := range hypotheses {
			p.add(hypothesis)
		}
		return s.handle.allPairsTokens(j, p, errors)
	})
}

// AllPairsIDs is like [Scorer.AllPairs], for ids.
func (s *Scorer) AllPairsIDs(ctx context.Context, hypotheses [][]int32) ([][]uint32, error) {
	return allPairs(ctx, s, hypotheses, func(j job, errors []uint32) error {
		p := newPacked()
		defer p.recycle()
		for _, hypothesis := range hypotheses {
			p.addIDs(hypothesis)
		}
		return s.handle.allPairsIDs(j, p, errors)
	})
}

func allPairs[S sequence | []string](ctx context.Context, s *Scorer, hypotheses []S,
	fill func(job, []uint32) error,
) ([][]uint32, error) {
	count, size := len(hypotheses), 0
	for _, hypothesis := range hypotheses {
		size += len(hypothesis) + 1
	}
	errors := make([]uint32, count*count)
	err := s.run(ctx, size*count, func(j job) error { return fill(j, errors) })
	return result(slices.Collect(slices.Chunk(errors, max(count, 1))), err)
}
