//! Finds the *stops* of a line: the characters that the normaliser may change. The rest are *quiet*.
//!
//! Beyond ASCII, the last byte of a character picks one of a *block* of 64, and the bytes before it
//! name the block. A block's table is a bit for each of the 64, so two shuffles look up all of its
//! characters in a window at once. Text in one script has two or three blocks:
//!
//! ```text
//! Мир        D0 9C  D0 B8  D1 80
//! block D0     0      1              `М` is a capital, so its bit is clear
//! block D1                   1
//! stops        ^
//! ```
//!
//! Han and Hangul have too many blocks for that, and are known by their ranges.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use fearless_simd::prelude::*;
use fearless_simd::{u8x64, u64x8};
use once_cell::race::OnceBox;

use super::chars::{Class, Traits};
use super::encodings::is_pair;
use super::fold::is_special;
use super::line::Line;
use super::steps::Steps;
use crate::Result;
use crate::memory::Grow;
use crate::simd::{WINDOW, has_byte_shuffle, low_bits};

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

/// A bit for each character of a block.
#[derive(Clone, Copy, Default)]
struct Block {
    quiet: u64,
    /// Two quiet characters may need mending or reordering only if one of `first` comes right
    /// before one of `second`, which is then a stop.
    first: u64,
    second: u64,
    /// Those of any quiet character of the block.
    scripts: Scripts,
}

/// The blocks below U+10000 under one normaliser's steps, each worked out when it is first met.
/// Racing threads store the same values.
#[derive(Default)]
pub(super) struct Blocks(OnceBox<Vec<[AtomicU64; 4]>>);

const KNOWN: u64 = 1;
const HAS_UNSPACED: u64 = 2;
const HAS_OTHERS: u64 = 4;

impl Blocks {
    #[inline(always)]
    fn get(&self, number: usize, steps: &Steps) -> Block {
        if let Some([flags, quiet, first, second]) = self.0.get().map(|all| &all[number])
            && let flags @ 1.. = flags.load(Acquire)
        {
            return Block {
                quiet: quiet.load(Relaxed),
                first: first.load(Relaxed),
                second: second.load(Relaxed),
                scripts: Scripts {
                    has_unspaced: flags & HAS_UNSPACED != 0,
                    has_others: flags & HAS_OTHERS != 0,
                },
            };
        }
        self.learn(number, steps)
    }

    #[cold]
    #[inline(never)]
    fn learn(&self, number: usize, steps: &Steps) -> Block {
        let block = Block::work_out(number, steps);
        let empty = || Box::new(Vec::from_iter((0..1 << 10).map(|_| Default::default())));
        let [flags, quiet, first, second] = &self.0.get_or_init(empty)[number];
        quiet.store(block.quiet, Relaxed);
        first.store(block.first, Relaxed);
        second.store(block.second, Relaxed);
        let kinds = u64::from(block.scripts.has_unspaced) * HAS_UNSPACED
            + u64::from(block.scripts.has_others) * HAS_OTHERS;
        flags.store(KNOWN | kinds, Release);
        block
    }
}

impl Block {
    fn work_out(number: usize, steps: &Steps) -> Self {
        let chars =
            |start: usize, count| (start..start + count).filter_map(|at| char::from_u32(at as u32));
        let mut block = Self::default();
        for c in chars(64 * number, 64) {
            let (traits, bit) = (Traits::of(c), 1 << (c as u32 % 64));
            let is_pair = |first, second| is_pair(first, second, steps.spelling);
            // The two of a pair are of one script, which has 128 code points, or the second is a vowel.
            let mut partners = chars(64 * (number & !1), 128);
            let is_mark = traits.combining_class() != 0;
            if is_mark || partners.clone().any(|other| is_pair(c, other)) {
                block.first |= bit;
            }
            if is_mark || partners.any(|other| is_pair(other, c)) {
                block.second |= bit;
            }
            let is_plain = traits.is_inert() && traits.class() < Class::Digit;
            // Among kana, the rare ones that are not simply cut would make the whole block seem so.
            let is_odd_kana = KANA.contains(&c) && !traits.is_simply_cut();
            let leads_vowel = "aey".chars().any(|vowel| is_pair(c, vowel));
            if is_plain && !is_special(c, steps) && !is_odd_kana && !leads_vowel {
                block.quiet |= bit;
                block.scripts.note(c);
            }
        }
        block
    }
}

/// With the signs that go with them, such as `々`.
const KANA: std::ops::Range<char> = '\u{3000}'..'\u{3100}';

/// The stops of one line.
#[derive(Default)]
pub(super) struct Stops {
    /// A bit for the first byte of each, by window. Only the first `windows` are of this line.
    masks: Vec<u64>,
    windows: usize,
    /// Those of the quiet characters' blocks, so it may claim a kind that the line lacks.
    pub scripts: Scripts,
}

