package werscore

// #include <werscore.h>
import "C"

import (
	"context"
	"encoding/json"
	"math"
	"unsafe"
)

// An Evaluation gathers utterances for a report. Any number of goroutines may use it at once.
// Adding never waits for a report or a save, and a call that fails changes nothing.
//
// The zero value is closed, until a saved state is unmarshalled into it.
type Evaluation struct {
	// Behind a pointer, so that an Evaluation that is held by value can be marshalled too.
	*resource[*C.werscore_evaluation]
}

// ownEvaluation wraps the outcome of a call that makes an evaluation.
func ownEvaluation(handle *C.werscore_evaluation, err error) (*Evaluation, error) {
	if err != nil {
		return nil, err
	}
	e := &Evaluation{new(resource[*C.werscore_evaluation])}
	e.own(handle, func(handle *C.werscore_evaluation) { C.werscore_evaluation_free(handle) })
	return e, nil
}

// NewEvaluation returns an empty evaluation, which may outlive the scorer.
func (s *Scorer) NewEvaluation(analysis Analysis) (*Evaluation, error) {
	text, err := marshal("analysis", ErrInvalidConfig, analysis)
	if err != nil {
		return nil, err
	}
	return s.NewEvaluationFromJSON(text)
}

// NewEvaluationFromJSON is like [Scorer.NewEvaluation], with the analysis as a JSON object,
// such as a report holds.
func (s *Scorer) NewEvaluationFromJSON(analysis string) (*Evaluation, error) {
	var handle *C.werscore_evaluation
	err := s.use(func() error {
		var f failure
		return f.take(C.werscore_evaluation_new(s.handle, view(analysis), &handle, &f.handle))
	})
	return ownEvaluation(handle, err)
}

// Close frees the evaluation, under the rules of [Scorer.Close].
func (e *Evaluation) Close() error { return e.close() }

// Skip records rows that the caller left out, which the report then says.
func (e *Evaluation) Skip(rows uint64) error {
	return e.use(func() error {
		var f failure
		return f.take(C.werscore_evaluation_skip(e.handle, C.uint64_t(rows), &f.handle))
	})
}

// Merge adds all that another evaluation holds. It must have the same signature and analysis,
// but for notes and the order of slices.
func (e *Evaluation) Merge(other *Evaluation) error {
	if err := other.acquire(); err != nil {
		return err
	}
	defer other.release()
	return e.use(func() error {
		var f failure
		return f.take(C.werscore_evaluation_merge(e.handle, other.handle, &f.handle))
	})
}

// Take moves all that was added so far into a new evaluation, and starts afresh. It is one step,
// so an utterance that is added meanwhile is in exactly one of the two.
func (e *Evaluation) Take() (*Evaluation, error) {
	var handle *C.werscore_evaluation
	err := e.use(func() error {
		var f failure
		return f.take(C.werscore_evaluation_take(e.handle, &handle, &f.handle))
	})
	return ownEvaluation(handle, err)
}

// Totals returns the counts so far, without the cost of a report.
func (e *Evaluation) Totals() (Counts, error) {
	var totals Counts
	err := e.use(func() error {
		var f failure
		return f.take(C.werscore_evaluation_totals(e.handle, totals.native(), &f.handle))
	})
	return result(totals, err)
}

// The size of a report's input is not known here, so it is always watched.
const unknownSize = math.MaxInt

// Report returns the report on all that was added so far.
func (e *Evaluation) Report(ctx context.Context) (report json.RawMessage, err error) {
	err = e.run(ctx, unknownSize, func(job *C.werscore_job) (err error) {
		var r reply
		report, err = r.json(C.werscore_evaluation_report(e.handle, job, &r.text, &r.handle))
		return err
	})
	return report, err
}

// Compare returns the reports of two or more systems, and the paired difference of each from the
// first. They must have the same signature and test set.
func Compare(ctx context.Context, systems ...*Evaluation) (comparison json.RawMessage, err error) {
	handles := make([]*C.werscore_evaluation, len(systems))
	for i, system := range systems {
		if err := system.acquire(); err != nil {
			return nil, err
		}
		defer system.release()
		handles[i] = system.handle
	}
	err = watch(ctx, unknownSize, stretch{0, 1}, func(job *C.werscore_job) (err error) {
		var r reply
		comparison, err = r.json(C.werscore_evaluation_compare(unsafe.SliceData(handles), C.size_t(len(handles)),
			job, &r.text, &r.handle))
		return err
	})
	return comparison, err
}

// CheckBaseline returns a sentence that says how the report's rate rose above the baseline's, or ""
// if it did not. A baseline with another signature or test set gives [ErrInvalidArgument].
func CheckBaseline(report, baseline json.RawMessage) (rise string, err error) {
	var r reply
	text, err := r.json(C.werscore_check_baseline(view(string(report)), view(string(baseline)), &r.text, &r.handle))
	return string(text), err
}
