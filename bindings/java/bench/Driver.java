import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import werscore.Analysis;
import werscore.Config;
import werscore.Counts;
import werscore.Evaluation;
import werscore.Metadata;
import werscore.Scorer;

/**
 * Times the binding on a file of alternating reference and hypothesis lines. Prints the best
 * seconds as one batch and as single pairs, then S, D and I. With {@code add} after the file, it
 * prints the best seconds as single pairs and as single adds with an id and two fields, and their
 * ratio.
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
      double single = best(() -> oneByOne(scorer, references, hypotheses), total);
      if (args.length > 1 && args[1].equals("add")) {
        List<String> ids = IntStream.range(0, references.size()).mapToObj(i -> "u" + i).toList();
        double add = best(() -> addOneByOne(scorer, ids, references, hypotheses), total);
        System.out.println(single + " " + add + " " + add / single);
        return;
      }
      double batch = best(() -> scorer.scoreBatch(references, hypotheses), total);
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

  /** As a service that keeps only sums does, with the making of each utterance's metadata. */
  private static Counts addOneByOne(
      Scorer scorer, List<String> ids, List<String> references, List<String> hypotheses) {
    Analysis sums = Analysis.DEFAULT.slices(List.of("tenant", "model")).draws(0).top(0);
    try (Evaluation evaluation = scorer.newEvaluation(sums)) {
      for (int i = 0; i < references.size(); i++) {
        Map<String, String> fields =
            Map.of("tenant", i % 3 == 0 ? "acme" : "globex", "model", i % 2 == 0 ? "v1" : "v2");
        evaluation.add(
            references.get(i), hypotheses.get(i), Metadata.NONE.id(ids.get(i)).fields(fields));
      }
      return evaluation.totals();
    }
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
