//! Which scripts are written without spaces.

use std::ops::RangeInclusive;

/// Unicode's Script property would say the same, at 26 kB. A test holds the two together.
const UNSPACED: [RangeInclusive<char>; 20] = [
    '\u{e01}'..='\u{108e}',    // Thai, Lao, Tibetan, Myanmar
    '\u{1780}'..='\u{17dc}',   // Khmer
    '\u{1950}'..='\u{19c9}',   // Tai Le, New Tai Lue
    '\u{1a20}'..='\u{1aa7}',   // Tai Tham
    '\u{1b05}'..='\u{1b4c}',   // Balinese
    '\u{3005}'..='\u{3005}',   // Han
    '\u{3007}'..='\u{3029}',   // Han
    '\u{3038}'..='\u{303b}',   // Han
    '\u{3041}'..='\u{30fa}',   // Kana
    '\u{30fd}'..='\u{312f}',   // Kana, Bopomofo
    '\u{31a0}'..='\u{a48c}',   // Bopomofo, Kana, Han, Yi
    '\u{a984}'..='\u{a9b2}',   // Javanese
    '\u{a9e0}'..='\u{a9fe}',   // Myanmar
    '\u{aa60}'..='\u{aadd}',   // Myanmar, Tai Viet
    '\u{f900}'..='\u{fad9}',   // Han
    '\u{ff66}'..='\u{ff6f}',   // Kana
    '\u{ff71}'..='\u{ff9d}',   // Kana
    '\u{16fe3}'..='\u{16ff6}', // Han
    '\u{1aff0}'..='\u{1b16f}', // Kana
    '\u{20000}'..='\u{33479}', // Han
];

/// Whether a letter is of such a script. For any other character the answer means nothing.
pub(super) fn is_unspaced(letter: char) -> bool {
    UNSPACED.iter().any(|range| range.contains(&letter))
}

#[cfg(test)]
mod tests {
    use icu_properties::CodePointMapData;
    use icu_properties::props::{GeneralCategory, GeneralCategoryGroup, Script};

    #[test]
    fn the_ranges_agree_with_unicode_on_every_letter() {
        let scripts = [
            Script::Han,
            Script::Hiragana,
            Script::Katakana,
            Script::Bopomofo,
            Script::Yi,
            Script::Thai,
            Script::Lao,
            Script::Khmer,
            Script::Myanmar,
            Script::Tibetan,
            Script::TaiLe,
            Script::NewTaiLue,
            Script::TaiTham,
            Script::TaiViet,
            Script::Javanese,
            Script::Balinese,
        ];
        let letters = GeneralCategoryGroup::Letter.union(GeneralCategoryGroup::LetterNumber);
        let category = CodePointMapData::<GeneralCategory>::new();
        for c in ('\0'..=char::MAX).filter(|&c| letters.contains(category.get(c))) {
            let expected = scripts.contains(&CodePointMapData::<Script>::new().get(c));
            assert_eq!(super::is_unspaced(c), expected, "{c:?}");
        }
    }
}
