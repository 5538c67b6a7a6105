package werscore;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What is known of an utterance besides its texts. Immutable: each method gives a changed copy.
 *
 * <pre>{@code
 * Metadata metadata = Metadata.NONE.id("call-17").fields(Map.of("speaker", "ann"));
 * }</pre>
 */
public final class Metadata extends JsonBacked {
  private static final long serialVersionUID = 1;

  /** Nothing is known. */
  public static final Metadata NONE = new Metadata(JsonObject.EMPTY);

  private Metadata(JsonObject values) {
    super(values);
  }

  /** Names the utterance in reports, and pairs it in comparisons. */
  public Metadata id(String id) {
    return new Metadata(values.with("id", id));
  }

  /** The speaker, accent, device or anything else. */
  public Metadata fields(Map<String, String> fields) {
    return new Metadata(values.with("fields", new TreeMap<>(fields)));
  }

  /** Words and phrases that join the named lists for this utterance alone. */
  public Metadata keywords(Map<String, List<String>> lists) {
    return new Metadata(values.with("keywords", new TreeMap<>(lists)));
  }

  /** The length of the audio. */
  public Metadata audioSeconds(double seconds) {
    return new Metadata(values.with("audio_seconds", seconds));
  }

  /** The time that recognising it took. */
  public Metadata processingSeconds(double seconds) {
    return new Metadata(values.with("processing_seconds", seconds));
  }

  /** The parts of the reference, in order, for slices by their own fields. */
  public Metadata segments(List<ReferenceSegment> segments) {
    return new Metadata(values.with("segments", segments));
  }
}
