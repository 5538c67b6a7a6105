package werscore;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@EnabledOnOs(OS.LINUX)
class LifetimeTest {
  private static final List<String> REFERENCES = Collections.nCopies(5000, "turn the lights on");
  private static final List<String> HYPOTHESES = Collections.nCopies(5000, "turn the light on");

  @Test
  void theLastCallOutFreesOnce() {
    AtomicInteger frees = new AtomicInteger();
    Handle handle = new Handle("thing", 1, address -> frees.incrementAndGet());
    handle.acquire();
    handle.close();
    handle.close();
    assertThrows(IllegalStateException.class, handle::acquire);
    assertEquals(0, frees.get());
    handle.release();
    handle.close();
    assertEquals(1, frees.get());
  }

  @Test
  void closeRacesWithCallsOnSixteenThreads() throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(16);
    try {
      for (int round = 0; round < 30; round++) {
        Scorer scorer = new Scorer(Config.DEFAULT, 2);
        CountDownLatch started = new CountDownLatch(16);
        List<Future<?>> callers = new ArrayList<>();
        for (int i = 0; i < 16; i++) {
          callers.add(threads.submit(() -> callUntilClosed(scorer, started)));
        }
        started.await();
        scorer.close();
        for (Future<?> caller : callers) {
          caller.get();
        }
      }
    } finally {
      threads.shutdownNow();
    }
    awaitNoWorkers();
  }

  private static void callUntilClosed(Scorer scorer, CountDownLatch started) {
    started.countDown();
    assertThrows(
        IllegalStateException.class,
        () -> {
          while (true) {
            assertEquals(1, scorer.score("a b", "a c").errors());
            assertEquals(2, scorer.align("a b", "a c").edits().size());
            assertEquals(5000, scorer.scoreBatch(REFERENCES, HYPOTHESES).errors());
          }
        });
    scorer.close();
  }

  @Test
  void noThreadOutlivesItsScorer() throws InterruptedException {
    try (Scorer scorer = new Scorer(Config.DEFAULT, 3)) {
      scorer.scoreBatch(REFERENCES, HYPOTHESES);
      assertTrue(workers() > 0);
    }
    awaitNoWorkers();
  }

  @Test
  void memoryIsFlatOverAMillionCalls() throws IOException {
    try (Scorer scorer = new Scorer()) {
      assertFlat(
          250_000,
          () -> {
            scorer.score("a b", "a c");
            scorer.align("a b", "a c");
            scorer.normalize("A b");
            scorer.scoreNbest("a b", List.of("a", "b"));
          });
      assertFlat(
          100_000,
          () -> assertThrows(WerscoreException.class, () -> scorer.scoreNbest("a", List.of())));
    }
  }

  @Test
  void memoryIsFlatOverTenThousandScorers() throws IOException {
    assertFlat(
        10_000,
        () -> {
          try (Scorer scorer = new Scorer();
              Job job = new Job()) {
            scorer.score("a b", "a c");
            scorer.withJob(job).scoreBatch(List.of("a"), List.of("b"));
          }
        });
  }

  /** A leak grows every round, and the JVM's own growth does not, so the least growth counts. */
  private static void assertFlat(int times, Runnable work) throws IOException {
    long least = Long.MAX_VALUE;
    for (int round = 0; round < 3; round++) {
      long before = residentKib();
      for (int i = 0; i < times; i++) {
        work.run();
      }
      least = Math.min(least, residentKib() - before);
    }
    assertTrue(least < 512, "grew by " + least + " KiB a round");
  }

  private static long residentKib() throws IOException {
    return Files.readAllLines(Path.of("/proc/self/status")).stream()
        .filter(line -> line.startsWith("VmRSS:"))
        .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
        .sum();
  }

  /** Linux lists a thread for a moment after it is joined. */
  private static void awaitNoWorkers() throws InterruptedException {
    for (int tries = 0; tries < 500 && workers() > 0; tries++) {
      Thread.sleep(10);
    }
    assertEquals(0, workers());
  }

  private static int workers() {
    int workers = 0;
    for (File task : new File("/proc/self/task").listFiles()) {
      try {
        workers += Files.readString(task.toPath().resolve("comm")).startsWith("werscore") ? 1 : 0;
      } catch (IOException ended) {
        // The thread ended after it was listed.
      }
    }
    return workers;
  }
}
