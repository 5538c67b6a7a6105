package werscore.report;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;

/** Reads JSON into records, with Jackson if the program has it. */
final class Reader {
  private Reader() {}

  static <T> T read(String json, Class<T> type) {
    try {
      return Jackson.read(json, type);
    } catch (NoClassDefFoundError absent) {
      throw new IllegalStateException(
          "typed reports need Jackson: add com.fasterxml.jackson.core:jackson-databind to the"
              + " program's dependencies, or use the report as JSON",
          absent);
    }
  }

  /** A class of its own, so that the one above loads without Jackson. */
  private static final class Jackson {
    private static final ObjectMapper MAPPER =
        new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    static <T> T read(String json, Class<T> type) {
      String refusal = "the JSON is not a " + type.getSimpleName() + ": ";
      try {
        T value = MAPPER.readValue(json, type);
        if (value == null) {
          throw new IllegalArgumentException(refusal + "it is null");
        }
        return value;
      } catch (JsonProcessingException cause) {
        throw new IllegalArgumentException(refusal + cause.getOriginalMessage(), cause);
      }
    }
  }
}
