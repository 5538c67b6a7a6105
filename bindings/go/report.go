package werscore

import (
	"context"
	"encoding/json"
)

// AnyReport is each of the typed reports.
type AnyReport interface {
	Report | FileReport | Comparison | Leaderboard | StreamReport | MeetingReport | OracleReport
	kind() ReportKind
}

func (Report) kind() ReportKind        { return ReportKindEvaluation }
func (FileReport) kind() ReportKind    { return ReportKindEvaluation }
func (Comparison) kind() ReportKind    { return ReportKindComparison }
func (Leaderboard) kind() ReportKind   { return ReportKindLeaderboard }
func (StreamReport) kind() ReportKind  { return ReportKindStream }
func (MeetingReport) kind() ReportKind { return ReportKindMeeting }
func (OracleReport) kind() ReportKind  { return ReportKindOracle }

// ParseReport reads the JSON of a report, from a call or from a file, and ignores keys that it does
// not know. A report of another kind gives [ErrInvalidArgument].
func ParseReport[R AnyReport](text json.RawMessage) (R, error) {
	var report, none R
	want := none.kind()
	if got, err := kindOf(text); err != nil {
		return none, err
	} else if got != want {
		return none, newError(ErrInvalidArgument, "the report is of the kind %q, not %q", got, want)
	}
	if err := json.Unmarshal(text, &report); err != nil {
		return none, newError(ErrInvalidArgument, "report: %v", err)
	}
	return report, nil
}

// kindOf tells a report that was stored before reports had a kind by a key that only its kind has.
func kindOf(text json.RawMessage) (ReportKind, error) {
	var keys struct {
		Kind                               ReportKind
		Rows, Systems, Stability, Sessions json.RawMessage
	}
	err := json.Unmarshal(text, &keys)
	switch {
	case err != nil:
		return "", newError(ErrInvalidArgument, "report: %v", err)
	case keys.Kind != "":
		return keys.Kind, nil
	case keys.Rows != nil:
		return ReportKindEvaluation, nil
	case keys.Systems != nil:
		return ReportKindComparison, nil
	case keys.Stability != nil:
		return ReportKindStream, nil
	case keys.Sessions != nil:
		return ReportKindMeeting, nil
	}
	return "", newError(ErrInvalidArgument, "the JSON is not a report")
}

// TypedReport is like [Evaluation.Report], with the report as Go values.
func (e *Evaluation) TypedReport(ctx context.Context) (Report, error) {
	return typed[Report](e.Report(ctx))
}

// TypedReport is like [Stream.Report], with the report as Go values.
func (s *Stream) TypedReport(ctx context.Context) (StreamReport, error) {
	return typed[StreamReport](s.Report(ctx))
}

func typed[R AnyReport](text json.RawMessage, err error) (R, error) {
	if err != nil {
		var none R
		return none, err
	}
	return ParseReport[R](text)
}
