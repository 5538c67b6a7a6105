"""A browser, and pages that the command wrote."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).parents[2]
COMMAND = ROOT / "target/debug/werscore"

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def chromium(playwright):
    program = shutil.which("chromium") or pytest.skip("not installed: chromium")
    return playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])


@pytest.fixture(scope="session")
def firefox(playwright):
    program = shutil.which("firefox-esr") or pytest.skip("not installed: firefox-esr")
    # This channel drives a stock Firefox, through WebDriver BiDi.
    return playwright.firefox.launch(channel="moz-firefox", executable_path=program)


@pytest.fixture
def browser(request):
    """Chromium, unless the test names another by parametrising this indirectly."""
    return request.getfixturevalue(getattr(request, "param", "chromium"))


@pytest.fixture
def report(browser, tmp_path):
    """`report(*arguments)` runs the command and gives its page, opened, and its JSON.

    The test fails if the page logs anything, throws, or asks for anything but itself.
    """
    page = browser.new_page()
    file = tmp_path / "report.html"
    faults = []
    page.on("console", lambda message: faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(error))
    page.on(
        "request",
        lambda request: request.url.split("#")[0] == file.as_uri() or faults.append(request.url),
    )

    def run(*arguments):
        command = [COMMAND, *arguments, "--html", file, "--json"]
        done = subprocess.run(command, cwd=ROOT, capture_output=True)
        assert done.returncode == 0, done.stderr
        page.goto(file.as_uri())
        assert not faults
        return page, json.loads(done.stdout)

    yield run
    page.close()
    assert not faults


@pytest.fixture
def transcript(tmp_path):
    """`transcript(name, texts, **fields)` writes JSON Lines. Ids are u0, u1... unless given."""

    def write(name, texts, **fields):
        columns = {"id": [f"u{row}" for row in range(len(texts))], "text": texts, **fields}
        rows = zip(*columns.values(), strict=True)
        lines = [json.dumps(dict(zip(columns, row, strict=True))) + "\n" for row in rows]
        path = tmp_path / f"{name}.jsonl"
        path.write_text("".join(lines))
        return path

    return write


@pytest.fixture
def data():
    if "WERSCORE_DATA" not in os.environ:
        pytest.skip("WERSCORE_DATA is not set")
    return Path(os.environ["WERSCORE_DATA"])
