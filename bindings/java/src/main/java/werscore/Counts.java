package werscore;

import java.io.Serializable;
import java.util.Objects;

/** The outcome of one pair or many. Counts add, so any split of a corpus gives the same totals. */
public final class Counts implements Serializable {
  private static final long serialVersionUID = 1;

  /** The counts of no pairs. */
  public static final Counts ZERO = new Counts(0, 0, 0, 0, 0, 0);

  private final long hits;
  private final long substitutions;
  private final long deletions;
  private final long insertions;
  private final long utterances;
  private final long wrongUtterances;

  /** Rebuilds counts that were stored. */
  public Counts(
      long hits,
      long substitutions,
      long deletions,
      long insertions,
      long utterances,
      long wrongUtterances) {
    this.hits = hits;
    this.substitutions = substitutions;
    this.deletions = deletions;
    this.insertions = insertions;
    this.utterances = utterances;
    this.wrongUtterances = wrongUtterances;
  }

  /** H: reference tokens that the hypothesis has too. */
  public long hits() {
    return hits;
  }

  /** S: reference tokens replaced by another. */
  public long substitutions() {
    return substitutions;
  }

  /** D: reference tokens left out. */
  public long deletions() {
    return deletions;
  }

  /** I: hypothesis tokens with no reference token. */
  public long insertions() {
    return insertions;
  }

  /** The pairs counted. */
  public long utterances() {
    return utterances;
  }

  /** The pairs with at least one error. */
  public long wrongUtterances() {
    return wrongUtterances;
  }

  /** S + D + I. */
  public long errors() {
    return substitutions + deletions + insertions;
  }

  /** N = H + S + D. */
  public long referenceLength() {
    return hits + substitutions + deletions;
  }

  /** The WER or CER as a fraction, or NaN for an empty reference. */
  public double errorRate() {
    return rate(Metric.ERROR_RATE);
  }

  /** A rate as a fraction: 0.25 is 25%. NaN where it is undefined. */
  public double rate(Metric metric) {
    return Native.rate(
        hits, substitutions, deletions, insertions, utterances, wrongUtterances, metric.ordinal());
  }

  /** The counts of both sets of pairs together. */
  public Counts plus(Counts other) {
    return new Counts(
        hits + other.hits,
        substitutions + other.substitutions,
        deletions + other.deletions,
        insertions + other.insertions,
        utterances + other.utterances,
        wrongUtterances + other.wrongUtterances);
  }

  @Override
  public boolean equals(Object object) {
    return object instanceof Counts other
        && hits == other.hits
        && substitutions == other.substitutions
        && deletions == other.deletions
        && insertions == other.insertions
        && utterances == other.utterances
        && wrongUtterances == other.wrongUtterances;
  }

  @Override
  public int hashCode() {
    return Objects.hash(hits, substitutions, deletions, insertions, utterances, wrongUtterances);
  }

  @Override
  public String toString() {
    return "H=" + hits + " S=" + substitutions + " D=" + deletions + " I=" + insertions;
  }
}
