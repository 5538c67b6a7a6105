//go:build !cgo || werscore_wasm

package werscore

func (h contextHandle) align(j job, reference, hypothesis string) (Alignment, error) {
	return fetch(h, j, takeAlignment, "werscore_align", self, str(reference), str(hypothesis), theJob, newObject)
}

func (h contextHandle) alignTokens(j job, reference, hypothesis []string) (Alignment, error) {
	return fetch(h, j, takeAlignment, "werscore_align_tokens", self, strs(reference), length(reference),
		strs(hypothesis), length(hypothesis), theJob, newObject)
}

func (h contextHandle) alignIDs(j job, reference, hypothesis []int32) (Alignment, error) {
	return fetch(h, j, takeAlignment, "werscore_align_ids", self, array(reference), length(reference),
		array(hypothesis), length(hypothesis), theJob, newObject)
}

func (h contextHandle) alignPacked(j job, p *packed, flags uint32) (BatchAlignment, error) {
	return fetch(h, j, takeBatch, "werscore_align_packed", self, str(p.joined()), array(p.offsets),
		number(p.pairs()), number(flags), theJob, newObject)
}

func (h contextHandle) alignPackedTokens(j job, p *packedTokens, flags uint32) (BatchAlignment, error) {
	return fetch(h, j, takeBatch, "werscore_align_packed_tokens", self, strs(p.tokens), length(p.tokens),
		array(p.offsets), number(p.pairs()), number(flags), theJob, newObject)
}

func (h contextHandle) alignPackedIDs(j job, p *packed, flags uint32) (BatchAlignment, error) {
	return fetch(h, j, takeBatch, "werscore_align_packed_ids", self, array(p.ids), length(p.ids),
		array(p.offsets), number(p.pairs()), number(flags), theJob, newObject)
}
