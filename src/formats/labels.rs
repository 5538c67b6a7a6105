//! A field's values as people type them, so that one group is not split in two unnoticed.

use foldhash::HashMap;
use unicode_normalization::UnicodeNormalization;

pub struct Labels<'a> {
    /// One for each row. Values that differ only in Unicode form are spelled as the first of them.
    pub values: Vec<&'a str>,
    /// Two values that differ only in case or a last `.` or `.0`. They stay apart, since ids can.
    pub lookalikes: Option<[&'a str; 2]>,
}

impl<'a> Labels<'a> {
    pub fn of(values: &[&'a str]) -> Self {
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
        let values = values
            .iter()
            .map(|&value| *spellings.entry(value).or_insert_with(|| spell(value)));
        Self {
            values: values.collect(),
            lookalikes,
        }
    }
}
