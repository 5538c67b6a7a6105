package werscore;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonParser;
import java.util.List;
import org.junit.jupiter.api.Test;

class MeetingTest {
  private static final List<Segment> REFERENCE =
      List.of(
          Segment.of("m", "ann", "Good \"morning\".").at(0, 2),
          Segment.of("m", "bob", "Hello!").at(2, 3));
  private static final List<Segment> HYPOTHESIS =
      List.of(
          Segment.of("m", "0", "hello").at(6, 7), Segment.of("m", "1", "good evening").at(0, 2));

  private static int errors(String report) {
    var totals = JsonParser.parseString(report).getAsJsonObject().getAsJsonObject("totals");
    return totals.get("errors").getAsInt();
  }

  @Test
  void speakersArePaired() {
    try (Scorer scorer = new Scorer(Config.DEFAULT)) {
      String report = scorer.scoreMeetings(REFERENCE, HYPOTHESIS, MeetingOptions.CP);
      assertEquals(1, errors(report));
      assertTrue(report.contains("\"reference\":\"ann\",\"hypothesis\":\"1\""));
      // "hello" comes 3.5 seconds after the end of "Hello!".
      assertEquals(1, errors(scorer.scoreMeetings(REFERENCE, HYPOTHESIS, MeetingOptions.TCP)));
      assertEquals(
          3, errors(scorer.scoreMeetings(REFERENCE, HYPOTHESIS, MeetingOptions.TCP.collar(1))));
      MeetingOptions lenient = MeetingOptions.CP.missing(MeetingOptions.Missing.EMPTY);
      assertEquals(3, errors(scorer.scoreMeetings(REFERENCE, List.of(), lenient)));
    }
  }

  @Test
  void oneStreamMayHaveSeveralSpeakers() {
    List<Segment> streams =
        List.of(
            Segment.of("m", "x", "good morning hello").at(0, 3),
            Segment.of("m", "y", "bye").at(9, 10));
    try (Scorer scorer = new Scorer(Config.DEFAULT)) {
      for (MeetingOptions options : List.of(MeetingOptions.ORC, MeetingOptions.TCORC)) {
        String report = scorer.scoreMeetings(REFERENCE, streams, options.alignments(true));
        assertEquals(1, errors(report));
        assertTrue(report.contains("\"assignment\":[\"x\",\"x\"]"));
        assertTrue(report.contains("\"reference\":\"\",\"hypothesis\":\"bye\""));
      }
    }
  }

  @Test
  void badSegmentIsNamed() {
    List<Segment> untimed = List.of(HYPOTHESIS.get(0), Segment.of("m", "1", "good"));
    try (Scorer scorer = new Scorer(Config.DEFAULT)) {
      WerscoreException failure =
          assertThrows(
              WerscoreException.class,
              () -> scorer.scoreMeetings(REFERENCE, untimed, MeetingOptions.TCP));
      assertEquals(WerscoreException.Status.INVALID_ARGUMENT, failure.status());
      assertEquals(1, failure.item());
    }
  }
}
