package werscore

// #include <werscore.h>
import "C"

import (
	"context"
	"runtime"
)

// NBest is the outcome of scoring several hypotheses against one reference.
type NBest struct {
	// Each holds the counts of every hypothesis, in order.
	Each []Counts
	// Oracle is the index of the hypothesis with the fewest errors, the first on a tie.
	Oracle int
}

// ScoreNBest scores each hypothesis against one reference. An empty list is an error.
func (s *Scorer) ScoreNBest(ctx context.Context, reference string, hypotheses []string) (NBest, error) {
	each := make([]Counts, len(hypotheses))
	var oracle C.size_t
	err := s.run(ctx, listSize(reference, hypotheses), func(job *C.werscore_job) error {
		var pinner runtime.Pinner
		defer pinner.Unpin()
		list, count := views(hypotheses, &pinner)
		var f failure
		return f.take(C.werscore_score_nbest(s.handle, view(reference), list, count,
			job, countsArray(each), &oracle, &f.handle))
	})
	return result(NBest{each, int(oracle)}, err)
}

// ScoreNBestIDs is like [Scorer.ScoreNBest], for ids.
func (s *Scorer) ScoreNBestIDs(ctx context.Context, reference []int32, hypotheses [][]int32) (NBest, error) {
	each := make([]Counts, len(hypotheses))
	var oracle C.size_t
	err := s.run(ctx, listSize(reference, hypotheses), func(job *C.werscore_job) error {
		p := newPacked()
		defer p.recycle()
		for _, hypothesis := range hypotheses {
			p.addIDs(hypothesis)
		}
		var f failure
		return f.take(C.werscore_score_nbest_ids(s.handle, idArray(reference), C.size_t(len(reference)),
			idArray(p.ids), C.size_t(len(p.ids)), &p.offsets[0], C.size_t(len(hypotheses)),
			job, countsArray(each), &oracle, &f.handle))
	})
	return result(NBest{each, int(oracle)}, err)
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
