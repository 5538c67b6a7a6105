package werscore;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The native calls behind the methods of {@link Scorer} for alignments. */
final class Aligning {
  private Aligning() {}

  static Alignment align(Context context, String reference, String hypothesis) {
    try (Call call = context.pairCall()) {
      long frame = Pack.texts(call.frame, reference, hypothesis);
      long alignment = Native.align(call.target, call.job, frame);
      return Alignment.ofTexts(alignment, call.frame, reference, hypothesis);
    } catch (WerscoreException failure) {
      throw failure.locate(item -> reference, item -> hypothesis);
    }
  }

  static Alignment align(Context context, int[] reference, int[] hypothesis) {
    try (Call call = context.pairCall()) {
      long frame = Pack.ids(call.frame, reference, hypothesis);
      return Alignment.ofItems(Native.alignIds(call.target, call.job, frame), call.frame);
    }
  }

  static Alignment alignTokens(Context context, byte[][] reference, byte[][] hypothesis) {
    try (Call call = context.pairCall()) {
      long frame = Pack.tokens(call.frame, reference, hypothesis);
      long alignment = Native.alignTokens(call.target, call.job, frame, reference.length);
      return Alignment.ofItems(alignment, call.frame);
    }
  }

  static BatchAlignment alignBatch(
      Context context, List<String> references, List<String> hypotheses, Run.Option... options) {
    // Copies, since spans are read later and the caller's lists may have changed by then.
    List<String> left = new ArrayList<>(references);
    List<String> right = new ArrayList<>(hypotheses);
    int flags = Run.Option.flags(options);
    boolean spans = Arrays.asList(options).contains(Run.Option.SPANS);
    try (Call call = context.batchCall()) {
      Pack.textBatch(call.frame, left, right);
      long batch = Native.alignPacked(call.target, call.job, call.frame.address(), flags);
      return spans
          ? new BatchAlignment(batch, call.frame, left, right)
          : new BatchAlignment(batch, call.frame);
    } catch (WerscoreException failure) {
      throw failure.locate(left::get, right::get);
    }
  }

  static BatchAlignment alignBatch(
      Context context, int[][] references, int[][] hypotheses, Run.Option... options) {
    int flags = Run.Option.flags(options);
    try (Call call = context.batchCall()) {
      Pack.idBatch(call.frame, references, hypotheses);
      long batch = Native.alignPackedIds(call.target, call.job, call.frame.address(), flags);
      return new BatchAlignment(batch, call.frame);
    }
  }

  static BatchAlignment alignBatchTokens(
      Context context, byte[][][] references, byte[][][] hypotheses, Run.Option... options) {
    int flags = Run.Option.flags(options);
    try (Call call = context.batchCall()) {
      long[] sides = Pack.tokenBatch(call.frame, references, hypotheses);
      long batch =
          Native.alignPackedTokens(call.target, call.job, call.frame.address(), sides, flags);
      return new BatchAlignment(batch, call.frame);
    }
  }
}
