package werscore;

import java.io.Serializable;
import java.util.StringJoiner;
import java.util.TreeMap;

/**
 * All that can change a score. Immutable: each option gives a changed copy.
 *
 * <pre>{@code
 * Config config = Config.DEFAULT.preset(Config.Preset.RAW).unit(Config.Unit.CHAR);
 * }</pre>
 */
public final class Config implements Serializable {
  private static final long serialVersionUID = 1;

  /** Every option at its default. */
  public static final Config DEFAULT = new Config(new TreeMap<>());

  /** A normaliser and a unit. */
  public enum Preset {
    /** Splits on white space, nothing else. */
    RAW,
    /** Removes case, punctuation and what else cannot be heard. The default. */
    BASIC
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
    GRAPHEME
  }

  /** How errors are split into substitutions, deletions and insertions. */
  public enum Convention {
    /** Fewest errors, then most hits. The default. */
    STANDARD,
    /** As Kaldi's compute-wer splits them. */
    KALDI
  }

  /** The JSON of each option that was set. Defaults and checks belong to the library. */
  private final TreeMap<String, String> options;

  private Config(TreeMap<String, String> options) {
    this.options = options;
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

  private Config with(String key, Object value) {
    TreeMap<String, String> changed = new TreeMap<>(options);
    changed.put(key, Json.write(value));
    return new Config(changed);
  }

  /** The options that were set, as {@link Scorer#fromJson} takes them. */
  public String toJson() {
    StringJoiner json = new StringJoiner(",", "{", "}");
    options.forEach((key, value) -> json.add(Json.write(key) + ":" + value));
    return json.toString();
  }

  @Override
  public boolean equals(Object object) {
    return object instanceof Config other && options.equals(other.options);
  }

  @Override
  public int hashCode() {
    return options.hashCode();
  }

  @Override
  public String toString() {
    return toJson();
  }
}
