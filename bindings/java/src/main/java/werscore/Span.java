package werscore;

/** A half-open range, as {@code String.substring} and {@code List.subList} take it. */
public final class Span {
  private final int start;
  private final int end;

  Span(int start, int end) {
    this.start = start;
    this.end = end;
  }

  /** The first index inside. */
  public int start() {
    return start;
  }

  /** The first index past the end. */
  public int end() {
    return end;
  }

  @Override
  public boolean equals(Object object) {
    return object instanceof Span other && start == other.start && end == other.end;
  }

  @Override
  public int hashCode() {
    return 31 * start + end;
  }

  @Override
  public String toString() {
    return start + ".." + end;
  }
}
