// From edits to the columns that are drawn: whole words, each in its own direction.

const UNSPACED = /[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
const IDEOGRAPHIC = /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}]/u;
const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
/** A column of more edits than this is parted anywhere. */
const LONGEST_WORD = 200;

/**
 * For each place in `text`, whether a column may end there.
 * @param {string} text
 * @param {"word" | "grapheme"} granularity Where a script without spaces may be parted.
 */
function breaksIn(text, granularity) {
  const breaks = new Uint8Array(text.length + 1);
  breaks[0] = breaks[text.length] = 1;
  const always = new RegExp(`\\s(?!\\p{M})|${IDEOGRAPHIC.source}(?![\\p{M}\\p{P}])`, "gu");
  for (const match of text.matchAll(always)) breaks[match.index + match[0].length] = 1;
  const segmenter = new Intl.Segmenter(undefined, { granularity });
  for (const run of text.matchAll(new RegExp(`${UNSPACED.source}+`, "gu"))) {
    for (const { index } of segmenter.segment(run[0])) breaks[run.index + index] = 1;
  }
  return breaks;
}

/**
 * The edits of each column. Characters are kept together in their words, since apart they would
 * lose their joins, their marks and the order of their digits.
 * @param {Edit[]} edits
 * @param {string[]} texts
 * @param {boolean} byCharacter
 */
export function columnsOf(edits, texts, byCharacter) {
  if (!byCharacter) return edits.map((edit) => [edit]);
  const breaks = [breaksIn(texts[0], "word"), breaksIn(texts[1], "grapheme")];
  const [columns, reached] = [/** @type {Edit[][]} */ ([]), [0, 0]];
  for (const edit of edits) {
    const [last, mayBreak] = [columns.at(-1), reached.every((at, side) => breaks[side][at])];
    if (last && !mayBreak && last.length < LONGEST_WORD) last.push(edit);
    else columns.push([edit]);
    for (const [side, cell] of edit.cells.entries()) reached[side] = cell?.to ?? reached[side];
  }
  return columns;
}

/**
 * Whether most letters of `text` run right to left; undefined if it has none.
 * @param {string} text
 */
export function runsRightToLeft(text) {
  const letters = text.slice(0, 500).match(/\p{L}/gu);
  if (!letters) return undefined;
  return 2 * letters.filter((letter) => RIGHT_TO_LEFT.test(letter)).length > letters.length;
}

/**
 * Whether each column runs right to left. As in running text, a number goes with the word before it.
 * @param {Edit[][]} columns
 * @param {string[]} texts
 * @param {boolean} rightToLeft The direction of the whole.
 */
export function directionsOf(columns, texts, rightToLeft) {
  if (!texts.some((text) => RIGHT_TO_LEFT.test(text))) return columns.map(() => false);
  let before = rightToLeft;
  return columns.map((column) => {
    const [said, written] = texts.map((text, side) =>
      column.map(({ cells }) => text.slice(cells[side]?.from, cells[side]?.to ?? 0)).join(""),
    );
    before = runsRightToLeft(said || written) ?? before;
    return before;
  });
}
