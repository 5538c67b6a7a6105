package werscore;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.Gson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import werscore.WerscoreException.Side;
import werscore.WerscoreException.Status;

class ScorerTest {
  @AutoClose private final Scorer scorer = new Scorer();

  private static WerscoreException fails(Status status, Executable call) {
    WerscoreException error = assertThrows(WerscoreException.class, call);
    assertEquals(status, error.status());
    return error;
  }

  @Test
  void brokenMarkupHasItsOwnStatus() {
    try (Scorer marked = new Scorer(Config.DEFAULT.alternatives(true))) {
      WerscoreException failure =
          assertThrows(WerscoreException.class, () -> marked.score("a { b / c", "a b"));
      assertEquals(WerscoreException.Status.INVALID_MARKUP, failure.status());
      assertTrue(failure.getMessage().contains("byte 2"));
    }
  }

  @Test
  void brokenMarkupIsAtAnIndexOfItsOwnString() {
    // The brace is byte 8 and char 5.
    String broken = "é 🙂 { b";
    String sound = "a sound text";
    List<String> sounds = List.of(sound, sound);
    List<String> oneBroken = List.of(sound, broken);
    try (Scorer marked = new Scorer(Config.DEFAULT.alternatives(true));
        Evaluation evaluation = marked.newEvaluation(Analysis.DEFAULT);
        ResultStream stream = marked.newStream()) {
      List<Executable> calls =
          List.of(
              () -> marked.score(broken, sound),
              () -> marked.score(sound, broken),
              () -> marked.align(sound, broken),
              () -> marked.scoreBatch(oneBroken, sounds),
              () -> marked.scoreEach(sounds, oneBroken),
              () -> marked.scoreNbest(broken, sounds),
              () -> marked.scoreNbest(sound, oneBroken),
              () -> evaluation.add(sound, broken, Metadata.NONE),
              () -> stream.pushFinal("u", broken, 1));
      for (Executable call : calls) {
        assertEquals(5, fails(Status.INVALID_MARKUP, call).offset());
      }
    }
  }

  @Test
  void failuresNameTheirSide() {
    try (Scorer marked = new Scorer(Config.DEFAULT.alternatives(true))) {
      List<String> sound = List.of("a", "a");
      List<String> broken = List.of("a", "a {");
      WerscoreException failure =
          fails(Status.INVALID_MARKUP, () -> marked.scoreEach(sound, broken));
      assertEquals(Side.HYPOTHESIS, failure.side());
      assertEquals("item 1, " + failure.detail(), failure.getMessage());
      assertEquals(
          Side.REFERENCE, fails(Status.INVALID_MARKUP, () -> marked.score("{", "")).side());
      assertEquals(
          Side.HYPOTHESIS, fails(Status.INVALID_TEXT, () -> marked.score("", "\ud83d")).side());
      assertEquals(
          Side.NONE, fails(Status.INVALID_ARGUMENT, () -> marked.scoreNbest("", List.of())).side());
    }
  }

  @Test
  void versionIsTheCrates() throws IOException {
    Path manifest = Path.of(System.getProperty("checkout"), "Cargo.toml");
    assertTrue(Files.readAllLines(manifest).contains("version = \"" + Scorer.version() + "\""));
  }

  @Test
  void ratesFollowTheirFormulas() {
    Counts counts = new Counts(10, 3, 2, 1, 7, 4);
    double wip = 10.0 / 15 * 10 / 14;
    assertEquals(6, counts.errors());
    assertEquals(15, counts.referenceLength());
    assertEquals(6.0 / 15, counts.errorRate());
    assertEquals(9.0 / 15, counts.rate(Metric.WRR), 1e-12);
    assertEquals(4.0 / 7, counts.rate(Metric.SER), 1e-12);
    assertEquals(6.0 / 16, counts.rate(Metric.MER), 1e-12);
    assertEquals(wip, counts.rate(Metric.WIP), 1e-12);
    assertEquals(1 - wip, counts.rate(Metric.WIL), 1e-12);
    assertEquals(Double.NaN, scorer.score("", "thanks").errorRate());
  }

  @Test
  void oracleIsTheFirstWithFewestErrors() {
    assertEquals(2, scorer.scoreNbest("a b c", List.of("x", "a", "a b", "b c")).oracle());
    assertEquals(1, scorer.scoreNbest(new int[] {1, 2}, new int[][] {{3}, {1, 2}, {}}).oracle());
  }

  @Test
  void tokensMayHoldAnyBytes() {
    byte[][] reference = {{-1}, {-2}, {}};
    byte[][] hypothesis = {{-1}, {-3}, {}};
    assertEquals(new Counts(2, 1, 0, 0, 1, 1), scorer.scoreTokens(reference, hypothesis));
  }

