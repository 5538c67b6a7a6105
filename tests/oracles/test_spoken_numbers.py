"""Under `spoken`, numbers that other tools spell match their digits, and no others."""

# Cyrillic letters are meant.
# ruff: noqa: RUF001

import contextlib
import functools
import json
import random
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from conftest import COMMAND
from num2word_uz import float_num2word, num2word
from num2words import num2words

TABLES = Path(__file__).parents[2] / "src/text/spoken/languages"
IN_CLDR = re.findall(r"^## (\w+)", (TABLES / "cldr.txt").read_text("utf-8"), re.MULTILINE)
IN_NUM2WORDS = ["de", "en", "es", "fr", "it", "nl", "pl", "pt", "ru"]
ORDINAL_MARKS = {"de": ".", "es": "º", "fr": "e", "it": "º", "nl": "e", "pl": ".", "pt": "º"}
# ICU 72 lacks these.
NOT_IN_ICU = ["gu", "vec"]
# Faults of num2words.
LEFT_OUT = {
    # It puts a plural before -ième, and `et` after eighty.
    "fr": r"(cent|vingt)sième|quatre-vingt-et",
    # It drops an i from diciotto.
    "it": r"dicott",
    # It declines the count of a thousandth.
    "pl": r"tysięczny$",
    # It misspells третьему and восьмидесятый, and counts thousands with an ordinal.
    "ru": r"третьому|восемьдесят[аоуы]|(т|ов)(ая|ую|о(го|му|м|й|е)|ы[ейхм]и?) тысяч\b",
}


def sample(count, digits):
    """Every value to 300, then values of each length, many with runs of zeros."""
    rng = random.Random(count)
    values = set(range(301))
    while len(values) < count:
        alphabet = rng.choice(["0123456789", "0000000123456789", "0001"])
        values.add(int("".join(rng.choices(alphabet, k=rng.randint(3, digits)))))
    return sorted(values)


CARDINALS = sample(2000, 12)
ORDINALS = sample(2000, 6)[1:]


@functools.cache
def python_with_icu():
    """The first Python that has PyICU: the system's, or the one on PATH."""
    for python in filter(shutil.which, ["/usr/bin/python3", "python3"]):
        if subprocess.run([python, "-c", "import icu"], capture_output=True).returncode == 0:
            return python
    return None


def by_icu(lang, values, kind):
    """(value, words), by each of ICU's rule sets of this kind in turn: its cases and genders."""
    python = python_with_icu() or pytest.skip("the system's Python has no ICU (python3-icu)")
    script = Path(__file__).with_name("icu_spell.py")
    done = subprocess.run(
        [python, script, lang, kind], input=json.dumps(values), capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    # Where a rule set gives up, it writes digits.
    return [(n, words) for n, words in json.loads(done.stdout) if not re.search(r"\d", words)]


def by_num2words(lang, values, to):
    pairs = []
    for n in values:
        # num2words fails on some large Polish ordinals.
        with contextlib.suppress(IndexError):
            pairs.append((n, num2words(n, lang=lang, to=to)))
    return pairs


@pytest.fixture
def matches(tmp_path):
    """Whether each pair of texts has no error."""

    def run(lang, pairs):
        rows = (json.dumps({"reference": a, "hypothesis": b}) for a, b in pairs)
        path, counts = tmp_path / "pairs.jsonl", tmp_path / "counts.jsonl"
        path.write_text("\n".join(rows))
        options = ["--preset", "spoken", "--lang", lang, "--utterances", counts]
        subprocess.run([COMMAND, "score", path, *options], check=True, capture_output=True)
        lines = counts.read_bytes().splitlines()
        return [json.loads(line)["counts"]["errors"] == 0 for line in lines]

    return run


def neighbour(rng, n):
    """Another number that is easily taken for `n`."""
    text = str(n)
    at = rng.randrange(len(text))
    digit = rng.choice("0123456789")
    texts = [text[:at] + new + text[at + 1 :] for new in (digit, text[at] + "0", "")]
    others = {int(other or 0) for other in texts} | {n + 1, 10 * n, n // 10}
    return rng.choice(sorted(others - {n}))


@pytest.fixture
def check(matches):
    def run(lang, spelled, write=str):
        left_out = re.compile(LEFT_OUT.get(lang, "^$"))
        spelled = [pair for pair in spelled if not left_out.search(pair[1].replace("\xad", ""))]
        assert len(spelled) > 1000
        right = [(write(n), words) for n, words in spelled]
        missed = [pair for pair, same in zip(right, matches(lang, right), strict=True) if not same]
        assert not missed, f"{len(missed)} of {len(right)}: {missed[:: len(missed) // 6 + 1]}"
        rng = random.Random(0)
        wrong = [(write(neighbour(rng, n)), words) for n, words in spelled]
        hidden = [pair for pair, same in zip(wrong, matches(lang, wrong), strict=True) if same]
        assert not hidden, f"{len(hidden)} hidden: {hidden[:: len(hidden) // 6 + 1]}"

    return run


@pytest.mark.parametrize("lang", [lang for lang in IN_CLDR if lang not in NOT_IN_ICU])
def test_cardinals_by_icu(check, lang):
    check(lang, by_icu(lang, CARDINALS, "cardinal"))


@pytest.mark.parametrize("lang", IN_NUM2WORDS)
def test_cardinals_by_num2words(check, lang):
    check(lang, by_num2words(lang, CARDINALS, "cardinal"))


def test_uzbek_cardinals(check):
    check("uz", [(n, num2word(str(n))) for n in CARDINALS])


@pytest.mark.parametrize("lang", [*IN_NUM2WORDS, "fi", "sv", "tr"])
def test_ordinals(check, lang):
    def write(n):
        if lang == "en":
            return num2words(n, to="ordinal_num")
        return f"{n}{ORDINAL_MARKS.get(lang, '' if lang == 'ru' else '.')}"

    by_tool = by_num2words(lang, ORDINALS, "ordinal") if lang in IN_NUM2WORDS else []
    # These marks are those of the masculine singular.
    kind = "ordinal-masculine$" if lang in ("es", "fr", "it", "pt") else "ordinal"
    check(lang, by_icu(lang, ORDINALS, kind) + by_tool, write)


@pytest.mark.parametrize("lang", [*IN_NUM2WORDS, "uz"])
def test_decimals(matches, lang):
    rng = random.Random(0)
    middles = ["".join(rng.choices("0123456789", k=rng.randrange(3))) for _ in range(1000)]
    texts = [f"{rng.randrange(200)}.{middle}{rng.randint(1, 9)}" for middle in middles]
    spell = float_num2word if lang == "uz" else lambda text: num2words(float(text), lang=lang)
    # Its Spanish says `punto`, as Mexico does.
    tag, point = {"en": ("en", "."), "es": ("es-MX", ".")}.get(lang, (lang, ","))
    pairs = [(text.replace(".", point), spell(text)) for text in texts]
    pairs = [pair for pair in pairs if not re.search(LEFT_OUT.get(lang, "^$"), pair[1])]
    missed = [pair for pair, same in zip(pairs, matches(tag, pairs), strict=True) if not same]
    assert not missed, f"{len(missed)}: {missed[:6]}"
