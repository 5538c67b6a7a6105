package werscore;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongConsumer;

/** A native address that is freed once it is closed and no call is using it. */
final class Handle {
  private static final int CLOSED = Integer.MIN_VALUE;

  /** The calls in flight, and the CLOSED bit. Once that is set the count only falls. */
  private final AtomicInteger state = new AtomicInteger();

  private final String name;
  private final long address;
  private final LongConsumer free;

  Handle(String name, long address, LongConsumer free) {
    this.name = name;
    this.address = address;
    this.free = free;
  }

  /** The address, valid until {@link #release}. */
  long acquire() {
    if (!tryAcquire()) {
      throw new IllegalStateException("the " + name + " is closed");
    }
    return address;
  }

  /** Runs an action on the address, or does nothing after close. */
  void ifOpen(LongConsumer action) {
    if (tryAcquire()) {
      try {
        action.accept(address);
      } finally {
        release();
      }
    }
  }

  private boolean tryAcquire() {
    for (int calls = state.get(); calls >= 0; calls = state.get()) {
      if (state.compareAndSet(calls, calls + 1)) {
        return true;
      }
    }
    return false;
  }

  void release() {
    if (state.decrementAndGet() == CLOSED) {
      free.accept(address);
    }
  }

  void close() {
    if (state.getAndUpdate(calls -> calls | CLOSED) == 0) {
      free.accept(address);
    }
  }
}
