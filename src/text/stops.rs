//! Sorts the bytes of a line, a window at a time. *Quiet* ones stay as they are, *gaps* part two
//! words, and a *stop* begins a character that needs a closer look.
//!
//! Beyond ASCII, the last seven bits of a character pick one of a [page](super::pages), and the bits
//! before them name the page. All characters of one page in a window are looked up at once:
//!
//! ```text
//! Мир»      D0 9C  D0 B8  D1 80  C2 BB
//! page 8      0      1      1             `М` is a capital, so it is not quiet
//! page 1                           0      `»` is not either, but it is a pause before a space
//!           stop                  gap
//! ```
//!
//! Han and Hangul have too many pages for that, and are known by their ranges.

use std::mem::replace;
use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x64};

use super::line::{Line, Removals};
use super::pages::{CharSet, Pages, Scripts};
use super::steps::{Punctuation, Steps};
use crate::Result;
use crate::memory::Grow;
use crate::simd::{WINDOW, has_byte_shuffle, low_bits};

/// The stops and gaps of one line.
#[derive(Default)]
pub(super) struct Stops {
    /// By window: a bit for the first byte of each stop, and the bytes to remove. Only the first
    /// `count` are of this line.
    windows: Vec<(u64, Removals)>,
    count: usize,
    pub has_stops: bool,
    /// Whether the line has more to remove than single spaces, or has been written to.
    pub changes: bool,
    /// Those of the quiet characters' pages, so it may claim a kind that the line lacks.
    pub scripts: Scripts,
}

impl Stops {
    /// `line` is UTF-8, with its ASCII in lower case, and all ASCII unless `simd` has a byte shuffle. If it `closes_up`, a pause before a letter of
    /// an unspaced script leaves no gap.
    #[inline(always)]
    pub(super) fn find<S: Simd>(
        &mut self,
        simd: S,
        line: &Line,
        pages: &Pages,
        steps: &Steps,
        closes_up: bool,
    ) -> Result<()> {
        let length = line.bytes().len();
        self.count = length.div_ceil(WINDOW);
        self.windows.grow_to(self.count, Default::default())?;
        let removes = if steps.punctuation == Punctuation::Remove {
            u64::MAX
        } else {
            0
        };
        let (mut all_stops, mut changes, mut scripts) = (0, 0, Scripts::default());
        // The last bits of masks in the window before.
        let (mut gap_in, mut letter_in, mut first_in) = (1, 0, 0);
        for (window, at) in self.windows[..self.count]
            .iter_mut()
            .zip((0..).step_by(WINDOW))
        {
            let text = &line.padded()[at..][..2 * WINDOW];
            // The line was just written in whole windows, and a load across two would wait for both.
            let (bytes, following) = (from(simd, text, 0), from(simd, text, WINDOW));
            let next = bytes.slide::<1>(following);
            let letter = (bytes - b'a').simd_lt(26).to_bitmask();
            let word = letter | (bytes - b'0').simd_lt(10).to_bitmask();
            let space = bytes.simd_eq(b' ').to_bitmask();
            // The commonest cases of the rules for ASCII. The first test takes `,` and `.`.
            let is_mark = (bytes | 2).simd_eq(b'.') | bytes.simd_eq(b'?') | bytes.simd_eq(b'!');
            let mut gaps = space | (is_mark & next.simd_eq(b' ')).to_bitmask() & removes;
            let apostrophe = (bytes.simd_eq(b'\'') & (next - b'a').simd_lt(26)).to_bitmask();
            let mut quiet =
                word | apostrophe & (letter << 1 | replace(&mut letter_in, letter >> 63));
            let mut dropped = 0;
            scripts.has_others |= word != 0;
            if has_byte_shuffle(simd) && !line.is_ascii() {
                let wide = Wide::find(simd, text, pages, steps, &mut first_in, &mut scripts);
                quiet |= wide.quiet | (bytes & 0xc0).simd_eq(0x80).to_bitmask();
                gaps |= wide.pauses_before(space);
                *(if closes_up { &mut dropped } else { &mut gaps }) |=
                    wide.pauses_before(wide.unspaced);
            }
            let inside = low_bits(length - at);
            let stops = !(quiet | gaps | dropped);
            let after_gap = gaps << 1 | replace(&mut gap_in, gaps >> 63);
            changes |= (gaps & (after_gap | !space) | dropped) & inside;
            all_stops |= stops;
            *window = (stops, Removals { gaps, dropped });
        }
        (self.has_stops, self.changes, self.scripts) = (all_stops != 0, changes != 0, scripts);
        Ok(())
    }

    /// Takes the first stop, which is not before the window `from`.
    #[inline(always)]
    pub(super) fn next(&mut self, from: &mut usize) -> Option<usize> {
        loop {
            let (stops, _) = self.windows[..self.count].get_mut(*from)?;
            if *stops != 0 {
                let at = stops.trailing_zeros() as usize;
                *stops &= *stops - 1;
                return Some(*from * WINDOW + at);
            }
            *from += 1;
        }
    }

    #[inline(always)]
    pub(super) fn make_gap(&mut self, bytes: Range<usize>) {
        self.changes = true;
        bytes.for_each(|at| self.windows[at / WINDOW].1.gaps |= 1 << (at % WINDOW));
    }

    /// Counts as a change even if there are no `bytes`.
    #[inline(always)]
    pub(super) fn drop_bytes(&mut self, bytes: Range<usize>) {
        self.changes = true;
        bytes.for_each(|at| self.windows[at / WINDOW].1.dropped |= 1 << (at % WINDOW));
    }

