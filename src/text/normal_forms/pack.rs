//! Part of `build.rs`: writes the data of `unicode-normalization` as the tables that `mod.rs` reads.

use std::collections::BTreeSet;
use std::error::Error;
use std::fs;
use std::path::Path;

use unicode_normalization::char::{canonical_combining_class, compose};
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

pub fn pack(output: &Path) -> Result<(), Box<dyn Error>> {
    // Hangul syllables are worked out, not looked up.
    let all = || ('\0'..=char::MAX).filter(|c| !('가'..='힣').contains(c));
    let (mut canonical, mut compatible) = (Vec::new(), Vec::new());
    for c in all() {
        if !c.nfd().eq([c]) {
            canonical.push((c, c.nfd().collect::<String>()));
        }
        if !c.nfkd().eq(c.nfd()) {
            compatible.push((c, c.nfkd().collect::<String>()));
        }
    }
    let (marks, classes): (Vec<char>, Vec<u8>) = all()
        .map(|c| (c, canonical_combining_class(c)))
        .filter(|&(_, class)| class != 0)
        .unzip();
    let seconds: Vec<char> = all()
        .filter(|&c| is_nfc_quick([c].into_iter()) == IsNormalized::Maybe)
        .collect();
    // The first of a pair is a composite itself, or begins the decomposition of one.
    let firsts: BTreeSet<char> = (canonical.iter())
        .flat_map(|(c, parts)| parts.chars().take(1).chain([*c]))
        .collect();
    let mut compositions = Vec::new();
    for first in firsts {
        for &second in &seconds {
            compositions.extend(compose(first, second).map(|composite| {
                u64::from(first) << 42 | u64::from(second) << 21 | u64::from(composite)
            }));
        }
    }
    let tables = format!(
        "static CANONICAL: Decompositions = {};\n\
         static COMPATIBLE: Decompositions = {};\n\
         static MARKS: CharSet = {};\n\
         static CLASSES: &[u8] = &{classes:?};\n\
         static SECONDS: CharSet = {};\n\
         static COMPOSITIONS: &[u64] = &{compositions:?};\n",
        decompositions(&canonical),
        decompositions(&compatible),
        char_set(&marks),
        char_set(&seconds),
    );
    Ok(fs::write(output.join("normal_forms.rs"), tables)?)
}

fn decompositions(entries: &[(char, String)]) -> String {
    let (mut members, mut starts, mut parts) = (Vec::new(), vec![0], String::new());
    for (c, own) in entries {
        members.push(*c);
        parts += own;
        starts.push(parts.len());
    }
    let (members, parts) = (char_set(&members), parts.escape_unicode());
    format!("Decompositions {{ members: {members}, starts: &{starts:?}, parts: \"{parts}\" }}")
}

/// `members` are in order. A number that outgrows its type is an error when the table is compiled.
fn char_set(members: &[char]) -> String {
    let (mut blocks, mut bits, mut before) = (Vec::new(), vec![0], vec![0]);
    let (block, mut count) = (|c: char| c as usize / 64, 0);
    for run in members.chunk_by(|&a, &b| block(a) == block(b)) {
        blocks.resize(block(run[0]), 0);
        blocks.push(bits.len());
        bits.push(run.iter().map(|&c| 1 << (u32::from(c) % 64)).sum::<u64>());
        before.push(count);
        count += run.len();
    }
    format!("CharSet {{ blocks: &{blocks:?}, bits: &{bits:?}, before: &{before:?} }}")
}
