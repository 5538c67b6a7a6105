import { Counts } from "./counts.js";
import type { Library } from "./library.js";
import type { AlignmentJson, Op, Span } from "./types.js";

/** One step of an alignment. A side that has no token in it has an empty span. */
export interface Edit {
  readonly op: Op;
  /** What `slice` cuts from the reference that was passed, be it a string, tokens or ids. */
  readonly reference: Span;
  /** The same for the hypothesis. */
  readonly hypothesis: Span;
  /** The normalised reference token; empty for an insertion, and for tokens and ids. */
  readonly reference_token: string;
  /** The normalised hypothesis token; empty for a deletion, and for tokens and ids. */
  readonly hypothesis_token: string;
}

/** Turns spans of the UTF-8 of `text` into spans of the string. */
function spanConverter(text: string): (span: Span) => Span {
  const bytes = new TextEncoder().encode(text);
  // So for ASCII, and for tokens and ids, which have no text.
  if (bytes.length === text.length) return (span) => ({ ...span });
  const indices = new Uint32Array(bytes.length + 1);
  let index = 0;
  bytes.forEach((byte, at) => {
    const continues = (byte & 0xc0) === 0x80;
    if (!continues) index += byte >= 0xf0 ? 2 : 1;
    indices[at + 1] = index;
  });
  return ({ start, end }) => ({ start: indices[start] as number, end: indices[end] as number });
}

/** The edits that turn a reference into a hypothesis. It needs no disposing. */
export class Alignment {
  readonly counts: Counts;
  /** The steps in order, hits included. */
  readonly edits: readonly Edit[];
  /** The normalised reference; empty for tokens and ids. */
  readonly reference: string;
  /** The normalised hypothesis; empty for tokens and ids. */
  readonly hypothesis: string;
  readonly #json: AlignmentJson;

  /** @internal */
  constructor(library: Library, json: AlignmentJson) {
    const inReference = spanConverter(json.reference_text);
    const inHypothesis = spanConverter(json.hypothesis_text);
    this.counts = new Counts(library, json.counts);
    this.edits = json.edits.map((edit) => ({
      ...edit,
      reference: inReference(edit.reference),
      hypothesis: inHypothesis(edit.hypothesis),
    }));
    this.reference = json.reference;
    this.hypothesis = json.hypothesis;
    this.#json = json;
  }

  /** The JSON that is the same in every language. Its spans count bytes of UTF-8. */
  toJSON(): AlignmentJson {
    return this.#json;
  }
}
