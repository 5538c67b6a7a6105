package werscore;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Native memory that holds one call's input and counts, laid out as {@code frame} in the shim. Both
 * sides read it directly, so scoring makes no JNI callback and pins no array against the collector.
 *
 * <p>After {@link #begin}, add exactly that many items, all bytes or all ids.
 */
final class Frame {
  private static final int COUNTS_BYTES = 6 * Long.BYTES;
  private static final int ORACLE = COUNTS_BYTES;
  private static final int ITEMS = ORACLE + Long.BYTES;
  private static final int OFFSETS = ITEMS + Long.BYTES;
  private static final int FIRST_CAPACITY = 4096;

  private ByteBuffer buffer;
  private long address;
  private int nextOffset;
  private int data;
  private int end;
  private int each;

  Frame() {
    resize(FIRST_CAPACITY);
  }

  /** Valid until the frame next grows. */
  long address() {
    return address;
  }

  int capacity() {
    return buffer.capacity();
  }

  void free() {
    Native.free(address);
  }

  void begin(long items) {
    end = 0;
    append(OFFSETS + (items + 1) * Long.BYTES);
    data = end;
    buffer.putLong(ITEMS, items);
    nextOffset = OFFSETS;
    putOffset(0);
  }

  void add(String text, String name, int item) {
    add(Utf8.encode(text, name, item));
  }

  void add(byte[] bytes) {
    seek(append(bytes.length)).put(bytes);
    putOffset(end - data);
  }

  void add(int[] ids) {
    seek(append((long) ids.length * Integer.BYTES)).asIntBuffer().put(ids);
    putOffset((end - data) / Integer.BYTES);
  }

  /** Makes room after the items for the counts of each pair, and gives its address. */
  long reserveEach(int pairs) {
    each = reserve((long) pairs * COUNTS_BYTES);
    return address + each;
  }

  /** Makes room after the items for an output of that many bytes, and gives its position. */
  int reserve(long bytes) {
    append(-end & (Long.BYTES - 1));
    return append(bytes);
  }

  long longAt(int position) {
    return buffer.getLong(position);
  }

  int[][] squareAt(int position, int size) {
    IntBuffer cells = seek(position).asIntBuffer();
    int[][] rows = new int[size][size];
    for (int[] row : rows) {
      cells.get(row);
    }
    return rows;
  }

  Counts total() {
    return countsAt(0);
  }

  List<Counts> each(int pairs) {
    List<Counts> counts = new ArrayList<>(pairs);
    for (int i = 0; i < pairs; i++) {
      counts.add(countsAt(each + i * COUNTS_BYTES));
    }
    return Collections.unmodifiableList(counts);
  }

  int oracle() {
    return (int) buffer.getLong(ORACLE);
  }

  private Counts countsAt(int at) {
    return new Counts(
        buffer.getLong(at),
        buffer.getLong(at + 8),
        buffer.getLong(at + 16),
        buffer.getLong(at + 24),
        buffer.getLong(at + 32),
        buffer.getLong(at + 40));
  }

  private void putOffset(int offset) {
    buffer.putLong(nextOffset, offset);
    nextOffset += Long.BYTES;
  }

  private ByteBuffer seek(int position) {
    // Android 26 lacks ByteBuffer's own override of this method.
    Buffer base = buffer;
    base.position(position);
    return buffer;
  }

  /** Claims bytes at the end, and gives the position of the first. */
  private int append(long bytes) {
    int start = end;
    long needed = start + bytes;
    if (needed > buffer.capacity()) {
      grow(needed);
    }
    end = (int) needed;
    return start;
  }

  private void grow(long needed) {
    if (needed > Integer.MAX_VALUE) {
      throw new WerscoreException(
          WerscoreException.Status.LIMIT_EXCEEDED,
          "one call takes at most 2 GiB: split the batch and add the counts");
    }
    resize((int) Math.min(Integer.MAX_VALUE, Math.max(needed, 2L * buffer.capacity())));
  }

  private void resize(int capacity) {
    buffer = Native.reallocate(address, end, capacity).order(ByteOrder.nativeOrder());
    address = Native.address(buffer);
  }
}
