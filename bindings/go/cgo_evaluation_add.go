//go:build cgo && !werscore_wasm

package werscore

/*
#cgo noescape add_fields
#cgo nocallback add_fields
#include <werscore.h>

typedef struct {
    werscore_counts counts;
    werscore_error *error;
    werscore_status status;
} add_outcome;

// Shaped as score_text is, so that cgo has no pointer to check.
static add_outcome add_fields(uintptr_t evaluation, _GoString_ reference, _GoString_ hypothesis,
                              _GoString_ labels, const uint64_t *offsets, size_t fields,
                              const double *audio_seconds, const double *processing_seconds,
                              uintptr_t job) {
    add_outcome outcome;
    outcome.status = werscore_evaluation_add_fields(
        (werscore_evaluation *)evaluation,
        (werscore_str){_GoStringPtr(reference), _GoStringLen(reference)},
        (werscore_str){_GoStringPtr(hypothesis), _GoStringLen(hypothesis)},
        (werscore_str){_GoStringPtr(labels), _GoStringLen(labels)}, offsets, fields,
        audio_seconds, processing_seconds, (const werscore_job *)job, &outcome.counts,
        &outcome.error);
    return outcome;
}
*/
import "C"

import (
	"runtime"
	"unsafe"
)

func (h evaluationHandle) addFields(j job, reference, hypothesis string, labels *packed, audio, processing *float64, counts *Counts) error {
	outcome := C.add_fields(C.uintptr_t(uintptr(unsafe.Pointer(h.c))), reference, hypothesis,
		labels.joined(), splitArray(labels.offsets), C.size_t(labels.fields()),
		(*C.double)(audio), (*C.double)(processing), C.uintptr_t(uintptr(unsafe.Pointer(j.c))))
	*counts.native() = outcome.counts
	f := failure{outcome.error}
	return f.take(outcome.status)
}

func (h evaluationHandle) addAligned(j job, reference, hypothesis, metadata string) (Alignment, error) {
	var r reply
	return r.takeAlignment(C.werscore_evaluation_add_aligned(h.c, view(reference), view(hypothesis),
		view(metadata), j.c, &r.alignment, &r.handle))
}

func (h evaluationHandle) addPacked(j job, p *packed, each []Counts) error {
	var f failure
	return f.take(C.werscore_evaluation_add_packed(h.c, viewBytes(p.bytes), splitArray(p.offsets),
		C.size_t(p.utterances()), j.c, countsArray(each), &f.handle))
}

func (h evaluationHandle) addPackedTokens(j job, p *packedTokens, metadata []string, each []Counts) error {
	var pinner runtime.Pinner
	defer pinner.Unpin()
	tokens, count := views(p.tokens, &pinner)
	texts, rows := views(metadata, &pinner)
	var f failure
	return f.take(C.werscore_evaluation_add_packed_tokens(h.c, tokens, count, splitArray(p.offsets),
		texts, rows, j.c, countsArray(each), &f.handle))
}

func (h evaluationHandle) addPackedIDs(j job, p *packed, metadata []string, each []Counts) error {
	var pinner runtime.Pinner
	defer pinner.Unpin()
	texts, rows := views(metadata, &pinner)
	var f failure
	return f.take(C.werscore_evaluation_add_packed_ids(h.c, idArray(p.ids), length(p.ids), splitArray(p.offsets),
		texts, rows, j.c, countsArray(each), &f.handle))
}
