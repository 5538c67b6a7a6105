package werscore;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import werscore.WerscoreException.Status;
import werscore.report.LanguageScore;

/** What a service does with an evaluation or a stream while it runs. */
class LifeCycleTest {
  private static final Counts ONE_OF_TWO_WRONG = new Counts(1, 1, 0, 0, 1, 1);

  private final Scorer scorer = new Scorer(Config.DEFAULT, 1);

  @AfterEach
  void close() {
    scorer.close();
  }

  @Test
  void windowsTakenUnderLoadLoseNoRow() {
    int rows = 5000;
    try (Evaluation live = scorer.newEvaluation(Analysis.DEFAULT)) {
      CompletableFuture<Void> adding =
          CompletableFuture.runAsync(
              () -> {
                for (int i = 0; i < rows; i++) {
                  live.add("a b", "a c", Metadata.NONE.id("u" + i));
                }
              });
      Counts sum = Counts.ZERO;
      boolean last;
      do {
        last = adding.isDone();
        try (Evaluation window = live.take()) {
          sum = sum.plus(window.totals());
        }
      } while (!last);
      adding.join();
      assertEquals(new Counts(rows, rows, 0, 0, rows, rows), sum);
      assertEquals(Counts.ZERO, live.totals());
    }
  }

  @Test
  void addingDoesNotWaitForAReport() throws InterruptedException {
    try (Evaluation evaluation = scorer.newEvaluation(Analysis.DEFAULT.draws(1_000_000));
        Job job = new Job()) {
      // Unlike rows, so that the bootstrap has much to do.
      for (int i = 0; i < 2000; i++) {
        evaluation.add("a ".repeat(1 + i % 50), "b ".repeat(i / 50), Metadata.NONE.id("u" + i));
      }
      FutureTask<String> report = new FutureTask<>(evaluation.withJob(job)::report);
      Thread reporter = new Thread(report);
      reporter.start();
      while (!isInNativeReport(reporter) && !report.isDone()) {
        Thread.sleep(1);
      }
      assertEquals(ONE_OF_TWO_WRONG, evaluation.add("a b", "a c", Metadata.NONE.id("late")));
      job.cancel();
      // Had the add waited, the report would have ended before it was cancelled.
      Throwable end = assertThrows(ExecutionException.class, report::get).getCause();
      assertEquals(Status.CANCELLED, assertInstanceOf(WerscoreException.class, end).status());
    }
  }

  private static boolean isInNativeReport(Thread thread) {
    return Arrays.stream(thread.getStackTrace())
        .anyMatch(frame -> frame.getMethodName().equals("evaluationReport"));
  }

  @Test
  void everyWayOfAddingGivesTheSameReport() {
    Analysis analysis = Analysis.DEFAULT.slices(List.of("tenant+model", "lang"));
    Metadata metadata =
        Metadata.NONE
            .id("𠮷")
            .lang("de")
            .fields(Map.of("tenant", "é", "model", "v\"1"))
            .audioSeconds(2)
            .processingSeconds(0.5);
    try (Evaluation single = scorer.newEvaluation(analysis);
        Evaluation batch = scorer.newEvaluation(analysis);
        Evaluation aligned = scorer.newEvaluation(analysis)) {
      assertEquals(ONE_OF_TWO_WRONG, single.add("Él ve", "él va", metadata));
      batch.addBatch(List.of("Él ve"), List.of("él va"), List.of(metadata));
      Alignment alignment = aligned.addAligned("Él ve", "él va", metadata);
      assertEquals(ONE_OF_TWO_WRONG, alignment.counts());
      assertEquals(new Span(3, 5), alignment.edits().get(1).reference());
      assertEquals(batch.report(), single.report());
      assertEquals(batch.report(), aligned.report());
      assertEquals(0.25, single.typedReport().timing().realTimeFactor());

      Metadata endless = metadata.id("b").audioSeconds(Double.NaN);
      assertEquals(
          Status.INVALID_ARGUMENT,
          assertThrows(WerscoreException.class, () -> single.add("a", "a", endless)).status());
    }
  }

  @Test
  void eachRowIsScoredInItsLanguage() {
    try (Evaluation evaluation = scorer.newEvaluation(Analysis.DEFAULT)) {
      // Only in Turkish is the small form of I without a dot.
      assertEquals(0, evaluation.add("KIZ", "kız", Metadata.NONE.lang("tr")).errors());
      assertEquals(1, evaluation.add("KIZ", "kız", Metadata.NONE.lang("en")).errors());
      List<LanguageScore> languages = evaluation.typedReport().languages();
      assertEquals(List.of("en", "tr"), languages.stream().map(LanguageScore::lang).toList());
    }
  }

  @Test
  void aRetryIsRefusedUnlessTheAnalysisAllowsIt() {
    assertEquals(
        Status.REPEATED_ID,
        assertThrows(WerscoreException.class, () -> addTwice(Analysis.DEFAULT)).status());
    assertEquals(1, addTwice(Analysis.DEFAULT.repeats(Analysis.Repeats.FIRST)));
    assertEquals(2, addTwice(Analysis.DEFAULT.repeats(Analysis.Repeats.BOTH)));
  }

  private long addTwice(Analysis analysis) {
    try (Evaluation evaluation = scorer.newEvaluation(analysis)) {
      evaluation.add("a", "a", Metadata.NONE.id("u"));
      evaluation.add("a", "a", Metadata.NONE.id("u"));
      return evaluation.totals().utterances();
    }
  }

  @Test
  void streamsAreFinishedTakenAndMerged() {
    try (ResultStream live = scorer.newStream();
        ResultStream replica = scorer.newStream();
        Job job = new Job()) {
      Map.of("u", live, "v", replica)
          .forEach(
              (id, stream) -> {
                stream.setReference(id, "a b", StreamTimes.NONE);
                stream.pushFinal(id, "a c", 1);
              });
      live.finish("u");
      replica.finish("v", job);
      assertEquals(
          Status.REPEATED_ID,
          assertThrows(WerscoreException.class, () -> live.pushFinal("u", "a", 2)).status());
      assertEquals(ONE_OF_TWO_WRONG, live.totals());
      try (ResultStream window = live.take()) {
        window.merge(replica);
        assertEquals(ONE_OF_TWO_WRONG.plus(ONE_OF_TWO_WRONG), window.typedReport().totals());
      }
      assertEquals(Counts.ZERO, live.totals());
    }
  }

  @Test
  void theLibraryNamesItsFeatures() {
    assertTrue(Scorer.features().containsAll(List.of("reports", "threads")));
    assertFalse(Scorer.features().contains(""));
  }
}
