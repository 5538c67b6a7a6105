package werscore;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;

/**
 * Utterances that were read from files and paired. {@link Scorer#readCorpus} makes one, which may
 * outlive the scorer. It is immutable. Errors and closing are as for {@link Scorer}.
 */
public final class Corpus implements AutoCloseable {
  // As werscore_side numbers them.
  private static final int REFERENCE = 1;
  private static final int HYPOTHESIS = 2;

  final Handle handle;
  private final FramePool frames = new FramePool(1, 0);

  Corpus(long address) {
    handle = new Handle("corpus", address, Native::corpusFree);
  }

  /** The number of utterances. */
  public long size() {
    long address = handle.acquire();
    try {
      return Native.corpusLength(address);
    } finally {
      handle.release();
    }
  }

  /** The format, what was unpaired and the notes, as JSON. */
  public String summary() {
    long address = handle.acquire();
    try {
      return new String(Native.corpusSummary(address), UTF_8);
    } finally {
      handle.release();
    }
  }

  /** So many rows from the index {@code start}, or as many as there are, as JSON. */
  public String rows(int start, int count) {
    if (start < 0 || count < 0) {
      throw WerscoreException.invalidArgument(
          "start or count is negative: " + start + ", " + count);
    }
    long address = handle.acquire();
    try {
      return new String(Native.corpusRows(address, start, count), UTF_8);
    } finally {
      handle.release();
    }
  }

  /** The counts of each row. */
  public List<Counts> score() {
    try (Call call = new Call(handle, null, frames)) {
      call.frame.begin(0);
      return call.each(Math.toIntExact(Native.corpusLength(call.target)), Native::corpusScore);
    }
  }

  /** The alignment of the row at an index. */
  public Alignment align(int row) {
    try (Call call = new Call(handle, null, frames)) {
      String reference = new String(Native.corpusText(call.target, row, REFERENCE), UTF_8);
      String hypothesis = new String(Native.corpusText(call.target, row, HYPOTHESIS), UTF_8);
      return Alignment.ofTexts(
          Native.corpusAlign(call.target, row), call.frame, reference, hypothesis);
    }
  }

  /** How many errors each step of the normaliser forgave, as JSON. */
  public String explain() {
    try (Call call = new Call(handle, null, frames)) {
      return new String(Native.corpusExplain(call.target), UTF_8);
    }
  }

  /** Releases the corpus once no call is using it. Closing again does nothing. */
  @Override
  public void close() {
    handle.close();
  }
}
