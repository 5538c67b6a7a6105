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
