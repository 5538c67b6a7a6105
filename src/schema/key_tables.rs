//! The keys of the options, as the C header lists them.

use serde_json::Value;

/// The objects that callers write.
const OPTIONS: [&str; 8] = [
    "Config",
    "Analysis",
    "Metadata",
    "ReferenceSegment",
    "ReadOptions",
    "MeetingOptions",
    "StreamTimes",
    "RenderOptions",
];
const HEADER_WIDTH: usize = 100;

struct Key<'a> {
    name: &'a str,
    /// Such as `list of text`.
    type_name: String,
    default: Option<&'a Value>,
    meaning: &'a str,
    /// For a choice or a list of choices, each value with its meaning.
    choices: Vec<(&'a str, &'a str)>,
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

/// The name of the definition that `property` refers to, if it does.
fn referent(property: &Value) -> Option<&str> {
    property["$ref"].as_str()?.strip_prefix("#/definitions/")
}

fn type_name(property: &Value) -> String {
    if let Some(name) = referent(property) {
        return (if OPTIONS.contains(&name) {
            name
        } else {
            "choice"
        })
        .to_owned();
    }
    // Of two types, the second is null.
    match text(property["type"].get(0).unwrap_or(&property["type"])) {
        "array" => format!("list of {}", type_name(&property["items"])),
        "object" => format!("object of {}", type_name(&property["additionalProperties"])),
        "string" => "text".to_owned(),
        other => other.to_owned(),
    }
}

fn keys<'a>(definitions: &'a Value, object: &str) -> impl Iterator<Item = Key<'a>> {
    let properties = definitions[object]["properties"].as_object().unwrap();
    properties.iter().map(|(name, property)| {
        let choice = referent(property).or(referent(&property["items"]));
        let choice = &definitions[choice.unwrap_or_default()];
        let each = |key: &str| choice[key].as_array().into_iter().flatten().map(text);
        let is_empty = |value: &Value| ["[]", "{}", "\"\""].contains(&&*value.to_string());
        Key {
            name,
            type_name: type_name(property),
            default: property.get("default").filter(|value| !is_empty(value)),
            meaning: text(&property["description"]),
            choices: each("enum").zip(each("x-enum-descriptions")).collect(),
        }
    })
}

/// Each object with its keys, as comments of C.
pub(super) fn c_comments(definitions: &Value) -> String {
    let mut comments = String::new();
    for object in OPTIONS {
        let about = text(&definitions[object]["description"]);
        comments += &format!("\n{}//\n", comment(&format!("{object}. {about}"), [0, 0]));
        let mut listed = Vec::new();
        for key in keys(definitions, object) {
            let default = (key.default).map_or(String::new(), |it| format!(", default {it}"));
            let (name, type_name, meaning) = (key.name, &key.type_name, key.meaning);
            comments += &comment(
                &format!("\"{name}\" ({type_name}{default}) {meaning}"),
                [2, 6],
            );
            for (value, about) in key.new_choices(&mut listed) {
                comments += &comment(&format!("\"{value}\": {about}"), [8, 12]);
            }
        }
    }
    comments
}

impl<'a> Key<'a> {
    /// Its choices, unless an earlier key has the same, as `format` has those of `ref_format`.
    fn new_choices(&self, listed: &mut Vec<Vec<(&'a str, &'a str)>>) -> &[(&'a str, &'a str)] {
        if listed.contains(&self.choices) {
            return &[];
        }
        listed.push(self.choices.clone());
        &self.choices
    }
}

/// `text` wrapped into lines of comment, with the indents of the first line and of the others.
fn comment(text: &str, [first, others]: [usize; 2]) -> String {
    let (mut lines, mut line) = (String::new(), format!("//{:first$}", ""));
    for word in text.split(' ') {
        if line.len() + 1 + word.len() > HEADER_WIDTH {
            lines += &format!("{line}\n");
            line = format!("//{:others$}", "");
        }
        line += &format!(" {word}");
    }
    format!("{lines}{line}\n")
}
