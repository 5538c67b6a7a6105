package werscore

import (
	"context"
	"encoding/json"
)

// A Stream gathers the timed results of a streaming recogniser.
// Any number of goroutines may use it at once.
//
// The zero value is closed, until a saved state is unmarshalled into it.
type Stream struct {
	// Behind a pointer, as an Evaluation's is.
	*resource[streamHandle]
}

// ownStream wraps the outcome of a call that makes a stream.
func ownStream(handle streamHandle, err error) (*Stream, error) {
	if err != nil {
		return nil, err
	}
	s := &Stream{new(resource[streamHandle])}
	s.own(handle)
	return s, nil
}

// NewStream returns an empty stream, which may outlive the scorer.
func (s *Scorer) NewStream() (*Stream, error) {
	return using(&s.resource, func() (*Stream, error) { return ownStream(s.handle.newStream()) })
}

// Close frees the stream, under the rules of [Scorer.Close].
func (s *Stream) Close() error { return s.close() }

// PushPartial adds a partial result for the utterance id. The text is the whole text so far, and
// seconds count from the start of the utterance's audio.
func (s *Stream) PushPartial(id, text string, seconds float64) error {
	return s.push(id, text, seconds, false)
}

// PushFinal is like [Stream.PushPartial], for the final result.
func (s *Stream) PushFinal(id, text string, seconds float64) error {
	return s.push(id, text, seconds, true)
}

func (s *Stream) push(id, text string, seconds float64, final bool) error {
	return s.use(func() error { return s.handle.push(id, text, seconds, final) })
}

// SetReference gives the utterance id its reference.
func (s *Stream) SetReference(id, text string, times StreamTimes) error {
	timesJSON, err := marshal("times", ErrInvalidArgument, times)
	if err != nil {
		return err
	}
	return s.use(func() error { return s.handle.setReference(id, text, timesJSON) })
}

// Finish adds the utterance id, as it stands, to the sums and frees its texts.
// Any later call with that id gives [ErrRepeatedID].
func (s *Stream) Finish(ctx context.Context, id string) error {
	return s.run(ctx, unknownSize, func(j job) error { return s.handle.finish(j, id) })
}

// Merge adds all that another stream holds. It must have the same signature.
// An id that both have gives [ErrRepeatedID].
func (s *Stream) Merge(other *Stream) error {
	return other.use(func() error {
		return s.use(func() error { return s.handle.merge(other.handle) })
	})
}

// Take moves every utterance, finished or not, into a new stream, and starts afresh, in one step.
func (s *Stream) Take() (*Stream, error) {
	return using(s.resource, func() (*Stream, error) { return ownStream(s.handle.take()) })
}

// Totals returns a report's totals. It scores only the utterances that are not finished.
func (s *Stream) Totals() (Counts, error) {
	return using(s.resource, func() (Counts, error) { return s.handle.totals() })
}

// Report returns the final error rate, the stability and the delays.
func (s *Stream) Report(ctx context.Context) (json.RawMessage, error) {
	return obtain(ctx, s.resource, unknownSize, func(j job) (json.RawMessage, error) {
		return rawJSON(s.handle.report(j))
	})
}
