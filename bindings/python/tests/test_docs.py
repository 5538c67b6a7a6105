"""The examples of the manual."""

import doctest
import re

import pytest


@pytest.mark.parametrize(
    "page",
    [
        "README.md",
        "docs/guides/decoders.md",
        "docs/guides/reports.md",
        "docs/languages/README.md",
        "docs/languages/python.md",
        "docs/reference/scoring.md",
    ],
)
def test_examples(page, root, monkeypatch):
    monkeypatch.chdir(root)
    blocks = re.findall(r"^```pycon\n(.*?)^```", (root / page).read_text("utf-8"), re.M | re.S)
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, page, page, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted > 0
    assert failed == 0
