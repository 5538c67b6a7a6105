package werscore;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * All that can change a score. Immutable: each option gives a changed copy.
 *
 * <pre>{@code
 * Config config = Config.DEFAULT.preset(Config.Preset.RAW).unit(Config.Unit.CHAR);
 * }</pre>
 */
public final class Config extends JsonBacked {
  private static final long serialVersionUID = 1;

  /** Every option at its default. */
  public static final Config DEFAULT = new Config(JsonObject.EMPTY);

  /** A normaliser and a unit. */
  public enum Preset {
    /** Splits on white space, nothing else. */
    RAW,
    /** Removes case, punctuation and what else cannot be heard. The default. */
    BASIC,
    /** Also unifies the language's numbers, abbreviations, fillers and spellings. */
    SPOKEN,
    /** The English normaliser of openai-whisper 20250625. */
    WHISPER_EN,
    /** The basic normaliser of openai-whisper 20250625. */
    WHISPER_BASIC,
    /** The Open ASR Leaderboard's English normaliser, with compounds and Kaldi's convention. */
    OPEN_ASR_EN
  }

  /** What is counted. */
  public enum Unit {
    /** Words between spaces. */
    WORD,
    /** Words, but each grapheme of a script written without spaces. */
    MIXED,
    /** Code points. */
    CHAR,
    /** Characters as a reader sees them. */
    GRAPHEME,
    /** Dictionary words, in a library built with the segment feature. */
    SEGMENT,
    /** Words, cut at the morpheme marker. */
    MORPHEME,
    /** Punctuation marks, whose MER is NeMo's punctuation error rate. */
    PUNCTUATION,
    /** Words that match but for case, for the case error rate. */
    CASE
  }

  /** How errors are split into substitutions, deletions and insertions. */
  public enum Convention {
    /** Fewest errors, then most hits. The default. */
    STANDARD,
    /** As Kaldi's compute-wer splits them. */
    KALDI,
    /** By sclite's costs and tie-break. */
    SCLITE
  }

  /** The step for capital letters. */
  public enum Case {
    /** Leaves them. */
    KEEP,
    /** Folds them to one case. */
    FOLD
  }

  /** The step for punctuation and symbols. */
  public enum Punctuation {
    /** Leaves them in their words. */
    KEEP,
    /** Makes punctuation a word boundary. */
    REMOVE,
    /** Makes each mark a token. */
    SPLIT
  }

  /** The step for an apostrophe inside a word. */
  public enum Apostrophes {
    /** Leaves it as written. */
    KEEP,
    /** Gives it one shape. */
    UNIFY,
    /** Drops it and joins the parts. */
    REMOVE,
    /** Makes it a word boundary. */
    SPLIT
  }

  /** The step for a hyphen inside a word. */
  public enum Hyphens {
    /** Leaves it. */
    KEEP,
    /** Makes it a word boundary. */
    SPLIT,
    /** Drops it and joins the parts, unless both are digits. */
    JOIN
  }

  /** The step for tags in angle or square brackets. */
  public enum Tags {
    /** Counts them as words. */
    KEEP,
    /** Drops all but the unknown word. */
    REMOVE
  }

  /** The step for the Unicode form. */
  public enum Form {
    /** Leaves the code points as they are. */
    KEEP,
    /** Composes, and drops invisible characters. */
    NFC,
    /** Also unifies full-width letters, ligatures and the like. */
    NFKC
  }

  /** The step for accents and optional marks. */
  public enum Diacritics {
    /** Leaves them. */
    KEEP,
    /** Drops those that the language treats as optional. */
    OPTIONAL,
    /** Drops them all. */
    REMOVE
  }

  /** The step for a language that is written in two scripts. It needs the language. */
  public enum Script {
    /** Leaves each as written. */
    KEEP,
    /** Makes Chinese simplified, and Uzbek and Serbian Latin. */
    UNIFY
  }

  /** The step for abbreviations, contractions and spellings, under the spoken preset. */
  public enum Wording {
    /** Leaves them as written. */
    KEEP,
    /** Gives each one form. */
    UNIFY
  }

  /** The step for numbers, under the spoken preset. */
  public enum Numbers {
    /** Leaves them as written. */
    KEEP,
    /** Gives words and digits one form. */
    UNIFY
  }

