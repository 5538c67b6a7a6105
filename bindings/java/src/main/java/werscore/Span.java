package werscore;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** A half-open range, as {@code String.substring} and {@code List.subList} take it. */
@JsonPropertyOrder({"start", "end"})
@JsonIgnoreProperties(ignoreUnknown = true)
public final class Span {
  private final int start;
  private final int end;

  @JsonCreator
  Span(
      @JsonProperty(value = "start", required = true) int start,
      @JsonProperty(value = "end", required = true) int end) {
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

  /** {@link #start()}, as a bean property. */
  public int getStart() {
    return start();
  }

  /** {@link #end()}, as a bean property. */
  public int getEnd() {
    return end();
  }

  /** The same range in other units. */
  Span map(IntUnaryOperator index) {
    int first = index.applyAsInt(start);
    int last = index.applyAsInt(end);
    return first == start && last == end ? this : new Span(first, last);
  }

  @Override
  public boolean equals(@Nullable Object object) {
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
