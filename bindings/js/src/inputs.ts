// Checks of what callers without types may pass, where JavaScript would quietly make do.

import { type ErrorKind, refusal, type Side, WerscoreError } from "./errors.js";
import type { Pointer } from "./exports.js";
import type { Library } from "./library.js";
import { writeTexts } from "./texts.js";

/** Any iterable but a string, which would be taken letter by letter. */
export type List<T> = Iterable<T> & object;

export function toArray<T>(list: List<T>, name: string): readonly T[] {
  if (Array.isArray(list)) return list;
  if (typeof list !== "object" || list === null || !(Symbol.iterator in list)) {
    throw new WerscoreError("invalid_argument", `the ${name} must be a list`);
  }
  return Array.from(list);
}

function fitsJson(value: unknown): boolean {
  if (typeof value === "number") return Number.isFinite(value);
  if (typeof value === "object") return !(value instanceof Map || value instanceof Set);
  return typeof value === "string" || typeof value === "boolean" || value === undefined;
}

/** The JSON of options. `JSON.stringify` alone would write a Map as {} and NaN as null. */
export function toJson(options: object, kind: ErrorKind, item?: number): string {
  const refuseLosses = (key: string, value: unknown): unknown => {
    if (fitsJson(value)) return value;
    const where = key === "" ? "the options" : JSON.stringify(key);
    throw new WerscoreError(kind, `JSON cannot hold the value of ${where}`, { item });
  };
  return JSON.stringify(options, refuseLosses);
}

/** Writes one side's tokens or ids into the module's memory, and gives their address. */
export type WriteSequence<T> = (library: Library, items: readonly T[], side: Side) => Pointer;

export const writeTokens: WriteSequence<string> = (library, tokens, side) =>
  writeTexts(library, tokens, (item) => ({ item, side }));

export const writeIds: WriteSequence<number> = (library, ids, side) => {
  const item = ids.findIndex((id) => typeof id !== "number" || (id | 0) !== id);
  if (item >= 0) throw refusal("invalid_argument", "id is not a 32-bit integer", { item, side });
  const data = library.reserve(Int32Array.BYTES_PER_ELEMENT * ids.length);
  new Int32Array(library.buffer, data, ids.length).set(ids);
  return data;
};
