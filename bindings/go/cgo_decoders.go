//go:build cgo && !werscore_wasm

package werscore

// #include <werscore.h>
import "C"

import (
	"runtime"
	"unsafe"
)

func (h contextHandle) scoreNBest(j job, reference string, hypotheses []string, each []Counts) (int, error) {
	var pinner runtime.Pinner
	defer pinner.Unpin()
	list, count := views(hypotheses, &pinner)
	var oracle C.size_t
	var f failure
	err := f.take(C.werscore_score_nbest(h.c, view(reference), list, count, j.c, countsArray(each), &oracle, &f.handle))
	return int(oracle), err
}

func (h contextHandle) scoreNBestIDs(j job, reference []int32, p *packed, each []Counts) (int, error) {
	var oracle C.size_t
	var f failure
	err := f.take(C.werscore_score_nbest_ids(h.c, idArray(reference), length(reference),
		idArray(p.ids), length(p.ids), splitArray(p.offsets), length(each),
		j.c, countsArray(each), &oracle, &f.handle))
	return int(oracle), err
}

func (h contextHandle) scoreNBestLists(j job, lists NBestLists, each []Counts, oracles []int64) error {
	var f failure
	return f.take(C.werscore_score_nbest_lists(h.c,
		idArray(lists.References), length(lists.References), splitArray(lists.ReferenceSplits),
		idArray(lists.Hypotheses), length(lists.Hypotheses), splitArray(lists.HypothesisSplits),
		length(each), splitArray(lists.ListSplits), length(oracles),
		j.c, countsArray(each), (*C.int64_t)(unsafe.SliceData(oracles)), &f.handle))
}

func (h contextHandle) scorePartial(j job, reference, hypothesis string) (counts Counts, err error) {
	var f failure
	err = f.take(C.werscore_score_partial(h.c, view(reference), view(hypothesis), j.c, counts.native(), &f.handle))
	return counts, err
}

func (h contextHandle) scorePartialTokens(j job, reference, hypothesis []string) (counts Counts, err error) {
	var pinner runtime.Pinner
	defer pinner.Unpin()
	ref, refLength := views(reference, &pinner)
	hyp, hypLength := views(hypothesis, &pinner)
	var f failure
	err = f.take(C.werscore_score_partial_tokens(h.c, ref, refLength, hyp, hypLength, j.c, counts.native(), &f.handle))
	return counts, err
}

func (h contextHandle) scorePartialIDs(j job, reference, hypothesis []int32) (counts Counts, err error) {
	var f failure
	err = f.take(C.werscore_score_partial_ids(h.c, idArray(reference), length(reference),
		idArray(hypothesis), length(hypothesis), j.c, counts.native(), &f.handle))
	return counts, err
}

func (h contextHandle) allPairs(j job, hypotheses []string, errors []uint32) error {
	var pinner runtime.Pinner
	defer pinner.Unpin()
	list, count := views(hypotheses, &pinner)
	var f failure
	return f.take(C.werscore_all_pairs(h.c, list, count, j.c, numberArray(errors), &f.handle))
}

func (h contextHandle) allPairsTokens(j job, p *packedTokens, errors []uint32) error {
	var pinner runtime.Pinner
	defer pinner.Unpin()
	tokens, count := views(p.tokens, &pinner)
	var f failure
	return f.take(C.werscore_all_pairs_tokens(h.c, tokens, count, splitArray(p.offsets), C.size_t(p.rows()),
		j.c, numberArray(errors), &f.handle))
}

func (h contextHandle) allPairsIDs(j job, p *packed, errors []uint32) error {
	var f failure
	return f.take(C.werscore_all_pairs_ids(h.c, idArray(p.ids), length(p.ids), splitArray(p.offsets),
		C.size_t(p.rows()), j.c, numberArray(errors), &f.handle))
}
