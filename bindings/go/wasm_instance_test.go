//go:build !cgo || werscore_wasm

package werscore

import (
	"context"
	"errors"
	"testing"
)

// outOfBounds is a pointer past the end of any memory.
var outOfBounds = number(uint32(0xffff_ff00))

func checked[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestAScorerGoesOnAfterATrap(t *testing.T) {
	s := checked(New(Config{}, 1))
	defer s.Close()
	for range 3 {
		var counts Counts
		err := send(s.handle, unwatched, "werscore_score_ids", self, outOfBounds, number(3), outOfBounds, number(2),
			theJob, out(&counts))
		if !errors.Is(err, ErrInternal) {
			t.Fatal("got ", err)
		}
		if got := checked(s.Score(context.Background(), "a b", "a c")); got.Hits != 1 || got.Substitutions != 1 {
			t.Fatalf("got %+v", got)
		}
	}
}

func TestAnEvaluationKeepsItsRowsThroughATrap(t *testing.T) {
	s := checked(New(Config{}, 1))
	defer s.Close()
	e := checked(s.NewEvaluation(Analysis{}))
	defer e.Close()
	in := e.handle.seat.in
	for rows := uint64(1); rows <= 3; rows++ {
		checked(e.Add(context.Background(), "a b", "a c", Metadata{}))
		// The library reads the offsets only once it has taken some stack.
		err := send(e.handle, unwatched, "werscore_evaluation_add_packed", self, str(""), outOfBounds, number(1),
			theJob, outArray[Counts](nil))
		if !errors.Is(err, ErrInternal) {
			t.Fatal("got ", err)
		}
		if got := in.stackPointer().Get(); got != in.stackStart {
			t.Fatalf("the stack is at %d, not %d", got, in.stackStart)
		}
		if got := checked(e.Totals()); got.Utterances != rows || got.Hits != rows {
			t.Fatalf("after %d rows: %+v", rows, got)
		}
	}
}

func TestAScorerGivesUpAnInstanceThatGrewLarge(t *testing.T) {
	s := checked(New(Config{}, 1))
	defer s.Close()
	s.ScoreIDs(context.Background(), make([]int32, maxReusedBytes/4), nil) // copied, then refused
	for _, seat := range s.handle.seats {
		if seat.in != nil {
			t.Errorf("it kept %d bytes", len(seat.in.memory.bytes))
		}
	}
}
