package werscore;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;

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
  private final Context context;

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
    this(new Context(config, threads));
  }

  private Scorer(Context context) {
    this.context = context;
  }

  /** The version of the native library, such as "1.2.3". */
  public static String version() {
    return new String(Native.version(), UTF_8);
  }

  /** The features that the native library was built with, such as "reports", sorted. */
  public static List<String> features() {
    String names = new String(Native.features(), UTF_8);
    return names.isEmpty()
        ? Collections.emptyList()
        : Collections.unmodifiableList(Arrays.asList(names.split(" ")));
  }

  /** The whole configuration as JSON, defaults included. */
  public String configJson() {
    return context.configJson;
  }

  /** Covers all that can change a score: scores are comparable when signatures are equal. */
  public String signature() {
    return context.signature;
  }

  /**
   * A view of this scorer whose calls the job can cancel and watch. It owns nothing and need not be
   * closed; closing it closes this scorer.
   */
  public Scorer withJob(Job job) {
    return new Scorer(new Context(context, job));
  }

  /** Normalises two texts and counts the errors of the hypothesis, on the calling thread. */
  public Counts score(String reference, String hypothesis) {
    return Counting.score(context, reference, hypothesis);
  }

  /** Scores ids, skipping those of {@link Config#ignoreIds}. */
  public Counts score(int[] reference, int[] hypothesis) {
    return Counting.score(context, reference, hypothesis);
  }

  /** Scores your own tokens, which are not normalised. */
  public Counts scoreTokens(List<String> reference, List<String> hypothesis) {
    return scoreTokens(
        Pack.encode(reference, "reference token"), Pack.encode(hypothesis, "hypothesis token"));
  }

  /** Scores your own tokens, which may hold any bytes. */
  public Counts scoreTokens(byte[][] reference, byte[][] hypothesis) {
    return Counting.scoreTokens(context, reference, hypothesis);
  }

  /**
   * Scores each hypothesis against the reference at its index, on the scorer's threads, and gives
   * the sum. One bad pair fails the call, and {@link WerscoreException#item} names it.
   */
  public Counts scoreBatch(List<String> references, List<String> hypotheses) {
    return Counting.scoreBatch(context, references, hypotheses);
  }

  /** As {@link #scoreBatch(List, List)}, for ids. */
  public Counts scoreBatch(int[][] references, int[][] hypotheses) {
    return Counting.scoreBatch(context, references, hypotheses);
  }

  /** As {@link #scoreBatch(List, List)}, but gives the counts of each pair. */
  public List<Counts> scoreEach(List<String> references, List<String> hypotheses) {
    return Counting.scoreEach(context, references, hypotheses);
  }

  /** As {@link #scoreEach(List, List)}, for ids. */
  public List<Counts> scoreEach(int[][] references, int[][] hypotheses) {
    return Counting.scoreEach(context, references, hypotheses);
  }

  /** Scores one or more hypotheses against one reference, and finds the best. */
  public Nbest scoreNbest(String reference, List<String> hypotheses) {
    return Decoding.scoreNbest(context, reference, hypotheses);
  }

  /** As {@link #scoreNbest(String, List)}, for ids. */
  public Nbest scoreNbest(int[] reference, int[][] hypotheses) {
    return Decoding.scoreNbest(context, reference, hypotheses);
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
    return Decoding.scoreNbestLists(
        context, references, referenceSplits, hypotheses, hypothesisSplits, listSplits);
  }

  /**
   * Scores a partial hypothesis against the prefix of the reference with the fewest errors, then
   * the most hits, then the longest. {@link Counts#referenceLength} is the tokens that it covers.
   */
  public Counts scorePartial(String reference, String hypothesis) {
    return Decoding.scorePartial(context, reference, hypothesis);
  }

  /** As {@link #scorePartial(String, String)}, for ids. */
  public Counts scorePartial(int[] reference, int[] hypothesis) {
    return Decoding.scorePartial(context, reference, hypothesis);
  }

  /** As {@link #scorePartial(String, String)}, for your own tokens. */
  public Counts scorePartialTokens(List<String> reference, List<String> hypothesis) {
    return Decoding.scorePartialTokens(context, reference, hypothesis);
  }

  /** The errors between every two hypotheses, for minimum Bayes risk selection. */
  public int[][] allPairs(List<String> hypotheses) {
    return Decoding.allPairs(context, hypotheses);
  }

  /** As {@link #allPairs(List)}, for ids. */
  public int[][] allPairs(int[][] hypotheses) {
    return Decoding.allPairs(context, hypotheses);
  }

  /** As {@link #allPairs(List)}, for your own tokens. */
  public int[][] allPairsTokens(List<List<String>> hypotheses) {
    return Decoding.allPairsTokens(context, hypotheses);
  }

  /** Aligns two texts. The spans of the edits are indices of these strings. */
  public Alignment align(String reference, String hypothesis) {
    return Aligning.align(context, reference, hypothesis);
  }

  /** Aligns ids. Spans are indices of these arrays; ignored ids are in no edit. */
  public Alignment align(int[] reference, int[] hypothesis) {
    return Aligning.align(context, reference, hypothesis);
  }

  /** Aligns your own tokens. Spans are indices of these lists. */
  public Alignment alignTokens(List<String> reference, List<String> hypothesis) {
    return alignTokens(
        Pack.encode(reference, "reference token"), Pack.encode(hypothesis, "hypothesis token"));
  }

  /** Aligns your own tokens, which may hold any bytes. Spans are indices of these arrays. */
  public Alignment alignTokens(byte[][] reference, byte[][] hypothesis) {
    return Aligning.alignTokens(context, reference, hypothesis);
  }

  /**
   * Aligns each hypothesis with the reference at its index, on the scorer's threads, as {@link
   * #align(String, String)} does. One bad pair fails the call, and {@link WerscoreException#item}
   * names it.
   */
  public BatchAlignment alignBatch(
      List<String> references, List<String> hypotheses, Run.Option... options) {
    return Aligning.alignBatch(context, references, hypotheses, options);
  }

  /** As {@link #alignBatch(List, List, Run.Option...)}, for ids. */
  public BatchAlignment alignBatch(int[][] references, int[][] hypotheses, Run.Option... options) {
    return Aligning.alignBatch(context, references, hypotheses, options);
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
    return Aligning.alignBatchTokens(context, references, hypotheses, options);
  }

  /** The counts of the lattice's path with the fewest errors, then the most hits. */
  public Counts scoreLattice(int[] reference, Lattice lattice) {
    return Decoding.scoreLattice(context, reference, lattice);
  }

  /** As {@link #scoreLattice}, with the path, which takes up to four times as long. */
  public OraclePath oraclePath(int[] reference, Lattice lattice) {
    return Decoding.oraclePath(context, reference, lattice);
  }

  /** Gives the text as the preset leaves it for scoring. */
  public String normalize(String text) {
    return Normalizing.normalize(context, text);
  }

  /** Gives each part of the text with its readings under {@code spoken}, the commonest first. */
  public List<List<String>> readings(String text) {
    return Normalizing.readings(context, text);
  }

  /** The cpWER, ORC-WER or a timed form of either, for each session and for all, as JSON. */
  public String scoreMeetings(
      List<Segment> reference, List<Segment> hypothesis, MeetingOptions options) {
    try (Call call = context.batchCall()) {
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
    return FileScoring.scoreFiles(
        context, Json.name(reference), Json.name(hypothesis), options, analysis);
  }

  /** The same for one table that has both texts. */
  public String scoreFiles(Path table, ReadOptions options, Analysis analysis) {
    return FileScoring.scoreFiles(context, Json.name(table), "", options, analysis);
  }

  /** Reads and pairs two files or folders. Close the corpus too. */
  public Corpus readCorpus(Path reference, Path hypothesis, ReadOptions options) {
    return FileScoring.readCorpus(context, Json.name(reference), Json.name(hypothesis), options);
  }

  /** The same for one table that has both texts. */
  public Corpus readCorpus(Path table, ReadOptions options) {
    return FileScoring.readCorpus(context, Json.name(table), "", options);
  }

  /** The same for a table in memory: the cells of each column, by its name. */
  public Corpus corpusOf(Map<String, List<String>> table, ReadOptions options) {
    return FileScoring.corpusOf(context, table, options);
  }

  /**
   * The leaderboard of {@code results}, such as <code>results/{system}/{set}.jsonl</code>, as JSON.
   * {@code references} has <code>{set}</code> too, or is empty if each result has both texts.
   */
  public String scoreLeaderboard(String results, String references, ReadOptions options) {
    return FileScoring.scoreLeaderboard(context, results, references, options);
  }

  /** Makes an empty evaluation that scores as this scorer does. Close it too. */
  public Evaluation newEvaluation(Analysis analysis) {
    return newEvaluationFromJson(analysis.toString());
  }

  /** As {@link #newEvaluation}, from a JSON object such as a report's {@code analysis}. */
  public Evaluation newEvaluationFromJson(String analysis) {
    try (Call call = context.pairCall()) {
      call.frame.begin(1);
      call.frame.add(analysis, "analysis", -1);
      return new Evaluation(Native.evaluationNew(call.target, call.frame.address()));
    }
  }

  /** Makes an empty stream that scores as this scorer does. Close it too. */
  public ResultStream newStream() {
    try (Call call = context.pairCall()) {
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
}
