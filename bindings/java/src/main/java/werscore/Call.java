package werscore;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one native call borrows: the handle that it is made on, a job if it has one, and a frame.
 */
final class Call implements AutoCloseable {
  final long target;
  final long job;
  final Frame frame;

  private final Handle targetHandle;
  private final FramePool pool;
  private @Nullable Handle jobHandle;

  Call(Handle targetHandle, @Nullable Handle jobHandle, FramePool pool) {
    this.targetHandle = targetHandle;
    this.pool = pool;
    target = targetHandle.acquire();
    try {
      job = jobHandle == null ? 0 : jobHandle.acquire();
      this.jobHandle = jobHandle;
      frame = pool.take();
    } catch (RuntimeException | Error failure) {
      releaseHandles();
      throw failure;
    }
  }

  interface ListFunction {
    void score(long target, long job, long frame, long each);
  }

  /** Calls a function on the filled frame, and gives the counts of each of its pairs. */
  List<Counts> each(int count, ListFunction function) {
    long each = frame.reserveEach(count);
    function.score(target, job, frame.address(), each);
    return frame.each(count);
  }

  /** Calls a function on the filled frame, and gives the errors between its hypotheses. */
  int[][] allPairs(int count, ListFunction function) {
    // Any square that is cut down here is still far too large for a frame.
    int errors = frame.reserve(Math.min((long) count * count, Integer.MAX_VALUE) * Integer.BYTES);
    function.score(target, job, frame.address(), frame.address() + errors);
    return frame.squareAt(errors, count);
  }

  @Override
  public void close() {
    // The frame goes back first: releasing the target may empty the pool for the last time.
    pool.give(frame);
    releaseHandles();
  }

  private void releaseHandles() {
    if (jobHandle != null) {
      jobHandle.release();
    }
    targetHandle.release();
  }
}
