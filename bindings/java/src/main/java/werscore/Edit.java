package werscore;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One step of an alignment. A side with no token in it has an empty span and an empty token.
 *
 * <p>In JSON its spans count UTF-8 bytes, as in every language. An edit written apart from its
 * {@link Alignment} has no text to convert them by, so it also has {@code reference_utf16} and
 * {@code hypothesis_utf16} where those differ. Read without either, its spans stay as they are.
 */
@JsonIgnoreProperties(ignoreUnknown = true)
public final class Edit {
  /** The kind of a step. */
  public enum Op {
    // In the order of werscore_op.
    /** The two tokens are equal. */
    @JsonProperty("hit")
    HIT,
    /** The hypothesis has another token in the reference token's place. */
    @JsonProperty("substitution")
    SUBSTITUTION,
    /** The hypothesis lacks a reference token. */
    @JsonProperty("deletion")
    DELETION,
    /** The hypothesis has a token that the reference lacks. */
    @JsonProperty("insertion")
    INSERTION
  }

  private final Op op;
  private final Span reference;
  private final Span hypothesis;
  private final String referenceToken;
  private final String hypothesisToken;

  // The spans as the library and JSON count them.
  private final Span referenceBytes;
  private final Span hypothesisBytes;

  @JsonCreator
  Edit(
      @JsonProperty(value = "op", required = true) Op op,
      @JsonProperty(value = "reference", required = true) Span referenceBytes,
      @JsonProperty(value = "hypothesis", required = true) Span hypothesisBytes,
      @JsonProperty(value = "reference_token", required = true) String referenceToken,
      @JsonProperty(value = "hypothesis_token", required = true) String hypothesisToken,
      @JsonProperty("reference_utf16") @Nullable Span reference,
      @JsonProperty("hypothesis_utf16") @Nullable Span hypothesis) {
    this.op = Objects.requireNonNull(op, "op");
    this.referenceBytes = Objects.requireNonNull(referenceBytes, "reference");
    this.hypothesisBytes = Objects.requireNonNull(hypothesisBytes, "hypothesis");
    this.referenceToken = Objects.requireNonNull(referenceToken, "reference_token");
    this.hypothesisToken = Objects.requireNonNull(hypothesisToken, "hypothesis_token");
    this.reference = reference != null ? reference : referenceBytes;
    this.hypothesis = hypothesis != null ? hypothesis : hypothesisBytes;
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

  /** {@link #op()}, as a bean property. */
  public Op getOp() {
    return op();
  }

  /** {@link #reference()}, as a bean property. */
  public Span getReference() {
    return reference();
  }

  /** {@link #hypothesis()}, as a bean property. */
  public Span getHypothesis() {
    return hypothesis();
  }

  /** {@link #referenceToken()}, as a bean property. */
  public String getReferenceToken() {
    return referenceToken();
  }

  /** {@link #hypothesisToken()}, as a bean property. */
  public String getHypothesisToken() {
    return hypothesisToken();
  }

  /** A copy whose spans are indices of strings. The operators turn bytes into those. */
  Edit indexed(IntUnaryOperator inReference, IntUnaryOperator inHypothesis) {
    return new Edit(
        op,
        referenceBytes,
        hypothesisBytes,
        referenceToken,
        hypothesisToken,
        referenceBytes.map(inReference),
        hypothesisBytes.map(inHypothesis));
  }

  Map<String, Object> jsonInAlignment() {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("op", op);
    json.put("reference", referenceBytes);
    json.put("hypothesis", hypothesisBytes);
    json.put("reference_token", referenceToken);
    json.put("hypothesis_token", hypothesisToken);
    return json;
  }

  @JsonValue
  Map<String, Object> json() {
    Map<String, Object> json = jsonInAlignment();
    if (!reference.equals(referenceBytes)) {
      json.put("reference_utf16", reference);
    }
    if (!hypothesis.equals(hypothesisBytes)) {
      json.put("hypothesis_utf16", hypothesis);
    }
    return json;
  }

  @Override
  public boolean equals(@Nullable Object object) {
    return object instanceof Edit other
        && op == other.op
        && reference.equals(other.reference)
        && hypothesis.equals(other.hypothesis)
        && referenceToken.equals(other.referenceToken)
        && hypothesisToken.equals(other.hypothesisToken);
  }

  @Override
  public int hashCode() {
    return Objects.hash(op, reference, hypothesis, referenceToken, hypothesisToken);
  }

  @Override
  public String toString() {
    return op + " " + reference + " " + hypothesis;
  }
}
