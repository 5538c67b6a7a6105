// Generated from the schema by scripts/update-types. Do not edit.

/**
 * A normaliser and a unit.
 */
export type Preset = "raw" | "basic" | "spoken" | "whisper-en" | "whisper-basic" | "open-asr-en";
/**
 * What is counted.
 */
export type Unit =
  "word" | "mixed" | "char" | "grapheme" | "segment" | "morpheme" | "punctuation" | "case";
/**
 * How errors are split into substitutions, deletions and insertions.
 */
export type Convention = "standard" | "kaldi" | "sclite";
/**
 * What becomes of capital letters.
 */
export type Case = "keep" | "fold";
/**
 * What becomes of punctuation and symbols.
 */
export type Punctuation = "keep" | "remove" | "split";
/**
 * What becomes of an apostrophe inside a word.
 */
export type Apostrophes = "keep" | "unify" | "remove" | "split";
/**
 * What becomes of a hyphen inside a word.
 */
export type Hyphens = "keep" | "split" | "join";
/**
 * What becomes of tags in angle or square brackets.
 */
export type Tags = "keep" | "remove";
/**
 * The Unicode form.
 */
export type Form = "keep" | "nfc" | "nfkc";
/**
 * What becomes of accents, and of the optional marks of Arabic and Hebrew.
 */
export type Diacritics = "keep" | "optional" | "remove";
/**
 * What becomes of a language that is written in two scripts.
 */
export type Script = "keep" | "unify";
/**
 * What `spoken` does with abbreviations, contractions and spelling variants.
 */
export type Wording = "keep" | "unify";
/**
 * What `spoken` does with numbers.
 */
export type Numbers = "keep" | "unify";
/**
 * A ready-made list of words, in the config's language.
 */
export type Class = "numbers" | "negations";
/**
 * What becomes of an utterance whose id was added before, where ids are kept.
 */
export type Repeats = "error" | "first" | "both";
/**
 * What a result is written as.
 */
export type Style = "text" | "markdown" | "latex" | "csv" | "html" | "page";
/**
 * What a report is about.
 */
export type ReportKind =
  "evaluation" | "comparison" | "stream" | "meeting" | "oracle" | "leaderboard";
/**
 * One step of an alignment.
 */
export type Op = "hit" | "substitution" | "deletion" | "insertion";

/**
 * How text is normalised and scored.
 */
export interface Config {
  /**
   * The normaliser.
   */
  preset?: Preset;
  /**
   * The language, as a BCP 47 tag such as `en` or `pt-BR`; `mul` if each row names its own.
   */
  lang?: string;
  /**
   * What is counted; by default the preset's unit.
   */
  unit?: Unit;
  /**
   * How errors are split; by default `standard`, but `kaldi` under `open-asr-en`. Of the keys that allow more than one right answer, `kaldi` takes only `compounds`.
   */
  convention?: Convention;
  /**
   * Whether the `char` and `grapheme` units count the space between two words.
   */
  count_spaces?: boolean;
  /**
   * What becomes of capital letters; by default as the preset has it.
   */
  case?: Case;
  /**
   * What becomes of punctuation and symbols; by default as the preset has it.
   */
  punctuation?: Punctuation;
  /**
   * What becomes of an apostrophe inside a word; by default as the preset has it.
   */
  apostrophes?: Apostrophes;
  /**
   * What becomes of a hyphen inside a word; by default as the preset has it.
   */
  hyphens?: Hyphens;
  /**
   * What becomes of tags in angle or square brackets; by default as the preset has it.
   */
  tags?: Tags;
  /**
   * The Unicode form; by default as the preset has it.
   */
  form?: Form;
  /**
   * What becomes of accents and optional marks; by default as the preset has it.
   */
  diacritics?: Diacritics;
  /**
   * Whether Chinese, Uzbek or Serbian is put in one script, which needs `lang`; by default under `spoken` alone.
   */
  script?: Script;
  /**
   * What `spoken` does with abbreviations, contractions and spellings; by default `unify`.
   */
  wording?: Wording;
  /**
   * What `spoken` does with numbers; by default `unify`.
   */
  numbers?: Numbers;
  /**
   * Phrases, and what each becomes. They match whole tokens. With `ignore_words` and `fillers` there may be 100,000, of 256 bytes each.
   */
  replace?: {
    [k: string]: string;
  };
  /**
   * Characters, and what each becomes wherever it stands, inside words too.
   */
  replace_characters?: {
    [k: string]: string;
  };
  /**
   * Words or phrases to drop from both sides.
   */
  ignore_words?: string[];
  /**
   * Fillers to drop. Under `spoken` this list, even if empty, takes the place of the language's.
   */
  fillers?: string[];
  /**
   * What parts morphemes in the text, for the `morpheme` unit.
   */
  morpheme_marker?: string;
  /**
   * The marks that the `punctuation` unit counts; by default `.,?`.
   */
  punctuation_marks?: string;
  /**
   * Ids to drop from both sides when ids are scored, such as epsilon and silence.
   */
  ignore_ids?: number[];
  /**
   * Whether `{ a / b c / @ }` is a choice of `a`, `b c` or nothing.
   */
  alternatives?: boolean;
  /**
   * Whether `(word)` may be left out.
   */
  optional_words?: boolean;
  /**
   * Whether `th-` matches any word that starts so, and `-ing` any that ends so.
   */
  fragments?: boolean;
  /**
   * What parts several references in one reference text. The one that fits best counts.
   */
  reference_separator?: string;
  /**
   * Whether `note book` matches `notebook`; by default under `open-asr-en` alone.
   */
  compounds?: boolean;
}
/**
 * What an evaluation reports beyond the totals.
 */
