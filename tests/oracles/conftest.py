"""What every comparison with an oracle needs: the command, and the real data."""

import os
import subprocess
from pathlib import Path

import pytest

COMMAND = Path(__file__).parents[2] / "target/debug/werscore"


@pytest.fixture
def normalize():
    """`normalize(lines, *options)` gives each line as `werscore normalize` leaves it."""

    def run(lines, *options):
        # The blank line keeps a byte order mark in the first text from being taken for the file's.
        text = "\n".join(["", *lines, ""]).encode()
        done = subprocess.run([COMMAND, "normalize", *options], input=text, capture_output=True)
        assert done.returncode == 0, done.stderr
        return done.stdout.decode().split("\n")[1:-1]

    return run


@pytest.fixture
def data():
    if "WERSCORE_DATA" not in os.environ:
        pytest.skip("WERSCORE_DATA is not set")
    return Path(os.environ["WERSCORE_DATA"])
