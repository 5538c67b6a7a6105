//! The library names an option by its key, as `` `id_column=none` ``. Here it is `--id-column none`.

use werscore::corpus::ReadOptions;

/// `message` with each option spelled as its flag. Other text in backticks stays as it is.
pub fn spell(message: &str) -> String {
    spell_keys_of(&ReadOptions::default(), message)
}

/// The same for the keys of `options`, which only one command has.
pub fn spell_keys_of(options: &impl serde::Serialize, message: &str) -> String {
    let keys = serde_json::to_value(options).unwrap_or_default();
    let flag = |quoted: &str| match quoted.split_once('=').unwrap_or((quoted, "")) {
        ("plain_braces", _) => Some("--alternatives=false".to_owned()),
        (key, value) if matches!(key, "alternatives" | "config") || keys.get(key).is_some() => {
            Some(
                format!("--{} {value}", key.replace('_', "-"))
                    .trim_end()
                    .to_owned(),
            )
        }
        _ => None,
    };
    let (mut spelled, mut rest) = (String::new(), message);
    while let Some((before, after)) = rest.split_once('`') {
        let option = after
            .split_once('`')
            .and_then(|(quoted, after)| Some((flag(quoted)?, after)));
        let (text, after) = option.unwrap_or(("`".to_owned(), after));
        spelled.extend([before, &text]);
        rest = after;
    }
    spelled + rest
}
