"""Counts, alignments, reports and errors."""

import math
import re
from decimal import Decimal
from importlib.metadata import version

import numpy as np
import pandas as pd
import pytest

import werscore
from werscore import Counts, Edit, InvalidArgumentError, Scorer


def test_version():
    assert werscore.__version__ == version("werscore")


def test_rates():
    counts = Counts(6, 1, 3, 2, utterances=5, wrong_utterances=4)
    assert (counts.errors, counts.reference_length) == (6, 10)
    rates = counts.error_rate, counts.wrr, counts.ser, counts.mer, counts.wip, counts.wil
    assert rates == pytest.approx((6 / 10, 4 / 10, 4 / 5, 6 / 12, 0.4, 0.6))


def test_scores_are_a_sequence_and_a_table(scorer):
    scores = scorer.score_batch(["a b", "", "c"], ["a x", "y", "c"])
    assert sum(scores) == scores.total == Counts(2, 1, 0, 1, 3, 2)
    assert (scores[-1], scores[1:].total) == (Counts(1, 0, 0, 0, 1, 0), Counts(1, 0, 0, 1, 2, 1))
    assert list(scores.rates("ser")) == [1, 1, 0]
    table = pd.DataFrame(scores.columns(), index=[7, 8, 9])
    assert table.loc[7].tolist() == [1, 1, 0, 0, 1, 1, 1, 2, 0.5]
    assert math.isnan(table.error_rate[8])
    assert (table.hits - table.errors).tolist() == [0, -1, 1]
    assert pd.DataFrame(scorer.score_batch([], []).columns()).shape == (0, 9)


def test_spans_are_str_indices(scorer):
    assert scorer.align("🙂 Straße é", "strasse e").edits == [
        Edit("hit", slice(2, 8), slice(0, 7), "strasse", "strasse"),
        Edit("substitution", slice(9, 10), slice(8, 9), "é", "e"),
    ]


def test_the_typed_keys_are_the_librarys(scorer):
    calls = {
        werscore.Config: Scorer,
        werscore.Analysis: scorer.evaluation,
        werscore.Metadata: lambda **keys: scorer.evaluation().add("a", "a", **keys),
        werscore.StreamTimes: lambda **keys: scorer.stream().set_reference("a", "a", **keys),
        werscore.MeetingOptions: lambda **keys: scorer.score_meetings([], [], **keys),
    }
    for keys, call in calls.items():
        with pytest.raises(werscore.Error, match="nonsense") as caught:
            call(nonsense=1)
        known = set(re.findall(r"`(\w+)`", str(caught.value))) - {"nonsense"}
        assert known == set(keys.__annotations__)


def test_errors_have_their_kind_and_place(scorer):
    with pytest.raises(werscore.InvalidMarkupError) as caught:
        Scorer(alternatives=True).score_batch(["a", "b { c"], ["a", "b"])
    assert caught.value.item == 1
    with pytest.raises(werscore.InvalidConfigError, match="loud"):
        werscore.wer("a", "a", preset="loud")
    with pytest.raises(werscore.LimitExceededError):
        scorer.score("a " * 4_000_001, "b")
    with pytest.raises(InvalidArgumentError):
        scorer.score_nbest("a", [])
    with pytest.raises(InvalidArgumentError, match="negative"):
        Scorer(threads=-1)


def test_errors_go_to_their_reference_segments(scorer):
    evaluation = scorer.evaluation(slices=["speaker"])
    segments = [
        werscore.ReferenceSegment(end=len("café open".encode()), fields={"speaker": "ann"}),
        werscore.ReferenceSegment(end=14, fields={"speaker": "bob"}),
    ]
    evaluation.add("café open yes", "café shut yes", segments=segments)
    rates = {part["value"]: part["rate"] for part in evaluation.report()["slices"]["speaker"]}
    assert rates == {"ann": 1 / 2, "bob": 0}


def test_evaluations_merge_and_compare():
    with Scorer() as scorer:
        before, after, rest = (scorer.evaluation(slices=["speaker"]) for _ in range(3))
    ann = {"id": "a", "fields": {"speaker": "ann"}, "audio_seconds": np.float32(2)}
    bob = {"id": "b", "fields": {"speaker": "bob"}}
    before.add_batch(["Take ten pills.", "stop"], ["take two pills", "stop now"], [ann, bob])
    before.skip(3)
    assert after.add("Take ten pills.", "take ten pills", **ann).hits == 3
    rest.add("stop", "stop now", **bob)
    after.merge(rest)

    report = before.report()
    assert (report["rate"], report["rows"]["skipped"]) == (2 / 4, 3)
    rates = {part["value"]: part["rate"] for part in report["slices"]["speaker"]}
    assert rates == {"ann": 1 / 3, "bob": 1}
    assert werscore.compare(before, after)["differences"][0]["overall"]["difference"] == -1 / 4
    assert Scorer().evaluation(**report["analysis"]).report()["analysis"] == report["analysis"]
    with pytest.raises(InvalidArgumentError):
        werscore.compare(before, rest)
    with pytest.raises(werscore.InputTypeError, match="an Evaluation or a Result, not list"):
        werscore.compare([before, after])


