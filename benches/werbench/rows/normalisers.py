"""Each preset beside openai-whisper's normalisers, and on text made to be slow.

werscore scores each text against itself in one batch, which normalises it once and counts tokens.
"""

from array import array
from collections.abc import Callable
from functools import cache, partial

from .. import whisper
from ..corpus import Corpus
from ..generate import RUSSIAN, THAI, prose
from ..harness import Entrant, Race, check
from ..library import Context, Scores
from ..setup import Setup

Texts = Callable[[], list[str]]

MEGABYTE = 1 << 20
PIECES = 16
FLOODS = {
    "digits": "7",
    "number words": "nine hundred ninety nine thousand point five ",
    "marks": "\u0301\u0323",
    "open brackets": "[(<",
}


def _werscore(setup: Setup, preset: str, lang: str, texts: Texts) -> Entrant[Scores]:
    """The batch must count the tokens that `werscore_normalize` gives for each text alone."""
    config = {"lang": lang} if preset == "spoken" else {}
    context = Context(setup.library, 1, preset=preset, **config)
    counts = array("Q")
    for text in texts():
        tokens = len(context.normalize(text).split())
        counts.extend((tokens, 0, 0, 0, 1, 0))
    run = context.score_packed(Corpus((text, text) for text in texts()).text)
    return Entrant(f"werscore {preset}", run, Scores.adding(counts))


def _whisper(setup: Setup, preset: str, texts: Texts) -> Entrant[int]:
    """Before the race, our preset of the same name must give the same words for every text."""
    normalise, context = whisper.normaliser(preset), Context(setup.library, preset=preset)
    length = 0
    for text in texts():
        expected = normalise(text)
        check(f"werscore {preset}", context.normalize(text), expected)
        length += len(expected)
    name = f"openai-whisper {preset.removeprefix('whisper-')}"
    return Entrant(name, lambda: sum(len(normalise(text)) for text in texts()), length)


def _flood(unit: str, pieces: int) -> list[str]:
    return [unit * (MEGABYTE // pieces // len(unit.encode()))] * pieces


def rows(setup: Setup) -> list[Race]:
    texts: dict[str, tuple[str, Texts]] = {
        "en": ("English", lambda: setup.data.sentences),
        "ru": ("generated Russian", cache(lambda: prose(RUSSIAN))),
        "th": ("generated Thai", cache(lambda: prose(THAI))),
    }
    races = [
        Race(
            f"normalise {texts[lang][0]}, `{preset}`",
            partial(_werscore, setup, preset, lang, texts[lang][1]),
            partial(_whisper, setup, peer, texts[lang][1]),
            target,
        )
        for lang, preset, peer, target in [
            ("en", "whisper-en", "whisper-en", 60),
            ("en", "spoken", "whisper-en", 60),
            ("en", "basic", "whisper-en", 200),
            ("en", "whisper-basic", "whisper-basic", 2),
            ("ru", "whisper-basic", "whisper-basic", 2),
            ("ru", "basic", "whisper-basic", 2),
            ("ru", "spoken", "whisper-basic", 2),
            ("th", "whisper-basic", "whisper-basic", 2),
            ("th", "basic", "whisper-basic", 2),
        ]
    ]
    # Linear time gives a ratio of 1, and quadratic time one of 1 / PIECES.
    return races + [
        Race(
            f"normalise 1 MB of {name}, `{preset}`, beside the same in {PIECES} texts",
            partial(_werscore, setup, preset, "en", partial(_flood, unit, 1)),
            partial(_werscore, setup, preset, "en", partial(_flood, unit, PIECES)),
            target=1 / 2,
        )
        for preset in ("whisper-en", "whisper-basic", "spoken", "basic")
        for name, unit in FLOODS.items()
    ]
