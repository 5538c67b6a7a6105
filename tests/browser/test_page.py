"""The figures, the charts, and users' text."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect
from reading import card, centre, errors, ids, rows, side

SAID = "one two three four five six seven eight nine ten"


def test_the_headline_chart_and_keywords(report, transcript, tmp_path):
    # Of 1,000 words, the 20 noisy rows lose 3 each and 20 of the 80 clean rows lose 1.
    lost = [3] * 20 + [1] * 20 + [0] * 60
    reference = transcript("ref", [SAID] * 100, room=["noisy"] * 20 + ["clean"] * 80)
    hypothesis = transcript("hyp", [" ".join(SAID.split()[count:]) for count in lost])
    (keywords := tmp_path / "terms.txt").write_text("one\n")
    options = "--slice", "room", "--keywords", keywords, "--note", "version=March"
    page, results = report("score", reference, hypothesis, *options, "--seed", str(2**64 - 1))

    interval = "{low:.2%} to {high:.2%}".format(**results["uncertainty"]["interval"])
    headline = page.locator(".headline > *").all_text_contents()
    assert headline == ["WER 8.00%", f"95% interval {interval}", "very good"]
    assert page.locator("dd").all_text_contents()[:2] == ["March", results["signature"]]
    expect(page.locator("dl")).to_contain_text(f"seed {2**64 - 1}")
    missed = results["keywords"]["terms"]["uncertainty"]["error_rate"]
    assert rows(page.locator("#keywords"))[0][1:] == [
        *("40.00%", "{low:.2%} to {high:.2%}".format(**missed["interval"]), "100"),
        *("100.00%", "60.00%", "75.00%", "40.00%", "4.44%"),
    ]

    chart = page.locator("#slices")
    assert [row[:4] for row in rows(chart)[:2]] == [
        ["clean", "80", "800", "2.50%"],
        ["noisy", "20", "200", "30.00%"],
    ]
    zero, thirty = (centre(chart.get_by_text(label, exact=True)) for label in ["0%", "30%"])
    whisker = chart.locator(".whisker").first.bounding_box()
    drawn = [*map(centre, chart.locator(".dot").all()), whisker["x"] + whisker["width"]]
    high = results["slices"]["room"][0]["uncertainty"]["interval"]["high"]
    rates = [0.3 * (x - zero) / (thirty - zero) for x in drawn]
    assert rates == pytest.approx([0.025, 0.3, high], abs=0.001)
    page.get_by_label("Order").select_option("Worst first")
    assert rows(chart)[0][0] == "noisy"


def test_a_comparison(report, transcript):
    reference = transcript("ref", [SAID] * 40, half=["a"] * 20 + ["b"] * 20)
    old = transcript("old", [SAID.replace("two", "to")] * 40)
    backwards = [f"u{row}" for row in reversed(range(40))]
    new = transcript("new", [SAID + " and more"] + [SAID] * 39, id=backwards)
    page, _ = report("compare", reference, old, new, "--slice", "half")

    ranking = [row[:4] for row in rows(page.locator("#summary"))[:2]]
    assert ranking == [["1", "new", "0.50%", "1"], ["2", "old", "10.00%", "2"]]
    expect(page.locator(".verdict")).to_contain_text("new is the best")
    _, points, verdict, *_ = rows(page.locator("#differences"))[0]
    assert (points, verdict) == ("\N{MINUS SIGN}9.50", "better")
    page.get_by_label("Chart").select_option(index=1)
    changes = [row[4] for row in rows(page.locator("#slices"))[:2]]
    assert changes == ["\N{MINUS SIGN}10.00", "\N{MINUS SIGN}9.00"]

    card(page, "Words worse").get_by_role("button", name="more").click()
    assert ids(page) == ["u39"]
    assert errors(page) == [("S", "two", "to"), ("I", "and"), ("I", "more")]
    page.get_by_title("Remove this filter").click()
    for order, first in [("Most improved", "u0"), ("Most regressed", "u39")]:
        page.get_by_label("Sort").select_option(order)
        assert ids(page)[0] == first


def test_markup_stays_text(report, transcript):
    markup = '</script><!--<script>document.title="ran"</script><img src=x>&lt;"DATA"\u2028.'
    reference = transcript("<b>ref", [markup], id=[markup], **{"<i>": [markup]}, private=["Ada"])
    hypothesis = transcript("<b>hyp", ["<script>"], id=[markup])
    options = "--preset", "raw", "--slice", "<i>", "--note", f"<u>={markup}"
    page, _ = report("score", reference, hypothesis, *options)
    assert (side(page, "reference"), side(page, "hypothesis")) == (markup, "<script>")
    assert ids(page) == [markup]
    assert rows(page.locator("#slices"))[0][0] == markup
    assert page.locator("dd").first.text_content() == markup
    assert page.title().startswith("<b>ref")
    assert (page.locator("script").count(), page.locator("img, b, i, u").count()) == (2, 0)
    assert "Ada" not in page.content()
    policy = page.locator("meta[http-equiv]").get_attribute("content")
    assert policy.startswith("default-src 'none';") and "unsafe" not in policy


def luminance(colour):
    """As WCAG 2 defines it, from `rgb(r, g, b)`."""
    shares = [int(channel) / 255 for channel in re.findall(r"\d+", colour)]
    r, g, b = (x / 12.92 if x <= 0.04045 else ((x + 0.055) / 1.055) ** 2.4 for x in shares)
    return 0.2126 * r + 0.7152 * g + 0.0722 * b


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_manuals_example_is_readable(report, scheme):
    manual = (Path(__file__).parents[2] / "docs/guides/reports.md").read_text()
    page, _ = report(*re.search(r"^werscore (.*) --html", manual, re.MULTILINE)[1].split())
    page.emulate_media(color_scheme=scheme)
    expect(page.locator("#summary")).to_contain_text("No interval")
    ground = page.locator("article").first.evaluate("it => getComputedStyle(it).backgroundColor")
    assert (luminance(ground) < 0.5) == (scheme == "dark")
    inks = page.locator("main *").evaluate_all("all => all.map(it => getComputedStyle(it).color)")
    for ink in set(inks):
        darker, lighter = sorted([luminance(ink), luminance(ground)])
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5, ink


def test_seven_systems_on_hour_long_calls(report, data):
    folder = data / "earnings21"
    systems = sorted(folder.glob("hyp.*.txt"))
    options = "--metadata", folder / "metadata.csv", "--slice", "sector"
    page, results = report("compare", folder / "ref.txt", *systems, *options)
    rates = [f"{rate:.2%}" for rate in sorted(system["rate"] for system in results["systems"])]
    assert [row[2] for row in rows(page.locator("#summary"))[:7]] == rates
    assert page.locator("*").count() < 30_000
    card(page, "Substitutions").get_by_role("button").first.click()
    expect(page.locator(".found").first).to_be_visible()
