package werscore_test

import (
	"errors"
	"testing"

	"werscore.invalid/werscore"
)

func newStream(t *testing.T) *werscore.Stream {
	stream := must(newScorer(t, werscore.Config{}, 1).NewStream())
	t.Cleanup(func() { stream.Close() })
	return stream
}

func pushUtterance(stream *werscore.Stream, id, reference, final string) {
	must(0, errors.Join(stream.SetReference(id, reference, werscore.StreamTimes{}), stream.PushFinal(id, final, 1)))
}

func TestStream(t *testing.T) {
	scorer := newScorer(t, werscore.Config{}, 1)
	stream := must(scorer.NewStream())
	defer stream.Close()
	scorer.Close()
	must(0, errors.Join(
		stream.SetReference("a", "Play some jazz.", werscore.StreamTimes{
			WordEnds: []float64{0.25, 0.75, 1.25}, AudioSeconds: pointer(2.0), ProcessingSeconds: pointer(0.5),
		}),
		stream.PushPartial("a", "play sum", 1),
		stream.PushFinal("a", "play some jazz now", 2.5),
	))
	equal(t, "after the final", errors.Is(stream.PushPartial("a", "play", 3), werscore.ErrInvalidArgument), true)
	report := must(stream.Report(background))
	equal(t, "rate", at(report, "rate"), 1.0/3)
	equal(t, "withdrawn", at(report, "stability", "withdrawn_rate"), 0.25)
	// The three words stood 1 - 0.25, 2.5 - 0.75 and 2.5 - 1.25 seconds after their ends.
	equal(t, "word delay", at(report, "delays", "word", "p50"), 1.25)
	equal(t, "real-time factor", at(report, "timing", "real_time_factor"), 0.25)
	equal(t, "NewStream", second(scorer.NewStream()), werscore.ErrClosed)
	equal(t, "NewEvaluation", second(scorer.NewEvaluation(werscore.Analysis{})), werscore.ErrClosed)
}

func TestFinishMergeAndTakeOfStreams(t *testing.T) {
	here, there := newStream(t), newStream(t)
	pushUtterance(here, "a", "play jazz", "play chess")
	pushUtterance(there, "b", "stop", "stop")
	must(0, errors.Join(here.Finish(background, "a"), there.Finish(background, "b"), here.Merge(there)))
	isError(t, "finished", here.PushFinal("a", "play", 2), werscore.ErrRepeatedID)
	isError(t, "merged twice", here.Merge(there), werscore.ErrRepeatedID)
	isError(t, "unknown id", here.Finish(background, "c"), werscore.ErrInvalidArgument)

	both := werscore.Counts{Hits: 2, Substitutions: 1, Utterances: 2, WrongUtterances: 1}
	equal(t, "merged", must(here.Totals()), both)
	window := must(here.Take())
	defer window.Close()
	equal(t, "taken", must(window.TypedReport(background)).Totals, both)
	equal(t, "left", must(here.Totals()), werscore.Counts{})
}
