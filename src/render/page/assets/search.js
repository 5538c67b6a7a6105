// Which utterances answer a query, and in what order.

import { findIn } from "./alignment.js";

/** Counting finds takes decoding, so it is done only among so many tokens. */
const MOST_COUNTED = 700_000;
/** Marks that keyboards and editors put for each other. */
const LOOKALIKES = ["['’‘ʼ`´]", '["“”„]', "[\\-‐‑–]"];

/** @param {Output} output */
export const errorsOf = ([, , , s, d, i]) => s + d + i;

/** @param {Output[]} outputs */
const sumOfErrors = (outputs) => outputs.reduce((sum, output) => sum + errorsOf(output), 0);

/** @param {Output[]} outputs */
const gain = ([first, ...others]) => errorsOf(first) * others.length - sumOfErrors(others);

/**
 * By name, what puts a row first, given its outputs from the systems shown.
 * @type {Record<string, (outputs: Output[]) => number>}
 */
export const ORDERS = {
  "Most errors": sumOfErrors,
  "Highest error rate": (outputs) => sumOfErrors(outputs) / Math.max(outputs[0][2], 1),
  Longest: (outputs) => outputs[0][2],
  "As in the file": () => 0,
};

/**
 * Those that need the first system and another.
 * @type {typeof ORDERS}
 */
export const PAIRED_ORDERS = {
  "Most improved": gain,
  "Most regressed": (outputs) => -gain(outputs),
};

/**
 * Finds `text` literally, in any case, composed or not, with any white space between words, and
 * with any form of an apostrophe, a quote or a hyphen.
 * @param {string} text
 */
function literal(text) {
  const forms = [text, text.normalize("NFC"), text.normalize("NFD")].map((form) =>
    form
      .replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")
      .replace(/\s+/g, "\\s+")
      .replace(/./gs, (mark) => LOOKALIKES.find((all) => new RegExp(all).test(mark)) ?? mark),
  );
  return new RegExp([...new Set(forms)].join("|"), "giu");
}

/**
 * @param {Data} data
 * @param {Query} query
 */
export function search({ systems, utterances }, query) {
  const { ids, references, fields, outputs, tokens } = utterances;
  const { focus } = query;
  const slice = focus?.slice;
  /** @type {Sought} */
  const sought = {
    text: query.text.trim() ? literal(query.text.trim()) : null,
    errors: (focus?.errors ?? []).map(([said, written]) => {
      const start = said === null ? "" : `:${tokens.indexOf(said)}`;
      return `${start}/${written === null ? "" : `${tokens.indexOf(written)};`}`;
    }),
    run: focus?.run,
    term: focus?.term,
    phrase: focus?.phrase,
    tokens,
    byCharacter: systems[0].report.metric === "CER",
  };
  /** @param {string | null} text */
  const matches = (text) => !sought.text || (text !== null && text.search(sought.text) >= 0);
  /** @param {Output} output */
  const hasError = ([, path]) => sought.errors.some((error) => path.includes(error));
  const values = Object.values(fields);
  const priority = ORDERS[query.order] ?? PAIRED_ORDERS[query.order];

  const rows = [];
  const priorities = new Float64Array(ids.length);
  for (const [row, id] of ids.entries()) {
    if (focus?.id !== undefined && focus.id !== id) continue;
    if (slice && !fields[slice.field][row].includes(slice.value)) continue;
    const shown = query.systems.map((system) => outputs[system][row]);
    if (query.errorsOnly && sumOfErrors(shown) === 0) continue;
    if (focus?.errors && !shown.some(hasError)) continue;
    const found =
      matches(id) ||
      matches(references[row]) ||
      shown.some(([hypothesis]) => matches(hypothesis)) ||
      values.some((field) => field[row].some(matches));
    if (!found) continue;
    /** @param {Output} output */
    const hasFind = (output) => errorsOf(output) && findIn(references[row], output, sought).errors;
    if ((sought.term || sought.phrase) && !shown.some(hasFind)) continue;
    rows.push(row);
    priorities[row] = priority(shown);
  }
  rows.sort((a, b) => priorities[b] - priorities[a]);
  return { rows, sought, ...countFinds(utterances, rows, query.systems, sought) };
}

/**
 * The sought errors in `rows`, and the right words that match. Both are 0 if they were not counted.
 * @param {Utterances} utterances
 * @param {number[]} rows
 * @param {number[]} systems
 * @param {Sought} sought
 */
function countFinds({ references, outputs }, rows, systems, sought) {
  const finds = { errors: 0, right: 0 };
  const isSought = sought.text || sought.term || sought.phrase || sought.errors.length > 0;
  const size = rows.reduce((sum, row) => sum + outputs[0][row][2], 0) * systems.length;
  for (const row of isSought && size <= MOST_COUNTED ? rows : []) {
    for (const system of systems) {
      const { errors, right } = findIn(references[row], outputs[system][row], sought);
      finds.errors += errors;
      finds.right += right;
    }
  }
  return finds;
}
