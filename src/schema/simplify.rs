//! Turns what schemars derives into the plain forms that generators of types understand.

use regex_lite::Regex;
use serde_json::{Map, Value, json};

/// werscore writes no null in these, so leaving a key out is the one way to take its default.
const WITHOUT_NULL: [&str; 5] = [
    "Config",
    "Metadata",
    "ReadOptions",
    "RenderOptions",
    "StreamTimes",
];

pub(super) fn definition(name: &str, definition: &mut Value) {
    let definition = definition.as_object_mut().unwrap();
    plain_description(definition);
    if let Some(Value::Array(variants)) = definition.shift_remove("oneOf") {
        let each = |key: &str| -> Value { variants.iter().map(|it| it[key].clone()).collect() };
        definition.insert("type".into(), json!("string"));
        definition.insert("enum".into(), each("const"));
        definition.insert("x-enum-descriptions".into(), each("description"));
    }
    let required = definition.get("required").cloned().unwrap_or(json!([]));
    let Some(Value::Object(properties)) = definition.get_mut("properties") else {
        return;
    };
    for (key, property) in properties {
        let property = property.as_object_mut().unwrap();
        plain_description(property);
        if !required.as_array().unwrap().contains(&json!(key)) {
            state_default(property);
        }
        if WITHOUT_NULL.contains(&name) {
            remove_null(property);
        }
    }
}

/// One line, without rustdoc's links and Rust's name for null.
fn plain_description(schema: &mut Map<String, Value>) {
    let link = Regex::new(r"\[(`[^`]+`)\](\([^)]+\))?").unwrap();
    if let Some(Value::String(text)) = schema.get_mut("description") {
        *text = (link.replace_all(text, "$1").replace('\n', " ")).replace("`None`", "`null`");
    }
}

/// schemars gives no default that serde would skip in writing, which is the empty value of its
/// type. A default of null means that there is no fixed one.
fn state_default(property: &mut Map<String, Value>) {
    let empty = match property.get("type").and_then(Value::as_str) {
        Some("boolean") => json!(false),
        Some("integer") => json!(0),
        Some("array") => json!([]),
        Some("object") => json!({}),
        _ => Value::Null,
    };
    if property.entry("default").or_insert(empty).is_null() {
        property.shift_remove("default");
    }
}

/// schemars puts null last.
fn remove_null(property: &mut Map<String, Value>) {
    if let Some(Value::Array(types)) = property.get("type") {
        property["type"] = types[0].clone();
    }
    if let Some(choices) = property.shift_remove("anyOf") {
        property.extend(choices[0].as_object().unwrap().clone());
    }
}
