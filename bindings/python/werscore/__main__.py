"""`python -m werscore` runs the command that was installed with this package."""

import csv
import os
import signal
import sys
from typing import NoReturn

from . import _native

_NAME = "werscore.exe" if sys.platform == "win32" else "werscore"
# As the command gives when it cannot do its work. 1 would mean a rate above a limit.
_FAILED = 2


def _find_command() -> str | None:
    """Asks the installer's record, since the PATH may lead to another version, or to none.

    importlib.metadata reads the same file, but its import takes longer than most scoring.
    """
    site = os.path.dirname(os.path.dirname(_native.__file__))
    record = os.path.join(site, f"werscore-{_native.VERSION}.dist-info", "RECORD")
    try:
        with open(record, encoding="utf-8", newline="") as file:
            recorded = [row[0] for row in csv.reader(file) if os.path.basename(row[0]) == _NAME]
    except FileNotFoundError:
        return None
    for path in recorded:
        # `pip install --target` moves the scripts' folder into the target after recording it.
        moved = os.path.join(site, os.path.basename(os.path.dirname(path)), _NAME)
        for command in moved, os.path.join(site, path):
            if os.path.isfile(command):
                return command
    return None


def _become(command: list[str]) -> NoReturn:
    if sys.platform == "win32":
        import subprocess

        # Windows cannot replace a process. Ctrl-C reaches the child too, which decides what to do.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        status = subprocess.call(command, close_fds=False)
        # The status is unsigned, and `exit` takes a signed one.
        sys.exit(status - 2**32 if status >= 2**31 else status)
    else:
        # Python ignores these, and the command would inherit that.
        for number in signal.SIGPIPE, signal.SIGXFSZ:
            signal.signal(number, signal.SIG_DFL)
        os.execv(command[0], command)


def _main() -> NoReturn:
    command = _find_command()
    if command is None:
        print("werscore: this package lacks the command; install it from a wheel", file=sys.stderr)
        sys.exit(_FAILED)
    _become([command, *sys.argv[1:]])


if __name__ == "__main__":
    _main()
