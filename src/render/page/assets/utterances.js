// The list of utterances, and its controls.

import { recall, remember } from "./address.js";
import { alignment, findIn, wordFinds } from "./alignment.js";
import { button, count, el, menu, paged, quoted, remark, section } from "./dom.js";
import { errorsOf, ORDERS, PAIRED_ORDERS, search } from "./search.js";

/** A page has at most so many alignments, and about so many tokens: even folded ones are decoded. */
const [PAGE_ALIGNMENTS, PAGE_TOKENS] = [30, 50_000];
/** In print, the list has so many of its pages. */
const PRINTED_PAGES = 40;
/** Milliseconds without a keystroke before a search starts. */
const TYPING_PAUSE = 150;

/**
 * @param {Data} data
 * @param {number} row
 * @param {number[]} shown
 * @param {Sought} sought
 */
function utterance({ systems, utterances }, row, shown, sought) {
  const { ids, references, fields, outputs } = utterances;
  const header = el("header", "", el("strong", "", quoted(ids[row])));
  for (const [name, values] of Object.entries(fields)) {
    for (const value of values[row]) {
      if (value) header.append(el("span", "chip", quoted(name), ": ", quoted(value)));
    }
  }
  const element = el("article", "card", header);
  for (const system of shown) {
    const output = outputs[system][row];
    const [, , n, s, d, i] = output;
    const figures = `Errors ${count(errorsOf(output))} (S ${s}, D ${d}, I ${i}), tokens ${count(n)}`;
    const found = findIn(references[row], output, sought);
    const finds = wordFinds(found.errors, found.right);
    const counts = el("span", "muted", figures, finds && el("span", "finds", `. ${finds}`));
    if (systems.length === 1) header.append(counts);
    else element.append(el("h4", "", quoted(systems[system].name), " ", counts));
    element.append(alignment(found));
  }
  return element;
}

function legend() {
  const keys = ["Substitution", "Deletion", "Insertion"].map((name) =>
    el("span", name[0], el("mark", "", `${name[0]} ${name.toLowerCase()}`), " "),
  );
  return remark("The reference is above, the hypothesis below. ", ...keys);
}

/**
 * The filter that the address holds, unless a search by it fails.
 * @param {Data} data
 * @returns {Focus | null}
 */
function recallFocus(data) {
  try {
    const focus = JSON.parse(recall("filter"));
    const query = { text: "", focus, systems: [0], errorsOnly: false, order: "Longest" };
    return typeof focus.label === "string" && search(data, query) ? focus : null;
  } catch {
    return null;
  }
}

/** @param {Data} data */
export function utteranceList(data) {
  const names = data.systems.map(({ name }) => name);
  const all = [...names.keys()];
  const { totals } = data.systems[0].report;
  const meanLength = (totals.reference_length + 1) / (totals.utterances + 1);
  const alignmentsPerPage = Math.min(PAGE_ALIGNMENTS, PAGE_TOKENS / meanLength);
  /** @type {[string, number[]][]} */
  const selections = [["All", all]];
  for (const system of all) selections.push([names[system], [system]]);
  for (const system of names.length > 2 ? all.slice(1) : []) {
    selections.push([`${names[0]} and ${names[system]}`, [0, system]]);
  }
  const orders = Object.keys(names.length > 1 ? { ...ORDERS, ...PAIRED_ORDERS } : ORDERS);

  const text = el("input", "");
  Object.assign(text, { type: "search", dir: "auto", ariaLabel: "Search" });
  text.placeholder = "Search texts, ids and fields";
  text.value = recall("search");
  const errorsOnly = Object.assign(el("input", ""), { type: "checkbox" });
  errorsOnly.checked = recall("wrong") !== "";
  const order = menu("Sort", "sort", orders, () => change(true));
  const selection = menu(
    "Systems",
    "systems",
    selections.map(([name]) => name),
    () => change(true),
  );
  const [status, results] = [el("div", "controls"), el("div", "")];
  status.role = "status";
  let focus = recallFocus(data);
  let typing = 0;

  /**
   * Puts the controls in the address, and draws the first page of what they find.
   * @param {boolean} amends Whether the step that Back undoes is already made.
   */
  function change(amends = false) {
    const values = {
      search: text.value,
      filter: focus ? JSON.stringify(focus) : "",
      systems: selection.select.selectedIndex,
      wrong: Number(errorsOnly.checked),
      page: 0,
    };
    remember(text, values, amends);
    draw();
  }

  function draw() {
    clearTimeout(typing);
    const query = {
      text: text.value,
      focus,
      systems: selections[selection.select.selectedIndex][1],
      errorsOnly: errorsOnly.checked,
      order: order.select.value,
    };
    // A change is from the first system, so sorting by it brings that one in.
    if (query.order in PAIRED_ORDERS && query.systems[0] !== 0) {
      query.systems = [0, ...query.systems];
    }
    const { rows, sought, errors, right } = search(data, query);
    const found = `${count(rows.length)} of ${count(data.utterances.ids.length)} utterances`;
    const finds = wordFinds(errors, right);
    status.replaceChildren(el("span", "", found), finds && el("span", "finds", finds));
    if (focus) {
      const clear = button("chip", () => refocus(null), quoted(focus.label), " ✕");
      clear.title = "Remove this filter";
      status.append(clear);
    }
    const size = Math.ceil(alignmentsPerPage / query.systems.length);
    /** @param {number} row */
    const drawRow = (row) => utterance(data, row, query.systems, sought);
    /** @param {number[]} page */
    const drawPage = (page) => el("div", "", ...page.map(drawRow));
    results.replaceChildren(
      paged(rows, size, drawPage, { key: "page", printed: PRINTED_PAGES * size }),
    );
  }

  /** @param {Focus | null} next */
  function refocus(next) {
    focus = next;
    change();
    text.focus({ preventScroll: true });
  }

  text.addEventListener("input", () => {
    clearTimeout(typing);
    // Going on typing is one step with the first letters.
    typing = setTimeout(() => change(recall("search") !== "" && text.value !== ""), TYPING_PAUSE);
  });
  errorsOnly.addEventListener("change", () => change());
  const controls = el("div", "controls", text, order.element);
  controls.append(names.length > 1 ? selection.element : "");
  controls.append(el("label", "", errorsOnly, "With errors only"));
  const element = section("Utterances", controls, legend(), status, results);
  draw();

  /** @type {Show} */
  const show = (next) => {
    const wanted = String(next.systems ?? all);
    selection.select.selectedIndex = selections.findIndex(([, some]) => String(some) === wanted);
    text.value = "";
    errorsOnly.checked = false;
    refocus(next);
    element.scrollIntoView();
  };
  return { element, show };
}
