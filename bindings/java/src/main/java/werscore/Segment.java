package werscore;

/**
 * One turn of one speaker in a meeting. Immutable.
 *
 * <pre>{@code
 * Segment segment = Segment.of("standup", "ann", "Shall we start?").at(0.0, 2.0);
 * }</pre>
 */
public final class Segment extends JsonBacked {
  private static final long serialVersionUID = 1;

  private Segment(JsonObject values) {
    super(values);
  }

  /** A segment without times. The two sides need not use the same names for speakers. */
  public static Segment of(String sessionId, String speaker, String words) {
    return new Segment(
        JsonObject.EMPTY
            .with("session_id", sessionId)
            .with("speaker", speaker)
            .with("words", words));
  }

  /** A copy that lasts from {@code start} to {@code end} seconds, as timed metrics need. */
  public Segment at(double start, double end) {
    return new Segment(values.with("start_time", start).with("end_time", end));
  }
}
