// Saveshard adds every Nth row of a table to an evaluation, from row K, and saves the state. The
// test across languages merges it with the other bindings' shards.
package main

import (
	"context"
	"log"
	"os"
	"strconv"

	"werscore.invalid/werscore"
	"werscore.invalid/werscore/internal/fixture"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	if len(os.Args) != 6 {
		log.Fatal("usage: saveshard ROWS.tsv ANALYSIS.json K N OUT")
	}
	table, analysis := string(must(os.ReadFile(os.Args[1]))), string(must(os.ReadFile(os.Args[2])))
	shard, shards := must(strconv.Atoi(os.Args[3])), must(strconv.Atoi(os.Args[4]))

	evaluation := must(must(werscore.New(werscore.Config{}, 1)).NewEvaluationFromJSON(analysis))
	for i, row := range must(fixture.Rows(table)) {
		if i%shards == shard {
			must(evaluation.Add(context.Background(), row.Reference, row.Hypothesis, row.Metadata))
		}
	}
	must(0, os.WriteFile(os.Args[5], must(evaluation.MarshalBinary()), 0o644))
}
