package werscore;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/**
 * Scores hypotheses against references. Make one and share it: any number of threads may use it.
 *
 * <pre>{@code
 * try (Scorer scorer = new Scorer()) {
 *   double wer = scorer.score("Turn the lights off.", "turn the light off").errorRate();
 * }
 * }</pre>
 *
 * <p>Bad input throws {@link WerscoreException}, and a call after {@link #close} throws {@link
 * IllegalStateException}. No argument may be null. Only {@code close} releases native memory.
 */
public final class Scorer implements AutoCloseable {
  private final Handle context;
  private final Handle job;
  private final FramePool pairFrames;
  private final FramePool batchFrames;
  private final String configJson;
  private final String signature;

  /** Makes a scorer with the default configuration. */
  public Scorer() {
    this(Config.DEFAULT);
  }

  /** Makes a scorer whose batches use one thread per available core. */
  public Scorer(Config config) {
    this(config, 0);
  }

  /**
   * Makes a scorer. Counts do not depend on its threads, which start on first need.
   *
   * @param threads the most that a batch uses: 0 for one per core, 1 for the calling thread alone
   */
  public Scorer(Config config, int threads) {
    this(config.toJson(), threads);
  }

  /** As {@link #Scorer(Config, int)}, from a JSON object such as {@link #configJson} gives. */
  public static Scorer fromJson(String config, int threads) {
    return new Scorer(config, threads);
  }

  private Scorer(String config, int threads) {
    if (threads < 0) {
      throw WerscoreException.invalidArgument("threads is negative: " + threads);
    }
    long address = Native.contextNew(Utf8.encode(config, "config", -1), threads);
    pairFrames = new FramePool(64, 64 << 10);
    // Fresh pages cost more than filling them, so one large frame is kept between batches.
    batchFrames = new FramePool(1, 64 << 20);
    context = new Handle("scorer", address, this::free);
    job = null;
    configJson = new String(Native.contextConfig(address), UTF_8);
    signature = new String(Native.contextSignature(address), UTF_8);
  }

  private Scorer(Scorer scorer, Job job) {
    context = scorer.context;
    this.job = job.handle;
    pairFrames = scorer.pairFrames;
    batchFrames = scorer.batchFrames;
    configJson = scorer.configJson;
    signature = scorer.signature;
  }

  /** The version of the native library, such as "1.2.3". */
  public static String version() {
    return new String(Native.version(), UTF_8);
  }

  /** The whole configuration as JSON, defaults included. */
  public String configJson() {
    return configJson;
  }

  /** Covers all that can change a score: scores are comparable when signatures are equal. */
  public String signature() {
    return signature;
  }

  /**
   * A view of this scorer whose calls the job can cancel and watch. It owns nothing and need not be
   * closed; closing it closes this scorer.
   */
  public Scorer withJob(Job job) {
    return new Scorer(this, job);
  }

  /** Normalises two texts and counts the errors of the hypothesis, on the calling thread. */
  public Counts score(String reference, String hypothesis) {
    try (Call call = open(pairFrames)) {
      Native.score(call.target, call.job, Pack.texts(call.frame, reference, hypothesis));
      return call.frame.total();
    } catch (WerscoreException failure) {
      throw failure.locate(item -> reference, item -> hypothesis);
    }
  }

  /** Scores ids, skipping those of {@link Config#ignoreIds}. */
  public Counts score(int[] reference, int[] hypothesis) {
    try (Call call = open(pairFrames)) {
      Native.scoreIds(call.target, call.job, Pack.ids(call.frame, reference, hypothesis));
      return call.frame.total();
    }
  }

  /** Scores your own tokens, which are not normalised. */
  public Counts scoreTokens(List<String> reference, List<String> hypothesis) {
    return scoreTokens(
        Pack.encode(reference, "reference token"), Pack.encode(hypothesis, "hypothesis token"));
  }

  /** Scores your own tokens, which may hold any bytes. */
  public Counts scoreTokens(byte[][] reference, byte[][] hypothesis) {
    try (Call call = open(pairFrames)) {
      long frame = Pack.tokens(call.frame, reference, hypothesis);
      Native.scoreTokens(call.target, call.job, frame, reference.length);
      return call.frame.total();
    }
  }

