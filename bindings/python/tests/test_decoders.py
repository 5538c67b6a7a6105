"""Partial hypotheses, many n-best lists, and all pairs of a list."""

from array import array

import numpy as np
import pytest
from rapidfuzz.distance import Levenshtein

import werscore


class Tensor:
    """Has the array protocol and no buffer, as PyTorch's tensors do."""

    def __init__(self, values):
        self._values = values

    def __array__(self, dtype=None, copy=None):
        return self._values


def test_a_partial_hypothesis_covers_a_prefix(scorer):
    one_wrong = werscore.Counts(1, 1, 0, 0, 1, 1)
    assert scorer.score_partial("Call mum and then call dad.", "call dad") == one_wrong
    assert scorer.score_partial_tokens(["a", b"b", "c"], ["a", "x"]) == one_wrong
    assert scorer.score_partial_ids([1, 2, 3], [1, 9]) == one_wrong
    with pytest.raises(werscore.InvalidConfigError, match="alternatives"):
        werscore.Scorer(alternatives=True).score_partial("{ a / b }", "a")


def test_all_pairs_in_every_form(scorer):
    errors = [[0, 1, 3], [1, 0, 2], [3, 2, 0]]
    assert scorer.all_pairs(["A b c.", "a c", ""]).tolist() == errors
    assert scorer.all_pairs_tokens([["a", "b", "c"], ["a", b"c"], []]).tolist() == errors
    assert scorer.all_pairs_ids([[1, 2, 3], [1, 3], []]).tolist() == errors
    assert scorer.all_pairs_ids([[1, 2**32 - 1, 3], (1, 3), []]).tolist() == errors
    assert scorer.all_pairs([]).tolist() == scorer.all_pairs_ids([]).tolist() == []
    with pytest.raises(werscore.InputTypeError):
        scorer.all_pairs_ids([[1], [1.5]])
    with pytest.raises(werscore.InputTypeError):
        scorer.all_pairs_tokens(["a b", "a"])


@pytest.mark.parametrize("kind", [list, np.int32, np.int64, np.uint16])
def test_flat_lists(scorer, kind):
    arrays = [1, 2, 3, 4], [0, 2, 3, 4], [1, 1, 2, 5], [0, 1, 3, 4], [0, 2, 2, 3]
    oracles, scores = scorer.score_nbest_lists(*map(kind, arrays))
    assert list(oracles) == [1, -1, 0]
    assert [counts[:4] for counts in scores] == [(1, 0, 1, 0), (2, 0, 0, 0), (0, 1, 0, 0)]
    for list_splits in [], [0, 3], [2, 0, 1, 0], [0, 2, 2, 2]:
        with pytest.raises(werscore.InvalidArgumentError, match="list_splits"):
            scorer.score_nbest_lists(*arrays[:4], list_splits)


@pytest.mark.parametrize("dtype", [np.int32, np.int64])
@pytest.mark.parametrize("wrap", [np.asarray, np.asfortranarray, Tensor, memoryview])
def test_padded_arrays(scorer, dtype, wrap):
    random = np.random.default_rng(14)
    references = random.integers(0, 4, (6, 18), dtype)[:, ::-2]
    hypotheses = random.integers(0, 4, (11, 5, 6), dtype).T
    said, heard = random.integers(0, 10, 6, dtype), random.integers(0, 12, (6, 5), dtype)
    expected = [
        [
            Levenshtein.distance(references[b, : said[b]].tolist(), row[:length].tolist())
            for row, length in zip(hypotheses[b], heard[b], strict=True)
        ]
        for b in range(6)
    ]
    lengths = {"reference_lengths": wrap(said), "hypothesis_lengths": wrap(heard)}
    errors = scorer.nbest_errors(wrap(references), wrap(hypotheses), **lengths)
    assert errors.tolist() == expected
    assert isinstance(errors, memoryview if wrap is memoryview else np.ndarray)

    references[np.arange(9) >= said[:, None]] = -100
    hypotheses[np.arange(11) >= heard[..., None]] = -100
    errors = scorer.nbest_errors(wrap(references), wrap(hypotheses), padding=-100)
    assert errors.tolist() == expected


def test_padded_arrays_without_numpy_or_without_cells(scorer):
    references = memoryview(array("i", [1, 2])).cast("B").cast("i", (1, 2))
    hypotheses = memoryview(array("q", [1, 2, 3, 2])).cast("B").cast("q", (1, 2, 2))
    assert scorer.nbest_errors(references, hypotheses).tolist() == [[0, 1]]
    assert scorer.nbest_errors(references, np.zeros((1, 2, 0), int)).tolist() == [[2, 2]]
    assert scorer.nbest_errors(references, np.zeros((1, 0, 3), int)).shape == (1, 0)
    assert scorer.nbest_errors(np.zeros((0, 3), int), np.zeros((0, 2, 3), int)).shape == (0, 2)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"references": np.ones((2, 3))}, "must hold integers"),
        ({"references": np.ones((2, 3), np.dtype(int).newbyteorder())}, "byte order"),
        ({"references": np.ones((3, 3), int)}, "3 references but 2 lists"),
        ({"hypotheses": np.ones((2, 3), int)}, "must have 3 dimensions"),
        ({"hypotheses": np.full((2, 4, 3), 2**40)}, "does not fit in int32"),
        ({"reference_lengths": [1, 4]}, "row 1 of references has the length 4"),
        ({"reference_lengths": [-1, 1]}, "has the length -1"),
        ({"hypothesis_lengths": np.ones((4, 2), int)}, r"the shape \[2, 4\]"),
    ],
)
def test_bad_arrays(scorer, arguments, cause):
    good = {"references": np.ones((2, 3), int), "hypotheses": np.ones((2, 4, 3), int)}
    with pytest.raises(werscore.Error, match=cause):
        scorer.nbest_errors(**good | arguments)
