import assert from "node:assert/strict";
import { test } from "node:test";
import { Evaluation, init, Scorer, WerscoreError, wer } from "werscore";

/** Passes what the types forbid, as plain JavaScript can. */
const untyped = (value: unknown) => value as never;

test("a load that fails is tried again", async () => {
  await assert.rejects(init(new Uint8Array(8)), WebAssembly.CompileError);
  await init(new URL(import.meta.resolve("werscore/werscore.wasm")));
  assert.equal(await wer("a b", "a"), 0.5);
});

test("the library's error has its kind, item and side", async () => {
  const scoring = wer(["a", "b"], ["a", "{ b"], { alternatives: true });
  await assert.rejects(scoring, WerscoreError);
  await assert.rejects(scoring, { kind: "invalid_markup", item: 1, side: "hypothesis" });
  await assert.rejects(wer("a ".repeat(4_000_001), ""), { kind: "limit_exceeded" });
});

test("options that are unknown, or that JSON would lose, are refused", async () => {
  const refused = { kind: "invalid_config", item: undefined, side: undefined };
  await assert.rejects(Scorer.create(untyped({ prest: "raw" })), { ...refused, message: /prest/ });
  const replace = untyped(new Map([["a", "b"]]));
  await assert.rejects(wer("a", "b", { replace }), { ...refused, message: /replace/ });
  await assert.rejects(Scorer.create({ ignore_words: ["\ud800"] }), refused);
  using evaluation = (await Scorer.create()).newEvaluation();
  const add = () => evaluation.add("a", "a", { audio_seconds: Number.NaN });
  assert.throws(add, { kind: "invalid_argument", message: /audio_seconds/ });
});

test("a lone surrogate is refused, even where the next text would complete it", async () => {
  const kind = "invalid_utf8";
  await assert.rejects(wer("a", "\udc00"), { kind, item: undefined, side: "hypothesis" });
  await assert.rejects(wer("\ud83d", "\ude42"), { kind, side: "reference" });
  const halves = ["a", "\ud83d", "\ude42"];
  await assert.rejects(wer(["a", "b", "c"], halves), { kind, item: 1, side: "hypothesis" });
});

test("input of the wrong type or length is refused", async () => {
  const kind = "invalid_argument";
  await assert.rejects(wer(["a", untyped(null)], ["a", "b"]), { kind, item: 1, side: "reference" });
  await assert.rejects(wer(["a", "b"], ["a"]), { kind, message: /2 references but 1/ });
  await assert.rejects(wer(untyped(undefined), "a"), { kind });
  await assert.rejects(Evaluation.load(untyped("state")), { kind });
  assert.throws(() => Reflect.construct(Scorer, []), { kind, message: /Scorer.create/ });
  using scorer = await Scorer.create();
  assert.throws(() => scorer.score("a", untyped(1)), { kind, side: "hypothesis" });
  assert.throws(() => scorer.scoreBatch(untyped("ab"), untyped("ac")), { kind });
  assert.throws(() => scorer.newEvaluation().merge(untyped(scorer)), { kind });
  for (const id of [2 ** 31, 0.5, untyped("1")]) {
    assert.throws(() => scorer.scoreIds([1], [1, id]), { kind, item: 1, side: "hypothesis" });
  }
});
