"""Generated work unlike the real sets: other lengths, error rates and scripts."""

from collections.abc import Callable
from functools import cache, partial
from random import Random

from .. import oracle, peers
from ..corpus import Corpus, Unit
from ..generate import LETTERS, recognise, speech
from ..harness import CORES, Entrant, Race
from ..library import Context, Scores
from ..setup import Setup

WORDS = 300_000
CYRILLIC = "оеаинтсрвлкмдпуяыьгзбчйхжш"
# No two of these make a sequence that Unicode says not to use.
DEVANAGARI = "ाकरुीनसहतिमलपयवदजबगचशथउइ्भ"


def _utterances(length: int, error_rate: float, words: int = WORDS) -> Corpus:
    """Lengths vary by half either way."""
    random = Random(f"{length} {error_rate}")
    pairs = []
    for _ in range(words // length):
        reference = speech(random, round(length * random.uniform(0.51, 1.49)))
        if error_rate < 1:
            hypothesis = recognise(random, reference, error_rate)
        else:
            hypothesis = [word + "h" for word in speech(random, len(reference))]
        pairs.append((" ".join(reference), " ".join(hypothesis)))
    return Corpus(pairs)


def _respelled(respell: Callable[[str], str]) -> Corpus:
    return Corpus((respell(left), respell(right)) for left, right in _utterances(20, 0.2).pairs)


def in_alphabet(alphabet: str) -> Corpus:
    table = str.maketrans(LETTERS, alphabet)
    return _respelled(lambda text: text.translate(table))


def _in_han() -> Corpus:
    """A character for each word, with no spaces."""
    han: dict[str, str] = {}
    return _respelled(
        lambda text: "".join(
            han.setdefault(word, chr(0x4E00 + len(han) % 6_000)) for word in text.split()
        )
    )


def _one_huge() -> Corpus:
    small = _utterances(20, 0.2).pairs
    return Corpus([*small[:9_000], *_utterances(30_000, 0.2, 30_000).pairs, *small[9_000:]])


SHAPES: dict[str, tuple[Callable[[], Corpus], tuple[Unit, ...]]] = {
    "1 word, 10% errors": (partial(_utterances, 1, 0.1, 100_000), ("word", "char")),
    "20 words, no errors": (partial(_utterances, 20, 0), ("word", "char")),
    "20 words, 100% errors": (partial(_utterances, 20, 1), ("word", "char")),
    "20 words, 20% errors": (partial(_utterances, 20, 0.2), ("word", "char")),
    "100 words, 30% errors": (partial(_utterances, 100, 0.3), ("word", "char")),
    "400 words, 30% errors": (partial(_utterances, 400, 0.3), ("word", "char")),
    "1,500 words, 50% errors": (partial(_utterances, 1_500, 0.5), ("word",)),
    "Cyrillic, 20 words": (partial(in_alphabet, CYRILLIC), ("word", "char")),
    "Devanagari, 20 words": (partial(in_alphabet, DEVANAGARI), ("word", "char")),
    "Han, 20 characters": (_in_han, ("char",)),
}


def rows(setup: Setup) -> list[Race]:
    def races(name: str, make: Callable[[], Corpus], unit: Unit) -> list[Race]:
        if unit == "char":
            return [
                Race(
                    f"{name}, characters",
                    lambda: setup.werscore(make(), unit="char"),
                    lambda: peers.fastest_editops(make(), "char"),
                )
            ]
        return [
            Race(f"{name}, text", lambda: setup.werscore(make()), lambda: peers.on_text(make())),
            Race(
                f"{name}, ids",
                lambda: setup.werscore(make(), "ids"),
                lambda: peers.fastest_editops(make()),
            ),
        ]

    def by_default(name: str, make: Callable[[], Corpus], units: tuple[Unit, ...]) -> Race:
        """These texts are normal already, and their mixed tokens are those of the first unit."""

        def ours() -> Entrant[Scores]:
            run = Context(setup.library).score_packed(make().text)
            return Entrant("werscore basic", run, oracle.scores(make(), units[0]))

        def peer() -> Entrant[int]:
            return peers.on_text(make()) if "word" in units else peers.editops(make(), "char")

        return Race(f"{name}, `basic` preset", ours, peer)

    huge = cache(_one_huge)
    shapes = [(name, cache(make), units) for name, (make, units) in SHAPES.items()]
    return [
        *(row for name, make, units in shapes for unit in units for row in races(name, make, unit)),
        *(by_default(*shape) for shape in shapes[-3:]),
        Race(
            f"One pair of 30,000 words among 15,000 short, text, {CORES} threads",
            lambda: setup.werscore(huge(), threads=CORES),
            lambda: peers.on_text(huge()),
        ),
    ]
