package werscore

import "context"

// NBest is the outcome of scoring several hypotheses against one reference.
type NBest struct {
	// Each holds the counts of every hypothesis, in order.
	Each []Counts
	// Oracle is the index of the hypothesis with the fewest errors, the first on a tie.
	Oracle int
}

// ScoreNBest scores each hypothesis against one reference. An empty list is an error.
func (s *Scorer) ScoreNBest(ctx context.Context, reference string, hypotheses []string) (NBest, error) {
	return obtain(ctx, &s.resource, listSize(reference, hypotheses), func(j job) (NBest, error) {
		each := make([]Counts, len(hypotheses))
		oracle, err := s.handle.scoreNBest(j, reference, hypotheses, each)
		return NBest{each, oracle}, err
	})
}

// ScoreNBestIDs is like [Scorer.ScoreNBest], for ids.
func (s *Scorer) ScoreNBestIDs(ctx context.Context, reference []int32, hypotheses [][]int32) (NBest, error) {
	return obtain(ctx, &s.resource, listSize(reference, hypotheses), func(j job) (NBest, error) {
		p := newPacked()
		defer p.recycle()
		for _, hypothesis := range hypotheses {
			p.addIDs(hypothesis)
		}
		each := make([]Counts, len(hypotheses))
		oracle, err := s.handle.scoreNBestIDs(j, reference, p, each)
		return NBest{each, oracle}, err
	})
}

// listSize adds up the pairs of an n-best list, but no further than decides whether it is short.
func listSize[S sequence](reference S, hypotheses []S) int {
	size := 0
	for _, hypothesis := range hypotheses {
		if size += len(reference) + len(hypothesis) + 1; size > shortInput {
			break
		}
	}
	return size
}
