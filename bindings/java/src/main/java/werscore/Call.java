package werscore;

/** What one native call borrows: a context, a job if it has one, and a frame. */
final class Call implements AutoCloseable {
  final long context;
  final long job;
  final Frame frame;

  private final Handle contextHandle;
  private final FramePool pool;
  private Handle jobHandle;

  Call(Handle contextHandle, Handle jobHandle, FramePool pool) {
    this.contextHandle = contextHandle;
    this.pool = pool;
    context = contextHandle.acquire();
    try {
      job = jobHandle == null ? 0 : jobHandle.acquire();
      this.jobHandle = jobHandle;
      frame = pool.take();
    } catch (RuntimeException | Error failure) {
      releaseHandles();
      throw failure;
    }
  }

  @Override
  public void close() {
    // The frame goes back first: releasing the context may empty the pool for the last time.
    pool.give(frame);
    releaseHandles();
  }

  private void releaseHandles() {
    if (jobHandle != null) {
      jobHandle.release();
    }
    contextHandle.release();
  }
}
