package werscore

// #include <werscore.h>
import "C"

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
	*resource[*C.werscore_stream]
}

// ownStream wraps the outcome of a call that makes a stream.
func ownStream(handle *C.werscore_stream, err error) (*Stream, error) {
	if err != nil {
		return nil, err
	}
	s := &Stream{new(resource[*C.werscore_stream])}
	s.own(handle, func(handle *C.werscore_stream) { C.werscore_stream_free(handle) })
	return s, nil
}

// NewStream returns an empty stream, which may outlive the scorer.
func (s *Scorer) NewStream() (*Stream, error) {
	var handle *C.werscore_stream
	err := s.use(func() error {
		var f failure
		return f.take(C.werscore_stream_new(s.handle, &handle, &f.handle))
	})
	return ownStream(handle, err)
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

func (s *Stream) push(id, text string, seconds float64, final C.bool) error {
	return s.use(func() error {
		var f failure
		return f.take(C.werscore_stream_push(s.handle, view(id), view(text), C.double(seconds), final, &f.handle))
	})
}

// SetReference gives the utterance id its reference.
func (s *Stream) SetReference(id, text string, times StreamTimes) error {
	timesJSON, err := marshal("times", ErrInvalidArgument, times)
	if err != nil {
		return err
	}
	return s.use(func() error {
		var f failure
		return f.take(C.werscore_stream_set_reference(s.handle, view(id), view(text), view(timesJSON), &f.handle))
	})
}

// Finish adds the utterance id, as it stands, to the sums and frees its texts.
// Any later call with that id gives [ErrRepeatedID].
func (s *Stream) Finish(ctx context.Context, id string) error {
	return s.run(ctx, unknownSize, func(job *C.werscore_job) error {
		var f failure
		return f.take(C.werscore_stream_finish(s.handle, view(id), job, &f.handle))
	})
}

// Merge adds all that another stream holds. It must have the same signature.
// An id that both have gives [ErrRepeatedID].
func (s *Stream) Merge(other *Stream) error {
	return other.use(func() error {
		return s.use(func() error {
			var f failure
			return f.take(C.werscore_stream_merge(s.handle, other.handle, &f.handle))
		})
	})
}

// Take moves every utterance, finished or not, into a new stream, and starts afresh, in one step.
func (s *Stream) Take() (*Stream, error) {
	var handle *C.werscore_stream
	err := s.use(func() error {
		var f failure
		return f.take(C.werscore_stream_take(s.handle, &handle, &f.handle))
	})
	return ownStream(handle, err)
}

// Totals returns a report's totals. It scores only the utterances that are not finished.
func (s *Stream) Totals() (Counts, error) {
	var totals Counts
	err := s.use(func() error {
		var f failure
		return f.take(C.werscore_stream_totals(s.handle, totals.native(), &f.handle))
	})
	return result(totals, err)
}

// Report returns the final error rate, the stability and the delays.
func (s *Stream) Report(ctx context.Context) (report json.RawMessage, err error) {
	err = s.run(ctx, unknownSize, func(job *C.werscore_job) (err error) {
		var r reply
		report, err = r.json(C.werscore_stream_report(s.handle, job, &r.text, &r.handle))
		return err
	})
	return report, err
}
