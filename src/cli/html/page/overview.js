// The headline, the paired differences, the scores of languages and keywords, and what is needed to
// repeat the run.

import { changeCells, changeHeadings, estimateOf, intervalName, method } from "./chart.js";
import { range, scale } from "./chart.js";
import { count, el, percent, quoted, remark, section, table } from "./dom.js";

const BANDS =
  "The band is a rough guide: under 5% excellent, 10% very good, 20% acceptable, 30% fair, then poor.";
const EXCESS =
  "A rate is above 100% when errors outnumber the reference's tokens, as insertions can.";

/** @param {ScoreReport} report */
const passes100 = (report) =>
  [report, ...Object.values(report.slices).flat()].some(({ rate }) => rate !== null && rate > 1);

/** @param {Data} data */
export function summary({ systems, seed }) {
  const [{ name, report }] = systems;
  const element = section("Summary", systems.length > 1 ? ranking(systems) : headline(report));
  element.prepend(
    el("h1", "", systems.length > 1 ? `${systems.length} systems compared` : quoted(name)),
  );
  element.append(remark(method(report.uncertainty), " ", report.band ? BANDS : ""));
  if (systems.some((system) => system.report.looks_segmented)) {
    const advice = "Text scored by character looks split into words; --unit word scores those.";
    element.append(remark(advice));
  }
  if (systems.some((system) => passes100(system.report))) element.append(remark(EXCESS));
  element.append(totals(systems), provenance(report, seed));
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
function ranking(systems) {
  const estimates = systems.map(({ report }) => ({ ...report, value: report.rate }));
  const chart = scale(estimates);
  const rows = systems.map(({ name, report }, index) => [
    quoted(name),
    el("strong", "", percent(report.rate)),
    range(report.uncertainty, percent),
    report.band ?? "",
    chart.plot(estimates[index]),
  ]);
  const [{ report }] = systems;
  const headings = ["System", report.metric, intervalName(report), report.band ? "Band" : ""];
  return table([...headings, chart.axis("%")], rows);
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
  return table(
    ["System", ...shown.map(([heading]) => heading)],
    systems.map(({ name, report }) => [quoted(name), ...shown.map(([, figure]) => figure(report))]),
  );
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
export function pairedDifferences({ systems, differences }) {
  if (differences.length === 0) return null;
  const chart = scale(differences.map(({ overall }) => estimateOf(overall)));
  const rows = differences.map(({ system, overall }) => [
    quoted(systems[system].name),
    ...changeCells(overall, chart, systems[0].report),
  ]);
  return section(
    "Differences",
    remark(
      "Each system's rate minus that of ",
      quoted(systems[0].name),
      ", in percentage points. The verdict and p come from a paired permutation test. ",
      method(differences[0].overall.uncertainty),
    ),
    table(["System", ...changeHeadings(systems[0].report), chart.axis("")], rows),
  );
}

/** @param {Data} data */
export function languageScores({ systems }) {
  const rows = systems.flatMap(({ name, report }) =>
    (report.languages ?? []).map(({ lang, metric, counts, rate, uncertainty }) => [
      lang === null ? el("em", "", "none") : quoted(lang),
      quoted(name),
      count(counts.utterances),
      count(counts.reference_length),
      metric,
      el("strong", "", percent(rate)),
      range(uncertainty, percent),
    ]),
  );
  if (rows.length === 0) return null;
  const headings = ["Language", "System", "Utterances", "Tokens", "Metric", "Rate"];
  return section("Languages", table([...headings, intervalName(systems[0].report)], rows));
}

/** @param {Data} data */
export function keywordScores({ systems }) {
  const rows = Object.keys(systems[0].report.keywords).flatMap((list) =>
    systems.map(({ name, report }) => {
      const { in_reference, error_rate, precision, recall, f1, ...words } = report.keywords[list];
      const rates = [error_rate, precision, recall, f1];
      rates.push(words.biased.error_rate, words.unbiased.error_rate);
      return [quoted(list), quoted(name), count(in_reference), ...rates.map(percent)];
    }),
  );
  if (rows.length === 0) return null;
  const rates = ["Error rate", "Precision", "Recall", "F1", "B-WER", "U-WER"];
  return section(
    "Keywords",
    remark("B-WER is the error rate on the listed words, and U-WER that on all others."),
    table(["List", "System", "In references", ...rates], rows),
  );
}
