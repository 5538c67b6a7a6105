package werscore;

/** One step of an alignment. A side with no token in it has an empty span and an empty token. */
public final class Edit {
  /** The kind of a step. */
  public enum Op {
    // In the order of werscore_op.
    /** The two tokens are equal. */
    HIT,
    /** The hypothesis has another token in the reference token's place. */
    SUBSTITUTION,
    /** The hypothesis lacks a reference token. */
    DELETION,
    /** The hypothesis has a token that the reference lacks. */
    INSERTION
  }

  private final Op op;
  private final Span reference;
  private final Span hypothesis;
  private final String referenceToken;
  private final String hypothesisToken;

  Edit(Op op, Span reference, Span hypothesis, String referenceToken, String hypothesisToken) {
    this.op = op;
    this.reference = reference;
    this.hypothesis = hypothesis;
    this.referenceToken = referenceToken;
    this.hypothesisToken = hypothesisToken;
  }

  /** What happened. */
  public Op op() {
    return op;
  }

  /** The chars of the original reference; for tokens and ids, their indices. */
  public Span reference() {
    return reference;
  }

  /** The chars of the original hypothesis; for tokens and ids, their indices. */
  public Span hypothesis() {
    return hypothesis;
  }

  /** The normalised reference token. Empty unless texts were aligned. */
  public String referenceToken() {
    return referenceToken;
  }

  /** The normalised hypothesis token. Empty unless texts were aligned. */
  public String hypothesisToken() {
    return hypothesisToken;
  }

  @Override
  public String toString() {
    return op + " " + reference + " " + hypothesis;
  }
}
