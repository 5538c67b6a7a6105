package werscore;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;

/**
 * The functions of the shim in jni/. Handles and frames are addresses. Text crosses as UTF-8 bytes,
 * since JNI's own string functions mangle NUL and code points past U+FFFF.
 */
final class Native {
  static {
    Loader.load();
  }

  private Native() {}

  /** The shim calls this to raise a C error. */
  static void fail(int status, byte[] message, byte[] detail, long item, int side, long offset) {
    throw new WerscoreException(
        WerscoreException.Status.of(status),
        new String(message, UTF_8),
        new String(detail, UTF_8),
        (int) item,
        WerscoreException.Side.values()[side],
        (int) offset);
  }

  static native byte[] version();

  static native byte[] features();

  static native ByteBuffer reallocate(long address, int used, int capacity);

  static native long address(ByteBuffer buffer);

  static native void free(long address);

  static native long contextNew(byte[] config, int threads);

  static native byte[] contextConfig(long context);

  static native byte[] contextSignature(long context);

  static native void contextFree(long context);

  static native void score(long context, long job, long frame);

  static native void scoreTokens(long context, long job, long frame, int referenceLength);

  static native void scoreIds(long context, long job, long frame);

  static native void scorePacked(long context, long job, long frame, long each);

  static native void scorePackedIds(long context, long job, long frame, long each);

  static native void scoreNbest(long context, long job, long frame, long each);

  static native void scoreNbestIds(long context, long job, long frame, long each);

  static native void scoreNbestLists(long context, long job, long frame, long each, long oracles);

  static native void scorePartial(long context, long job, long frame);

  static native void scorePartialTokens(long context, long job, long frame, int referenceLength);

  static native void scorePartialIds(long context, long job, long frame);

  static native void allPairs(long context, long job, long frame, long errors);

  static native void allPairsTokens(long context, long job, long frame, long errors);

  static native void allPairsIds(long context, long job, long frame, long errors);

  static native byte[] normalize(long context, long frame);

  static native byte[] readings(long context, long frame);

  static native double rate(
      long hits,
      long substitutions,
      long deletions,
      long insertions,
      long utterances,
      long wrongUtterances,
      int metric);

  static native long align(long context, long job, long frame);

  static native long alignTokens(long context, long job, long frame, int referenceLength);

  static native long alignIds(long context, long job, long frame);

  static native int[] alignmentEdits(long alignment);

  static native void alignmentCounts(long alignment, long frame);

  static native byte[] alignmentReference(long alignment);

  static native byte[] alignmentHypothesis(long alignment);

  static native void alignmentFree(long alignment);

  static native long alignPacked(long context, long job, long frame, int flags);

  static native long alignPackedTokens(long context, long job, long frame, long[] sides, int flags);

  static native long alignPackedIds(long context, long job, long frame, int flags);

  static native int[] batchAlignmentRuns(long batch);

  static native long[] batchAlignmentRowSplits(long batch);

  static native void batchAlignmentCounts(long batch, long frame, long each);

  static native void batchAlignmentFree(long batch);

  static native long latticeNew(long frame, int start, int epsilon);

  static native void scoreLattice(long context, long job, long frame, long lattice);

  static native int[] oraclePath(long context, long job, long frame, long lattice);

  static native void latticeFree(long lattice);

  static native long evaluationNew(long context, long frame);

  static native void evaluationAddFields(
      long evaluation,
      long job,
      long frame,
      boolean hasAudio,
      double audioSeconds,
      boolean hasProcessing,
      double processingSeconds);

  static native long evaluationAddAligned(long evaluation, long job, long frame);

  static native void evaluationAddPacked(long evaluation, long job, long frame, long each);

  static native void evaluationAddPackedTokens(
      long evaluation, long job, long frame, long[] sides, long metadata, long each);

  static native void evaluationAddPackedIds(
      long evaluation, long job, long frame, long metadata, long each);

  static native void evaluationSkip(long evaluation, long rows);

  static native void evaluationMerge(long into, long from);

  static native void evaluationTotals(long evaluation, long frame);

  static native long evaluationTake(long evaluation);

  static native byte[] evaluationSave(long evaluation);

  static native long evaluationLoad(byte[] state, int threads);

  static native byte[] evaluationReport(long evaluation, long job);

  static native byte[] compare(long[] evaluations, long job);

  static native void evaluationFree(long evaluation);

  static native long streamNew(long context);

  static native void streamPush(long stream, long frame, double seconds, boolean isFinal);

  static native void streamSetReference(long stream, long frame);

  static native void streamFinish(long stream, long job, long frame);

  static native void streamMerge(long into, long from);

  static native void streamTotals(long stream, long frame);

  static native long streamTake(long stream);

  static native byte[] streamSave(long stream);

  static native long streamLoad(byte[] state, int threads);

  static native byte[] streamReport(long stream, long job);

  static native void streamFree(long stream);

  static native byte[] meeting(long context, long job, long frame);

  static native byte[] scoreFiles(long context, long job, long frame);

  static native long corpusRead(long context, long frame);

  static native long corpusLength(long corpus);

  static native byte[] corpusSummary(long corpus);

  static native byte[] corpusRows(long corpus, int start, int count);

  static native byte[] evaluationAddCorpus(long evaluation, long corpus, long job);

  static native byte[] scoreLeaderboard(long context, long job, long frame);

  static native long corpusFromCells(long context, long frame, int columns, int rows);

  static native void corpusScore(long corpus, long job, long frame, long each);

  static native long corpusAlign(long corpus, int row);

  static native byte[] corpusText(long corpus, int row, int side);

  static native byte[] corpusExplain(long corpus);

  static native byte[] render(long frame);

  static native byte[] renderPage(long frame, long[] corpora);

  static native void corpusFree(long corpus);

  static native byte[] checkBaseline(long frame);

  static native long jobNew();

  static native void jobCancel(long job);

  static native double jobProgress(long job);

  static native void jobFree(long job);
}
