package werscore;

import java.util.List;

/** The native calls behind the methods of {@link Scorer} for the counts of pairs. */
final class Counting {
  private Counting() {}

  static Counts score(Context context, String reference, String hypothesis) {
    try (Call call = context.pairCall()) {
      Native.score(call.target, call.job, Pack.texts(call.frame, reference, hypothesis));
      return call.frame.total();
    } catch (WerscoreException failure) {
      throw failure.locate(item -> reference, item -> hypothesis);
    }
  }

  static Counts score(Context context, int[] reference, int[] hypothesis) {
    try (Call call = context.pairCall()) {
      Native.scoreIds(call.target, call.job, Pack.ids(call.frame, reference, hypothesis));
      return call.frame.total();
    }
  }

  static Counts scoreTokens(Context context, byte[][] reference, byte[][] hypothesis) {
    try (Call call = context.pairCall()) {
      long frame = Pack.tokens(call.frame, reference, hypothesis);
      Native.scoreTokens(call.target, call.job, frame, reference.length);
      return call.frame.total();
    }
  }

  static Counts scoreBatch(Context context, List<String> references, List<String> hypotheses) {
    try (Call call = context.batchCall()) {
      Pack.textBatch(call.frame, references, hypotheses);
      Native.scorePacked(call.target, call.job, call.frame.address(), 0);
      return call.frame.total();
    } catch (WerscoreException failure) {
      throw failure.locate(references::get, hypotheses::get);
    }
  }

  static Counts scoreBatch(Context context, int[][] references, int[][] hypotheses) {
    try (Call call = context.batchCall()) {
      Pack.idBatch(call.frame, references, hypotheses);
      Native.scorePackedIds(call.target, call.job, call.frame.address(), 0);
      return call.frame.total();
    }
  }

  static List<Counts> scoreEach(Context context, List<String> references, List<String> hypotheses) {
    try (Call call = context.batchCall()) {
      return call.each(Pack.textBatch(call.frame, references, hypotheses), Native::scorePacked);
    } catch (WerscoreException failure) {
      throw failure.locate(references::get, hypotheses::get);
    }
  }

  static List<Counts> scoreEach(Context context, int[][] references, int[][] hypotheses) {
    try (Call call = context.batchCall()) {
      return call.each(Pack.idBatch(call.frame, references, hypotheses), Native::scorePackedIds);
    }
  }
}
