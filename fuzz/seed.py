"""Writes each target's first inputs, and a dictionary of the words that the normalisers know."""

import json
import re
import sys
from itertools import pairwise
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# In the order of targets/normalisers.rs.
LANGUAGES = ["en", "en", "de", "es", "fr", "it", "nl", "pl", "pt", "ru", "uz", "zh"]
SPOKEN = 3
MARKS = "{ / } @ ( ) - # ; ;; [ ] <unk> $ % ' İ ß ﬁ ½ ² \u0301 \u200d \ufeff \u3000 ำ 한 😀 1,205"
JSON = [
    '{"preset": "spoken", "lang": "en", "replace": {"a b": "c"}, "fillers": ["uh"]}',
    '{"unit": "morpheme", "morpheme_marker": "+", "ignore_words": ["a"], "ignore_ids": [0]}',
    '{"alternatives": true, "reference_separator": "#", "convention": "sclite"}',
    '{"unit": "punctuation", "punctuation_marks": ".,"}',
    '{"slices": ["speaker", "length"], "block": "speaker", "draws": 9, "confidence": 0.9, '
    '"top": 3, "long_run": 2, "seed": 1, "keywords": {"k": ["note book"]}, '
    '"classes": ["numbers"], "weights": {"@k": 2.5}, "notes": {"a": "b"}}\n'
    '{"id": "u", "fields": {"speaker": "s"}, "keywords": {"k": ["the"]}, "audio_seconds": 2}',
    '{"word_ends": [0.5, 1, 2], "audio_seconds": 2, "processing_seconds": 1}',
]
TRN = "a { b / c d / @ } (uh) th- e;tag (s1-1)\nf g (s2_2)\n", "a c d the e (s1-1)\nf (s2_2)\n"
# As in targets/files.rs.
SEPARATOR = b"\f" * 4
PACKED = 0x80
Seed = tuple[list[int], bytes]


def example(name: str) -> str:
    return (ROOT / "examples/data" / name).read_text("utf-8")


def words(language: str) -> list[str]:
    table = (ROOT / f"src/text/spoken/languages/{language}.txt").read_text("utf-8")
    return re.findall(r"\w+", " ".join(re.findall(r"(?m)^[^#].* = (.*)", table)))


def samples() -> list[Seed]:
    """A file in each format on all sides, for each command that reads any format."""
    target = (ROOT / "fuzz/targets/files.rs").read_text("utf-8")
    extensions = re.findall(r'"(\w+)"', re.findall(r"const EXTENSIONS.*?= (.*?);", target, re.S)[0])
    found = []
    for path in sorted((ROOT / "tests/data/samples").iterdir()):
        # A packed file is known by its first bytes.
        kind = extensions.index(path.suffixes[0][1:])
        contents = SEPARATOR.join([path.read_bytes()] * 3)
        found += [([c, kind, kind, kind], contents) for c in (0, 2, 14, *range(20, 30))]
        found.append(([0, kind | PACKED, 0, 0], contents))
    return found


def files() -> list[Seed]:
    """The commands are those of targets/files.rs."""
    texts = [example("ref.txt"), example("hyp.txt")]
    third = {
        3: example("metadata.csv"),
        4: example("metadata.csv").replace(",", " "),
        5: example("keywords.txt"),
        6: "Friday 5\n@numbers 2\n",
        9: (ROOT / "tests/data/report-schema-1.json").read_text("utf-8"),
    }
    timed = example("ref.stm"), example("hyp.ctm")
    meeting = example("meeting.stm"), example("meeting.json"), example("hyp.ctm")
    lattices = example("lattices.ref.txt"), example("lattices.txt"), example("words.txt")
    inputs = [
        *((c, [*texts, third.get(c, texts[0])]) for c in [*range(12), 16]),
        *((c, list(TRN)) for c in (0, 10, 17, 18)),
        *((c, list(timed)) for c in (0, 10, 19)),
        *((c, list(meeting)) for c in (0, 14, 15)),
        *((c, [example("stream.jsonl"), "a turn on\n"]) for c in (12, 13, 30)),
        *((c, list(lattices)) for c in (31, 32)),
    ]
    plain = [([c, 0, 0, 0], SEPARATOR.join(map(str.encode, own))) for c, own in inputs]
    return plain + samples()


def states() -> list[Seed]:
    return [([], path.read_bytes()) for path in sorted(ROOT.glob("tests/data/state-*/*.state"))]


def text_seeds() -> dict[str, list[tuple[list[int], str]]]:
    cases = (ROOT / "tests/data/text.jsonl").read_text("utf-8").splitlines()
    texts = [" ".join(map(str, json.loads(case).values())) for case in cases]
    meeting = json.dumps(json.loads(example("meeting.json"))[:3])
    return {
        "calls": [],
        "config": [([], text) for text in [*JSON, f'{{"metric": "tcp"}}\n{meeting}\n{meeting}']],
        "kernels": [],
        "markup": [([31, rest], "\t".join(TRN)) for rest in range(48)],
        "normalisers": [
            *(([at, 0, at // 8, 31], "\t".join(two)) for at, two in enumerate(pairwise(texts))),
            *(
                ([SPOKEN, at, 0, 31], " ".join(known[start : start + 12]))
                for at, known in enumerate(map(words, LANGUAGES))
                for start in range(0, len(known), 12)
            ),
        ],
    }


def main(folder: Path) -> None:
    seeds = {
        target: [(head, text.encode()) for head, text in inputs]
        for target, inputs in text_seeds().items()
    }
    for target, inputs in {**seeds, "files": files(), "states": states()}.items():
        (folder / target).mkdir(parents=True, exist_ok=True)
        for at, (head, body) in enumerate(inputs):
            (folder / target / f"seed{at}").write_bytes(bytes(head) + body)
    known = {f" {word} " for language in LANGUAGES for word in words(language)}
    entries = (word.encode() for word in sorted(known | set(MARKS.split(" "))))
    lines = ('"' + "".join(f"\\x{byte:02x}" for byte in entry) + '"\n' for entry in entries)
    (folder / "normalisers.dict").write_text("".join(lines))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
