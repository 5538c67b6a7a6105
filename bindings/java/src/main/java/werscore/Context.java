package werscore;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;

/** The native context of a {@link Scorer}, with the frames and the job that its calls use. */
final class Context {
  final String configJson;
  final String signature;

  private final Handle handle;
  private final @Nullable Handle job;
  private final FramePool pairFrames;
  private final FramePool batchFrames;

  Context(String config, int threads) {
    long address = Native.contextNew(Utf8.encode(config, "config", -1), checkThreads(threads));
    pairFrames = new FramePool(64, 64 << 10);
    // Fresh pages cost more than filling them, so one large frame is kept between batches.
    batchFrames = new FramePool(1, 64 << 20);
    handle = new Handle("scorer", address, this::free);
    job = null;
    configJson = new String(Native.contextConfig(address), UTF_8);
    signature = new String(Native.contextSignature(address), UTF_8);
  }

  /** A view of the owner whose calls have the job. */
  Context(Context owner, Job job) {
    handle = owner.handle;
    this.job = job.handle;
    pairFrames = owner.pairFrames;
    batchFrames = owner.batchFrames;
    configJson = owner.configJson;
    signature = owner.signature;
  }

  /** C would read a negative number as a huge one. */
  static int checkThreads(int threads) {
    if (threads < 0) {
      throw WerscoreException.invalidArgument("threads is negative: " + threads);
    }
    return threads;
  }

  Call pairCall() {
    return new Call(handle, job, pairFrames);
  }

  Call batchCall() {
    return new Call(handle, job, batchFrames);
  }

  void close() {
    handle.close();
  }

  private void free(long address) {
    Native.contextFree(address);
    pairFrames.clear();
    batchFrames.clear();
  }
}
