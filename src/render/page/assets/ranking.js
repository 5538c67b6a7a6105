// The systems of a comparison, best first, and each one's difference from the first.

import { changeCells, changeHeadings, estimateOf, intervalName, method } from "./chart.js";
import { range, scale } from "./chart.js";
import { el, percent, quoted, remark, section, table } from "./dom.js";

const TIERS =
  "Each system is better than all in later tiers, by paired tests with Holm's correction.";

/**
 * The indices of the systems. The first reports have no ranking, and keep their own order.
 * @param {Data} data
 */
export const bestFirst = ({ systems, ranking }) =>
  ranking.length > 0 ? ranking.map(({ system }) => system) : [...systems.keys()];

/** @param {Data} data */
export function rankingTable(data) {
  const { systems, ranking, verdict } = data;
  const estimates = systems.map(({ report }) => ({ ...report, value: report.rate }));
  const chart = scale(estimates);
  const rows = bestFirst(data).map((system, place) => {
    const { name, report } = systems[system];
    const { rank, tier, best_rank: best, worst_rank: worst } = ranking[place] ?? {};
    return [
      String(rank ?? ""),
      quoted(name),
      el("strong", "", percent(report.rate)),
      String(tier ?? ""),
      range(report.uncertainty, percent),
      best === worst ? "" : `${best} to ${worst}`,
      report.band ?? "",
      chart.plot(estimates[system]),
    ];
  });
  const [{ report }] = systems;
  const headings = ["Rank", "System", report.metric, "Tier", intervalName(report), "Could be"];
  headings.push(report.band ? "Band" : "");
  const element = table([...headings, chart.axis("%")], rows, ["rank", "name"]);
  for (const [place, row] of [...element.querySelectorAll("tbody tr")].entries()) {
    if (place > 0 && ranking[place]?.tier !== ranking[place - 1]?.tier) row.className = "new-tier";
  }
  if (!verdict) return element;
  return el("div", "", el("p", "verdict", verdict), element, remark(TIERS));
}

/** @param {Data} data */
export function pairedDifferences(data) {
  const { systems, differences } = data;
  if (differences.length === 0) return null;
  const chart = scale(differences.map(({ overall }) => estimateOf(overall)));
  const ordered = bestFirst(data).flatMap((system) => differences[system - 1] ?? []);
  const rows = ordered.map(({ system, overall }) => [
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
