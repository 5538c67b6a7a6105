package main

import (
	"fmt"
	"math"
	"net/http"

	"werscore.invalid/werscore"
)

// A text is a pointer because encoding/json would read a null into a string as empty text.
type text *string

type scoreRequest struct {
	References []text `json:"references"`
	Hypotheses []text `json:"hypotheses"`
}

type scoreResponse struct {
	Signature string          `json:"signature"`
	Totals    werscore.Counts `json:"totals"`
	ErrorRate *float64        `json:"error_rate"` // null when the references are empty
}

// postScore scores a batch, and records nothing.
func (m *monitor) postScore(w http.ResponseWriter, r *http.Request) error {
	var in scoreRequest
	if err := readJSON(r, &in); err != nil {
		return err
	}
	references, hasReferences := texts(in.References)
	hypotheses, hasHypotheses := texts(in.Hypotheses)
	if !hasReferences || !hasHypotheses {
		return fmt.Errorf(`%w: "references" and "hypotheses" must be arrays of strings`, errBadRequest)
	}
	totals, err := m.scorer.ScoreBatch(r.Context(), references, hypotheses, nil)
	if err != nil {
		return err
	}
	out := scoreResponse{Signature: m.scorer.Signature(), Totals: totals}
	if rate := totals.ErrorRate(); !math.IsNaN(rate) {
		out.ErrorRate = &rate
	}
	return writeJSON(w, out)
}

func texts(list []text) (plain []string, ok bool) {
	for _, text := range list {
		if text == nil {
			return nil, false
		}
		plain = append(plain, *text)
	}
	return plain, list != nil
}
