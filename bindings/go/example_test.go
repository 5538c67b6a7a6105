package werscore_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"werscore.invalid/werscore"
)

func Example() {
	scorer, err := werscore.New(werscore.Config{}, 0)
	if err != nil {
		log.Fatal(err)
	}
	defer scorer.Close()

	references := []string{"Turn the lights on.", "Play jazz!"}
	hypotheses := []string{"turn the light on now", "play jazz"}
	total, err := scorer.ScoreBatch(context.Background(), references, hypotheses, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("WER %.1f%%, SER %.1f%%\n", 100*total.ErrorRate(), 100*total.SER())
	// Output: WER 33.3%, SER 50.0%
}

func ExampleScorer_Align() {
	scorer, err := werscore.New(werscore.Config{}, 0)
	if err != nil {
		log.Fatal(err)
	}
	defer scorer.Close()

	reference := "Lights on."
	alignment, err := scorer.Align(context.Background(), reference, "LIGHT on now")
	if err != nil {
		log.Fatal(err)
	}
	for _, edit := range alignment.Edits {
		written := reference[edit.Reference.Start:edit.Reference.End]
		fmt.Printf("%v %q: %q, %q\n", edit.Op, written, edit.ReferenceToken, edit.HypothesisToken)
	}
	// Output:
	// substitution "Lights": "lights", "light"
	// hit "on": "on", "on"
	// insertion "": "", "now"
}

func ExampleScorer_ScoreNBest() {
	scorer, err := werscore.New(werscore.Config{Preset: werscore.PresetRaw}, 1)
	if err != nil {
		log.Fatal(err)
	}
	defer scorer.Close()

	best, err := scorer.ScoreNBest(context.Background(), "call my mum", []string{"all", "call my mom"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(best.Oracle, best.Each[best.Oracle].Errors())
	// Output: 1 1
}

func ExampleError() {
	scorer, err := werscore.New(werscore.Config{}, 0)
	if err != nil {
		log.Fatal(err)
	}
	defer scorer.Close()

	_, err = scorer.ScoreBatch(context.Background(), []string{"tea", "café"}, []string{"tea", "caf\xe9"}, nil)
	var failure *werscore.Error
	if errors.Is(err, werscore.ErrInvalidUTF8) && errors.As(err, &failure) {
		fmt.Println("pair", failure.Item, "byte", failure.Offset)
	}
	// Output: pair 1 byte 3
}

func ExampleEvaluation() {
	scorer, err := werscore.New(werscore.Config{}, 0)
	if err != nil {
		log.Fatal(err)
	}
	defer scorer.Close()
	evaluation, err := scorer.NewEvaluation(werscore.Analysis{Slices: []string{"device"}})
	if err != nil {
		log.Fatal(err)
	}
	defer evaluation.Close()

	phone := werscore.Metadata{ID: "call-17", Fields: map[string]string{"device": "phone"}}
	if _, err := evaluation.Add(context.Background(), "Turn the lights on.", "turn the light on", phone); err != nil {
		log.Fatal(err)
	}
	report, err := evaluation.TypedReport(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	for _, slice := range report.Slices["device"] {
		fmt.Println(*slice.Value, slice.Metric, slice.Counts.ErrorRate())
	}
	// Output: phone WER 0.25
}
