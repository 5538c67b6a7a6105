"""What is drawn where, in Chromium and in Firefox: word order, print and a phone's screen."""

import pytest
from reading import errors, rows

pytestmark = pytest.mark.parametrize("browser", ["chromium", "firefox"], indirect=True)

# The middle of each character of the reference, as it is drawn.
PLACES = """() => [...document.querySelectorAll(".reference")].flatMap(line => {
    const walker = document.createTreeWalker(line, NodeFilter.SHOW_TEXT), places = [];
    while (walker.nextNode()) {
        for (let at = 0; at < walker.currentNode.length; at++) {
            const range = new Range();
            range.setStart(walker.currentNode, at);
            range.setEnd(walker.currentNode, at + 1);
            const box = range.getBoundingClientRect();
            places.push(box.x + box.width / 2);
        }
    }
    return places;
})"""


def from_the_left(page, text):
    """The words of `text`, by where their first letters are drawn."""
    places, start, words = page.evaluate(PLACES), 0, []
    for word in text.split(" "):
        words.append((places[start], word))
        start += len(word) + 1
    return [word for _, word in sorted(words)]


@pytest.mark.parametrize("unit", ["word", "char"])
@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("أرسلت email إلى المدير قبل أن يبدأ meeting اليوم", [8, 7, 6, 5, 4, 3, 2, 1, 0]),
        ("اشتريت أمس iPhone 15 من المتجر", [5, 4, 2, 3, 1, 0]),
        ("we said صباح الخير 2 times today", [0, 1, 4, 3, 2, 5, 6]),
    ],
)
def test_words_are_drawn_in_reading_order(report, transcript, text, order, unit):
    heard = text.replace("أن", "ان").replace("15", "50")
    page, _ = report("score", transcript("ref", [text]), transcript("hyp", [heard]), "--unit", unit)
    assert from_the_left(page, text) == [text.split(" ")[at] for at in order]


def test_characters_stay_in_their_words(report, transcript):
    said, heard = "الموعد 10:30 صباحا", "الموعد 10:40 صباحا"
    page, _ = report("score", transcript("ref", [said]), transcript("hyp", [heard]), "--unit=char")
    time = page.evaluate(PLACES)[7:12]
    assert time == sorted(time)
    assert page.locator(".column").count() == 3

    files = transcript("ref", ["ไม่ใช่", "a note book"]), transcript("hyp", ["ไมใช่", "a notebook"])
    page, _ = report("score", *files, "--unit=char")
    assert errors(page) == [("D", "ม่"), ("D", " ")]
    listed = page.locator("#errors .link").all_text_contents()
    assert listed[:2] == ["␣", "◌่"]


def comparison(report, transcript):
    said = [f"one two three w{row}" for row in range(178)]
    files = [transcript("ref", said, group=[f"g{row}" for row in range(178)])]
    files += [
        transcript("a-long-name-of-an-old-model", ["[noise] one"] * 178),
        transcript("new", said),
    ]
    return report("compare", *files, "--slice", "group")[0]


RIGHT_EDGES = "cells => cells.map(cell => cell.getBoundingClientRect().right)"


def test_a_phone_shows_the_rate_and_the_verdict(report, transcript):
    page = comparison(report, transcript)
    page.set_viewport_size({"width": 390, "height": 700})
    wanted = page.locator(".verdict, td > strong, td > .better")
    assert wanted.count() > 4
    assert max(wanted.evaluate_all(RIGHT_EDGES)) <= 390
    assert page.locator("#summary td > strong").last.bounding_box()["y"] < 700
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_print_has_every_row_and_whole_figures(report, transcript):
    page = comparison(report, transcript)
    # The width of A4 inside its margins. Firefox cannot be told to take the print medium, so the
    # rules for print are turned on by hand.
    page.set_viewport_size({"width": 700, "height": 1000})
    page.evaluate("""() => {
        for (const rule of document.styleSheets[0].cssRules) {
            if (rule.media?.mediaText === "print") rule.media.mediaText = "all";
        }
        dispatchEvent(new Event("beforeprint"));
    }""")
    assert len(rows(page.locator("#slices"))) == 2 * 178
    assert page.locator("article").count() == 178
    assert max(page.locator("th, td").evaluate_all(RIGHT_EDGES)) <= 700
    assert not page.locator("nav").is_visible()
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    assert page.locator("article").count() == 15
