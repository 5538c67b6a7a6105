// Benchdriver times the binding for benches/run. Its argument is a file of alternating reference
// and hypothesis lines. It prints the best seconds for a batch and for a loop of single calls,
// then the substitutions, deletions and insertions.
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
	if len(os.Args) != 2 {
		log.Fatal("usage: benchdriver PAIRS_FILE")
	}
	lines := strings.Split(string(must(os.ReadFile(os.Args[1]))), "\n")
	var references, hypotheses []string
	for i := 1; i < len(lines); i += 2 {
		references, hypotheses = append(references, lines[i-1]), append(hypotheses, lines[i])
	}
	scorer := must(werscore.New(werscore.Config{Preset: werscore.PresetRaw}, 1))
	defer scorer.Close()
	ctx := context.Background()

	batchSeconds, batch := best(func() werscore.Counts {
		return must(scorer.ScoreBatch(ctx, references, hypotheses, nil))
	})
	singleSeconds, single := best(func() (total werscore.Counts) {
		for i, reference := range references {
			total = total.Add(must(scorer.Score(ctx, reference, hypotheses[i])))
		}
		return total
	})
	if batch != single {
		log.Fatalf("the batch gave %+v but single calls %+v", batch, single)
	}
	fmt.Println(batchSeconds, singleSeconds, batch.Substitutions, batch.Deletions, batch.Insertions)
}
