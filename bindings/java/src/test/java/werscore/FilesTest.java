package werscore;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import werscore.WerscoreException.Status;

class FilesTest {
  private static final ReadOptions LENIENT = ReadOptions.DEFAULT.missing(ReadOptions.Missing.EMPTY);
  private static final String TOTALS =
      "\"hits\":4,\"substitutions\":1,\"deletions\":2,\"insertions\":1,";

  @TempDir Path root;
  private final Scorer scorer = new Scorer();
  private Path said;
  private Path other;
  private Path heard;

  private Path folder(String name, String... texts) throws IOException {
    Path folder = Files.createDirectory(root.resolve(name));
    for (int i = 0; i < texts.length; i++) {
      Files.writeString(folder.resolve("clip" + i + ".txt"), texts[i]);
    }
    return folder;
  }

  private String score(Path reference, Path hypothesis, ReadOptions options) {
    return scorer.scoreFiles(reference, hypothesis, options, Analysis.DEFAULT);
  }

  private static void assertHolds(String json, String part) {
    assertTrue(json.contains(part), json);
  }

  private static void assertFails(Status status, Executable call) {
    assertEquals(status, assertThrows(WerscoreException.class, call).status());
  }

  @BeforeEach
  void write() throws IOException {
    said = folder("dit é 🎤", "Turn the lights on.", "Stop", "Play jazz");
    other = folder("语音", "Turn the light on.", "Stop", "Play jazz");
    heard = folder("heard", "turn the light on", "stop now");
  }

  @AfterEach
  void close() {
    scorer.close();
  }

  @Test
  void oneCallScoresFoldersOrATable() throws IOException {
    assertFails(Status.INVALID_FILE, () -> score(said, heard, ReadOptions.DEFAULT));
    assertHolds(score(said, heard, LENIENT), TOTALS);
    assertHolds(score(said, heard, LENIENT), "\"scored_as_empty\":1");
    assertHolds(
        score(said, heard, LENIENT.alsoRef(List.of(other))), "\"hits\":5,\"substitutions\":0,");
    Path table = Files.writeString(root.resolve("both.csv"), "reference,hypothesis\ngo on,go\n");
    assertHolds(scorer.scoreFiles(table, ReadOptions.DEFAULT, Analysis.DEFAULT), "\"rate\":0.5,");
  }

  @Test
  void corpusIsAddedToAnEvaluation() {
    Corpus corpus = scorer.readCorpus(said, heard, LENIENT);
    try (corpus;
        Evaluation evaluation = scorer.newEvaluation(Analysis.DEFAULT)) {
      assertEquals(3, corpus.size());
      assertHolds(corpus.summary(), "\"format\":\"folder\"");
      assertHolds(
          corpus.rows(2, 5), "[{\"id\":\"clip2\",\"reference\":\"Play jazz\",\"hypothesis\":null");
      assertHolds(evaluation.addCorpus(corpus), "\"scored_as_empty\":1");
      assertHolds(evaluation.report(), TOTALS);
    }
    assertThrows(IllegalStateException.class, corpus::size);
  }

  @Test
  void baselineIsChecked() {
    String worse = score(said, heard, LENIENT);
    String perfect = score(said, said, LENIENT);
    assertEquals(Optional.empty(), Evaluation.checkBaseline(perfect, worse));
    assertEquals(
        Optional.of("WER 57.14% (4 errors) is above the 0.00% (0) of the baseline"),
        Evaluation.checkBaseline(worse, perfect));
    assertFails(
        Status.INVALID_ARGUMENT,
        () -> Evaluation.checkBaseline(worse, score(other, other, LENIENT)));
  }

  /** The library refuses a key or a format that it does not know before it looks for the files. */
  @Test
  void everyOptionIsKnown() {
    Path absent = root.resolve("absent");
    ReadOptions options =
        ReadOptions.DEFAULT
            .encoding("gbk")
            .refEncoding("gbk")
            .hypEncoding("gbk")
            .rowsKey("k")
            .idPattern("a")
            .joinBy("j")
            .refColumn("r")
            .hypColumn("h")
            .idColumn("i")
            .durationColumn("d")
            .processingColumn("p")
            .metadata(List.of(absent))
            .utt2spk(absent)
            .speakerFromId("")
            .utteranceKeywords(Map.of("names", absent))
            .plainBraces(true);
    for (ReadOptions.Format format : ReadOptions.Format.values()) {
      ReadOptions all = options.format(format).refFormat(format).hypFormat(format);
      assertFails(Status.INVALID_FILE, () -> scorer.readCorpus(absent, all));
    }
  }
}
