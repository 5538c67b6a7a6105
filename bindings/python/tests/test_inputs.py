"""What callers pass: each container gives the right rate, or an error that names the fault."""

import math
import random

import jiwer
import numpy as np
import pandas as pd
import pytest

import werscore
from werscore import Counts, InputTypeError, InvalidArgumentError, InvalidTextError, cer, wer

# One substitution and one insertion in five words.
REFERENCES = ["turn the lights on", "stop"]
HYPOTHESES = ["turn the light on", "stop now"]

CONTAINERS = {
    "list": list,
    "tuple": tuple,
    "generator": lambda texts: (text for text in texts),
    "values": lambda texts: dict(enumerate(texts)).values(),
    "numpy": np.array,
    "numpy objects": lambda texts: np.array(texts, dtype=object),
    "numpy strings": lambda texts: np.array(texts, dtype=np.dtypes.StringDType()),
    "numpy scalars": lambda texts: list(np.array(texts)),
    "series": lambda texts: pd.Series(texts, index=[1, 0]),
    "categories": lambda texts: pd.Series(texts, index=["x", "y"], dtype="category"),
}


@pytest.mark.parametrize("make", CONTAINERS.values(), ids=CONTAINERS)
def test_containers(make, scorer):
    assert wer(make(REFERENCES), make(HYPOTHESES)) == 2 / 5
    assert wer(make(REFERENCES), HYPOTHESES) == 2 / 5
    want = [Counts(3, 1, 0, 0, 1, 1), Counts(1, 0, 0, 1, 1, 1)]
    assert list(scorer.score_batch(make(REFERENCES), make(HYPOTHESES))) == want
    assert list(scorer.evaluation().add_batch(make(REFERENCES), make(HYPOTHESES))) == want
    assert scorer.score_nbest("stop", make(HYPOTHESES)).oracle == 1


def test_series_whose_labels_and_positions_disagree(scorer):
    references = pd.Series(REFERENCES, index=["a", "b"])
    hypotheses = pd.Series(HYPOTHESES, index=["a", "b"])[::-1]
    for call in wer, scorer.score_batch, scorer.score_batch_ids, scorer.evaluation().add_batch:
        with pytest.raises(InvalidArgumentError, match="same labels in another order"):
            call(references, hypotheses)
    with pytest.raises(InvalidArgumentError, match="metadata have the same labels"):
        scorer.evaluation().add_batch(references, HYPOTHESES, hypotheses.map(lambda _: {}))
    assert wer(references, hypotheses.reindex(references.index)) == 2 / 5
    assert wer(references, pd.Series(HYPOTHESES)) == 2 / 5


@pytest.mark.parametrize("cell", [None, math.nan, pd.NA, b"stop", 7, ["stop"]])
def test_a_cell_that_is_not_text_is_named(cell, scorer):
    cells = pd.Series(["a", cell], index=[10, 20], dtype=object)
    for call in wer, cer, scorer.score_batch, scorer.evaluation().add_batch:
        with pytest.raises(InputTypeError) as caught:
            call(REFERENCES, cells)
        assert str(caught.value) == f"the item at position 1 of hypotheses is {cell!r}, not a str"
        assert caught.value.item == 1


@pytest.mark.parametrize(
    "side",
    [None, math.nan, b"ab", {"a": "x", "b": "y"}, {"a", "b"}, pd.DataFrame({"a": [], "b": []})],
)
def test_what_would_iterate_as_something_else_is_refused(side):
    with pytest.raises(InputTypeError, match=r"^hypothes[ie]s "):
        wer(["a", "b"], side)


def test_a_str_is_one_text_and_never_its_characters(scorer):
    assert wer("a b", ["a c"]) == wer(["a b"], "a c") == 1 / 2
    with pytest.raises(InvalidArgumentError, match="differ in number: 1 and 2"):
        wer("ab", ["a", "b"])
    for call in scorer.score_batch, scorer.score_tokens, scorer.score_nbest, scorer.score_ids:
        with pytest.raises(InputTypeError, match="not str"):
            call("ab", "ab")
    with pytest.raises(InputTypeError, match="reference is"):
        scorer.score(["a"], "a")


