// Which utterances answer a query, and in what order. No alignment is decoded for this.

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
 * Finds `text` literally, in any case, composed or not, and with any white space between words.
 * @param {string} text
 */
function literal(text) {
  const forms = [text, text.normalize("NFC"), text.normalize("NFD")].map((form) =>
    form.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replace(/\s+/g, "\\s+"),
  );
  return new RegExp([...new Set(forms)].join("|"), "giu");
}

/**
 * @param {Utterances} utterances
 * @param {Query} query
 */
export function search({ ids, references, fields, outputs, tokens }, query) {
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
    rows.push(row);
    priorities[row] = priority(shown);
  }
  return { rows: rows.sort((a, b) => priorities[b] - priorities[a]), sought };
}
