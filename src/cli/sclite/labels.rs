//! The comments of an stm file that define its labels: `;; LABEL "F" "Female" "Female speakers"`.

use foldhash::HashSet;

/// An id, a title and a description.
pub type Definition = [Vec<u8>; 3];

#[derive(Default)]
pub struct Labels {
    pub categories: Vec<Definition>,
    pub labels: Vec<Definition>,
}

impl Labels {
    /// `stm` is as written, since definitions keep their case.
    pub fn read(stm: &[u8]) -> Self {
        let (mut found, mut seen) = (Self::default(), HashSet::default());
        let lines = stm.split(|&byte| byte == b'\n' || byte == b'\r');
        for comment in lines.filter_map(|line| line.strip_prefix(b";;")) {
            let [kind, id, _, title, _, description, ..] =
                Vec::from_iter(comment.split(|&byte| byte == b'"'))[..]
            else {
                continue;
            };
            let all = match kind.trim_ascii() {
                b"CATEGORY" => &mut found.categories,
                b"LABEL" => &mut found.labels,
                _ => continue,
            };
            // Files that were joined repeat their definitions.
            if seen.insert([kind.trim_ascii(), id]) {
                all.push([id, title, description].map(<[u8]>::to_vec));
            }
        }
        found
    }
}
