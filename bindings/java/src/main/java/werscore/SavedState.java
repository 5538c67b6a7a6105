package werscore;

import java.io.InvalidObjectException;
import java.io.Serializable;

/** What Java serialisation writes in place of an evaluation or a stream, which hold addresses. */
final class SavedState implements Serializable {
  private static final long serialVersionUID = 1;

  enum Kind {
    EVALUATION,
    STREAM
  }

  private final Kind kind;
  private final byte[] bytes;

  SavedState(Kind kind, byte[] bytes) {
    this.kind = kind;
    this.bytes = bytes;
  }

  /** The failure for an input that names the class itself, which nothing here writes. */
  static InvalidObjectException bypassed() {
    return new InvalidObjectException("the input has no saved state");
  }

  private Object readResolve() throws InvalidObjectException {
    try {
      return kind == Kind.EVALUATION ? Evaluation.load(bytes) : ResultStream.load(bytes);
    } catch (WerscoreException cause) {
      InvalidObjectException failure = new InvalidObjectException(cause.getMessage());
      failure.initCause(cause);
      throw failure;
    }
  }
}