def test_unequal_lengths(scorer):
    with pytest.raises(ValueError, match="references and hypotheses differ in number: 2 and 1"):
        wer(REFERENCES, iter(["a"]))
    with pytest.raises(ValueError, match="references and hypotheses differ in number: 1 and 0"):
        scorer.score_batch_ids([[1]], [])
    with pytest.raises(ValueError, match="references and metadata differ in number: 2 and 1"):
        scorer.evaluation().add_batch(REFERENCES, HYPOTHESES, [{}])


def test_a_generators_own_error_passes_through():
    with pytest.raises(ZeroDivisionError):
        wer((str(1 / 0) for _ in "a"), ["a"])


def test_lone_surrogates(scorer):
    with pytest.raises(InvalidTextError, match="position 1 of references has a lone surrogate"):
        wer(["a", "b\udc80"], ["a", "b"])
    with pytest.raises(InvalidTextError, match="hypothesis has a lone surrogate"):
        scorer.align("a", "\ud800")
    with pytest.raises(InvalidTextError, match="config has a lone surrogate"):
        werscore.Scorer(ignore_words=["\ud800"])


def test_empty_references():
    assert math.isnan(wer("", "a b"))
    assert math.isnan(wer([], []))
    assert wer(["", "a"], ["b c", "a"]) == 2


def test_tokens_may_be_any_bytes(scorer):
    assert scorer.score_tokens([b"\xff", "é", "A"], [b"\xff", "é".encode(), "a"])[:2] == (2, 1)


def test_ids():
    scorer = werscore.Scorer(ignore_ids=np.array([-100]))
    scores = scorer.score_batch_ids(np.array([[1, 2], [3, -100]]), [(1, 5), range(3, 5)])
    assert scores.total == Counts(2, 1, 0, 1, 2, 2)
    assert scorer.score_nbest_ids([1, 2], [[1], [1, 2], []]).oracle == 1
    with pytest.raises(InvalidArgumentError, match="position 1 of hypotheses is not a sequence"):
        scorer.score_batch_ids([[1], [1]], [[1], [2**32]])
    with pytest.raises(InputTypeError, match="reference is not a sequence of 32-bit integers"):
        scorer.score_ids(np.array([1.5]), [1])


def test_unsigned_ids():
    top, middle = 2**32 - 1, 2**31
    scorer = werscore.Scorer(ignore_ids=[top - 1, -100])
    reference, hypothesis = [1, top, middle, top - 1], [1, top, middle - 1, -100]
    expected = Counts(2, 1, 0, 0, 1, 1)
    assert scorer.score_ids(np.array(reference, np.uint32), iter(hypothesis)) == expected
    assert scorer.align_ids(reference, hypothesis).counts == expected
    assert scorer.score_batch_ids([[], reference], [[], hypothesis])[1] == expected
    assert scorer.score_nbest_ids(reference, [hypothesis, [1, top, middle], []]).oracle == 1
    with pytest.raises(InvalidArgumentError, match="-1 and 4294967295 have the same 32 bits"):
        scorer.score_ids([-1], [top])
    for outside in [-(2**31) - 1, 2**32, 2**70]:
        with pytest.raises(InvalidArgumentError, match="32-bit integers"):
            scorer.score_ids([top], [outside])


def test_each_call_of_wer_has_its_own_config():
    words = ["b"]
    assert wer("a b c", "a", ignore_words=words) == 1 / 2
    words.append("c")
    assert wer("a b c", "a", ignore_words=words) == 0
    assert (cer("a b", "ab", count_spaces=False), cer("a b", "ab", count_spaces=True)) == (0, 1 / 3)
    assert (wer("A.", "a"), wer("A.", "a", preset="raw", threads=1)) == (0, 1)


def test_the_raw_preset_gives_jiwers_rates():
    choose = random.Random(0)
    words = ["a", "A", "a,", "straße", "你好", "🙂"]
    references, hypotheses = (
        [" ".join(choose.choices(words, k=choose.randint(0, 12))) for _ in range(300)]
        for _ in range(2)
    )
    assert wer(references, hypotheses, preset="raw") == jiwer.wer(references, hypotheses)
    assert cer(references, hypotheses, preset="raw") == jiwer.cer(references, hypotheses)


def test_where_jiwer_differs():
    assert jiwer.wer("", "a b") == 2
    assert (jiwer.wer("a b", "a\tb"), wer("a b", "a\tb", preset="raw")) == (1, 0)
    assert (jiwer.cer("a b", "a  b"), cer("a b", "a  b", preset="raw")) == (1 / 3, 0)
