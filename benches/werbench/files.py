"""One side of a corpus in each format that the command reads."""

import json
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

SEGMENTS_A_RECORDING = 200
# Long enough for a segment's words at a hundred a second.
SEGMENT_SECONDS = 20


def _id(at: int) -> str:
    return f"s{at // 5000:04}-{at % 5000:04}"


def _place(at: int) -> tuple[str, int]:
    recording, segment = divmod(at, SEGMENTS_A_RECORDING)
    return f"r{recording:06}", segment * SEGMENT_SECONDS


def _stm(at: int, text: str) -> str:
    name, start = _place(at)
    return f"{name} A {name} {start}.0 {start + SEGMENT_SECONDS}.0 {text}\n"


def _ctm(at: int, text: str) -> str:
    name, start = _place(at)
    words = enumerate(text.split())
    return "".join(f"{name} A {start + n / 100:.2f} 0.01 {word}\n" for n, word in words)


def _rttm(at: int, text: str) -> str:
    name, start = _place(at)
    times = ((f"{start + n / 100:.2f} 0.01", word) for n, word in enumerate(text.split()))
    return "".join(f"LEXEME {name} 1 {time} {word} lex s <NA> <NA>\n" for time, word in times)


def _seglst(at: int, text: str) -> str:
    name, start = _place(at)
    times = {"start_time": start, "end_time": start + SEGMENT_SECONDS}
    segment = {"session_id": name, "speaker": name, **times, "words": text}
    return _item(at, json.dumps(segment))


def _item(at: int, item: str) -> str:
    return ("," if at else "") + item + "\n"


def _row(at: int, text: str) -> str:
    return json.dumps({"id": _id(at), "text": text})


def _supervision(at: int, text: str) -> dict[str, Any]:
    place = {"id": _id(at), "recording_id": _id(at), "start": 0, "duration": SEGMENT_SECONDS}
    return {**place, "channel": 0, "text": text}


def _cut(at: int, text: str) -> str:
    place = {"id": _id(at), "start": 0, "duration": SEGMENT_SECONDS, "channel": 0}
    return json.dumps({**place, "supervisions": [_supervision(at, text)], "type": "MonoCut"}) + "\n"


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


# By extension: what starts the file, each utterance's lines, and what ends it.
LAYOUTS: dict[str, tuple[str, Callable[[int, str], str], str]] = {
    "txt": ("", lambda at, text: f"{_id(at)} {text}\n", ""),
    "lines": ("", lambda _, text: f"{text}\n", ""),
    "trn": ("", lambda at, text: f"{text} ({_id(at)})\n", ""),
    "csv": ("id,text\n", lambda at, text: f"{_id(at)},{_quoted(text)}\n", ""),
    "tsv": ("id\ttext\n", lambda at, text: f"{_id(at)}\t{text}\n", ""),
    "jsonl": ("", lambda at, text: _row(at, text) + "\n", ""),
    "stm": ("", _stm, ""),
    "ctm": ("", _ctm, ""),
    "rttm": ("", _rttm, ""),
    "json": ("[", _seglst, "]"),
    "list.json": ("[", lambda at, text: _item(at, _row(at, text)), "]"),
    "keyed.json": ("{", lambda at, text: _item(at, f'"{_id(at)}": {json.dumps(text)}'), "}"),
    "supervisions.jsonl": ("", lambda at, text: json.dumps(_supervision(at, text)) + "\n", ""),
    "cuts.jsonl": ("", _cut, ""),
}


def write(path: Path, utterances: Iterable[tuple[int, str]]) -> str:
    """Writes numbered texts in the format of the path's last two extensions, or its last."""
    both = "".join(path.suffixes[-2:])[1:]
    start, lines, end = LAYOUTS.get(both) or LAYOUTS[path.suffix[1:]]
    with path.open("w", encoding="utf-8") as file:
        file.write(start)
        file.writelines(lines(at, text) for at, text in utterances)
        file.write(end)
    return str(path)


def _recogs(at: int, reference: str, hypothesis: str) -> str:
    return f"{_id(at)}:\tref={reference.split()}\n{_id(at)}:\thyp={hypothesis.split()}\n"


def _leaderboard(at: int, reference: str, hypothesis: str) -> str:
    row = {"audio_filepath": _id(at), "duration": SEGMENT_SECONDS, "time": 0.1}
    return json.dumps({**row, "text": reference, "pred_text": hypothesis}) + "\n"


# The formats that have both sides in one file, by extension: each pair's lines.
PAIRED_LAYOUTS: dict[str, Callable[[int, str, str], str]] = {
    "recogs.txt": _recogs,
    "leaderboard.jsonl": _leaderboard,
}


def write_pairs(path: Path, layout: str, pairs: Iterable[tuple[str, str]]) -> str:
    lines = (PAIRED_LAYOUTS[layout](at, *pair) for at, pair in enumerate(pairs))
    path.write_text("".join(lines), encoding="utf-8")
    return str(path)
