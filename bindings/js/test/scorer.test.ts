import assert from "node:assert/strict";
import { test } from "node:test";
import { cer, mer, Scorer, ser, wer, wil, wip, wrr } from "werscore";
import { readText } from "./files.js";
import { runGolden } from "./golden.js";

const scorer = await Scorer.create();

test("the golden cases", async () => {
  const { given, expected } = await runGolden(readText("tests/data/golden.tsv"));
  assert.ok(expected.length > 40);
  assert.deepEqual(given, expected);
});

test("an alignment has the JSON of every language", () => {
  const expected = JSON.parse(readText("tests/data/alignment.json"));
  const alignment = scorer.align(expected.reference_text, expected.hypothesis_text);
  assert.deepEqual(JSON.parse(JSON.stringify(alignment)), expected);
  assert.deepEqual(alignment.counts.toJSON(), expected.counts);
});

test("each rate", async () => {
  // H = 3, S = 1, D = 0 and I = 1, and then one more hit in a pair of its own.
  const references = ["Turn the lights on.", "stop"];
  const hypotheses = ["turn the light on now", "Stop!"];
  const rates = [wer, wrr, ser, mer, wip, wil].map((rate) => rate(references, hypotheses));
  const preserved = (4 / 5) * (4 / 6);
  const expected = [2 / 5, 3 / 5, 1 / 2, 2 / 6, preserved, 1 - preserved];
  (await Promise.all(rates)).forEach((rate, at) => {
    assert.ok(Math.abs(rate - expected[at]) < 1e-15, `${rate} at ${at}`);
  });
  assert.equal(await cer("ab c", "ab d"), 1 / 4);
  assert.equal(await cer("ab c", "ab d", { count_spaces: false }), 1 / 3);
  assert.equal(await wer("a b", new Set(["a"])), 1 / 2);
  assert.equal(await wer([], []), Number.NaN);
  assert.equal(scorer.score("", "a").toJSON().error_rate, null);
});

test("rates under more configs at once than are kept", async () => {
  const words = Array.from({ length: 30 }, (_, at) => `w${at}`);
  const rates = words.map((_, at) =>
    wer(words.join(" "), "w29", { ignore_words: words.slice(0, at) }),
  );
  const expected = words.map((_, at) => (29 - at) / (30 - at));
  assert.deepEqual(await Promise.all(rates), expected);
});

test("a scorer can be made again from its config", async () => {
  using spoken = await Scorer.create({ preset: "spoken", lang: "en" });
  using again = await Scorer.create(spoken.config);
  assert.equal(again.normalize("25 Cats"), "twenty five cats");
  assert.equal(again.signature, spoken.signature);
  assert.notEqual(again.signature, scorer.signature);
});

test("a byte order mark is text like any other", async () => {
  using raw = await Scorer.create({ preset: "raw" });
  assert.equal(raw.normalize("\ufeffa  b"), "\ufeffa b");
});
