"""Alignments over the original text, and finding them."""

import pytest
from playwright.sync_api import expect
from reading import card, centre, errors, ids, side


def test_errors_are_marked_in_the_original_text(report, transcript):
    reference = '😀 "Hello," she said [laughs] to the Café owner.'
    hypothesis = "😀 hello said to the CAVE owner, twice"
    page, _ = report("score", transcript("ref", [reference]), transcript("hyp", [hypothesis]))
    assert errors(page) == [("D", "she"), ("S", "Café", "CAVE"), ("I", "twice")]
    assert (side(page, "reference"), side(page, "hypothesis")) == (reference, hypothesis)
    strokes = "marks => marks.map(mark => getComputedStyle(mark).textDecoration.split(' rgb')[0])"
    assert len(set(page.locator(".column mark").evaluate_all(strokes))) == 3


@pytest.mark.parametrize(
    "options",
    ["--preset spoken --lang en", "--preset whisper-en", "--preset raw", "--unit char"],
)
def test_no_text_is_lost_or_repeated(report, transcript, options):
    pairs = [
        ("It's $25, um, OK?", "it is twenty six dollars okay"),
        ("[noise]", "thank you"),
        ("one hundred and five ﬁsh", "..."),
        ("", "[music]"),
        ("我们今天去北京。", "我们明天去北京 𠮷"),
        ("the same", "the same"),
    ]
    files = [transcript(name, [pair[at] for pair in pairs]) for at, name in enumerate("rh")]
    page, results = report("score", *files, *options.split())
    page.get_by_label("Sort").select_option("As in the file")
    articles = page.locator("article").all()
    assert [(side(each, "reference"), side(each, "hypothesis")) for each in articles] == pairs
    assert sum(len(letters) for letters, *_ in errors(page)) == results["totals"]["errors"]


@pytest.mark.parametrize("convention", ["standard", "sclite"])
def test_markup_and_further_references_stay_in_the_text(report, transcript, convention):
    references = ["{ No / Yes } (uh) my note book is re- red", "(um) a Notebook", "all right"]
    hypotheses = ["yes my notebook is really bad", "a (er) note book", "alright then"]
    files = [transcript("ref", references), transcript("hyp", hypotheses)]
    second = transcript("second", ["okay then"], id=["u2"])
    options = ["--alternatives", "--optional-words", "--fragments", "--compounds"]
    page, _ = report("score", *files, "--also-ref", second, *options, "--convention", convention)
    page.get_by_label("Sort").select_option("As in the file")
    articles = page.locator("article").all()
    references[2] += " ‖ okay then"
    assert [side(each, "reference") for each in articles] == references
    assert [side(each, "hypothesis") for each in articles] == hypotheses
    assert errors(articles[0]) == [("S", "red", "bad")]
    assert errors(articles[1]) == []


def test_a_line_break_still_parts_words(report, transcript):
    file = transcript("ref", ["one\r\n\r\ntwo"])
    page, _ = report("score", file, file)
    assert side(page, "reference") == "one two"


def test_right_to_left_text_runs_that_way_around_a_foreign_phrase(report, transcript):
    reference, hypothesis = "ذهبت إلى New York أمس صباحا", "ذهبت إلى New York اليوم صباحا"
    page, _ = report("score", transcript("ref", [reference]), transcript("hyp", [hypothesis]))
    columns = sorted(page.locator(".column .reference").all(), key=centre)
    from_the_left = [column.text_content().strip() for column in columns]
    assert from_the_left == ["صباحا", "أمس", "New", "York", "إلى", "ذهبت"]
    assert errors(page) == [("S", "أمس", "اليوم")]


def test_searching_and_sorting(report, transcript):
    references = ["a cat sat on the mat", "Café (c++)", "Cat!", "the cart"]
    hypotheses = ["a cart sat on mat", "Café (c++)", "CART", "the cat"]
    reference = transcript("ref", references, accent=["north", "south", "north", ""])
    page, _ = report("score", reference, transcript("hyp", hypotheses), "--slice", "accent")
    assert ids(page) == ["u0", "u2", "u3", "u1"]
    page.get_by_label("Sort").select_option("Highest error rate")
    assert ids(page) == ["u2", "u3", "u0", "u1"]
    page.get_by_label("With errors only").check()
    assert ids(page) == ["u2", "u3", "u0"]

    card(page, "Substitutions").get_by_role("button", name="cat → cart").click()
    assert ids(page) == ["u2", "u0"]
    assert page.locator(".found mark").all_text_contents() == ["Cat", "CART", "cat", "cart"]
    card(page, "Deletions").get_by_role("button", name="the").click()
    assert ids(page) == ["u0"]
    page.locator("#slices").get_by_role("button", name="north").click()
    assert ids(page) == ["u2", "u0"]
    page.locator("#slices").get_by_role("button", name="none").click()
    assert ids(page) == ["u3"]
    page.get_by_title("Remove this filter").click()

    for text, found in [("CAFE\u0301 (c+", "u1"), ("sat  on", "u0"), ("south", "u1"), ("u3", "u3")]:
        page.get_by_label("Search").fill(text)
        expect(page.locator("article header strong")).to_have_text([found])


def test_a_long_utterance_is_folded_around_what_is_sought(report, transcript):
    words = [f"w{index}" for index in range(12_000)]
    heard = [*words[:9000], "wrong", *words[9001:11_000], *words[11_007:]]
    files = transcript("ref", [" ".join(words)]), transcript("hyp", [" ".join(heard)])
    page, _ = report("score", *files)
    expect(page.locator(".column")).to_have_count(60)
    page.get_by_role("button", name="11,940 more").click()
    assert side(page, "reference").split() == words[:560]
    page.get_by_role("button", name="w9000 → wrong").click()
    assert side(page, "reference").split() == words[8994:9007]
    card(page, "Long runs of deletions").get_by_role("button", name="u0").click()
    assert page.locator(".found mark").all_text_contents() == words[11_000:11_007]


def test_a_hundred_thousand_utterances(report, transcript):
    references = [f"this is utterance number n{row} of very many" for row in range(100_000)]
    hypotheses = [text.replace("5 of", "5 off") for text in references]
    speakers = [f"s{row % 2000}" for row in range(100_000)]
    files = transcript("ref", references, speaker=speakers), transcript("hyp", hypotheses)
    page, _ = report("score", *files, "--slice", "speaker", "--draws", "0")
    expect(page.get_by_role("status")).to_have_text("100,000 of 100,000 utterances")
    assert page.locator("*").count() < 10_000
    page.locator("#errors").get_by_role("button", name="of → off").click()
    expect(page.get_by_role("status")).to_contain_text("10,000 of 100,000")
    page.locator("#utterances").get_by_role("button", name="Next").click()
    assert ids(page) == [f"u{row}" for row in range(305, 605, 10)]
    page.get_by_label("Search").fill("n99995")
    expect(page.locator("article header strong")).to_have_text(["u99995"])
