"""The generated types, and the JSON of an alignment."""

import json
import pickle
import sys
from types import UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

import pytest

import werscore
from werscore import Alignment, InvalidArgumentError, reports


def fits(value, kind):
    """Whether a parsed JSON value has a type. A TypedDict must name every key."""
    origin, parts = get_origin(kind), get_args(kind)
    if is_typeddict(kind):
        keys = get_type_hints(kind)
        return (
            isinstance(value, dict)
            and kind.__required_keys__ <= value.keys() <= keys.keys()
            and all(fits(item, keys[key]) for key, item in value.items())
        )
    if origin in (Union, UnionType):
        return any(fits(value, part) for part in parts)
    if origin is Literal:
        return value in parts
    if origin:
        items = value.values() if isinstance(value, dict) else value
        return isinstance(value, origin) and all(fits(item, parts[-1]) for item in items)
    return isinstance(value, kind)


@pytest.mark.skipif(sys.version_info < (3, 11), reason="3.10 does not know which keys are required")
def test_reports_have_their_types(scorer, root):
    evaluation = werscore.Evaluation.load(
        (root / "tests/data/state-1/evaluation.state").read_bytes()
    )
    stream = scorer.stream()
    stream.set_reference("a", "play jazz", word_ends=[0.5, 1], audio_seconds=1)
    stream.push("a", "play chess", 1.5, final=True)
    turns = [{"session_id": "s", "speaker": "ann", "words": "hi"}]
    files = root / "examples/data/ref.txt", root / "examples/data/hyp.txt"
    assert fits(evaluation.report(), reports.Report)
    assert fits(scorer.evaluation().report(), reports.Report)
    assert fits(werscore.compare(evaluation, evaluation), reports.Comparison)
    assert fits(stream.report(), reports.StreamReport)
    assert fits(scorer.score_meetings(turns, turns), reports.MeetingReport)
    assert fits(scorer.score_files(*files), reports.FileReport)
    assert fits(scorer.read_corpus(*files).summary, reports.CorpusSummary)
    assert not fits(stream.report(), reports.Report)


def test_features():
    features = werscore.features()
    assert features == sorted(features)
    assert {"files", "reports", "threads"} <= set(features)


def test_an_alignment_has_the_common_json(scorer, root):
    text = (root / "tests/data/alignment.json").read_text("utf-8")
    expected = json.loads(text)
    alignment = scorer.align(expected["reference_text"], expected["hypothesis_text"])
    for twin in alignment, Alignment.from_json(text), pickle.loads(pickle.dumps(alignment)):
        assert twin == alignment
        assert json.loads(twin.to_json()) == expected

    counts, edits, reference, hypothesis = alignment
    assert (counts.errors, len(edits)) == (3, 6)
    assert (reference, hypothesis) == (expected["reference"], expected["hypothesis"])
    with pytest.raises(InvalidArgumentError, match="reference_text"):
        Alignment(*alignment).to_json()


def test_the_json_of_ids_has_indices_and_null_rates(scorer):
    alignment = scorer.align_ids([], [7, 8])
    value = json.loads(alignment.to_json())
    assert value["counts"]["error_rate"] is None
    assert value["edits"][1]["hypothesis"] == {"start": 1, "end": 2}
    assert Alignment.from_json(alignment.to_json()) == alignment


# "é" has two bytes, so no span can end at 1.
@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ('"end": 2', '"end": 1'),
        ('"end": 2', '"end": 3'),
        ('"hit"', '"miss"'),
        ('"edits"', '"steps"'),
        ("{", "["),
    ],
)
def test_bad_json_of_an_alignment_is_refused(right, wrong, scorer):
    with pytest.raises(InvalidArgumentError, match="not the JSON of an alignment"):
        Alignment.from_json(scorer.align("é", "é").to_json().replace(right, wrong))
