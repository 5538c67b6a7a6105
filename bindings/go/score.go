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
	"context"
	"runtime"
	"unsafe"
)

// Score normalises two texts and counts the errors of the hypothesis.
// It copies neither, and allocates nothing for a short pair.
func (s *Scorer) Score(ctx context.Context, reference, hypothesis string) (Counts, error) {
	var counts Counts
	err := s.run(ctx, len(reference)+len(hypothesis), func(job *C.werscore_job) error {
		outcome := C.score_text(C.uintptr_t(uintptr(unsafe.Pointer(s.handle))),
			reference, hypothesis, C.uintptr_t(uintptr(unsafe.Pointer(job))))
		*counts.native() = outcome.counts
		f := failure{outcome.error}
		return f.take(outcome.status)
	})
	return result(counts, err)
}

// ScoreTokens scores the caller's own tokens. They may hold any bytes, are compared byte for
// byte, and are not normalised.
func (s *Scorer) ScoreTokens(ctx context.Context, reference, hypothesis []string) (Counts, error) {
	var counts Counts
	err := s.run(ctx, len(reference)+len(hypothesis), func(job *C.werscore_job) error {
		var pinner runtime.Pinner
		defer pinner.Unpin()
		ref, refLength := views(reference, &pinner)
		hyp, hypLength := views(hypothesis, &pinner)
		var f failure
		return f.take(C.werscore_score_tokens(s.handle, ref, refLength, hyp, hypLength,
			job, counts.native(), &f.handle))
	})
	return result(counts, err)
}

// ScoreIDs scores integer ids, which may have any value. It skips those in [Config.IgnoreIDs].
func (s *Scorer) ScoreIDs(ctx context.Context, reference, hypothesis []int32) (Counts, error) {
	var counts Counts
	err := s.run(ctx, len(reference)+len(hypothesis), func(job *C.werscore_job) error {
		var f failure
		return f.take(C.werscore_score_ids(s.handle, idArray(reference), C.size_t(len(reference)),
			idArray(hypothesis), C.size_t(len(hypothesis)), job, counts.native(), &f.handle))
	})
	return result(counts, err)
}

// result drops a value that a failed call may have half written.
func result[T any](value T, err error) (T, error) {
	if err != nil {
		var zero T
		return zero, err
	}
	return value, nil
}
