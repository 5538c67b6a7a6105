"""`werscore oracle` against Kaldi's `lattice-oracle`, in errors alone: it has its own split."""

import json
import os
import re
import subprocess
from collections import defaultdict
from pathlib import Path
from random import Random

import pytest
from conftest import COMMAND


@pytest.fixture
def kaldi(tmp_path):
    """`kaldi(program, *arguments)` runs one of its programs in `tmp_path`, and gives the log."""
    if "KALDI_ROOT" not in os.environ:
        pytest.skip("KALDI_ROOT is not set")

    def run(program, *arguments):
        command = [Path(os.environ["KALDI_ROOT"], "bin", program), *arguments]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr[-2000:]
        return done.stderr

    return run


def theirs(kaldi):
    log = kaldi("lattice-oracle", "ark:lattices", "ark:ids", "ark:/dev/null")
    return tuple(map(int, re.search(r"Overall %WER \S+ \[ (\d+) / (\d+),", log).groups()))


def ours(folder, *arguments):
    command = [COMMAND, "oracle", "--json", *arguments]
    totals = json.loads(subprocess.check_output(command, cwd=folder))["totals"]
    return totals["errors"], totals["reference_length"]


def write_rows(path, rows):
    path.write_text("".join(" ".join(map(str, [key, *row])) + "\n" for key, row in rows.items()))


def random_lattice(random, words):
    """It has epsilons, shuffled states, and states that are dead or never reached."""
    length = random.randint(1, 24)
    names = random.sample(range(length + 9), length + 3)
    spine = [(at, at + 1) for at in range(length)]
    others = [sorted(random.sample(range(length + 1), 2)) for _ in range(random.randint(0, 4))]
    near = [(at, min(at + random.randint(1, 2), length)) for at, _ in spine * random.randint(0, 2)]
    strays = [(random.randint(0, length), length + 1), (length + 2, random.randint(0, length))]
    rest = spine[1:] + others + near + strays
    random.shuffle(rest)
    weights = ["", "\t1.5,-2,", "\t0,3e-2,4_4_7"]
    for at, (source, target) in enumerate([spine[0], *rest]):
        yield f"{names[source]}\t{names[target]}\t{random.randint(0, words)}{weights[at % 3]}\n"
    for state in {length, random.choice([length, random.randint(0, length)])}:
        yield f"{names[state]}{random.choice(weights)}\n"


def test_generated_lattices(kaldi, tmp_path):
    random, references = Random(1), {}
    with (tmp_path / "lattices").open("w") as file:
        for at in range(10_000):
            words, key = random.choice([2, 6, 30]), f"u{at:05}"
            references[key] = [random.randint(1, words) for _ in range(random.randint(0, 20))]
            file.writelines([f"{key}\n", *random_lattice(random, words), "\n"])
    write_rows(tmp_path / "ids", references)
    expected = theirs(kaldi)
    assert ours(tmp_path, "ids", "lattices") == expected
    for compact in "true", "false":
        kaldi("lattice-copy", f"--write-compact={compact}", "ark:lattices", "ark,t:copy")
        assert ours(tmp_path, "ids", "copy") == expected

    kaldi("lattice-copy", "ark:lattices", "ark:binary")
    command = [COMMAND, "oracle", "ids", "binary"]
    refusal = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert refusal.returncode == 2
    assert "lattice-copy ark:- ark,t:" in refusal.stderr


@pytest.mark.parametrize("name", ["dev_clean", "dev_other", "test_clean"])
def test_librispeech_nbest_lists(kaldi, data, tmp_path, name):
    folder, ids, lists = data / "librispeech" / name, {"<eps>": 0}, defaultdict(list)
    for line in (folder / "nbest.tsv").read_text().splitlines():
        key, _, _, text = line.split("\t")
        lists[key].append([ids.setdefault(word, len(ids)) for word in text.split()])
    with (tmp_path / "unions").open("w") as file:
        for key, hypotheses in lists.items():
            print(key, file=file)
            end = 0
            for words in hypotheses:
                for at, word in enumerate([0, *words]):
                    print(end if at else 0, end + 1, word, file=file)
                    end += 1
                print(end, file=file)
            print(file=file)
    # These run OpenFst's algorithms, and Kaldi's on its types, over a whole archive.
    kaldi("lattice-determinize", "ark:unions", "ark:determinized")
    kaldi("lattice-minimize", "ark:determinized", "ark,t:lattices")

    write_rows(tmp_path / "words", {word: [number] for word, number in ids.items()})
    # Kaldi needs an id for each word that no hypothesis has, and werscore's table lacks those.
    lines = map(str.split, (folder / "ref.txt").read_text().splitlines())
    numbered = {key: [ids.get(word, len(ids)) for word in words] for key, *words in lines}
    write_rows(tmp_path / "ids", numbered)
    assert ours(tmp_path, folder / "ref.txt", "lattices", "--words", "words") == theirs(kaldi)
