// Lists of errors, and of what changed between systems. Each entry leads to its utterances.

import { button, count, el, menu, paged, quoted, remark, section, table } from "./dom.js";
import { visible } from "./dom.js";

const LIST_ROWS = 10;

/**
 * @param {string} title
 * @param {string[]} headings
 * @param {Content[][]} rows
 */
function list(title, headings, rows) {
  if (rows.length === 0) return "";
  const entries = paged(rows, LIST_ROWS, (page) => table(headings, page));
  return el("div", "card", el("h3", "", title), entries);
}

/**
 * A section that shows the lists of one of `names` at a time.
 * @param {string} title
 * @param {string[]} names
 * @param {(index: number) => Content[]} lists
 */
function listSection(title, names, lists) {
  const cards = el("div", "cards");
  const draw = () => cards.replaceChildren(...lists(choice.select.selectedIndex));
  const choice = menu("System", title.toLowerCase(), names, draw);
  draw();
  const hint = el("span", "muted", "Click an entry to see it in its utterances.");
  const controls = el("div", "controls", names.length > 1 ? choice.element : "", hint);
  return section(title, controls, cards);
}

/**
 * @param {Data} data
 * @param {Show} show
 */
export function errorLists({ systems }, show) {
  if (!systems[0].report.errors) return null;
  const names = systems.map(({ name }) => name);
  return listSection("Errors", names, (system) => {
    const { errors, totals } = systems[system].report;
    if (!errors || totals.errors === 0) return [remark("No errors.")];

    /** @type {(focus: Focus, ...text: Content[]) => Node} */
    const link = (focus, ...text) =>
      button("link", () => show({ ...focus, systems: [system] }), ...text);

    /** @type {(kind: string, entries: Confusion[], isWhole?: boolean) => Content} */
    const confusions = (kind, entries, isWhole) => {
      const rows = entries.map(({ reference, hypothesis, count: times }) => {
        const tokens = [reference, hypothesis].filter(Boolean).map(visible);
        // The isolates keep the arrow pointing at the hypothesis between right-to-left words.
        const label = `${kind}: ${tokens.map((token) => `\u2068${token}\u2069`).join(" → ")}`;
        const text = tokens.flatMap((token) => [" → ", quoted(token)]).slice(1);
        if (isWhole && tokens.length === 1)
          text.push(el("em", "", reference ? " deleted" : " inserted"));
        /** @type {[string, string]} */
        const pair = [reference, hypothesis];
        const sought = isWhole ? { phrase: pair } : { errors: [pair] };
        return [link({ label, ...sought }, ...text), count(times)];
      });
      return list(`${kind}s`, [isWhole ? "Phrase" : "Token", "Times"], rows);
    };

    /** @type {(title: string, op: string, excerpts: Excerpts) => Content} */
    const runs = (title, op, excerpts) => {
      const rows = excerpts.longest.map(({ id, tokens, text }) => [
        el(
          "div",
          "",
          link({ label: `Utterance ${id}`, id, run: { op, tokens } }, quoted(id)),
          el("div", "muted", quoted(text)),
        ),
        count(tokens),
      ]);
      return list(`${title} (${count(excerpts.count)})`, ["Utterance", "Tokens"], rows);
    };

    const worst = errors.worst_utterances.map(({ id, counts }) => [
      link({ label: `Utterance ${id}`, id }, quoted(id)),
      count(counts.errors),
      count(counts.reference_length),
    ]);
    return [
      confusions("Substitution", errors.substitutions),
      confusions("Deletion", errors.deletions),
      confusions("Insertion", errors.insertions),
      confusions("Whole phrase", errors.phrases, true),
      list("Worst utterances", ["Utterance", "Errors", "Tokens"], worst),
      runs("Long runs of insertions", "I", errors.insertion_runs),
      runs("Long runs of deletions", "D", errors.deletion_runs),
      runs("Output on silent clips", "I", errors.silent_clips),
    ];
  });
}

/**
 * @param {Data} data
 * @param {Show} show
 */
export function changeLists({ systems, differences }, show) {
  if (differences.length === 0) return null;
  const names = differences.map(({ system }) => systems[system].name);
  const element = listSection("Changes", names, (index) => {
    const { system, words, utterances } = differences[index];

    /** @type {(kind: string, movers: Movers, focus: (name: string) => Partial<Focus>) => Content[]} */
    const lists = (kind, movers, focus) => {
      /** @param {Mover} mover */
      const row = ({ name, before, after }) => {
        const target = { label: `${kind} ${visible(name)}`, systems: [0, system], ...focus(name) };
        return [
          button("link", () => show(target), quoted(visible(name))),
          count(before),
          count(after),
        ];
      };
      const headings = [kind, "Before", "After"];
      return [
        list(`${kind}s better (${count(movers.better)})`, headings, movers.most_improved.map(row)),
        list(`${kind}s worse (${count(movers.worse)})`, headings, movers.most_regressed.map(row)),
      ];
    };
    return [
      ...lists("Word", words, (word) => ({
        errors: [
          [word, null],
          ["", word],
        ],
      })),
      ...lists("Utterance", utterances, (id) => ({ id })),
    ];
  });
  const about = remark(
    "Errors in ",
    quoted(systems[0].name),
    " (before) and in the other (after).",
  );
  element.firstChild?.after(about);
  return element;
}
