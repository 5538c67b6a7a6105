// An alignment's edits, and which of them a search or a filter has found.

/** The grammar is in ../path.rs. */
const EDIT = /([HSDI])(\d+)(?:\.(\d+))?(?:,(\d+)(?:\.(\d+))?)?(:(\d+)\/(\d+);)?/g;

/**
 * @param {string[]} texts
 * @param {string} path
 * @param {string[]} tokens
 */
export function decode(texts, path, tokens) {
  /** @type {(Cell | null)[]} */
  const last = [null, null];
  /** @type {(side: number, length: string, gap?: string, token?: string) => Cell} */
  const next = (side, length, gap = "1", token = "0") => {
    const [text, before] = [texts[side], last[side]];
    const start = (before?.end ?? 0) + Number(gap);
    let from = 0;
    if (before) {
      // What follows the last space, such as an opening quote, leans on this token.
      from = start;
      while (from > before.end && text[from - 1].trim()) from--;
      if (from === before.end) from = start;
      before.to = from;
    }
    const end = start + Number(length);
    last[side] = { from, start, end, to: text.length, token: tokens[Number(token)] };
    return last[side];
  };
  /** @type {Edit[]} */
  const edits = [];
  for (const edit of path.matchAll(EDIT)) {
    const [, op, length, gap, ownLength, ownGap, error = "", said, written] = edit;
    const cells = [
      op === "I" ? null : next(0, length, gap, said),
      op === "D" ? null : next(1, ownLength ?? length, ownLength ? ownGap : gap, written),
    ];
    edits.push({ op, error, cells, found: false, matched: false });
  }
  // A text with no token in it is still shown.
  const cells = texts.map(({ length: to }, side) =>
    last[side] || to === 0 ? null : { from: 0, start: 0, end: 0, to, token: "" },
  );
  if (cells.some(Boolean))
    edits.unshift({ op: "H", error: "", cells, found: false, matched: false });
  return edits;
}

/**
 * The letters, marks and digits of `text`, in one case and form. The page has only the errors'
 * normalised tokens, so this is how a phrase is known among the words that were right.
 * @param {string} text
 */
const bare = (text) =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]/gu, "");

/**
 * What `side` has in an edit, made bare.
 * @param {Edit} edit
 * @param {string[]} texts
 * @param {number} side
 */
function bareToken({ cells, error }, texts, side) {
  const cell = cells[side];
  if (!cell) return "";
  return bare(error ? cell.token : texts[side].slice(cell.start, cell.end));
}

/**
 * Marks the errors in each place where `side` has `term`.
 * @param {Edit[]} edits
 * @param {string[]} texts
 * @param {number} side
 * @param {string} term
 */
function markTerm(edits, texts, side, term) {
  const [wanted, tokens] = [bare(term), edits.map((edit) => bareToken(edit, texts, side))];
  for (const [start, first] of tokens.entries()) {
    if (!first || !wanted.startsWith(first)) continue;
    let [end, text] = [start, ""];
    while (end < edits.length && text.length < wanted.length) text += tokens[end++];
    if (text !== wanted) continue;
    // What the other side has beside an error, and this side lacks, was heard as a part of it.
    let from = start;
    while (edits[start].error && from > 0 && !edits[from - 1].cells[side]) from--;
    const endsWrong = edits[end - 1].error;
    while (endsWrong && end < edits.length && !edits[end].cells[side]) end++;
    for (const edit of edits.slice(from, end)) edit.found ||= edit.error !== "";
  }
}

/**
 * Marks each run of errors between hits whose two sides are those of `phrase`.
 * @param {Edit[]} edits
 * @param {string[]} texts
 * @param {[string, string]} phrase
 */
function markPhrase(edits, texts, phrase) {
  const wanted = phrase.map(bare);
  let start = 0;
  for (const [index, edit] of edits.entries()) {
    if (!edit.error) start = index + 1;
    if (index <= start || edits[index + 1]?.error) continue;
    const run = edits.slice(start, index + 1);
    const sides = [0, 1].map((side) => run.map((it) => bareToken(it, texts, side)).join(""));
    for (const member of run) member.found ||= sides.every((text, side) => text === wanted[side]);
  }
}

/**
 * Marks the errors that are sought as `found`, and the right words that the text matches as `matched`.
 * @param {Edit[]} edits
 * @param {string[]} texts
 * @param {Sought} sought
 */
export function markFinds(edits, texts, { text: pattern, errors, run, term, phrase }) {
  let streak = 0;
  for (const [index, edit] of edits.entries()) {
    edit.found = errors.some((error) => edit.error.includes(error));
    streak = edit.op === run?.op ? streak + 1 : 0;
    if (streak === run?.tokens && edits[index + 1]?.op !== run.op) {
      for (const member of edits.slice(index + 1 - streak, index + 1)) member.found = true;
    }
  }
  if (phrase) markPhrase(edits, texts, phrase);
  for (const [side, text] of texts.entries()) {
    if (term) markTerm(edits, texts, side, term);
    if (!pattern) continue;
    const matched = new Uint8Array(text.length);
    for (const match of text.matchAll(pattern)) {
      matched.fill(1, match.index, match.index + match[0].length);
    }
    for (const edit of edits) {
      const cell = edit.cells[side];
      if (!cell || !matched.subarray(cell.from, cell.to).includes(1)) continue;
      edit[edit.error ? "found" : "matched"] = true;
    }
  }
}
