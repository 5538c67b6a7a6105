"""Numbers that num2words, ICU and num2word-uz spell out come back to their value under `spoken`."""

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
from num2word_uz import float_num2word, num2word
from num2words import num2words

LANGUAGES = ["de", "en", "es", "fr", "it", "nl", "pl", "pt", "ru", "uz", "zh"]
RUSSIAN_FORMS = [
    {"case": case, "gender": gender, "animate": animate}
    for case in "ngdaip"
    for gender in "mfn"
    for animate in (True, False)
]
# Spellings that are left out. Those between ^ and $ are also articles or other words, which the
# tables keep as they are.
LEFT_OUT = {
    "de": r"^eine[mnrs]?$",
    "pt": r"^uma$",
    # The tools misspell cuadragésimo, cuadringentésimo, septingentésimo and octingentésimo.
    "es": r"^una$|quadra|cuadrig|septig|octig|octingés",
    # They put a plural before -ième, and `et` after eighty.
    "fr": r"^une$|(cent|vingt)sième|quatre-vingt-et",
    # They drop an i from diciotto.
    "it": r"^(una|prima|secondi)$|dicott",
    # They misspell третьему and восьмидесятый, and count thousands with an ordinal.
    "ru": r"^(одни(х|ми)?|семью)$|третьому|восемьдесят[аоуы]|"
    r"(т|ов)(ая|ую|о(го|му|м|й|е)|ы[ейхм]и?) тысяч\b",
    # num2words misspells trzydziesto, pięćset and osiemset in ordinals.
    "pl": r"trzydiesto|pięcset|ośiemset",
    # The numerals of cheques, which no transcript uses.
    "zh": r"[壹贰叁肆伍陆柒捌玖拾]",
}


def sample(count, digits):
    """Every value to 2,100, then values of each length, many with runs of zeros."""
    rng = random.Random(count)
    values = set(range(2101))
    while len(values) < count:
        alphabet = rng.choice(["0123456789", "0000000123456789", "0001"])
        values.add(int("".join(rng.choices(alphabet, k=rng.randint(4, digits)))))
    return sorted(values)


CARDINALS = sample(10_000, 12)
ORDINALS = sample(10_000, 6)[1:]


@functools.cache
def python_with_icu():
    """The first Python that has PyICU: the system's, or the one on PATH."""
    for python in filter(shutil.which, ["/usr/bin/python3", "python3"]):
        if subprocess.run([python, "-c", "import icu"], capture_output=True).returncode == 0:
            return python
    return None


def by_icu(lang, values, kind):
    """(value, words) for each of ICU's rule sets of this kind: its cases, genders and styles."""
    python = python_with_icu() or pytest.skip("the system's Python has no ICU (python3-icu)")
    script = Path(__file__).with_name("icu_spell.py")
    done = subprocess.run(
        [python, script, lang], input=json.dumps(values), capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return [
        pair
        for name, spelled in json.loads(done.stdout).items()
        if kind in name
        for pair in zip(values, spelled, strict=True)
    ]


def by_num2words(lang, values, to):
    forms = RUSSIAN_FORMS if lang == "ru" else [{}]
    rng = random.Random(0)
    pairs = []
    for n in values:
        # num2words fails on some large Polish ordinals.
        with contextlib.suppress(IndexError):
            pairs.append((n, num2words(n, lang=lang, to=to, **rng.choice(forms))))
    return pairs


def cardinals(lang, values=CARDINALS):
    if lang == "uz":
        return [(n, num2word(str(n))) for n in values]
    pairs = by_icu(lang, list(values), "cardinal")
    if lang != "zh":
        pairs += by_num2words(lang, values, "cardinal")
    return pairs


def ordinals(lang):
    pairs = by_icu(lang, ORDINALS, "ordinal")
    if lang != "zh":
        pairs += by_num2words(lang, ORDINALS, "ordinal")
    return pairs


def written_ordinal(lang, n):
    if lang == "en":
        return num2words(n, to="ordinal_num")
    if lang == "zh":
        return f"第{n}"
    return f"{n}" + {"es": "º", "fr": "e", "it": "º", "nl": "e", "pt": "º"}.get(lang, "")


@pytest.fixture
def check(normalize):
    """Each pair of digits and words gives one text, which holds the value and stays as it is."""

    def run(lang, pairs, at_least):
        options = ["--preset", "spoken", "--lang", lang, "--unit", "word"]
        # Commas between groups are a habit of num2words; in a transcript they part numbers.
        pairs = sorted({(digits, words.replace(",", "")) for digits, words in pairs})
        left_out = re.compile(LEFT_OUT.get(lang, "^$"))
        pairs = [pair for pair in pairs if not left_out.search(pair[1].replace("\xad", ""))]
        values = {digits for digits, _ in pairs}
        assert len(values) >= at_least
        written = normalize([digits for digits, _ in pairs], *options)
        said = normalize([words for _, words in pairs], *options)
        wrong = [(*p, w, s) for p, w, s in zip(pairs, written, said, strict=True) if w != s]
        assert not wrong, f"{len(wrong)} of {len(pairs)}: {wrong[:: len(wrong) // 12 + 1]}"
        number = re.compile(r"[\d.,]+").findall
        assert list(map(number, said)) == [number(digits) for digits, _ in pairs]
        assert len(set(said)) == len(values), "different numbers match"
        texts = sorted(set(said))
        assert normalize(texts, *options) == texts

    return run


@pytest.mark.parametrize("lang", LANGUAGES)
def test_cardinals(check, lang):
    check(lang, [(str(n), words) for n, words in cardinals(lang)], 10_000)


# No tool here spells Uzbek's ordinals.
@pytest.mark.parametrize("lang", [lang for lang in LANGUAGES if lang != "uz"])
def test_ordinals(check, lang):
    check(lang, [(written_ordinal(lang, n), words) for n, words in ordinals(lang)], 9_000)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_decimals(check, lang):
    rng = random.Random(0)
    middles = ["".join(rng.choices("0123456789", k=rng.randrange(3))) for _ in range(1000)]
    texts = [f"{rng.randrange(200)}.{middle}{rng.randint(1, 9)}" for middle in middles]
    if lang == "uz":
        spelled = map(float_num2word, texts)
    elif lang == "zh":
        spelled = (words for _, words in by_icu(lang, list(map(float, texts)), "alternate2"))
    else:
        spelled = (num2words(float(text), lang=lang) for text in texts)
    point = "." if lang in ("en", "zh") else ","
    check(lang, zip((text.replace(".", point) for text in texts), spelled, strict=True), 900)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_second_pass_changes_no_jumble_of_table_words(normalize, lang):
    table = Path(__file__).parents[2] / f"src/text/spoken/languages/{lang}.txt"
    lines = [line for line in table.read_text().splitlines() if " = " in line]
    forms = [form for line in lines for form in line.split(" = ")[1].split(" | ")]
    words = [form for form in forms if not set(form) & set("{$")]
    words += [words for _, words in cardinals(lang, range(120))]
    words += ["0", "5", "20", "100", "007", "3,5", "3.400", "-4", "5%", "$2", "7-", ",", "x"] * 3
    rng = random.Random(0)
    texts = [" ".join(rng.choices(words, k=rng.randint(2, 6))) for _ in range(10_000)]
    options = ["--preset", "spoken", "--lang", lang]
    once = normalize(texts, *options)
    twice = normalize(once, *options)
    wrong = [row for row in zip(texts, once, twice, strict=True) if row[1] != row[2]]
    assert not wrong, f"{len(wrong)}: {sorted(wrong, key=lambda row: len(row[0]))[:10]}"
