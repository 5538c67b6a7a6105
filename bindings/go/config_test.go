package werscore_test

import (
	"errors"
	"slices"
	"testing"

	"werscore.invalid/werscore"
)

func TestOptionsRefuseInvalidUTF8(t *testing.T) {
	const bad = "a\xff"
	for _, config := range []werscore.Config{
		{Lang: bad},
		{Replace: map[string]string{bad: "a"}},
		{Replace: map[string]string{"a": bad}},
		{IgnoreWords: []string{bad}},
		{Fillers: []string{"uh", bad}},
		{Unit: werscore.UnitMorpheme, MorphemeMarker: bad},
		{Unit: werscore.UnitPunctuation, PunctuationMarks: bad},
	} {
		if _, err := werscore.New(config, 1); !errors.Is(err, werscore.ErrInvalidUTF8) {
			t.Errorf("%+v gave %v", config, err)
		}
	}
}

func TestBrokenMarkupHasItsOwnKindAndPlace(t *testing.T) {
	s := newScorer(t, werscore.Config{Alternatives: true, Convention: werscore.ConventionSclite}, 1)
	var failure *werscore.Error
	if _, err := s.Score(background, "a { b / c", "a b"); !errors.As(err, &failure) {
		t.Fatal(err)
	}
	equal(t, "kind", failure.Kind, werscore.ErrInvalidMarkup)
	equal(t, "offset", failure.Offset, 2)
}

func TestCompoundsCanBeTurnedOnAndOff(t *testing.T) {
	for _, c := range []struct {
		config werscore.Config
		errors uint64
	}{
		{werscore.Config{}, 2},
		{werscore.Config{Compounds: true}, 0},
		{werscore.Config{Preset: werscore.PresetOpenASREn}, 0},
		{werscore.Config{Preset: werscore.PresetOpenASREn, NoCompounds: true}, 2},
	} {
		s := newScorer(t, c.config, 1)
		equal(t, s.ConfigJSON(), must(s.Score(background, "note book", "notebook")).Errors(), c.errors)
		equal(t, "read back", typedScorer(t, s.ConfigJSON()).Signature(), s.Signature())
	}
	isError(t, "both", second(werscore.New(werscore.Config{Compounds: true, NoCompounds: true}, 1)), werscore.ErrInvalidConfig)
}

func TestFeatures(t *testing.T) {
	features := werscore.Features()
	// These tests make reports, so the library has that feature.
	equal(t, "has reports", slices.Contains(features, "reports"), true)
	equal(t, "sorted", slices.IsSorted(features), true)
	err := second(newScorer(t, werscore.Config{}, 1).ReadCorpus("absent", "", werscore.ReadOptions{}))
	if slices.Contains(features, "files") {
		isError(t, "with files", err, werscore.ErrInvalidFile)
	} else {
		isError(t, "without files", err, werscore.ErrInvalidConfig)
	}
}
