package werscore;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntUnaryOperator;

/**
 * The runs of every pair of a batch, in flat arrays. A {@link Run} is made only when asked for.
 * Immutable, and holds no native memory.
 */
public final class BatchAlignment {
  /** A werscore_run is an op, a length and two spans. */
  private static final int INTS_PER_RUN = 6;

  private final int[] runs;
  private final long[] rowSplits;
  private final List<Counts> each;
  private final Counts total;

  /** The strings whose bytes the runs count; empty if they count tokens. */
  private final List<String> references;

  private final List<String> hypotheses;

  /** Copies and frees a native batch whose runs count tokens. */
  BatchAlignment(long handle, Frame frame) {
    this(handle, frame, Collections.emptyList(), Collections.emptyList());
  }

  /** Copies and frees a native batch. The lists must stay as they are. */
  BatchAlignment(long handle, Frame frame, List<String> references, List<String> hypotheses) {
    try {
      runs = Native.batchAlignmentRuns(handle);
      rowSplits = Native.batchAlignmentRowSplits(handle);
      int pairs = rowSplits.length - 1;
      long counts = frame.reserveEach(pairs);
      Native.batchAlignmentCounts(handle, frame.address(), counts);
      each = frame.each(pairs);
      total = frame.total();
    } finally {
      Native.batchAlignmentFree(handle);
    }
    this.references = references;
    this.hypotheses = hypotheses;
  }

  /** The number of pairs. */
  public int size() {
    return each.size();
  }

  /** The runs of one pair, in order. */
  public List<Run> runs(int pair) {
    int start = (int) rowSplits[pair] * INTS_PER_RUN;
    int end = (int) rowSplits[pair + 1] * INTS_PER_RUN;
    IntUnaryOperator inReference = indices(references, pair);
    IntUnaryOperator inHypothesis = indices(hypotheses, pair);
    Edit.Op[] ops = Edit.Op.values();
    List<Run> found = new ArrayList<>((end - start) / INTS_PER_RUN);
    for (int at = start; at < end; at += INTS_PER_RUN) {
      Span reference = new Span(runs[at + 2], runs[at + 3]).map(inReference);
      Span hypothesis = new Span(runs[at + 4], runs[at + 5]).map(inHypothesis);
      found.add(new Run(ops[runs[at]], runs[at + 1], reference, hypothesis));
    }
    return Collections.unmodifiableList(found);
  }

  /** The counts of each pair. They equal what scoring it gives. */
  public List<Counts> each() {
    return each;
  }

  /** The sum of the pairs' counts. */
  public Counts total() {
    return total;
  }

  private static IntUnaryOperator indices(List<String> texts, int pair) {
    return texts.isEmpty() ? index -> index : new Utf8.Cursor(texts.get(pair))::indexAt;
  }
}
