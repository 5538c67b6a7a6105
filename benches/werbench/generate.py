"""Seeded text with the word frequencies and the errors of recogniser output."""

import math
from functools import cache
from itertools import accumulate
from random import Random

VOCABULARY_SIZE = 20_000
LETTERS = "etaoinshrdlucmwfgypbvkjxqz"
LETTER_WEIGHTS = [0.87**rank for rank in range(len(LETTERS))]
# The chance that an error is followed by another: real errors come in runs.
RUN = 0.35


@cache
def _vocabulary() -> tuple[list[str], list[float]]:
    """Distinct words, the common ones short, and their cumulative Zipf weights."""
    random = Random("vocabulary")
    words: dict[str, None] = {}
    while len(words) < VOCABULARY_SIZE:
        length = max(1, round(random.gauss(1.5 + 0.6 * math.log(len(words) + 1), 1.2)))
        words["".join(random.choices(LETTERS, LETTER_WEIGHTS, k=length))] = None
    return list(words), list(accumulate(1 / (rank + 2) for rank in range(VOCABULARY_SIZE)))


def speech(random: Random, length: int) -> list[str]:
    words, weights = _vocabulary()
    return random.choices(words, cum_weights=weights, k=length)


def recognise(random: Random, words: list[str], error_rate: float) -> list[str]:
    """A copy with about `error_rate` errors a word, most of them substitutions."""
    # The chance of starting a run at which errors settle at the given rate.
    start = error_rate * (1 - RUN) / (1 - error_rate)
    heard = []
    wrong = False
    for word in words:
        wrong = random.random() < (RUN if wrong else start)
        if not wrong:
            heard.append(word)
        elif (kind := random.random()) < 0.78:
            heard.append(mishear(random, word))
        elif kind < 0.89:
            heard += [word, *speech(random, 1)]
    return heard


def mishear(random: Random, word: str) -> str:
    """Usually a near spelling, sometimes an unrelated word."""
    if random.random() < 0.25:
        return speech(random, 1)[0]
    at = random.randrange(len(word) + 1)
    return word[:at] + random.choice(LETTERS) + word[at + 1 :]


ENGLISH = """the the the and and of of to to in we we our that a for is on this as with are have you
    I it's we're don't um uh quarter year growth revenue customers business market expect continue
    first strong margin increase compared operating results million percent two twenty 2020 $4.5 12%
    really about think over from will been more than some well going next question thank colour"""
RUSSIAN = """и в не на что мы это как по но ещё уже всё сегодня будет компания выручка квартал году
    рост клиентов рынок спасибо вопрос который очень кто-то Москва двадцать пять тысяч рублей 15%"""
THAI = "วันนี้อากาศดีมาก ฉันอยากดื่มน้ำเย็น เขาไปทำงานที่กรุงเทพ ขอบคุณครับ ราคาเท่าไหร่ เราจะพบกันพรุ่งนี้ 25"


def prose(vocabulary: str) -> list[str]:
    """Sentences with a capital, commas and a stop."""
    random, words = Random(vocabulary), vocabulary.split()

    def clause() -> str:
        return " ".join(random.choices(words, k=random.randint(2, 14)))

    sentences = (", ".join(clause() for _ in range(random.randint(1, 3))) for _ in range(3_000))
    return [sentence[0].upper() + sentence[1:] + "." for sentence in sentences]


BACKCHANNELS = "yeah okay right so mm no oh well"


def _respell(random: Random, words: list[str], marks: str, space: str) -> str:
    """One sentence: a capital, a comma now and then, and a final mark."""
    comma, finals = marks[0], marks[1:]
    text = space.join(word + comma * (random.random() < 0.08) for word in words).rstrip(comma)
    return text[:1].upper() + text[1:] + random.choice(finals)


def punctuated(pairs: list[tuple[str, str]], marks: str, space: str = " ") -> list[tuple[str, str]]:
    """The same words as sentences. `marks` has the comma, then the final marks."""
    random = Random(marks)
    said, heard = (
        [_respell(random, text.split(), marks, space) for text in side]
        for side in zip(*pairs, strict=True)
    )
    return list(zip(said, heard, strict=True))


def meeting_turns() -> list[tuple[str, str]]:
    """As in AMI, four turns in ten are one word, and the mean is about seven."""
    random, pairs = Random("turns"), []
    for _ in range(40_000):
        words = speech(random, 1 + int(random.expovariate(1 / 10)))
        if random.random() < 0.4:
            words = [random.choice(BACKCHANNELS.split())]
        pairs.append((" ".join(words), " ".join(recognise(random, words, 0.15))))
    return pairs


def japanese() -> list[tuple[str, str]]:
    """Words of one or two Han characters, or of kana, which the common ones are."""
    random, spelled = Random("japanese"), {}
    for rank, word in enumerate(_vocabulary()[0]):
        start, count = (0x3042, 80) if rank < 60 or rank % 3 == 0 else (0x4E00, 3_000)
        letters = (chr(start + random.randrange(count)) for _ in range(random.randint(1, 2)))
        spelled[word] = "".join(letters)

    def write(words: list[str]) -> str:
        return " ".join(spelled.get(word) or spelled[speech(random, 1)[0]] for word in words)

    sentences = (speech(random, random.randint(6, 24)) for _ in range(15_000))
    return [(write(words), write(recognise(random, words, 0.15))) for words in sentences]