impl Stops {
    /// `line` is UTF-8, with its ASCII in lower case.
    #[inline(never)]
    pub(super) fn find<S: Simd>(
        &mut self,
        simd: S,
        line: &Line,
        blocks: &Blocks,
        steps: &Steps,
    ) -> Result<()> {
        let length = line.bytes().len();
        (self.windows, self.scripts) = (length.div_ceil(WINDOW), Scripts::default());
        self.masks.grow_to(self.windows, 0)?;
        simd.vectorize(
            #[inline(always)]
            || {
                let (mut space_in, mut first_in) = (1, 0);
                for (mask, at) in self.masks.iter_mut().zip((0..length).step_by(WINDOW)) {
                    let text = &line.padded()[at..][..WINDOW + 2];
                    let bytes = u8x64::from_slice(simd, &text[..WINDOW]);
                    let is_word = (bytes - b'a').simd_lt(26) | (bytes - b'0').simd_lt(10);
                    let (word, space) = (is_word.to_bitmask(), bytes.simd_eq(b' ').to_bitmask());
                    let after_space = space << 1 | std::mem::replace(&mut space_in, space >> 63);
                    let starts = !(bytes & 0xc0).simd_eq(0x80).to_bitmask();
                    let mut quiet = word | space & !after_space;
                    self.scripts.has_others |= word != 0;
                    if !line.is_ascii() {
                        quiet |= quiet_letters(
                            simd,
                            text,
                            blocks,
                            steps,
                            &mut first_in,
                            &mut self.scripts,
                        );
                    }
                    *mask = starts & !quiet & low_bits(length - at);
                }
            },
        );
        Ok(())
    }

    /// Where each starts, in order.
    #[inline(always)]
    pub(super) fn positions(&self) -> impl Iterator<Item = usize> {
        let masks = &self.masks[..self.windows];
        let (mut next, mut bits) = (0, 0_u64);
        std::iter::from_fn(move || {
            while bits == 0 {
                bits = *masks.get(next)?;
                next += 1;
            }
            let at = (next - 1) * WINDOW + bits.trailing_zeros() as usize;
            bits &= bits - 1;
            Some(at)
        })
    }
}

/// A bit for the first byte of each quiet character beyond ASCII in the first window of `text`.
///
/// `first_in` carries, from window to window, the starts that follow one of a block's `first`.
#[inline(always)]
fn quiet_letters<S: Simd>(
    simd: S,
    text: &[u8],
    blocks: &Blocks,
    steps: &Steps,
    first_in: &mut u64,
    scripts: &mut Scripts,
) -> u64 {
    let lead = u8x64::from_slice(simd, &text[..WINDOW]);
    let next = u8x64::from_slice(simd, &text[1..][..WINDOW]);
    let third = u8x64::from_slice(simd, &text[2..][..WINDOW]);
    let is_triple = lead.simd_ge(0xe0);
    let (mut left, triples) = (
        (lead - 0xc0).simd_lt(0x30).to_bitmask(),
        is_triple.to_bitmask(),
    );
    let mut quiet = 0;
    if lead.simd_ge(0xe4).any_true() {
        // U+4E00 to U+9FFF, and U+AC00 to U+D73F.
        let han = (lead - 0xe5).simd_lt(5) | lead.simd_eq(0xe4) & next.simd_ge(0xb8);
        let hangul = (lead - 0xeb).simd_lt(2)
            | lead.simd_eq(0xea) & next.simd_ge(0xb0)
            | lead.simd_eq(0xed) & next.simd_lt(0x9d);
        let (han, hangul) = (han.to_bitmask(), hangul.to_bitmask());
        scripts.has_unspaced |= han != 0;
        scripts.has_others |= hangul != 0;
        quiet = han | hangul;
        left &= !quiet;
    }
    // A stop too many only costs time, and less than a shuffle made of single bytes would.
    if !has_byte_shuffle(simd) {
        return quiet;
    }
    // Each character's byte of its block's table, and its bit in that byte.
    let last = is_triple.select(third, next);
    let byte = last >> 3 & 7;
    let bit = spread(simd, 0x8040_2010_0804_0201).swizzle_dyn_within_blocks(last & 7);
    let (mut first, mut second) = (0, 0);
    while left != 0 {
        let at = left.trailing_zeros() as usize;
        let (one, two) = (text[at], text[at + 1]);
        let own = lead.simd_eq(one).to_bitmask() & (next.simd_eq(two).to_bitmask() | !triples);
        left &= !own;
        let number = match one {
            ..0xe0 => usize::from(one & 0x1f),
            _ => usize::from(one & 0xf) << 6 | usize::from(two & 0x3f),
        };
        let block = blocks.get(number, steps);
        let own_quiet = own & look_up(simd, block.quiet, byte, bit);
        quiet |= own_quiet;
        scripts.has_unspaced |= block.scripts.has_unspaced & (own_quiet != 0);
        scripts.has_others |= block.scripts.has_others & (own_quiet != 0);
        if block.first | block.second != 0 {
            first |= own & look_up(simd, block.first, byte, bit);
            second |= own & look_up(simd, block.second, byte, bit);
        }
    }
    // A character of four bytes is a stop, and so must be any mark after it.
    let quadruples = u128::from(lead.simd_ge(0xf0).to_bitmask());
    let after =
        u128::from(first & !triples) << 2 | u128::from(first & triples) << 3 | quadruples << 4;
    let follows_first = after as u64 | std::mem::replace(first_in, (after >> 64) as u64);
    quiet & !(second & follows_first)
}

/// The eight bytes of `bits`, over and over.
#[inline(always)]
fn spread<S: Simd>(simd: S, bits: u64) -> u8x64<S> {
    u64x8::splat(simd, bits.to_le()).bitcast()
}

#[inline(always)]
fn look_up<S: Simd>(simd: S, table: u64, byte: u8x64<S>, bit: u8x64<S>) -> u64 {
    let bytes = spread(simd, table).swizzle_dyn_within_blocks(byte);
    (bytes & bit).simd_eq(bit).to_bitmask()
}
