package werscore;

import java.util.function.IntFunction;

/** A call failed. The scorer stays usable. */
public final class WerscoreException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Why a call failed. */
  public enum Status {
    // In the order of werscore_status, which starts its failures at 1.
    /** Lists of unequal length, an empty n-best list or a negative number of threads. */
    INVALID_ARGUMENT,
    /** A string has a lone surrogate. */
    INVALID_TEXT,
    /** The configuration is not JSON, or has an unknown key or value. */
    INVALID_CONFIG,
    /** The input is past a stated limit. */
    LIMIT_EXCEEDED,
    /** Native memory could not be allocated. */
    OUT_OF_MEMORY,
    /** The call's {@link Job} was cancelled. */
    CANCELLED,
    /** A bug in werscore. */
    INTERNAL,
    /** Alternatives or optional words are not closed, or not opened. The message says where. */
    INVALID_MARKUP,
    /** A file cannot be read, or its rows cannot be paired. */
    INVALID_FILE,
    /** A saved state is cut, altered or of another kind. */
    INVALID_STATE,
    /** An id was added before, as by a retry or a shard that is merged twice. */
    REPEATED_ID;

    static Status of(int code) {
      return code <= values().length ? values()[code - 1] : INTERNAL;
    }
  }

  /** The side of a pair that a failure is on. */
  public enum Side {
    // In the order of werscore_side.
    /** The failure is not about one side. */
    NONE,
    /** What was said. */
    REFERENCE,
    /** What the recogniser wrote. */
    HYPOTHESIS
  }

  private final Status status;
  private final String detail;
  private final int item;
  private final Side side;
  private final int byteOffset;
  private int offset = -1;

  /** A C error, whose offset counts bytes: {@link #locate} turns it into an index. */
  WerscoreException(
      Status status, String message, String detail, int item, Side side, int byteOffset) {
    super(message);
    this.status = status;
    this.detail = detail;
    this.item = item;
    this.side = side;
    this.byteOffset = byteOffset;
  }

  /** A failure with no place. */
  WerscoreException(Status status, String message) {
    this(status, message, message, -1, Side.NONE, -1);
  }

  static WerscoreException invalidArgument(String message) {
    return new WerscoreException(Status.INVALID_ARGUMENT, message);
  }

  /** The name is that of the argument. The item is -1 outside lists. */
  static WerscoreException loneSurrogate(String name, int item, int index) {
    Side side =
        name.equals("reference")
            ? Side.REFERENCE
            : name.equals("hypothesis") ? Side.HYPOTHESIS : Side.NONE;
    String fault = " has a lone surrogate at index " + index;
    String message = (item < 0 ? name : name + " " + item) + fault;
    WerscoreException failure =
        new WerscoreException(Status.INVALID_TEXT, message, name + fault, item, side, -1);
    failure.offset = index;
    return failure;
  }

  /** Sets the offset, from functions that give the texts of an item. */
  WerscoreException locate(IntFunction<String> reference, IntFunction<String> hypothesis) {
    if (byteOffset >= 0 && side != Side.NONE) {
      String text = (side == Side.REFERENCE ? reference : hypothesis).apply(item);
      offset = new Utf8.Cursor(text).indexAt(byteOffset);
    }
    return this;
  }

  /** The kind of failure. */
  public Status status() {
    return status;
  }

  /** The message without the index of its item, for a caller that names items in its own way. */
  public String detail() {
    return detail;
  }

  /** The index of the pair, n-best hypothesis or token at fault, or -1 for none. */
  public int item() {
    return item;
  }

  /** The side at fault. */
  public Side side() {
    return side;
  }

  /** The index of the {@code char} at fault in its string, or -1 for none. */
  public int offset() {
    return offset;
  }
}
