"""Real transcripts, written out by Whisper's writers and others, score as plain text does."""

import json
import runpy
import subprocess
from importlib import metadata

import pytest
from conftest import COMMAND

WHISPER = runpy.run_path(metadata.distribution("openai-whisper").locate_file("whisper/utils.py"))
WRAPPED = {"max_line_width": 20, "max_line_count": 2}


def counts(*arguments):
    command = [COMMAND, "score", *arguments, "--json", "--preset", "raw"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    totals = json.loads(done.stdout)["totals"]
    return [totals[key] for key in ("substitutions", "deletions", "insertions", "reference_length")]


def texts(path):
    return {words[0]: words[1:] for words in map(str.split, path.read_text().splitlines())}


def result(words):
    """What Whisper would return for timed words, in segments of nine."""
    groups = [words[at : at + 9] for at in range(0, len(words), 9)]
    segments = [
        {
            "start": group[0]["start"],
            "end": group[-1]["end"],
            "text": "".join(word["word"] for word in group),
            "words": group,
        }
        for group in groups
    ]
    return {"segments": segments}


def by_whisper(extension, **options):
    def write(path, words):
        WHISPER["get_writer"](extension, path.parent)(result(words), f"{path}.wav", options)

    return write


def console(path, words):
    time = WHISPER["format_timestamp"]
    segments = result(words)["segments"]
    lines = [f"[{time(s['start'])} --> {time(s['end'])}] {s['text']}\n" for s in segments]
    path.with_suffix(".txt").write_text("".join(lines))


def nlp(path, words):
    lines = [f"{w['word'].strip()}|1|{w['start']}|{w['end']}||LC|[]\n" for w in words]
    header = "token|speaker|ts|endTs|punctuation|case|tags\n"
    path.with_suffix(".nlp").write_text(header + "".join(lines))


def rolling(path, words):
    """The layout of YouTube's automatic captions, with three words a line."""
    cues, above = ["WEBVTT\n"], " "
    for at in range(0, len(words), 3):
        line = "".join(word["word"] for word in words[at : at + 3]).strip()
        start, scroll, end = map(WHISPER["format_timestamp"], (at, at + 2.99, at + 3))
        cues += [
            f"{start} --> {scroll}\n{above}\n{line}\n",
            f"{scroll} --> {end}\n{line}\n \n",
        ]
        above = line
    path.with_suffix(".vtt").write_text("\n".join(cues))


WRITERS = {
    "srt": by_whisper("srt"),
    "vtt": by_whisper("vtt", **WRAPPED),
    "a word a cue": by_whisper("srt", max_words_per_line=1),
    "highlighted srt": by_whisper("srt", highlight_words=True, **WRAPPED),
    "highlighted vtt": by_whisper("vtt", highlight_words=True),
    "tsv": by_whisper("tsv"),
    "console": console,
    "nlp": nlp,
    "rolling": rolling,
}


@pytest.fixture
def librispeech(data):
    return [data / "librispeech/dev_other" / name for name in ("ref.txt", "hyp.txt")]


@pytest.fixture
def call(data, tmp_path):
    """The reference of an Earnings-21 call, its ctm's words, and their counts as plain text."""
    ctm = (data / "earnings21/4320211.rev_kaldi.ctm").read_text().splitlines()
    words = [
        {"word": f" {word}", "start": float(start), "end": float(start) + float(length)}
        for _, _, start, length, word, *_ in map(str.split, ctm)
    ]
    words.sort(key=lambda word: word["start"])
    reference, plain = tmp_path / "ref.txt", tmp_path / "plain.txt"
    reference.write_text(" ".join(texts(data / "earnings21/ref.txt")["4320211"]))
    plain.write_text("".join(word["word"] for word in words))
    return reference, words, counts(reference, plain, "--format", "lines")


@pytest.mark.parametrize("writer", WRITERS)
def test_a_folder_of_utterances(writer, librispeech, tmp_path):
    reference, hypothesis = librispeech
    for name, words in texts(hypothesis).items():
        timed = [
            {
                "word": f" {word}",
                "start": at / 2,
                "end": at / 2 + (0.5 if at % 3 else 0.3),
            }
            for at, word in enumerate(words)
        ]
        WRITERS[writer](tmp_path / name, timed)
    assert counts(reference, tmp_path) == counts(reference, hypothesis)


@pytest.mark.parametrize("writer", WRITERS)
def test_a_long_recording(writer, call, tmp_path):
    reference, words, expected = call
    WRITERS[writer](tmp_path / "call", words)
    assert counts(reference, *tmp_path.glob("call.*")) == expected


def test_rttm(librispeech, tmp_path):
    reference, hypothesis = librispeech
    rows = [
        f"LEXEME {name} 1 {at} 1 {word} lex <NA> <NA>\n"
        for name, words in texts(hypothesis).items()
        for at, word in enumerate(words or ["<NA>"])
    ]
    (tmp_path / "hyp.rttm").write_text("".join(rows))
    assert counts(reference, tmp_path / "hyp.rttm") == counts(reference, hypothesis)


def test_recogs(librispeech, tmp_path):
    references, hypotheses = map(texts, librispeech)
    lines = [f"{n}:\tref={words}\n{n}:\thyp={hypotheses[n]}\n" for n, words in references.items()]
    (tmp_path / "recogs.txt").write_text("".join(lines))
    assert counts(tmp_path / "recogs.txt") == counts(*librispeech)
