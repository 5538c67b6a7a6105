// Times the package for benches/run, as benches/werbench/rows/bindings.py describes.

import { readFileSync } from "node:fs";
import { Scorer } from "werscore";

const PASSES = 20;

/**
 * @template T
 * @param {number} passes
 * @param {() => T} pass
 * @returns {[seconds: number, answer: T]}
 */
function best(passes, pass) {
  const start = performance.now();
  const answer = pass();
  const seconds = (performance.now() - start) / 1000;
  return [passes > 1 ? Math.min(seconds, best(passes - 1, pass)[0]) : seconds, answer];
}

/** @param {(reference: string, hypothesis: string) => number} errors */
function sumOverPairs(errors) {
  return references.reduce((sum, reference, at) => sum + errors(reference, hypotheses[at]), 0);
}

const file = process.argv[2];
// Decoded line by line, so that each string has an allocation of its own, as a user's would.
const lines = readFileSync(file, "latin1")
  .split("\n")
  .slice(0, -1)
  .map((line) => Buffer.from(line, "latin1").toString());
const references = lines.filter((_, at) => at % 2 === 0);
const hypotheses = lines.filter((_, at) => at % 2 === 1);

const scorer = await Scorer.create({ preset: "raw" });
const [batch, total] = best(PASSES, () => scorer.scoreBatch(references, hypotheses));
const [single, errors] = best(PASSES, () => sumOverPairs((a, b) => scorer.score(a, b).errors));
if (errors !== total.errors) throw new Error("the batch and the single calls disagree");
console.log([batch, single, total.substitutions, total.deletions, total.insertions].join(" "));
