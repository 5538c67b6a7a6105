package werscore

// #include <werscore.h>
import "C"

import (
	"context"
	"runtime"
	"slices"
	"unsafe"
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
	oracles := make([]C.int64_t, len(lists.ListSplits)-1)
	err := s.run(ctx, len(lists.References)+len(lists.Hypotheses)+len(each), func(job *C.werscore_job) error {
		var f failure
		return f.take(C.werscore_score_nbest_lists(s.handle,
			idArray(lists.References), C.size_t(len(lists.References)), splitArray(lists.ReferenceSplits),
			idArray(lists.Hypotheses), C.size_t(len(lists.Hypotheses)), splitArray(lists.HypothesisSplits),
			C.size_t(len(each)), splitArray(lists.ListSplits), C.size_t(len(oracles)),
			job, countsArray(each), unsafe.SliceData(oracles), &f.handle))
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

func splitArray(splits []uint64) *C.uint64_t { return (*C.uint64_t)(unsafe.SliceData(splits)) }

// ScorePartial scores a partial hypothesis against the prefix of the reference with the fewest
// errors, then the most hits, then the longest. [Counts.ReferenceLength] is the tokens it covers.
func (s *Scorer) ScorePartial(ctx context.Context, reference, hypothesis string) (Counts, error) {
	var counts Counts
	err := s.run(ctx, len(reference)+len(hypothesis), func(job *C.werscore_job) error {
		var f failure
		return f.take(C.werscore_score_partial(s.handle, view(reference), view(hypothesis),
			job, counts.native(), &f.handle))
	})
	return result(counts, err)
}

// ScorePartialTokens is like [Scorer.ScorePartial], for the caller's own tokens.
func (s *Scorer) ScorePartialTokens(ctx context.Context, reference, hypothesis []string) (Counts, error) {
	var counts Counts
	err := s.run(ctx, len(reference)+len(hypothesis), func(job *C.werscore_job) error {
		var pinner runtime.Pinner
		defer pinner.Unpin()
		ref, refLength := views(reference, &pinner)
		hyp, hypLength := views(hypothesis, &pinner)
		var f failure
		return f.take(C.werscore_score_partial_tokens(s.handle, ref, refLength, hyp, hypLength,
			job, counts.native(), &f.handle))
	})
	return result(counts, err)
}

// ScorePartialIDs is like [Scorer.ScorePartial], for ids.
func (s *Scorer) ScorePartialIDs(ctx context.Context, reference, hypothesis []int32) (Counts, error) {
	var counts Counts
	err := s.run(ctx, len(reference)+len(hypothesis), func(job *C.werscore_job) error {
		var f failure
		return f.take(C.werscore_score_partial_ids(s.handle, idArray(reference), C.size_t(len(reference)),
			idArray(hypothesis), C.size_t(len(hypothesis)), job, counts.native(), &f.handle))
	})
	return result(counts, err)
}

// AllPairs returns the errors between every two hypotheses, for minimum Bayes risk selection.
func (s *Scorer) AllPairs(ctx context.Context, hypotheses []string) ([][]uint32, error) {
	return allPairs(ctx, s, hypotheses, func(job *C.werscore_job, errors *C.uint32_t) error {
		var pinner runtime.Pinner
		defer pinner.Unpin()
		list, count := views(hypotheses, &pinner)
		var f failure
		return f.take(C.werscore_all_pairs(s.handle, list, count, job, errors, &f.handle))
	})
}

// AllPairsTokens is like [Scorer.AllPairs], for the caller's own tokens.
func (s *Scorer) AllPairsTokens(ctx context.Context, hypotheses [][]string) ([][]uint32, error) {
	return allPairs(ctx, s, hypotheses, func(job *C.werscore_job, errors *C.uint32_t) error {
		offsets := make([]uint64, len(hypotheses)+1)
		for i, hypothesis := range hypotheses {
			offsets[i+1] = offsets[i] + uint64(len(hypothesis))
		}
		var pinner runtime.Pinner
		defer pinner.Unpin()
		tokens, length := views(slices.Concat(hypotheses...), &pinner)
		var f failure
		return f.take(C.werscore_all_pairs_tokens(s.handle, tokens, length, splitArray(offsets),
			C.size_t(len(hypotheses)), job, errors, &f.handle))
	})
}

// AllPairsIDs is like [Scorer.AllPairs], for ids.
func (s *Scorer) AllPairsIDs(ctx context.Context, hypotheses [][]int32) ([][]uint32, error) {
	return allPairs(ctx, s, hypotheses, func(job *C.werscore_job, errors *C.uint32_t) error {
		p := newPacked()
		defer p.recycle()
		for _, hypothesis := range hypotheses {
			p.addIDs(hypothesis)
		}
		var f failure
		return f.take(C.werscore_all_pairs_ids(s.handle, idArray(p.ids), C.size_t(len(p.ids)),
			&p.offsets[0], C.size_t(len(hypotheses)), job, errors, &f.handle))
	})
}

func allPairs[S sequence | []string](ctx context.Context, s *Scorer, hypotheses []S,
	fill func(*C.werscore_job, *C.uint32_t) error,
) ([][]uint32, error) {
	count, size := len(hypotheses), 0
	for _, hypothesis := range hypotheses {
		size += len(hypothesis) + 1
	}
	errors := make([]uint32, count*count)
	err := s.run(ctx, size*count, func(job *C.werscore_job) error {
		return fill(job, (*C.uint32_t)(unsafe.SliceData(errors)))
	})
	return result(slices.Collect(slices.Chunk(errors, max(count, 1))), err)
}
