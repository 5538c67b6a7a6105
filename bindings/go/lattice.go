package werscore

import "context"

// An Arc of a [Lattice] leads from one state to another with a word. States may have any numbers.
type Arc struct{ Source, Target, Word int32 }

// A Lattice is an acyclic graph of word ids. It never changes, so any number of goroutines and
// scorers may use it at once.
type Lattice struct {
	resource[latticeHandle]

	arcs int
}

// An OraclePath is the path through a lattice that is nearest to a reference.
type OraclePath struct {
	// Counts equal what scoring its words gives.
	Counts Counts
	// Arcs are indices of the lattice's arcs, from the start to a final state, epsilons too.
	Arcs []int
}

// NewLattice returns the lattice of the paths from start to any of finals. An arc whose word is
// epsilon, which is 0 in Kaldi and OpenFst, has no word. Having no path is an error. So is a cycle,
// and [Error.Item] is then one of its arcs.
func NewLattice(arcs []Arc, start int32, finals []int32, epsilon int32) (*Lattice, error) {
	handle, err := newLattice(arcs, start, finals, epsilon)
	if err != nil {
		return nil, err
	}
	l := &Lattice{arcs: len(arcs)}
	l.own(handle)
	return l, nil
}

// Close waits for the calls in flight, then frees the lattice, as [Scorer.Close] does.
func (l *Lattice) Close() error { return l.close() }

// ScoreLattice returns the counts of the path with the fewest errors, then the most hits.
func (s *Scorer) ScoreLattice(ctx context.Context, reference []int32, lattice *Lattice) (Counts, error) {
	var counts Counts
	err := s.runOn(ctx, reference, lattice, func(j job) (err error) {
		counts, err = s.handle.scoreLattice(j, reference, lattice.handle)
		return err
	})
	return result(counts, err)
}

// OraclePath is like [Scorer.ScoreLattice], with the path, which takes up to four times as long.
func (s *Scorer) OraclePath(ctx context.Context, reference []int32, lattice *Lattice) (OraclePath, error) {
	var best OraclePath
	err := s.runOn(ctx, reference, lattice, func(j job) error {
		room := make([]uint32, lattice.arcs)
		counts, length, err := s.handle.oraclePath(j, reference, lattice.handle, room)
		if err != nil {
			return err
		}
		best = OraclePath{counts, make([]int, length)}
		for i := range best.Arcs {
			best.Arcs[i] = int(room[i])
		}
		return nil
	})
	return result(best, err)
}

// runOn makes a call that needs the lattice to stay open too.
func (s *Scorer) runOn(ctx context.Context, reference []int32, lattice *Lattice, do call) error {
	if lattice == nil {
		return newError(ErrInvalidArgument, "the lattice is nil")
	}
	return lattice.use(func() error { return s.run(ctx, len(reference)+lattice.arcs, do) })
}
