"""Builds the Java binding's driver for the rows of bindings.py."""

import shutil
import subprocess
from pathlib import Path

from .. import ROOT, SCRATCH
from ..harness import SkippedError


def build(library: Path) -> list[str]:
    """Links the JNI shim to the library under test, so that Java and C time the same code."""
    for tool in ("javac", "mvn"):
        if shutil.which(tool) is None:
            raise SkippedError(f"{tool} is not installed")
    source, output = ROOT / "bindings/java", SCRATCH / "java"
    options = ["-DCMAKE_BUILD_TYPE=Release", f"-DWERSCORE_LIBRARY={library}"]
    classes = ROOT / "target/java/maven/classes"
    steps: list[list[str | Path]] = [
        ["cmake", "-S", source / "jni", "-B", output, *options],
        ["cmake", "--build", output],
        [ROOT / "scripts/java/maven", "compile"],
        ["javac", "-cp", classes, "-d", output, source / "bench/Driver.java"],
    ]
    for step in steps:
        subprocess.run(step, stdout=subprocess.DEVNULL, check=True)
    shim = f"-Dwerscore.library={output / 'libwerscore_jni.so'}"
    return ["env", f"LD_PRELOAD={library}", "java", shim, "-cp", f"{output}:{classes}", "Driver"]
