// A chart for each field: every slice's rate and, in a comparison, its paired difference.

import { changeCells, changeHeadings, estimateOf, intervalName, range, scale } from "./chart.js";
import { button, count, el, menu, paged, percent, quoted, remark, section, table } from "./dom.js";

const CHART_ROWS = 50;

/**
 * @param {Data} data
 * @param {Show} show
 */
export function slices(data, show) {
  const fields = Object.keys(data.systems[0].report.slices);
  if (fields.length === 0) return null;
  return section("Slices", ...fields.map((field) => sliceChart(data, field, show)));
}

/**
 * @param {Data} data
 * @param {string} field
 * @param {Show} show
 */
function sliceChart(data, field, show) {
  const all = data.systems[0].report.slices[field];
  const views = [rateView(data, field)];
  if (data.differences.length > 0) views.push(changeView(data, field));
  let [view, order] = [views[0], 0];

  /** @param {number} index */
  function name(index) {
    const { value } = all[index];
    const text = value === null ? el("em", "", "none") : quoted(value);
    if (!Object.hasOwn(data.utterances.fields, field)) return text;
    const label = `${field}: ${value ?? "none"}`;
    return button("link", () => show({ label, slice: { field, value } }), text);
  }

  /** @param {number[]} page */
  function drawPage(page) {
    const rows = page.flatMap((index) => {
      const { utterances, reference_length } = all[index].counts;
      const about = [name(index), count(utterances), count(reference_length)];
      return view.rows(index).map((cells, row) => [...(row ? ["", "", ""] : about), ...cells]);
    });
    return table([field, "Utterances", "Tokens", ...view.headings, view.axis()], rows);
  }

  const body = el("div", "");
  function draw() {
    const indices = [...all.keys()];
    if (order === 1) indices.sort((a, b) => view.badness(b) - view.badness(a));
    if (order === 2) indices.sort((a, b) => view.badness(a) - view.badness(b));
    const size = Math.ceil(CHART_ROWS / data.systems.length);
    body.replaceChildren(paged(indices, Math.max(size, 12), drawPage));
  }
  draw();

  const orders = menu("Order", ["By value", "Worst first", "Best first"], (index) => {
    order = index;
    draw();
  });
  const controls = el("div", "controls", el("h3", "", "By ", quoted(field)), orders.element);
  if (views.length > 1) {
    const choices = ["Rates", `Differences from ${data.systems[0].name}`];
    const shown = menu("Chart", choices, (index) => {
      view = views[index];
      draw();
    });
    controls.append(shown.element);
  }
  const lacking = all.find(({ uncertainty }) => !uncertainty.interval);
  const methods = new Set(all.filter((s) => s.uncertainty.interval).map((s) => s.uncertainty.by));
  const notes = methods.size > 0 ? [`Resampled by ${[...methods].join(" or ")}. `] : [];
  if (lacking)
    notes.push(`No interval for "${lacking.value ?? "none"}": ${lacking.uncertainty.reason}.`);
  return el("div", "slices", controls, body, remark(...notes));
}

/**
 * @param {Data} data
 * @param {string} field
 */
function rateView({ systems }, field) {
  const estimates = systems.map(({ report }) =>
    report.slices[field].map(({ rate, uncertainty }) => ({ value: rate, uncertainty })),
  );
  const chart = scale(estimates.flat());
  const [{ report }] = systems;
  const skipped = systems.length > 1 ? 0 : 1;
  return {
    headings: ["System", report.metric, intervalName(report)].slice(skipped),
    axis: () => chart.axis("%"),
    badness: (/** @type {number} */ index) => total(estimates, index),
    /** @type {(index: number) => Content[][]} */
    rows: (index) =>
      systems.map(({ name }, system) => {
        const estimate = estimates[system][index];
        const rate = el("strong", "", percent(estimate.value));
        const cells = [quoted(name), rate, range(estimate.uncertainty, percent)];
        return [...cells.slice(skipped), chart.plot(estimate, `series-${system % 7}`)];
      }),
  };
}

/**
 * @param {Data} data
 * @param {string} field
 * @returns {ReturnType<typeof rateView>}
 */
function changeView({ systems, differences }, field) {
  const estimates = differences.map((each) => each.slices[field].map((s) => estimateOf(s.change)));
  const chart = scale(estimates.flat());
  return {
    headings: ["System", ...changeHeadings(systems[0].report)],
    axis: () => chart.axis(""),
    badness: (index) => total(estimates, index),
    rows: (index) =>
      differences.map((each) => [
        quoted(systems[each.system].name),
        ...changeCells(each.slices[field][index].change, chart, systems[0].report),
      ]),
  };
}

/**
 * One slice's estimates, summed over the systems.
 * @param {Estimate[][]} estimates
 * @param {number} index
 */
const total = (estimates, index) => estimates.reduce((sum, of) => sum + (of[index].value ?? 0), 0);
