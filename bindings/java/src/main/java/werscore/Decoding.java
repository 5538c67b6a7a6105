package werscore;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * The native calls behind the methods of {@link Scorer} for n-best lists, partial hypotheses and
 * lattices.
 */
final class Decoding {
  private Decoding() {}

  static Nbest scoreNbest(Context context, String reference, List<String> hypotheses) {
    try (Call call = context.pairCall()) {
      int count = Pack.textNbest(call.frame, reference, hypotheses);
      List<Counts> each = call.each(count, Native::scoreNbest);
      return new Nbest(call.frame.oracle(), each);
    } catch (WerscoreException failure) {
      throw failure.locate(item -> reference, hypotheses::get);
    }
  }

  static Nbest scoreNbest(Context context, int[] reference, int[][] hypotheses) {
    try (Call call = context.pairCall()) {
      int count = Pack.idNbest(call.frame, reference, hypotheses);
      List<Counts> each = call.each(count, Native::scoreNbestIds);
      return new Nbest(call.frame.oracle(), each);
    }
  }

  static List<Nbest> scoreNbestLists(
      Context context,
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
    try (Call call = context.batchCall()) {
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

  static Counts scorePartial(Context context, String reference, String hypothesis) {
    try (Call call = context.pairCall()) {
      Native.scorePartial(call.target, call.job, Pack.texts(call.frame, reference, hypothesis));
      return call.frame.total();
    } catch (WerscoreException failure) {
      throw failure.locate(item -> reference, item -> hypothesis);
    }
  }

  static Counts scorePartial(Context context, int[] reference, int[] hypothesis) {
    try (Call call = context.pairCall()) {
      Native.scorePartialIds(call.target, call.job, Pack.ids(call.frame, reference, hypothesis));
      return call.frame.total();
    }
  }

  static Counts scorePartialTokens(
      Context context, List<String> reference, List<String> hypothesis) {
    byte[][] said = Pack.encode(reference, "reference token");
    byte[][] heard = Pack.encode(hypothesis, "hypothesis token");
    try (Call call = context.pairCall()) {
      long frame = Pack.tokens(call.frame, said, heard);
      Native.scorePartialTokens(call.target, call.job, frame, said.length);
      return call.frame.total();
    }
  }

  static int[][] allPairs(Context context, List<String> hypotheses) {
    try (Call call = context.pairCall()) {
      return call.allPairs(Pack.textList(call.frame, hypotheses), Native::allPairs);
    } catch (WerscoreException failure) {
      throw failure.locate(hypotheses::get, hypotheses::get);
    }
  }

  static int[][] allPairs(Context context, int[][] hypotheses) {
    try (Call call = context.pairCall()) {
      return call.allPairs(Pack.idRows(call.frame, hypotheses), Native::allPairsIds);
    }
  }

  static int[][] allPairsTokens(Context context, List<List<String>> hypotheses) {
    try (Call call = context.pairCall()) {
      return call.allPairs(Pack.tokenList(call.frame, hypotheses), Native::allPairsTokens);
    }
  }

  static Counts scoreLattice(Context context, int[] reference, Lattice lattice) {
    long address = lattice.handle.acquire();
    try (Call call = context.pairCall()) {
      call.frame.begin(1);
      call.frame.add(reference);
      Native.scoreLattice(call.target, call.job, call.frame.address(), address);
      return call.frame.total();
    } finally {
      lattice.handle.release();
    }
  }

  static OraclePath oraclePath(Context context, int[] reference, Lattice lattice) {
    long address = lattice.handle.acquire();
    try (Call call = context.pairCall()) {
      call.frame.begin(1);
      call.frame.add(reference);
      int[] arcs = Native.oraclePath(call.target, call.job, call.frame.address(), address);
      return new OraclePath(call.frame.total(), arcs);
    } finally {
      lattice.handle.release();
    }
  }
}
