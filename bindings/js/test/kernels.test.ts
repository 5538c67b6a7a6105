// The Rust tests cannot run the module's vector code or its 32-bit sizes, so these do.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Scorer } from "werscore";

/** The fewest errors and then the most hits, from the whole table. */
function naive(reference: string[], hypothesis: string[]): { errors: number; hits: number } {
  const ERROR = 1 << 16;
  let row = Array.from({ length: hypothesis.length + 1 }, (_, column) => column * ERROR);
  for (const said of reference) {
    const next = [row[0] + ERROR];
    hypothesis.forEach((heard, at) => {
      const across = row[at] + (said === heard ? -1 : ERROR);
      next.push(Math.min(across, row[at + 1] + ERROR, next[at] + ERROR));
    });
    row = next;
  }
  const errors = Math.floor((row[hypothesis.length] + ERROR - 1) / ERROR);
  return { errors, hits: errors * ERROR - row[hypothesis.length] };
}

/** Pairs of every length up to a few windows, and some that reach the kernels for long pairs. */
function randomPairs(vocabulary: string[]): [string[], string[]][] {
  let state = 1;
  const below = (end: number) => {
    state = (state * 48271) % (2 ** 31 - 1);
    return state % end;
  };
  const word = () => vocabulary[below(vocabulary.length)];
  const lengths = [...Array.from({ length: 1500 }, (_, at) => at % 50), 150, 400, 900, 2500];
  return lengths.map((length) => {
    const reference = Array.from({ length }, word);
    const rarity = 3 + below(30);
    const mishear = (said: string) => [[], [word()], [said, word()]][below(rarity)] ?? [said];
    return [reference, reference.flatMap(mishear)];
  });
}

for (const [script, vocabulary] of Object.entries({
  ASCII: ["a", "b", "of", "the", "seven", "sixteen-letters-a", "sixteen-letters-b"],
  "other scripts": ["a", "é", "да", "吉田", "𠮷", "word"],
})) {
  test(`random pairs in ${script} match the whole table`, async () => {
    using raw = await Scorer.create({ preset: "raw" });
    const pairs = randomPairs(vocabulary);
    const [references, hypotheses] = [0, 1].map((side) =>
      pairs.map((pair) => pair[side].join(" ")),
    );
    const each = raw.scoreEach(references, hypotheses);
    pairs.forEach((pair, at) => {
      const expected = naive(...pair);
      const texts = [references[at], hypotheses[at]] as const;
      const ways = [raw.score(...texts), raw.align(...texts).counts, raw.scoreTokens(...pair)];
      for (const { errors, hits } of [each[at], ...ways]) {
        assert.deepEqual({ errors, hits }, expected, texts.join(" | "));
      }
    });
    const sum = each.reduce((total, counts) => total.plus(counts));
    assert.deepEqual(raw.scoreBatch(references, hypotheses), sum);
  });
}

test("a pair whose table has more cells than 32 bits count", async () => {
  // No word repeats, so each one that is changed is a substitution.
  const words = Array.from({ length: 70_000 }, (_, at) => `w${at}`);
  const heard = words.map((word, at) => (at % 100 === 0 ? "other" : word));
  for (const convention of ["standard", "kaldi", "sclite"] as const) {
    using long = await Scorer.create({ convention });
    const { hits, substitutions, errors } = long.score(words.join(" "), heard.join(" "));
    assert.deepEqual([hits, substitutions, errors], [69_300, 700, 700], convention);
  }
});
