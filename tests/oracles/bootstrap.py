"""The seeded bootstrap again in Python, for the figures that Rust must repeat."""

from collections import Counter
from collections.abc import Callable, Iterator
from math import isqrt, sqrt
from statistics import NormalDist

MASK = 2**64 - 1
Block = tuple[int, int]


def splitmix(state: int) -> Iterator[int]:
    while True:
        state = (state + 0x9E3779B97F4A7C15) & MASK
        bits = (state ^ state >> 30) * 0xBF58476D1CE4E5B9 & MASK
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & MASK
        yield bits ^ bits >> 31


def poisson(mean: float) -> Callable[[int], int]:
    mode = int(mean)
    reach = 7 * isqrt(mode) + 14
    counts = range(max(mode - reach, 0), mode + reach)
    weight = {mode: 1.0}
    for count in range(mode + 1, counts.stop):
        weight[count] = weight[count - 1] * mean / count
    for count in reversed(range(counts.start, mode)):
        weight[count] = weight[count + 1] * (count + 1) / mean
    full = sum(weight[count] for count in counts) / len(counts)
    short = [count for count in counts if weight[count] < full]
    tall = [count for count in counts if weight[count] >= full]
    alias = {}
    while short and tall:
        count = short.pop()
        alias[count] = tall[-1]
        weight[tall[-1]] -= full - weight[count]
        if weight[tall[-1]] < full:
            short.append(tall.pop())

    def sample(bits: int) -> int:
        count = counts[bits * len(counts) >> 64]
        return (
            count if bits % 2**32 < int(weight[count] / full * 2**32) else alias.get(count, count)
        )

    return sample


def rate(blocks: list[Block], random: Iterator[int]) -> float:
    size, kinds = len(blocks), Counter(blocks)
    margin = isqrt(size) * 3 // 2
    frequencies = list(dict.fromkeys(kinds.values())) if 2 * (len(kinds) + margin) < size else []
    while True:
        sample: list[Block] = []
        for frequency in frequencies:
            count = poisson(frequency * ((size - margin) / size))
            for kind in kinds:
                if kinds[kind] == frequency:
                    sample += [kind] * count(next(random))
        if len(sample) <= size:
            sample += [blocks[next(random) * size >> 64] for _ in range(size - len(sample))]
            return sum(errors for errors, _ in sample) / sum(length for _, length in sample)


if __name__ == "__main__":
    seed = next(splitmix(42))
    # Each size with Student's 97.5% point for one fewer degrees of freedom.
    for size, student in ((25, 2.0639), (1000, 1.9623)):
        blocks = sorted((at % 3, 5 + at % 7) for at in range(size))
        rates = sorted(rate(blocks, splitmix(next(splitmix(seed + draw)))) for draw in range(199))
        rank = int(200 * NormalDist().cdf(-student * sqrt(size / (size - 1))))
        print(size, rates[rank - 1], rates[-rank])
