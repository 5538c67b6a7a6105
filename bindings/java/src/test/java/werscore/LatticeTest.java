package werscore;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.Test;

class LatticeTest {
  private static final int[] SOURCES = {20, 7, 7, 10, 10};
  private static final int[] TARGETS = {-3, 10, 10, 20, 20};
  private static final int[] WORDS = {0, 1, 5, 2, 3};
  private static final int[] FINALS = {-3};
  private static final int[] REFERENCE = {1, 3, 4};

  @Test
  void givesTheCountsAndArcsOfTheBestPath() {
    try (Scorer scorer = new Scorer();
        Lattice lattice = Lattice.of(SOURCES, TARGETS, WORDS, 7, FINALS, 0)) {
      Counts expected = new Counts(2, 0, 1, 0, 1, 1);
      assertEquals(expected, scorer.scoreLattice(REFERENCE, lattice));
      OraclePath best = scorer.oraclePath(REFERENCE, lattice);
      assertEquals(expected, best.counts());
      assertArrayEquals(new int[] {1, 4, 0}, best.arcs());
    }
  }

  @Test
  void refusesBadGraphs() {
    int[] looping = {-3, 10, 7, 20, 20};
    WerscoreException cycle =
        assertThrows(
            WerscoreException.class, () -> Lattice.of(SOURCES, looping, WORDS, 7, FINALS, 0));
    assertEquals(2, cycle.item());
    assertThrows(WerscoreException.class, () -> Lattice.of(SOURCES, FINALS, WORDS, 7, FINALS, 0));
  }

  @Test
  void stopsOnceCancelledOrClosed() {
    try (Scorer scorer = new Scorer();
        Job job = new Job()) {
      Lattice lattice = Lattice.of(SOURCES, TARGETS, WORDS, 7, FINALS, 0);
      job.cancel();
      Scorer watched = scorer.withJob(job);
      WerscoreException stopped =
          assertThrows(WerscoreException.class, () -> watched.oraclePath(REFERENCE, lattice));
      assertEquals(WerscoreException.Status.CANCELLED, stopped.status());
      lattice.close();
      assertThrows(IllegalStateException.class, () -> scorer.scoreLattice(REFERENCE, lattice));
    }
  }
}