  @Test
  void largeBatchesKeepTheirOrder() {
    List<String> references =
        IntStream.range(0, 50_000).mapToObj(i -> "é𠮷 ".repeat(i % 7)).toList();
    List<Counts> each = scorer.scoreEach(references, Collections.nCopies(50_000, ""));
    for (int i = 0; i < references.size(); i++) {
      assertEquals(2 * (i % 7), each.get(i).deletions());
    }
    assertEquals(Counts.ZERO, scorer.scoreBatch(List.of(), List.of()));
  }

  @Test
  void optionsRefuseLoneSurrogates() {
    String bad = "a\ud83d";
    for (Config config :
        List.of(
            Config.DEFAULT.lang(bad),
            Config.DEFAULT.replace(Map.of(bad, "a")),
            Config.DEFAULT.replace(Map.of("a", bad)),
            Config.DEFAULT.ignoreWords(List.of(bad)),
            Config.DEFAULT.fillers(List.of(bad)),
            Config.DEFAULT.morphemeMarker(bad),
            Config.DEFAULT.punctuationMarks(bad))) {
      fails(Status.INVALID_TEXT, () -> new Scorer(config).close());
    }
  }

  @Test
  void readingsComeByPart() {
    try (Scorer spoken = Scorer.fromJson("{\"preset\": \"spoken\", \"lang\": \"en\"}", 1)) {
      assertEquals(
          List.of(List.of("", "um"), List.of("we're", "we are")), spoken.readings("Um, we're"));
      assertEquals(List.of(), spoken.readings(""));
    }
  }

  @Test
  void loneSurrogatesAreRefused() {
    for (String bad : List.of("🙂\ud83d", "ab\ude42", "ab\ude42\ud83d", "ab\ud83dc")) {
      assertEquals(2, fails(Status.INVALID_TEXT, () -> scorer.score("?", bad)).offset());
      fails(Status.INVALID_TEXT, () -> scorer.align(bad, ""));
      fails(Status.INVALID_TEXT, () -> scorer.normalize(bad));
      fails(Status.INVALID_TEXT, () -> scorer.scoreTokens(List.of(bad), List.of()));
      fails(Status.INVALID_TEXT, () -> scorer.scoreNbest("", List.of(bad)));
      fails(Status.INVALID_TEXT, () -> Scorer.fromJson(bad, 1));
      WerscoreException error =
          fails(Status.INVALID_TEXT, () -> scorer.scoreBatch(List.of("", ""), List.of("", bad)));
      assertEquals(1, error.item());
      assertEquals("hypothesis 1 has a lone surrogate at index 2", error.getMessage());
    }
  }

  @Test
  void badInputNamesItsCauseAndLeavesTheScorerUsable() {
    assertTrue(
        fails(Status.INVALID_CONFIG, () -> Scorer.fromJson("{\"𠮷\":1}", 1))
            .getMessage()
            .contains("𠮷"));
    fails(Status.INVALID_ARGUMENT, () -> new Scorer(Config.DEFAULT, -1));
    fails(Status.INVALID_ARGUMENT, () -> scorer.scoreBatch(List.of("a"), List.of()));
    fails(Status.INVALID_ARGUMENT, () -> scorer.scoreNbest("a", List.of()));
    int[][] tooLong = {{}, new int[4_000_001]};
    assertEquals(1, fails(Status.LIMIT_EXCEEDED, () -> scorer.scoreBatch(tooLong, tooLong)).item());
    List<String> tooMany = Collections.nCopies(Integer.MAX_VALUE, "a");
    fails(Status.LIMIT_EXCEEDED, () -> scorer.scoreBatch(tooMany, tooMany));
    assertThrows(NullPointerException.class, () -> scorer.score("a", null));
    assertEquals(1, scorer.score("a", "b").substitutions());
  }

  @Test
  void jobsReportProgressAndCancel() {
    List<String> texts = Collections.nCopies(1000, "a b");
    Job job = new Job();
    Scorer watched = scorer.withJob(job);
    assertEquals(0, job.progress());
    assertEquals(2000, watched.scoreBatch(texts, texts).hits());
    assertEquals(1, job.progress());
    job.cancel();
    fails(Status.CANCELLED, () -> watched.scoreBatch(texts, texts));
    job.close();
    job.close();
    job.cancel();
    assertThrows(IllegalStateException.class, job::progress);
    assertThrows(IllegalStateException.class, () -> watched.score("a", "a"));
    assertEquals(2000, scorer.scoreBatch(texts, texts).hits());
  }

  @Test
  void optionValuesSurviveAJsonParser() {
    Map<String, Object> value = Map.of("\"\\\n\0𠮷", List.of("a", true, 0.5));
    assertEquals(value, new Gson().fromJson(Json.write(value), Map.class));
  }
}
