package werscore

import (
	"cmp"
	"runtime"
	"strings"
)

// Version returns the version of the library in use, such as "1.2.3".
func Version() string { return libraryVersion() }

// Features returns the optional parts that the library was built with, such as "files", in order.
// Without cgo, it lacks "files", "segment", "tables" and "threads".
func Features() []string { return strings.Fields(libraryFeatures()) }

// A Scorer is a configuration ready to score with, and its threads.
// Any number of goroutines may use it at once.
type Scorer struct {
	resource[contextHandle]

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
	handle, fullConfig, signature, err := newContext(config, threads)
	if err != nil {
		return nil, err
	}
	s := &Scorer{threads: usableThreads(threads), config: fullConfig, signature: signature}
	s.own(handle)
	return s, nil
}

func usableThreads(threads int) int { return min(cmp.Or(threads, runtime.NumCPU()), runtime.NumCPU()) }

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
	table, err := using(&s.resource, func() (string, error) { return s.handle.readings(text) })
	if err != nil {
		return nil, err
	}
	lines := strings.Split(table, "\t\n")
	parts := make([][]string, len(lines)-1)
	for i := range parts {
		parts[i] = strings.Split(lines[i], "\t")
	}
	return parts, nil
}

// Normalize returns text as the preset leaves it for scoring.
func (s *Scorer) Normalize(text string) (string, error) {
	return using(&s.resource, func() (string, error) { return s.handle.normalize(text) })
}
