// A chart for each field: every slice's rate and, in a comparison, its paired difference.
//
// Systems need not have the same slices: a reference's length depends on the alternatives chosen,
// and a hypothesis file may have its own fields. So a slice is always found by its value.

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
  const all = data.systems.flatMap(({ report }) => report.slices[field]);
  const values = sliceValues(data.systems, field);
  const views = [rateView(data, field)];
  if (data.differences.length > 0) views.push(changeView(data, field));
  const orders = menu("Order", `order.${field}`, ["By value", "Worst first", "Best first"], draw);
  const choices = ["Rates", `Differences from ${data.systems[0].name}`].slice(0, views.length);
  const shown = menu("Chart", `chart.${field}`, choices, draw);

  /** @param {SliceValue} value */
  function name(value) {
    const text = value === null ? el("em", "", "none") : quoted(value);
    if (!Object.hasOwn(data.utterances.fields, field)) return text;
    const label = `${field}: ${value ?? "none"}`;
    return button("link", () => show({ label, slice: { field, value } }), text);
  }

  /** @param {SliceValue[]} page */
  function drawPage(page) {
    const view = views[shown.select.selectedIndex];
    const rows = page.flatMap((value) => {
      const own = view.rows(value);
      const sizes = own.map(({ slice }) =>
        [slice?.counts.utterances ?? 0, slice?.counts.reference_length ?? 0].map(count),
      );
      const isShared = sizes.every((size) => size.join(" ") === sizes[0].join(" "));
      return own.map(({ cells }, row) => [
        row === 0 ? name(value) : "",
        ...(row > 0 && isShared ? ["", ""] : sizes[row]),
        ...cells,
      ]);
    });
    return table([field, "Utterances", "Tokens", ...view.headings, view.axis()], rows, [
      "",
      "minor",
      "minor",
    ]);
  }

  const body = el("div", "");
  function draw() {
    const [view, order] = [views[shown.select.selectedIndex], orders.select.selectedIndex];
    const ordered = [...values];
    if (order === 1) ordered.sort((a, b) => view.badness(b) - view.badness(a));
    if (order === 2) ordered.sort((a, b) => view.badness(a) - view.badness(b));
    const size = Math.ceil(CHART_ROWS / data.systems.length);
    body.replaceChildren(paged(ordered, Math.max(size, 12), drawPage));
  }
  draw();

  const controls = el("div", "controls", el("h3", "", "By ", quoted(field)), orders.element);
  if (views.length > 1) controls.append(shown.element);
  const lacking = all.find(({ uncertainty }) => !uncertainty.interval);
  const methods = new Set(all.filter((s) => s.uncertainty.interval).map((s) => s.uncertainty.by));
  const notes = methods.size > 0 ? [`Resampled by ${[...methods].join(" or ")}. `] : [];
  if (lacking)
    notes.push(`No interval for "${lacking.value ?? "none"}": ${lacking.uncertainty.reason}.`);
  return el("div", "slices", controls, body, remark(...notes));
}

/**
 * The values that any system has, in order.
 * @param {System[]} systems
 * @param {string} field
 */
function sliceValues(systems, field) {
  const lists = systems.map(({ report }) => report.slices[field].map(({ value }) => value));
  const values = [...new Set(lists.flat())];
  if (values.length === lists[0].length) return values;
  const { compare } = new Intl.Collator("en", { numeric: true });
  return values.sort((a, b) => (a === null ? 1 : b === null ? -1 : compare(a, b)));
}

/**
 * @template {{ value: SliceValue }} Item
 * @param {Item[]} items
 */
const byValue = (items) => new Map(items.map((item) => [item.value, item]));

/**
 * @param {Data} data
 * @param {string} field
 * @returns {SliceView}
 */
function rateView({ systems }, field) {
  const own = systems.map(({ report }) => byValue(report.slices[field]));
  /** @param {Slice} slice */
  const estimate = ({ rate, uncertainty }) => ({ value: rate, uncertainty });
  const chart = scale(own.flatMap((of) => [...of.values()].map(estimate)));
  const [{ report }] = systems;
  const skipped = systems.length > 1 ? 0 : 1;
  const differ = own.some((of) => [...of.values()].some(({ metric }) => metric !== report.metric));
  const headings = ["System", differ ? "Rate" : report.metric, intervalName(report)].slice(skipped);
  return {
    headings,
    axis: () => chart.axis("%"),
    badness: (value) => mean(own.map((of) => of.get(value)?.rate)),
    rows: (value) =>
      systems.map(({ name }, system) => {
        const slice = own[system].get(value);
        if (!slice) return { slice, cells: absent(name, headings) };
        const rate = el("strong", "", differ ? `${slice.metric} ` : "", percent(slice.rate));
        const cells = [quoted(name), rate, range(slice.uncertainty, percent)];
        const plot = chart.plot(estimate(slice), `series-${system % 7}`);
        return { slice, cells: [...cells.slice(skipped), plot] };
      }),
  };
}

/**
 * A change is that on the utterances of the system's own slice.
 * @param {Data} data
 * @param {string} field
 * @returns {SliceView}
 */
function changeView({ systems, differences }, field) {
  const own = systems.map(({ report }) => byValue(report.slices[field]));
  const changes = differences.map((each) => byValue(each.slices[field]));
  const chart = scale(changes.flatMap((of) => [...of.values()].map((s) => estimateOf(s.change))));
  const headings = ["System", ...changeHeadings(systems[0].report)];
  return {
    headings,
    axis: () => chart.axis(""),
    badness: (value) => mean(changes.map((of) => of.get(value)?.change.difference)),
    rows: (value) =>
      differences.map(({ system }, index) => {
        const [{ name }, slice] = [systems[system], own[system].get(value)];
        const change = changes[index].get(value)?.change;
        if (!change) return { slice, cells: absent(name, headings) };
        return { slice, cells: [quoted(name), ...changeCells(change, chart, systems[0].report)] };
      }),
  };
}

/**
 * The cells of a system that has no utterance in a slice: its name, then blanks up to the plot.
 * @param {string} name
 * @param {string[]} headings
 */
const absent = (name, headings) => [quoted(name), ...headings.map(() => "")];

/**
 * Of the figures that exist, or 0.
 * @param {(number | null | undefined)[]} figures
 */
function mean(figures) {
  const known = figures.filter((figure) => typeof figure === "number");
  return known.reduce((sum, figure) => sum + figure / known.length, 0);
}