export interface Analysis {
  /**
   * The fields to slice by. `length` is the length of the reference, and `tenant+model` has a slice for each pair of values.
   */
  slices?: string[];
  /**
   * The field whose values are resampled whole, or `utterance`. By default `speaker` if every utterance has one, else `utterance`. An utterance without a field named here is refused.
   */
  block?: string | null;
  /**
   * Bootstrap draws, from 100 to 1,000,000; or 0 for no intervals, p-values or verdicts.
   */
  draws?: number;
  /**
   * The bootstrap's seed.
   */
  seed?: number;
  /**
   * The share that an interval covers. A verdict takes a p-value of 1 minus this, or less.
   */
  confidence?: number;
  /**
   * The length of each error list; 0 for none, which spares the alignments.
   */
  top?: number;
  /**
   * So many insertions or deletions in a row are a long run.
   */
  long_run?: number;
  /**
   * Named lists of words and phrases.
   */
  keywords?: {
    [k: string]: string[];
  };
  /**
   * Ready-made lists, reported under their own names. They need a `lang` that `spoken` has rules for.
   */
  classes?: Class[];
  /**
   * What an error on a word or phrase costs, from 0 to 1,000,000; `@name` stands for the words of a list or class. Others cost 1.
   */
  weights?: {
    [k: string]: number;
  };
  /**
   * What becomes of an id that was added before. Ids are kept if `draws` or `top` is over 0.
   */
  repeats?: Repeats;
  /**
   * Free-form notes, such as the version of the test set.
   */
  notes?: {
    [k: string]: string;
  };
}
/**
 * What is known of an utterance besides its texts. All of it is optional.
 */
export interface Metadata {
  /**
   * Names the utterance in reports, and pairs it in comparisons.
   */
  id?: string;
  /**
   * Its language, as a BCP 47 tag. It is scored under the config with this `lang`.
   */
  lang?: string;
  /**
   * Speaker, accent, device or anything else. An empty value counts as none.
   */
  fields?: {
    [k: string]: string;
  };
  /**
   * Words and phrases that join the named lists for this utterance alone.
   */
  keywords?: {
    [k: string]: string[];
  };
  /**
   * The length of the audio.
   */
  audio_seconds?: number;
  /**
   * The time that recognising it took. With `audio_seconds` it gives the real-time factor.
   */
  processing_seconds?: number;
  /**
   * The parts of the reference, in order. They change nothing but the slices by their fields, in which each part has its own share of the counts.
   */
  segments?: ReferenceSegment[];
}
/**
 * A part of a reference with fields of its own, such as one speaker's turn.
 */
export interface ReferenceSegment {
  /**
   * The offset in the reference's UTF-8 bytes at which it ends and the next one starts.
   */
  end: number;
  /**
   * For a field that is missing or empty here, it has the utterance's value.
   */
  fields?: {
    [k: string]: string;
  };
}
/**
 * How a result is rendered.
 */
