import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { Scorer } from "werscore";

// The package does not export its instance, so the tests reach it by its file.
const { loadLibrary } = await import(new URL("loading.js", import.meta.resolve("werscore")).href);
const library = await loadLibrary();
const scorer = await Scorer.create();

const MEGABYTE = 2 ** 20;

/** By how many megabytes `work` grows the module's memory. */
async function growth(work: () => unknown): Promise<number> {
  const before = library.bytes.length;
  await work();
  return (library.bytes.length - before) / MEGABYTE;
}

test("a trap is an error for that call only", () => {
  const OUT_OF_BOUNDS = 0xffff_ff00;
  const { exports, out, error } = library;
  const trap = () => library.run(() => exports.werscore_context_new(OUT_OF_BOUNDS, 1, out, error));
  const top = exports.__stack_pointer.value;
  assert.throws(trap, { name: "WerscoreError", kind: "internal" });
  assert.equal(exports.__stack_pointer.value, top);
  assert.equal(scorer.score("a b", "a c").error_rate, 0.5);
});

test("the deepest input needs under half of the stack", async () => {
  using nested = await Scorer.create({ preset: "spoken", lang: "en", alternatives: true });
  const reference = `${"{ a / ".repeat(32)}999,999,999,999${" }".repeat(32)} $1,234.56`;
  using evaluation = nested.newEvaluation();
  evaluation.add(reference, "a");
  evaluation.report();
  const deep = JSON.parse("[".repeat(1000) + "]".repeat(1000));
  await assert.rejects(Scorer.create({ fillers: deep }), { name: "WerscoreError" });
  // The stack grows down to address 0, and a new memory is all zeros.
  const lowest = library.bytes.findIndex((byte: number) => byte !== 0);
  assert.ok(lowest > library.exports.__stack_pointer.value / 2, `down to ${lowest}`);
});

test("a disposed scorer is refused, and its evaluation lives on", async () => {
  const disposed = await Scorer.create();
  const evaluation = disposed.newEvaluation();
  disposed.dispose();
  disposed.dispose();
  assert.throws(() => disposed.score("a", "a"), { kind: "invalid_argument", message: /dispose/ });
  assert.equal(evaluation.add("a b", "a").deletions, 1);
  evaluation.dispose();
  assert.throws(() => scorer.newEvaluation().merge(evaluation), /dispose/);
});

test("calls keep no memory, even those that fail", async () => {
  const text = "word".repeat(25_000);
  const calls = () => {
    scorer.normalize(text);
    scorer.align(text, "");
    assert.throws(() => scorer.scoreBatch([text], ["\ud800"]));
  };
  calls();
  assert.ok((await growth(() => Array.from({ length: 100 }, calls))) < 4);
});

for (const [name, release] of Object.entries({
  dispose: (evaluation: Disposable) => evaluation[Symbol.dispose](),
  "the collector": () => globalThis.gc?.(),
})) {
  test(`${name} frees an evaluation`, async () => {
    // Each evaluation holds a megabyte of ids.
    const ids = Array.from({ length: 20 }, (_, at) => String(at).padEnd(50_000, "x"));
    const rows = ids.map((id) => ({ id, reference: "a", hypothesis: "" }));
    const megabytes = await growth(async () => {
      for (let round = 0; round < 40; round++) {
        const evaluation = scorer.newEvaluation();
        evaluation.addBatch(rows);
        release(evaluation);
        await setImmediate();
      }
    });
    assert.ok(megabytes < 20, `${megabytes} MB`);
  });
}
