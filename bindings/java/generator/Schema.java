import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.CaseFormat;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Reads the parts of JSON Schema that werscore's schema uses, and gives their Java forms. */
final class Schema {
  private Schema() {}

  /** The name of the definition that a schema refers to, alone or beside null; else empty. */
  static String target(JsonNode schema) {
    JsonNode reference = schema.has("anyOf") ? schema.get("anyOf").get(0) : schema;
    return reference.path("$ref").asText().replace("#/definitions/", "");
  }

  /** The schema's type, leaving null aside. */
  static String kind(JsonNode schema) {
    JsonNode type = schema.path("type");
    return (type.isArray() ? type.get(0) : type).asText();
  }

  static boolean allowsNull(JsonNode schema) {
    return schema.has("anyOf") || schema.path("type").isArray();
  }

  /** The type of a schema that refers to no definition. The function gives those of its parts. */
  static TypeName type(JsonNode schema, Function<JsonNode, TypeName> part) {
    return switch (kind(schema)) {
      case "boolean" -> TypeName.BOOLEAN;
      case "integer" ->
          schema.path("format").asText().endsWith("64") ? TypeName.LONG : TypeName.INT;
      case "number" -> TypeName.DOUBLE;
      case "string" -> ClassName.get(String.class);
      case "array" ->
          ParameterizedTypeName.get(
              ClassName.get(List.class), part.apply(schema.get("items")).box());
      case "object" ->
          ParameterizedTypeName.get(
              ClassName.get(Map.class),
              ClassName.get(String.class),
              part.apply(schema.required("additionalProperties")).box());
      default -> throw new IllegalArgumentException("no Java type for " + schema);
    };
  }

  static String javaName(String key) {
    // The key is a keyword of Java.
    return key.equals("case")
        ? "letterCase"
        : CaseFormat.LOWER_UNDERSCORE.to(CaseFormat.LOWER_CAMEL, key);
  }

  /** A description, which is Markdown with code spans, as Javadoc that ends a sentence. */
  static String javadoc(JsonNode description) {
    String[] parts = description.asText().replaceAll("\\s+", " ").split("`", -1);
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < parts.length; i++) {
      text.append(i % 2 == 0 ? escape(parts[i]) : code(parts[i]));
    }
    return text.isEmpty() || text.toString().endsWith(".") ? text.toString() : text + ".";
  }

  /** The formatter may break a line inside an HTML element, which shows as a space. */
  private static String code(String text) {
    boolean plain = text.matches("[^{}@*\\\\]*");
    return plain ? "{@code " + text + "}" : "<code>" + escape(text) + "</code>";
  }

  private static String escape(String text) {
    return text.replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("@", "&#64;")
        .replace("\\", "&#92;")
        .replace("*/", "*&#47;");
  }
}