export interface RenderOptions {
  /**
   * What to write. An alignment is text, HTML or a page.
   */
  style?: Style;
  /**
   * How much of each list to show. By default, ten missed keywords and no error list.
   */
  top?: number;
  /**
   * The systems' names, in their order. By default, those in the JSON, or else their numbers.
   */
  names?: string[];
  /**
   * The name of the test set, for the title of a page. By default, that of the reference's file.
   */
  title?: string;
  /**
   * The column at which an alignment's text wraps.
   */
  width?: number;
  /**
   * Whether an alignment's text has a terminal's colours.
   */
  colour?: boolean;
}
/**
 * All that an evaluation found. The order in which utterances came changes none of it.
 */
export interface Report {
  /**
   * The version of the JSON layout.
   */
  schema: number;
  /**
   * Always `evaluation`.
   */
  kind?: ReportKind;
  /**
   * Names the config and the versions of its rules. Rates compare only under one signature.
   */
  signature: string;
  /**
   * How text was scored.
   */
  config: Config;
  /**
   * The pooled counts.
   */
  totals: CountsJson;
  /**
   * The headline's name, such as `WER`.
   */
  metric: string;
  /**
   * The headline, pooled over all utterances.
   */
  rate?: number | null;
  /**
   * How sure the headline is.
   */
  uncertainty: Uncertainty;
  /**
   * The mean of the utterances' own rates, leaving out those whose reference is empty. Unlike the headline, it weighs a short utterance as much as a long one.
   */
  mean_utterance_rate?: number | null;
  /**
   * The customary name for such a rate, if every token was a word.
   */
  band?: string | null;
  /**
   * The version of werscore.
   */
  version: string;
  /**
   * The version of each set of rules, and of Unicode, that the signature covers.
   */
  rules: {
    [k: string]: string;
  };
  /**
   * A digest of the ids and references, in any order.
   */
  test_set: string;
  /**
   * What was asked for, with the notes.
   */
  analysis: Analysis;
  /**
   * What became of the rows.
   */
  rows: Rows;
  /**
   * Tags that the normaliser removed.
   */
  tags_removed: number;
  /**
   * The ten commonest of them.
   */
  commonest_tags?: RemovedTag[];
  /**
   * Whether unspaced text seems to have come split into words, which `mixed` ignores.
   */
  looks_segmented: boolean;
  /**
   * Processing time over audio time, for the utterances that have both.
   */
  timing?: Timing | null;
  /**
   * Each language, if any utterance names its own. They add up to the totals.
   */
  languages?: LanguageScore[];
  /**
   * By field: each value's share. Those of one field add up to the totals.
   */
  slices: {
    [k: string]: Slice[];
  };
  /**
   * Absent if `top` is 0.
   */
  errors?: ErrorLists | null;
  /**
   * By list or class.
   */
  keywords?: {
    [k: string]: KeywordScores;
  };
  /**
   * Up to ten keywords and weighted words of which normalisation left nothing to match.
   */
  emptied_keywords?: string[];
  /**
   * The error rate with each word at its weight, if any is given.
   */
  weighted_error_rate?: number | null;
}
/**
 * The outcome of one pair or many. Counts add, so any split of a corpus merges to the same totals.
 */
export interface CountsJson {
  /**
   * The pairs counted.
   */
  utterances: number;
  /**
   * N: the tokens of the reference, which are H + S + D.
   */
  reference_length: number;
  /**
   * H: reference tokens that the hypothesis has too.
   */
  hits: number;
  /**
   * S: reference tokens replaced by another.
   */
  substitutions: number;
  /**
   * D: reference tokens left out.
   */
  deletions: number;
  /**
   * I: hypothesis tokens with no reference token.
   */
  insertions: number;
  /**
   * S + D + I.
   */
  errors: number;
  /**
   * (S + D + I) / N, never capped. Each rate is `null` where its denominator is 0.
   */
  error_rate?: number | null;
  /**
   * Word recognition rate: (H - I) / N.
   */
  wrr?: number | null;
  /**
   * Sentence error rate: the share of utterances with an error.
   */
  ser?: number | null;
  /**
   * Match error rate: (S + D + I) / (N + I).
   */
  mer?: number | null;
  /**
   * Word information lost: 1 - WIP.
   */
  wil?: number | null;
  /**
   * Word information preserved: (H / N) (H / (H + S + I)).
   */
  wip?: number | null;
  /**
   * The pairs with at least one error.
   */
  wrong_utterances: number;
}
/**
 * A confidence interval, and the blocks that it rests on.
 */
