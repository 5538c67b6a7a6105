package werscore_test

import (
	"encoding/json"
	"os"
	"testing"

	"werscore.invalid/werscore"
)

func TestAnAlignmentHasTheJSONOfEveryLanguage(t *testing.T) {
	shared := must(os.ReadFile("../../tests/data/alignment.json"))
	var read werscore.Alignment
	must(0, json.Unmarshal(shared, &read))
	aligned := must(newScorer(t, werscore.Config{}, 1).Align(background, read.ReferenceText, read.HypothesisText))
	equal(t, "read", read, aligned)
	equal(t, "written", at(must(json.Marshal(aligned))), at(shared))
}

func TestTheJSONOfOddAlignments(t *testing.T) {
	inserted := must(json.Marshal(must(newScorer(t, werscore.Config{}, 1).AlignIDs(background, nil, []int32{7}))))
	equal(t, "undefined rate", at(inserted, "counts", "error_rate"), nil)
	equal(t, "indices", at(inserted, "edits", 0, "hypothesis"), at([]byte(`{"start": 0, "end": 1}`)))
	equal[any](t, "no edits", at(must(json.Marshal(werscore.Alignment{})), "edits"), []any{})
	isError(t, "unknown step", json.Unmarshal([]byte(`{"op": "swap"}`), new(werscore.Edit)), werscore.ErrInvalidArgument)
}
