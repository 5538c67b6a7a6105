package werscore_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"sync"
	"testing"

	"werscore.invalid/werscore"
)

func pointer[T any](value T) *T { return &value }

// at follows a path of keys and indices into a report.
func at(report json.RawMessage, path ...any) (value any) {
	must(0, json.Unmarshal(report, &value))
	for _, step := range path {
		if key, ok := step.(string); ok {
			value = value.(map[string]any)[key]
		} else {
			value = value.([]any)[step.(int)]
		}
	}
	return value
}

// The scorer is closed first, so that every test also shows that the evaluation keeps it.
func newEvaluation(t *testing.T, analysis werscore.Analysis) *werscore.Evaluation {
	scorer := newScorer(t, werscore.Config{Lang: "en"}, 2)
	defer scorer.Close()
	evaluation := must(scorer.NewEvaluation(analysis))
	t.Cleanup(func() { evaluation.Close() })
	return evaluation
}

func TestEveryAnalysisOptionReachesTheReport(t *testing.T) {
	evaluation := newEvaluation(t, werscore.Analysis{
		Slices: []string{"speaker"}, Block: "utterance", Draws: pointer(0), Seed: 7, Confidence: 0.9,
		Top: pointer(0), LongRun: 4, Keywords: werscore.Keywords{"drugs": {"pills"}, "names": nil},
		Classes: []werscore.Class{werscore.ClassNumbers, werscore.ClassNegations},
		Weights: map[string]float64{"take": 2.5}, Notes: map[string]string{"set": "v1"},
	})
	equal(t, "analysis", at(must(evaluation.Report(background)), "analysis"), at([]byte(`{
		"slices": ["speaker"], "block": "utterance", "draws": 0, "seed": 7, "confidence": 0.9,
		"top": 0, "long_run": 4, "keywords": {"drugs": ["pills"], "names": []},
		"classes": ["numbers", "negations"], "weights": {"take": 2.5}, "notes": {"set": "v1"}}`)))
}

// One substitution and one insertion in 4 words, against the insertion alone.
func TestAddMergeAndCompare(t *testing.T) {
	analysis := werscore.Analysis{Slices: []string{"speaker"}}
	ann := werscore.Metadata{
		ID: "a", Fields: map[string]string{"speaker": "ann"}, Keywords: werscore.Keywords{"dose": {"ten"}},
		AudioSeconds: pointer(2.0), ProcessingSeconds: pointer(0.5),
	}
	bob := werscore.Metadata{ID: "b", Fields: map[string]string{"speaker": "bob"}}
	before, after, both := newEvaluation(t, analysis), newEvaluation(t, analysis), newEvaluation(t, analysis)
	each := make([]werscore.Counts, 2)
	must(0, before.AddBatch(background, []werscore.Utterance{
		{Reference: "Take ten pills.", Hypothesis: "take two pills", Metadata: ann},
		{Reference: "stop", Hypothesis: "stop now", Metadata: bob},
	}, each))
	equal(t, "each", []uint64{each[0].Substitutions, each[1].Insertions}, []uint64{1, 1})
	equal(t, "hits", must(after.Add(background, "Take ten pills.", "take ten pills", ann)).Hits, 3)
	must(both.Add(background, "stop", "stop now", bob))
	must(0, errors.Join(after.Merge(both), before.Skip(3)))

	report := must(before.Report(background))
	equal(t, "rate", at(report, "rate"), 0.5)
	equal(t, "skipped", at(report, "rows", "skipped"), 3.0)
	equal(t, "ann", at(report, "slices", "speaker", 0, "rate"), 1.0/3)
	equal(t, "dose", at(report, "keywords", "dose", "biased", "error_rate"), 1.0)
	equal(t, "real-time factor", at(report, "timing", "real_time_factor"), 0.25)
	comparison := must(werscore.Compare(background, before, after))
	equal(t, "difference", at(comparison, "differences", 0, "overall", "difference"), -0.25)
	equal(t, "another test set", errors.Is(second(werscore.Compare(background, before, both)), werscore.ErrInvalidArgument), true)
}

