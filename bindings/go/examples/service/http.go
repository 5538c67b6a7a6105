package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"
	"unicode/utf8"

	"werscore.invalid/werscore"
)

const (
	maxRequestBytes = 1 << 20
	maxStateBytes   = 256 << 20
	requestTimeout  = 10 * time.Second
)

var (
	errBadRequest = errors.New("bad request")
	errConflict   = errors.New("conflict")
)

func newHandler(m *monitor) http.Handler {
	mux := http.NewServeMux()
	route := func(pattern string, maxBytes int64, handle func(http.ResponseWriter, *http.Request) error) {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			r.Body = http.MaxBytesReader(w, r.Body, maxBytes)
			if err := handle(w, r); err != nil {
				http.Error(w, err.Error(), status(err))
			}
		})
	}
	route("POST /score", maxRequestBytes, m.postScore)
	route("POST /utterances", maxRequestBytes, m.postUtterances)
	route("POST /merge", maxStateBytes, m.postMerge)
	route("GET /state", 0, m.getState)
	route("GET /report", 0, m.getReport)
	mux.Handle("GET /metrics", m.metrics)
	// A request's context stops its scoring when the client leaves or time runs out.
	return http.TimeoutHandler(mux, requestTimeout, "the request took too long")
}

func status(err error) int {
	var tooLarge *http.MaxBytesError
	switch {
	case errors.As(err, &tooLarge):
		return http.StatusRequestEntityTooLarge
	case errors.Is(err, errConflict):
		return http.StatusConflict
	case errors.Is(err, errBadRequest), errors.Is(err, werscore.ErrInvalidArgument), errors.Is(err, werscore.ErrInvalidState):
		return http.StatusBadRequest
	default:
		return http.StatusInternalServerError
	}
}

// readJSON reads a request that is one JSON value, with no unknown key.
func readJSON(r *http.Request, into any) error {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return err
	}
	// encoding/json would replace bad bytes in silence.
	if !utf8.Valid(body) {
		return fmt.Errorf("%w: it is not UTF-8", errBadRequest)
	}
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(into); err != nil {
		return fmt.Errorf("%w: %v", errBadRequest, err)
	}
	if _, err := decoder.Token(); err != io.EOF {
		return fmt.Errorf("%w: it goes on after its JSON", errBadRequest)
	}
	return nil
}

func writeJSON(w http.ResponseWriter, value any) error {
	w.Header().Set("Content-Type", "application/json")
	return json.NewEncoder(w).Encode(value)
}
