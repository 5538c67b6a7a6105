"""`evaluate` on every kind of table, and what its results show."""

import json
import pickle
import re
import shutil
import sys

import datasets
import nbclient
import nbformat
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import werscore

COLUMNS = {
    "id": [7, 8, 9],
    "said": ["Take paracetamol daily.", "Stop", "Costs $5 or $6"],
    "heard": ["take para set a mole daily", "stop", "<b>costs $5 or $6"],
    "age": [30, None, 30],
    "terms": [["paracetamol"], [], ["costs"]],
    "audio": [{"path": "a.wav"}, {"path": "b.wav"}, {"path": "c.wav"}],
}
NAMED = {"reference": "said", "hypothesis": "heard", "preset": "raw", "case": "fold"}
TABLES = {
    "dict": lambda: COLUMNS,
    "records": lambda: pd.DataFrame(COLUMNS).to_dict("records"),
    "pandas": lambda: pd.DataFrame(COLUMNS).set_index("id"),
    "polars": lambda: pl.DataFrame(COLUMNS),
    "arrow": lambda: pa.concat_tables([pa.table(COLUMNS)[:1], pa.table(COLUMNS)[1:]]),
    "datasets": lambda: datasets.Dataset.from_dict(COLUMNS).select([2, 0, 1]),
}


@pytest.mark.parametrize("kind", TABLES)
def test_every_table_gives_the_same(kind):
    result = werscore.evaluate(TABLES[kind](), slices="age", keywords="terms", **NAMED)
    # "daily." and "paracetamol" are substituted with 3 insertions, and "<b>costs" too.
    assert (result.rate, result.counts.insertions) == (6 / 8, 3)
    assert [(it["value"], it["rate"]) for it in result["slices"]["age"]] == [
        ("30", 6 / 7),
        (None, 0),
    ]
    assert list(result.keywords()["term"]) == ["costs", "paracetamol"]
    rows = result.utterances()
    assert isinstance(rows, pl.DataFrame if kind == "polars" else pd.DataFrame)
    assert dict(zip(rows["id"], rows["errors"], strict=True)) == {"7": 5, "8": 0, "9": 1}
    assert str(result.alignment(8)) == "REF: stop\nHYP: stop"


def test_lists_and_paths(root):
    said, heard = pa.chunked_array([["a b"], ["c d"]]), pl.Series(["a b", "c"])
    assert werscore.evaluate(said, heard).rate == werscore.wer(said, heard) == 0.25
    assert werscore.evaluate(predictions=heard, references=said).rate == 0.25
    assert werscore.wer(predictions=heard, references=said) == 0.25
    data = root / "examples/data"
    assert werscore.evaluate(data / "ref.txt", str(data / "hyp.txt")).rate == 4 / 31
    assert werscore.evaluate(data / "results/tiny/radio.jsonl").rate == 1 / 11


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ((["a", "b"], ["a"]), {}, "differ in length"),
        ((["a", "b"], ["a", None]), {}, "row 2"),
        ((["a"], "hyp.txt"), {}, "two paths or two lists"),
        ((["a"],), {}, "expected a table"),
        ((COLUMNS,), {"reference": "said", "hypothesis": "hurd"}, "hurd"),
        ((COLUMNS,), {**NAMED, "slices": "sex"}, "no field"),
        ((COLUMNS,), {**NAMED, "presett": "raw"}, "presett"),
    ],
)
def test_mistakes_are_named(arguments, options, message):
    with pytest.raises(werscore.Error, match=message):
        werscore.evaluate(*arguments, **options)


def test_a_result_shows_itself_and_text_stays_text(tmp_path):
    result = werscore.evaluate(COLUMNS, keywords=["costs"], **NAMED)
    assert str(result).startswith("WER 75.00%\n")
    for html in result._repr_html_(), result.alignment(9)._repr_html_():
        assert "&#60;b&#62;costs" in html
        assert not re.search(r"<b>|[^>]\$", html)
    assert result.page(tmp_path / "r.html", title="Drugs") == (tmp_path / "r.html").read_text(
        "utf-8"
    )
    assert list(result.explain()["forgiven"])[1:] == [2]
    phrases = result.errors().query("kind == 'phrase'")
    assert list(phrases["reference"]) == ["paracetamol daily."]
    assert json.loads(json.dumps(result.report))["rate"] == 0.75


def test_named_systems_are_ranked():
    table = pd.DataFrame({"text": ["a b"] * 9, "old": ["a"] * 9, "new": ["a b"] * 9})
    ranking = werscore.evaluate(table, hypothesis=["old", "new"])
    rows = ranking.ranking()[["system", "rank", "tier", "rate"]].to_numpy().tolist()
    assert rows == [["new", 1, 1, 0], ["old", 2, 2, 0.5]]
    assert (ranking.best, ranking.systems["old"].rate) == ("new", 0.5)
    assert "new is the best" in str(ranking)
    assert "new is the best" in ranking.page()
    again = werscore.compare({name: it.evaluation for name, it in ranking.systems.items()})
    assert again["ranking"] == ranking["ranking"]
    with pytest.raises(werscore.InvalidArgumentError, match="needs the texts"):
        again.page()


def test_a_leaderboard(scorer, root):
    board = scorer.score_leaderboard(root / "examples/data/results/{system}/{set}.jsonl")
    assert [(it["name"], it["rank"]) for it in board["systems"]] == [
        ("large", 1),
        ("tiny", 2),
        ("draft", None),
    ]
    assert "| draft | none |" in werscore.render(board, style="markdown")


def test_tokens_and_ids_print(scorer):
    assert str(scorer.align_tokens(["A", "b"], ["A"])) == "REF: A b\nHYP: A *\n       D"
    assert str(scorer.align_ids([5], [6])) == "REF: #0\nHYP: #0\n     S"


def test_integer_ids_and_fields(scorer):
    evaluation = scorer.evaluation(slices=["age"])
    evaluation.add("a", "b", id=1, fields={"age": 30})
    evaluation.add_batch(["a"], ["a"], [{"id": 2, "fields": {"age": pd.Series([30])[0]}}])
    assert [(it["value"], it["rate"]) for it in evaluation.report()["slices"]["age"]] == [
        ("30", 0.5)
    ]
    with pytest.raises(werscore.RepeatedIdError):
        evaluation.add("a", "a", id="2")


def test_a_running_rate_pools_its_batches():
    metric = werscore.ErrorRate(preset="raw")
    metric.update(["a"], ["b"])
    metric.update(predictions=["a b c"], references=["a b c"])
    assert pickle.loads(pickle.dumps(metric)).compute() == metric.compute() == 0.25
    metric.reset()
    metric.update("a b", "a")
    assert metric.compute() == 0.5


def test_the_notebook(root, tmp_path, monkeypatch):
    shutil.copytree(root / "examples/data", tmp_path / "data")
    notebook = nbformat.read(root / "examples/compare.ipynb", 4)
    monkeypatch.setenv("PATH", sys.prefix + "/bin", prepend=":")
    nbclient.execute(notebook, cwd=tmp_path)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert sum(len(cell.source.splitlines()) for cell in cells) < 20
    summary, ranking, slices, keywords, alignment = (
        cell.outputs[0].data["text/html"] for cell in cells[:5]
    )
    assert "new cannot be told from old" in summary
    assert ranking.index("new") < ranking.index("old")
    assert "caller" in slices
    assert "remainder" in keywords
    assert "<del>move</del> <ins>prove</ins>" in alignment
    assert "Front desk calls" in (tmp_path / "report.html").read_text("utf-8")
