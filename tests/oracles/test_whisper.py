"""Both Whisper presets against openai-whisper."""

import json
import unicodedata
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from importlib import metadata

import pytest
import whisper_lines
from werbench import whisper


def oracle(preset, line):
    return whisper.normaliser(preset)(line)


@pytest.fixture(params=["whisper-en", "whisper-basic"])
def check(request, normalize):
    def run(lines):
        assert lines
        ours = normalize(lines, "--preset", request.param)
        with ProcessPoolExecutor() as workers:
            theirs = workers.map(partial(oracle, request.param), lines, chunksize=500)
            wrong = [row for row in zip(lines, ours, theirs, strict=True) if row[1] != row[2]]
        shortest = sorted(wrong, key=lambda row: len(row[0]))[:10]
        assert not shortest, f"{len(wrong)} differ:\n" + "\n".join(map(ascii, shortest))

    return run


def test_generated_lines(check):
    check(list(whisper_lines.generate(200_000)))


def test_every_line_of_real_data(check, data):
    lines = set()
    for path in filter(lambda path: path.is_file(), data.rglob("*")):
        for line in path.read_bytes().splitlines():
            lines.add(
                line.decode("gb18030" if path.name.startswith("mand_") else "utf-8", "replace")
            )
    check(sorted(lines))


@pytest.mark.skipif(unicodedata.unidata_version != "14.0.0", reason="needs Python 3.11's Unicode")
def test_every_character(check):
    # Its own fate, then whether it is a letter, a digit or a space, then its part in casing.
    probes = [f"a{c}um {c},1 {c}'x ΑΣ{c} {c}Σ" for c in whisper_lines.characters()]
    check([" x ".join(probes[at : at + 8]) for at in range(0, len(probes), 8)])


def test_every_spelling(check):
    pairs = metadata.distribution("openai-whisper").locate_file("whisper/normalizers/english.json")
    check([f"{british} {american}" for british, american in json.loads(pairs.read_text()).items()])


def test_huge_numbers(check):
    check(
        [
            "9" * 4000 + " thousand",
            "9" * 60 + " decillion nine hundred ninety nine decillion",
            *("one " * count + "million" for count in (4290, 4301)),
            *("one point five " + "oh " * count + "million" for count in (4299, 4300)),
        ]
    )


def test_a_number_too_long_for_python_is_kept(normalize):
    digits = "9" * 1_000_000
    assert normalize([digits + " dollars"], "--preset", "whisper-en") == ["$" + digits]
