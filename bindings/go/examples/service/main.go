// Service scores batches over HTTP, with one scorer shared by all requests.
//
//	POST /score  {"references": ["turn it on"], "hypotheses": ["turn it off"]}
package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"io"
	"log"
	"math"
	"net/http"
	"time"
	"unicode/utf8"

	"werscore.invalid/werscore"
)

const maxRequestBytes = 1 << 20

type request struct {
	References []text `json:"references"`
	Hypotheses []text `json:"hypotheses"`
}

// A text is a pointer because encoding/json would read a null into a string as empty text.
type text *string

type response struct {
	Signature string          `json:"signature"`
	Totals    werscore.Counts `json:"totals"`
	ErrorRate *float64        `json:"error_rate"` // null when the references are empty
}

func texts(list []text) (plain []string, ok bool) {
	for _, text := range list {
		if text == nil {
			return nil, false
		}
		plain = append(plain, *text)
	}
	return plain, list != nil
}

func parse(body []byte) (references, hypotheses []string, err error) {
	// encoding/json would replace bad bytes in silence.
	if !utf8.Valid(body) {
		return nil, nil, errors.New("the request is not UTF-8")
	}
	var in request
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&in); err != nil {
		return nil, nil, err
	}
	if _, err := decoder.Token(); err != io.EOF {
		return nil, nil, errors.New("the request goes on after its JSON object")
	}
	references, hasReferences := texts(in.References)
	hypotheses, hasHypotheses := texts(in.Hypotheses)
	if !hasReferences || !hasHypotheses {
		return nil, nil, errors.New(`"references" and "hypotheses" must be arrays of strings`)
	}
	return references, hypotheses, nil
}

func newHandler(scorer *werscore.Scorer) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("POST /score", func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxRequestBytes))
		if err != nil {
			http.Error(w, err.Error(), status(err))
			return
		}
		references, hypotheses, err := parse(body)
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		// The request's context stops the batch when the client leaves or time runs out.
		totals, err := scorer.ScoreBatch(r.Context(), references, hypotheses, nil)
		if err != nil {
			http.Error(w, err.Error(), status(err))
			return
		}
		out := response{Signature: scorer.Signature(), Totals: totals}
		if rate := totals.ErrorRate(); !math.IsNaN(rate) {
			out.ErrorRate = &rate
		}
		w.Header().Set("Content-Type", "application/json")
		if err := json.NewEncoder(w).Encode(out); err != nil {
			log.Print(err)
		}
	})
	return http.TimeoutHandler(mux, 10*time.Second, "scoring took too long")
}

func status(err error) int {
	var tooLarge *http.MaxBytesError
	switch {
	case errors.As(err, &tooLarge):
		return http.StatusRequestEntityTooLarge
	case errors.Is(err, werscore.ErrInvalidArgument):
		return http.StatusBadRequest
	default:
		return http.StatusInternalServerError
	}
}

func main() {
	address := flag.String("address", "localhost:8080", "where to listen")
	flag.Parse()
	scorer, err := werscore.New(werscore.Config{}, 0)
	if err != nil {
		log.Fatal(err)
	}
	server := http.Server{Addr: *address, Handler: newHandler(scorer), ReadTimeout: 10 * time.Second}
	log.Fatal(server.ListenAndServe())
}
