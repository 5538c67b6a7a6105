package werscore.spark;

/** What becomes of a row whose reference or hypothesis is null. */
public enum Nulls {
  /** The job fails, naming the column. The default. */
  ERROR,
  /** The null is scored as an empty text. */
  EMPTY,
  /**
   * The row stays, with null counts, and {@link Totals} or a report counts it as {@code skipped}.
   */
  SKIP
}
