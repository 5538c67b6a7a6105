// Runs the golden table. It uses nothing of Node's, since browsers run it too.

import { type Alignment, type Counts, Scorer, type Span } from "werscore";

/** A case's last three columns: the counts, the edits and the normalised reference. */
type Answer = string[];

function split(counts: Counts): string {
  return [counts.hits, counts.substitutions, counts.deletions, counts.insertions].join(" ");
}

function edits(alignment: Alignment, show: (span: Span, side: number) => string): string {
  const steps = alignment.edits.map(({ op, reference, hypothesis }) =>
    [op[0].toUpperCase(), show(reference, 0), show(hypothesis, 1)].join(":"),
  );
  return steps.join("|");
}

/** The counts, if every way to them agrees; otherwise all that were given. */
function agreed(...counts: Counts[]): string {
  return [...new Set(counts.map(split))].join(" or ");
}

function answerTexts(scorer: Scorer, texts: string[]): Answer {
  const [reference, hypothesis] = texts;
  const alignment = scorer.align(reference, hypothesis);
  const counts = agreed(
    alignment.counts,
    scorer.score(reference, hypothesis),
    scorer.scoreBatch([reference], [hypothesis]),
    ...scorer.scoreEach([reference, reference], [hypothesis, hypothesis]),
  );
  const cut = (span: Span, side: number) => texts[side].slice(span.start, span.end);
  return [counts, edits(alignment, cut), alignment.reference];
}

function answerLists(scorer: Scorer, kind: string, texts: string[]): Answer {
  const [a, b] = texts.map((text) => (text === "" ? [] : text.split("|")));
  const ids = [a.map(Number), b.map(Number)] as const;
  const counts = kind === "ids" ? scorer.scoreIds(...ids) : scorer.scoreTokens(a, b);
  const alignment = kind === "ids" ? scorer.alignIds(...ids) : scorer.alignTokens(a, b);
  const index = ({ start, end }: Span) => (start < end ? String(start) : "");
  return [agreed(counts, alignment.counts), edits(alignment, index), alignment.reference];
}

/** For each case of the table, what the package gives and what it should. */
export async function runGolden(table: string): Promise<{ given: Answer[]; expected: Answer[] }> {
  const given: Answer[] = [];
  const expected: Answer[] = [];
  for (const line of table.split("\n").filter((line) => /^[a-z]/.test(line))) {
    const [kind, config, ...escaped] = line.split("\t");
    const cells = escaped.map(decodeURIComponent);
    using scorer = await Scorer.create(JSON.parse(config));
    const texts = cells.slice(0, 2);
    given.push(kind === "text" ? answerTexts(scorer, texts) : answerLists(scorer, kind, texts));
    expected.push(cells.slice(2));
  }
  return { given, expected };
}
