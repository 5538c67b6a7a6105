import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import werscore.Config;
import werscore.Counts;
import werscore.Scorer;

/**
 * Times the binding on a file of alternating reference and hypothesis lines. Prints the best
 * seconds as one batch and as single pairs, then S, D and I.
 */
final class Driver {
  /** Long enough for the JIT to finish, and for the heap to be touched. */
  private static final long NANOS_PER_ROUTE = 1_500_000_000L;

  private Driver() {}

  public static void main(String[] args) throws IOException {
    List<String> lines = Files.readAllLines(Path.of(args[0]));
    List<String> references = new ArrayList<>();
    List<String> hypotheses = new ArrayList<>();
    for (int i = 0; i < lines.size(); i += 2) {
      references.add(lines.get(i));
      hypotheses.add(lines.get(i + 1));
    }
    try (Scorer scorer = new Scorer(Config.DEFAULT.preset(Config.Preset.RAW), 1)) {
      Counts total = scorer.scoreBatch(references, hypotheses);
      double batch = best(() -> scorer.scoreBatch(references, hypotheses), total);
      double single = best(() -> oneByOne(scorer, references, hypotheses), total);
      System.out.println(
          batch
              + " "
              + single
              + " "
              + total.substitutions()
              + " "
              + total.deletions()
              + " "
              + total.insertions());
    }
  }

  private static Counts oneByOne(Scorer scorer, List<String> references, List<String> hypotheses) {
    Counts total = Counts.ZERO;
    for (int i = 0; i < references.size(); i++) {
      total = total.plus(scorer.score(references.get(i), hypotheses.get(i)));
    }
    return total;
  }

  private static double best(Supplier<Counts> pass, Counts expected) {
    long best = Long.MAX_VALUE;
    for (long first = System.nanoTime(); System.nanoTime() - first < NANOS_PER_ROUTE; ) {
      long start = System.nanoTime();
      Counts counts = pass.get();
      best = Math.min(best, System.nanoTime() - start);
      if (!counts.equals(expected)) {
        throw new AssertionError(counts + " differs from " + expected);
      }
    }
    return best / 1e9;
  }
}
