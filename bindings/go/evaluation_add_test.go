package werscore_test

import (
	"context"
	"fmt"
	"math"
	"strings"
	"sync"
	"testing"
	"time"

	"werscore.invalid/werscore"
)

// Add passes metadata field by field, and the others pass JSON.
func TestEveryWayToAddGivesTheSameState(t *testing.T) {
	const reference, hypothesis = "Die Straße ist naß", "die strasse ist"
	metadata := werscore.Metadata{
		ID: "a", Lang: "de", Fields: map[string]string{"tenant": "acme", "model": "v2", "empty": ""},
		AudioSeconds: pointer(2.0), ProcessingSeconds: pointer(0.5),
	}
	analysis := werscore.Analysis{Slices: []string{"tenant+model", "empty"}}
	single, batch, aligned := newEvaluation(t, analysis), newEvaluation(t, analysis), newEvaluation(t, analysis)
	counts := must(single.Add(background, reference, hypothesis, metadata))
	must(0, batch.AddBatch(background, []werscore.Utterance{{Reference: reference, Hypothesis: hypothesis, Metadata: metadata}}, nil))
	alignment := must(aligned.AddAligned(background, reference, hypothesis, metadata))

	equal(t, "batch", must(batch.MarshalBinary()), must(single.MarshalBinary()))
	equal(t, "aligned", must(aligned.MarshalBinary()), must(single.MarshalBinary()))
	equal(t, "alignment", alignment, must(newScorer(t, werscore.Config{Lang: "de"}, 1).Align(background, reference, hypothesis)))
	equal(t, "counts", counts, alignment.Counts)
}

func TestEachRowHasItsOwnLanguage(t *testing.T) {
	evaluation := newEvaluation(t, werscore.Analysis{})
	// Only Turkish folds I to a dotless ı.
	equal(t, "Turkish", must(evaluation.Add(background, "IRMAK", "ırmak", werscore.Metadata{Lang: "tr"})).Hits, 1)
	equal(t, "English", must(evaluation.Add(background, "IRMAK", "ırmak", werscore.Metadata{})).Hits, 0)
	rates := map[string]float64{}
	for _, language := range must(evaluation.TypedReport(background)).Languages {
		rates[*language.Lang] = *language.Rate
	}
	equal(t, "rates", rates, map[string]float64{"en": 1, "tr": 0})
}

func TestAddRefusesBadMetadata(t *testing.T) {
	evaluation := newEvaluation(t, werscore.Analysis{})
	add := func(metadata werscore.Metadata) error { return second(evaluation.Add(background, "a", "a", metadata)) }
	isError(t, "id", add(werscore.Metadata{ID: "\xff"}), werscore.ErrInvalidUTF8)
	// End to end, these two are a whole é.
	isError(t, "field", add(werscore.Metadata{Fields: map[string]string{"\xc3": "\xa9"}}), werscore.ErrInvalidUTF8)
	isError(t, "seconds", add(werscore.Metadata{AudioSeconds: pointer(math.NaN())}), werscore.ErrInvalidArgument)
	equal(t, "totals", must(evaluation.Totals()), werscore.Counts{})
}

func TestRepeatedIDs(t *testing.T) {
	for repeats, want := range map[werscore.Repeats]struct {
		err        error
		utterances uint64
	}{"": {werscore.ErrRepeatedID, 1}, werscore.RepeatsFirst: {nil, 1}, werscore.RepeatsBoth: {nil, 2}} {
		evaluation := newEvaluation(t, werscore.Analysis{Repeats: repeats})
		must(evaluation.Add(background, "a", "a", werscore.Metadata{ID: "retried"}))
		isError(t, string(repeats), second(evaluation.Add(background, "a", "a", werscore.Metadata{ID: "retried"})), want.err)
		equal(t, string(repeats), must(evaluation.Totals()).Utterances, want.utterances)
	}
}

func TestEachUtteranceIsInOneWindow(t *testing.T) {
	const adders, rows = 4, 500
	evaluation := newEvaluation(t, werscore.Analysis{})
	var adding sync.WaitGroup
	adding.Add(adders)
	for range adders {
		go func() {
			defer adding.Done()
			for range rows {
				must(evaluation.Add(background, "a b", "a", werscore.Metadata{}))
			}
		}()
	}
	var sum werscore.Counts
	takeWindow := func() {
		window := must(evaluation.Take())
		defer window.Close()
		sum = sum.Add(must(window.Totals()))
	}
	for range 200 {
		takeWindow()
	}
	adding.Wait()
	takeWindow()
	const all = adders * rows
	equal(t, "sum", sum, werscore.Counts{Hits: all, Deletions: all, Utterances: all, WrongUtterances: all})
	equal(t, "left", must(evaluation.Totals()), werscore.Counts{})
}

// The report has far more draws than it can finish, and is cancelled only once the adds are over.
// Had they waited for it, it would have ended without an error.
func TestAddNeitherWaitsForAReportNorIgnoresItsDeadline(t *testing.T) {
	evaluation := newEvaluation(t, werscore.Analysis{Draws: pointer(1_000_000), Top: pointer(0)})
	for i := range 20_000 {
		reference := strings.Repeat("a ", 1+i%50)
		must(evaluation.Add(background, reference, strings.Repeat("a ", i%47), werscore.Metadata{ID: fmt.Sprint(i)}))
	}
	reporting, cancel := context.WithCancel(background)
	defer cancel()
	ended := make(chan error, 1)
	go func() { ended <- second(evaluation.Report(reporting)) }()

	// Nothing shows when the report has begun, so the adds are spread out.
	for range 100 {
		must(evaluation.Add(background, "a", "a", werscore.Metadata{}))
		time.Sleep(2 * time.Millisecond)
	}
	brief, stop := context.WithTimeout(background, 20*time.Millisecond)
	defer stop()
	reference, hypothesis := strings.Repeat("a b c ", 300_000), strings.Repeat("c b a d ", 300_000)
	equal(t, "long pair", second(evaluation.Add(brief, reference, hypothesis, werscore.Metadata{})), context.DeadlineExceeded)
	equal(t, "utterances", must(evaluation.Totals()).Utterances, 20_100)

	cancel()
	equal(t, "report", <-ended, context.Canceled)
}
