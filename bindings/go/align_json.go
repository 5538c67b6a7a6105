package werscore

import (
	"encoding/json"
	"math"
	"slices"
)

// MarshalText writes the name of the step.
func (op Op) MarshalText() ([]byte, error) { return []byte(op.String()), nil }

// UnmarshalText reads the name of a step.
func (op *Op) UnmarshalText(name []byte) error {
	index := slices.Index(opNames[:], string(name))
	if index < 0 {
		return newError(ErrInvalidArgument, "%q is not a step of an alignment", name)
	}
	*op = Op(index)
	return nil
}

// MarshalJSON writes the counts with their rates, as a report's totals are written.
func (a Alignment) MarshalJSON() ([]byte, error) {
	type fields Alignment // without this method
	if a.Edits == nil {
		a.Edits = []Edit{}
	}
	return json.Marshal(struct {
		fields
		Counts countsWithRates `json:"counts"`
	}{fields(a), withRates(a.Counts)})
}

type countsWithRates struct {
	Counts
	ReferenceLength uint64   `json:"reference_length"`
	Errors          uint64   `json:"errors"`
	ErrorRate       *float64 `json:"error_rate"`
	WRR             *float64 `json:"wrr"`
	SER             *float64 `json:"ser"`
	MER             *float64 `json:"mer"`
	WIL             *float64 `json:"wil"`
	WIP             *float64 `json:"wip"`
}

func withRates(c Counts) countsWithRates {
	return countsWithRates{
		Counts:          c,
		ReferenceLength: c.ReferenceLength(),
		Errors:          c.Errors(),
		ErrorRate:       ifDefined(c.ErrorRate()),
		WRR:             ifDefined(c.WRR()),
		SER:             ifDefined(c.SER()),
		MER:             ifDefined(c.MER()),
		WIL:             ifDefined(c.WIL()),
		WIP:             ifDefined(c.WIP()),
	}
}

// ifDefined turns NaN, which JSON lacks, into null.
func ifDefined(rate float64) *float64 {
	if math.IsNaN(rate) {
		return nil
	}
	return &rate
}
