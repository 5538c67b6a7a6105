import { Counts } from "./counts.js";
import { SIDES, WerscoreError } from "./errors.js";
import { COUNTS_BYTES, NULL, type Pointer, STR_BYTES } from "./exports.js";
import { Handle } from "./handle.js";
import { type List, toArray, toJson } from "./inputs.js";
import type { Library } from "./library.js";
import { loadLibrary } from "./loading.js";
import { type Locate, writeBytes, writePacked, writePair, writeText } from "./texts.js";
import type { Metadata, Report } from "./types.js";

/** One row of a batch. */
export interface Utterance extends Metadata {
  reference: string;
  hypothesis: string;
}

/** A row is three texts: the reference, the hypothesis and the metadata. */
const byRow: Locate = (index) => ({ item: Math.floor(index / 3), side: SIDES[index % 3] });

function rowTexts(row: Utterance, item: number): string[] {
  const { reference, hypothesis, ...metadata } = row ?? {};
  return [reference, hypothesis, toJson(metadata, "invalid_argument", item)];
}

/** Gathers utterances for a report. `Scorer.newEvaluation` makes one. A failed call changes nothing. */
export class Evaluation extends Handle {
  /** The evaluation that was saved as `state`, in any language and on any platform. */
  static async load(state: Uint8Array): Promise<Evaluation> {
    if (!ArrayBuffer.isView(state) || state.BYTES_PER_ELEMENT !== 1) {
      throw new WerscoreError("invalid_argument", "the state must be a Uint8Array");
    }
    const library = await loadLibrary();
    const { exports, out, error } = library;
    return library.run(() => {
      const status = exports.werscore_evaluation_load(writeBytes(library, state), 1, out, error);
      return new Evaluation(library, library.made(status));
    });
  }

  /** @internal */
  constructor(library: Library, pointer: Pointer) {
    super(library, pointer, library.exports.werscore_evaluation_free);
  }

  /** Scores one utterance, adds it, and gives its counts. */
  add(reference: string, hypothesis: string, metadata: Metadata = {}): Counts {
    const { library } = this;
    const { exports, out, error } = library;
    return library.run(() => {
      const json = writeText(library, toJson(metadata, "invalid_argument"));
      const pair = writePair(library, reference, hypothesis);
      const add = exports.werscore_evaluation_add;
      library.check(add(this.pointer, pair, pair + STR_BYTES, json, NULL, out, error));
      return Counts.read(library, out);
    });
  }

  /** Adds every row or none, and gives the counts of each. */
  addBatch(utterances: List<Utterance>): Counts[] {
    const { library } = this;
    const rows = toArray(utterances, "utterances");
    const texts = Array.from(rows, rowTexts).flat();
    return library.run(() => {
      const { bytes, offsets } = writePacked(library, texts, byRow);
      const each = library.reserve(COUNTS_BYTES * rows.length);
      const add = library.exports.werscore_evaluation_add_packed;
      library.check(add(this.pointer, bytes, offsets, rows.length, NULL, each, library.error));
      return Counts.readArray(library, each, rows.length);
    });
  }

  /** Adds all that `other` holds. It must have the same signature and analysis. */
  merge(other: Evaluation): void {
    if (!(other instanceof Evaluation)) {
      throw new WerscoreError("invalid_argument", "only an evaluation can be merged");
    }
    const { library, pointer } = this;
    const merge = library.exports.werscore_evaluation_merge;
    library.run(() => library.check(merge(pointer, other.pointer, library.error)));
  }

  /** The pooled counts so far. */
  totals(): Counts {
    const { library, pointer } = this;
    const { exports, out, error } = library;
    library.run(() => library.check(exports.werscore_evaluation_totals(pointer, out, error)));
    return Counts.read(library, out);
  }

  /** The report on all that was added so far. More may be added afterwards. */
  report(): Report {
    const { library, pointer } = this;
    const { exports, out, error } = library;
    const json = library.run(() =>
      library.takeText(exports.werscore_evaluation_report(pointer, NULL, out, error)),
    );
    return JSON.parse(json);
  }

  /** All that it holds, with its config and analysis, as bytes for `load`. */
  save(): Uint8Array<ArrayBuffer> {
    const { library, pointer } = this;
    const { exports, out, error } = library;
    return library.run(() => {
      const status = exports.werscore_evaluation_save(pointer, out, error);
      return library.take(status, exports.werscore_state_free, (state) =>
        library.borrow(exports.werscore_state_bytes, state).slice(),
      );
    });
  }
}
