// One-call rates, with jiwer's names.

import type { Counts } from "./counts.js";
import { type List, toJson } from "./inputs.js";
import type { Library } from "./library.js";
import { loadLibrary } from "./loading.js";
import { Scorer } from "./scorer.js";
import type { Config } from "./types.js";

/** One text, or a list of them that is taken as one corpus. */
export type Texts = string | List<string>;
export type Rate = (references: Texts, hypotheses: Texts, config?: Config) => Promise<number>;

const KEPT_SCORERS = 8;
/** By the JSON of their configs, oldest first. */
const scorers = new Map<string, Scorer>();

function keptScorer(library: Library, config: string): Scorer {
  const scorer = scorers.get(config) ?? new Scorer(library, config);
  scorers.set(config, scorer);
  for (const [oldConfig, old] of scorers) {
    if (scorers.size <= KEPT_SCORERS) break;
    scorers.delete(oldConfig);
    old.dispose();
  }
  return scorer;
}

async function count(references: Texts, hypotheses: Texts, config: Config = {}): Promise<Counts> {
  const json = toJson(config, "invalid_config");
  const scorer = keptScorer(await loadLibrary(), json);
  if (typeof references === "string" && typeof hypotheses === "string") {
    return scorer.score(references, hypotheses);
  }
  const listed = (texts: Texts) => (typeof texts === "string" ? [texts] : texts);
  return scorer.scoreBatch(listed(references), listed(hypotheses));
}

/**
 * The word error rate, as a fraction. Case and punctuation are removed unless the preset is `raw`.
 * With no reference word at all, it is NaN.
 */
export const wer: Rate = async (...call) => (await count(...call)).error_rate;

/** The character error rate, spaces included. Otherwise as `wer`. */
export const cer: Rate = (references, hypotheses, config) =>
  wer(references, hypotheses, { ...config, unit: config?.unit ?? "char" });

/** The word recognition rate. Otherwise as `wer`. */
export const wrr: Rate = async (...call) => (await count(...call)).wrr;

/** The sentence error rate. Otherwise as `wer`. */
export const ser: Rate = async (...call) => (await count(...call)).ser;

/** The match error rate. Otherwise as `wer`. */
export const mer: Rate = async (...call) => (await count(...call)).mer;

/** The word information lost. Otherwise as `wer`. */
export const wil: Rate = async (...call) => (await count(...call)).wil;

/** The word information preserved. Otherwise as `wer`. */
export const wip: Rate = async (...call) => (await count(...call)).wip;
