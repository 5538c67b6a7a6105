package werscore;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonValue;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The outcome of one pair or many. Counts add, so any split of a corpus gives the same totals.
 * Jackson writes and reads them as the totals of a report.
 */
@JsonIgnoreProperties(ignoreUnknown = true)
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
  @JsonCreator
  public Counts(
      @JsonProperty(value = "hits", required = true) long hits,
      @JsonProperty(value = "substitutions", required = true) long substitutions,
      @JsonProperty(value = "deletions", required = true) long deletions,
      @JsonProperty(value = "insertions", required = true) long insertions,
      @JsonProperty(value = "utterances", required = true) long utterances,
      @JsonProperty(value = "wrong_utterances", required = true) long wrongUtterances) {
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

  /** {@link #hits()}, as a bean property. */
  public long getHits() {
    return hits();
  }

  /** {@link #substitutions()}, as a bean property. */
  public long getSubstitutions() {
    return substitutions();
  }

  /** {@link #deletions()}, as a bean property. */
  public long getDeletions() {
    return deletions();
  }

  /** {@link #insertions()}, as a bean property. */
  public long getInsertions() {
    return insertions();
  }

  /** {@link #utterances()}, as a bean property. */
  public long getUtterances() {
    return utterances();
  }

  /** {@link #wrongUtterances()}, as a bean property. */
  public long getWrongUtterances() {
    return wrongUtterances();
  }

  /** {@link #errors()}, as a bean property. */
  public long getErrors() {
    return errors();
  }

  /** {@link #referenceLength()}, as a bean property. */
  public long getReferenceLength() {
    return referenceLength();
  }

  /** {@link #errorRate()}, as a bean property. */
  public double getErrorRate() {
    return errorRate();
  }

  @JsonValue
  Map<String, @Nullable Object> json() {
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    json.put("utterances", utterances);
    json.put("reference_length", referenceLength());
    json.put("hits", hits);
    json.put("substitutions", substitutions);
    json.put("deletions", deletions);
    json.put("insertions", insertions);
    json.put("errors", errors());
    for (Metric metric : Metric.values()) {
      double rate = rate(metric);
      json.put(metric.name().toLowerCase(Locale.ROOT), Double.isNaN(rate) ? null : rate);
    }
    json.put("wrong_utterances", wrongUtterances);
    return json;
  }

  @Override
  public boolean equals(@Nullable Object object) {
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
