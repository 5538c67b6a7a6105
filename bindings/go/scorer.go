package werscore

// #include <werscore.h>
import "C"

import (
	"cmp"
	"runtime"
	"strings"
)

// Version returns the version of the C library in use, such as "1.2.3".
func Version() string { return C.GoString(C.werscore_version()) }

// Features returns the optional parts that the C library was built with, such as "files", in order.
func Features() []string { return strings.Fields(C.GoString(C.werscore_features())) }

// A Scorer is a configuration ready to score with, and its threads.
// Any number of goroutines may use it at once.
type Scorer struct {
	resource[*C.werscore_context]

	threads           int
	config, signature string
}

// New returns a scorer. A batch uses at most the given number of threads: 0 means one for each
// core, and 1 does all work on the calling goroutine. Counts do not depend on it.
func New(config Config, threads int) (*Scorer, error) {
	text, err := marshal("config", ErrInvalidConfig, config)
	if err != nil {
		return nil, err
	}
	return NewFromJSON(text, threads)
}

// NewFromJSON is like [New], with the config as a JSON object. An unknown key is an error.
func NewFromJSON(config string, threads int) (*Scorer, error) {
	if err := checkThreads(threads); err != nil {
		return nil, err
	}
	var handle *C.werscore_context
	var f failure
	status := C.werscore_context_new(view(config), C.size_t(threads), &handle, &f.handle)
	if err := f.take(status); err != nil {
		return nil, err
	}
	s := &Scorer{
		threads:   min(cmp.Or(threads, runtime.NumCPU()), runtime.NumCPU()),
		config:    goString(C.werscore_context_config(handle)),
		signature: goString(C.werscore_context_signature(handle)),
	}
	s.own(handle, func(handle *C.werscore_context) { C.werscore_context_free(handle) })
	return s, nil
}

func checkThreads(threads int) error {
	if threads < 0 {
		return newError(ErrInvalidArgument, "threads is %d, which is negative", threads)
	}
	return nil
}

// Close waits for the calls in flight, then ends the scorer's threads and frees its memory.
// Later calls return [ErrClosed]. Closing again does nothing, and the error is always nil.
// A scorer that is never closed is freed some time after it becomes unreachable.
// An open [Evaluation] or [Stream] keeps the threads until it is closed too.
func (s *Scorer) Close() error { return s.close() }

// ConfigJSON returns the configuration, defaults filled in, as [NewFromJSON] accepts it.
func (s *Scorer) ConfigJSON() string { return s.config }

// Signature returns a short text that covers all that can change a score.
// Scores of the same pairs are comparable when their signatures are equal.
func (s *Scorer) Signature() string { return s.signature }

// Readings returns each part of text with its readings under the preset spoken, the commonest first.
func (s *Scorer) Readings(text string) ([][]string, error) {
	if err := s.acquire(); err != nil {
		return nil, err
	}
	defer s.release()
	var out *C.werscore_text
	var f failure
	if err := f.take(C.werscore_readings(s.handle, view(text), &out, &f.handle)); err != nil {
		return nil, err
	}
	defer C.werscore_text_free(out)
	lines := strings.Split(goString(C.werscore_text_view(out)), "\t\n")
	parts := make([][]string, len(lines)-1)
	for i := range parts {
		parts[i] = strings.Split(lines[i], "\t")
	}
	return parts, nil
}

// Normalize returns text as the preset leaves it for scoring.
func (s *Scorer) Normalize(text string) (string, error) {
	if err := s.acquire(); err != nil {
		return "", err
	}
	defer s.release()
	var out *C.werscore_text
	var f failure
	if err := f.take(C.werscore_normalize(s.handle, view(text), &out, &f.handle)); err != nil {
		return "", err
	}
	defer C.werscore_text_free(out)
	return goString(C.werscore_text_view(out)), nil
}
