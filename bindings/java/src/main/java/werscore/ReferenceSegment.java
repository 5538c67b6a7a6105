package werscore;

import java.util.Map;
import java.util.TreeMap;

/** A part of a reference with fields of its own, such as one speaker's turn. Immutable. */
public final class ReferenceSegment extends JsonBacked {
  private static final long serialVersionUID = 1;

  private ReferenceSegment(JsonObject values) {
    super(values);
  }

  /**
   * A segment that starts where the one before it ends.
   *
   * @param end an offset in the reference's UTF-8 bytes, not in its chars
   * @param fields these take the place of the utterance's
   */
  public static ReferenceSegment of(int end, Map<String, String> fields) {
    return new ReferenceSegment(
        JsonObject.EMPTY.with("end", end).with("fields", new TreeMap<>(fields)));
  }
}
