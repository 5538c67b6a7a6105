// Types prints the Go types of the options and reports, from the JSON Schema that is its argument.
package main

import (
	"encoding/json"
	"log"
	"os"

	"github.com/atombender/go-jsonschema/pkg/generator"
	"github.com/atombender/go-jsonschema/pkg/schemas"
)

var capitalizations = []string{
	"ASR", "CP", "CSV", "CTM", "ID", "IDs", "JSON", "JSONL", "NFC", "NFKC", "NLP", "ORC", "RTTM", "SegLST",
	"SRT", "STM", "TCORC", "TCP", "TRN", "TSV", "VTT", "XLSX",
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: types SCHEMA")
	}
	text := must(os.ReadFile(os.Args[1]))
	var schema schemas.Schema
	var choices choiceDescriptions
	must(0, json.Unmarshal(text, &schema))
	must(0, json.Unmarshal(text, &choices))
	adapt(schema.Definitions, choices)

	const output = "-"
	types := must(generator.New(generator.Config{
		DefaultPackageName: "werscore",
		DefaultOutputName:  output,
		Capitalizations:    capitalizations,
		Tags:               []string{"json"},
		// The library checks the options, and a report of a later version must still open.
		OnlyModels: true,
		// An empty list of fillers is not the same as none given.
		DisableOmitEmpty:          true,
		DisableCustomTypesForMaps: true,
		Warner:                    func(warning string) { log.Fatal(warning) },
	}))
	must(0, types.AddFile(os.Args[1], &schema))
	must(os.Stdout.Write(must(types.Sources())[output]))
}
