package werscore

// #include <werscore.h>
import "C"

import (
	"context"
	"unsafe"
)

// An Arc of a [Lattice] leads from one state to another with a word. States may have any numbers.
type Arc struct{ Source, Target, Word int32 }

// The library reads a slice of arcs in place, so this fails to compile if the sizes differ.
var _ [unsafe.Sizeof(Arc{})]byte = [unsafe.Sizeof(C.werscore_arc{})]byte{}

// A Lattice is an acyclic graph of word ids. It never changes, so any number of goroutines and
// scorers may use it at once.
type Lattice struct {
	resource[*C.werscore_lattice]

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
	var handle *C.werscore_lattice
	var f failure
	status := C.werscore_lattice_new((*C.werscore_arc)(unsafe.Pointer(unsafe.SliceData(arcs))), C.size_t(len(arcs)),
		C.int32_t(start), idArray(finals), C.size_t(len(finals)), C.int32_t(epsilon), &handle, &f.handle)
	if err := f.take(status); err != nil {
		return nil, err
	}
	l := &Lattice{arcs: len(arcs)}
	l.own(handle, func(handle *C.werscore_lattice) { C.werscore_lattice_free(handle) })
	return l, nil
}

// Close waits for the calls in flight, then frees the lattice, as [Scorer.Close] does.
func (l *Lattice) Close() error { return l.close() }

// ScoreLattice returns the counts of the path with the fewest errors, then the most hits.
func (s *Scorer) ScoreLattice(ctx context.Context, reference []int32, lattice *Lattice) (Counts, error) {
	var counts Counts
	err := s.runOn(ctx, reference, lattice, func(job *C.werscore_job) error {
		var f failure
		return f.take(C.werscore_score_lattice(s.handle, idArray(reference), C.size_t(len(reference)),
			lattice.handle, job, counts.native(), &f.handle))
	})
	return result(counts, err)
}

// OraclePath is like [Scorer.ScoreLattice], with the path, which takes up to four times as long.
func (s *Scorer) OraclePath(ctx context.Context, reference []int32, lattice *Lattice) (OraclePath, error) {
	var best OraclePath
	err := s.runOn(ctx, reference, lattice, func(job *C.werscore_job) error {
		room := make([]C.uint32_t, lattice.arcs)
		var counts Counts
		var length C.size_t
		var f failure
		status := C.werscore_oracle_path(s.handle, idArray(reference), C.size_t(len(reference)),
			lattice.handle, job, unsafe.SliceData(room), &length, counts.native(), &f.handle)
		if err := f.take(status); err != nil {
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
