// Estimates with their intervals, drawn in table cells so that each stands beside its figures.

import { count, el, points } from "./dom.js";

/**
 * One scale for `estimates`, from a round figure to a round figure and including 0.
 * @param {Estimate[]} estimates
 */
export function scale(estimates) {
  let [low, high] = [0, 0];
  for (const { value, uncertainty } of estimates) {
    low = Math.min(low, value ?? 0, uncertainty.interval?.low ?? 0);
    high = Math.max(high, value ?? 0, uncertainty.interval?.high ?? 0);
  }
  if (low === high) high = 0.01;
  const rough = (high - low) / 5;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const [first, last] = [Math.floor(low / step), Math.ceil(high / step)];

  /**
   * @param {string} className
   * @param {number} from
   * @param {number} [to]
   */
  function mark(className, from, to) {
    const element = el("span", className);
    const share = (/** @type {number} */ rate) => (100 * (rate / step - first)) / (last - first);
    element.style.left = `${share(from)}%`;
    if (to !== undefined) element.style.width = `${share(to) - share(from)}%`;
    return element;
  }
  const ticks = Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step);

  return {
    /**
     * @param {Estimate} estimate
     * @param {string} className
     */
    plot({ value, uncertainty: { interval } }, className = "") {
      const grid = ticks.map((tick) => mark(tick === 0 ? "tick zero" : "tick", tick));
      const plot = el("div", `plot ${className}`, ...grid);
      if (interval) plot.append(mark("whisker", interval.low, interval.high));
      if (value !== null) plot.append(mark("dot", value));
      return plot;
    },
    /** @param {string} unit */
    axis(unit) {
      const labels = ticks.map((tick) => {
        const label = mark("label", tick);
        label.textContent = `${Number((tick * 100).toPrecision(6))}${unit}`.replace("-", "−");
        return label;
      });
      return el("div", "plot", ...labels);
    },
  };
}

/**
 * @param {Uncertainty} uncertainty
 * @param {(rate: number) => string} format
 */
export function range({ interval, reason }, format) {
  if (interval) return `${format(interval.low)} to ${format(interval.high)}`;
  const none = el("span", "muted", "none");
  none.title = reason ?? "";
  return none;
}

/** @param {ScoreReport} report */
export const intervalName = (report) =>
  `${Number((report.analysis.confidence * 100).toPrecision(6))}% interval`;

/** @param {Uncertainty} uncertainty */
export const method = ({ by, blocks, interval, reason }) =>
  interval ? `Resampled by ${by}, in ${count(blocks)} blocks.` : `No interval: ${reason}.`;

/** @param {Change} change */
export const estimateOf = ({ difference, uncertainty }) => ({ value: difference, uncertainty });

/** @param {ScoreReport} report */
export const changeHeadings = (report) => ["Points", "Verdict", intervalName(report), "p"];

/**
 * A p-value, with enough decimals to show on which side of `level` it lies.
 * @param {number} p
 * @param {number} level
 */
function pValue(p, level) {
  if (p < Math.min(level, 0.001)) return "<0.001";
  for (let decimals = 3; decimals < 17; decimals++) {
    const shown = Number(p.toFixed(decimals));
    const isClear = shown > 0 && 2 * Math.abs(shown - p) < Math.abs(p - level);
    if (shown === p || isClear) return p.toFixed(decimals);
  }
  return String(p);
}

/** @param {Change} change */
export const verdictOf = ({ verdict }) => el("span", verdict ?? "unclear", verdict ?? "untested");

/**
 * The cells under `changeHeadings`, then the plot.
 * @param {Change} change
 * @param {ReturnType<typeof scale>} chart
 * @param {ScoreReport} report
 */
export function changeCells(change, chart, report) {
  const { difference, uncertainty, p_value: p, verdict } = change;
  return [
    el("strong", "", points(difference)),
    verdictOf(change),
    range(uncertainty, points),
    p === null ? "" : pValue(p, 1 - report.analysis.confidence),
    chart.plot(estimateOf(change), verdict ?? "unclear"),
  ];
}
