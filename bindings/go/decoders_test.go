package werscore_test

import (
	"errors"
	"testing"

	"werscore.invalid/werscore"
)

func TestPartialHypotheses(t *testing.T) {
	s := newScorer(t, werscore.Config{}, 1)
	want := werscore.Counts{Hits: 1, Substitutions: 1, Utterances: 1, WrongUtterances: 1}
	equal(t, "text", must(s.ScorePartial(background, "Call mum and then call dad.", "call dad")), want)
	equal(t, "tokens", must(s.ScorePartialTokens(background, []string{"a", "b", "c", "d"}, []string{"a", "x"})), want)
	equal(t, "ids", must(s.ScorePartialIDs(background, []int32{1, 2, 3, 4}, []int32{1, 9})), want)
}

func TestAllPairs(t *testing.T) {
	s := newScorer(t, werscore.Config{}, 1)
	want := [][]uint32{{0, 1, 3}, {1, 0, 2}, {3, 2, 0}}
	equal(t, "text", must(s.AllPairs(background, []string{"A b c.", "a c", ""})), want)
	equal(t, "tokens", must(s.AllPairsTokens(background, [][]string{{"a", "b", "c"}, {"a", "c"}, nil})), want)
	equal(t, "ids", must(s.AllPairsIDs(background, [][]int32{{1, 2, 3}, {1, 3}, nil})), want)
	equal(t, "no list", len(must(s.AllPairs(background, nil))), 0)
}

func TestNBestLists(t *testing.T) {
	s := newScorer(t, werscore.Config{}, 2)
	lists := werscore.NBestLists{
		References:       []int32{1, 2, 3, 4},
		ReferenceSplits:  []uint64{0, 2, 3, 4},
		Hypotheses:       []int32{1, 1, 2, 5},
		HypothesisSplits: []uint64{0, 1, 3, 4},
		ListSplits:       []uint64{0, 2, 2, 3},
	}
	equal(t, "scores", must(s.ScoreNBestLists(background, lists)), []werscore.NBest{
		{Oracle: 1, Each: []werscore.Counts{
			{Hits: 1, Deletions: 1, Utterances: 1, WrongUtterances: 1},
			{Hits: 2, Utterances: 1},
		}},
		{Oracle: -1, Each: []werscore.Counts{}},
		{Oracle: 0, Each: []werscore.Counts{{Substitutions: 1, Utterances: 1, WrongUtterances: 1}}},
	})
	lists.ListSplits[3] = 2
	err := second(s.ScoreNBestLists(background, lists))
	equal(t, "a hypothesis in no list", errors.Is(err, werscore.ErrInvalidArgument), true)
}
