// One alignment over the original texts: a column for each word, the reference above.

import { button, count, el, visible } from "./dom.js";
import { decode, markFinds } from "./edits.js";
import { columnsOf, directionsOf, runsRightToLeft } from "./words.js";

const OPS = new Map([
  ["S", "Substitution"],
  ["D", "Deletion"],
  ["I", "Insertion"],
]);
/** An alignment of more columns than this is folded. */
const UNFOLDED = 120;
/** In a folded one, a find has so many columns on each side, and so many are shown in all. */
const [CONTEXT, MOST_SHOWN] = [6, 5000];
/** So many right words are shown, if no error is found. */
const MATCHES = 12;
/** The columns that one click unfolds. */
const UNFOLD_STEP = 500;
const GRAPHEMES = new Intl.Segmenter(undefined, { granularity: "grapheme" });

/**
 * Part of `text`, with spaces for line breaks, which would take no width between two columns,
 * and a double bar for the separator between an utterance's references.
 * @type {(text: string, start: number, end: number) => string}
 */
const oneLine = (text, start, end) =>
  text
    .slice(start, end)
    .replace(/[\t-\r]+/g, " ")
    .replaceAll("\u001e", "‖");

/**
 * One side of a column that has one edit.
 * @param {Edit} edit
 * @param {string} text
 * @param {number} side
 */
function wholeToken({ error, cells }, text, side) {
  const cell = cells[side];
  if (!cell) return [];
  const token = el(error ? "mark" : "span", "", oneLine(text, cell.start, cell.end));
  // Its text is in the cell before, as with the second token of "$5".
  if (error && cell.start === cell.end) token.dataset.token = cell.token;
  return [oneLine(text, cell.from, cell.start), token, oneLine(text, cell.end, cell.to)];
}

/**
 * One side of a word of several edits. A wrong accent or tone marks the letter that carries it.
 * @param {Edit[]} edits
 * @param {string} text
 * @param {number} side
 */
function markedLetters(edits, text, side) {
  const own = edits.flatMap(({ op, cells }) => (cells[side] ? [{ op, ...cells[side] }] : []));
  const from = own[0]?.from ?? 0;
  /** @type {{op: string | undefined, start: number, end: number}[]} */
  const runs = [];
  for (const { index, segment } of GRAPHEMES.segment(text.slice(from, own.at(-1)?.to ?? 0))) {
    const [start, end, last] = [from + index, from + index + segment.length, runs.at(-1)];
    const op = own.find((cell) => cell.op !== "H" && cell.start < end && cell.end > start)?.op;
    if (last && last.op === op) last.end = end;
    else runs.push({ op, start, end });
  }
  return runs.map(({ op, start, end }) =>
    op ? el("mark", op, oneLine(text, start, end)) : oneLine(text, start, end),
  );
}

/** @type {(column: Edit[]) => boolean} */
const isFound = (column) => column.some(({ found }) => found);
/** @type {(column: Edit[]) => boolean} */
const isMatched = (column) => !isFound(column) && column.some(({ matched }) => matched);

/**
 * @param {Edit[]} column
 * @param {string[]} texts
 */
function drawColumn(column, texts) {
  const isWord = column.length > 1;
  const lines = texts.map((text, side) => {
    const parts = isWord ? markedLetters(column, text, side) : wholeToken(column[0], text, side);
    return el("span", side ? "hypothesis" : "reference", ...parts);
  });
  const element = el("span", `column ${isWord ? "word" : column[0].op}`, ...lines);
  element.classList.toggle("found", isFound(column));
  element.classList.toggle("matched", isMatched(column));
  const errors = column.filter(({ error }) => error);
  if (errors.length === 0) return element;
  element.dataset.letters = errors.map(({ op }) => op).join("");
  const names = errors.map(({ op, cells }) => {
    const tokens = cells.flatMap((cell) => (cell ? [`\u2068${visible(cell.token)}\u2069`] : []));
    return `${OPS.get(op)}: ${tokens.join(" → ")}`;
  });
  element.title = names.join("\n");
  return element;
}

/**
 * The stretches to show at first, each with the column that was found in it: those around the errors
 * that are sought, or else around some right words that are, or else the beginning.
 * @param {Edit[][]} columns
 * @returns {{start: number, end: number, find?: number}[]}
 */
