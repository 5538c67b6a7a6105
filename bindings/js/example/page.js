import { Scorer } from "werscore";

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const reference = /** @type {HTMLTextAreaElement} */ (byId("reference"));
const hypothesis = /** @type {HTMLTextAreaElement} */ (byId("hypothesis"));
const summary = byId("summary");
const edits = byId("edits");

/**
 * The user's text only ever becomes `textContent`, so that none of it is taken for HTML.
 * @param {"span" | "del" | "ins"} tag
 * @param {string} token
 */
function word(tag, token) {
  const element = document.createElement(tag);
  element.textContent = token;
  return element;
}

/** @param {import("werscore").Edit} edit */
function wordsOf({ op, reference_token, hypothesis_token }) {
  if (op === "hit") return [word("span", reference_token)];
  const said = op === "insertion" ? [] : [word("del", reference_token)];
  const heard = op === "deletion" ? [] : [word("ins", hypothesis_token)];
  return [...said, ...heard];
}

/** @param {import("werscore").Counts} counts */
function describe({ error_rate, substitutions, deletions, insertions, reference_length }) {
  if (reference_length === 0) return "The reference has no words.";
  const errors = `${substitutions} substituted, ${deletions} deleted, ${insertions} inserted`;
  return `WER ${(100 * error_rate).toFixed(2)}%: ${errors}, of ${reference_length}`;
}

const loading = Scorer.create();

async function show() {
  const words = document.createDocumentFragment();
  try {
    const alignment = (await loading).align(reference.value, hypothesis.value);
    for (const edit of alignment.edits) words.append(...wordsOf(edit), " ");
    summary.textContent = describe(alignment.counts);
  } catch (error) {
    summary.textContent = String(error);
  }
  edits.replaceChildren(words);
}

document.addEventListener("input", show);
await show();
