package werscore;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import werscore.WerscoreException.Status;

class SavedStateTest {
  private static final Path FIXTURE = Path.of(System.getProperty("checkout"), "tests/data/state-1");

  private static Evaluation shard(int shard, int shards) throws IOException {
    return SaveShard.evaluate(
        FIXTURE.resolve("rows.tsv"), FIXTURE.resolve("analysis.json"), shard, shards);
  }

  private static byte[] serialize(Object value) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream output = new ObjectOutputStream(bytes)) {
      output.writeObject(value);
    }
    return bytes.toByteArray();
  }

  private static Object deserialize(byte[] bytes) throws IOException, ClassNotFoundException {
    return new ObjectInputStream(new ByteArrayInputStream(bytes)).readObject();
  }

  @Test
  void theRowsGiveTheFixtureAndTheFixtureGivesTheirReport() throws IOException {
    byte[] state = Files.readAllBytes(FIXTURE.resolve("evaluation.state"));
    try (Evaluation run = shard(0, 1);
        Evaluation loaded = Evaluation.load(state)) {
      assertArrayEquals(state, run.save());
      assertEquals(run.report(), loaded.report());
    }
  }

  @Test
  void serializedShardsMergeOnceToOneRun() throws Exception {
    try (Evaluation run = shard(0, 1);
        Evaluation even = shard(0, 2);
        Evaluation odd = shard(1, 2);
        Evaluation copy = (Evaluation) deserialize(serialize(odd))) {
      copy.merge(even);
      assertEquals(run.report(), copy.report());
      assertEquals(
          Status.REPEATED_ID,
          assertThrows(WerscoreException.class, () -> copy.merge(odd)).status());
    }
  }

  @Test
  void aStreamGoesOnFromItsState() throws Exception {
    try (Scorer scorer = new Scorer();
        ResultStream stream = scorer.newStream()) {
      stream.setReference("a", "play jazz", StreamTimes.NONE);
      stream.pushPartial("a", "pay", 1);
      try (ResultStream loaded = ResultStream.load(stream.save(), 1);
          ResultStream copy = (ResultStream) deserialize(serialize(stream))) {
        List.of(stream, loaded, copy).forEach(each -> each.pushFinal("a", "play chess", 2));
        assertEquals(0.5, stream.typedReport().rate());
        assertEquals(stream.report(), loaded.report());
        assertEquals(stream.report(), copy.report());
      }
    }
  }

  @Test
  void aCutAlteredOrForeignStateIsRefused() throws IOException {
    try (Evaluation run = shard(0, 1);
        Scorer scorer = new Scorer();
        ResultStream stream = scorer.newStream()) {
      byte[] state = run.save();
      byte[] altered = state.clone();
      altered[state.length / 2] ^= 1;
      for (byte[] bad :
          List.of(new byte[0], Arrays.copyOf(state, state.length - 1), altered, stream.save())) {
        assertEquals(
            Status.INVALID_STATE,
            assertThrows(WerscoreException.class, () -> Evaluation.load(bad)).status());
      }
      assertEquals(
          Status.INVALID_STATE,
          assertThrows(WerscoreException.class, () -> ResultStream.load(state)).status());
      assertThrows(WerscoreException.class, () -> Evaluation.load(state, -1));
      assertThrows(NullPointerException.class, () -> Evaluation.load(null));

      // The state is most of what is written, so it covers the middle.
      byte[] serialized = serialize(run);
      serialized[serialized.length / 2] ^= 1;
      assertThrows(InvalidObjectException.class, () -> deserialize(serialized));
    }
  }

  @Test
  void optionsAndMetadataAreSerializable() throws Exception {
    List<Object> values =
        List.of(
            Config.DEFAULT.lang("de"), Analysis.DEFAULT.top(3), Metadata.NONE.id("a").lang("de"));
    assertEquals(values, deserialize(serialize(values)));
  }
}
