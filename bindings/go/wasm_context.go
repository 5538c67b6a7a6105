//go:build !cgo || werscore_wasm

package werscore

import "bytes"

// orPanic ends a call that has no error to return, and fails only if the library cannot run at all.
func orPanic(err error) {
	if err != nil {
		panic(err)
	}
}

func libraryVersion() string  { return staticText("werscore_version") }
func libraryFeatures() string { return staticText("werscore_features") }

func staticText(name string) (text string) {
	orPanic(visit(anywhere{}, unwatched, func(in *instance) error {
		address := uint32(in.invoke(name))
		beforeNUL, _, _ := bytes.Cut(in.memory.bytes[address:], []byte{0})
		text = string(beforeNUL)
		return nil
	}))
	return text
}

func (c Counts) rate(metric uint32) (rate float64) {
	orPanic(send(anywhere{}, unwatched, "werscore_rate", optional(&c), number(metric), out(&rate)))
	return rate
}

type contextHandle struct{ *pool }

func newContext(config string, threads int) (h contextHandle, fullConfig, signature string, err error) {
	h.pool = newPool(config, threads)
	err = visit(h, unwatched, func(in *instance) error {
		fullConfig = string(in.borrow("werscore_context_config", in.self))
		signature = string(in.borrow("werscore_context_signature", in.self))
		return nil
	})
	return h, fullConfig, signature, err
}

func (h contextHandle) normalize(text string) (string, error) {
	return fetch(h, unwatched, takeText, "werscore_normalize", self, str(text), newObject)
}

func (h contextHandle) readings(text string) (string, error) {
	return fetch(h, unwatched, takeText, "werscore_readings", self, str(text), newObject)
}

func (h contextHandle) scoreMeetings(j job, reference, hypothesis, options string) (string, error) {
	return fetch(h, j, takeText, "werscore_score_meetings", self, str(reference), str(hypothesis), str(options),
		theJob, newObject)
}
