package werscore;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** The edits that turn a reference into a hypothesis. Immutable, and holds no native memory. */
public final class Alignment {
  /** A werscore_edit is an op and four spans. */
  private static final int INTS_PER_EDIT = 9;

  private final List<Edit> edits;
  private final Counts counts;
  private final String reference;
  private final String hypothesis;

  /** Copies a native alignment. The operators turn its positions into the caller's indices. */
  private Alignment(
      long handle, Frame frame, IntUnaryOperator inReference, IntUnaryOperator inHypothesis) {
    byte[] referenceBytes = Native.alignmentReference(handle);
    byte[] hypothesisBytes = Native.alignmentHypothesis(handle);
    int[] fields = Native.alignmentEdits(handle);
    Edit.Op[] ops = Edit.Op.values();
    List<Edit> steps = new ArrayList<>(fields.length / INTS_PER_EDIT);
    for (int at = 0; at < fields.length; at += INTS_PER_EDIT) {
      steps.add(
          new Edit(
              ops[fields[at]],
              span(fields, at + 1, inReference),
              span(fields, at + 3, inHypothesis),
              token(fields, at + 5, referenceBytes),
              token(fields, at + 7, hypothesisBytes)));
    }
    edits = Collections.unmodifiableList(steps);
    Native.alignmentCounts(handle, frame.address());
    counts = frame.total();
    reference = new String(referenceBytes, UTF_8);
    hypothesis = new String(hypothesisBytes, UTF_8);
  }

  /** Copies and frees a native alignment of texts. */
  static Alignment ofTexts(long handle, Frame frame, String reference, String hypothesis) {
    try {
      return new Alignment(
          handle, frame, new Utf8.Cursor(reference)::indexAt, new Utf8.Cursor(hypothesis)::indexAt);
    } finally {
      Native.alignmentFree(handle);
    }
  }

  /** Copies and frees a native alignment of tokens or ids. */
  static Alignment ofItems(long handle, Frame frame) {
    try {
      return new Alignment(handle, frame, index -> index, index -> index);
    } finally {
      Native.alignmentFree(handle);
    }
  }

  static Span span(int[] fields, int at, IntUnaryOperator index) {
    return new Span(index.applyAsInt(fields[at]), index.applyAsInt(fields[at + 1]));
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
}
