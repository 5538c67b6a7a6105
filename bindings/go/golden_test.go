package werscore_test

import (
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"strconv"
	"strings"
	"testing"

	"werscore.invalid/werscore"
)

func TestGolden(t *testing.T) {
	rows := 0
	for i, line := range strings.Split(string(must(os.ReadFile("../../tests/data/golden.tsv"))), "\n") {
		if line != "" && line[0] != '#' {
			rows++
			t.Run(fmt.Sprint("line ", i+1), func(t *testing.T) { goldenRow(t, strings.Split(line, "\t")) })
		}
	}
	if rows == 0 {
		t.Error("no golden cases")
	}
}

// typedScorer builds a scorer from a Config, which must lose nothing of the JSON.
func typedScorer(t *testing.T, text string) *werscore.Scorer {
	var config werscore.Config
	must(0, json.Unmarshal([]byte(text), &config))
	scorer := newScorer(t, config, 0)
	for _, text := range []string{text, scorer.ConfigJSON()} {
		other := must(werscore.NewFromJSON(text, 1))
		equal(t, "signature of "+text, scorer.Signature(), other.Signature())
		other.Close()
	}
	return scorer
}

func goldenRow(t *testing.T, cells []string) {
	s := typedScorer(t, cells[1])
	decode := func(column int) string { return must(url.PathUnescape(cells[column])) }
	reference, hypothesis := decode(2), decode(3)

	want := werscore.Counts{Utterances: 1}
	must(fmt.Sscan(cells[4], &want.Hits, &want.Substitutions, &want.Deletions, &want.Insertions))
	want.WrongUtterances = min(want.Errors(), 1)
	twice := []werscore.Counts{want, want}
	each := make([]werscore.Counts, 2)

	var alignment werscore.Alignment
	cut := func(_ string, span werscore.Span) (indices string) {
		for i := span.Start; i < span.End; i++ {
			indices += strconv.Itoa(i)
		}
		return indices
	}
	switch cells[0] {
	case "text":
		references, hypotheses := []string{reference, reference}, []string{hypothesis, hypothesis}
		equal(t, "single", must(s.Score(background, reference, hypothesis)), want)
		equal(t, "batch", must(s.ScoreBatch(background, references, hypotheses, each)), want.Add(want))
		equal(t, "each", each, twice)
		equal(t, "n-best", must(s.ScoreNBest(background, reference, hypotheses)), werscore.NBest{Each: twice})
		equal(t, "normalize", must(s.Normalize(reference)), decode(6))
		alignment = must(s.Align(background, reference, hypothesis))
		cut = func(text string, span werscore.Span) string { return text[span.Start:span.End] }
	case "tokens":
		ref, hyp := tokens(reference), tokens(hypothesis)
		equal(t, "single", must(s.ScoreTokens(background, ref, hyp)), want)
		alignment = must(s.AlignTokens(background, ref, hyp))
	case "ids":
		ref, hyp := ids(reference), ids(hypothesis)
		references, hypotheses := [][]int32{ref, ref}, [][]int32{hyp, hyp}
		equal(t, "single", must(s.ScoreIDs(background, ref, hyp)), want)
		equal(t, "batch", must(s.ScoreBatchIDs(background, references, hypotheses, each)), want.Add(want))
		equal(t, "each", each, twice)
		equal(t, "n-best", must(s.ScoreNBestIDs(background, ref, hypotheses)), werscore.NBest{Each: twice})
		alignment = must(s.AlignIDs(background, ref, hyp))
	default:
		t.Fatal("unknown kind ", cells[0])
	}

	var edits []string
	for _, edit := range alignment.Edits {
		op := strings.ToUpper(edit.Op.String()[:1])
		edits = append(edits, op+":"+cut(reference, edit.Reference)+":"+cut(hypothesis, edit.Hypothesis))
	}
	equal(t, "edits", strings.Join(edits, "|"), decode(5))
	equal(t, "alignment's counts", alignment.Counts, want)
	equal(t, "alignment's reference", alignment.Reference, decode(6))
}

func tokens(cell string) []string {
	if cell == "" {
		return nil
	}
	return strings.Split(cell, "|")
}

func ids(cell string) (ids []int32) {
	for _, token := range tokens(cell) {
		ids = append(ids, int32(must(strconv.ParseInt(token, 10, 32))))
	}
	return ids
}
