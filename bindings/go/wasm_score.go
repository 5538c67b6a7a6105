//go:build !cgo || werscore_wasm

package werscore

func (h contextHandle) score(j job, reference, hypothesis string, counts *Counts) error {
	return send(h, j, "werscore_score", self, str(reference), str(hypothesis), theJob, out(counts))
}

func (h contextHandle) scoreTokens(j job, reference, hypothesis []string) (counts Counts, err error) {
	err = send(h, j, "werscore_score_tokens", self, strs(reference), length(reference),
		strs(hypothesis), length(hypothesis), theJob, out(&counts))
	return counts, err
}

func (h contextHandle) scoreIDs(j job, reference, hypothesis []int32, counts *Counts) error {
	return send(h, j, "werscore_score_ids", self, array(reference), length(reference),
		array(hypothesis), length(hypothesis), theJob, out(counts))
}
