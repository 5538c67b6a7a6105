import { Alignment } from "./alignment.js";
import { Counts } from "./counts.js";
import { WerscoreError } from "./errors.js";
import { Evaluation } from "./evaluation.js";
import type { OnSequences, OnTexts, Pointer, Status, Str } from "./exports.js";
import { COUNTS_BYTES, NULL, STR_BYTES } from "./exports.js";
import { Handle } from "./handle.js";
import { type List, toArray, toJson, type WriteSequence, writeIds, writeTokens } from "./inputs.js";
import { Library } from "./library.js";
import { loadLibrary } from "./loading.js";
import { writePair, writeText, writeTexts } from "./texts.js";
import type { Analysis, Config } from "./types.js";

/** A configuration ready to score with. Make one and keep it. Its methods are synchronous. */
export class Scorer extends Handle {
  /** With no config, case and punctuation are removed. */
  static async create(config: Config = {}): Promise<Scorer> {
    const json = toJson(config, "invalid_config");
    return new Scorer(await loadLibrary(), json);
  }

  /** @internal */
  constructor(library: Library, config: string) {
    if (!(library instanceof Library)) {
      throw new WerscoreError("invalid_argument", "make a scorer with `await Scorer.create()`");
    }
    const { exports, out, error } = library;
    const context = library.run(() =>
      library.made(exports.werscore_context_new(writeText(library, config), 1, out, error)),
    );
    super(library, context, exports.werscore_context_free);
  }

  /** The configuration, in a form that `create` accepts. */
  get config(): Config {
    const { library, pointer } = this;
    const view = library.exports.werscore_context_config;
    return JSON.parse(library.run(() => library.text(view, pointer)));
  }

  /** Covers all that can change a score. Scores are comparable when their signatures are equal. */
  get signature(): string {
    const { library, pointer } = this;
    return library.run(() => library.text(library.exports.werscore_context_signature, pointer));
  }

  /** Normalises two texts and counts the errors of the hypothesis. */
  score(reference: string, hypothesis: string): Counts {
    const { library } = this;
    return library.run(() => {
      const pair = writePair(library, reference, hypothesis);
      return this.#counts(this.#onTexts(library.exports.werscore_score, pair));
    });
  }

  /** Scores your own tokens, which are not normalised. */
  scoreTokens(reference: List<string>, hypothesis: List<string>): Counts {
    const call = this.library.exports.werscore_score_tokens;
    return this.library.run(() =>
      this.#counts(this.#onSequences(call, writeTokens, reference, hypothesis)),
    );
  }

  /** Scores 32-bit ids. Those in `ignore_ids` are skipped. */
  scoreIds(reference: List<number>, hypothesis: List<number>): Counts {
    const call = this.library.exports.werscore_score_ids;
    return this.library.run(() =>
      this.#counts(this.#onSequences(call, writeIds, reference, hypothesis)),
    );
  }

  /** The sum of the counts of many pairs. It is quicker than a call for each. */
  scoreBatch(references: List<string>, hypotheses: List<string>): Counts {
    const sides = paired(references, hypotheses);
    return this.library.run(() => this.#counts(this.#onBatch(sides, NULL)));
  }

  /** The counts of each of many pairs. */
  scoreEach(references: List<string>, hypotheses: List<string>): Counts[] {
    const { library } = this;
    const sides = paired(references, hypotheses);
    return library.run(() => {
      const each = library.reserve(COUNTS_BYTES * sides.references.length);
      library.check(this.#onBatch(sides, each));
      return Counts.readArray(library, each, sides.references.length);
    });
  }

  /** The steps from the reference to the hypothesis, with their places in these strings. */
  align(reference: string, hypothesis: string): Alignment {
    const { library } = this;
    return library.run(() => {
      const pair = writePair(library, reference, hypothesis);
      return this.#alignment(this.#onTexts(library.exports.werscore_align, pair), pair);
    });
  }

  /** Aligns your own tokens. The spans of an edit are indices of these lists. */
  alignTokens(reference: List<string>, hypothesis: List<string>): Alignment {
    const call = this.library.exports.werscore_align_tokens;
    return this.library.run(() =>
      this.#alignment(this.#onSequences(call, writeTokens, reference, hypothesis)),
    );
  }

  /** Aligns ids. The spans of an edit are indices of these lists. */
  alignIds(reference: List<number>, hypothesis: List<number>): Alignment {
    const call = this.library.exports.werscore_align_ids;
    return this.library.run(() =>
      this.#alignment(this.#onSequences(call, writeIds, reference, hypothesis)),
    );
  }

  /** The text as the preset leaves it for scoring. */
  normalize(text: string): string {
    const { library, pointer } = this;
    const { exports, out, error } = library;
    return library.run(() =>
      library.takeText(exports.werscore_normalize(pointer, writeText(library, text), out, error)),
    );
  }

  /** An empty evaluation with this configuration. It may outlive the scorer. */
  newEvaluation(analysis: Analysis = {}): Evaluation {
    const { library } = this;
    const { exports, out, error } = library;
    return library.run(() => {
      const json = writeText(library, toJson(analysis, "invalid_config"));
      const status = exports.werscore_evaluation_new(this.pointer, json, out, error);
      return new Evaluation(library, library.made(status));
    });
  }

  #onTexts(call: OnTexts, pair: Str): Status {
    return call(this.pointer, pair, pair + STR_BYTES, NULL, this.library.out, this.library.error);
  }

  #onSequences<T>(
    call: OnSequences,
    write: WriteSequence<T>,
    reference: List<T>,
    hypothesis: List<T>,
  ): Status {
    const { library } = this;
    const said = toArray(reference, "reference");
    const heard = toArray(hypothesis, "hypothesis");
    const left = write(library, said, "reference");
    const right = write(library, heard, "hypothesis");
    const { out, error } = library;
    return call(this.pointer, left, said.length, right, heard.length, NULL, out, error);
  }

  #onBatch({ references, hypotheses }: Sides, each: Pointer): Status {
    const { library } = this;
    const left = writeTexts(library, references, (item) => ({ item, side: "reference" }));
    const right = writeTexts(library, hypotheses, (item) => ({ item, side: "hypothesis" }));
    const { exports, out, error } = library;
    const pairs = references.length;
    return exports.werscore_score_batch(this.pointer, left, right, pairs, NULL, each, out, error);
  }

  #counts(status: Status): Counts {
    this.library.check(status);
    return Counts.read(this.library, this.library.out);
  }

  /** `texts` are those that were aligned. Tokens and ids have none. */
  #alignment(status: Status, texts: Str = writePair(this.library, "", "")): Alignment {
    const { library } = this;
    const { exports, out, error } = library;
    const json = library.take(status, exports.werscore_alignment_free, (alignment) =>
      library.takeText(
        exports.werscore_alignment_json(alignment, texts, texts + STR_BYTES, out, error),
      ),
    );
    return new Alignment(library, JSON.parse(json));
  }
}

interface Sides {
  references: readonly string[];
  hypotheses: readonly string[];
}

function paired(referenceList: List<string>, hypothesisList: List<string>): Sides {
  const references = toArray(referenceList, "references");
  const hypotheses = toArray(hypothesisList, "hypotheses");
  if (references.length !== hypotheses.length) {
    const lengths = `${references.length} references but ${hypotheses.length} hypotheses`;
    throw new WerscoreError("invalid_argument", `there are ${lengths}`);
  }
  return { references, hypotheses };
}
