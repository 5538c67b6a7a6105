package werscore_test

import (
	"encoding/json"
	"os"
	"testing"

	"werscore.invalid/werscore"
)

// parse checks that the report passes for no other kind, and opens without its kind.
func parse[R werscore.AnyReport](t *testing.T, text json.RawMessage) R {
	t.Helper()
	isError(t, "another kind", second(werscore.ParseReport[werscore.OracleReport](text)), werscore.ErrInvalidArgument)

	withoutKind := at(text).(map[string]any)
	delete(withoutKind, "kind")
	equal(t, "stored without its kind", second(werscore.ParseReport[R](must(json.Marshal(withoutKind)))), nil)
	return must(werscore.ParseReport[R](text))
}

func TestEveryKindOfReportHasAType(t *testing.T) {
	analysis := werscore.Analysis{Slices: []string{"tenant+model"}, Classes: []werscore.Class{werscore.ClassNumbers}}
	before, after := newEvaluation(t, analysis), newEvaluation(t, analysis)
	metadata := werscore.Metadata{ID: "a", Lang: "en", Fields: map[string]string{"tenant": "", "model": "v1"}}
	must(before.Add(background, "take ten", "take two", metadata))
	must(after.Add(background, "take ten", "take ten", metadata))
	report := parse[werscore.Report](t, must(before.Report(background)))
	equal(t, "kind", report.Kind, werscore.ReportKindEvaluation)
	equal(t, "values", report.Slices["tenant+model"][0].Values, []*string{nil, pointer("v1")})
	equal(t, "errors", report.Errors.Substitutions, []werscore.Confusion{{Reference: "ten", Hypothesis: "two", Count: 1}})
	equal(t, "no interval", report.Uncertainty.Interval, nil)

	comparison := parse[werscore.Comparison](t, must(werscore.Compare(background, before, after)))
	equal(t, "difference", *comparison.Differences[0].Overall.Difference, -0.5)

	stream := newStream(t)
	pushUtterance(stream, "a", "play jazz", "play")
	equal(t, "stream", *parse[werscore.StreamReport](t, must(stream.Report(background))).Rate, 0.5)

	s := newScorer(t, werscore.Config{}, 1)
	meeting := must(s.ScoreMeetings(background, []werscore.Segment{says("ann", "a")}, []werscore.Segment{says("0", "a")}, werscore.MeetingOptions{}))
	equal(t, "speaker", *parse[werscore.MeetingReport](t, meeting).Sessions[0].Pairs[0].Reference, "ann")
}

func TestAFileReportHasAType(t *testing.T) {
	needs(t, "files")
	s := newScorer(t, werscore.Config{}, 1)
	files := must(s.ScoreFiles(background, folder(t, "a b"), folder(t, "a"), werscore.ReadOptions{}, werscore.Analysis{}))
	equal(t, "deletions", parse[werscore.FileReport](t, files).Totals.Deletions, 1)
}

func TestStoredReportsOpen(t *testing.T) {
	stored := must(os.ReadFile("../../tests/data/report-schema-1.json"))
	report := must(werscore.ParseReport[werscore.Report](stored))
	equal(t, "rate", report.Totals.ErrorRate(), 4.0/31)
	equal(t, "lang", report.Config.Lang, "en")

	later := at(stored).(map[string]any)
	later["new_key"], later["config"].(map[string]any)["new_key"] = 1, 1
	equal(t, "with unknown keys", must(werscore.ParseReport[werscore.Report](must(json.Marshal(later)))), report)

	isError(t, "as a stream's", second(werscore.ParseReport[werscore.StreamReport](stored)), werscore.ErrInvalidArgument)
	for _, bad := range []string{"", "null", "{}", `{"kind": "evaluation", "totals": 1}`} {
		isError(t, bad, second(werscore.ParseReport[werscore.Report]([]byte(bad))), werscore.ErrInvalidArgument)
	}
}
