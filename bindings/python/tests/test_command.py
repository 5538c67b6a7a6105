"""The command that comes with the package, by its own name and as `python -m werscore`."""

import json
import os
import shutil
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

import werscore

NAME = "werscore.exe" if sys.platform == "win32" else "werscore"
PROGRAM = Path(sysconfig.get_path("scripts"), NAME)
MODULE = [sys.executable, "-m", "werscore"]


@pytest.fixture(params=[[PROGRAM], MODULE], ids=["program", "module"])
def command(request):
    return request.param


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("как сказано.txt").write_text("turn the lights on\n")
    Path("hyp.txt").write_text("turn the light on\n")


def run(*arguments, **options):
    return subprocess.run(arguments, capture_output=True, timeout=60, **options)


def test_the_program_is_no_script():
    assert not PROGRAM.read_bytes().startswith(b"#!")


def test_it_has_the_version_of_the_package(command):
    assert run(*command, "--version").stdout.split()[-1].decode() == werscore.__version__


def test_arguments_and_standard_streams(command):
    done = run(*command, "score", "--json", "как сказано.txt", "-", input=b"turn the light on\n")
    assert (done.returncode, json.loads(done.stdout)["rate"]) == (0, 1 / 4)


def test_exit_codes(command):
    assert run(*command, "score", "--max-wer=10%", "как сказано.txt", "hyp.txt").returncode == 1
    done = run(*command, "score", "absent.txt", "hyp.txt")
    assert (done.returncode, done.stdout) == (2, b"")
    assert b"absent.txt" in done.stderr


if sys.platform != "win32":

    def test_a_signal_reaches_the_command(command):
        os.mkfifo("pipe")
        # Opening the pipe waits until the command has opened it too.
        with subprocess.Popen([*command, "score", "pipe", "hyp.txt"]) as child, open("pipe", "w"):
            child.terminate()
            assert child.wait(60) == -signal.SIGTERM


def test_the_module_in_a_target_folder(tmp_path):
    """The layout is that of `pip install --target`, whose record points outside the target."""
    target = tmp_path / "target"
    shutil.copytree(Path(werscore.__file__).parent, target / "werscore")
    record = target / f"werscore-{werscore.__version__}.dist-info/RECORD"
    record.parent.mkdir()
    record.write_text(f"../../bin/{NAME},,\n")
    environment = os.environ | {"PYTHONPATH": str(target)}

    done = run(*MODULE, "--version", env=environment)
    assert done.returncode == 2
    assert b"lacks the command" in done.stderr

    (target / "bin").mkdir()
    shutil.copy(PROGRAM, target / "bin")
    assert run(*MODULE, "--version", env=environment).returncode == 0
