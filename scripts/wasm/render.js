// Prints the TypeScript types from the schema. scripts/wasm/generate runs it.

const { readFileSync } = require("node:fs");
const { compile } = require("json-schema-to-typescript");

const ROOTS = ["Config", "Analysis", "Metadata", "RenderOptions", "Report", "Alignment"];
// The package has types of its own under the plain names.
const NAMES = { Alignment: "AlignmentJson", Counts: "CountsJson", Edit: "EditJson" };

/**
 * A reference with a description beside it would become a second copy of its type.
 * @param {string} _key
 * @param {any} value
 */
function wrapReference(_key, value) {
  if (!value?.$ref || !value.description) return value;
  return { description: value.description, allOf: [{ $ref: value.$ref }] };
}

const { definitions } = JSON.parse(
  readFileSync("schema/werscore.schema.json", "utf8"),
  wrapReference,
);
for (const [name, title] of Object.entries(NAMES)) definitions[name].title = title;

const anyOf = ROOTS.map((name) => ({ $ref: `#/definitions/${name}` }));
compile({ anyOf, definitions }, "Json", {
  additionalProperties: false,
  bannerComment: "// Generated from the schema by scripts/update-types. Do not edit.",
  format: false,
}).then((text) => console.log(text.replace(/^export type Json = .*\n/m, "")));
