//go:build !cgo || werscore_wasm

package werscore

func (h contextHandle) scoreNBest(j job, reference string, hypotheses []string, each []Counts) (int, error) {
	var oracle uint32
	err := send(h, j, "werscore_score_nbest", self, str(reference), strs(hypotheses), length(hypotheses),
		theJob, outArray(each), out(&oracle))
	return int(oracle), err
}

func (h contextHandle) scoreNBestIDs(j job, reference []int32, p *packed, each []Counts) (int, error) {
	var oracle uint32
	err := send(h, j, "werscore_score_nbest_ids", self, array(reference), length(reference),
		array(p.ids), length(p.ids), array(p.offsets), length(each), theJob, outArray(each), out(&oracle))
	return int(oracle), err
}

func (h contextHandle) scoreNBestLists(j job, lists NBestLists, each []Counts, oracles []int64) error {
	return send(h, j, "werscore_score_nbest_lists", self,
		array(lists.References), length(lists.References), array(lists.ReferenceSplits),
		array(lists.Hypotheses), length(lists.Hypotheses), array(lists.HypothesisSplits),
		length(each), array(lists.ListSplits), length(oracles), theJob, outArray(each), outArray(oracles))
}

func (h contextHandle) scorePartial(j job, reference, hypothesis string) (counts Counts, err error) {
	err = send(h, j, "werscore_score_partial", self, str(reference), str(hypothesis), theJob, out(&counts))
	return counts, err
}

func (h contextHandle) scorePartialTokens(j job, reference, hypothesis []string) (counts Counts, err error) {
	err = send(h, j, "werscore_score_partial_tokens", self, strs(reference), length(reference),
		strs(hypothesis), length(hypothesis), theJob, out(&counts))
	return counts, err
}

func (h contextHandle) scorePartialIDs(j job, reference, hypothesis []int32) (counts Counts, err error) {
	err = send(h, j, "werscore_score_partial_ids", self, array(reference), length(reference),
		array(hypothesis), length(hypothesis), theJob, out(&counts))
	return counts, err
}

func (h contextHandle) allPairs(j job, hypotheses []string, errors []uint32) error {
	return send(h, j, "werscore_all_pairs", self, strs(hypotheses), length(hypotheses), theJob, outArray(errors))
}

func (h contextHandle) allPairsTokens(j job, p *packedTokens, errors []uint32) error {
	return send(h, j, "werscore_all_pairs_tokens", self, strs(p.tokens), length(p.tokens), array(p.offsets),
		number(p.rows()), theJob, outArray(errors))
}

func (h contextHandle) allPairsIDs(j job, p *packed, errors []uint32) error {
	return send(h, j, "werscore_all_pairs_ids", self, array(p.ids), length(p.ids), array(p.offsets),
		number(p.rows()), theJob, outArray(errors))
}
