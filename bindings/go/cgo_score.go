//go:build cgo && !werscore_wasm

package werscore

/*
#cgo noescape score_text
#cgo nocallback score_text
#cgo noescape werscore_score_ids
#cgo nocallback werscore_score_ids
#include <werscore.h>

typedef struct {
    werscore_counts counts;
    werscore_error *error;
    werscore_status status;
} score_outcome;

// cgo checks at run time each argument that may lead to a Go pointer, which costs much beside a
// short pair. These cannot: the handles are C memory, and the results come back by value.
static score_outcome score_text(uintptr_t context, _GoString_ reference, _GoString_ hypothesis,
                                uintptr_t job) {
    score_outcome outcome;
    outcome.status = werscore_score(
        (const werscore_context *)context,
        (werscore_str){_GoStringPtr(reference), _GoStringLen(reference)},
        (werscore_str){_GoStringPtr(hypothesis), _GoStringLen(hypothesis)},
        (const werscore_job *)job, &outcome.counts, &outcome.error);
    return outcome;
}
*/
import "C"

import (
	"runtime"
	"unsafe"
)

func (h contextHandle) score(j job, reference, hypothesis string, counts *Counts) error {
	outcome := C.score_text(C.uintptr_t(uintptr(unsafe.Pointer(h.c))),
		reference, hypothesis, C.uintptr_t(uintptr(unsafe.Pointer(j.c))))
	*counts.native() = outcome.counts
	f := failure{outcome.error}
	return f.take(outcome.status)
}

func (h contextHandle) scoreTokens(j job, reference, hypothesis []string) (counts Counts, err error) {
	var pinner runtime.Pinner
	defer pinner.Unpin()
	ref, refLength := views(reference, &pinner)
	hyp, hypLength := views(hypothesis, &pinner)
	var f failure
	err = f.take(C.werscore_score_tokens(h.c, ref, refLength, hyp, hypLength, j.c, counts.native(), &f.handle))
	return counts, err
}

func (h contextHandle) scoreIDs(j job, reference, hypothesis []int32, counts *Counts) error {
	var f failure
	return f.take(C.werscore_score_ids(h.c, idArray(reference), length(reference),
		idArray(hypothesis), length(hypothesis), j.c, counts.native(), &f.handle))
}

func (h contextHandle) scorePacked(j job, p *packed, each []Counts) (total Counts, err error) {
	var f failure
	err = f.take(C.werscore_score_packed(h.c, viewBytes(p.bytes), splitArray(p.offsets), C.size_t(p.pairs()),
		j.c, countsArray(each), total.native(), &f.handle))
	return total, err
}

func (h contextHandle) scorePackedIDs(j job, p *packed, each []Counts) (total Counts, err error) {
	var f failure
	err = f.take(C.werscore_score_packed_ids(h.c, idArray(p.ids), length(p.ids), splitArray(p.offsets),
		C.size_t(p.pairs()), j.c, countsArray(each), total.native(), &f.handle))
	return total, err
}
