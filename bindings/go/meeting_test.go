package werscore_test

import (
	"context"
	"encoding/json"
	"errors"
	"testing"

	"werscore.invalid/werscore"
)

type meetingPair struct{ Reference, Hypothesis string }

type meetingReport struct {
	Totals   werscore.Counts
	Sessions []struct {
		Pairs      []meetingPair
		Assignment []string
	}
}

func says(speaker, words string) werscore.Segment {
	return werscore.Segment{SessionID: "m", Speaker: speaker, Words: words}
}

func TestMeetings(t *testing.T) {
	s := newScorer(t, werscore.Config{}, 0)
	reference := []werscore.Segment{says("ann", "Good morning.").At(0, 2), says("bob", "Hello!").At(2, 3)}
	hypothesis := []werscore.Segment{says("0", "hello").At(6, 7), says("1", "good evening").At(0, 2)}
	score := func(hypothesis []werscore.Segment, options werscore.MeetingOptions) (report meetingReport) {
		if err := json.Unmarshal(must(s.ScoreMeetings(background, reference, hypothesis, options)), &report); err != nil {
			t.Fatal(err)
		}
		return report
	}

	report := score(hypothesis, werscore.MeetingOptions{})
	equal(t, "cpWER", report.Totals, werscore.Counts{Hits: 2, Substitutions: 1, Utterances: 1, WrongUtterances: 1})
	equal(t, "pairs", report.Sessions[0].Pairs, []meetingPair{{"ann", "1"}, {"bob", "0"}})

	// "hello" comes 3.5 seconds after the end of "Hello!".
	collar := 1.0
	timed := werscore.MeetingOptions{Metric: werscore.MeetingTCP, Collar: &collar}
	equal(t, "tcpWER", score(hypothesis, timed).Totals.Errors(), 3)
	equal(t, "missing", score(nil, werscore.MeetingOptions{Missing: werscore.MissingEmpty}).Totals.Deletions, 3)

	// One stream has both speakers' words, and the other only an insertion.
	streams := []werscore.Segment{says("x", "good morning hello").At(0, 3), says("y", "bye").At(9, 10)}
	for _, metric := range []werscore.MeetingMetric{werscore.MeetingORC, werscore.MeetingTCORC} {
		report := score(streams, werscore.MeetingOptions{Metric: metric})
		equal(t, "ORC-WER", report.Totals, werscore.Counts{Hits: 3, Insertions: 1, Utterances: 1, WrongUtterances: 1})
		equal(t, "streams", report.Sessions[0].Assignment, []string{"x", "x"})
	}

	cancelled, cancel := context.WithCancel(background)
	cancel()
	for want, err := range map[error]error{
		werscore.ErrInvalidArgument: second(s.ScoreMeetings(background, reference, []werscore.Segment{says("0", "a")}, timed)),
		werscore.ErrInvalidUTF8:     second(s.ScoreMeetings(background, reference, []werscore.Segment{says("0", "\xff")}, timed)),
		context.Canceled:            second(s.ScoreMeetings(cancelled, reference, hypothesis, timed)),
	} {
		if !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}
