import { COUNTS_BYTES, type Pointer } from "./exports.js";
import type { Library } from "./library.js";
import type { CountsJson } from "./types.js";

/** In the order of `werscore_metric`. */
const METRICS = ["error_rate", "wrr", "ser", "mer", "wil", "wip"] as const;
/** In the order of `werscore_counts`. Each is 64 bits. */
const FIELDS = [
  "hits",
  "substitutions",
  "deletions",
  "insertions",
  "utterances",
  "wrong_utterances",
] as const;

export type Metric = (typeof METRICS)[number];
type Fields = Record<(typeof FIELDS)[number], number>;

/** A BigInt for each count would cost more than scoring a short pair does. */
function readCount(fields: DataView, at: Pointer): number {
  const high = fields.getUint32(at + 4, true);
  const low = fields.getUint32(at, true);
  return high === 0 ? low : high * 2 ** 32 + low;
}

/**
 * The outcome of one pair or many, with the keys that reports give it.
 * A rate is a fraction, and is NaN where its denominator is 0.
 */
export class Counts {
  /** H: reference tokens that the hypothesis has too. */
  declare readonly hits: number;
  /** S: reference tokens replaced by another. */
  declare readonly substitutions: number;
  /** D: reference tokens left out. */
  declare readonly deletions: number;
  /** I: hypothesis tokens with no reference token. */
  declare readonly insertions: number;
  /** The pairs counted. */
  declare readonly utterances: number;
  /** The pairs with at least one error. */
  declare readonly wrong_utterances: number;
  readonly #library: Library;

  /** @internal */
  constructor(library: Library, fields: Fields) {
    this.#library = library;
    this.hits = fields.hits;
    this.substitutions = fields.substitutions;
    this.deletions = fields.deletions;
    this.insertions = fields.insertions;
    this.utterances = fields.utterances;
    this.wrong_utterances = fields.wrong_utterances;
  }

  /** @internal */
  static read(library: Library, at: Pointer): Counts {
    const { fields } = library;
    return new Counts(library, {
      hits: readCount(fields, at),
      substitutions: readCount(fields, at + 8),
      deletions: readCount(fields, at + 16),
      insertions: readCount(fields, at + 24),
      utterances: readCount(fields, at + 32),
      wrong_utterances: readCount(fields, at + 40),
    });
  }

  /** @internal */
  static readArray(library: Library, at: Pointer, length: number): Counts[] {
    return Array.from({ length }, (_, index) => Counts.read(library, at + COUNTS_BYTES * index));
  }

  /** N: H + S + D. */
  get reference_length(): number {
    return this.hits + this.substitutions + this.deletions;
  }

  /** S + D + I. */
  get errors(): number {
    return this.substitutions + this.deletions + this.insertions;
  }

  /** (S + D + I) / N, never capped: WER or CER, by the unit. */
  get error_rate(): number {
    return this.#rate("error_rate");
  }

  /** Word recognition rate: (H - I) / N. */
  get wrr(): number {
    return this.#rate("wrr");
  }

  /** Sentence error rate: the share of utterances with an error. */
  get ser(): number {
    return this.#rate("ser");
  }

  /** Match error rate: (S + D + I) / (N + I). */
  get mer(): number {
    return this.#rate("mer");
  }

  /** Word information lost: 1 - WIP. */
  get wil(): number {
    return this.#rate("wil");
  }

  /** Word information preserved: (H / N) (H / (H + S + I)). */
  get wip(): number {
    return this.#rate("wip");
  }

  /** The counts of both together. Take a corpus's rate from such a sum, not as a mean of rates. */
  plus(other: Counts): Counts {
    const sums = FIELDS.map((name) => [name, this[name] + other[name]]);
    return new Counts(this.#library, Object.fromEntries(sums));
  }

  /** The counts and rates as reports have them. */
  toJSON(): CountsJson {
    const rates = METRICS.map((name) => [name, Number.isNaN(this[name]) ? null : this[name]]);
    const { reference_length, errors } = this;
    return { ...this, reference_length, errors, ...Object.fromEntries(rates) };
  }

  #rate(metric: Metric): number {
    const library = this.#library;
    const { exports, out, error } = library;
    return library.run(() => {
      const counts = library.reserve(COUNTS_BYTES);
      FIELDS.forEach((name, index) => {
        library.fields.setBigUint64(counts + 8 * index, BigInt(this[name]), true);
      });
      library.check(exports.werscore_rate(counts, METRICS.indexOf(metric), out, error));
      return library.fields.getFloat64(out, true);
    });
  }
}
