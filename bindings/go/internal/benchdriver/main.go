// Benchdriver times the binding for benches/run. Its argument is a file of alternating reference
// and hypothesis lines. It prints the best seconds for a batch and for a loop of single calls,
// then the substitutions, deletions and insertions. With "add" after the file, it prints the best
// seconds for a loop of Score and for a loop of Add with fields that keeps only sums, and their ratio.
// With "start", it prints the seconds that a first and a second scorer take to give a score.
package main

import (
	"context"
	"fmt"
	"log"
	"math"
	"os"
	"strings"
	"time"

	"werscore.invalid/werscore"
)

const passes = 50

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func best(pass func() werscore.Counts) (seconds float64, total werscore.Counts) {
	seconds = math.Inf(1)
	for range passes {
		start := time.Now()
		total = pass()
		seconds = min(seconds, time.Since(start).Seconds())
	}
	return seconds, total
}

func main() {
	if len(os.Args) == 3 && os.Args[2] == "start" {
		fmt.Println(timeStarting(), timeStarting())
		return
	}
	adds := len(os.Args) == 3 && os.Args[2] == "add"
	if len(os.Args) != 2 && !adds {
		log.Fatal("usage: benchdriver PAIRS_FILE [add|start]")
	}
	lines := strings.Split(string(must(os.ReadFile(os.Args[1]))), "\n")
	var references, hypotheses []string
	for i := 1; i < len(lines); i += 2 {
		references, hypotheses = append(references, lines[i-1]), append(hypotheses, lines[i])
	}
	scorer := must(werscore.New(werscore.Config{Preset: werscore.PresetRaw}, 1))
	defer scorer.Close()
	if adds {
		timeAdding(scorer, references, hypotheses)
	} else {
		timeScoring(scorer, references, hypotheses)
	}
}

// timeStarting leaves its scorer open, so that the next has nothing of it to reuse.
func timeStarting() (seconds float64) {
	start := time.Now()
	must(must(werscore.New(werscore.Config{}, 0)).Score(context.Background(), "a b", "a c"))
	return time.Since(start).Seconds()
}

func scoreOneByOne(scorer *werscore.Scorer, references, hypotheses []string) (total werscore.Counts) {
	for i, reference := range references {
		total = total.Add(must(scorer.Score(context.Background(), reference, hypotheses[i])))
	}
	return total
}

func timeScoring(scorer *werscore.Scorer, references, hypotheses []string) {
	batchSeconds, batch := best(func() werscore.Counts {
		return must(scorer.ScoreBatch(context.Background(), references, hypotheses, nil))
	})
	singleSeconds, single := best(func() werscore.Counts { return scoreOneByOne(scorer, references, hypotheses) })
	if batch != single {
		log.Fatalf("the batch gave %+v but single calls %+v", batch, single)
	}
	fmt.Println(batchSeconds, singleSeconds, batch.Substitutions, batch.Deletions, batch.Insertions)
}

func timeAdding(scorer *werscore.Scorer, references, hypotheses []string) {
	sums := werscore.Analysis{Slices: []string{"tenant", "model"}, Draws: new(int), Top: new(int)}
	metadata := make([]werscore.Metadata, len(references))
	for i := range metadata {
		fields := map[string]string{"tenant": fmt.Sprint("tenant ", i%10), "model": "v1"}
		metadata[i] = werscore.Metadata{ID: fmt.Sprint(i), Fields: fields}
	}
	scoreSeconds, scored := best(func() werscore.Counts { return scoreOneByOne(scorer, references, hypotheses) })
	addSeconds, added := best(func() werscore.Counts {
		evaluation := must(scorer.NewEvaluation(sums))
		defer evaluation.Close()
		for i, reference := range references {
			must(evaluation.Add(context.Background(), reference, hypotheses[i], metadata[i]))
		}
		return must(evaluation.Totals())
	})
	if scored != added {
		log.Fatalf("scoring gave %+v but adding %+v", scored, added)
	}
	fmt.Println(scoreSeconds, addSeconds, addSeconds/scoreSeconds)
}