def test_a_comparison_gives_an_exact_verdict():
    before, after = Scorer().evaluation(), Scorer().evaluation()
    before.add_batch(["go"] * 6, ["no"] * 6)
    after.add_batch(["go"] * 6, ["go"] * 6)
    change = werscore.compare(before, after)["differences"][0]["overall"]
    assert (change["p_value"], change["verdict"]) == (2 / 2**6, "better")


def test_missing_fields_are_named():
    evaluation = Scorer().evaluation(block="speaker", slices=["room"])
    with pytest.raises(InvalidArgumentError, match='no "speaker"'):
        evaluation.add("go", "no")
    evaluation.add("go", "go", fields={"speaker": "ann"})
    with pytest.raises(InvalidArgumentError, match='a field "room"'):
        evaluation.report()
    evaluation.add("go", "go", fields={"speaker": "bob", "room": "car"})
    assert evaluation.report()["totals"]["hits"] == 2


@pytest.mark.parametrize("bad", ["a {", "\ud800", None])
def test_errors_name_their_side(bad):
    scorer = werscore.Scorer(alternatives=True)
    for side, pair in {"reference": ([bad], ["a"]), "hypothesis": (["a"], [bad])}.items():
        with pytest.raises(werscore.Error) as caught:
            scorer.score_batch(*pair)
        assert (caught.value.item, caught.value.side) == (0, side)
    with pytest.raises(werscore.Error) as caught:
        scorer.score_nbest("a", [])
    assert caught.value.side is None


@pytest.mark.parametrize(
    "bad", [{"audio_seconds": math.nan}, {"id": pd.NA}, {"id": "\ud800"}, {"name": "a"}]
)
def test_bad_metadata_is_named_and_adds_nothing(bad, scorer):
    evaluation = scorer.evaluation()
    with pytest.raises(werscore.Error) as caught:
        evaluation.add_batch(["a", "b"], ["a", "b"], [{}, bad])
    assert caught.value.item == 1
    assert evaluation.report()["rows"]["scored"] == 0


def test_stream(scorer):
    stream = scorer.stream()
    stream.set_reference("a", "Play some jazz.", word_ends=np.array([0.25, 0.75, 1.25]))
    stream.push("a", "play sum", 1)
    stream.push("a", "play some jazz now", 2.5, final=True)
    with pytest.raises(InvalidArgumentError):
        stream.push("a", "play", 3)
    report = stream.report()
    assert (report["rate"], report["stability"]["withdrawn_rate"]) == (1 / 3, 1 / 4)
    # The three words stood 1 - 0.25, 2.5 - 0.75 and 2.5 - 1.25 seconds after their ends.
    assert report["delays"]["word"]["p50"] == 1.25


def test_meetings(scorer):
    def turn(speaker, words, start):
        times = {"start_time": Decimal(start), "end_time": start + 1}
        return {"session_id": "s", "speaker": speaker, "words": words, **times}

    reference = [turn("ann", "good morning", 0), turn("bob", "hi", 2)]
    hypothesis = [turn("1", "hi", 60), turn("2", "good morning", 0)]
    assert scorer.score_meetings(reference, iter(hypothesis))["rate"] == 0
    # "hi" came a minute late, so it is deleted and inserted.
    assert scorer.score_meetings(reference, hypothesis, metric="tcp", collar=1)["rate"] == 2 / 3
    streams = [turn("x", "good morning", 0), turn("x", "hi", 2), turn("y", "bye", 9)]
    for metric in ("orc", "tcorc"):
        report = scorer.score_meetings(reference, streams, metric=metric)
        assert (report["rate"], report["sessions"][0]["assignment"]) == (1 / 3, ["x", "x"])
    with pytest.raises(InvalidArgumentError, match="position 1 of hypothesis holds NaN"):
        scorer.score_meetings(reference, [hypothesis[0], turn("2", math.nan, 0)])
    with pytest.raises(InvalidArgumentError, match=r"hypothesis.*null.*line 2"):
        scorer.score_meetings(reference, [hypothesis[0], turn("2", None, 0)])
