package werscore;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Collections.singletonList;

import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import werscore.report.Report;

/**
 * Gathers utterances for a report. {@link Scorer#newEvaluation} makes one, which may outlive the
 * scorer. Any number of threads may use it: adding does not wait for a report or a save, and a call
 * that fails changes nothing. Errors and closing are as for {@link Scorer}.
 *
 * <p>It is serialised as the bytes of {@link #save}. Close a deserialised copy too.
 */
public final class Evaluation implements AutoCloseable, Serializable {
  private static final long serialVersionUID = 1;

  private final transient Handle evaluation;
  private final transient @Nullable Handle job;
  private final transient FramePool frames;

  Evaluation(long address) {
    frames = new FramePool(64, 64 << 10);
    evaluation = new Handle("evaluation", address, this::free);
    job = null;
  }

  private Evaluation(Evaluation owner, Job job) {
    evaluation = owner.evaluation;
    this.job = job.handle;
    frames = owner.frames;
  }

  /** A view whose calls the job can cancel and watch, as {@link Scorer#withJob} gives. */
  public Evaluation withJob(Job job) {
    return new Evaluation(this, job);
  }

  /** Scores one utterance and adds it. */
  public Counts add(String reference, String hypothesis, Metadata metadata) {
    if (metadata.needsJson()) {
      return addBatch(singletonList(reference), singletonList(hypothesis), singletonList(metadata))
          .get(0);
    }
    Double audio = metadata.audioSeconds;
    Double processing = metadata.processingSeconds;
    try (Call call = open()) {
      Native.evaluationAddFields(
          call.target,
          call.job,
          Pack.labelled(call.frame, reference, hypothesis, metadata),
          audio != null,
          audio != null ? audio : 0,
          processing != null,
          processing != null ? processing : 0);
      return call.frame.total();
    } catch (WerscoreException failure) {
      throw failure.locate(item -> reference, item -> hypothesis);
    }
  }

  /** As {@link #add(String, String, Metadata)}, but gives the alignment, which has the counts. */
  public Alignment addAligned(String reference, String hypothesis, Metadata metadata) {
    try (Call call = open()) {
      call.frame.begin(3);
      call.frame.add(reference, "reference", -1);
      call.frame.add(hypothesis, "hypothesis", -1);
      call.frame.add(metadata.toString(), "metadata", -1);
      long alignment = Native.evaluationAddAligned(call.target, call.job, call.frame.address());
      return Alignment.ofTexts(alignment, call.frame, reference, hypothesis);
    } catch (WerscoreException failure) {
      throw failure.locate(item -> reference, item -> hypothesis);
    }
  }

  /**
   * Adds the utterance at each index of the three lists, on the scorer's threads, and gives their
   * counts. One bad utterance fails the call, and {@link WerscoreException#item} names it.
   */
  public List<Counts> addBatch(
      List<String> references, List<String> hypotheses, List<Metadata> metadata) {
    try (Call call = open()) {
      int rows = Pack.utterances(call.frame, references, hypotheses, metadata);
      return call.each(rows, Native::evaluationAddPacked);
    } catch (WerscoreException failure) {
      throw failure.locate(references::get, hypotheses::get);
    }
  }

  /** As {@link #add(String, String, Metadata)}, for ids. */
  public Counts add(int[] reference, int[] hypothesis, Metadata metadata) {
    return addBatch(new int[][] {reference}, new int[][] {hypothesis}, singletonList(metadata))
        .get(0);
  }

  /** As {@link #addBatch(List, List, List)}, for ids. */
  public List<Counts> addBatch(int[][] references, int[][] hypotheses, List<Metadata> metadata) {
    try (Call call = open();
        Call second = open()) {
      int rows = Pack.idBatch(call.frame, references, hypotheses);
      long known = Pack.metadata(second.frame, rows, metadata);
      return call.each(
          rows,
          (target, watcher, frame, each) ->
              Native.evaluationAddPackedIds(target, watcher, frame, known, each));
    }
  }

  /** As {@link #add(String, String, Metadata)}, for your own tokens, which are not normalised. */
  public Counts addTokens(List<String> reference, List<String> hypothesis, Metadata metadata) {
    return addBatchTokens(
            singletonList(reference), singletonList(hypothesis), singletonList(metadata))
        .get(0);
  }

  /** As {@link #addBatch(List, List, List)}, for your own tokens. */
  public List<Counts> addBatchTokens(
      List<List<String>> references, List<List<String>> hypotheses, List<Metadata> metadata) {
    return addBatchTokens(
        Pack.encodeRows(references, "reference"),
        Pack.encodeRows(hypotheses, "hypothesis"),
        metadata);
  }

