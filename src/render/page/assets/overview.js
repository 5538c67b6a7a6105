// The headline, the counts, the scores of languages, and what is needed to repeat the run.

import { intervalName, method, range } from "./chart.js";
import { count, el, percent, quoted, remark, section, table } from "./dom.js";
import { bestFirst, rankingTable } from "./ranking.js";

const BANDS =
  "The band is a rough guide: under 5% excellent, 10% very good, 20% acceptable, 30% fair, then poor.";
/** So many of the totals are plain counts, which every report has. */
const COUNTS = 6;
const EXCESS =
  "A rate is above 100% when errors outnumber the reference's tokens, as insertions can.";

/** @param {ScoreReport} report */
const passes100 = (report) =>
  [report, ...Object.values(report.slices).flat()].some(({ rate }) => rate !== null && rate > 1);

/** @param {Data} data */
export function summary(data) {
  const { title, systems, seed } = data;
  const [{ name, report }] = systems;
  const element = section("Summary", systems.length > 1 ? rankingTable(data) : headline(report));
  const subject = systems.length > 1 ? `${systems.length} systems` : quoted(name);
  element.prepend(el("h1", "", subject, " on ", quoted(title)));
  element.append(remark(method(report.uncertainty), " ", report.band ? BANDS : ""));
  if (systems.some((system) => system.report.looks_segmented)) {
    const advice = "Text scored by character looks split into words; --unit word scores those.";
    element.append(remark(advice));
  }
  if (systems.some((system) => passes100(system.report))) element.append(remark(EXCESS));
  element.append(totals(bestFirst(data).map((system) => systems[system])));
  element.append(provenance(report, seed));
  return element;
}

/** @param {ScoreReport} report */
function headline(report) {
  const element = el("p", "headline", el("strong", "", `${report.metric} ${percent(report.rate)}`));
  if (report.uncertainty.interval) {
    element.append(el("span", "", `${intervalName(report)} `, range(report.uncertainty, percent)));
  }
  if (report.band) element.append(el("span", "chip", report.band));
  return element;
}

/** @param {System[]} systems */
function totals(systems) {
  /** @param {number | undefined} number */
  const ifAny = (number) => (number ? count(number) : "");
  /** @type {[string, (report: ScoreReport) => string][]} */
  const figures = [
    ["Utterances", (report) => count(report.totals.utterances)],
    ["Reference tokens", (report) => count(report.totals.reference_length)],
    ["Substitutions", (report) => count(report.totals.substitutions)],
    ["Deletions", (report) => count(report.totals.deletions)],
    ["Insertions", (report) => count(report.totals.insertions)],
    ["Utterances with errors", (report) => percent(report.totals.ser)],
    [
      "Mean of the utterances' rates",
      ({ mean_utterance_rate: mean }) => (mean === null ? "" : percent(mean)),
    ],
    ["Weighted rate", ({ weighted_error_rate: rate }) => (rate === null ? "" : percent(rate))],
    ["Real-time factor", (report) => report.timing?.real_time_factor?.toPrecision(3) ?? ""],
    ["Rows skipped", (report) => ifAny(report.rows.skipped)],
    ["Empty references", (report) => ifAny(report.rows.empty_references)],
    ["Empty hypotheses", (report) => ifAny(report.rows.empty_hypotheses)],
    ["References emptied", (report) => ifAny(report.rows.emptied_references)],
    ["Hypotheses emptied", (report) => ifAny(report.rows.emptied_hypotheses)],
    ["Tags removed", (report) => ifAny(report.tags_removed)],
    [
      "Commonest tags",
      (report) => report.commonest_tags.map((tag) => `${tag.tag} ${count(tag.count)}`).join(", "),
    ],
  ];
  const shown = figures.filter(([, figure]) => systems.some(({ report }) => figure(report)));
  // Two tables, since one with every figure would be wider than a sheet of paper.
  const halves = [shown.slice(0, COUNTS), shown.slice(COUNTS)].filter((half) => half.length > 0);
  const tables = halves.map((half) =>
    table(
      ["System", ...half.map(([heading]) => heading)],
      systems.map(({ name, report }) => [
        quoted(name),
        ...half.map(([, figure]) => figure(report)),
      ]),
      ["", ...half.map(([heading]) => (heading === "Commonest tags" ? "name" : ""))],
    ),
  );
  return el("div", "", ...tables);
}

/**
 * @param {ScoreReport} report
 * @param {string} seed
 */
function provenance({ analysis, signature, test_set, version }, seed) {
  const entries = [
    ...Object.entries(analysis.notes),
    ["Signature", signature],
    ["Test set digest", test_set],
    ["Bootstrap", `${count(analysis.draws)} draws, seed ${seed}`],
    ["Scored by", `werscore ${version}`],
  ];
  const items = entries.flatMap(([name, text]) => [
    el("dt", "", quoted(name)),
    el("dd", "", quoted(text)),
  ]);
  return el("dl", "", ...items);
}

/** @param {Data} data */
export function languageScores({ systems }) {
  const rows = systems.flatMap(({ name, report }) =>
    (report.languages ?? []).map(({ lang, metric, counts, rate, uncertainty }) => [
      lang === null ? el("em", "", "none") : quoted(lang),
      quoted(name),
      metric,
      el("strong", "", percent(rate)),
      range(uncertainty, percent),
      count(counts.utterances),
      count(counts.reference_length),
    ]),
  );
  if (rows.length === 0) return null;
  const headings = ["Language", "System", "Metric", "Rate", intervalName(systems[0].report)];
  return section("Languages", table([...headings, "Utterances", "Tokens"], rows));
}
