package werscore_test

import (
	"errors"
	"strings"
	"testing"

	"werscore.invalid/werscore"
)

var (
	saidIDs, heardIDs       = [][]int32{{7, 8, 9}, {1, 2}}, [][]int32{{7, 5, 9}, {}}
	saidTokens, heardTokens = [][]string{{"a", "b", "c"}, {"d", "e"}}, [][]string{{"a", "B", "c"}, {}}
)

func TestAlignBatch(t *testing.T) {
	s, all := newScorer(t, werscore.Config{}, 2), werscore.RunOptions{}
	references, hypotheses := []string{"a Bée, c", "d e"}, []string{"a x c", ""}
	batch := must(s.AlignBatch(background, references, hypotheses, all))
	equal(t, "row splits", batch.RowSplits, []int{0, 3, 4})
	equal(t, "runs", batch.Pair(1), []werscore.Run{{Op: werscore.Deletion, Length: 2, Reference: werscore.Span{End: 2}}})
	equal(t, "each", batch.Each[0], must(s.Score(background, references[0], hypotheses[0])))
	equal(t, "total", batch.Total, batch.Each[0].Add(batch.Each[1]))
	equal(t, "ids", must(s.AlignBatchIDs(background, saidIDs, heardIDs, all)), batch)
	equal(t, "tokens", must(s.AlignBatchTokens(background, saidTokens, heardTokens, all)), batch)

	wrong := must(s.AlignBatch(background, references, hypotheses, werscore.RunOptions{ErrorsOnly: true, Spans: true}))
	span := wrong.Pair(0)[0].Reference
	equal(t, "span", references[0][span.Start:span.End], "Bée")
	equal(t, "no pairs", must(s.AlignBatch(background, nil, nil, all)).RowSplits, []int{0})
	equal(t, "unpaired", errors.Is(second(s.AlignBatchIDs(background, saidIDs, nil, all)), werscore.ErrInvalidArgument), true)
}

func TestEvaluationOfTokensAndIDs(t *testing.T) {
	e := must(newScorer(t, werscore.Config{}, 2).NewEvaluation(werscore.Analysis{Slices: []string{"room"}}))
	defer e.Close()
	hall, each := werscore.Metadata{Fields: map[string]string{"room": "hall"}}, make([]werscore.Counts, 2)
	equal(t, "ids", must(e.AddIDs(background, saidIDs[0], heardIDs[0], hall)).Substitutions, 1)
	equal(t, "tokens", must(e.AddTokens(background, []string{"a"}, []string{"A"}, hall)).Substitutions, 1)
	equal(t, "batch of ids", e.AddBatchIDs(background, saidIDs, heardIDs, nil, nil), nil)
	equal(t, "batch of tokens", e.AddBatchTokens(background, saidTokens, heardTokens, nil, each), nil)
	equal(t, "each", each[1].Deletions, 2)
	err := e.AddBatchIDs(background, saidIDs, heardIDs, []werscore.Metadata{hall}, nil)
	equal(t, "too little metadata", errors.Is(err, werscore.ErrInvalidArgument), true)
	report := string(must(e.Report(background)))
	equal(t, "counts", strings.Contains(report, `"hits":6,"substitutions":4,"deletions":4,`), true)
	equal(t, "slice", strings.Contains(report, `"value":"hall"`), true)
}
