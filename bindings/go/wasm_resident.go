//go:build !cgo || werscore_wasm

package werscore

import "context"

// A residentKind names the functions that an evaluation and a stream both have.
type residentKind struct{ load, save, merge, take, totals, report, free string }

// A resident is an evaluation or a stream. It changes, so it lives in one instance, which it shares
// only with what is taken from it. It reaches another instance as a saved state.
type resident struct {
	kind    *residentKind
	seat    *seat
	address uint32
}

// settle returns the resident that build makes in a new instance.
func (k *residentKind) settle(build func(*instance) (uint32, error)) (*resident, error) {
	s := newSeat()
	if err := s.fill(build); err != nil {
		return nil, err
	}
	s.objects = 1
	return &resident{k, s, s.in.self}, nil
}

// settleWith is like settle, for a function that takes a context like those of p.
func (k *residentKind) settleWith(p *pool, name string, arguments ...argument) (*resident, error) {
	return k.settle(func(in *instance) (_ uint32, err error) {
		if in.self, err = p.makeContext(in); err != nil {
			return 0, err
		}
		defer in.invoke("werscore_context_free", uint64(in.self))
		return in.make(name, arguments...)
	})
}

func (k *residentKind) settleState(state []byte) (*resident, error) {
	return k.settle(func(in *instance) (uint32, error) { return k.loadInto(in, state) })
}

func (k *residentKind) loadInto(in *instance, state []byte) (uint32, error) {
	return in.make(k.load, strOfBytes(state), number(1), newObject)
}

func (r *resident) enter(ctx context.Context) (*instance, error) {
	if err := r.seat.take(ctx); err != nil {
		return nil, err
	}
	r.seat.in.self = r.address
	return r.seat.in, nil
}

func (r *resident) leave(*instance) { r.seat.release() }

func (r *resident) free() {
	s := r.seat
	s.take(context.Background())
	defer s.release()
	s.in.free(r.kind.free, r.address)
	if s.objects--; s.objects == 0 {
		s.vacate()
	}
}

func (r *resident) totals() (totals Counts, err error) {
	err = send(r, unwatched, r.kind.totals, self, out(&totals))
	return totals, err
}

func (r *resident) save() ([]byte, error) { return r.saveBefore(context.Background()) }

func (r *resident) saveBefore(ctx context.Context) ([]byte, error) {
	return fetch(r, noJob(ctx), takeState, r.kind.save, self, newObject)
}

// takeAll leaves what it takes in the same instance, so that no failure can lose it on the way.
func (r *resident) takeAll() (*resident, error) {
	adopt := func(_ *instance, address uint32) *resident {
		r.seat.objects++
		return &resident{r.kind, r.seat, address}
	}
	return fetch(r, unwatched, adopt, r.kind.take, self, newObject)
}

// mergeFrom never holds two seats, so two residents can merge each other at once.
func (r *resident) mergeFrom(other *resident) error {
	if other.seat == r.seat {
		return send(r, unwatched, r.kind.merge, self, number(other.address))
	}
	state, err := other.save()
	if err != nil {
		return err
	}
	return visit(r, unwatched, func(in *instance) error {
		twin, err := r.kind.loadInto(in, state)
		if err != nil {
			return err
		}
		defer in.invoke(r.kind.free, uint64(twin))
		return in.call(r.kind.merge, self, number(twin))
	})
}

func (r *resident) report(j job) (string, error) {
	return describeTwins(j, []*resident{r}, func(in *instance, twins []uint32) (uint32, error) {
		return in.make(r.kind.report, number(twins[0]), theJob, newObject)
	})
}

// describeTwins returns the text that describe makes of copies of residents, in a spare instance.
// Their own calls therefore wait only while they are saved.
func describeTwins(j job, residents []*resident, describe func(*instance, []uint32) (uint32, error)) (text string, err error) {
	err = visit(anywhere{}, j, func(in *instance) error {
		twins := make([]uint32, len(residents))
		for i, r := range residents {
			state, err := r.saveBefore(j.ctx)
			if err != nil {
				return err
			}
			if twins[i], err = r.kind.loadInto(in, state); err != nil {
				return err
			}
			defer in.invoke(r.kind.free, uint64(twins[i]))
		}
		object, err := describe(in, twins)
		if err == nil {
			text = takeText(in, object)
		}
		return err
	})
	return text, err
}