function openStretches(columns) {
  if (columns.length <= UNFOLDED) return [{ start: 0, end: columns.length }];
  let finds = [...columns.keys()].filter((index) => isFound(columns[index]));
  if (finds.length === 0) {
    finds = [...columns.keys()].filter((index) => isMatched(columns[index])).slice(0, MATCHES);
  }
  if (finds.length === 0) return [{ start: 0, end: UNFOLDED / 2 }];
  /** @type {ReturnType<typeof openStretches>} */
  const stretches = [];
  let shown = 0;
  for (const find of finds) {
    if (shown > MOST_SHOWN) break;
    const [start, end] = [
      Math.max(find - CONTEXT, 0),
      Math.min(find + 1 + CONTEXT, columns.length),
    ];
    const last = stretches.at(-1);
    shown += end - Math.max(start, last?.end ?? 0);
    if (last && start <= last.end) last.end = end;
    else stretches.push({ start, end, find });
  }
  return stretches;
}

/**
 * What was found in some columns, in words; empty if nothing was.
 * @param {number} errors
 * @param {number} right
 */
export function wordFinds(errors, right) {
  if (errors + right === 0) return "";
  const wrong = `${count(errors)} ${errors === 1 ? "error" : "errors"} found`;
  return right > 0 ? `${wrong}, and ${count(right)} right` : wrong;
}

/**
 * An utterance's columns, with what is sought marked and counted.
 * @param {string} reference
 * @param {Output} output
 * @param {Sought} sought
 */
export function findIn(reference, [hypothesis, path], sought) {
  const texts = [reference, hypothesis ?? reference];
  const edits = decode(texts, path, sought.tokens);
  markFinds(edits, texts, sought);
  const columns = columnsOf(edits, texts, sought.byCharacter);
  const errors = edits.filter(({ found }) => found).length;
  return { texts, columns, errors, right: columns.filter(isMatched).length };
}

/** @param {ReturnType<typeof findIn>} found */
export function alignment({ texts, columns }) {
  const rightToLeft = runsRightToLeft(texts[0]) ?? runsRightToLeft(texts[1]) ?? false;
  const directions = directionsOf(columns, texts, rightToLeft);

  /**
   * A column has no direction for the browser, so a phrase that runs against its line is set apart.
   * @type {(start: number, end: number) => HTMLElement[]}
   */
  const draw = (start, end) => {
    const drawn = [];
    let phrase = null;
    for (let index = start; index < end; index++) {
      if (directions[index] === rightToLeft) {
        phrase = null;
      } else if (!phrase) {
        phrase = Object.assign(el("span", "foreign"), { dir: rightToLeft ? "ltr" : "rtl" });
        drawn.push(phrase);
      }
      if (phrase) phrase.append(drawColumn(columns[index], texts));
      else drawn.push(drawColumn(columns[index], texts));
    }
    return drawn;
  };

  /**
   * It opens at each end that lies against something shown.
   * @type {(start: number, end: number) => HTMLElement[]}
   */
  const fold = (start, end) => {
    if (start >= end) return [];
    const finds = columns.slice(start, end).filter(isFound).length;
    const label = `… ${count(end - start)} more${finds ? `, ${count(finds)} found` : ""}`;
    const unfold = () => {
      const after = start === 0 ? 0 : end === columns.length ? UNFOLD_STEP : UNFOLD_STEP / 2;
      const from = Math.min(start + after, end);
      const to = Math.max(end - (UNFOLD_STEP - after), from);
      const [first, rest, last] = [draw(start, from), fold(from, to), draw(to, end)];
      element.replaceWith(...first, ...rest, ...last);
      const near = rest[0] ?? first[0] ?? last[0];
      if (rest.length === 0) near.tabIndex = -1;
      near.focus({ preventScroll: true });
      // What is to be read next was just before the find.
      if (start === 0) last.at(-1)?.scrollIntoView({ block: "nearest" });
    };
    const element = button("fold", unfold, label);
    element.dir = "ltr";
    return [element];
  };

  const element = el("div", "alignment");
  element.dir = rightToLeft ? "rtl" : "ltr";
  /** @param {Edit[]} column */
  const said = (column) => column.filter(({ cells }) => cells[0]).length;
  let tokens = 0;
  const before = columns.map((column) => {
    tokens += said(column);
    return tokens - said(column);
  });
  let [shown, line] = [0, element];
  for (const { start, end, find } of openStretches(columns)) {
    if (find !== undefined) {
      const place = `Token ${count(Math.min(before[find] + 1, tokens))} of ${count(tokens)}`;
      line = el("div", "", Object.assign(el("span", "position muted", place), { dir: "ltr" }));
      element.append(line);
    }
    line.append(...fold(shown, start), ...draw(start, end));
    shown = end;
  }
  line.append(...fold(shown, columns.length));
  return element;
}
