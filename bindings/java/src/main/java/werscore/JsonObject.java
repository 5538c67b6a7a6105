package werscore;

import java.io.Serializable;
import java.util.Collections;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The JSON of each key that was set. Immutable. Defaults and checks belong to the library. */
final class JsonObject implements Serializable {
  private static final long serialVersionUID = 1;

  static final JsonObject EMPTY = new JsonObject(new TreeMap<>());

  private final TreeMap<String, String> values;

  private JsonObject(TreeMap<String, String> values) {
    this.values = values;
  }

  JsonObject with(String key, Object value) {
    return withAll(Collections.singletonMap(key, value));
  }

  JsonObject withAll(Map<String, ?> entries) {
    TreeMap<String, String> changed = new TreeMap<>(values);
    entries.forEach((key, value) -> changed.put(key, Json.write(value)));
    return new JsonObject(changed);
  }

  boolean isEmpty() {
    return values.isEmpty();
  }

  @Override
  public boolean equals(@Nullable Object object) {
    return object instanceof JsonObject other && values.equals(other.values);
  }

  @Override
  public int hashCode() {
    return values.hashCode();
  }

  @Override
  public String toString() {
    StringJoiner json = new StringJoiner(",", "{", "}");
    values.forEach((key, value) -> json.add(Json.write(key) + ":" + value));
    return json.toString();
  }
}
