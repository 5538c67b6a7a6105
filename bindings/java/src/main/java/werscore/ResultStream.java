package werscore;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.util.Objects;
import werscore.report.StreamReport;

/**
 * Gathers the timed results of a streaming recogniser. {@link Scorer#newStream} makes one, which
 * may outlive the scorer. Threads, errors and closing are as for {@link Scorer}.
 *
 * <p>It is serialised as the bytes of {@link #save}. Close a deserialised copy too.
 */
public final class ResultStream implements AutoCloseable, Serializable {
  private static final long serialVersionUID = 1;

  private final transient FramePool frames = new FramePool(4, 64 << 10);
  private final transient Handle stream;

  ResultStream(long address) {
    stream = new Handle("stream", address, this::free);
  }

  /**
   * Adds a partial result for an utterance.
   *
   * @param text the whole text so far
   * @param seconds when it came, counted from the start of the utterance's audio
   */
  public void pushPartial(String id, String text, double seconds) {
    push(id, text, seconds, false);
  }

  /** As {@link #pushPartial}, for the final result. */
  public void pushFinal(String id, String text, double seconds) {
    push(id, text, seconds, true);
  }

  /** Gives an utterance its reference. */
  public void setReference(String id, String text, StreamTimes times) {
    try (Call call = open()) {
      call.frame.begin(3);
      call.frame.add(id, "id", -1);
      call.frame.add(text, "reference", -1);
      call.frame.add(times.toString(), "times", -1);
      Native.streamSetReference(call.target, call.frame.address());
    } catch (WerscoreException failure) {
      throw failure.locate(item -> text, item -> text);
    }
  }

  /** Folds an utterance into the sums, and frees its texts. It takes no more results. */
  public void finish(String id) {
    finish(id, open());
  }

  /** As {@link #finish(String)}, with a job that can cancel the call or read its progress. */
  public void finish(String id, Job job) {
    finish(id, new Call(stream, job.handle, frames));
  }

  /** Adds all that another stream holds. It must have the same signature, and other ids. */
  public void merge(ResultStream other) {
    try (Call into = open();
        Call from = other.open()) {
      Native.streamMerge(into.target, from.target);
    }
  }

  /** The totals of a report. Only the utterances that are not finished need scoring. */
  public Counts totals() {
    try (Call call = open()) {
      Native.streamTotals(call.target, call.frame.address());
      return call.frame.total();
    }
  }

  /**
   * Moves all that this holds into a new stream, and starts afresh, in one step: what other threads
   * add meanwhile is in exactly one of the two. Close the new one too.
   */
  public ResultStream take() {
    try (Call call = open()) {
      return new ResultStream(Native.streamTake(call.target));
    }
  }

  /** All that this holds, with its configuration, as bytes that any binding can load. */
  public byte[] save() {
    try (Call call = open()) {
      return Native.streamSave(call.target);
    }
  }

  /** As {@link #load(byte[], int)}, with one thread per available core. */
  public static ResultStream load(byte[] state) {
    return load(state, 0);
  }

  /**
   * Makes the stream that {@link #save} saved. Close it too. A cut, altered or foreign state throws
   * {@link WerscoreException} with the status {@code INVALID_STATE}.
   *
   * @param threads as for {@link Scorer#Scorer(Config, int)}
   */
  public static ResultStream load(byte[] state, int threads) {
    Objects.requireNonNull(state, "state");
    return new ResultStream(Native.streamLoad(state, Context.checkThreads(threads)));
  }

  /** The final error rate, the stability and the delays, as JSON. */
  public String report() {
    return report(open());
  }

  /** As {@link #report()}, with a job that can cancel the call or read its progress. */
  public String report(Job job) {
    return report(new Call(stream, job.handle, frames));
  }

  /** As {@link #report()}, read by {@link StreamReport#fromJson}, which needs Jackson. */
  public StreamReport typedReport() {
    return StreamReport.fromJson(report());
  }

  /** Releases the stream once no call is using it. Closing again does nothing. */
  @Override
  public void close() {
    stream.close();
  }

  private static void finish(String id, Call call) {
    try (call) {
      call.frame.begin(1);
      call.frame.add(id, "id", -1);
      Native.streamFinish(call.target, call.job, call.frame.address());
    }
  }

  private static String report(Call call) {
    try (call) {
      return new String(Native.streamReport(call.target, call.job), UTF_8);
    }
  }

  private void push(String id, String text, double seconds, boolean isFinal) {
    try (Call call = open()) {
      call.frame.begin(2);
      call.frame.add(id, "id", -1);
      call.frame.add(text, "hypothesis", -1);
      Native.streamPush(call.target, call.frame.address(), seconds, isFinal);
    } catch (WerscoreException failure) {
      throw failure.locate(item -> text, item -> text);
    }
  }

  private Object writeReplace() {
    return new SavedState(SavedState.Kind.STREAM, save());
  }

  private void readObject(ObjectInputStream input) throws InvalidObjectException {
    throw SavedState.bypassed();
  }

  private Call open() {
    return new Call(stream, null, frames);
  }

  private void free(long address) {
    Native.streamFree(address);
    frames.clear();
  }
}
