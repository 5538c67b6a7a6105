"""The life of evaluations and streams: adding, saving, loading, taking and merging."""

# ruff: noqa: RUF001

import copy
import math
import multiprocessing
import pickle
from collections import OrderedDict
from functools import partial
from types import MappingProxyType

import numpy as np
import pytest
from save_shard import evaluate_shard

import werscore
from werscore import Counts, Evaluation, InvalidStateError, RepeatedIdError, Stream


@pytest.fixture
def shard(root):
    folder = root / "tests/data/state-1"
    return partial(evaluate_shard, folder / "rows.tsv", folder / "analysis.json")


@pytest.fixture
def state(root):
    return (root / "tests/data/state-1/evaluation.state").read_bytes()


def test_the_fixture_is_saved_and_loaded(shard, state):
    assert shard(0, 1).save() == state
    assert Evaluation.load(state).report() == shard(0, 1).report()
    assert Evaluation.load(memoryview(state), threads=1).totals().utterances == 12


def test_a_bad_state_is_refused(state):
    altered = bytearray(state)
    altered[len(state) // 2] ^= 1
    for bad in b"", state[:-1], altered:
        with pytest.raises(InvalidStateError):
            Evaluation.load(bad)
    with pytest.raises(InvalidStateError):
        Stream.load(state)
    with pytest.raises(werscore.InputTypeError, match="must be bytes, not str"):
        Evaluation.load("evaluation.state")


@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_processes_return_their_shards(method, shard):
    with multiprocessing.get_context(method).Pool(2) as pool:
        first, second, joined = pool.starmap(shard, [(k, 3) for k in range(3)])
        joined.merge(second)
        joined.merge(first)
        assert pool.apply(Evaluation.report, [joined]) == shard(0, 1).report()
    with pytest.raises(RepeatedIdError):
        joined.merge(first)


@pytest.mark.parametrize(
    "twin_of", [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
)
def test_a_copy_goes_its_own_way(twin_of, scorer):
    evaluation, stream = scorer.evaluation(), scorer.stream()
    evaluation.add("a b", "a x")
    stream.set_reference("u", "a b")
    stream.push("u", "a", 1)
    evaluation_twin, stream_twin = twin_of(evaluation), twin_of(stream)
    evaluation_twin.add("a", "a")
    stream_twin.push("u", "a b", 2, final=True)
    stream.push("u", "a", 2, final=True)
    assert (evaluation.totals().hits, evaluation_twin.totals().hits) == (1, 2)
    assert (stream.totals().hits, stream_twin.totals().hits) == (1, 2)
    evaluation.close()
    with pytest.raises(werscore.ClosedError):
        twin_of(evaluation)


def test_take_starts_afresh(scorer):
    live = scorer.evaluation()
    live.add("a b", "a x", id="one")
    with pytest.raises(RepeatedIdError, match="one"):
        live.add("a b", "a x", id="one")
    window = live.take()
    assert live.totals() == Counts()
    live.add("a", "a b", id="one")
    assert (window.totals(), live.totals()) == (Counts(1, 1, 0, 0, 1, 1), Counts(1, 0, 0, 1, 1, 1))


def test_streams_finish_and_merge(scorer):
    left, right = scorer.stream(), scorer.stream()
    for stream, id, text in (left, "a", "play chess"), (right, "b", "play jazz now"):
        stream.set_reference(id, "play jazz")
        stream.push(id, text, 1, final=True)
    left.finish("a")
    with pytest.raises(RepeatedIdError):
        left.push("a", "play", 2)
    right.merge(left.take())
    assert (left.totals(), right.totals()) == (Counts(), Counts(3, 1, 0, 1, 2, 2))
    with pytest.raises(werscore.InputTypeError, match="a Stream, not Evaluation"):
        right.merge(scorer.evaluation())


@pytest.mark.parametrize(
    "more",
    [
        {},
        {"id": "é", "fields": {"room": "küche", "tenant": ""}},
        {"audio_seconds": 2, "processing_seconds": 0.5},
        {"fields": {"room": "hall" * 1000}},
        # The rest go as JSON.
        {"fields": MappingProxyType({"room": "hall"})},
        {"fields": OrderedDict(room="hall"), "audio_seconds": np.float32(2)},
        {"keywords": {"lamps": ["ışık"]}},
    ],
)
def test_every_way_to_add_takes_the_same_metadata(more, scorer):
    # Only under Turkish rules is the lower case of I the dotless one.
    texts, metadata = ("IŞIK açık", "ışık"), {"lang": "tr", "fields": {"room": "car"}, **more}
    quick, aligned, batch = (scorer.evaluation(slices=["room", "lang"]) for _ in range(3))
    assert quick.add(*texts, **metadata) == Counts(1, 0, 1, 0, 1, 1)
    assert aligned.add_aligned(*texts, **metadata) == werscore.Scorer(lang="tr").align(*texts)
    batch.add_batch(texts[:1], texts[1:], [metadata])
    assert quick.report() == aligned.report() == batch.report()


@pytest.mark.parametrize(
    "bad",
    [
        {"audio_seconds": math.nan},
        {"audio_seconds": -1},
        {"audio_seconds": True},
        {"audio_seconds": 10**400},
        {"id": 7.5},
        {"id": "\ud800"},
        {"fields": {"room": None}},
        {"fields": ["room"]},
        {"name": "a"},
    ],
)
def test_bad_metadata_adds_nothing(bad, scorer):
    evaluation = scorer.evaluation()
    with pytest.raises(werscore.Error):
        evaluation.add("a", "a", **bad)
    assert evaluation.totals() == Counts()
