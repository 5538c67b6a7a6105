//go:build !cgo || werscore_wasm

package werscore

import "context"

// A seat is a lock on an instance, which a context can stop waiting for.
type seat struct {
	taken   chan struct{}
	in      *instance
	objects int // the residents that have not been freed
}

func newSeat() *seat { return &seat{taken: make(chan struct{}, 1)} }

func (s *seat) tryTake() bool {
	select {
	case s.taken <- struct{}{}:
		return true
	default:
		return false
	}
}

func (s *seat) take(ctx context.Context) error {
	if s.tryTake() {
		return nil
	}
	select {
	case s.taken <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (s *seat) release() { <-s.taken }

// vacate gives up the instance.
func (s *seat) vacate() {
	s.in.retire()
	s.in = nil
}

// fill gives an empty seat an instance, whose self is the object that build makes.
func (s *seat) fill(build func(*instance) (uint32, error)) (err error) {
	if s.in, err = spareInstance(); err != nil {
		return err
	}
	s.in.seat = s
	err = s.in.run(unwatched, func(in *instance) (err error) {
		in.self, err = build(in)
		return err
	})
	if err != nil {
		s.vacate()
	}
	return err
}