export interface Uncertainty {
  /**
   * What was resampled: `utterance`, or a field.
   */
  by: string;
  /**
   * How many of those there were.
   */
  blocks: number;
  /**
   * The interval, if there is one.
   */
  interval?: Interval | null;
  /**
   * Otherwise, why not.
   */
  reason?: string | null;
}
/**
 * A confidence interval, in the unit of its rate.
 */
export interface Interval {
  /**
   * The lower end.
   */
  low: number;
  /**
   * The upper end.
   */
  high: number;
}
/**
 * Counts of rows. Empty rows are scored too.
 */
export interface Rows {
  /**
   * Those in the totals.
   */
  scored: number;
  /**
   * Those that the caller left out.
   */
  skipped: number;
  /**
   * Those left out under `repeats: first`, since their id was added before. Absent if 0.
   */
  repeated?: number;
  /**
   * With a reference of nothing but white space.
   */
  empty_references: number;
  /**
   * Likewise for the hypothesis.
   */
  empty_hypotheses: number;
  /**
   * With a reference of which normalisation left nothing.
   */
  emptied_references: number;
  /**
   * Likewise for the hypothesis.
   */
  emptied_hypotheses: number;
}
/**
 * A tag that the normaliser removed.
 */
export interface RemovedTag {
  /**
   * As it was written, but with `#` for each digit.
   */
  tag: string;
  /**
   * How often, on both sides together.
   */
  count: number;
}
/**
 * How fast the recogniser ran.
 */
export interface Timing {
  /**
   * The utterances that have both durations.
   */
  utterances: number;
  /**
   * Their audio.
   */
  audio_seconds: number;
  /**
   * Their processing.
   */
  processing_seconds: number;
  /**
   * Under 1 is faster than real time.
   */
  real_time_factor?: number | null;
}
/**
 * The utterances of one language.
 */
export interface LanguageScore {
  /**
   * The tag, as a config spells it. Utterances that name none have the config's, if it has one.
   */
  lang?: string | null;
  /**
   * That of the config with this `lang`.
   */
  signature: string;
  /**
   * The name of their rate, such as `CER`.
   */
  metric: string;
  /**
   * Their counts.
   */
  counts: CountsJson;
  /**
   * Their rate.
   */
  rate?: number | null;
  /**
   * How sure that is.
   */
  uncertainty: Uncertainty;
}
/**
 * The utterances, or reference segments, that share one value of a field.
 */
export interface Slice {
  /**
   * `null` for those without the field. For several fields, their values with ` + ` between.
   */
  value?: string | null;
  /**
   * For a slice by several fields, the value of each.
   */
  values?: (string | null)[];
  /**
   * Their counts. The segments of one utterance count as one utterance.
   */
  counts: CountsJson;
  /**
   * The name of its rate, which can differ from the headline's. Empty in reports that lack it.
   */
  metric?: string;
  /**
   * Their headline rate.
   */
  rate?: number | null;
  /**
   * How sure that is.
   */
  uncertainty: Uncertainty;
}
/**
 * Where the errors are. Each list is cut to `top`, worst first.
 */
export interface ErrorLists {
  /**
   * The commonest substitutions.
   */
  substitutions: Confusion[];
  /**
   * The commonest deletions, with an empty hypothesis.
   */
  deletions: Confusion[];
  /**
   * The commonest insertions, with an empty reference.
   */
  insertions: Confusion[];
  /**
   * The commonest runs of 2 to 8 errors between hits, each as a whole.
   */
  phrases?: Confusion[];
  /**
   * The utterances with most errors.
   */
  worst_utterances: UtteranceCounts[];
  /**
   * Long runs of insertions, as when a recogniser loops.
   */
  insertion_runs: Excerpts;
  /**
   * Long runs of deletions, as when it skips a passage.
   */
  deletion_runs: Excerpts;
  /**
   * Output where the reference has no token.
   */
  silent_clips: Excerpts;
}
/**
 * One error, and how often it was made.
 */
export interface Confusion {
  /**
   * The normalised reference token, or phrase.
   */
  reference: string;
  /**
   * The normalised hypothesis token, or phrase.
   */
  hypothesis: string;
  /**
   * How often.
   */
  count: number;
}
/**
 * One utterance's result.
 */
export interface UtteranceCounts {
  /**
   * Its id.
   */
  id: string;
  /**
   * Its counts.
   */
  counts: CountsJson;
}
/**
 * Stretches of text of one kind.
 */
export interface Excerpts {
  /**
   * How many there were.
   */
  count: number;
  /**
   * Their tokens in all.
   */
  tokens: number;
  /**
   * The longest.
   */
  longest: Excerpt[];
}
/**
 * A stretch of normalised text.
 */
