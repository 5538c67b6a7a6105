"""The normalisers of openai-whisper, loaded without the model code, which needs PyTorch."""

import sys
from collections.abc import Callable
from functools import cache
from importlib import import_module, metadata


@cache
def normaliser(preset: str) -> Callable[[str], str]:
    """The normaliser that a preset stands for, with single spaces between its words."""
    sys.path.append(str(metadata.distribution("openai-whisper").locate_file("whisper")))
    try:
        module = import_module("normalizers")
    finally:
        sys.path.pop()
    kinds = {
        "whisper-en": module.EnglishTextNormalizer,
        "whisper-basic": module.BasicTextNormalizer,
    }
    normalise = kinds[preset]()
    return lambda text: " ".join(normalise(text).split())
