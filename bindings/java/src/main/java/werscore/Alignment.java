package werscore;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The edits that turn a reference into a hypothesis. Immutable, and holds no native memory. Jackson
 * writes and reads it as every binding does, with spans in UTF-8 bytes.
 */
@JsonIgnoreProperties(ignoreUnknown = true)
public final class Alignment {
  /** A werscore_edit is an op and four spans. */
  private static final int INTS_PER_EDIT = 9;

  private final List<Edit> edits;
  private final Counts counts;
  private final String reference;
  private final String hypothesis;
  private final String referenceText;
  private final String hypothesisText;

  /** From the form of the library and of JSON, in which the spans of texts count bytes. */
  @JsonCreator
  private Alignment(
      @JsonProperty(value = "counts", required = true) Counts counts,
      @JsonProperty(value = "edits", required = true) List<Edit> edits,
      @JsonProperty(value = "reference", required = true) String reference,
      @JsonProperty(value = "hypothesis", required = true) String hypothesis,
      @JsonProperty(value = "reference_text", required = true) String referenceText,
      @JsonProperty(value = "hypothesis_text", required = true) String hypothesisText) {
    this.counts = Objects.requireNonNull(counts, "counts");
    this.reference = Objects.requireNonNull(reference, "reference");
    this.hypothesis = Objects.requireNonNull(hypothesis, "hypothesis");
    this.referenceText = Objects.requireNonNull(referenceText, "reference_text");
    this.hypothesisText = Objects.requireNonNull(hypothesisText, "hypothesis_text");
    List<Edit> steps = new ArrayList<>(edits);
    // Without texts, spans are indices of tokens or ids already.
    if (!referenceText.isEmpty() || !hypothesisText.isEmpty()) {
      IntUnaryOperator inReference = new Utf8.Cursor(referenceText)::exactIndexAt;
      IntUnaryOperator inHypothesis = new Utf8.Cursor(hypothesisText)::exactIndexAt;
      steps.replaceAll(edit -> edit.indexed(inReference, inHypothesis));
    }
    this.edits = Collections.unmodifiableList(steps);
  }

  /** Copies and frees a native alignment of texts. */
  static Alignment ofTexts(long handle, Frame frame, String referenceText, String hypothesisText) {
    try {
      byte[] reference = Native.alignmentReference(handle);
      byte[] hypothesis = Native.alignmentHypothesis(handle);
      Native.alignmentCounts(handle, frame.address());
      return new Alignment(
          frame.total(),
          readEdits(Native.alignmentEdits(handle), reference, hypothesis),
          new String(reference, UTF_8),
          new String(hypothesis, UTF_8),
          referenceText,
          hypothesisText);
    } finally {
      Native.alignmentFree(handle);
    }
  }

  /** Copies and frees a native alignment of tokens or ids. */
  static Alignment ofItems(long handle, Frame frame) {
    return ofTexts(handle, frame, "", "");
  }

  private static List<Edit> readEdits(int[] fields, byte[] reference, byte[] hypothesis) {
    Edit.Op[] ops = Edit.Op.values();
    List<Edit> edits = new ArrayList<>(fields.length / INTS_PER_EDIT);
    for (int at = 0; at < fields.length; at += INTS_PER_EDIT) {
      edits.add(
          new Edit(
              ops[fields[at]],
              new Span(fields[at + 1], fields[at + 2]),
              new Span(fields[at + 3], fields[at + 4]),
              token(fields, at + 5, reference),
              token(fields, at + 7, hypothesis),
              null,
              null));
    }
    return edits;
  }

  private static String token(int[] fields, int at, byte[] text) {
    return new String(text, fields[at], fields[at + 1] - fields[at], UTF_8);
  }

  /** The edits in order, hits included. */
  public List<Edit> edits() {
    return edits;
  }

  /** The counts of the edits. They equal what scoring the same pair gives. */
  public Counts counts() {
    return counts;
  }

  /** The normalised reference. Empty for tokens and ids. */
  public String reference() {
    return reference;
  }

  /** The normalised hypothesis. Empty for tokens and ids. */
  public String hypothesis() {
    return hypothesis;
  }

  /** The reference as it was given, which the spans index. Empty for tokens and ids. */
  public String referenceText() {
    return referenceText;
  }

  /** The hypothesis as it was given, which the spans index. Empty for tokens and ids. */
  public String hypothesisText() {
    return hypothesisText;
  }

  /** {@link #edits()}, as a bean property. */
  public List<Edit> getEdits() {
    return edits();
  }

  /** {@link #counts()}, as a bean property. */
  public Counts getCounts() {
    return counts();
  }

  /** {@link #reference()}, as a bean property. */
  public String getReference() {
    return reference();
  }

  /** {@link #hypothesis()}, as a bean property. */
  public String getHypothesis() {
    return hypothesis();
  }

  /** {@link #referenceText()}, as a bean property. */
  public String getReferenceText() {
    return referenceText();
  }

  /** {@link #hypothesisText()}, as a bean property. */
  public String getHypothesisText() {
    return hypothesisText();
  }

  @JsonValue
  Map<String, Object> json() {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("counts", counts);
    json.put("edits", edits.stream().map(Edit::jsonInAlignment).collect(Collectors.toList()));
    json.put("reference", reference);
    json.put("hypothesis", hypothesis);
    json.put("reference_text", referenceText);
    json.put("hypothesis_text", hypothesisText);
    return json;
  }

  @Override
  public boolean equals(@Nullable Object object) {
    return object instanceof Alignment other
        && counts.equals(other.counts)
        && edits.equals(other.edits)
        && reference.equals(other.reference)
        && hypothesis.equals(other.hypothesis)
        && referenceText.equals(other.referenceText)
        && hypothesisText.equals(other.hypothesisText);
  }

  @Override
  public int hashCode() {
    return Objects.hash(counts, edits, reference, hypothesis, referenceText, hypothesisText);
  }

  @Override
  public String toString() {
    return counts + " " + edits;
  }
}
