"""One side of a corpus as a folder, in each format whose file is one recording."""

import html
import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from .files import SEGMENT_SECONDS, SEGMENTS_A_RECORDING

MILLISECONDS = 1000


class Cue(NamedTuple):
    start: int
    end: int
    text: str

    def times(self, mark: str = ".") -> str:
        return f"{_clock(self.start)}{mark}000 --> {_clock(self.end)}{mark}000"

    def words(self) -> list["Cue"]:
        return [self._replace(text=word) for word in self.text.split()]

    def entry(self, key: str = "text", scale: int = 1) -> dict[str, Any]:
        return {"start": self.start * scale, "end": self.end * scale, key: self.text}


def _clock(seconds: int) -> str:
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}"


def _words(cues: list[Cue]) -> list[Cue]:
    return [word for cue in cues for word in cue.words()]


def _text(cues: list[Cue]) -> str:
    return " ".join(cue.text for cue in cues)


def _srt(cues: list[Cue]) -> str:
    return "".join(f"{at}\n{cue.times(',')}\n{cue.text}\n\n" for at, cue in enumerate(cues, 1))


def _vtt(cues: list[Cue]) -> str:
    blocks = (f"{cue.times()}\n{html.escape(cue.text, quote=False)}\n\n" for cue in cues)
    return "WEBVTT\n\n" + "".join(blocks)


def _whisper_tsv(cues: list[Cue]) -> str:
    rows = (f"{cue.start * MILLISECONDS}\t{cue.end * MILLISECONDS}\t{cue.text}\n" for cue in cues)
    return "start\tend\ttext\n" + "".join(rows)


def _nlp(cues: list[Cue]) -> str:
    rows = (f"{word.text}|1||||LC|[]|[]\n" for word in _words(cues))
    return "token|speaker|ts|endTs|punctuation|case|tags|wer_tags\n" + "".join(rows)


def _whisper(cues: list[Cue]) -> str:
    return json.dumps({"text": _text(cues), "segments": [cue.entry() for cue in cues]})


def _whisperx(cues: list[Cue]) -> str:
    segments = [
        {**cue.entry(), "words": [word.entry("word") for word in cue.words()]} for cue in cues
    ]
    words = [word.entry("word") for word in _words(cues)]
    return json.dumps({"segments": segments, "word_segments": words})


def _whisper_cpp(cues: list[Cue]) -> str:
    segments = [
        {"offsets": {"from": start * MILLISECONDS, "to": end * MILLISECONDS}, "text": f" {text}"}
        for start, end, text in cues
    ]
    return json.dumps({"transcription": segments})


def _deepgram(cues: list[Cue]) -> str:
    best = {"transcript": _text(cues), "words": [word.entry("word") for word in _words(cues)]}
    return json.dumps({"metadata": {}, "results": {"channels": [{"alternatives": [best]}]}})


def _assemblyai(cues: list[Cue]) -> str:
    words = [word.entry(scale=MILLISECONDS) for word in _words(cues)]
    job = {"id": "a", "status": "completed", "audio_url": "a.wav"}
    return json.dumps({**job, "text": _text(cues), "words": words})


class Layout(NamedTuple):
    extension: str
    contents: Callable[[list[Cue]], str]


LAYOUTS = {
    "documents": Layout("txt", _text),
    "SRT": Layout("srt", _srt),
    "WebVTT": Layout("vtt", _vtt),
    "Whisper's console": Layout(
        "log", lambda cues: "".join(f"[{cue.times()}]  {cue.text}\n" for cue in cues)
    ),
    "Whisper's TSV": Layout("tsv", _whisper_tsv),
    "Rev's NLP": Layout("nlp", _nlp),
    "Whisper's JSON": Layout("json", _whisper),
    "WhisperX's JSON": Layout("json", _whisperx),
    "whisper.cpp's JSON": Layout("json", _whisper_cpp),
    "Deepgram's JSON": Layout("json", _deepgram),
    "AssemblyAI's JSON": Layout("json", _assemblyai),
}


def write(folder: Path, layout: Layout, texts: Sequence[str]) -> str:
    folder.mkdir()
    for first in range(0, len(texts), SEGMENTS_A_RECORDING):
        own = enumerate(texts[first : first + SEGMENTS_A_RECORDING])
        cues = [Cue(at * SEGMENT_SECONDS, (at + 1) * SEGMENT_SECONDS, text) for at, text in own]
        path = folder / f"r{first:08}.{layout.extension}"
        path.write_text(layout.contents(cues), encoding="utf-8")
    return str(folder)