export interface Excerpt {
  /**
   * Its utterance.
   */
  id: string;
  /**
   * Its length.
   */
  tokens: number;
  /**
   * Its beginning.
   */
  text: string;
}
/**
 * How one list of words and phrases fared.
 */
export interface KeywordScores {
  /**
   * B-WER: errors on listed reference words plus listed insertions, over listed reference words.
   */
  biased: WordErrors;
  /**
   * U-WER: the same for all other words.
   */
  unbiased: WordErrors;
  /**
   * Listed words and phrases in the references.
   */
  in_reference: number;
  /**
   * And in the hypotheses.
   */
  in_hypothesis: number;
  /**
   * Those recognised whole, in their place.
   */
  correct: number;
  /**
   * The share of `in_reference` that was not.
   */
  error_rate?: number | null;
  /**
   * `correct` over `in_hypothesis`.
   */
  precision?: number | null;
  /**
   * `correct` over `in_reference`.
   */
  recall?: number | null;
  /**
   * Their harmonic mean.
   */
  f1?: number | null;
  /**
   * How sure its rates are. Absent if `draws` is 0, or with more than 100 lists.
   */
  uncertainty?: KeywordUncertainty | null;
  /**
   * Each term that a reference or a hypothesis has, the most missed first. Empty if `top` is 0.
   */
  terms?: KeywordTerm[];
}
/**
 * The errors on some of the words.
 */
export interface WordErrors {
  /**
   * Those words in the references.
   */
  reference_length: number;
  /**
   * S.
   */
  substitutions: number;
  /**
   * D.
   */
  deletions: number;
  /**
   * I.
   */
  insertions: number;
  /**
   * (S + D + I) over `reference_length`.
   */
  error_rate?: number | null;
}
/**
 * How sure the rates of a list are. Each rests on the blocks that have a part in it.
 */
export interface KeywordUncertainty {
  /**
   * For the list's `error_rate`.
   */
  error_rate: Uncertainty;
  /**
   * For B-WER.
   */
  biased: Uncertainty;
  /**
   * For U-WER.
   */
  unbiased: Uncertainty;
}
/**
 * How one word or phrase of a list fared.
 */
export interface KeywordTerm {
  /**
   * As it is after normalisation.
   */
  term: string;
  /**
   * How often the references have it.
   */
  in_reference: number;
  /**
   * How often it was not recognised whole, in its place.
   */
  misses: number;
  /**
   * How often a hypothesis has it where the reference does not.
   */
  false_alarms: number;
  /**
   * What the hypothesis had where it was missed, whole: the commonest `top`.
   */
  heard_as: TextCount[];
  /**
   * What the reference had at its false alarms, likewise.
   */
  in_place_of: TextCount[];
}
/**
 * A stretch of normalised text, and how often it was met.
 */
export interface TextCount {
  /**
   * Empty where there was nothing.
   */
  text: string;
  /**
   * How often.
   */
  count: number;
}
/**
 * An alignment with the texts that its spans point into.
 */
export interface AlignmentJson {
  /**
   * What the steps add up to.
   */
  counts: CountsJson;
  /**
   * The steps, in order.
   */
  edits: EditJson[];
  /**
   * The normalised reference. All four texts are empty for the caller's tokens or ids.
   */
  reference: string;
  /**
   * The normalised hypothesis.
   */
  hypothesis: string;
  /**
   * The original reference.
   */
  reference_text: string;
  /**
   * The original hypothesis.
   */
  hypothesis_text: string;
}
/**
 * One step of an alignment. A side that has no token in it has an empty span, at the end of that side's token before.
 */
export interface EditJson {
  /**
   * What happened.
   */
  op: Op;
  /**
   * The UTF-8 bytes of `reference_text`; for the caller's tokens or ids, their indices.
   */
  reference: Span;
  /**
   * The same for `hypothesis_text`.
   */
  hypothesis: Span;
  /**
   * The normalised reference token; empty for an insertion, and for the caller's tokens or ids.
   */
  reference_token: string;
  /**
   * The normalised hypothesis token; empty for a deletion, and for the caller's tokens or ids.
   */
  hypothesis_token: string;
}
/**
 * The half-open range `start..end`.
 */
export interface Span {
  /**
   * The first position inside.
   */
  start: number;
  /**
   * The first position past the end.
   */
  end: number;
}
