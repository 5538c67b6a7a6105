//go:build !cgo || werscore_wasm

package werscore

import (
	"context"
	"math/rand/v2"
	"runtime"
)

// A pool is the home of a scorer. A context never changes, so each of its instances has an equal
// one. They are made as calls overlap.
type pool struct {
	config  string
	threads int
	seats   []*seat
}

// More than one, so that a few long calls do not keep short ones waiting.
const seatsPerCore = 4

func newPool(config string, threads int) *pool {
	p := &pool{config, usableThreads(threads), make([]*seat, seatsPerCore*runtime.GOMAXPROCS(0))}
	for i := range p.seats {
		p.seats[i] = newSeat()
	}
	return p
}

func (p *pool) takeSeat(ctx context.Context) (*seat, error) {
	for _, s := range p.seats {
		if s.tryTake() {
			return s, nil
		}
	}
	s := p.seats[rand.IntN(len(p.seats))]
	return s, s.take(ctx)
}

func (p *pool) enter(ctx context.Context) (*instance, error) {
	s, err := p.takeSeat(ctx)
	if err != nil {
		return nil, err
	}
	if s.in == nil {
		if err := s.fill(p.makeContext); err != nil {
			s.release()
			return nil, err
		}
	}
	return s.in, nil
}

func (p *pool) makeContext(in *instance) (uint32, error) {
	return in.make("werscore_context_new", str(p.config), number(1), newObject)
}

func (p *pool) leave(in *instance) {
	s := in.seat
	if in.isWorn() {
		s.vacate()
	}
	s.release()
}

func (p *pool) free() {
	for _, s := range p.seats {
		s.take(context.Background())
		if s.in != nil {
			s.in.free("werscore_context_free", s.in.self)
			s.vacate()
		}
		s.release()
	}
}