func TestErrorsGoToTheirReferenceSegments(t *testing.T) {
	evaluation := newEvaluation(t, werscore.Analysis{Slices: []string{"speaker"}})
	must(evaluation.Add(background, "café open yes", "café shut yes", werscore.Metadata{
		Fields: map[string]string{"speaker": "bob"},
		Segments: []werscore.ReferenceSegment{
			{End: 10, Fields: map[string]string{"speaker": "ann"}},
			{End: 14},
		},
	}))
	report := must(evaluation.Report(background))
	equal(t, "ann", at(report, "slices", "speaker", 0, "rate"), 0.5)
	equal(t, "bob", at(report, "slices", "speaker", 1, "rate"), 0.0)
}

func TestAFailedCallAddsNothing(t *testing.T) {
	evaluation := newEvaluation(t, werscore.Analysis{})
	for _, bad := range []struct {
		row  werscore.Utterance
		kind error
	}{
		{werscore.Utterance{Hypothesis: "\xff"}, werscore.ErrInvalidUTF8},
		{werscore.Utterance{Metadata: werscore.Metadata{Keywords: werscore.Keywords{"k": {"\xff"}}}}, werscore.ErrInvalidUTF8},
		{werscore.Utterance{Metadata: werscore.Metadata{AudioSeconds: pointer(math.NaN())}}, werscore.ErrInvalidArgument},
	} {
		var e *werscore.Error
		errors.As(evaluation.AddBatch(background, []werscore.Utterance{{Reference: "a"}, bad.row}, nil), &e)
		equal(t, e.Message, []any{e.Kind, e.Item}, []any{bad.kind, 1})
	}
	cancelled, cancel := context.WithCancel(background)
	cancel()
	equal(t, "add", second(evaluation.Add(cancelled, "a", "a", werscore.Metadata{})), context.Canceled)
	equal(t, "report", second(evaluation.Report(cancelled)), context.Canceled)
	equal(t, "into itself", errors.Is(evaluation.Merge(evaluation), werscore.ErrInvalidArgument), true)
	equal(t, "scored", at(must(evaluation.Report(background)), "rows", "scored"), 0.0)
}

func TestCloseRacesWithEvaluationsAndStreams(t *testing.T) {
	for range 20 {
		analysis := werscore.Analysis{Draws: pointer(0)}
		a, b, c := newEvaluation(t, analysis), newEvaluation(t, analysis), newEvaluation(t, analysis)
		stream := must(newScorer(t, werscore.Config{}, 1).NewStream())
		calls := []func(round int) error{
			func(int) error { return a.Merge(b) },
			func(int) error { return b.Merge(a) },
			func(int) error { return second(werscore.Compare(background, a, b, a)) },
			func(int) error { return second(c.Add(background, "a", "b", werscore.Metadata{})) },
			func(int) error { return c.Skip(1) },
			func(int) error { return second(c.Report(background)) },
			func(round int) error { return stream.PushFinal(fmt.Sprint(round), "a", 1) },
			func(round int) error { return stream.SetReference(fmt.Sprint(round), "a", werscore.StreamTimes{}) },
			func(int) error { return second(stream.Report(background)) },
		}
		var started, finished sync.WaitGroup
		started.Add(len(calls))
		finished.Add(len(calls))
		for i, call := range calls {
			go func() {
				defer finished.Done()
				err := call(0)
				started.Done()
				for round := 1; err == nil; round++ {
					err = call(round)
				}
				equal(t, fmt.Sprint("call ", i), err, werscore.ErrClosed)
			}()
		}
		started.Wait()
		for _, closer := range []func() error{a.Close, b.Close, c.Close, stream.Close} {
			go closer()
			equal(t, "close", closer(), nil)
		}
		finished.Wait()
	}
}
