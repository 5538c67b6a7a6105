// Prints the header `options` or `report_types` from the schema. scripts/cpp/generate runs it.
//
// quicktype's own C++ renderer has no builders, makes every integer an int64_t, needs exceptions,
// and changes how nlohmann/json treats the user's optionals. So these two take its place.

const { readFileSync } = require("node:fs");
const qt = require("quicktype-core");

const BUILDERS = ["Config", "Analysis", "ReadOptions", "MeetingOptions", "RenderOptions"];
const REPORTS = [
  "Report",
  "Comparison",
  "FileReport",
  "StreamReport",
  "MeetingReport",
  "CorpusSummary",
  "Leaderboard",
];

// Names and call shapes that the schema does not give.
const TYPE_NAMES = { Class: "WordClass" };
const BUILDER_NAMES = { Config: "Options" };
const MEMBER_NAMES = { case: "letter_case" };
const DEFAULT_ARGUMENTS = { speaker_from_id: '""' };
const PATH_OPTIONS = ["also_ref", "metadata", "utt2spk", "utterance_keywords"];
const FORMATS = {
  int32: "std::int32_t",
  int64: "std::int64_t",
  uint: "std::size_t",
  uint32: "std::uint32_t",
  uint64: "std::uint64_t",
  double: "double",
  path: "std::filesystem::path",
};

/** The C++ name of a type. Types that differ in it stay apart. */
const cppName = new (class extends qt.TypeAttributeKind {
  get inIdentity() {
    return true;
  }
  combine(/** @type {string[]} */ names) {
    return names[0];
  }
  makeInferred(/** @type {string} */ name) {
    return name;
  }
})("cppName");

/** @returns {{definitions: Record<string, any>}} */
function readSchema() {
  const schema = JSON.parse(readFileSync("schema/werscore.schema.json", "utf8"));
  for (const [name, definition] of Object.entries(schema.definitions)) {
    definition.title = name;
    const properties = Object.entries(definition.properties ?? {});
    if (properties.length > 0) {
      definition.quicktypePropertyOrder = properties.map(([key]) => key);
      // A list or map that is empty by default needs no std::optional.
      const empty = properties.filter(([, value]) =>
        ["[]", "{}"].includes(JSON.stringify(value.default)),
      );
      definition.required = [...(definition.required ?? []), ...empty.map(([key]) => key)];
    }
  }
  for (const key of PATH_OPTIONS) {
    const option = schema.definitions.ReadOptions.properties[key];
    (option.items ?? option.additionalProperties ?? option).format = "path";
  }
  return schema;
}

const SCHEMA = readSchema();

/** Gives quicktype the C++ name of one node of the schema. */
function nameOf(/** @type {any} */ node) {
  const attributes = (/** @type {string} */ name) => cppName.makeAttributes(name);
  if (node.title in SCHEMA.definitions) {
    return { forString: attributes(node.title), forObject: attributes(node.title) };
  }
  const scalar = FORMATS[node.format];
  return scalar && { forNumber: attributes(scalar), forString: attributes(scalar) };
}

const schemaName = (/** @type {qt.Type} */ type) =>
  cppName.tryGetInAttributes(type.getAttributes());
const typeName = (/** @type {qt.Type} */ type) => TYPE_NAMES[schemaName(type)] ?? schemaName(type);
const memberName = (/** @type {string} */ key) => MEMBER_NAMES[key] ?? key;
const pascal = (/** @type {string} */ text) =>
  text.replace(/(?:^|[^a-z0-9]+)([a-z0-9])/g, (_, letter) => letter.toUpperCase());

/** @param {qt.Type} type @returns {string} The type of a value that is not null. */
function cppType(type) {
  switch (type.kind) {
    case "bool":
      return "bool";
    case "string":
      return typeName(type) ?? "std::string";
    case "array":
      return `std::vector<${nullableType(type.items)}>`;
    case "map":
      return `std::map<std::string, ${nullableType(type.values)}>`;
    case "union":
      return cppType(qt.nullableFromUnion(type));
    default:
      if (!typeName(type)) {
        throw new Error(`the schema has a value of the kind ${type.kind}, with no C++ type`);
      }
      return typeName(type);
  }
}

