import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Makes a record for each report, and for each object in one. */
final class ReportRecords {
  static final String PACKAGE = "werscore.report";

  private static final AnnotationSpec NULLABLE =
      AnnotationSpec.builder(ClassName.get("org.jspecify.annotations", "Nullable")).build();

  private final JsonNode definitions;
  private final Set<String> made = new HashSet<>();
  private final List<TypeSpec> records = new ArrayList<>();

  private ReportRecords(JsonNode definitions) {
    this.definitions = definitions;
  }

  static List<TypeSpec> of(JsonNode definitions) {
    ReportRecords reports = new ReportRecords(definitions);
    for (Map.Entry<String, JsonNode> definition : definitions.properties()) {
      if (reports.isWhole(definition.getKey())) {
        reports.named(definition.getKey());
      }
    }
    return reports.records;
  }

  /** Whether a call gives it as a JSON text of its own. */
  private boolean isWhole(String definition) {
    return definitions.get(definition).path("properties").has("kind")
        || definition.equals("CorpusSummary");
  }

  private TypeName named(String definition) {
    JsonNode schema = definitions.required(definition);
    if (definition.equals("Counts")) {
      return ClassName.get("werscore", definition);
    }
    // A choice stays a string, so that a report with a newer or an older value opens.
    if (schema.has("enum")) {
      return ClassName.get(String.class);
    }
    // Only options refuse unknown keys, and their own names are taken by the classes that set them.
    boolean isOptions = schema.path("additionalProperties").isBoolean();
    ClassName name = ClassName.get(PACKAGE, isOptions ? definition + "Used" : definition);
    if (made.add(definition)) {
      TypeSpec.Builder record = record(name, schema);
      records.add((isWhole(definition) ? record.addMethod(reader(name)) : record).build());
    }
    return name;
  }

  private TypeSpec.Builder record(ClassName name, JsonNode schema) {
    TypeSpec.Builder record =
        TypeSpec.recordBuilder(name)
            .addModifiers(PUBLIC)
            .addJavadoc("$L\n\n", Schema.javadoc(schema.path("description")))
            .addAnnotation(
                AnnotationSpec.builder(JsonIgnoreProperties.class)
                    .addMember("ignoreUnknown", "true")
                    .build());
    Set<String> required = new HashSet<>();
    schema.path("required").forEach(key -> required.add(key.asText()));
    MethodSpec.Builder constructor = MethodSpec.compactConstructorBuilder().addModifiers(PUBLIC);
    for (Map.Entry<String, JsonNode> entry : schema.get("properties").properties()) {
      String key = entry.getKey();
      String component = Schema.javaName(key);
      JsonNode property = entry.getValue();
      AnnotationSpec.Builder json =
          AnnotationSpec.builder(JsonProperty.class).addMember("value", "$S", key);
      TypeName type = typeOf(property);
      CodeBlock fallback = fallback(property, type);
      if (required.contains(key)) {
        json.addMember("required", "true");
      } else if (fallback.isEmpty()) {
        type = nullable(type);
      } else {
        type = type.box();
        constructor.addStatement("$1N = $1N != null ? $1N : $2L", component, fallback);
      }
      constructor.addParameter(
          ParameterSpec.builder(type, component).addAnnotation(json.build()).build());
      if (property.has("description")) {
        record.addJavadoc("@param $L $L\n", component, Schema.javadoc(property.get("description")));
      }
    }
    return record.recordConstructor(constructor.build());
  }

  private TypeName typeOf(JsonNode schema) {
    String target = Schema.target(schema);
    TypeName type = target.isEmpty() ? Schema.type(schema, this::typeOf) : named(target);
    return Schema.allowsNull(schema) ? nullable(type) : type;
  }

  private static TypeName nullable(TypeName type) {
    return type.withoutAnnotations().box().annotated(NULLABLE);
  }

  /** What an absent key stands for; empty if that is null, or is too much to write out. */
  private static CodeBlock fallback(JsonNode property, TypeName type) {
    JsonNode value = property.path("default");
    if (value.isContainerNode() && value.isEmpty()) {
      return CodeBlock.of("$T.$L()", Collections.class, value.isArray() ? "emptyList" : "emptyMap");
    }
    if (value.isTextual()) {
      return CodeBlock.of("$S", value.asText());
    }
    if (value.isNumber() && type.equals(TypeName.LONG)) {
      return CodeBlock.of("$LL", value.asText());
    }
    return CodeBlock.of(value.isNumber() || value.isBoolean() ? value.asText() : "");
  }

  private static MethodSpec reader(ClassName name) {
    return MethodSpec.methodBuilder("fromJson")
        .addJavadoc("Reads the JSON, ignoring unknown keys. It needs jackson-databind.\n\n")
        .addJavadoc("@throws IllegalArgumentException if the JSON is not of this type\n")
        .addJavadoc("@throws IllegalStateException if jackson-databind is absent\n")
        .addModifiers(PUBLIC, STATIC)
        .returns(name)
        .addParameter(String.class, "json")
        .addStatement("return $T.read(json, $T.class)", ClassName.get(PACKAGE, "Reader"), name)
        .build();
  }
}