  /**
   * Scores each hypothesis against the reference at its index, on the scorer's threads, and gives
   * the sum. One bad pair fails the call, and {@link WerscoreException#item} names it.
   */
  public Counts scoreBatch(List<String> references, List<String> hypotheses) {
    try (Call call = open(batchFrames)) {
      Pack.textBatch(call.frame, references, hypotheses);
      Native.scorePacked(call.target, call.job, call.frame.address(), 0);
      return call.frame.total();
    } catch (WerscoreException failure) {
      throw failure.locate(references::get, hypotheses::get);
    }
  }

  /** As {@link #scoreBatch(List, List)}, for ids. */
  public Counts scoreBatch(int[][] references, int[][] hypotheses) {
    try (Call call = open(batchFrames)) {
      Pack.idBatch(call.frame, references, hypotheses);
      Native.scorePackedIds(call.target, call.job, call.frame.address(), 0);
      return call.frame.total();
    }
  }

  /** As {@link #scoreBatch(List, List)}, but gives the counts of each pair. */
  public List<Counts> scoreEach(List<String> references, List<String> hypotheses) {
    try (Call call = open(batchFrames)) {
      return call.each(Pack.textBatch(call.frame, references, hypotheses), Native::scorePacked);
    } catch (WerscoreException failure) {
      throw failure.locate(references::get, hypotheses::get);
    }
  }

  /** As {@link #scoreEach(List, List)}, for ids. */
  public List<Counts> scoreEach(int[][] references, int[][] hypotheses) {
    try (Call call = open(batchFrames)) {
      return call.each(Pack.idBatch(call.frame, references, hypotheses), Native::scorePackedIds);
    }
  }

  /** Scores one or more hypotheses against one reference, and finds the best. */
  public Nbest scoreNbest(String reference, List<String> hypotheses) {
    try (Call call = open(pairFrames)) {
      int count = Pack.textNbest(call.frame, reference, hypotheses);
      List<Counts> each = call.each(count, Native::scoreNbest);
      return new Nbest(call.frame.oracle(), each);
    } catch (WerscoreException failure) {
      throw failure.locate(item -> reference, hypotheses::get);
    }
  }

  /** As {@link #scoreNbest(String, List)}, for ids. */
  public Nbest scoreNbest(int[] reference, int[][] hypotheses) {
    try (Call call = open(pairFrames)) {
      int count = Pack.idNbest(call.frame, reference, hypotheses);
      List<Counts> each = call.each(count, Native::scoreNbestIds);
      return new Nbest(call.frame.oracle(), each);
    }
  }

  /**
   * Scores many n-best lists from flat ids, on the scorer's threads. Each array of splits starts
   * with 0 and ends with the length of what it cuts.
   *
   * @param referenceSplits cuts {@code references} into one row for each list
   * @param hypothesisSplits cuts {@code hypotheses} into one row for each hypothesis
   * @param listSplits cuts those rows into lists
   * @return the scores of each list; the oracle of an empty one is -1
   */
  public List<Nbest> scoreNbestLists(
      int[] references,
      int[] referenceSplits,
      int[] hypotheses,
      int[] hypothesisSplits,
      int[] listSplits) {
    if (listSplits.length == 0 || hypothesisSplits.length == 0) {
      throw WerscoreException.invalidArgument("splits must start with 0");
    }
    if (referenceSplits.length != listSplits.length) {
      throw WerscoreException.invalidArgument("the references and the lists differ in number");
    }
    int count = hypothesisSplits.length - 1;
    int lists = listSplits.length - 1;
    try (Call call = open(batchFrames)) {
      Frame frame = call.frame;
      Pack.idRows(frame, references, hypotheses, referenceSplits, hypothesisSplits, listSplits);
      int oracles = frame.reserve((long) lists * Long.BYTES);
      long counts = frame.reserveEach(count);
      long address = frame.address();
      Native.scoreNbestLists(call.target, call.job, address, counts, address + oracles);
      List<Counts> each = frame.each(count);
      List<Nbest> scores = new ArrayList<>(lists);
      for (int i = 0; i < lists; i++) {
        int oracle = (int) frame.longAt(oracles + i * Long.BYTES);
        scores.add(new Nbest(oracle, each.subList(listSplits[i], listSplits[i + 1])));
      }
      return Collections.unmodifiableList(scores);
    }
  }

