"""Threads, signals, processes, pickles and exit."""

import copy
import gc
import multiprocessing
import pickle
import random
import signal
import subprocess
import sys
import textwrap
import threading
import time
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import pytest

import werscore
from werscore import CancelledError, ClosedError, Counts, Job, Scorer

# Enough pairs to start the scorer's threads. Each has one substitution in four words.
PAIRS = 20_000
BATCH = ["turn the lights on"] * PAIRS, ["turn the light on"] * PAIRS
TOTAL = Counts(3 * PAIRS, PAIRS, 0, 0, PAIRS, PAIRS)
PATIENCE = 60


def unrelated(length):
    return ["".join(random.Random(seed).choices("abcdefgh", k=length)) for seed in (1, 2)]


def wait_for_start(job):
    deadline = time.monotonic() + PATIENCE
    while job.progress == 0:
        assert time.monotonic() < deadline
        time.sleep(0.001)


def test_another_thread_runs_watches_and_cancels():
    job = Job()
    with ThreadPoolExecutor() as pool:
        call = pool.submit(Scorer(unit="char").score, *unrelated(1_000_000), job=job)
        wait_for_start(job)
        job.cancel()
        assert isinstance(call.exception(), CancelledError)
    assert 0 < job.progress < 1


def test_adding_does_not_wait_for_a_report(scorer):
    job, evaluation = Job(), scorer.evaluation(draws=1_000_000)
    rows = range(1, 2000)
    evaluation.add_batch(
        ["a " * (row % 97 + 1) for row in rows], ["a " * (row % 89) for row in rows]
    )
    with ThreadPoolExecutor() as pool:
        report = pool.submit(evaluation.report, job=job)
        for added in range(1, 21):
            time.sleep(0.005)
            evaluation.add("a", "b")
            assert evaluation.totals().utterances == len(rows) + added
        job.cancel()
        # Had it held the GIL or the evaluation, the report would have ended before the cancel.
        assert isinstance(report.exception(), CancelledError)


def test_every_call_takes_its_job(scorer):
    job, evaluation = Job(), scorer.evaluation()
    job.cancel()
    evaluation.add("a", "b")
    turns = [{"session_id": "s", "speaker": "ann", "words": "a"}]
    for call, *arguments in [
        (scorer.score, "a", "b"),
        (scorer.score_tokens, ["a"], ["b"]),
        (scorer.score_ids, [1], [2]),
        (scorer.score_batch, ["a"], ["b"]),
        (scorer.score_batch_ids, [[1]], [[2]]),
        (scorer.score_nbest, "a", ["b"]),
        (scorer.score_nbest_ids, [1], [[2]]),
        (scorer.align, "a", "b"),
        (scorer.align_tokens, ["a"], ["b"]),
        (scorer.align_ids, [1], [2]),
        (scorer.score_meetings, turns, turns),
        (evaluation.add, "a", "b"),
        (evaluation.add_aligned, "a", "b"),
        (evaluation.report,),
        (werscore.compare, evaluation, evaluation),
    ]:
        with pytest.raises(CancelledError):
            call(*arguments, job=job)


# The second is a small input that is slow all the same.
@pytest.mark.parametrize(("convention", "length"), [("standard", 1_000_000), ("sclite", 100_000)])
def test_ctrl_c_stops_a_long_pair(convention, length):
    scorer, job, texts = Scorer(unit="char", convention=convention), Job(), unrelated(length)

    def interrupt():
        wait_for_start(job)
        signal.raise_signal(signal.SIGINT)

    # A shell starts a background job with SIGINT ignored.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with ThreadPoolExecutor() as pool, pytest.raises(KeyboardInterrupt):
            pool.submit(interrupt)
            scorer.score(*texts, job=job)
    finally:
        signal.signal(signal.SIGINT, previous)
    assert job.progress < 1
    assert scorer.score("ab", "ac").errors == 1


def test_a_call_keeps_its_lists_and_its_scorer():
    scorer, job, pairs = Scorer(unit="char", threads=1), Job(), 400
    # The lists hold the only references to these strings, and no two sides share a letter.
    references = ["ab" * (2000 + row) for row in range(pairs)]
    hypotheses = ["cd" * (2000 + row) for row in range(pairs)]
    letters = sum(map(len, references))
    with ThreadPoolExecutor() as pool:
        call = pool.submit(scorer.score_batch, references, hypotheses, job=job)
        wait_for_start(job)
        scorer.close()
        references.clear()
        hypotheses.clear()
        hypotheses += ["x" * (4000 + row) for row in range(2 * pairs)]
        assert call.result().total == Counts(0, letters, 0, 0, pairs, pairs)
    with pytest.raises(ClosedError, match="Scorer is closed"):
        scorer.score("a", "a")


