"""`werscore oracle` against Kaldi's `lattice-oracle`, as whole commands on one text archive."""

import json
import re
import subprocess
from collections.abc import Iterator
from functools import cache
from random import Random

from .. import SCRATCH, build, peers
from ..harness import Entrant, Race
from ..setup import Setup

LATTICES = 1000
VOCABULARY = 5000


def _lattice(random: Random, reference: list[int]) -> Iterator[str]:
    """About 20 arcs a word, with costs and alignments. Most words are among them."""
    layers = [[0]]
    for _ in reference:
        first = layers[-1][-1] + 1
        layers.append(list(range(first, first + random.randint(2, 8))))
    for at, word in enumerate(reference):
        rivals = [random.randint(1, VOCABULARY) for _ in range(4)]
        rivals += [word, word] if random.random() < 0.9 else [0]
        for source in layers[at]:
            for _ in range(random.randint(2, 6)):
                target = random.choice(layers[at + 1])
                costs = f"{random.uniform(0, 20):.6g},{random.uniform(0, 300):.6g}"
                frames = "_".join(map(str, random.choices(range(1, 9000), k=random.randint(2, 9))))
                yield f"{source}\t{target}\t{random.choice(rivals)}\t{costs},{frames}\n"
    yield from (f"{state}\t0,0,\n" for state in layers[-1])


@cache
def _write_files() -> list[str]:
    SCRATCH.mkdir(parents=True, exist_ok=True)
    random, paths = Random("lattices"), [SCRATCH / "oracle.ref.txt", SCRATCH / "oracle.lat.txt"]
    with paths[0].open("w") as references, paths[1].open("w") as lattices:
        for at in range(LATTICES):
            words = [random.randint(1, VOCABULARY) for _ in range(random.randint(10, 35))]
            print(f"utterance-{at:04}", *words, file=references)
            lattices.writelines([f"utterance-{at:04}\n", *_lattice(random, words), "\n"])
    return [str(path) for path in paths]


def _kaldi_errors() -> int:
    references, lattices = _write_files()
    program = f"{peers.kaldi_root()}/bin/lattice-oracle"
    command = [program, f"ark:{lattices}", f"ark:{references}", "ark:/dev/null"]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    return int(re.findall(r"Overall %WER \S+ \[ (\d+) /", log)[0])


def _our_errors(program: str) -> int:
    report = json.loads(subprocess.check_output([program, "oracle", "--json", *_write_files()]))
    return int(report["totals"]["errors"])


def rows(_: Setup) -> list[Race]:
    expected = cache(_kaldi_errors)

    def ours() -> Entrant[int]:
        program = str(build.command())
        return Entrant("werscore oracle", lambda: _our_errors(program), expected())

    def peer() -> Entrant[int]:
        return Entrant("Kaldi `lattice-oracle`", _kaldi_errors, expected())

    return [Race("oracle, 1,000 lattices of about 450 arcs", ours, peer, 50)]
