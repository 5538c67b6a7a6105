package werscore;

/**
 * The options of {@link Scorer#scoreMeetings}. Immutable: each option gives a changed copy.
 *
 * <pre>{@code
 * MeetingOptions options = MeetingOptions.TCP.collar(2.5);
 * }</pre>
 */
public final class MeetingOptions extends JsonBacked {
  private static final long serialVersionUID = 1;

  /** cpWER: each speaker's words in order of time, under the best pairing of speakers. */
  public static final MeetingOptions CP = new MeetingOptions(JsonObject.EMPTY.with("metric", "cp"));

  /** tcpWER: the same, but only words that are close in time can pair. */
  public static final MeetingOptions TCP =
      new MeetingOptions(JsonObject.EMPTY.with("metric", "tcp"));

  /** ORC-WER: each reference segment goes to the stream where it has the fewest errors. */
  public static final MeetingOptions ORC =
      new MeetingOptions(JsonObject.EMPTY.with("metric", "orc"));

  /** tcORC-WER: the same, but only words that are close in time can pair. */
  public static final MeetingOptions TCORC =
      new MeetingOptions(JsonObject.EMPTY.with("metric", "tcorc"));

  /** What to do with a session that only one side has. */
  public enum Missing {
    /** Fails and names it. The default. */
    ERROR,
    /** Scores a missing hypothesis as empty. */
    EMPTY,
    /** Leaves it out, and names it in the report. */
    SKIP
  }

  private MeetingOptions(JsonObject values) {
    super(values);
  }

  /** For a timed metric, the seconds added to both ends of each hypothesis word, in place of 5. */
  public MeetingOptions collar(double seconds) {
    return new MeetingOptions(values.with("collar", seconds));
  }

  /** Gives each pair of speakers, or each stream, its alignment. */
  public MeetingOptions alignments(boolean wanted) {
    return new MeetingOptions(values.with("alignments", wanted));
  }

  /** Chooses what to do with a session that only one side has. */
  public MeetingOptions missing(Missing choice) {
    return new MeetingOptions(values.with("missing", choice));
  }
}