def test_close_races_with_calls():
    def until_closed(call, started):
        assert call(*BATCH).total == TOTAL
        started.wait(PATIENCE)
        with pytest.raises(ClosedError):
            while True:
                assert call(*BATCH).total == TOTAL

    for _ in range(5):
        scorer, started = Scorer(threads=2), threading.Barrier(5)
        evaluation = scorer.evaluation(draws=0, top=0)
        calls = [scorer.score_batch, evaluation.add_batch] * 2
        with ThreadPoolExecutor(len(calls)) as pool:
            running = [pool.submit(until_closed, call, started) for call in calls]
            started.wait(PATIENCE)
            scorer.close()
            evaluation.close()
        for call in running:
            call.result()


def test_pickles(root):
    scorer = Scorer(preset="spoken", lang="en", replace={"gonna": "going to"}, threads=3)
    for twin in pickle.loads(pickle.dumps(scorer)), copy.copy(scorer), copy.deepcopy(scorer):
        assert twin.signature == scorer.signature
        assert twin.score("gonna be twenty", "going to be 20").errors == 0
        twin.close()
    for result in scorer.score_nbest("a", ["b", "a"]), scorer.align("a b", "a c"):
        assert pickle.loads(pickle.dumps(result)) == result
    with pytest.raises(TypeError, match="cannot pickle or copy the Corpus"):
        pickle.dumps(scorer.read_corpus(*[root / "examples/data/ref.txt"] * 2))


@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
@pytest.mark.parametrize("method", ["fork", "spawn", "forkserver"])
def test_processes_after_the_parent_used_its_threads(method, scorer):
    assert scorer.score_batch(*BATCH).total == TOTAL
    assert werscore.wer(*BATCH, threads=2) == 1 / 4
    with multiprocessing.get_context(method).Pool(1) as pool:
        assert pool.apply_async(scorer.score_batch, BATCH).get(PATIENCE).total == TOTAL
        assert pool.apply_async(werscore.wer, BATCH, {"threads": 2}).get(PATIENCE) == 1 / 4
        with pytest.raises(werscore.InputTypeError) as caught:
            pool.apply_async(werscore.wer, (["a", None], ["a", "b"])).get(PATIENCE)
    assert caught.value.item == 1


def run(program):
    command = [sys.executable, "-X", "dev", "-W", "ignore", "-c", textwrap.dedent(program)]
    child = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    return child.returncode, child.stdout, child.stderr


def test_a_forked_child_uses_and_frees_the_parents_scorer():
    assert run("""
        import os, werscore
        scorer, batch = werscore.Scorer(threads=2), (["a b c"] * 99_000, ["a b d"] * 99_000)
        scorer.score_batch(*batch)
        if child := os.fork():
            assert os.waitpid(child, 0)[1] == 0
        print(scorer.score_batch(*batch).total.errors)
        scorer.close()
    """) == (0, "99000\n99000\n", "")


def test_exit_with_live_scorers_and_calls_in_flight():
    assert run("""
        import random, threading, time, werscore
        scorer, job = werscore.Scorer(unit="char", threads=2), werscore.Job()
        evaluation, stream = scorer.evaluation(), scorer.stream()
        texts = ["".join(random.choices("abcdefgh", k=1_000_000)) for _ in range(2)]

        def batches():
            while True:
                scorer.score_batch(["a b c"] * 9999, ["a b d"] * 9999)

        for work in batches, lambda: scorer.score(*texts, job=job):
            threading.Thread(target=work, daemon=True).start()
        while job.progress == 0:
            time.sleep(0.001)
        print("leaving")
    """) == (0, "leaving\n", "")


def test_calls_leave_nothing_behind(scorer):
    def calls():
        texts = [f"word {number}" for number in range(20)]
        scorer.score_batch(texts, texts).columns()
        scorer.score_nbest(texts[0], texts)
        scorer.align_tokens(texts, texts)
        scorer.evaluation().add_batch(texts, texts)
        for bad in [*texts[1:], None], texts[1:]:
            with pytest.raises(werscore.Error):
                scorer.score_batch(texts, bad)

    def traced_after(rounds):
        for _ in range(rounds):
            calls()
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        before = traced_after(100)
        # The smallest object is larger than this, so one leak a round would show.
        assert traced_after(1000) - before < 1000 * 16
    finally:
        tracemalloc.stop()
