"""The oracle of a lattice."""

import numpy as np
import pytest

import werscore
from werscore import Counts, Lattice

ARCS = [(20, -3, 0), (7, 10, 1), (7, 10, 5), (10, 20, 2), (10, 20, 3)]


@pytest.mark.parametrize("form", [list, iter, np.array, np.asfortranarray])
def test_counts_and_path(scorer, form):
    lattice = Lattice(form(ARCS), start=7, finals=[-3])
    expected = Counts(2, 0, 1, 0, 1, 1)
    assert scorer.score_lattice([1, 3, 4], lattice) == expected
    assert scorer.oracle_path(np.array([1, 3, 4]), lattice) == (expected, (1, 4, 0))


def test_epsilon_and_ignored_ids(scorer):
    lattice = Lattice(ARCS, start=7, finals=[-3], epsilon=5)
    assert scorer.score_lattice([2, 0], lattice).errors == 0
    assert werscore.Scorer(ignore_ids=[0, 9]).score_lattice([9, 2], lattice).errors == 0
    assert scorer.oracle_path([1], Lattice([], finals=[0])) == (Counts(0, 0, 1, 0, 1, 1), ())


def test_bad_input(scorer):
    with pytest.raises(werscore.InvalidArgumentError, match="cycle") as raised:
        Lattice([*ARCS, (10, 10, 1)], start=7, finals=[-3])
    assert raised.value.item == 5
    with pytest.raises(werscore.InvalidArgumentError, match="no path"):
        Lattice(ARCS, finals=[-3])
    with pytest.raises(werscore.InvalidArgumentError, match="32-bit"):
        Lattice([(0, 1, 2**31)], finals=[1])
    for arcs in [(0, 1, 2, 0.5)], [(0, 1, 2.0)], [0, 1, 2], np.zeros((3, 4), int):
        with pytest.raises(werscore.InputTypeError):
            Lattice(arcs, finals=[1])
    with pytest.raises(werscore.InputTypeError):
        scorer.score_lattice([1], ARCS)


def test_cancelled_and_closed(scorer):
    job = werscore.Job()
    job.cancel()
    with Lattice(ARCS, start=7, finals=[-3]) as lattice, pytest.raises(werscore.CancelledError):
        scorer.oracle_path([1], lattice, job=job)
    with pytest.raises(werscore.ClosedError):
        scorer.score_lattice([1], lattice)
