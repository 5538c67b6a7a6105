package main

import (
	"fmt"
	"net/http"

	"werscore.invalid/werscore"
)

type utterance struct {
	ID         string            `json:"id"`
	Reference  text              `json:"reference"`
	Hypothesis text              `json:"hypothesis"`
	Lang       string            `json:"lang"`
	Fields     map[string]string `json:"fields"`
}

// postUtterances records all of a request's utterances, or none.
func (m *monitor) postUtterances(w http.ResponseWriter, r *http.Request) error {
	var in []utterance
	if err := readJSON(r, &in); err != nil {
		return err
	}
	// All are checked before any is admitted, so that a bad request uses up no series.
	for i, u := range in {
		if u.Reference == nil || u.Hypothesis == nil {
			return fmt.Errorf(`%w: item %d: "reference" and "hypothesis" must be strings`, errBadRequest, i)
		}
		if err := m.labels.check(u.Lang, u.Fields); err != nil {
			return fmt.Errorf("%w: item %d: %v", errBadRequest, i, err)
		}
	}
	rows := make([]werscore.Utterance, len(in))
	for i, u := range in {
		metadata := werscore.Metadata{ID: u.ID, Lang: u.Lang, Fields: m.labels.admit(u.Fields)}
		rows[i] = werscore.Utterance{Reference: *u.Reference, Hypothesis: *u.Hypothesis, Metadata: metadata}
	}
	if err := m.own.AddBatch(r.Context(), rows, nil); err != nil {
		return err
	}
	w.WriteHeader(http.StatusNoContent)
	return nil
}
