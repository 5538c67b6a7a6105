"""Files, folders and baselines."""

import json
import re
from typing import get_args

import pytest

import werscore
from werscore import InvalidArgumentError, InvalidConfigError, InvalidFileError, check_baseline


@pytest.fixture
def folder(tmp_path):
    def write(name, *texts):
        (tmp_path / name).mkdir()
        for stem, text in zip("abé", texts, strict=False):
            (tmp_path / name / f"{stem}.txt").write_text(text)
        return tmp_path / name

    return write


@pytest.fixture
def said(folder):
    return folder("dit é", "Turn the lights on.", "Stop", "Play jazz")


@pytest.fixture
def heard(folder):
    return folder("heard", "turn the light on", "stop now")


def split(report):
    return [report["totals"][key] for key in ("hits", "substitutions", "deletions", "insertions")]


def test_one_call_scores_two_folders(scorer, folder, said, heard):
    with pytest.raises(InvalidFileError, match="`missing"):
        scorer.score_files(said, heard)
    report = scorer.score_files(said, str(heard), missing="empty")
    assert split(report) == [4, 1, 2, 1]
    assert report["unpaired"]["scored_as_empty"] == 1
    assert scorer.score_files(said, heard, missing="skip")["rows"]["skipped"] == 1
    other = folder("语音", "Turn the light on.", "Stop", "Play jazz")
    assert split(scorer.score_files(said, heard, missing="empty", also_ref=[other])) == [5, 0, 2, 1]
    with pytest.raises(werscore.InputTypeError, match="must be a path"):
        scorer.score_files(["a"], ["a"])


def test_a_table_gives_its_slices_and_notes(scorer, tmp_path):
    table = tmp_path / "both.csv"
    table.write_text("id,reference,hypothesis,room\nu1,go on,go,\nu2,no,no,\n")
    report = scorer.score_files(table, analysis={"slices": ["room"]})
    assert split(report) == [2, 0, 1, 0]
    assert any('"room"' in note for note in report["notes"])


def test_a_corpus_is_added_to_an_evaluation(scorer, said, heard):
    corpus, evaluation = scorer.read_corpus(said, heard, missing="empty"), scorer.evaluation()
    assert (len(corpus), len(corpus.rows()), corpus.summary["format"]) == (3, 3, "folder")
    assert corpus.rows(2) == [
        {"id": "é", "reference": "Play jazz", "hypothesis": None, "fields": {}}
    ]
    evaluation.add("yes", "yes")
    assert evaluation.add_corpus(corpus)["unpaired"]["scored_as_empty"] == 1
    assert split(evaluation.report()) == [5, 1, 2, 1]
    with pytest.raises(InvalidArgumentError, match="signature"):
        werscore.Scorer(preset="raw").evaluation().add_corpus(corpus)
    corpus.close()
    with pytest.raises(werscore.ClosedError):
        evaluation.add_corpus(corpus)


def test_the_typed_options_are_the_librarys(scorer):
    def known(**options):
        with pytest.raises(InvalidConfigError) as caught:
            scorer.score_files("absent", **options)
        return set(re.findall(r"`([\w-]+)`", str(caught.value))) - {"nonsense"}

    keys = werscore.ReadOptions.__annotations__
    assert known(nonsense=1) == set(keys)
    assert known(format="nonsense") == set(get_args(keys["format"]))


def test_a_baseline_is_checked(scorer, said, heard):
    worse = scorer.score_files(said, heard, missing="empty")
    perfect = scorer.score_files(said, said)
    assert check_baseline(perfect, worse) is None
    assert check_baseline(worse, worse) is None
    rise = "WER 57.14% (4 errors) is above the 0.00% (0) of the baseline"
    assert check_baseline(worse, perfect) == rise
    for baseline, cause in [
        (scorer.score_files(heard, heard), "another test set"),
        (werscore.Scorer(preset="raw").score_files(said, said), "another signature.*`config`"),
        ({**perfect, "schema": 99}, "needs a newer werscore"),
        (scorer.config, "not the JSON report of one system"),
    ]:
        with pytest.raises(InvalidArgumentError, match=cause):
            check_baseline(worse, baseline)


def test_a_report_of_the_first_release_opens(root):
    stored = json.loads((root / "tests/data/report-schema-1.json").read_text("utf-8"))
    data = root / "examples/data"
    report = werscore.Scorer(**stored["config"]).score_files(data / "ref.txt", data / "hyp.txt")
    assert check_baseline(stored, stored) is None
    with pytest.raises(InvalidArgumentError, match="rules changed since werscore"):
        check_baseline(report, stored)
