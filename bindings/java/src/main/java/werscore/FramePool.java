package werscore;

import java.util.concurrent.atomic.AtomicReferenceArray;

/** Idle frames. Unlike a ThreadLocal it is bounded, and is emptied when its scorer closes. */
final class FramePool {
  private final AtomicReferenceArray<Frame> slots;
  private final int largestKept;

  /** The number of slots is a power of two. */
  FramePool(int slots, int largestKept) {
    this.slots = new AtomicReferenceArray<>(slots);
    this.largestKept = largestKept;
  }

  Frame take() {
    Frame frame = slots.getAndSet(slot(), null);
    return frame == null ? new Frame() : frame;
  }

  void give(Frame frame) {
    if (frame.capacity() > largestKept || !slots.compareAndSet(slot(), null, frame)) {
      frame.free();
    }
  }

  void clear() {
    for (int i = 0; i < slots.length(); i++) {
      Frame frame = slots.getAndSet(i, null);
      if (frame != null) {
        frame.free();
      }
    }
  }

  private int slot() {
    return (int) Thread.currentThread().getId() & (slots.length() - 1);
  }
}
