package werscore

import (
	"context"
	"encoding/json"
)

// A Segment is one turn of one speaker. Its JSON is that of SegLST.
type Segment struct {
	// SessionID names the recording.
	SessionID string `json:"session_id"`
	// Speaker says who spoke. The two sides need not use the same names.
	Speaker string `json:"speaker"`
	// Words are what they said.
	Words string `json:"words"`
	// StartTime and EndTime are in seconds. [MeetingTCP] and [MeetingTCORC] need them.
	StartTime *float64 `json:"start_time,omitzero"`
	EndTime   *float64 `json:"end_time,omitzero"`
}

// At returns the segment with these times.
func (s Segment) At(start, end float64) Segment {
	s.StartTime, s.EndTime = &start, &end
	return s
}

// ScoreMeetings returns the cpWER, ORC-WER or a timed form of either, for each session and for all.
func (s *Scorer) ScoreMeetings(ctx context.Context, reference, hypothesis []Segment, options MeetingOptions) (json.RawMessage, error) {
	referenceJSON, err := seglst("reference", reference)
	if err != nil {
		return nil, err
	}
	hypothesisJSON, err := seglst("hypothesis", hypothesis)
	if err != nil {
		return nil, err
	}
	optionsJSON, err := marshal("options", ErrInvalidConfig, options)
	if err != nil {
		return nil, err
	}
	return obtain(ctx, &s.resource, len(referenceJSON)+len(hypothesisJSON), func(j job) (json.RawMessage, error) {
		return rawJSON(s.handle.scoreMeetings(j, referenceJSON, hypothesisJSON, optionsJSON))
	})
}

func seglst(name string, segments []Segment) (string, error) {
	if segments == nil {
		return "[]", nil
	}
	return marshal(name, ErrInvalidArgument, segments)
}