  /**
   * Scores a partial hypothesis against the prefix of the reference with the fewest errors, then
   * the most hits, then the longest. {@link Counts#referenceLength} is the tokens that it covers.
   */
  public Counts scorePartial(String reference, String hypothesis) {
    try (Call call = open(pairFrames)) {
      Native.scorePartial(call.target, call.job, Pack.texts(call.frame, reference, hypothesis));
      return call.frame.total();
    } catch (WerscoreException failure) {
      throw failure.locate(item -> reference, item -> hypothesis);
    }
  }

  /** As {@link #scorePartial(String, String)}, for ids. */
  public Counts scorePartial(int[] reference, int[] hypothesis) {
    try (Call call = open(pairFrames)) {
      Native.scorePartialIds(call.target, call.job, Pack.ids(call.frame, reference, hypothesis));
      return call.frame.total();
    }
  }

  /** As {@link #scorePartial(String, String)}, for your own tokens. */
  public Counts scorePartialTokens(List<String> reference, List<String> hypothesis) {
    byte[][] said = Pack.encode(reference, "reference token");
    byte[][] heard = Pack.encode(hypothesis, "hypothesis token");
    try (Call call = open(pairFrames)) {
      long frame = Pack.tokens(call.frame, said, heard);
      Native.scorePartialTokens(call.target, call.job, frame, said.length);
      return call.frame.total();
    }
  }

  /** The errors between every two hypotheses, for minimum Bayes risk selection. */
  public int[][] allPairs(List<String> hypotheses) {
    try (Call call = open(pairFrames)) {
      return call.allPairs(Pack.textList(call.frame, hypotheses), Native::allPairs);
    } catch (WerscoreException failure) {
      throw failure.locate(hypotheses::get, hypotheses::get);
    }
  }

  /** As {@link #allPairs(List)}, for ids. */
  public int[][] allPairs(int[][] hypotheses) {
    try (Call call = open(pairFrames)) {
      return call.allPairs(Pack.idRows(call.frame, hypotheses), Native::allPairsIds);
    }
  }

  /** As {@link #allPairs(List)}, for your own tokens. */
  public int[][] allPairsTokens(List<List<String>> hypotheses) {
    try (Call call = open(pairFrames)) {
      return call.allPairs(Pack.tokenList(call.frame, hypotheses), Native::allPairsTokens);
    }
  }

  /** Aligns two texts. The spans of the edits are indices of these strings. */
  public Alignment align(String reference, String hypothesis) {
    try (Call call = open(pairFrames)) {
      long frame = Pack.texts(call.frame, reference, hypothesis);
      long alignment = Native.align(call.target, call.job, frame);
      return Alignment.ofTexts(alignment, call.frame, reference, hypothesis);
    } catch (WerscoreException failure) {
      throw failure.locate(item -> reference, item -> hypothesis);
    }
  }

  /** Aligns ids. Spans are indices of these arrays; ignored ids are in no edit. */
  public Alignment align(int[] reference, int[] hypothesis) {
    try (Call call = open(pairFrames)) {
      long frame = Pack.ids(call.frame, reference, hypothesis);
      return Alignment.ofItems(Native.alignIds(call.target, call.job, frame), call.frame);
    }
  }

  /** Aligns your own tokens. Spans are indices of these lists. */
  public Alignment alignTokens(List<String> reference, List<String> hypothesis) {
    return alignTokens(
        Pack.encode(reference, "reference token"), Pack.encode(hypothesis, "hypothesis token"));
  }

  /** Aligns your own tokens, which may hold any bytes. Spans are indices of these arrays. */
  public Alignment alignTokens(byte[][] reference, byte[][] hypothesis) {
    try (Call call = open(pairFrames)) {
      long frame = Pack.tokens(call.frame, reference, hypothesis);
      long alignment = Native.alignTokens(call.target, call.job, frame, reference.length);
      return Alignment.ofItems(alignment, call.frame);
    }
  }

