"""Parquet from pyarrow and xlsx from openpyxl."""

import datetime
import random
import subprocess
import zipfile

import openpyxl
import pyarrow
import pytest
from conftest import COMMAND
from pyarrow import parquet
from test_formats import counts, texts

HEADER = ["id", "reference", "hypothesis"]
ROWS = [HEADER, [1, 'say "yes"\nnow', 'say "yes" no'], [2, 911, "911"]]
# One of the four words is wrong.
COUNTS = [1, 0, 0, 4]


def run(*arguments):
    return subprocess.run([COMMAND, "score", *arguments], capture_output=True, text=True)


def refusal(*arguments):
    done = run(*arguments)
    assert (done.returncode, done.stdout) == (2, ""), done.stderr
    return done.stderr


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def edit(path, address, value, number_format="General"):
    book = openpyxl.load_workbook(path)
    book["a"][address] = value
    book["a"][address].number_format = number_format
    book.save(path)
    return path


@pytest.fixture(params=["librispeech/dev_other/hyp.txt", "earnings21/hyp.rev_kaldi.txt"])
def real(request, data):
    """Rows of an id and both texts, and their counts as Kaldi text."""
    paths = [(data / request.param).with_name("ref.txt"), data / request.param]
    references, hypotheses = map(texts, paths)
    rows = [[n, " ".join(words), " ".join(hypotheses[n])] for n, words in references.items()]
    return rows, counts(*paths)


@pytest.mark.parametrize(
    "options",
    [
        {"compression": "snappy"},
        {"compression": "zstd", "data_page_version": "2.0", "row_group_size": 1500},
        {"compression": "gzip", "use_dictionary": False},
    ],
)
def test_real_parquet(real, options, tmp_path):
    rows, expected = real
    table = pyarrow.Table.from_pylist([dict(zip(HEADER, row, strict=True)) for row in rows])
    parquet.write_table(table, tmp_path / "data", **options)
    assert counts(tmp_path / "data") == expected


@pytest.mark.parametrize("real", ["librispeech/dev_other/hyp.txt"], indirect=True)
def test_real_xlsx(real, tmp_path):
    rows, expected = real
    assert counts(workbook(tmp_path / "data", a=[HEADER, *rows])) == expected


def test_a_data_set_pairs_by_the_path_of_its_audio(tmp_path):
    rows = [
        {
            "audio": {"bytes": b"\xff" * 9999, "path": path},
            "tokens": [1, 2],
            "text": text,
            "age": 7,
        }
        for path, text in [("a1.wav", "open up"), ("a2.wav", "stop")]
    ]
    parquet.write_table(pyarrow.Table.from_pylist(rows), tmp_path / "ref.parquet")
    (tmp_path / "hyp.csv").write_text("path,text\na2.wav,stop\na1.wav,open it\n")
    assert counts(tmp_path / "ref.parquet", tmp_path / "hyp.csv", "--slice", "age") == [
        1,
        0,
        0,
        3,
    ]


def test_a_null_text_is_refused(tmp_path):
    table = pyarrow.table({"reference": ["a", "b"], "hypothesis": ["a", None]})
    parquet.write_table(table, tmp_path / "a.parquet")
    assert "hypothesis" in refusal(tmp_path / "a.parquet")


def test_a_sheet_follows_the_rules_of_csv(tmp_path):
    rows = [
        ["Results, March"],
        [],
        *([None, *row] for row in ROWS[:2]),
        [],
        [None, *ROWS[2]],
    ]
    assert counts(workbook(tmp_path / "a.xlsx", a=rows)) == COUNTS
    assert "total" in refusal(workbook(tmp_path / "a.xlsx", a=[*ROWS, ["Total"]]))


def test_one_of_several_sheets_must_be_named(tmp_path):
    path = workbook(tmp_path / "a.xlsx", old=ROWS[:2], new=ROWS)
    assert "--rows-key" in refusal(path)
    assert counts(path, "--rows-key", "new") == COUNTS


@pytest.mark.parametrize(
    ("value", "number_format"),
    [
        (datetime.date(2020, 3, 4), "m/d"),
        (0.05, "0%"),
        (7, "000"),
        ("#NAME?", "General"),
    ],
)
def test_text_that_the_spreadsheet_converted_is_refused(value, number_format, tmp_path):
    path = workbook(tmp_path / "a.xlsx", a=ROWS)
    edit(path, "D1", "day")
    assert counts(edit(path, "D3", value, number_format)) == COUNTS
    assert "cell B3" in refusal(edit(path, "B3", value, number_format))


def test_a_formula_that_was_never_calculated_is_refused(tmp_path):
    assert "cell C3" in refusal(edit(workbook(tmp_path / "a.xlsx", a=ROWS), "C3", "=B3"))


def test_files_that_expand_too_far_are_refused(tmp_path):
    path = workbook(tmp_path / "a.xlsx", a=ROWS)
    assert "XFD1048576 is past the limit" in refusal(edit(path, "XFD1048576", "x"))
    with (
        zipfile.ZipFile(workbook(path, a=ROWS), "a", zipfile.ZIP_DEFLATED, compresslevel=6) as book,
        book.open("xl/large.xml", "w") as part,
    ):
        for _ in range(257):
            part.write(bytes(1 << 20))
    assert "256 MiB" in refusal(path)
    column = pyarrow.DictionaryArray.from_arrays([0] * 300, ["a " * (1 << 19)])
    parquet.write_table(pyarrow.table({"text": column}), tmp_path / "a.parquet")
    assert "256 MiB" in refusal(tmp_path / "a.parquet")


@pytest.mark.parametrize("name", ["a.parquet", "a.xlsx"])
def test_damage_is_never_a_crash(name, tmp_path):
    path = tmp_path / name
    if name == "a.xlsx":
        workbook(path, a=ROWS)
    else:
        table = pyarrow.table({"id": [1, 2], "reference": ["a b", "c"], "hypothesis": ["a", "c"]})
        parquet.write_table(table, path, compression="none", store_schema=False)
    whole = path.read_bytes()
    path.write_bytes(whole[:-30])
    assert "not a whole" in refusal(path)
    seeded = random.Random(1)
    for _ in range(300):
        damaged = bytearray(whole)
        damaged[seeded.randrange(len(whole))] = seeded.choice([0, 1, 0x7F, 0xFF])
        path.write_bytes(damaged)
        done = run(path)
        assert done.returncode in (0, 2) and "panicked" not in done.stderr, done.stderr
