package werscore_test

import (
	"context"
	"errors"
	"testing"

	"werscore.invalid/werscore"
)

func TestLattice(t *testing.T) {
	scorer := newScorer(t, werscore.Config{IgnoreIDs: []int32{9}}, 1)
	var arcs []werscore.Arc
	for _, arc := range [][3]int32{{20, -3, 0}, {7, 10, 1}, {7, 10, 5}, {10, 20, 2}, {10, 20, 3}} {
		arcs = append(arcs, werscore.Arc{Source: arc[0], Target: arc[1], Word: arc[2]})
	}
	lattice := must(werscore.NewLattice(arcs, 7, []int32{-3}, 0))
	reference := []int32{1, 9, 3, 4}
	want := werscore.Counts{Hits: 2, Deletions: 1, Utterances: 1, WrongUtterances: 1}
	equal(t, "counts", must(scorer.ScoreLattice(background, reference, lattice)), want)
	equal(t, "path", must(scorer.OraclePath(background, reference, lattice)),
		werscore.OraclePath{Counts: want, Arcs: []int{1, 4, 0}})

	var fault *werscore.Error
	looping := append(arcs, werscore.Arc{Source: 10, Target: 10})
	errors.As(second(werscore.NewLattice(looping, 7, []int32{-3}, 0)), &fault)
	equal(t, "the arc on a cycle", fault.Item, 5)

	cancelled, cancel := context.WithCancel(background)
	cancel()
	equal(t, "cancelled", second(scorer.OraclePath(cancelled, reference, lattice)), context.Canceled)
	equal(t, "nil", errors.Is(second(scorer.OraclePath(background, nil, nil)), werscore.ErrInvalidArgument), true)
	lattice.Close()
	equal(t, "closed", second(scorer.ScoreLattice(background, reference, lattice)), werscore.ErrClosed)
}