  private Config(JsonObject values) {
    super(values);
  }

  /** Chooses the normaliser. */
  public Config preset(Preset preset) {
    return with("preset", preset);
  }

  /** Chooses what is counted, in place of the preset's unit. */
  public Config unit(Unit unit) {
    return with("unit", unit);
  }

  /** Chooses how errors are split. */
  public Config convention(Convention convention) {
    return with("convention", convention);
  }

  /** Whether {@code CHAR} and {@code GRAPHEME} count the space between words, as by default. */
  public Config countSpaces(boolean count) {
    return with("count_spaces", count);
  }

  /** Ids to skip on both sides when ids are scored, such as epsilon and silence. */
  public Config ignoreIds(int... ids) {
    return with("ignore_ids", ids);
  }

  /** Names the language, by a BCP 47 tag such as {@code en} or {@code pt-BR}. */
  public Config lang(String tag) {
    return with("lang", tag);
  }

  /** Sets the case step, in place of the preset's. */
  public Config letterCase(Case step) {
    return with("case", step);
  }

  /** Sets the punctuation step, in place of the preset's. */
  public Config punctuation(Punctuation step) {
    return with("punctuation", step);
  }

  /** Sets the apostrophes step, in place of the preset's. */
  public Config apostrophes(Apostrophes step) {
    return with("apostrophes", step);
  }

  /** Sets the hyphens step, in place of the preset's. */
  public Config hyphens(Hyphens step) {
    return with("hyphens", step);
  }

  /** Sets the tags step, in place of the preset's. */
  public Config tags(Tags step) {
    return with("tags", step);
  }

  /** Sets the form step, in place of the preset's. */
  public Config form(Form step) {
    return with("form", step);
  }

  /** Sets the diacritics step, in place of the preset's. */
  public Config diacritics(Diacritics step) {
    return with("diacritics", step);
  }

  /** Sets the script step, in place of the preset's. */
  public Config script(Script step) {
    return with("script", step);
  }

  /** Sets the wording step, in place of the preset's. */
  public Config wording(Wording step) {
    return with("wording", step);
  }

  /** Sets the numbers step, in place of the preset's. */
  public Config numbers(Numbers step) {
    return with("numbers", step);
  }

  /** Phrases, and what each becomes. */
  public Config replace(Map<String, String> phrases) {
    return with("replace", new TreeMap<>(phrases));
  }

  /** Characters, and what each becomes wherever it stands, inside words too. */
  public Config replaceCharacters(Map<String, String> characters) {
    return with("replace_characters", new TreeMap<>(characters));
  }

  /** Words or phrases to drop from both sides. */
  public Config ignoreWords(List<String> words) {
    return with("ignore_words", words);
  }

  /** Fillers to drop. Under {@code SPOKEN} they take the place of the language's. */
  public Config fillers(List<String> words) {
    return with("fillers", words);
  }

  /** What parts morphemes in the text, for {@code MORPHEME}. */
  public Config morphemeMarker(String marker) {
    return with("morpheme_marker", marker);
  }

  /** The marks that the unit {@code PUNCTUATION} counts, in place of {@code .,?}. */
  public Config punctuationMarks(String marks) {
    return with("punctuation_marks", marks);
  }

  /** Whether <code>{ a / b c / &#64; }</code> is a choice of "a", "b c" or nothing. */
  public Config alternatives(boolean read) {
    return with("alternatives", read);
  }

  /** Whether a word in parentheses may be left out. */
  public Config optionalWords(boolean read) {
    return with("optional_words", read);
  }

  /** Whether {@code th-} matches any word that starts so, and {@code -ing} any that ends so. */
  public Config fragments(boolean read) {
    return with("fragments", read);
  }

  /** What parts several references in one text. The one that fits best counts. */
  public Config referenceSeparator(String separator) {
    return with("reference_separator", separator);
  }

  /** Whether "note book" matches "notebook". */
  public Config compounds(boolean join) {
    return with("compounds", join);
  }

  private Config with(String key, Object value) {
    return new Config(values.with(key, value));
  }

  /** The options that were set, as {@link Scorer#fromJson} takes them. */
  public String toJson() {
    return toString();
  }
}
