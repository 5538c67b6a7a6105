"""Searching long calls, keywords, the address, and the keyboard's focus."""

from playwright.sync_api import expect
from reading import card, ids, rows, side


def long_call(report, transcript):
    """ "cat" is every 100th of 6,000 words, and wrong in every other place."""
    words = ["cat" if index % 100 == 50 else f"w{index}" for index in range(6000)]
    heard = ["cap" if index % 200 == 150 else word for index, word in enumerate(words)]
    files = transcript("ref", [" ".join(words)]), transcript("hyp", [" ".join(heard)])
    return report("score", *files)[0], words


def test_a_search_shows_each_error_on_a_word_with_its_place(report, transcript):
    page, words = long_call(report, transcript)
    page.get_by_label("Search").fill("cat")
    expect(page.get_by_role("status")).to_contain_text("30 errors found, and 30 right")
    assert page.locator(".found .hypothesis mark").all_text_contents() == ["cap"] * 30
    assert page.locator(".found:not(:has(mark))").count() == 0
    assert page.locator(".position").nth(1).text_content() == "Token 351 of 6,000"
    page.locator(".fold").first.click()
    assert side(page, "reference").split()[:157] == words[:157]


def test_a_fold_opens_beside_the_find_and_keeps_the_focus(report, transcript):
    page, words = long_call(report, transcript)
    page.get_by_label("Search").fill("w3000")
    page.get_by_role("button", name="2,994 more").press("Enter")
    assert side(page, "reference").split() == words[2494:3007]
    expect(page.get_by_role("button", name="2,494 more")).to_be_focused()


def test_any_apostrophe_finds_any_other(report, transcript):
    file = transcript("ref", ["I don\N{RIGHT SINGLE QUOTATION MARK}t know", "dont", "don't"])
    page, _ = report("score", file, file)
    page.get_by_label("Search").fill("don't")
    expect(page.locator("article header strong")).to_have_text(["u0", "u2"])


def test_keywords_and_phrases_lead_to_their_alignments(report, transcript, tmp_path):
    said = ["Take Paracetamol now", "paracetamol is fine", "the Bank of Italy", "out of it"]
    heard = ["take para set a mole now", "paracetamol was fine", "the bank off Italy", "out off it"]
    (terms := tmp_path / "terms.txt").write_text("paracetamol\nbank of italy\n")
    page, _ = report(
        "score", transcript("ref", said), transcript("hyp", heard), "--keywords", terms
    )
    listed = page.locator(".terms")
    assert rows(listed)[0] == ["paracetamol", "1", "2", "0", "para set a mole", ""]
    listed.get_by_role("button", name="paracetamol").click()
    assert ids(page) == ["u0"]
    assert page.locator(".found .hypothesis mark").all_text_contents() == heard[0].split()[1:5]
    listed.get_by_role("button", name="bank of italy").click()
    assert ids(page) == ["u2"]
    card(page, "Whole phrases").get_by_role("button").click()
    assert ids(page) == ["u0"]


def test_the_address_keeps_the_view(report, transcript):
    files = transcript("ref", ["a b"] * 40 + ["c d"]), transcript("hyp", ["a"] * 40 + ["c e"])
    page, _ = report("score", *files, "--title", "March calls")
    assert page.title().startswith("March calls")
    card(page, "Deletions").get_by_role("button", name="b").click()
    page.locator("#utterances").get_by_role("button", name="Next").press("Enter")
    expect(page.get_by_role("button", name="Previous").last).to_be_focused()
    second, address = [f"u{row}" for row in range(30, 40)], page.url
    page.get_by_role("link", name="errors").click()
    page.reload()
    assert ids(page) == second

    page.get_by_title("Remove this filter").press("Enter")
    expect(page.get_by_label("Search")).to_be_focused()
    expect(page.get_by_role("status")).to_have_text("41 of 41 utterances")
    page.go_back()
    expect(page.locator("article header strong")).to_have_text(second)
    page.goto(address.split("#")[0] + '#x?filter={"label":"a","slice":{"field":1}}&page=9&sort=-1')
    expect(page.get_by_role("status")).to_have_text("41 of 41 utterances")
    page.goto(address)
    expect(page.locator("article header strong")).to_have_text(second)
