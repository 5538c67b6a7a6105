// Writes strings into the module's memory as UTF-8. Each function belongs inside `Library.run`.

import { type Place, refusal, SIDES } from "./errors.js";
import { POINTER_BYTES, type Pointer, STR_BYTES, type Str } from "./exports.js";
import type { Library } from "./library.js";

/** Says where the text with this index is in the caller's input. */
export type Locate = (index: number) => Place;

/** A call of the encoder costs more than a sentence does, so this much text is joined for each. */
const PIECE_LENGTH = 1 << 14;
/** The most bytes that one UTF-16 unit takes. */
const WIDEST = 3;

const encoder = new TextEncoder();

function setStr(fields: DataView, str: Str, data: Pointer, length: number): void {
  fields.setUint32(str, data, true);
  fields.setUint32(str + POINTER_BYTES, length, true);
}

function totalLength(texts: readonly string[], locate: Locate): number {
  let length = 0;
  for (let index = 0; index < texts.length; index++) {
    const text = texts[index];
    if (typeof text !== "string")
      throw refusal("invalid_argument", "is not a string", locate(index));
    length += text.length;
  }
  return length;
}

function encode(library: Library, text: string, at: Pointer): number {
  const room = new Uint8Array(library.buffer, at, WIDEST * text.length);
  return encoder.encodeInto(text, room).written;
}

/** The bytes that a well-formed text takes. */
function utf8Length(text: string): number {
  let length = text.length;
  for (let index = 0; index < text.length; index++) {
    const unit = text.charCodeAt(index);
    if (unit >= 0x80) length += unit < 0x800 || (unit & 0xf800) === 0xd800 ? 1 : 2;
  }
  return length;
}

/** Writes the texts end to end, and gives an array with a `werscore_str` for each. */
export function writeTexts(library: Library, texts: readonly string[], locate: Locate): Str {
  // Pages that the text does not reach are never touched, so room for the worst case is cheap.
  let at = library.reserve(WIDEST * totalLength(texts, locate));
  const views = library.reserve(STR_BYTES * texts.length);
  for (let index = 0; index < texts.length; ) {
    let piece = "";
    let end = index;
    while (end < texts.length && piece.length < PIECE_LENGTH) piece += texts[end++];
    const pieceEnd = at + encode(library, piece, at);
    const isAscii = pieceEnd - at === piece.length;
    const { fields } = library;
    for (; index < end; index++) {
      const text = texts[index] as string;
      // The encoder would put U+FFFD in its place, so that unlike words would match.
      if (!isAscii && !text.isWellFormed()) {
        throw refusal("invalid_utf8", "has a lone surrogate", locate(index));
      }
      let length = pieceEnd - at;
      if (index < end - 1) length = isAscii ? text.length : utf8Length(text);
      setStr(fields, views + STR_BYTES * index, at, length);
      at += length;
    }
  }
  return views;
}

const nowhere: Locate = () => ({});
const bySide: Locate = (index) => ({ side: SIDES[index] });

export function writeText(library: Library, text: string): Str {
  return writeTexts(library, [text], nowhere);
}

export function writeBytes(library: Library, bytes: Uint8Array): Str {
  const [str, data] = [library.reserve(STR_BYTES), library.reserve(bytes.length)];
  library.bytes.set(bytes, data);
  setStr(library.fields, str, data, bytes.length);
  return str;
}

/** The `werscore_str` of the hypothesis follows that of the reference. */
export function writePair(library: Library, reference: string, hypothesis: string): Str {
  return writeTexts(library, [reference, hypothesis], bySide);
}

/** Writes the texts as the packed calls take them: one `werscore_str`, and 64-bit offsets in it. */
export function writePacked(
  library: Library,
  texts: readonly string[],
  locate: Locate,
): { bytes: Str; offsets: Pointer } {
  const views = writeTexts(library, texts, locate);
  const bytes = library.reserve(STR_BYTES);
  const offsets = library.reserve(8 * (texts.length + 1));
  library.bytes.fill(0, offsets, offsets + 8 * (texts.length + 1));
  const { fields } = library;
  let length = 0;
  for (let index = 0; index < texts.length; index++) {
    length += fields.getUint32(views + STR_BYTES * index + POINTER_BYTES, true);
    fields.setUint32(offsets + 8 * (index + 1), length, true);
  }
  setStr(fields, bytes, length && fields.getUint32(views, true), length);
  return { bytes, offsets };
}
