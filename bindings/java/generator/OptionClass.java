import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.fasterxml.jackson.databind.JsonNode;
import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Makes an immutable class with a method for each option, and an enum for each choice. */
final class OptionClass {
  private static final ClassName JSON_OBJECT = ClassName.get("werscore", "JsonObject");

  /** The keys whose strings name files, which the schema does not say. */
  private static final Set<String> PATHS =
      Set.of("also_ref", "metadata", "utt2spk", "utterance_keywords");

  private final JsonNode definitions;
  private final ClassName self;
  private final TypeSpec.Builder type;
  private final Set<String> choices = new HashSet<>();

  private OptionClass(JsonNode definitions, String name) {
    this.definitions = definitions;
    self = ClassName.get("werscore", name);
    type = TypeSpec.classBuilder(self);
  }

  /** The constant is the instance with nothing set. */
  static TypeSpec of(JsonNode definitions, String name, String constant) {
    return new OptionClass(definitions, name).build(definitions.required(name), constant);
  }

  private TypeSpec build(JsonNode schema, String constant) {
    type.addModifiers(PUBLIC, FINAL)
        .superclass(ClassName.get("werscore", "JsonBacked"))
        .addJavadoc(
            "$L Immutable: each method gives a changed copy. Start from {@link #$L}.",
            Schema.javadoc(schema.path("description")),
            constant)
        .addField(
            FieldSpec.builder(long.class, "serialVersionUID", PRIVATE, STATIC, FINAL)
                .initializer("1")
                .build())
        .addField(
            FieldSpec.builder(self, constant, PUBLIC, STATIC, FINAL)
                .addJavadoc("Nothing is set.")
                .initializer("new $T($T.EMPTY)", self, JSON_OBJECT)
                .build())
        .addMethod(
            MethodSpec.constructorBuilder()
                .addModifiers(PRIVATE)
                .addParameter(JSON_OBJECT, "values")
                .addStatement("super(values)")
                .build());
    for (Map.Entry<String, JsonNode> option : schema.get("properties").properties()) {
      type.addMethod(setter(option.getKey(), option.getValue()));
    }
    return type.addMethod(
            MethodSpec.methodBuilder("toJson")
                .addJavadoc("The options that were set, as a JSON object.")
                .addModifiers(PUBLIC)
                .returns(String.class)
                .addStatement("return toString()")
                .build())
        .build();
  }

  private MethodSpec setter(String key, JsonNode schema) {
    MethodSpec.Builder method =
        MethodSpec.methodBuilder(Schema.javaName(key))
            .addJavadoc("$L", Schema.javadoc(schema.path("description")))
            .addModifiers(PUBLIC)
            .returns(self);
    JsonNode fallback = schema.path("default");
    if (!fallback.asText().isEmpty()) {
      method.addJavadoc(" The default is {@code $L}.", fallback.asText());
    }
    TypeName item = schema.has("items") ? typeOf(key, schema.get("items")) : TypeName.VOID;
    if (item.isPrimitive()) {
      method.addParameter(ArrayTypeName.of(item), "value").varargs();
    } else {
      method.addParameter(typeOf(key, schema), "value");
    }
    // Equal maps must give equal JSON, whatever their order.
    CodeBlock value =
        Schema.kind(schema).equals("object")
            ? CodeBlock.of("new $T<>(value)", TreeMap.class)
            : CodeBlock.of("value");
    return method.addStatement("return new $T(values.with($S, $L))", self, key, value).build();
  }

  private TypeName typeOf(String key, JsonNode schema) {
    if (!Schema.target(schema).isEmpty()) {
      return choice(Schema.target(schema));
    }
    if (PATHS.contains(key) && Schema.kind(schema).equals("string")) {
      return ClassName.get(Path.class);
    }
    return Schema.type(schema, part -> typeOf(key, part));
  }

  private ClassName choice(String definition) {
    // A nested Class would hide java.lang.Class.
    ClassName name = self.nestedClass(definition.equals("Class") ? "WordClass" : definition);
    if (choices.add(definition)) {
      JsonNode schema = definitions.required(definition);
      TypeSpec.Builder choice =
          TypeSpec.enumBuilder(name)
              .addModifiers(PUBLIC)
              .addJavadoc("$L", Schema.javadoc(schema.path("description")));
      JsonNode values = schema.required("enum");
      for (int i = 0; i < values.size(); i++) {
        // Json.write turns the name back.
        String constant = values.get(i).asText().toUpperCase(Locale.ROOT).replace('-', '_');
        String meaning = Schema.javadoc(schema.path("x-enum-descriptions").path(i));
        choice.addEnumConstant(
            constant, TypeSpec.anonymousClassBuilder("").addJavadoc("$L", meaning).build());
      }
      type.addType(choice.build());
    }
    return name;
  }
}
