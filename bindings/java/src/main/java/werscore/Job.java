package werscore;

/**
 * Lets another thread cancel a call or watch its progress. Use it for one call at a time, through
 * {@link Scorer#withJob}, and close it afterwards.
 */
public final class Job implements AutoCloseable {
  final Handle handle = new Handle("job", Native.jobNew(), Native::jobFree);

  /** Makes a job that is not cancelled. */
  public Job() {}

  /**
   * Makes the call throw soon, with the status {@code CANCELLED}. A job stays cancelled, so this
   * may come before the call. After close it does nothing, so a timer may safely fire late.
   */
  public void cancel() {
    handle.ifOpen(Native::jobCancel);
  }

  /** How far the latest call has come, from 0 to 1. */
  public double progress() {
    long job = handle.acquire();
    try {
      return Native.jobProgress(job);
    } finally {
      handle.release();
    }
  }

  /** Releases the job once no call is using it. Closing again does nothing. */
  @Override
  public void close() {
    handle.close();
  }
}
