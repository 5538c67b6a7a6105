package werscore

import (
	"context"
	"encoding/json"
	"math"
)

// An Evaluation gathers utterances for a report. Any number of goroutines may use it at once.
// Adding never waits for a report or a save, and a call that fails changes nothing.
//
// The zero value is closed, until a saved state is unmarshalled into it.
type Evaluation struct {
	// Behind a pointer, so that an Evaluation that is held by value can be marshalled too.
	*resource[evaluationHandle]
}

// ownEvaluation wraps the outcome of a call that makes an evaluation.
func ownEvaluation(handle evaluationHandle, err error) (*Evaluation, error) {
	if err != nil {
		return nil, err
	}
	e := &Evaluation{new(resource[evaluationHandle])}
	e.own(handle)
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
	return using(&s.resource, func() (*Evaluation, error) { return ownEvaluation(s.handle.newEvaluation(analysis)) })
}

// Close frees the evaluation, under the rules of [Scorer.Close].
func (e *Evaluation) Close() error { return e.close() }

// Skip records rows that the caller left out, which the report then says.
func (e *Evaluation) Skip(rows uint64) error {
	return e.use(func() error { return e.handle.skip(rows) })
}

// Merge adds all that another evaluation holds. It must have the same signature and analysis,
// but for notes and the order of slices.
func (e *Evaluation) Merge(other *Evaluation) error {
	return other.use(func() error {
		return e.use(func() error { return e.handle.merge(other.handle) })
	})
}

// Take moves all that was added so far into a new evaluation, and starts afresh. It is one step,
// so an utterance that is added meanwhile is in exactly one of the two.
func (e *Evaluation) Take() (*Evaluation, error) {
	return using(e.resource, func() (*Evaluation, error) { return ownEvaluation(e.handle.take()) })
}

// Totals returns the counts so far, without the cost of a report.
func (e *Evaluation) Totals() (Counts, error) {
	return using(e.resource, func() (Counts, error) { return e.handle.totals() })
}

// The size of a report's input is not known here, so it is always watched.
const unknownSize = math.MaxInt

// Report returns the report on all that was added so far.
func (e *Evaluation) Report(ctx context.Context) (json.RawMessage, error) {
	return obtain(ctx, e.resource, unknownSize, func(j job) (json.RawMessage, error) {
		return rawJSON(e.handle.report(j))
	})
}

// Compare returns the reports of two or more systems, and the paired difference of each from the
// first. They must have the same signature and test set.
func Compare(ctx context.Context, systems ...*Evaluation) (comparison json.RawMessage, err error) {
	handles := make([]evaluationHandle, len(systems))
	for i, system := range systems {
		if err := system.acquire(); err != nil {
			return nil, err
		}
		defer system.release()
		handles[i] = system.handle
	}
	err = watch(ctx, unknownSize, stretch{0, 1}, func(j job) (err error) {
		comparison, err = rawJSON(compareEvaluations(j, handles))
		return err
	})
	return comparison, err
}

// CheckBaseline returns a sentence that says how the report's rate rose above the baseline's, or ""
// if it did not. A baseline with another signature or test set gives [ErrInvalidArgument].
func CheckBaseline(report, baseline json.RawMessage) (rise string, err error) {
	return checkBaseline(string(report), string(baseline))
}
