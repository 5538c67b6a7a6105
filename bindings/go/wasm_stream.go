//go:build !cgo || werscore_wasm

package werscore

var streamKind = residentKind{
	load:   "werscore_stream_load",
	save:   "werscore_stream_save",
	merge:  "werscore_stream_merge",
	take:   "werscore_stream_take",
	totals: "werscore_stream_totals",
	report: "werscore_stream_report",
	free:   "werscore_stream_free",
}

type streamHandle struct{ *resident }

func loadStream(state []byte, _ int) (streamHandle, error) {
	r, err := streamKind.settleState(state)
	return streamHandle{r}, err
}

func (h streamHandle) merge(other streamHandle) error { return h.mergeFrom(other.resident) }

func (h streamHandle) take() (streamHandle, error) {
	r, err := h.takeAll()
	return streamHandle{r}, err
}

func (h contextHandle) newStream() (streamHandle, error) {
	r, err := streamKind.settleWith(h.pool, "werscore_stream_new", self, newObject)
	return streamHandle{r}, err
}

func (h streamHandle) push(id, text string, seconds float64, final bool) error {
	return send(h, unwatched, "werscore_stream_push", self, str(id), str(text), double(seconds), boolean(final))
}

func (h streamHandle) setReference(id, text, times string) error {
	return send(h, unwatched, "werscore_stream_set_reference", self, str(id), str(text), str(times))
}

func (h streamHandle) finish(j job, id string) error {
	return send(h, j, "werscore_stream_finish", self, str(id), theJob)
}
