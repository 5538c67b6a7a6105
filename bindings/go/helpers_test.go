package werscore_test

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"werscore.invalid/werscore"
)

var background = context.Background()

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func second[T any](_ T, err error) error { return err }

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

func isError(t *testing.T, what string, got, want error) {
	t.Helper()
	if !errors.Is(got, want) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// needs skips a test of what WebAssembly lacks.
func needs(t *testing.T, feature string) {
	if !slices.Contains(werscore.Features(), feature) {
		t.Skip("the library lacks the feature ", feature)
	}
}

func newScorer(t *testing.T, config werscore.Config, threads int) *werscore.Scorer {
	scorer := must(werscore.New(config, threads))
	t.Cleanup(func() { scorer.Close() })
	return scorer
}

// corpus returns pairs of which number i has 5 hits and i%7 insertions.
func corpus(pairs int) (references, hypotheses []string) {
	for i := range pairs {
		reference := fmt.Sprint("this is utterance number ", i)
		references = append(references, reference)
		hypotheses = append(hypotheses, reference+strings.Repeat(" uh", i%7))
	}
	return references, hypotheses
}

// everyCall makes each call that takes a context, on pairs of the given number of tokens.
func everyCall(s *werscore.Scorer, tokens int) map[string]func(context.Context) error {
	words, ids := slices.Repeat([]string{"a"}, tokens), make([]int32, tokens)
	text := strings.Join(words, " ")
	texts, idLists := []string{text, text}, [][]int32{ids, ids}
	return map[string]func(context.Context) error{
		"Score":         func(ctx context.Context) error { return second(s.Score(ctx, text, text)) },
		"ScoreTokens":   func(ctx context.Context) error { return second(s.ScoreTokens(ctx, words, words)) },
		"ScoreIDs":      func(ctx context.Context) error { return second(s.ScoreIDs(ctx, ids, ids)) },
		"ScoreBatch":    func(ctx context.Context) error { return second(s.ScoreBatch(ctx, texts, texts, nil)) },
		"ScoreBatchIDs": func(ctx context.Context) error { return second(s.ScoreBatchIDs(ctx, idLists, idLists, nil)) },
		"ScoreNBest":    func(ctx context.Context) error { return second(s.ScoreNBest(ctx, text, texts)) },
		"ScoreNBestIDs": func(ctx context.Context) error { return second(s.ScoreNBestIDs(ctx, ids, idLists)) },
		"Align":         func(ctx context.Context) error { return second(s.Align(ctx, text, text)) },
		"AlignTokens":   func(ctx context.Context) error { return second(s.AlignTokens(ctx, words, words)) },
		"AlignIDs":      func(ctx context.Context) error { return second(s.AlignIDs(ctx, ids, ids)) },
	}
}
