package werscore;

import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * Utterances that were read from files and paired. {@link Scorer#readCorpus} makes one, which may
 * outlive the scorer. It is immutable. Errors and closing are as for {@link Scorer}.
 */
public final class Corpus implements AutoCloseable {
  final Handle handle;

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

  /** Releases the corpus once no call is using it. Closing again does nothing. */
  @Override
  public void close() {
    handle.close();
  }
}
