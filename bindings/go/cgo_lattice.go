//go:build cgo && !werscore_wasm

package werscore

// #include <werscore.h>
import "C"

import "unsafe"

type latticeHandle struct{ c *C.werscore_lattice }

func newLattice(arcs []Arc, start int32, finals []int32, epsilon int32) (h latticeHandle, err error) {
	var f failure
	err = f.take(C.werscore_lattice_new((*C.werscore_arc)(unsafe.Pointer(unsafe.SliceData(arcs))), length(arcs),
		C.int32_t(start), idArray(finals), length(finals), C.int32_t(epsilon), &h.c, &f.handle))
	return h, err
}

func (h latticeHandle) free() { C.werscore_lattice_free(h.c) }

func (h contextHandle) scoreLattice(j job, reference []int32, lattice latticeHandle) (counts Counts, err error) {
	var f failure
	err = f.take(C.werscore_score_lattice(h.c, idArray(reference), length(reference), lattice.c,
		j.c, counts.native(), &f.handle))
	return counts, err
}

func (h contextHandle) oraclePath(j job, reference []int32, lattice latticeHandle, path []uint32) (Counts, int, error) {
	var counts Counts
	var arcs C.size_t
	var f failure
	err := f.take(C.werscore_oracle_path(h.c, idArray(reference), length(reference), lattice.c,
		j.c, numberArray(path), &arcs, counts.native(), &f.handle))
	return counts, int(arcs), err
}
