package werscore;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import org.junit.jupiter.api.Test;

class DecodersTest {
  private static int[] ints(int... values) {
    return values;
  }

  @Test
  void aPartialHypothesisCoversAPrefix() {
    try (Scorer scorer = new Scorer()) {
      Counts oneWrong = new Counts(1, 1, 0, 0, 1, 1);
      assertEquals(oneWrong, scorer.scorePartial("Call mum and then call dad.", "call dad"));
      assertEquals(oneWrong, scorer.scorePartial(ints(1, 2, 3, 4), ints(1, 9)));
      assertEquals(oneWrong, scorer.scorePartialTokens(List.of("a", "b", "c"), List.of("a", "x")));
    }
  }

  @Test
  void allPairsAreSymmetric() {
    try (Scorer scorer = new Scorer()) {
      int[][] errors = {{0, 1, 3}, {1, 0, 2}, {3, 2, 0}};
      assertArrayEquals(errors, scorer.allPairs(List.of("A b c.", "a c", "")));
      assertArrayEquals(errors, scorer.allPairs(new int[][] {{1, 2, 3}, {1, 3}, {}}));
      List<List<String>> tokens = List.of(List.of("a", "b", "c"), List.of("a", "c"), List.of());
      assertArrayEquals(errors, scorer.allPairsTokens(tokens));
      assertEquals(0, scorer.allPairs(List.of()).length);
    }
  }

  @Test
  void eachListHasItsOracle() {
    try (Scorer scorer = new Scorer()) {
      int[] references = {1, 2, 3, 4};
      int[] hypotheses = {1, 1, 2, 5};
      int[] said = {0, 2, 3, 4};
      int[] heard = {0, 1, 3, 4};
      List<Nbest> lists =
          scorer.scoreNbestLists(references, said, hypotheses, heard, ints(0, 2, 2, 3));
      assertArrayEquals(ints(1, -1, 0), lists.stream().mapToInt(Nbest::oracle).toArray());
      assertEquals(new Counts(1, 0, 1, 0, 1, 1), lists.get(0).each().get(0));
      assertEquals(List.of(new Counts(0, 1, 0, 0, 1, 1)), lists.get(2).each());
      assertThrows(
          WerscoreException.class,
          () -> scorer.scoreNbestLists(references, said, hypotheses, heard, ints(0, -2, 2, 3)));
    }
  }
}
