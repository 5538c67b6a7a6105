"""Slices that differ between systems, or divide a recording."""

from playwright.sync_api import expect
from reading import ids, rows


def test_each_system_has_its_own_values_of_a_field(report, transcript):
    reference = transcript("ref", ["a b c d"] * 3)
    old = transcript("old", ["a b c d", "a b c", "a b"], lang=["en", "fr", "fr"])
    new = transcript("new", ["a", "a b c d", "a b c"], lang=["de", "en", "it"])
    page, _ = report("compare", reference, old, new, "--slice", "lang")
    chart = page.locator("#slices")
    assert [row[:5] for row in rows(chart)[:8]] == [
        ["de", "0", "0", "old", ""],
        ["", "1", "4", "new", "75.00%"],
        ["en", "1", "4", "old", "0.00%"],
        ["", "", "", "new", "0.00%"],
        ["fr", "2", "8", "old", "37.50%"],
        ["", "0", "0", "new", ""],
        ["it", "0", "0", "old", ""],
        ["", "1", "4", "new", "25.00%"],
    ]
    page.get_by_label("Chart").select_option(index=1)
    assert [(row[0], row[4]) for row in rows(chart)[:4]] == [
        ("de", "+75.00"),
        ("en", "\N{MINUS SIGN}25.00"),
        ("fr", ""),
        ("it", "\N{MINUS SIGN}25.00"),
    ]
    page.get_by_label("Order").select_option("Worst first")
    assert rows(chart)[0][0] == "de"
    chart.get_by_role("button", name="it", exact=True).click()
    assert ids(page) == ["u2"]


def test_a_slice_of_segments_finds_the_recordings_that_have_its_value(report, transcript):
    reference = transcript(
        "ref", ["a b", "c d", "e f"], call=["x", "x", "y"], speaker=["ann", "bob", "ann"]
    )
    hypothesis = transcript("hyp", ["a b c", "e f"], id=["x", "y"])
    page, _ = report("score", reference, hypothesis, "--join-by", "call", "--slice", "speaker")
    chart = page.locator("#slices")
    assert [row[:4] for row in rows(chart)[:2]] == [
        ["ann", "2", "4", "0.00%"],
        ["bob", "1", "2", "50.00%"],
    ]
    for speaker, recordings in {"bob": ["x"], "ann": ["x", "y"]}.items():
        chart.get_by_role("button", name=speaker, exact=True).click()
        assert ids(page) == recordings


def test_alternatives_give_systems_other_lengths(report, transcript):
    reference = transcript("ref", ["{ a / a b c }", "a b c d e f"])
    old = transcript("old", ["a b c", "a b c"])
    new = transcript("new", ["x", "a b c d e f"])
    page, _ = report("compare", reference, old, new, "--alternatives", "--slice", "length")
    assert [(row[0], row[4]) for row in rows(page.locator("#slices"))[:6]] == [
        *(("1-2", ""), ("", "100.00%")),
        *(("3-5", "0.00%"), ("", "")),
        *(("6-10", "50.00%"), ("", "0.00%")),
    ]
    expect(page.locator("#summary")).not_to_contain_text("above 100%")


def test_a_rate_above_100_percent_is_explained(report, transcript):
    page, _ = report("score", transcript("ref", ["a"]), transcript("hyp", ["x y"]))
    expect(page.locator("#summary")).to_contain_text("above 100% when errors outnumber")
