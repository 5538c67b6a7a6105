//go:build cgo && !werscore_wasm

package werscore

// #include <werscore.h>
import "C"

import "runtime"

func (h contextHandle) align(j job, reference, hypothesis string) (Alignment, error) {
	var r reply
	return r.takeAlignment(C.werscore_align(h.c, view(reference), view(hypothesis), j.c, &r.alignment, &r.handle))
}

func (h contextHandle) alignTokens(j job, reference, hypothesis []string) (Alignment, error) {
	var pinner runtime.Pinner
	defer pinner.Unpin()
	ref, refLength := views(reference, &pinner)
	hyp, hypLength := views(hypothesis, &pinner)
	var r reply
	return r.takeAlignment(C.werscore_align_tokens(h.c, ref, refLength, hyp, hypLength, j.c, &r.alignment, &r.handle))
}

func (h contextHandle) alignIDs(j job, reference, hypothesis []int32) (Alignment, error) {
	var r reply
	return r.takeAlignment(C.werscore_align_ids(h.c, idArray(reference), length(reference),
		idArray(hypothesis), length(hypothesis), j.c, &r.alignment, &r.handle))
}

func (h contextHandle) alignPacked(j job, p *packed, flags uint32) (BatchAlignment, error) {
	var r reply
	return r.takeBatch(C.werscore_align_packed(h.c, viewBytes(p.bytes), splitArray(p.offsets),
		C.size_t(p.pairs()), C.uint32_t(flags), j.c, &r.batch, &r.handle))
}

func (h contextHandle) alignPackedTokens(j job, p *packedTokens, flags uint32) (BatchAlignment, error) {
	var pinner runtime.Pinner
	defer pinner.Unpin()
	tokens, count := views(p.tokens, &pinner)
	var r reply
	return r.takeBatch(C.werscore_align_packed_tokens(h.c, tokens, count, splitArray(p.offsets),
		C.size_t(p.pairs()), C.uint32_t(flags), j.c, &r.batch, &r.handle))
}

func (h contextHandle) alignPackedIDs(j job, p *packed, flags uint32) (BatchAlignment, error) {
	var r reply
	return r.takeBatch(C.werscore_align_packed_ids(h.c, idArray(p.ids), length(p.ids), splitArray(p.offsets),
		C.size_t(p.pairs()), C.uint32_t(flags), j.c, &r.batch, &r.handle))
}
