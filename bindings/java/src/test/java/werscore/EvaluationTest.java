package werscore;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import werscore.WerscoreException.Status;

class EvaluationTest {
  /** The scorer is closed first, so that every test also shows that the evaluation keeps it. */
  private static Evaluation evaluate(Analysis analysis) {
    try (Scorer scorer = new Scorer(Config.DEFAULT.lang("en"), 2)) {
      return scorer.newEvaluation(analysis);
    }
  }

  private static ResultStream stream() {
    try (Scorer scorer = new Scorer()) {
      return scorer.newStream();
    }
  }

  /** Follows a path of keys and indices into a report. */
  private static JsonElement at(String report, Object... path) {
    JsonElement value = JsonParser.parseString(report);
    for (Object step : path) {
      value =
          step instanceof String key
              ? value.getAsJsonObject().get(key)
              : value.getAsJsonArray().get((int) step);
    }
    return value;
  }

  private static double number(String report, Object... path) {
    return at(report, path).getAsDouble();
  }

  private static WerscoreException refused(Status status, Executable call) {
    WerscoreException failure = assertThrows(WerscoreException.class, call);
    assertEquals(status, failure.status());
    return failure;
  }

  @Test
  void everyOptionReachesTheReport() {
    Analysis analysis =
        Analysis.DEFAULT
            .slices(List.of("speaker"))
            .block("utterance")
            .draws(100)
            .seed(7)
            .confidence(0.9)
            .top(3)
            .longRun(4)
            .keywords(Map.of("drugs", List.of("pills")))
            .classes(List.of(Analysis.WordClass.values()))
            .weights(Map.of("take", 2.5))
            .repeats(Analysis.Repeats.FIRST)
            .notes(Map.of("set", "🎙"));
    String expected =
        """
        {"slices": ["speaker"], "block": "utterance", "draws": 100, "seed": 7, "confidence": 0.9,
         "top": 3, "long_run": 4, "keywords": {"drugs": ["pills"]},
         "classes": ["numbers", "negations"], "weights": {"take": 2.5}, "repeats": "first",
         "notes": {"set": "🎙"}}
        """;
    try (Evaluation evaluation = evaluate(analysis)) {
      assertEquals(at(expected), at(evaluation.report(), "analysis"));
    }
  }

  /** One substitution and one insertion in 4 words, against the insertion alone. */
  @Test
  void rowsAreAddedMergedAndCompared() {
    Analysis analysis = Analysis.DEFAULT.slices(List.of("speaker"));
    Metadata ann =
        Metadata.NONE
            .id("a")
            .fields(Map.of("speaker", "ann"))
            .keywords(Map.of("dose", List.of("ten")))
            .audioSeconds(2)
            .processingSeconds(0.5);
    Metadata bob = Metadata.NONE.id("b").fields(Map.of("speaker", "bob"));
    try (Evaluation before = evaluate(analysis);
        Evaluation after = evaluate(analysis);
        Evaluation both = evaluate(analysis)) {
      List<Counts> each =
          before.addBatch(
              List.of("Take ten pills.", "stop"),
              List.of("take two pills", "stop now"),
              List.of(ann, bob));
      assertEquals(List.of(new Counts(2, 1, 0, 0, 1, 1), new Counts(1, 0, 0, 1, 1, 1)), each);
      assertEquals(3, after.add("Take ten pills.", "take ten pills", ann).hits());
      both.add("stop", "stop now", bob);
      after.merge(both);
      before.skip(3);

      String report = before.report();
      assertEquals(0.5, number(report, "rate"));
      assertEquals(3, number(report, "rows", "skipped"));
      assertEquals(1.0 / 3, number(report, "slices", "speaker", 0, "rate"));
      assertEquals(1, number(report, "keywords", "dose", "biased", "error_rate"));
      assertEquals(0.25, number(report, "timing", "real_time_factor"));
      assertEquals(-0.25, number(before.compare(after), "differences", 0, "overall", "difference"));
      refused(Status.INVALID_ARGUMENT, () -> before.compare(both));
    }
  }

