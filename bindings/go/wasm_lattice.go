//go:build !cgo || werscore_wasm

package werscore

import "slices"

// Any instance may score a lattice, so Go keeps its arcs, and each call builds it anew.
type latticeHandle struct{ *latticeSource }

type latticeSource struct {
	arcs           []Arc
	finals         []int32
	start, epsilon int32
}

func newLattice(arcs []Arc, start int32, finals []int32, epsilon int32) (latticeHandle, error) {
	h := latticeHandle{&latticeSource{slices.Clone(arcs), slices.Clone(finals), start, epsilon}}
	return h, h.builtIn(anywhere{}, unwatched, func(*instance, argument) error { return nil })
}

func (latticeHandle) free() {}

// builtIn is a visit during which the instance has the lattice.
func (h latticeHandle) builtIn(where home, j job, do func(in *instance, lattice argument) error) error {
	return visit(where, j, func(in *instance) error {
		lattice, err := in.make("werscore_lattice_new", array(h.arcs), length(h.arcs), number(uint32(h.start)),
			array(h.finals), length(h.finals), number(uint32(h.epsilon)), newObject)
		if err != nil {
			return err
		}
		defer in.invoke("werscore_lattice_free", uint64(lattice))
		return do(in, number(lattice))
	})
}

func (h contextHandle) scoreLattice(j job, reference []int32, lattice latticeHandle) (counts Counts, err error) {
	err = lattice.builtIn(h, j, func(in *instance, lattice argument) error {
		return in.call("werscore_score_lattice", self, array(reference), length(reference), lattice,
			theJob, out(&counts))
	})
	return counts, err
}

func (h contextHandle) oraclePath(j job, reference []int32, lattice latticeHandle, path []uint32) (Counts, int, error) {
	var counts Counts
	var arcs uint32
	err := lattice.builtIn(h, j, func(in *instance, lattice argument) error {
		return in.call("werscore_oracle_path", self, array(reference), length(reference), lattice,
			theJob, outArray(path), out(&arcs), out(&counts))
	})
	return counts, int(arcs), err
}
