//go:build cgo && !werscore_wasm

package werscore

// #include <werscore.h>
import "C"

type streamHandle struct{ c *C.werscore_stream }

func (h contextHandle) newStream() (made streamHandle, err error) {
	var f failure
	err = f.take(C.werscore_stream_new(h.c, &made.c, &f.handle))
	return made, err
}

func loadStream(state []byte, threads int) (h streamHandle, err error) {
	var f failure
	err = f.take(C.werscore_stream_load(viewBytes(state), C.size_t(threads), &h.c, &f.handle))
	return h, err
}

func (h streamHandle) free() { C.werscore_stream_free(h.c) }

func (h streamHandle) merge(other streamHandle) error {
	var f failure
	return f.take(C.werscore_stream_merge(h.c, other.c, &f.handle))
}

func (h streamHandle) take() (taken streamHandle, err error) {
	var f failure
	err = f.take(C.werscore_stream_take(h.c, &taken.c, &f.handle))
	return taken, err
}

func (h streamHandle) totals() (totals Counts, err error) {
	var f failure
	err = f.take(C.werscore_stream_totals(h.c, totals.native(), &f.handle))
	return totals, err
}

func (h streamHandle) save() ([]byte, error) {
	var r reply
	return r.takeState(C.werscore_stream_save(h.c, &r.state, &r.handle))
}

func (h streamHandle) report(j job) (string, error) {
	var r reply
	return r.takeText(C.werscore_stream_report(h.c, j.c, &r.text, &r.handle))
}

func (h streamHandle) push(id, text string, seconds float64, final bool) error {
	var f failure
	return f.take(C.werscore_stream_push(h.c, view(id), view(text), C.double(seconds), C.bool(final), &f.handle))
}

func (h streamHandle) setReference(id, text, times string) error {
	var f failure
	return f.take(C.werscore_stream_set_reference(h.c, view(id), view(text), view(times), &f.handle))
}

func (h streamHandle) finish(j job, id string) error {
	var f failure
	return f.take(C.werscore_stream_finish(h.c, view(id), j.c, &f.handle))
}
