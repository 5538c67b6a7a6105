package werscore;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import werscore.report.Leaderboard;

class RenderingTest {
  private static final Map<String, List<String>> TABLE =
      Map.of("text", List.of("Go on", "Stop"), "hyp", List.of("go in", "stop"));

  @Test
  void aTableInMemoryIsScoredAndShown() {
    try (Scorer scorer = new Scorer();
        Corpus corpus = scorer.corpusOf(TABLE, ReadOptions.DEFAULT);
        Evaluation evaluation = scorer.newEvaluation(Analysis.DEFAULT)) {
      assertEquals(scorer.scoreEach(TABLE.get("text"), TABLE.get("hyp")), corpus.score());
      assertEquals(scorer.align("Go on", "go in"), corpus.align(0));
      assertThrows(WerscoreException.class, () -> corpus.align(-1));
      assertTrue(corpus.explain().contains("\"step\":\"case\",\"forgiven\":2"));
      assertEquals(
          "REF: go on\nHYP: go in\n        S\n\n",
          Rendering.render(corpus.align(0), RenderOptions.DEFAULT));

      evaluation.addCorpus(corpus);
      String report = evaluation.report();
      assertTrue(Rendering.render(report, RenderOptions.DEFAULT).startsWith("WER 33.33%"));
      assertTrue(
          Rendering.page(report, RenderOptions.DEFAULT.title("Signals"), corpus)
              .contains("<title>Signals"));
      assertThrows(WerscoreException.class, () -> Rendering.page(report, RenderOptions.DEFAULT));
    }
  }

  @Test
  void aLeaderboardIsReadAndShown(@TempDir Path root) throws IOException {
    Files.writeString(root.resolve("old-dev.csv"), "text,hyp\ngo on,go in");
    Files.writeString(root.resolve("new-test.csv"), "text,hyp\ngo on,go on");
    try (Scorer scorer = new Scorer()) {
      String board = scorer.scoreLeaderboard(root + "/{system}-{set}.csv", "", ReadOptions.DEFAULT);
      assertEquals(0.5, Leaderboard.fromJson(board).systems().get(1).rates().get("dev"));
      String table =
          Rendering.render(board, RenderOptions.DEFAULT.style(RenderOptions.Style.MARKDOWN));
      assertTrue(table.contains("| old | none | 50.00 | missing |"), table);
    }
  }
}