  /**
   * Aligns each hypothesis with the reference at its index, on the scorer's threads, as {@link
   * #align(String, String)} does. One bad pair fails the call, and {@link WerscoreException#item}
   * names it.
   */
  public BatchAlignment alignBatch(
      List<String> references, List<String> hypotheses, Run.Option... options) {
    // Copies, since spans are read later and the caller's lists may have changed by then.
    List<String> left = new ArrayList<>(references);
    List<String> right = new ArrayList<>(hypotheses);
    int flags = Run.Option.flags(options);
    boolean spans = Arrays.asList(options).contains(Run.Option.SPANS);
    try (Call call = open(batchFrames)) {
      Pack.textBatch(call.frame, left, right);
      long batch = Native.alignPacked(call.target, call.job, call.frame.address(), flags);
      return spans
          ? new BatchAlignment(batch, call.frame, left, right)
          : new BatchAlignment(batch, call.frame);
    } catch (WerscoreException failure) {
      throw failure.locate(left::get, right::get);
    }
  }

  /** As {@link #alignBatch(List, List, Run.Option...)}, for ids. */
  public BatchAlignment alignBatch(int[][] references, int[][] hypotheses, Run.Option... options) {
    int flags = Run.Option.flags(options);
    try (Call call = open(batchFrames)) {
      Pack.idBatch(call.frame, references, hypotheses);
      long batch = Native.alignPackedIds(call.target, call.job, call.frame.address(), flags);
      return new BatchAlignment(batch, call.frame);
    }
  }

  /** As {@link #alignBatch(List, List, Run.Option...)}, for your own tokens. */
  public BatchAlignment alignBatchTokens(
      List<List<String>> references, List<List<String>> hypotheses, Run.Option... options) {
    return alignBatchTokens(
        Pack.encodeRows(references, "reference"),
        Pack.encodeRows(hypotheses, "hypothesis"),
        options);
  }

  /** The same for tokens that may hold any bytes. */
  public BatchAlignment alignBatchTokens(
      byte[][][] references, byte[][][] hypotheses, Run.Option... options) {
    int flags = Run.Option.flags(options);
    try (Call call = open(batchFrames)) {
      long[] sides = Pack.tokenBatch(call.frame, references, hypotheses);
      long batch =
          Native.alignPackedTokens(call.target, call.job, call.frame.address(), sides, flags);
      return new BatchAlignment(batch, call.frame);
    }
  }

  /** The counts of the lattice's path with the fewest errors, then the most hits. */
  public Counts scoreLattice(int[] reference, Lattice lattice) {
    long address = lattice.handle.acquire();
    try (Call call = open(pairFrames)) {
      call.frame.begin(1);
      call.frame.add(reference);
      Native.scoreLattice(call.target, call.job, call.frame.address(), address);
      return call.frame.total();
    } finally {
      lattice.handle.release();
    }
  }

  /** As {@link #scoreLattice}, with the path, which takes up to four times as long. */
  public OraclePath oraclePath(int[] reference, Lattice lattice) {
    long address = lattice.handle.acquire();
    try (Call call = open(pairFrames)) {
      call.frame.begin(1);
      call.frame.add(reference);
      int[] arcs = Native.oraclePath(call.target, call.job, call.frame.address(), address);
      return new OraclePath(call.frame.total(), arcs);
    } finally {
      lattice.handle.release();
    }
  }

  /** Gives the text as the preset leaves it for scoring. */
  public String normalize(String text) {
    try (Call call = open(pairFrames)) {
      call.frame.begin(1);
      call.frame.add(text, "text", -1);
      return new String(Native.normalize(call.target, call.frame.address()), UTF_8);
    }
  }

