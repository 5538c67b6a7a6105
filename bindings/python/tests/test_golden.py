"""The cases that every language must pass, and real output against other tools' counts."""

import csv
import json
import os
from pathlib import Path
from urllib.parse import unquote

import pytest

import werscore
from werscore import Counts, Scorer

GOLDEN = Path(__file__).resolve().parents[3] / "tests/data/golden.tsv"
LINES = GOLDEN.read_text("utf-8").split("\n")
CASES = [line.split("\t") for line in LINES if line and not line.startswith("#")]


def test_there_are_cases_of_each_kind():
    assert {case[0] for case in CASES} == {"text", "tokens", "ids"}


@pytest.mark.parametrize("case", CASES)
def test_golden(case):
    kind, config, *cells = case
    reference, hypothesis, counts, edits, normalized = map(unquote, cells)
    counts = [int(count) for count in counts.split()]
    want = Counts(*counts, 1, int(any(counts[1:])))
    scorer = Scorer(**json.loads(config))
    assert scorer.signature == Scorer.from_json(config).signature
    assert scorer.signature == Scorer(**scorer.config).signature

    if kind == "text":
        assert scorer.normalize(reference) == normalized
    else:
        token = int if kind == "ids" else str
        reference, hypothesis = (
            [token(piece) for piece in side.split("|")] if side else []
            for side in (reference, hypothesis)
        )

    def call(name, *arguments):
        return getattr(scorer, name if kind == "text" else f"{name}_{kind}")(*arguments)

    def cut(side, span):
        return side[span] if kind == "text" else "".join(map(str, range(len(side))[span]))

    assert call("score", reference, hypothesis) == want
    if kind != "tokens":
        batch = call("score_batch", [reference] * 2, [hypothesis] * 2)
        assert (list(batch), batch.total) == ([want, want], want + want)
        assert call("score_nbest", reference, [hypothesis] * 2) == (0, batch)
    alignment = call("align", reference, hypothesis)
    assert (alignment.counts, alignment.normalized_reference) == (want, normalized)
    assert edits == "|".join(
        f"{edit.op[0].upper()}:{cut(reference, edit.reference)}:{cut(hypothesis, edit.hypothesis)}"
        for edit in alignment.edits
    )


def test_the_package_has_the_dictionaries():
    # "We like music" without "like".
    counts = Scorer(unit="segment").score("我们喜欢音乐", "我们音乐")
    assert counts == Counts(2, 0, 1, 0, 1, 1)


def read_kaldi_text(path):
    rows = (line.partition(" ") for line in path.read_text("utf-8").splitlines())
    return {key: text for key, _, text in rows}


@pytest.mark.skipif("WERSCORE_DATA" not in os.environ, reason="WERSCORE_DATA is not set")
def test_librispeech():
    data = Path(os.environ["WERSCORE_DATA"])
    table = csv.DictReader((data / "expected.tsv").read_text().splitlines(), delimiter="\t")
    rows = [row for row in table if row["ref"].startswith("librispeech/")]
    assert rows
    for row in rows:
        references, hypotheses = (read_kaldi_text(data / row[side]) for side in ("ref", "hyp"))
        sides = references.values(), [hypotheses[key] for key in references]
        config = {key: row[key] for key in ("preset", "unit", "convention")}
        names = "substitutions", "deletions", "insertions", "reference_length"
        want = [int(row[name]) for name in names]
        total = Scorer(**config).score_batch(*sides).total
        assert [getattr(total, name) for name in names] == want, row
        assert werscore.wer(*sides, **config) == sum(want[:3]) / want[3]
