//! A field's values as people type them, so that one group is not split in two unnoticed.

use foldhash::HashMap;
use unicode_normalization::UnicodeNormalization;

pub struct FieldSpellings<'a> {
    /// The values that differ from an earlier one only in Unicode form, each with that one.
    respelled: HashMap<&'a str, &'a str>,
    /// Two values that differ only in case or a last `.` or `.0`. They stay apart, since ids can.
    pub lookalikes: Option<[&'a str; 2]>,
}

impl<'a> FieldSpellings<'a> {
    pub fn of(values: impl Iterator<Item = &'a str>) -> Self {
        let mut spellings = HashMap::default();
        let (mut by_form, mut by_look) = (HashMap::default(), HashMap::default());
        let mut lookalikes = None;
        let mut spell = |value: &'a str| {
            let form: String = value.nfkc().collect();
            let whole = form.strip_suffix(".0").unwrap_or(&form);
            let look = whole.trim_end_matches('.').to_lowercase();
            let spelling = *by_form.entry(form).or_insert(value);
            let first = *by_look.entry(look).or_insert(spelling);
            if first != spelling {
                lookalikes.get_or_insert([first, spelling]);
            }
            spelling
        };
        let mut last = None;
        for value in values.filter(|&value| last.replace(value) != Some(value)) {
            spellings.entry(value).or_insert_with(|| spell(value));
        }
        spellings.retain(|value, spelling| value != spelling);
        Self {
            respelled: spellings,
            lookalikes,
        }
    }

    /// The first spelling of `value`.
    pub fn spell(&self, value: &'a str) -> &'a str {
        self.respelled.get(value).unwrap_or(&value)
    }
}