  /** Gives each part of the text with its readings under {@code spoken}, the commonest first. */
  public List<List<String>> readings(String text) {
    try (Call call = open(pairFrames)) {
      call.frame.begin(1);
      call.frame.add(text, "text", -1);
      String[] lines =
          new String(Native.readings(call.target, call.frame.address()), UTF_8).split("\t\n", -1);
      List<List<String>> parts = new ArrayList<>();
      for (int line = 0; line < lines.length - 1; line++) {
        parts.add(Arrays.asList(lines[line].split("\t", -1)));
      }
      return parts;
    }
  }

  /** The cpWER or tcpWER of all sessions, with each one's pairing of speakers, as JSON. */
  public String scoreMeetings(
      List<Segment> reference, List<Segment> hypothesis, MeetingOptions options) {
    try (Call call = open(batchFrames)) {
      call.frame.begin(3);
      call.frame.add(Json.write(reference), "reference", -1);
      call.frame.add(Json.write(hypothesis), "hypothesis", -1);
      call.frame.add(options.toString(), "options", -1);
      return new String(Native.meeting(call.target, call.job, call.frame.address()), UTF_8);
    }
  }

  /**
   * Reads and pairs two files or folders, and gives the report as JSON, with its {@code notes} and
   * what was {@code unpaired}. A job takes effect once the files are read.
   */
  public String scoreFiles(
      Path reference, Path hypothesis, ReadOptions options, Analysis analysis) {
    return scoreFiles(Json.name(reference), Json.name(hypothesis), options, analysis);
  }

  /** The same for one table that has both texts. */
  public String scoreFiles(Path table, ReadOptions options, Analysis analysis) {
    return scoreFiles(Json.name(table), "", options, analysis);
  }

  private String scoreFiles(
      String reference, String hypothesis, ReadOptions options, Analysis analysis) {
    try (Call call = open(pairFrames)) {
      call.frame.begin(4);
      addFiles(call.frame, reference, hypothesis, options);
      call.frame.add(analysis.toString(), "analysis", -1);
      return new String(Native.scoreFiles(call.target, call.job, call.frame.address()), UTF_8);
    }
  }

  /** Reads and pairs two files or folders. Close the corpus too. */
  public Corpus readCorpus(Path reference, Path hypothesis, ReadOptions options) {
    return readCorpus(Json.name(reference), Json.name(hypothesis), options);
  }

  /** The same for one table that has both texts. */
  public Corpus readCorpus(Path table, ReadOptions options) {
    return readCorpus(Json.name(table), "", options);
  }

  private Corpus readCorpus(String reference, String hypothesis, ReadOptions options) {
    try (Call call = open(pairFrames)) {
      call.frame.begin(3);
      addFiles(call.frame, reference, hypothesis, options);
      return new Corpus(Native.corpusRead(call.target, call.frame.address()));
    }
  }

  private static void addFiles(
      Frame frame, String reference, String hypothesis, ReadOptions options) {
    frame.add(reference, "the reference's path", -1);
    frame.add(hypothesis, "the hypothesis's path", -1);
    frame.add(options.toString(), "options", -1);
  }

  /** Makes an empty evaluation that scores as this scorer does. Close it too. */
  public Evaluation newEvaluation(Analysis analysis) {
    return newEvaluationFromJson(analysis.toString());
  }

  /** As {@link #newEvaluation}, from a JSON object such as a report's {@code analysis}. */
  public Evaluation newEvaluationFromJson(String analysis) {
    try (Call call = open(pairFrames)) {
      call.frame.begin(1);
      call.frame.add(analysis, "analysis", -1);
      return new Evaluation(Native.evaluationNew(call.target, call.frame.address()));
    }
  }

  /** Makes an empty stream that scores as this scorer does. Close it too. */
  public ResultStream newStream() {
    try (Call call = open(pairFrames)) {
      return new ResultStream(Native.streamNew(call.target));
    }
  }

  /**
   * Refuses new calls, and releases the scorer's threads and memory. It does not wait for calls in
   * flight: they finish as usual, and the last of them does the releasing. An open evaluation or
   * stream keeps the threads. Closing again does nothing.
   */
  @Override
  public void close() {
    context.close();
  }

  private Call open(FramePool frames) {
    return new Call(context, job, frames);
  }

  private void free(long address) {
    Native.contextFree(address);
    pairFrames.clear();
    batchFrames.clear();
  }
}