  /** The same for tokens that may hold any bytes. */
  public List<Counts> addBatchTokens(
      byte[][][] references, byte[][][] hypotheses, List<Metadata> metadata) {
    try (Call call = open();
        Call second = open()) {
      long[] sides = Pack.tokenBatch(call.frame, references, hypotheses);
      long known = Pack.metadata(second.frame, references.length, metadata);
      return call.each(
          references.length,
          (target, watcher, frame, each) ->
              Native.evaluationAddPackedTokens(target, watcher, frame, sides, known, each));
    }
  }

  /**
   * Adds every row of a corpus that was read with the same config. Gives its summary as JSON, with
   * notes on the fields that the analysis uses.
   */
  public String addCorpus(Corpus corpus) {
    long address = corpus.handle.acquire();
    try (Call call = open()) {
      return new String(Native.evaluationAddCorpus(call.target, address, call.job), UTF_8);
    } finally {
      corpus.handle.release();
    }
  }

  /** Records rows that you left out, which the report then says. */
  public void skip(long rows) {
    if (rows < 0) {
      throw WerscoreException.invalidArgument("rows is negative: " + rows);
    }
    try (Call call = open()) {
      Native.evaluationSkip(call.target, rows);
    }
  }

  /** Adds all that another evaluation holds. It must have the same signature and analysis. */
  public void merge(Evaluation other) {
    try (Call into = open();
        Call from = other.open()) {
      Native.evaluationMerge(into.target, from.target);
    }
  }

  /** The sum of the counts of all that was added, at far less cost than a report. */
  public Counts totals() {
    try (Call call = open()) {
      Native.evaluationTotals(call.target, call.frame.address());
      return call.frame.total();
    }
  }

  /**
   * Moves all that this holds into a new evaluation, and starts afresh, in one step: what other
   * threads add meanwhile is in exactly one of the two. Close the new one too.
   */
  public Evaluation take() {
    try (Call call = open()) {
      return new Evaluation(Native.evaluationTake(call.target));
    }
  }

  /** All that this holds, with its configuration, as bytes that any binding can load. */
  public byte[] save() {
    try (Call call = open()) {
      return Native.evaluationSave(call.target);
    }
  }

  /** As {@link #load(byte[], int)}, with one thread per available core. */
  public static Evaluation load(byte[] state) {
    return load(state, 0);
  }

  /**
   * Makes the evaluation that {@link #save} saved. Close it too. A cut, altered or foreign state
   * throws {@link WerscoreException} with the status {@code INVALID_STATE}.
   *
   * @param threads as for {@link Scorer#Scorer(Config, int)}
   */
  public static Evaluation load(byte[] state, int threads) {
    Objects.requireNonNull(state, "state");
    return new Evaluation(Native.evaluationLoad(state, Context.checkThreads(threads)));
  }

  /** The report on all that was added so far, as JSON. */
  public String report() {
    try (Call call = open()) {
      return new String(Native.evaluationReport(call.target, call.job), UTF_8);
    }
  }

  /** As {@link #report()}, read by {@link Report#fromJson}, which needs Jackson. */
  public Report typedReport() {
    return Report.fromJson(report());
  }

  /**
   * The reports of this system and the others, and the paired difference of each from this one, as
   * JSON. They must have the same signature and test set.
   */
  public String compare(Evaluation... others) {
    Evaluation[] held = others.clone();
    long[] systems = new long[held.length + 1];
    int acquired = 0;
    try (Call call = open()) {
      systems[0] = call.target;
      for (; acquired < held.length; acquired++) {
        systems[acquired + 1] = held[acquired].evaluation.acquire();
      }
      return new String(Native.compare(systems, call.job), UTF_8);
    } finally {
      for (int i = 0; i < acquired; i++) {
        held[i].evaluation.release();
      }
    }
  }

  /**
   * A sentence that says how the report's rate rose above the baseline's, or nothing if it did not.
   * Both are JSON. A baseline with another signature or test set throws {@link WerscoreException}.
   */
  public static Optional<String> checkBaseline(String report, String baseline) {
    Frame frame = new Frame();
    try {
      frame.begin(2);
      frame.add(report, "report", -1);
      frame.add(baseline, "baseline", -1);
      String rise = new String(Native.checkBaseline(frame.address()), UTF_8);
      return rise.isEmpty() ? Optional.empty() : Optional.of(rise);
    } finally {
      frame.free();
    }
  }

  /** Releases the evaluation once no call is using it. Closing again does nothing. */
  @Override
  public void close() {
    evaluation.close();
  }

  private Object writeReplace() {
    return new SavedState(SavedState.Kind.EVALUATION, save());
  }

  private void readObject(ObjectInputStream input) throws InvalidObjectException {
    throw SavedState.bypassed();
  }

  private Call open() {
    return new Call(evaluation, job, frames);
  }

  private void free(long address) {
    Native.evaluationFree(address);
    frames.clear();
  }
}
