import assert from "node:assert/strict";
import { test } from "node:test";
import { Evaluation, Scorer, type Utterance } from "werscore";
import { readBytes, readText } from "./files.js";

const scorer = await Scorer.create();
const analysis = JSON.parse(readText("tests/data/state-1/analysis.json"));
const state = new Uint8Array(readBytes("tests/data/state-1/evaluation.state"));
const lines = readText("tests/data/state-1/rows.tsv").split("\n").slice(1, -1);
const rows = lines.map((line): Utterance => {
  const [id, lang, tenant, model, reference, hypothesis] = line.split("\t");
  return { id, lang, fields: { tenant, model }, reference, hypothesis };
});

test("rows added one by one save as the bytes that native code saves", () => {
  using evaluation = scorer.newEvaluation(analysis);
  for (const { reference, hypothesis, ...metadata } of rows) {
    evaluation.add(reference, hypothesis, metadata);
  }
  assert.deepEqual(evaluation.save(), state);
});

test("batches that are merged give the report of the saved state", async () => {
  using first = scorer.newEvaluation(analysis);
  using second = scorer.newEvaluation(analysis);
  const each = [rows.slice(5), []].flatMap((batch) => second.addBatch(batch));
  each.push(...first.addBatch(rows.slice(0, 5)));
  first.merge(second);
  using loaded = await Evaluation.load(state);
  assert.deepEqual(first.report(), loaded.report());
  assert.deepEqual(first.totals().toJSON(), loaded.report().totals);
  const sum = each.reduce((total, counts) => total.plus(counts));
  assert.deepEqual(sum, loaded.totals());
  assert.equal(sum.utterances, rows.length);
});

test("one bad row fails its batch, and none is added", () => {
  using evaluation = scorer.newEvaluation();
  const add = (row: Utterance) => () => evaluation.addBatch([rows[0], row]);
  assert.throws(add(rows[0]), { kind: "repeated_id", item: 1 });
  assert.throws(add({ reference: "a", hypothesis: "\ud800" }), { item: 1, side: "hypothesis" });
  assert.throws(add(null as never), { kind: "invalid_argument", item: 1, side: "reference" });
  assert.equal(evaluation.totals().utterances, 0);
});

test("a cut state is refused", async () => {
  await assert.rejects(Evaluation.load(state.subarray(0, -1)), { kind: "invalid_state" });
});

test("counts go past 32 bits", async () => {
  using evaluation = scorer.newEvaluation({ draws: 0, top: 0 });
  evaluation.add("a b c", "a b");
  for (let doubling = 0; doubling < 33; doubling++) {
    using copy = await Evaluation.load(evaluation.save());
    evaluation.merge(copy);
  }
  const { hits, utterances, error_rate } = evaluation.totals();
  assert.deepEqual([hits, utterances, error_rate], [2 ** 34, 2 ** 33, 1 / 3]);
  assert.equal(evaluation.report().totals.deletions, 2 ** 33);
});