    #[inline(always)]
    pub(super) fn removals(&self) -> impl Iterator<Item = Removals> {
        self.windows[..self.count].iter().map(|window| window.1)
    }
}

/// A bit for the first byte of some characters beyond ASCII in one window.
struct Wide {
    quiet: u64,
    pauses: u64,
    /// Some of those of an unspaced script.
    unspaced: u64,
    /// All that have three bytes or more.
    triples: u64,
}

impl Wide {
    /// `first_in` carries, from window to window, the starts that follow the first of a page's pair.
    #[inline(always)]
    fn find<S: Simd>(
        simd: S,
        text: &[u8],
        pages: &Pages,
        steps: &Steps,
        first_in: &mut u64,
        scripts: &mut Scripts,
    ) -> Self {
        let (bytes, following) = (from(simd, text, 0), from(simd, text, WINDOW));
        let (lead, next, third) = (
            bytes,
            bytes.slide::<1>(following),
            bytes.slide::<2>(following),
        );
        let is_triple = lead.simd_ge(0xe0);
        let mut left = (lead - 0xc0).simd_lt(0x30).to_bitmask();
        let mut wide = Self {
            quiet: 0,
            pauses: 0,
            unspaced: 0,
            triples: is_triple.to_bitmask(),
        };
        let mut quadruples = 0;
        if lead.simd_ge(0xe4).any_true() {
            // U+4E00 to U+9FFF, and U+AC00 to U+D73F.
            let han = (lead - 0xe5).simd_lt(5) | lead.simd_eq(0xe4) & next.simd_ge(0xb8);
            let hangul = (lead - 0xeb).simd_lt(2)
                | lead.simd_eq(0xea) & next.simd_ge(0xb0)
                | lead.simd_eq(0xed) & next.simd_lt(0x9d);
            let (han, hangul) = (han.to_bitmask(), hangul.to_bitmask());
            scripts.has_unspaced |= han != 0;
            scripts.has_others |= hangul != 0;
            (wide.quiet, wide.unspaced) = (han | hangul, han);
            left &= !wide.quiet;
            quadruples = lead.simd_ge(0xf0).to_bitmask();
        }
        // The last two bytes of each character give its place in its page.
        let (middle, last) = (is_triple.select(next, lead), is_triple.select(third, next));
        let places = (middle & 1) << 6 | last & 0x3f;
        let (mut first, mut second) = (0, 0);
        while left != 0 {
            let at = left.trailing_zeros() as usize;
            let (one, two) = (text[at], text[at + 1]);
            let (own_middle, number) = match one {
                ..0xe0 => (one, usize::from(one & 0x1f) >> 1),
                _ => (
                    two,
                    usize::from(one & 0xf) << 5 | usize::from(two & 0x3f) >> 1,
                ),
            };
            let same_lead = lead.simd_eq(one).to_bitmask() | !wide.triples;
            let own = left & same_lead & (middle | 1).simd_eq(own_middle | 1).to_bitmask();
            left &= !own;
            let page = pages.get(number, steps);
            let quiet = look_up(simd, &page.quiet, places, own);
            wide.quiet |= quiet;
            wide.pauses |= look_up(simd, &page.pauses, places, own);
            wide.unspaced |= if page.scripts.has_others { 0 } else { quiet };
            scripts.has_unspaced |= page.scripts.has_unspaced & (quiet != 0);
            scripts.has_others |= page.scripts.has_others & (quiet != 0);
            if let Some(pairs) = &page.pairs {
                first |= look_up(simd, &pairs[0], places, own);
                second |= look_up(simd, &pairs[1], places, own);
            }
        }
        // A character of four bytes is a stop, and so must be any mark after it.
        let (doubles, triples) = (first & !wide.triples, first & wide.triples);
        let carried = doubles >> 62 | triples >> 61 | quadruples >> 60;
        let follows_first =
            doubles << 2 | triples << 3 | quadruples << 4 | replace(first_in, carried);
        wide.quiet &= !(second & follows_first);
        wide
    }

    /// Every byte of the pauses that one of `starts` follows within the window.
    #[inline(always)]
    fn pauses_before(&self, starts: u64) -> u64 {
        let doubles = self.pauses & !self.triples & starts >> 2;
        let triples = self.pauses & self.triples & starts >> 3;
        (doubles * 0b11) | (triples * 0b111)
    }
}

#[inline(always)]
fn from<S: Simd>(simd: S, text: &[u8], at: usize) -> u8x64<S> {
    u8x64::from_slice(simd, &text[at..][..WINDOW])
}

/// The sixteen bytes of `set`, over and over.
#[inline(always)]
fn spread<S: Simd>(simd: S, set: &CharSet) -> u8x64<S> {
    u8x64::block_splat(u8x16::simd_from(simd, *set))
}

/// The bits of `among` whose byte of `places` is in `set`.
#[inline(always)]
fn look_up<S: Simd>(simd: S, set: &CharSet, places: u8x64<S>, among: u64) -> u64 {
    let bit = spread(simd, &std::array::from_fn(|at| 1 << (at % 8)))
        .swizzle_dyn_within_blocks(places & 7);
    let byte = spread(simd, set).swizzle_dyn_within_blocks(places >> 3);
    among & (byte & bit).simd_eq(bit).to_bitmask()
}
