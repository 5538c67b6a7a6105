"""Builds the Java binding's driver for the rows of bindings.py."""

import shutil
import subprocess
from pathlib import Path

from .. import ROOT, SCRATCH
from ..harness import SkippedError


def build(library: Path) -> list[str]:
    """Links the JNI shim to the library under test, so that Java and C time the same code."""
    if shutil.which("javac") is None:
        raise SkippedError("javac is not installed")
    source, output = ROOT / "bindings/java", SCRATCH / "java"
    options = ["-DCMAKE_BUILD_TYPE=Release", f"-DWERSCORE_LIBRARY={library}"]
    classes = (source / "src/main/java/werscore").glob("*.java")
    steps: list[list[str | Path]] = [
        ["cmake", "-S", source / "jni", "-B", output, *options],
        ["cmake", "--build", output],
        ["javac", "-encoding", "UTF-8", "-d", output, source / "bench/Driver.java", *classes],
    ]
    for step in steps:
        subprocess.run(step, stdout=subprocess.DEVNULL, check=True)
    shim = f"-Dwerscore.library={output / 'libwerscore_jni.so'}"
    return ["env", f"LD_PRELOAD={library}", "java", shim, "-cp", str(output), "Driver"]
