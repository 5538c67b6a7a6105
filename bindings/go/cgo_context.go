//go:build cgo && !werscore_wasm

package werscore

// #cgo noescape werscore_rate
// #cgo nocallback werscore_rate
// #include <werscore.h>
import "C"

import "math"

func libraryVersion() string  { return C.GoString(C.werscore_version()) }
func libraryFeatures() string { return C.GoString(C.werscore_features()) }

func (c Counts) rate(metric uint32) float64 {
	var rate C.double
	if C.werscore_rate(c.native(), C.uint32_t(metric), &rate, nil) != C.WERSCORE_STATUS_OK {
		return math.NaN()
	}
	return float64(rate)
}

type contextHandle struct{ c *C.werscore_context }

func newContext(config string, threads int) (h contextHandle, fullConfig, signature string, err error) {
	var f failure
	if err := f.take(C.werscore_context_new(view(config), C.size_t(threads), &h.c, &f.handle)); err != nil {
		return h, "", "", err
	}
	return h, goString(C.werscore_context_config(h.c)), goString(C.werscore_context_signature(h.c)), nil
}

func (h contextHandle) free() { C.werscore_context_free(h.c) }

func (h contextHandle) normalize(text string) (string, error) {
	var r reply
	return r.takeText(C.werscore_normalize(h.c, view(text), &r.text, &r.handle))
}

func (h contextHandle) readings(text string) (string, error) {
	var r reply
	return r.takeText(C.werscore_readings(h.c, view(text), &r.text, &r.handle))
}

func (h contextHandle) scoreMeetings(j job, reference, hypothesis, options string) (string, error) {
	var r reply
	return r.takeText(C.werscore_score_meetings(h.c, view(reference), view(hypothesis), view(options),
		j.c, &r.text, &r.handle))
}
