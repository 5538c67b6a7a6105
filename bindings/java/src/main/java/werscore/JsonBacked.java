package werscore;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A value that reaches the library as a JSON object, and equals one of its class with that JSON.
 */
abstract class JsonBacked implements Serializable {
  private static final long serialVersionUID = 1;

  final JsonObject values;

  JsonBacked(JsonObject values) {
    this.values = values;
  }

  @Override
  public boolean equals(@Nullable Object object) {
    return object instanceof JsonBacked other
        && getClass() == other.getClass()
        && values.equals(other.values);
  }

  @Override
  public int hashCode() {
    return values.hashCode();
  }

  /** What was set, as JSON. */
  @Override
  public String toString() {
    return values.toString();
  }
}
