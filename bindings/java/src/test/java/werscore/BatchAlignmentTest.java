package werscore;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The runs of a batch, and evaluations of tokens and ids. */
class BatchAlignmentTest {
  private static final List<String> REFERENCES = List.of("é Bée, c", "d e");
  private static final List<String> HYPOTHESES = List.of("é x c", "");
  private static final int[][] SAID = {{7, 8, 9}, {1, 2}};
  private static final int[][] HEARD = {{7, 5, 9}, {}};
  private static final List<List<String>> LEFT = List.of(List.of("a", "b", "c"), List.of("d", "e"));
  private static final List<List<String>> RIGHT = List.of(List.of("a", "B", "c"), List.of());

  @Test
  void givesTheRunsOfEachPair() {
    try (Scorer scorer = new Scorer()) {
      for (BatchAlignment batch :
          List.of(
              scorer.alignBatch(REFERENCES, HYPOTHESES),
              scorer.alignBatch(SAID, HEARD),
              scorer.alignBatchTokens(LEFT, RIGHT))) {
        assertEquals(
            "[1 HIT 0..1 0..1, 1 SUBSTITUTION 1..2 1..2, 1 HIT 2..3 2..3]",
            batch.runs(0).toString());
        assertEquals("[2 DELETION 0..2 0..0]", batch.runs(1).toString());
        assertEquals(scorer.scoreEach(SAID, HEARD), batch.each());
        assertEquals(scorer.scoreBatch(SAID, HEARD), batch.total());
      }
      BatchAlignment errors =
          scorer.alignBatch(REFERENCES, HYPOTHESES, Run.Option.ERRORS_ONLY, Run.Option.SPANS);
      assertEquals("[1 SUBSTITUTION 2..5 2..3]", errors.runs(0).toString());
      assertEquals(0, scorer.alignBatch(List.of(), List.of()).size());
      assertThrows(WerscoreException.class, () -> scorer.alignBatchTokens(LEFT, List.of()));
    }
  }

  @Test
  void evaluatesTokensAndIds() {
    try (Scorer scorer = new Scorer();
        Evaluation evaluation = scorer.newEvaluation(Analysis.DEFAULT.slices(List.of("room")))) {
      Metadata hall = Metadata.NONE.fields(Map.of("room", "hall"));
      List<Metadata> both = List.of(hall, Metadata.NONE);
      assertEquals(1, evaluation.add(SAID[0], HEARD[0], hall).substitutions());
      assertEquals(1, evaluation.addTokens(List.of("a"), List.of("A"), hall).substitutions());
      assertEquals(scorer.scoreEach(SAID, HEARD), evaluation.addBatch(SAID, HEARD, both));
      assertEquals(scorer.scoreEach(SAID, HEARD), evaluation.addBatchTokens(LEFT, RIGHT, both));
      assertThrows(WerscoreException.class, () -> evaluation.addBatch(SAID, HEARD, List.of(hall)));
      String report = evaluation.report();
      assertTrue(report.contains("\"hits\":6,\"substitutions\":4,\"deletions\":4,"), report);
      assertTrue(report.contains("\"value\":\"hall\""), report);
    }
  }
}
