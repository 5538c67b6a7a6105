// What the page embeds: the parts of the JSON report that the page reads, and the utterances.

interface Data {
  title: string;
  systems: System[];
  differences: Difference[];
  ranking: Standing[];
  verdict: string | null;
  utterances: Utterances;
  seed: string;
}

interface Standing {
  system: number;
  rank: number;
  tier: number | null;
  best_rank: number | null;
  worst_rank: number | null;
}

interface System {
  name: string;
  report: ScoreReport;
}

interface ScoreReport {
  signature: string;
  totals: Counts;
  metric: string;
  rate: number | null;
  uncertainty: Uncertainty;
  mean_utterance_rate: number | null;
  band: string | null;
  version: string;
  test_set: string;
  analysis: { draws: number; confidence: number; notes: Record<string, string> };
  rows: Record<string, number>;
  tags_removed: number;
  commonest_tags: { tag: string; count: number }[];
  looks_segmented: boolean;
  timing: { real_time_factor: number | null } | null;
  languages?: LanguageScore[];
  slices: Record<string, Slice[]>;
  errors: ErrorLists | null;
  keywords: Record<string, KeywordScores>;
  weighted_error_rate: number | null;
}

interface Counts {
  utterances: number;
  reference_length: number;
  substitutions: number;
  deletions: number;
  insertions: number;
  errors: number;
  ser: number | null;
}

interface Uncertainty {
  by: string;
  blocks: number;
  interval: { low: number; high: number } | null;
  reason: string | null;
}

/** Null is the slice of the utterances that lack the field. */
type SliceValue = string | null;

interface LanguageScore {
  lang: string | null;
  metric: string;
  counts: Counts;
  rate: number | null;
  uncertainty: Uncertainty;
}

interface Slice {
  value: string | null;
  metric: string;
  counts: Counts;
  rate: number | null;
  uncertainty: Uncertainty;
}

interface ErrorLists {
  substitutions: Confusion[];
  deletions: Confusion[];
  insertions: Confusion[];
  phrases: Confusion[];
  worst_utterances: { id: string; counts: Counts }[];
  insertion_runs: Excerpts;
  deletion_runs: Excerpts;
  silent_clips: Excerpts;
}

interface Confusion {
  reference: string;
  hypothesis: string;
  count: number;
}

interface Excerpts {
  count: number;
  tokens: number;
  longest: { id: string; tokens: number; text: string }[];
}

interface KeywordScores {
  biased: { error_rate: number | null };
  unbiased: { error_rate: number | null };
  in_reference: number;
  error_rate: number | null;
  precision: number | null;
  recall: number | null;
  f1: number | null;
  uncertainty: { error_rate: Uncertainty } | null;
  terms: KeywordTerm[];
}

interface KeywordTerm {
  term: string;
  in_reference: number;
  misses: number;
  false_alarms: number;
  heard_as: TextCount[];
  in_place_of: TextCount[];
}

interface TextCount {
  text: string;
  count: number;
}

interface Difference {
  system: number;
  overall: Change;
  slices: Record<string, { value: string | null; change: Change }[]>;
  keywords: Record<string, { error_rate: Change }>;
  words: Movers;
  utterances: Movers;
}

interface Change {
  difference: number | null;
  uncertainty: Uncertainty;
  p_value: number | null;
  verdict: "better" | "worse" | "unclear" | null;
}

interface Movers {
  better: number;
  worse: number;
  most_improved: Mover[];
  most_regressed: Mover[];
}

interface Mover {
  name: string;
  before: number;
  after: number;
}

interface Utterances {
  ids: string[];
  references: string[];
  /** By field, then by row: the distinct values that its segments have, in any system. */
  fields: Record<string, SliceValue[][]>;
  /** By system, then by row. */
  outputs: Output[][];
  /** The normalised tokens that paths name by number. */
  tokens: string[];
}

/** A null hypothesis equals the reference. ../path.rs describes the path. */
type Output = [hypothesis: string | null, path: string, n: number, s: number, d: number, i: number];

// What the page's parts pass to each other.

type Content = Node | string;

/** What a click in a list or chart asks the utterance list to show. */
interface Focus {
  label: string;
  /** The systems to show; by default, all. */
  systems?: number[];
  id?: string;
  slice?: { field: string; value: string | null };
  /** Errors by their normalised tokens, of which any will do. Null is any token, "" is none. */
  errors?: [reference: string | null, hypothesis: string | null][];
  /** A long run of this kind, which has so many tokens. */
  run?: { op: string; tokens: number };
  /** The errors on a keyword, in either text. */
  term?: string;
  /** A whole run of errors, by its normalised texts. */
  phrase?: [reference: string, hypothesis: string];
}

type Show = (focus: Focus) => void;

/** What to point out in an alignment. */
interface Sought {
  text: RegExp | null;
  /** Substrings of a path. */
  errors: string[];
  run: Focus["run"];
  term: Focus["term"];
  phrase: Focus["phrase"];
  /** What it takes to read a path, and to draw it. */
  tokens: string[];
  byCharacter: boolean;
}

/** A token at `start..end`, with the unscored text around it at `from..to`. A side's cells tile it. */
interface Cell {
  from: number;
  start: number;
  end: number;
  to: number;
  token: string;
}

interface Edit {
  op: string;
  /** Its part of the path, which is empty for a hit. */
  error: string;
  /** The reference's and the hypothesis's. */
  cells: (Cell | null)[];
  /** Whether it is an error that is sought, or a hit that the search's text matches. */
  found: boolean;
  matched: boolean;
}

interface Query {
  text: string;
  focus: Focus | null;
  systems: number[];
  errorsOnly: boolean;
  order: string;
}

interface Estimate {
  value: number | null;
  uncertainty: Uncertainty;
}

/** One way to chart a field's slices. */
interface SliceView {
  headings: string[];
  axis: () => Content;
  badness: (value: SliceValue) => number;
  /** A row for each system, with its own slice of this value if it has one. */
  rows: (value: SliceValue) => { slice: Slice | undefined; cells: Content[] }[];
}
