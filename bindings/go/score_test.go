package werscore_test

import (
	"errors"
	"math"
	"strings"
	"testing"

	"werscore.invalid/werscore"
)

func TestRates(t *testing.T) {
	c := werscore.Counts{Hits: 4, Substitutions: 1, Deletions: 3, Insertions: 3, Utterances: 16, WrongUtterances: 1}
	equal(t, "rates",
		[]float64{c.ErrorRate(), c.WRR(), c.SER(), c.MER(), c.WIP(), c.WIL()},
		[]float64{7. / 8, 1. / 8, 1. / 16, 7. / 11, 1. / 4, 3. / 4})
	equal(t, "reference length", c.ReferenceLength(), 8)
	equal(t, "empty reference is NaN", math.IsNaN(werscore.Counts{Insertions: 1}.ErrorRate()), true)
}

func TestTokensHoldAnyBytes(t *testing.T) {
	s := newScorer(t, werscore.Config{}, 1)
	got := must(s.ScoreTokens(background, []string{"", "\xff", "ab", ""}, []string{"", "\xff", "a", "b", ""}))
	equal(t, "counts", got, werscore.Counts{Hits: 3, Substitutions: 1, Insertions: 1, Utterances: 1, WrongUtterances: 1})
}

func TestOracleOfIDs(t *testing.T) {
	s := newScorer(t, werscore.Config{}, 1)
	best := must(s.ScoreNBestIDs(background, []int32{1, 2, 3}, [][]int32{nil, {1}, {1, 2}, {2, 3}}))
	equal(t, "oracle", best.Oracle, 2)
}

func TestBatchOfManyChunks(t *testing.T) {
	references, hypotheses := corpus(35_000)
	referenceIDs, hypothesisIDs := make([][]int32, len(references)), make([][]int32, len(references))
	want := make([]werscore.Counts, len(references))
	for i := range want {
		referenceIDs[i], hypothesisIDs[i] = make([]int32, 5), make([]int32, 5+i%7)
		extra := uint64(i % 7)
		want[i] = werscore.Counts{Hits: 5, Insertions: extra, Utterances: 1, WrongUtterances: min(extra, 1)}
	}
	total := werscore.Counts{Hits: 175_000, Insertions: 105_000, Utterances: 35_000, WrongUtterances: 30_000}
	for _, threads := range []int{0, 1, 3} {
		s := newScorer(t, werscore.Config{}, threads)
		each := make([]werscore.Counts, len(want))
		equal(t, "texts", must(s.ScoreBatch(background, references, hypotheses, each)), total)
		equal(t, "each text", each, want)
		clear(each)
		equal(t, "ids", must(s.ScoreBatchIDs(background, referenceIDs, hypothesisIDs, each)), total)
		equal(t, "each id list", each, want)
		equal(t, "no pairs", must(s.ScoreBatch(background, nil, nil, nil)), werscore.Counts{})
	}
}

func TestErrors(t *testing.T) {
	s := newScorer(t, werscore.Config{}, 1)
	references, hypotheses := corpus(35_000)
	hypotheses[34_567] = "caf\xe9"
	idLists := make([][]int32, 35_000)
	idLists[34_567] = make([]int32, 4_000_001)
	one := []string{"a"}
	for _, c := range []struct {
		err, kind    error
		item, offset int
		message      string
	}{
		{second(werscore.New(werscore.Config{Unit: "letter"}, 0)), werscore.ErrInvalidConfig, -1, -1, "letter"},
		{second(werscore.NewFromJSON(`{"units": "word"}`, 0)), werscore.ErrInvalidConfig, -1, -1, "units"},
		{second(werscore.New(werscore.Config{}, -1)), werscore.ErrInvalidArgument, -1, -1, "threads"},
		{second(s.Score(background, "ab\xff", "a")), werscore.ErrInvalidUTF8, -1, 2, "reference"},
		{second(s.Align(background, "a", "\xff")), werscore.ErrInvalidUTF8, -1, 0, "hypothesis"},
		{second(s.Normalize("a\xff")), werscore.ErrInvalidUTF8, -1, 1, "UTF-8"},
		{second(s.ScoreBatch(background, references, hypotheses, nil)), werscore.ErrInvalidUTF8, 34_567, 3, "werscore: item 34567: hypothesis"},
		{second(s.ScoreBatchIDs(background, make([][]int32, 35_000), idLists, nil)), werscore.ErrLimitExceeded, 34_567, -1, "werscore: item 34567: hypothesis"},
		{second(s.ScoreBatch(background, one, nil, nil)), werscore.ErrInvalidArgument, -1, -1, "1 references but 0"},
		{second(s.ScoreBatch(background, one, one, []werscore.Counts{})), werscore.ErrInvalidArgument, -1, -1, "each"},
		{second(s.ScoreNBest(background, "a", []string{"a", "\xff"})), werscore.ErrInvalidUTF8, 1, 0, "item 1"},
		{second(s.ScoreNBest(background, "a", nil)), werscore.ErrInvalidArgument, -1, -1, "n-best"},
		{second(s.ScoreIDs(background, make([]int32, 4_000_001), nil)), werscore.ErrLimitExceeded, -1, -1, "reference"},
	} {
		var e *werscore.Error
		if !errors.Is(c.err, c.kind) || !errors.As(c.err, &e) ||
			e.Item != c.item || e.Offset != c.offset || !strings.Contains(e.Error(), c.message) {
			t.Errorf("got %#v, want %+v", c.err, c)
		}
	}
}

func TestBatchOnSeveralThreadsNamesItsBadPair(t *testing.T) {
	s := newScorer(t, werscore.Config{}, 4)
	for _, item := range []int{0, 2499, 4999} {
		references, hypotheses := corpus(5000)
		hypotheses[item] = "\xff"
		equal(t, "item", second(s.ScoreBatch(background, references, hypotheses, nil)).(*werscore.Error).Item, item)
	}
}

func TestErrorsNameTheirSide(t *testing.T) {
	s := newScorer(t, werscore.Config{}, 1)
	good, bad := []string{"a"}, []string{"\xff"}
	for side, err := range map[werscore.Side]error{
		werscore.SideReference:  second(s.ScoreBatch(background, bad, good, nil)),
		werscore.SideHypothesis: second(s.Score(background, "a", "\xff")),
		werscore.SideNone:       second(s.Normalize("\xff")),
	} {
		equal(t, "side", err.(*werscore.Error).Side, side)
	}
}
