//! Tables of what the normaliser does to the characters of a *page*, which is 128 code points.
//!
//! Most scripts fill one page. A set of its characters is 16 bytes, so one shuffle looks up a whole
//! window of text in it. Each table is worked out from the rules when its page is first met.

use once_cell::race::OnceBox;

use super::chars::{Class, Traits};
use super::encodings::is_pair;
use super::fold_segments::is_special;
use super::steps::Steps;
use super::stop_rules::{Change, change_at_stop};

const PAGE: usize = 128;
/// Those below U+10000.
const PAGES: usize = 512;
/// With the signs that go with them, such as `々`.
const KANA: std::ops::Range<char> = '\u{3000}'..'\u{3100}';

/// What kinds of characters a text has in its words.
#[derive(Clone, Copy, Default)]
pub(super) struct Scripts {
    /// Some are of a script written without spaces.
    pub has_unspaced: bool,
    /// Some are not [simply cut](Traits::is_simply_cut).
    pub has_others: bool,
}

impl Scripts {
    #[inline(always)]
    pub(super) fn note(&mut self, c: char) {
        let traits = Traits::of(c);
        self.has_unspaced |= traits.class() == Class::Unspaced;
        self.has_others |= !traits.is_simply_cut();
    }
}

/// A bit for each character of a page, the first lowest.
pub(super) type CharSet = [u8; PAGE / 8];

pub(super) struct Page {
    /// Letters and marks that stay as they are.
    pub quiet: CharSet,
    /// Punctuation that only parts two words, if a space or a Han or kana letter follows it.
    pub pauses: CharSet,
    /// Two quiet characters may need mending or reordering only if one of the first set comes right
    /// before one of the second. Most pages have no such pair.
    pub pairs: Option<[CharSet; 2]>,
    /// Those of any quiet character.
    pub scripts: Scripts,
    /// For a capital whose neighbours do not matter, its small letter. For the rest, 0.
    lower_case: [u16; PAGE],
}

/// The pages under one normaliser's steps.
#[derive(Default)]
pub(super) struct Pages(OnceBox<Vec<OnceBox<Page>>>);

impl Pages {
    #[inline(always)]
    pub(super) fn get(&self, number: usize, steps: &Steps) -> &Page {
        match self.0.get().and_then(|all| all[number].get()) {
            Some(page) => page,
            None => self.learn(number, steps),
        }
    }

    #[cold]
    #[inline(never)]
    fn learn(&self, number: usize, steps: &Steps) -> &Page {
        let empty = || Box::new(Vec::from_iter((0..PAGES).map(|_| OnceBox::new())));
        self.0.get_or_init(empty)[number].get_or_init(|| Box::new(Page::work_out(number, steps)))
    }

    /// The small letter of `c`, if it is a capital beyond ASCII whose neighbours do not matter.
    #[inline(always)]
    pub(super) fn lower_case(&self, c: char, steps: &Steps) -> Option<char> {
        let (number, place) = (c as usize / PAGE, c as usize % PAGE);
        let lower = (1..PAGES)
            .contains(&number)
            .then(|| self.get(number, steps).lower_case[place]);
        char::from_u32(lower.filter(|&lower| lower != 0)?.into())
    }
}

impl Page {
    fn work_out(number: usize, steps: &Steps) -> Self {
        let (mut quiet, mut pauses, mut pairs) = (0_u128, 0_u128, [0_u128; 2]);
        let (mut scripts, mut lower_case) = (Scripts::default(), [0; PAGE]);
        for c in chars_of_page(number) {
            let place = c as usize % PAGE;
            if is_quiet(c, steps) {
                quiet |= 1 << place;
                scripts.note(c);
            }
            for (set, is_in) in pairs.iter_mut().zip(places_in_pairs(c, steps)) {
                *set |= u128::from(is_in) << place;
            }
            // Of all that may stand before a mark, only a digit changes what it does.
            let changes = [' ', '字'].map(|after| change_at_stop('1', c, after, steps));
            match changes {
                [Some(Change::Boundary), Some(Change::Boundary)] => pauses |= 1 << place,
                [Some(Change::Into(lower)), _]
                    if is_quiet(lower, steps) && places_in_pairs(lower, steps) == [false; 2] =>
                {
                    lower_case[place] = u16::try_from(lower).unwrap_or(0);
                }
                _ => {}
            }
        }
        Self {
            quiet: quiet.to_le_bytes(),
            pauses: pauses.to_le_bytes(),
            pairs: (pairs != [0; 2]).then(|| pairs.map(u128::to_le_bytes)),
            scripts,
            lower_case,
        }
    }
}

fn chars_of_page(number: usize) -> impl Iterator<Item = char> {
    (PAGE * number..PAGE * (number + 1)).filter_map(|point| char::from_u32(point as u32))
}

#[inline(never)]
fn is_quiet(c: char, steps: &Steps) -> bool {
    let traits = Traits::of(c);
    let is_plain = traits.is_inert() && traits.class() < Class::Digit;
    // Among kana, the rare ones that are not simply cut would make the whole page seem so.
    let is_odd_kana = KANA.contains(&c) && !traits.is_simply_cut();
    let leads_vowel = "aey".chars().any(|vowel| is_pair(c, vowel, steps.spelling));
    is_plain && !is_special(c, steps) && !is_odd_kana && !leads_vowel
}

/// Whether `c` may be the first, and the second, of two characters that need mending or reordering.
#[inline(never)]
fn places_in_pairs(c: char, steps: &Steps) -> [bool; 2] {
    let is_mark = Traits::of(c).combining_class() != 0;
    // The two of a pair are of one page, or the second is a vowel of ASCII.
    let partners = || chars_of_page(c as usize / PAGE);
    [
        is_mark || partners().any(|other| is_pair(c, other, steps.spelling)),
        is_mark || partners().any(|other| is_pair(other, c, steps.spelling)),
    ]
}
