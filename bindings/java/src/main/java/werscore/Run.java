package werscore;

/**
 * Steps in a row with the same op. Its spans are indices of your own tokens or ids. For strings
 * they count the tokens as scored or, with {@link Option#SPANS}, are indices of the strings.
 */
public final class Run {
  /** What to give of a batch's alignments. */
  public enum Option {
    // In the order of the bits of werscore_align_flag.
    /** Leaves out the runs of hits. */
    ERRORS_ONLY,
    /** Places the runs of strings by the chars of the original strings. */
    SPANS;

    static int flags(Option... options) {
      int flags = 0;
      for (Option option : options) {
        flags |= 1 << option.ordinal();
      }
      return flags;
    }
  }

  private final Edit.Op op;
  private final int length;
  private final Span reference;
  private final Span hypothesis;

  Run(Edit.Op op, int length, Span reference, Span hypothesis) {
    this.op = op;
    this.length = length;
    this.reference = reference;
    this.hypothesis = hypothesis;
  }

  /** What happened. */
  public Edit.Op op() {
    return op;
  }

  /** The number of steps. */
  public int length() {
    return length;
  }

  /** Where the run lies in the reference. Empty for insertions. */
  public Span reference() {
    return reference;
  }

  /** Where the run lies in the hypothesis. Empty for deletions. */
  public Span hypothesis() {
    return hypothesis;
  }

  @Override
  public String toString() {
    return length + " " + op + " " + reference + " " + hypothesis;
  }
}
