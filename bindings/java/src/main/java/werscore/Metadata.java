package werscore;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What is known of an utterance besides its texts. Immutable: each method gives a changed copy.
 *
 * <pre>{@code
 * Metadata metadata = Metadata.NONE.id("call-17").fields(Map.of("speaker", "ann"));
 * }</pre>
 */
public final class Metadata implements Serializable {
  private static final long serialVersionUID = 2;

  /** Nothing is known. */
  public static final Metadata NONE =
      new Metadata("", "", new String[0], null, null, JsonObject.EMPTY);

  // A service makes one for each utterance, so the usual keys are kept as they are, not as JSON.
  final String id;
  final String lang;

  /** Each name, then its value. */
  final String[] fields;

  final @Nullable Double audioSeconds;
  final @Nullable Double processingSeconds;
  private final JsonObject rest;

  private Metadata(
      String id,
      String lang,
      String[] fields,
      @Nullable Double audioSeconds,
      @Nullable Double processingSeconds,
      JsonObject rest) {
    this.id = Objects.requireNonNull(id, "id");
    this.lang = Objects.requireNonNull(lang, "lang");
    this.fields = fields;
    this.audioSeconds = audioSeconds;
    this.processingSeconds = processingSeconds;
    this.rest = rest;
  }

  /** Names the utterance in reports, and pairs it in comparisons. */
  public Metadata id(String id) {
    return new Metadata(id, lang, fields, audioSeconds, processingSeconds, rest);
  }

  /** Its language, as a BCP 47 tag. It is scored under the config with this language. */
  public Metadata lang(String tag) {
    return new Metadata(id, tag, fields, audioSeconds, processingSeconds, rest);
  }

  /** The speaker, accent, device or anything else. */
  public Metadata fields(Map<String, String> fields) {
    List<String> flat = new ArrayList<>(2 * fields.size());
    for (Map.Entry<String, String> field : fields.entrySet()) {
      flat.add(Objects.requireNonNull(field.getKey(), "the name of a field"));
      flat.add(Objects.requireNonNull(field.getValue(), field.getKey()));
    }
    return new Metadata(
        id, lang, flat.toArray(new String[0]), audioSeconds, processingSeconds, rest);
  }

  /** Words and phrases that join the named lists for this utterance alone. */
  public Metadata keywords(Map<String, List<String>> lists) {
    return with("keywords", new TreeMap<>(lists));
  }

  /** The length of the audio. */
  public Metadata audioSeconds(double seconds) {
    return new Metadata(id, lang, fields, seconds, processingSeconds, rest);
  }

  /** The time that recognising it took. */
  public Metadata processingSeconds(double seconds) {
    return new Metadata(id, lang, fields, audioSeconds, seconds, rest);
  }

  /** The parts of the reference, in order, for slices by their own fields. */
  public Metadata segments(List<ReferenceSegment> segments) {
    return with("segments", segments);
  }

  @Override
  public boolean equals(@Nullable Object object) {
    return object instanceof Metadata other && toString().equals(other.toString());
  }

  @Override
  public int hashCode() {
    return toString().hashCode();
  }

  /** What was set, as JSON. */
  @Override
  public String toString() {
    Map<String, Object> usual = new TreeMap<>();
    if (!id.isEmpty()) {
      usual.put("id", id);
    }
    if (!lang.isEmpty()) {
      usual.put("lang", lang);
    }
    if (fields.length > 0) {
      Map<String, String> byName = new TreeMap<>();
      for (int i = 0; i < fields.length; i += 2) {
        byName.put(fields[i], fields[i + 1]);
      }
      usual.put("fields", byName);
    }
    if (audioSeconds != null) {
      usual.put("audio_seconds", audioSeconds);
    }
    if (processingSeconds != null) {
      usual.put("processing_seconds", processingSeconds);
    }
    return rest.withAll(usual).toString();
  }

  /** Whether it has a key that the library takes only as JSON. */
  boolean needsJson() {
    return !rest.isEmpty();
  }

  private Metadata with(String key, Object value) {
    return new Metadata(id, lang, fields, audioSeconds, processingSeconds, rest.with(key, value));
  }
}
