"""Forms, case folding and graphemes against Unicode's own test files."""

import bz2
import json
import subprocess
import unicodedata
from pathlib import Path

import pytest
import regex
from conftest import COMMAND

FOLDER = Path("/usr/share/unicode")
pytestmark = pytest.mark.skipif(
    not (FOLDER / "CaseFolding.txt").is_file(), reason="unicode-data is not installed"
)

# White space parts words, and these forms drop invisible characters.
NOT_IN_WORDS = regex.compile(r"[\s\x00-\x1f\p{Default_Ignorable_Code_Point}]")

# Thai and Lao AM in two characters, and a mark of theirs typed twice.
MENDED = regex.compile(r"\u0e4d\u0e32|\u0ecd\u0eb2|([\u0e31-\u0ecc])\1")


def rows(text):
    lines = (line.split("#")[0].strip() for line in text.splitlines())
    return [line for line in lines if line and not line.startswith("@")]


def spell(points):
    return "".join(chr(int(point, 16)) for point in points.split())


def forms():
    """Source, NFC, NFD, NFKC and NFKD."""
    text = bz2.decompress((FOLDER / "NormalizationTest.txt.bz2").read_bytes()).decode()
    cases = [[spell(cell) for cell in row.split(";")[:5]] for row in rows(text)]
    cases = [case for case in cases if not MENDED.search(" ".join(case))]
    return [case for case in cases if not NOT_IN_WORDS.search("".join(case))]


def differences(normalize, cases, *options):
    found = normalize([text for text, _ in cases], "--preset", "raw", *options)
    return [case for case, text in zip(cases, found, strict=True) if text != case[1]]


def test_nfc(normalize):
    cases = [(case[at], case[1 if at < 3 else 3]) for case in forms() for at in range(5)]
    assert len(cases) > 90_000
    assert differences(normalize, cases, "--form", "nfc") == []


def test_nfkc_but_for_the_forms_that_carry_a_value(normalize):
    kept = regex.compile(r"[\p{No}\p{Sk}⁺-⁾₊-₎™℠№″\u0e33\u0eb3]")
    # These are given one form, which Unicode does not do.
    unified = regex.compile(r"[œșțȘȚײ]")
    cases = [case for case in forms() if not kept.search(case[0]) and not unified.search(case[3])]
    cases = [(text, case[3]) for case in cases for text in case]
    assert len(cases) > 90_000
    assert differences(normalize, cases, "--form", "nfkc") == []


def test_full_case_folding(normalize):
    table = [row.split("; ") for row in rows((FOLDER / "CaseFolding.txt").read_text("utf-8"))]
    cases = [(spell(row[0]), spell(row[2].rstrip(";"))) for row in table if row[1] in "CF"]
    cases = [(text, unicodedata.normalize("NFC", folded)) for text, folded in cases]
    assert len(cases) > 1_500
    found = differences(normalize, cases, "--case", "fold", "--form", "nfc")
    assert found == [("İ", "i\u0307")]


def test_grapheme_boundaries(tmp_path):
    text = (FOLDER / "auxiliary/GraphemeBreakTest.txt").read_text("utf-8")
    cases = [
        [spell(part.replace("\N{MULTIPLICATION SIGN}", "")) for part in row.split("÷")[1:-1]]
        for row in rows(text)
    ]
    # Debian's file is of Unicode 15, in which U+2701 was still a pictograph.
    cases = [case for case in cases if not regex.search(r"[\s\u2701]", "".join(case))]
    assert len(cases) > 400
    path = tmp_path / "cases.jsonl"
    pairs = ({"reference": "".join(case), "hypothesis": ""} for case in cases)
    path.write_text("\n".join(map(json.dumps, pairs)))
    counts = tmp_path / "counts.jsonl"
    options = ["--preset", "raw", "--unit", "grapheme", "--utterances", counts]
    subprocess.run([COMMAND, "score", path, *options], check=True, capture_output=True)
    found = [json.loads(line)["counts"]["errors"] for line in counts.read_bytes().splitlines()]
    assert [case for case, count in zip(cases, found, strict=True) if count != len(case)] == []
