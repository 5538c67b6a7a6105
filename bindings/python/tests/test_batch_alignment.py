"""The runs of a batch, and evaluations of tokens and ids."""

import pickle

import pytest

import werscore
from werscore import Run

REFERENCES, HYPOTHESES = ["é Bée, c", "d e"], ["é x c", ""]
IDS = [[7, 8, 9], [1, 2]], [[7, 5, 9], []]
TOKENS = [["a", "b", b"c"], ["d", "e"]], [["a", "B", "c"], []]
RUNS = [
    [
        Run("hit", 1, slice(0, 1), slice(0, 1)),
        Run("substitution", 1, slice(1, 2), slice(1, 2)),
        Run("hit", 1, slice(2, 3), slice(2, 3)),
    ],
    [Run("deletion", 2, slice(0, 2), slice(0, 0))],
]


def test_texts_tokens_and_ids_give_runs():
    scorer = werscore.Scorer()
    texts = scorer.align_batch(REFERENCES, HYPOTHESES)
    for batch in texts, scorer.align_batch_ids(*IDS), scorer.align_batch_tokens(*TOKENS):
        assert list(batch) == batch[:] == list(pickle.loads(pickle.dumps(batch))) == RUNS
        assert batch[-1] == RUNS[1]
        assert batch.scores == scorer.score_batch(REFERENCES, HYPOTHESES)
        assert batch.row_splits.tolist() == [0, 3, 4]
        assert batch.flat_runs()[18:].tolist() == [2, 2, 0, 2, 0, 0]
    assert scorer.align_batch_ids(*IDS, errors_only=True)[0] == RUNS[0][1:2]
    assert scorer.align_batch_tokens(*TOKENS, errors_only=True)[0] == RUNS[0][1:2]
    assert list(scorer.align_batch([], [])) == scorer.align_batch([], []).flat_runs().tolist() == []


def test_spans_slice_the_texts_as_they_were():
    references = list(REFERENCES)
    batch = werscore.Scorer().align_batch(references, HYPOTHESES, errors_only=True, spans=True)
    references.clear()
    assert [REFERENCES[0][run.reference] for run in batch[0]] == ["Bée"]


@pytest.mark.parametrize("bad", ["a b", [None], ["\ud800"]])
def test_a_bad_row_of_tokens_is_named(bad):
    with pytest.raises(werscore.Error, match="position 1 of hypotheses") as raised:
        werscore.Scorer().align_batch_tokens(TOKENS[0], [["a", "b"], bad])
    assert raised.value.item == 1


def test_tokens_and_ids_give_the_report_of_their_texts():
    scorer = werscore.Scorer(preset="raw", ignore_ids=[0])
    metadata = [{"id": "u1", "fields": {"room": "hall"}}, {"id": "u2"}]
    texts, ids, tokens, singly = (scorer.evaluation(slices=["room"]) for _ in range(4))
    scores = texts.add_batch(["7 8 9", "1 2"], ["7 5 9", ""], metadata)
    assert ids.add_batch_ids(IDS[0], [[7, 0, 5, 9], []], metadata) == scores
    assert tokens.add_batch_tokens([list("789"), list("12")], [list("759"), []], metadata) == scores
    assert singly.add_ids([7, 8, 9], [7, 5, 9], **metadata[0]) == scores[0]
    assert singly.add_tokens(["1", "2"], [], **metadata[1]) == scores[1]
    with pytest.raises(werscore.InvalidArgumentError, match="metadata differ in number"):
        ids.add_batch_ids(*IDS, metadata[:1])
    for evaluation in ids, tokens, singly:
        # The test set's digest is of the input as it was given.
        assert evaluation.report() | {"test_set": ""} == texts.report() | {"test_set": ""}
    perfect = scorer.evaluation(slices=["room"])
    perfect.add_batch_ids(IDS[0], IDS[0], metadata)
    difference = werscore.compare(ids, perfect)["differences"][0]["overall"]["difference"]
    assert difference == pytest.approx(-3 / 5)
