package werscore;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.beans.Introspector;
import java.beans.PropertyDescriptor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import werscore.report.Comparison;
import werscore.report.FileReport;
import werscore.report.MeetingReport;
import werscore.report.Report;
import werscore.report.StreamReport;

/** Values and typed reports, with a mapper that has no settings. */
class JacksonTest {
  private static final Path CHECKOUT = Path.of(System.getProperty("checkout"));
  private static final ObjectMapper MAPPER = new ObjectMapper();

  private final Scorer scorer = new Scorer();

  @AfterEach
  void close() {
    scorer.close();
  }

  private static String fixture(String name) throws IOException {
    return Files.readString(CHECKOUT.resolve("tests/data").resolve(name));
  }

  private static JsonNode written(Object value) throws IOException {
    return MAPPER.readTree(MAPPER.writeValueAsString(value));
  }

  private static void assertRoundTrip(Object value) throws IOException {
    Object copy = MAPPER.readValue(MAPPER.writeValueAsString(value), value.getClass());
    assertEquals(value, copy);
    assertEquals(value.hashCode(), copy.hashCode());
  }

  @Test
  void anAlignmentHasTheJsonOfEveryLanguage() throws IOException {
    JsonNode json = MAPPER.readTree(fixture("alignment.json"));
    String reference = json.get("reference_text").asText();
    Alignment alignment = scorer.align(reference, json.get("hypothesis_text").asText());
    assertEquals(json, written(alignment));

    Alignment read = MAPPER.treeToValue(json, Alignment.class);
    assertEquals(alignment, read);
    Span deleted = read.edits().get(2).reference();
    assertEquals("𠮷", reference.substring(deleted.start(), deleted.end()));
    assertEquals(json.at("/edits/2/reference"), written(read.edits().get(2)).get("reference"));
  }

  @Test
  void valuesComeBackEqual() throws IOException {
    for (Alignment alignment :
        List.of(
            scorer.align("Él ve 𠮷", "el ve"),
            scorer.align("", "é"),
            scorer.align("", ""),
            scorer.align(new int[] {1, 2, 3}, new int[] {1, 4}))) {
      assertRoundTrip(alignment);
      assertRoundTrip(alignment.counts());
      for (Edit edit : alignment.edits()) {
        assertRoundTrip(edit);
        assertRoundTrip(edit.reference());
      }
    }
    assertTrue(written(Counts.ZERO).get("error_rate").isNull());
    assertNotEquals(scorer.align("a", "b"), scorer.align("A", "b"));
    assertNotEquals(scorer.align("a", "b").edits(), scorer.align("a", "c").edits());
  }

  @Test
  void aSpanThatItsTextCannotHaveIsRefused() throws IOException {
    // The deletion is of the four bytes from 7.
    for (int end : new int[] {-1, 8, 9, 1000}) {
      JsonNode json = MAPPER.readTree(fixture("alignment.json"));
      ((ObjectNode) json.at("/edits/2/reference")).put("end", end);
      assertThrows(JsonMappingException.class, () -> MAPPER.treeToValue(json, Alignment.class));
    }
    assertThrows(JsonMappingException.class, () -> MAPPER.readValue("{\"hits\":1}", Counts.class));
  }

  /** Kotlin reads bean getters as properties. */
  @Test
  void eachGetterAgreesWithItsAccessor() throws Exception {
    Alignment alignment = scorer.align("A b c d e f g", "x y a b c z");
    Edit edit = alignment.edits().get(0);
    Counts counts = new Counts(1, 2, 3, 4, 5, 7);
    for (Object value : List.of(alignment, edit, new Span(1, 2), counts)) {
      PropertyDescriptor[] properties =
          Introspector.getBeanInfo(value.getClass(), Object.class).getPropertyDescriptors();
      assertTrue(properties.length > 1);
      for (PropertyDescriptor property : properties) {
        assertEquals(
            value.getClass().getMethod(property.getName()).invoke(value),
            property.getReadMethod().invoke(value));
      }
    }
  }

  @Test
  void anOldReportOpensAndUnknownKeysAreIgnored() throws IOException {
    ObjectNode json = (ObjectNode) MAPPER.readTree(fixture("report-schema-1.json"));
    json.put("newer", 1).withObjectProperty("totals").put("newer", 1);
    json.withObjectProperty("config").put("newer", 1).put("preset", "newer");
    Report report = Report.fromJson(json.toString());
    assertEquals(new Counts(28, 2, 1, 1, 5, 3), report.totals());
    assertEquals("evaluation", report.kind());
    assertEquals(List.of(), report.languages());
    assertEquals("3-5", report.slices().get("length").get(0).value());
    assertNull(report.uncertainty().interval());
    assertRoundTrip(report);

    assertThrows(IllegalArgumentException.class, () -> StreamReport.fromJson(json.toString()));
    assertThrows(IllegalArgumentException.class, () -> Report.fromJson("null"));
  }

  @Test
  void eachKindOfReportIsTyped() {
    try (Evaluation before = scorer.newEvaluation(Analysis.DEFAULT.slices(List.of("a+b")));
        Evaluation after = scorer.newEvaluation(Analysis.DEFAULT.slices(List.of("a+b")))) {
      Metadata metadata = Metadata.NONE.id("u").fields(Map.of("a", "1", "b", "2"));
      before.add("a b", "a c", metadata);
      after.add("a b", "a b", metadata);
      Report report = before.typedReport();
      assertEquals(List.of("1", "2"), report.slices().get("a+b").get(0).values());
      assertEquals("c", report.errors().substitutions().get(0).hypothesis());
      Comparison comparison = Comparison.fromJson(before.compare(after));
      assertEquals(-0.5, comparison.differences().get(0).overall().difference());
    }

    String meeting =
        scorer.scoreMeetings(
            List.of(Segment.of("s", "ann", "a b")),
            List.of(Segment.of("s", "1", "a")),
            MeetingOptions.CP);
    assertEquals(
        "1", MeetingReport.fromJson(meeting).sessions().get(0).pairs().get(0).hypothesis());

    Path texts = CHECKOUT.resolve("examples/data/ref.txt");
    String files = scorer.scoreFiles(texts, texts, ReadOptions.DEFAULT, Analysis.DEFAULT);
    assertEquals(0.0, FileReport.fromJson(files).rate());
  }
}
