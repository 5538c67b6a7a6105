# ruff: noqa: RUF001
"""Lines made to reach every rule of Whisper's normalisers, and the places where rules meet."""

import sys
import unicodedata
from functools import cache
from random import Random


def pool(words, *more):
    return [*words.split(), *more]


CARDINALS = pool("""o oh zero one two three four five six seven eight nine ten eleven twelve
    thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty
    seventy eighty ninety""")
POWERS = pool("""hundred hundred hundred thousand thousand million billion trillion quadrillion
    quintillion sextillion septillion octillion nonillion decillion""")
SUFFIXED = pool("first second third fifth eighth ninth twelfth sixes") + [
    word.replace("ty", "tie") + suffix for word in CARDINALS + POWERS for suffix in ("s", "th")
]
LINKS = pool(
    """and and point point double triple minus negative plus positive per percent cent cents
    dollar dollars euro euros pound pounds a half st nd rd th s""",
    "per cent",
    "and a half",
)
DIGITS = pool("""0 1 1 00 01 5 7 07 10 25 100 999 1000 999999 0.5 0.05 1.0 1.50 2.125 .5 1,000
    1,2,3 1.2.3 ٣ ٠ ١٠ ٣.٥ ५.० １ ² ½ ① 𝟗 $0 $1 $2 £3.5 €0.07 $0.5 ¢7 ¢25 ¢100 5%""")
SIGNS = [*"....,,%%$$¢€£-+_'’/:&…＄％．™°", "..", "\u0301", "\u200b", "\x1f", "\x01", "\xa0"]
BRACKETS = [*"[]<>()()", "[noise]", "<unk>", "(um)", "()"]
SHORT = pool("""won't can't let's ain't y'all wanna gotta gonna i'ma imma woulda coulda shoulda
    ma'am Mr Mrs St Dr prof capt gov ald gen sen rep pres rev hon asst assoc lt col jr sr esq
    hmm mm mhm mmm uh um hm umm""")
CLITICS = pool(
    "'d 's 'd 's n't 're 'll 't 've 'm 'am ' n he been gone done got", "'d been", "'s got"
)
OTHER = pool("""the I colour Archaeology café Straße ŒUVRE Łódź þð ᴭ İ ΟΔΟΣ Σ ς Α ёЙ ﬁ ǅ पानी
    น้ำ ที่ 二十 ｶﾞ 한국 ᄒ ᅡ ᆫ مَرحبا ﷺ 🙂 ¨ ẞ""")
POOLS = [CARDINALS, POWERS, SUFFIXED, LINKS, DIGITS, SIGNS, BRACKETS, SHORT, CLITICS, OTHER]


@cache
def characters():
    """All that this Python knows, but for private use and what ends a line of a file."""
    every = map(chr, range(1, sys.maxunicode + 1))
    unknown = ("Cn", "Co", "Cs")
    return [c for c in every if unicodedata.category(c) not in unknown and c not in "\r\n"]


def generate(count):
    random = Random(0)
    for _ in range(count):
        # A few kinds to a line, so that their rules meet often.
        pools = random.choices([*POOLS, *POOLS[:5], characters()], k=random.randint(1, 5))
        gaps = random.choice([[" "], [" "], [" ", ""], [" ", " ", "", "  ", "-", ", ", "\t"]])
        length = random.randint(1, 14)
        words = (random.choice(random.choice(pools)) + random.choice(gaps) for _ in range(length))
        yield "".join(words)