  @Test
  void errorsGoToTheirReferenceSegments() {
    List<ReferenceSegment> turns =
        List.of(
            ReferenceSegment.of(10, Map.of("speaker", "ann")),
            ReferenceSegment.of(14, Map.of("speaker", "bob")));
    try (Evaluation evaluation = evaluate(Analysis.DEFAULT.slices(List.of("speaker")))) {
      evaluation.add("café open yes", "café shut yes", Metadata.NONE.segments(turns));
      String report = evaluation.report();
      assertEquals(0.5, number(report, "slices", "speaker", 0, "rate"));
      assertEquals(0, number(report, "slices", "speaker", 1, "rate"));
    }
  }

  @Test
  void aFailedCallAddsNothing() {
    try (Evaluation evaluation = evaluate(Analysis.DEFAULT);
        Job job = new Job()) {
      List<String> texts = List.of("a", "b");
      List<Metadata> metadata = List.of(Metadata.NONE, Metadata.NONE.audioSeconds(Double.NaN));
      assertEquals(
          1,
          refused(Status.INVALID_ARGUMENT, () -> evaluation.addBatch(texts, texts, metadata))
              .item());
      refused(Status.INVALID_ARGUMENT, () -> evaluation.addBatch(texts, texts, List.of()));
      refused(Status.INVALID_TEXT, () -> evaluation.add("a", "a", Metadata.NONE.id("\ud800")));
      refused(Status.INVALID_ARGUMENT, () -> evaluation.merge(evaluation));
      refused(Status.INVALID_ARGUMENT, () -> evaluation.skip(-1));
      job.cancel();
      refused(Status.CANCELLED, () -> evaluation.withJob(job).add("a", "a", Metadata.NONE));
      assertEquals(0, number(evaluation.report(), "rows", "scored"));
    }
    refused(Status.INVALID_CONFIG, () -> evaluate(Analysis.DEFAULT.confidence(95)));
  }

  @Test
  void aStreamGivesStabilityAndDelays() {
    try (ResultStream stream = stream()) {
      StreamTimes times =
          StreamTimes.NONE.wordEnds(0.25, 0.75, 1.25).audioSeconds(2).processingSeconds(0.5);
      stream.setReference("a", "Play some jazz.", times);
      stream.pushPartial("a", "play sum", 1);
      stream.pushFinal("a", "play some jazz now", 2.5);
      refused(Status.INVALID_ARGUMENT, () -> stream.pushPartial("a", "play", 3));

      String report = stream.report();
      assertEquals(1.0 / 3, number(report, "rate"));
      assertEquals(0.25, number(report, "stability", "withdrawn_rate"));
      // The three words stood 1 - 0.25, 2.5 - 0.75 and 2.5 - 1.25 seconds after their ends.
      assertEquals(1.25, number(report, "delays", "word", "p50"));
      assertEquals(0.25, number(report, "timing", "real_time_factor"));
    }
  }

  @Test
  void closeRacesWithCalls() throws Exception {
    ExecutorService threads = Executors.newCachedThreadPool();
    try {
      for (int round = 0; round < 20; round++) {
        raceToClose(threads);
      }
    } finally {
      threads.shutdownNow();
    }
  }

  private static void raceToClose(ExecutorService threads) throws Exception {
    Evaluation a = evaluate(Analysis.DEFAULT);
    Evaluation b = evaluate(Analysis.DEFAULT);
    Evaluation c = evaluate(Analysis.DEFAULT.draws(0));
    ResultStream stream = stream();
    List<IntConsumer> calls =
        List.of(
            i -> a.merge(b),
            i -> b.merge(a),
            i -> a.compare(b, a),
            i -> c.add("a", "b", Metadata.NONE),
            i -> c.skip(1),
            i -> c.report(),
            i -> stream.pushFinal("u" + i, "a", 1),
            i -> stream.setReference("u" + i, "a", StreamTimes.NONE),
            i -> stream.report());
    CountDownLatch started = new CountDownLatch(calls.size());
    List<Future<?>> callers = new ArrayList<>();
    for (IntConsumer call : calls) {
      callers.add(threads.submit(() -> callUntilClosed(call, started)));
    }
    started.await();
    for (AutoCloseable handle : List.of(b, a, c, stream, b, a, c, stream)) {
      handle.close();
    }
    for (Future<?> caller : callers) {
      caller.get();
    }
  }

  private static void callUntilClosed(IntConsumer call, CountDownLatch started) {
    started.countDown();
    assertThrows(
        IllegalStateException.class,
        () -> {
          for (int i = 0; ; i++) {
            call.accept(i);
          }
        });
  }
}
