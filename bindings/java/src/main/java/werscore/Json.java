package werscore;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Writes the values of options. The JDK has no JSON writer, and the jar needs no other. */
final class Json {
  private Json() {}

  static String write(Object value) {
    if (value instanceof Boolean || value instanceof Number || value instanceof JsonBacked) {
      return value.toString();
    }
    if (value instanceof Enum<?> choice) {
      return quote(choice.name().toLowerCase(Locale.ROOT).replace('_', '-'));
    }
    if (value instanceof Path path) {
      return quote(name(path));
    }
    if (value instanceof int[] numbers) {
      return Arrays.toString(numbers);
    }
    if (value instanceof double[] numbers) {
      return Arrays.toString(numbers);
    }
    if (value instanceof Collection<?> items) {
      return items.stream().map(Json::write).collect(Collectors.joining(",", "[", "]"));
    }
    if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .map(entry -> write(entry.getKey()) + ":" + write(entry.getValue()))
          .collect(Collectors.joining(",", "{", "}"));
    }
    return quote((String) value);
  }

  /** Refuses a path that the library cannot open, such as one inside a zip file. */
  static String name(Path path) {
    return path.toFile().getPath();
  }

  private static String quote(String text) {
    StringBuilder json = new StringBuilder("\"");
    for (char unit : text.toCharArray()) {
      if (unit < ' ' || unit == '"' || unit == '\\') {
        json.append(String.format(Locale.ROOT, "\\u%04x", (int) unit));
      } else {
        json.append(unit);
      }
    }
    return json.append('"').toString();
  }
}