/** @param {qt.Type} type @returns {string} */
const nullableType = (type, optional = type.isNullable) =>
  optional ? `std::optional<${cppType(type)}>` : cppType(type);

/** @param {qt.Type} type @returns {string} */
function parameterType(type) {
  const name = cppType(type);
  if (name === "std::string") {
    return "std::string_view";
  }
  return /^std::(vector|map|filesystem)/.test(name) ? `const ${name} &` : name;
}

/** @param {string} name @returns {string[]} The definitions that one needs, and then itself. */
function closure(name) {
  const references = JSON.stringify(SCHEMA.definitions[name]).matchAll(/#\/definitions\/(\w+)/g);
  return [...[...references].flatMap(([, other]) => closure(other)), name];
}

class HeaderRenderer extends qt.ConvenienceRenderer {
  makeNamedTypeNamer() {
    return qt.funPrefixNamer("types", (name) => name);
  }
  namerForObjectProperty() {
    return null;
  }
  makeUnionMemberNamer() {
    return null;
  }
  makeEnumCaseNamer() {
    return null;
  }

  /** @param {string[]} roots @returns {qt.Type[]} Their types, each after those that it needs. */
  typesOf(roots) {
    const types = [...this.typeGraph.allTypesUnordered()];
    const names = new Set(roots.flatMap(closure));
    return [...names].map((name) => types.find((type) => schemaName(type) === name));
  }

  emitComment(/** @type {{description?: string}} */ node) {
    for (const line of node.description?.split("\n") ?? []) {
      this.emitLine(`/// ${line}`.trimEnd());
    }
  }

  /**
   * @param {{part: string, about: string, includes: string[], base: string}} header
   * @param {() => void} body
   */
  emitHeader({ part, about, includes, base }, body) {
    const guard = `WERSCORE_${part.toUpperCase()}_HPP`;
    this
      .emitMultiline(`// Generated by scripts/cpp/generate from schema/werscore.schema.json. Do not edit.
// ${about}
// SPDX-License-Identifier: MIT OR Apache-2.0

#ifndef ${guard}
#define ${guard}
`);
    includes.forEach((name) => this.emitLine(`#include ${name}`));
    this.ensureBlankLine();
    this.emitLine(`#include "werscore_${base}.hpp"`);
    this.ensureBlankLine();
    body();
    this.ensureBlankLine();
    this.emitLine("#endif");
  }

  /** @param {string} name @param {() => void} body */
  emitNamespace(name, body) {
    this.emitLine(`namespace ${name} {`);
    this.ensureBlankLine();
    body();
    this.ensureBlankLine();
    this.emitLine(`} // namespace ${name}`);
    this.ensureBlankLine();
  }

  /** @param {string} namespace @param {qt.Type[]} enums */
  emitEnums(namespace, enums) {
    const definition = (/** @type {qt.Type} */ type) => SCHEMA.definitions[schemaName(type)];
    this.emitNamespace(namespace, () => {
      for (const type of enums) {
        this.emitComment(definition(type));
        this.emitLine(
          `enum class ${typeName(type)} { ${definition(type).enum.map(pascal).join(", ")} };`,
        );
      }
    });
    this.emitNamespace("werscore::detail", () => {
      for (const type of enums) {
        const names = definition(type).enum.map((name) => JSON.stringify(name));
        const qualified = `${namespace}::${typeName(type)}`.replace("werscore::", "");
        this.emitLine(
          `template <> inline constexpr std::array json_names<${qualified}>{${names.join(", ")}};`,
        );
      }
    });
  }
}

const isEnum = (/** @type {qt.Type} */ type) => "enum" in SCHEMA.definitions[schemaName(type)];
const INCLUDES = ["<array>", "<cstddef>", "<cstdint>", "<map>", "<string>", "<vector>"];

class OptionsRenderer extends HeaderRenderer {
  emitSourceStructure() {
    const types = this.typesOf(BUILDERS);
    const about = "The option builders. A part of werscore.hpp: include that.";
    const includes = [...INCLUDES, "<filesystem>", "<string_view>"];
    this.emitHeader({ part: "options", about, includes, base: "json" }, () => {
      this.emitEnums("werscore", types.filter(isEnum));
      this.emitNamespace("werscore", () =>
        types.filter((type) => !isEnum(type)).forEach(this.emitBuilder, this),
      );
    });
  }

  emitBuilder(/** @type {qt.ClassType} */ type) {
    const name = BUILDER_NAMES[schemaName(type)] ?? typeName(type);
    const definition = SCHEMA.definitions[schemaName(type)];
    this.emitComment(definition);
    this.emitLine("/// What is not set keeps the library's default.");
    this.emitLine(`class ${name} { public:`);
    for (const [key, property] of type.getProperties()) {
      const value = key in DEFAULT_ARGUMENTS ? `value = ${DEFAULT_ARGUMENTS[key]}` : "value";
      this.emitComment(definition.properties[key]);
      this.emitLine(`${name} &${memberName(key)}(${parameterType(property.type)} ${value}) {`);
      this.emitLine(`return set("${key}", value); }`);
    }
    this.emitMultiline(`
std::string json() const { return values_.json(); }

private:
template <class T> ${name} &set(const char *key, const T &value) { values_.set(key, value); return *this; }

detail::Object values_;
};
`);
  }
}

class ReportTypesRenderer extends HeaderRenderer {
  emitSourceStructure() {
    const types = this.typesOf(REPORTS);
    const ofOptions = new Set(BUILDERS.flatMap(closure));
    const enums = types.filter((type) => isEnum(type) && !ofOptions.has(schemaName(type)));
    const about = "The structs of reports. A part of werscore_reports.hpp: include that.";
    const includes = [...INCLUDES, "<optional>"];
    this.emitHeader({ part: "report_types", about, includes, base: "options" }, () => {
      this.emitEnums("werscore::reports", enums);
      this.emitNamespace("werscore::reports", () =>
        types.filter((type) => !isEnum(type)).forEach(this.emitStruct, this),
      );
    });
  }

  emitStruct(/** @type {qt.ClassType} */ type) {
    const definition = SCHEMA.definitions[schemaName(type)];
    const properties = [...type.getProperties()];
    this.emitComment(definition);
    this.emitLine(`struct ${typeName(type)} {`);
    for (const [key, property] of properties) {
      const optional = property.isOptional || property.type.isNullable;
      this.emitComment(definition.properties[key]);
      this.emitLine(`${nullableType(property.type, optional)} ${memberName(key)}{};`);
    }
    this.ensureBlankLine();
    this.emitLine("template <class Visitor> void visit(Visitor &&visitor) {");
    properties.forEach(([key]) => this.emitLine(`visitor("${key}", ${memberName(key)});`));
    this.emitLine("} };");
    this.ensureBlankLine();
  }
}

/** @param {typeof HeaderRenderer} Renderer @param {string[]} roots */
async function render(Renderer, roots) {
  const lang = new (class extends qt.TargetLanguage {
    getOptions() {
      return {};
    }
    get supportsOptionalClassProperties() {
      return true;
    }
    makeRenderer(/** @type {qt.RenderContext} */ context) {
      return new Renderer(this, context);
    }
  })({ displayName: "C++", names: ["c++"], extension: "hpp" });
  const input = new qt.JSONSchemaInput(undefined, [nameOf]);
  const uris = roots.map((name) => `schema#/definitions/${name}`);
  // quicktype would merge enums that have the same values, so it gets each as a named string.
  const schema = JSON.stringify(SCHEMA, (key, value) => (key === "enum" ? undefined : value));
  await input.addSource({ name: "schema", schema, uris });
  const inputData = new qt.InputData();
  inputData.addInput(input);
  const { lines } = await qt.quicktype({ inputData, lang, combineClasses: false });
  console.log(lines.join("\n"));
}

const PARTS = {
  options: [OptionsRenderer, BUILDERS],
  report_types: [ReportTypesRenderer, REPORTS],
};
render(...PARTS[process.argv[2]]);
