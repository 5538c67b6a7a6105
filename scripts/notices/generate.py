"""Prints the licence notices of all that the libraries and the command contain.

Those of crates come from their own files. Each file in data/ is the notice of something that
Cargo does not know of: its first line names that, and the rest is the text.
"""

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

HERE = Path(__file__).parent
TARGETS = [
    "aarch64-apple-darwin",
    "aarch64-apple-ios",
    "aarch64-linux-android",
    "aarch64-unknown-linux-gnu",
    "x86_64-pc-windows-gnullvm",
    "x86_64-pc-windows-msvc",
    "x86_64-unknown-linux-gnu",
]
NOTICE_FILE = re.compile(r"licen[cs]e|copying|copyright|notice", re.IGNORECASE)
PREFACE = """\
werscore's libraries and command contain the work below. A build for one platform, or with fewer
features, contains only a part of it. Where a crate offers a choice of licences that includes MIT,
werscore takes MIT. scripts/update-notices writes this file.
"""


class Notice(NamedTuple):
    work: str
    text: str


def cargo(command: str, target_option: str, *options: str) -> str:
    targets = [f"{target_option}={target}" for target in TARGETS]
    arguments = ["cargo", command, "--quiet", "--locked", "--all-features", *targets, *options]
    return subprocess.check_output(arguments, encoding="utf-8")


def linked_crates() -> list[dict[str, Any]]:
    """Only `cargo tree` leaves out what tests, build scripts and macros alone use."""
    tree = cargo("tree", "--target", "--edges=normal,no-proc-macro", "--prefix=none")
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    metadata = json.loads(cargo("metadata", "--filter-platform", "--format-version=1"))
    crates = [crate for crate in metadata["packages"] if crate["source"]]
    return [crate for crate in crates if (crate["name"], f"v{crate['version']}") in linked]


def crate_notices(crate: dict[str, Any]) -> Iterator[Notice]:
    work = f"{crate['name']} {crate['version']} ({crate['license']})"
    folder = Path(crate["manifest_path"]).parent
    files = sorted(file for file in folder.iterdir() if NOTICE_FILE.match(file.name))
    files = [file for file in files if file.is_file()]
    if not files:
        sys.exit(f"{work} has no licence file")
    has_choice = re.search(r"MIT( OR |/)|( OR |/)MIT", crate["license"] or "")
    if has_choice and any("MIT" in file.name.upper() for file in files):
        files = [file for file in files if "APACHE" not in file.name.upper()]
    for file in files:
        yield Notice(work, file.read_text("utf-8"))


def main() -> None:
    notices = [notice for crate in linked_crates() for notice in crate_notices(crate)]
    for file in HERE.glob("data/*.txt"):
        notices.append(Notice(*file.read_text("utf-8").split("\n", 1)))
    # Texts that differ only in their white space are given once.
    groups: dict[str, list[Notice]] = {}
    for notice in sorted(notices):
        groups.setdefault(" ".join(notice.text.split()), []).append(notice)
    parts = [PREFACE]
    for group in groups.values():
        lines = [line.rstrip() for line in group[0].text.strip("\n").rstrip().splitlines()]
        parts.append("\n".join(["=" * 100, *(notice.work for notice in group), "", *lines, ""]))
    sys.stdout.buffer.write("\n".join(parts).encode())


if __name__ == "__main__":
    main()
