//go:build cgo && !werscore_wasm

package werscore

// #include <werscore.h>
import "C"

import "unsafe"

type evaluationHandle struct{ c *C.werscore_evaluation }

func (h contextHandle) newEvaluation(analysis string) (made evaluationHandle, err error) {
	var f failure
	err = f.take(C.werscore_evaluation_new(h.c, view(analysis), &made.c, &f.handle))
	return made, err
}

func loadEvaluation(state []byte, threads int) (h evaluationHandle, err error) {
	var f failure
	err = f.take(C.werscore_evaluation_load(viewBytes(state), C.size_t(threads), &h.c, &f.handle))
	return h, err
}

func (h evaluationHandle) free() { C.werscore_evaluation_free(h.c) }

func (h evaluationHandle) merge(other evaluationHandle) error {
	var f failure
	return f.take(C.werscore_evaluation_merge(h.c, other.c, &f.handle))
}

func (h evaluationHandle) take() (taken evaluationHandle, err error) {
	var f failure
	err = f.take(C.werscore_evaluation_take(h.c, &taken.c, &f.handle))
	return taken, err
}

func (h evaluationHandle) totals() (totals Counts, err error) {
	var f failure
	err = f.take(C.werscore_evaluation_totals(h.c, totals.native(), &f.handle))
	return totals, err
}

func (h evaluationHandle) save() ([]byte, error) {
	var r reply
	return r.takeState(C.werscore_evaluation_save(h.c, &r.state, &r.handle))
}

func (h evaluationHandle) report(j job) (string, error) {
	var r reply
	return r.takeText(C.werscore_evaluation_report(h.c, j.c, &r.text, &r.handle))
}

func (h evaluationHandle) skip(rows uint64) error {
	var f failure
	return f.take(C.werscore_evaluation_skip(h.c, C.uint64_t(rows), &f.handle))
}

func compareEvaluations(j job, systems []evaluationHandle) (string, error) {
	// A handle is its pointer and nothing more.
	first := (**C.werscore_evaluation)(unsafe.Pointer(unsafe.SliceData(systems)))
	var r reply
	return r.takeText(C.werscore_evaluation_compare(first, length(systems), j.c, &r.text, &r.handle))
}

func checkBaseline(report, baseline string) (string, error) {
	var r reply
	return r.takeText(C.werscore_check_baseline(view(report), view(baseline), &r.text, &r.handle))
}

func render(result, options string) (string, error) {
	var r reply
	return r.takeText(C.werscore_render(view(result), view(options), &r.text, &r.handle))
}
