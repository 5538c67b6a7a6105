package werscore_test

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"errors"
	"os"
	"slices"
	"testing"

	"werscore.invalid/werscore"
	"werscore.invalid/werscore/internal/fixture"
)

func TestTheStateOfFormatOne(t *testing.T) {
	read := func(name string) []byte { return must(os.ReadFile("../../tests/data/state-1/" + name)) }
	oneRun := must(newScorer(t, werscore.Config{}, 1).NewEvaluationFromJSON(string(read("analysis.json"))))
	defer oneRun.Close()
	for _, row := range must(fixture.Rows(string(read("rows.tsv")))) {
		must(oneRun.Add(background, row.Reference, row.Hypothesis, row.Metadata))
	}
	equal(t, "same bytes", bytes.Equal(must(oneRun.MarshalBinary()), read("evaluation.state")), true)

	loaded := must(werscore.LoadEvaluation(read("evaluation.state"), 2))
	defer loaded.Close()
	equal(t, "report", string(must(loaded.Report(background))), string(must(oneRun.Report(background))))
}

// A checkpoint holds by value and by pointer, since encoders find methods differently for each.
type checkpoint struct {
	Evaluation      werscore.Evaluation
	Stream          werscore.Stream
	Shared, Missing *werscore.Evaluation
}

func newCheckpoint(t *testing.T) checkpoint {
	evaluation, stream := newEvaluation(t, werscore.Analysis{}), newStream(t)
	must(evaluation.Add(background, "a b", "a c", werscore.Metadata{ID: "first"}))
	pushUtterance(stream, "first", "a b", "a c")
	return checkpoint{Evaluation: *evaluation, Stream: *stream, Shared: evaluation}
}

func TestEncodersCarryTheState(t *testing.T) {
	saved := newCheckpoint(t)
	var wire bytes.Buffer
	var fromGob, fromJSON checkpoint
	must(0, gob.NewEncoder(&wire).Encode(saved))
	must(0, gob.NewDecoder(&wire).Decode(&fromGob))
	must(0, json.Unmarshal(must(json.Marshal(saved)), &fromJSON))

	for name, loaded := range map[string]checkpoint{"gob": fromGob, "JSON": fromJSON} {
		equal(t, name, must(loaded.Evaluation.Report(background)), must(saved.Evaluation.Report(background)))
		equal(t, name, must(loaded.Stream.Report(background)), must(saved.Stream.Report(background)))
		equal(t, name, loaded.Missing, nil)
		must(loaded.Shared.Add(background, "d", "d", werscore.Metadata{ID: "second"}))
		equal(t, name, must(loaded.Shared.Totals()), werscore.Counts{Hits: 2, Substitutions: 1, Utterances: 2, WrongUtterances: 1})
		must(0, errors.Join(loaded.Evaluation.Close(), loaded.Stream.Close(), loaded.Shared.Close()))
	}
}

func TestUnmarshalReplacesWhatWasHeld(t *testing.T) {
	evaluation := newEvaluation(t, werscore.Analysis{})
	must(evaluation.Add(background, "x y z", "", werscore.Metadata{}))
	must(0, evaluation.UnmarshalBinary(must(newCheckpoint(t).Evaluation.MarshalBinary())))
	equal(t, "totals", must(evaluation.Totals()), werscore.Counts{Hits: 1, Substitutions: 1, Utterances: 1, WrongUtterances: 1})
}

func TestABadStateIsRefusedAndChangesNothing(t *testing.T) {
	held := newCheckpoint(t)
	state, streamState := must(held.Evaluation.MarshalBinary()), must(held.Stream.MarshalBinary())
	altered := slices.Clone(state)
	altered[len(altered)/2] ^= 1
	for name, bad := range map[string][]byte{
		"empty": nil, "cut": state[:len(state)-1], "altered": altered, "foreign": []byte("{}"), "a stream's": streamState,
	} {
		isError(t, name, held.Evaluation.UnmarshalBinary(bad), werscore.ErrInvalidState)
	}
	isError(t, "an evaluation's", held.Stream.UnmarshalBinary(state), werscore.ErrInvalidState)
	isError(t, "an object", json.Unmarshal([]byte("{}"), &held.Evaluation), werscore.ErrInvalidState)
	isError(t, "threads", second(werscore.LoadEvaluation(state, -1)), werscore.ErrInvalidArgument)
	equal(t, "evaluation", must(held.Evaluation.MarshalBinary()), state)
	equal(t, "stream", must(held.Stream.MarshalBinary()), streamState)
}

func TestZeroValuesAreClosed(t *testing.T) {
	var zero checkpoint
	isError(t, "JSON of an evaluation", second(json.Marshal(zero.Evaluation)), werscore.ErrClosed)
	isError(t, "JSON of a stream", second(json.Marshal(&zero.Stream)), werscore.ErrClosed)
	isError(t, "Add", second(zero.Evaluation.Add(background, "a", "a", werscore.Metadata{})), werscore.ErrClosed)
	isError(t, "Merge", newStream(t).Merge(&zero.Stream), werscore.ErrClosed)
	equal(t, "Close", errors.Join(zero.Evaluation.Close(), zero.Stream.Close()), nil)
}
