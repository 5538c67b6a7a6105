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
	"context"
	"unsafe"
)

// Add scores one utterance and adds it. Where ids are kept, one that was added before gives
// [ErrRepeatedID], unless [Analysis.Repeats] says otherwise.
// It allocates nothing for a short pair whose metadata has no keywords or segments.
func (e *Evaluation) Add(ctx context.Context, reference, hypothesis string, metadata Metadata) (Counts, error) {
	if len(metadata.Keywords) > 0 || len(metadata.Segments) > 0 {
		var each [1]Counts
		err := e.AddBatch(ctx, []Utterance{{reference, hypothesis, metadata}}, each[:])
		return result(each[0], err)
	}
	labels := newPacked()
	defer labels.recycle()
	labels.addText(metadata.ID)
	labels.addText(metadata.Lang)
	for name, value := range metadata.Fields {
		labels.addText(name)
		labels.addText(value)
	}
	var counts Counts
	err := e.run(ctx, len(reference)+len(hypothesis), func(job *C.werscore_job) error {
		outcome := C.add_fields(C.uintptr_t(uintptr(unsafe.Pointer(e.handle))), reference, hypothesis,
			labels.joined(), &labels.offsets[0], C.size_t(len(metadata.Fields)),
			(*C.double)(metadata.AudioSeconds), (*C.double)(metadata.ProcessingSeconds),
			C.uintptr_t(uintptr(unsafe.Pointer(job))))
		*counts.native() = outcome.counts
		f := failure{outcome.error}
		return f.take(outcome.status)
	})
	return result(counts, err)
}

// AddAligned is like [Evaluation.Add], and returns the utterance's alignment.
func (e *Evaluation) AddAligned(ctx context.Context, reference, hypothesis string, metadata Metadata) (Alignment, error) {
	metadataJSON, err := marshal("metadata", ErrInvalidArgument, metadata)
	if err != nil {
		return Alignment{}, err
	}
	var out *C.werscore_alignment
	err = e.run(ctx, len(reference)+len(hypothesis), func(job *C.werscore_job) error {
		var f failure
		return f.take(C.werscore_evaluation_add_aligned(e.handle, view(reference), view(hypothesis),
			view(metadataJSON), job, &out, &f.handle))
	})
	return takeAlignment(out, reference, hypothesis, err)
}

// An Utterance is one row of [Evaluation.AddBatch].
type Utterance struct {
	Reference, Hypothesis string
	Metadata              Metadata
}

// AddBatch adds utterances on the scorer's threads. Unless each is nil, it must be as long as they
// are, and receives their counts. One bad utterance fails the call, and [Error.Item] gives its index.
func (e *Evaluation) AddBatch(ctx context.Context, utterances []Utterance, each []Counts) error {
	if each != nil && len(each) != len(utterances) {
		return newError(ErrInvalidArgument, "%d utterances but each has length %d", len(utterances), len(each))
	}
	// Not in chunks, since a failure must add nothing.
	p := newPacked()
	defer p.recycle()
	for i, utterance := range utterances {
		metadata, err := marshal("metadata", ErrInvalidArgument, utterance.Metadata)
		if err != nil {
			return inItem(err, i)
		}
		p.addText(utterance.Reference)
		p.addText(utterance.Hypothesis)
		p.addText(metadata)
	}
	return e.run(ctx, len(p.bytes), func(job *C.werscore_job) error {
		var f failure
		return f.take(C.werscore_evaluation_add_packed(e.handle, p.text(), &p.offsets[0],
			C.size_t(len(utterances)), job, countsArray(each), &f.handle))
	})
}
