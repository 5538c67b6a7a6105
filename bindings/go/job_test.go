package werscore_test

import (
	"context"
	"math/rand/v2"
	"runtime"
	"testing"
	"time"

	"werscore.invalid/werscore"
)

func TestEndedContext(t *testing.T) {
	ctx, cancel := context.WithDeadline(background, time.Unix(0, 0))
	defer cancel()
	for name, call := range everyCall(newScorer(t, werscore.Config{}, 0), 3) {
		equal(t, name, call(ctx), context.DeadlineExceeded)
	}
}

func TestProgressEndsAtOne(t *testing.T) {
	for name, call := range everyCall(newScorer(t, werscore.Config{}, 0), 3000) {
		var progress werscore.Progress
		equal(t, name+" before", progress.Fraction(), 0)
		equal(t, name, call(werscore.WithProgress(background, &progress)), nil)
		equal(t, name+" after", progress.Fraction(), 1)
	}
}

func TestProgressOfBatchNeverFalls(t *testing.T) {
	s := newScorer(t, werscore.Config{}, 1)
	references, hypotheses := corpus(100_000)
	var progress werscore.Progress
	go func() {
		must(s.ScoreBatch(werscore.WithProgress(background, &progress), references, hypotheses, nil))
	}()
	for last := 0.0; last < 1; runtime.Gosched() {
		now := progress.Fraction()
		if now < last {
			t.Errorf("progress fell from %v to %v", last, now)
		}
		last = now
	}
}

// Unrelated sequences of a million ids take far longer to score than to cancel.
func TestCancelInsideTheLibrary(t *testing.T) {
	s := newScorer(t, werscore.Config{}, 0)
	random := rand.New(rand.NewPCG(1, 2))
	reference, hypothesis := make([]int32, 1_000_000), make([]int32, 1_000_000)
	for i := range reference {
		reference[i], hypothesis[i] = random.Int32N(50), random.Int32N(50)
	}
	references, hypotheses := [][]int32{reference}, [][]int32{hypothesis}
	for name, call := range map[string]func(context.Context) error{
		"single": func(ctx context.Context) error { return second(s.ScoreIDs(ctx, reference, hypothesis)) },
		"align":  func(ctx context.Context) error { return second(s.AlignIDs(ctx, reference, hypothesis)) },
		"n-best": func(ctx context.Context) error { return second(s.ScoreNBestIDs(ctx, reference, hypotheses)) },
		"batch":  func(ctx context.Context) error { return second(s.ScoreBatchIDs(ctx, references, hypotheses, nil)) },
	} {
		ctx, cancel := context.WithTimeout(background, 20*time.Millisecond)
		equal(t, name, call(ctx), context.DeadlineExceeded)
		cancel()
	}
	equal(t, "hits afterwards", must(s.Score(background, "a", "a")).Hits, 1)
}

// With one processor, the goroutine that cancels runs only if the call lets it.
func TestCancelOnOneProcessor(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	TestCancelInsideTheLibrary(t)
}

func TestCancelRacesWithTheEndOfACall(t *testing.T) {
	calls := everyCall(newScorer(t, werscore.Config{}, 0), 1500)
	for range 100 {
		for name, call := range calls {
			ctx, cancel := context.WithCancel(background)
			go cancel()
			if err := call(ctx); err != nil && err != context.Canceled {
				t.Fatal(name, err)
			}
		}
	}
}
