// Each list of keywords: its rates, and its terms, which lead to the alignments where they went wrong.

import { intervalName, range, verdictOf } from "./chart.js";
import { button, count, el, menu, paged, percent, points, quoted } from "./dom.js";
import { remark, section, table, visible } from "./dom.js";
import { bestFirst } from "./ranking.js";

const TERM_ROWS = 15;
/** So many of the texts that stood against a term are shown. */
const TERM_TEXTS = 4;

/**
 * @param {Data} data
 * @param {Show} show
 */
export function keywordScores(data, show) {
  const lists = Object.keys(data.systems[0].report.keywords);
  if (lists.length === 0) return null;
  return section(
    "Keywords",
    remark("B-WER is the error rate on the listed words, and U-WER that on all others."),
    listRates(data, lists),
    ...lists.map((list) => termList(data, list, show)),
  );
}

/**
 * @param {Data} data
 * @param {string[]} lists
 */
function listRates(data, lists) {
  const { systems, differences } = data;
  const areSeveral = systems.length > 1;
  /** @type {(list: string, system: number) => Content[][]} */
  const row = (list, system) => {
    const scores = systems[system].report.keywords[list];
    if (!scores) return [];
    const { error_rate, uncertainty, precision, recall, f1, biased, unbiased } = scores;
    const change = differences[system - 1]?.keywords[list]?.error_rate;
    const changed = change ? [points(change.difference), verdictOf(change)] : ["", ""];
    const cells = [
      quoted(list),
      ...(areSeveral ? [quoted(systems[system].name)] : []),
      el("strong", "", percent(error_rate)),
      ...(areSeveral ? changed : []),
      uncertainty ? range(uncertainty.error_rate, percent) : "",
      count(scores.in_reference),
      ...[precision, recall, f1, biased.error_rate, unbiased.error_rate].map(percent),
    ];
    return [cells];
  };
  const rows = lists.flatMap((list) => bestFirst(data).flatMap((system) => row(list, system)));
  const leading = areSeveral ? ["System", "Error rate", "Points", "Verdict"] : ["Error rate"];
  const rates = ["Precision", "Recall", "F1", "B-WER", "U-WER"];
  const headings = ["List", ...leading, intervalName(systems[0].report), "In references", ...rates];
  return table(headings, rows, ["rank", areSeveral ? "name" : ""]);
}

/** @param {TextCount[]} texts */
function commonestTexts(texts) {
  const shown = texts.slice(0, TERM_TEXTS).flatMap(({ text, count: times }) => {
    const own = text ? quoted(visible(text)) : el("em", "", "nothing");
    return [", ", own, times > 1 ? ` (${count(times)})` : ""];
  });
  return el("span", "", ...shown.slice(1));
}

/**
 * The terms of one list, for one system at a time.
 * @param {Data} data
 * @param {string} list
 * @param {Show} show
 */
function termList(data, list, show) {
  const order = bestFirst(data);
  const names = order.map((system) => data.systems[system].name);
  const [choice, body] = [menu("Terms in", `terms.${list}`, names, draw), el("div", "")];

  function draw() {
    const system = order[choice.select.selectedIndex];
    /** @param {KeywordTerm} entry */
    const row = ({ term, in_reference, misses, false_alarms, heard_as, in_place_of }) => {
      const focus = { label: `Keyword: ${term}`, systems: [system], term };
      const name = quoted(visible(term));
      return [
        misses + false_alarms > 0 ? button("link", () => show(focus), name) : name,
        ...[misses, in_reference, false_alarms].map(count),
        ...[heard_as, in_place_of].map(commonestTexts),
      ];
    };
    const headings = ["Term", "Misses", "In references", "False alarms", "Heard as", "In place of"];
    const terms = data.systems[system].report.keywords[list]?.terms ?? [];
    /** @param {KeywordTerm[]} page */
    const drawPage = (page) => table(headings, page.map(row), ["", "", "", "", "name", "name"]);
    body.replaceChildren(terms.length > 0 ? paged(terms, TERM_ROWS, drawPage) : "");
  }
  draw();
  const controls = el("div", "controls", el("h3", "", quoted(list)));
  controls.append(names.length > 1 ? choice.element : "");
  return el("div", "terms", controls, body);
}
