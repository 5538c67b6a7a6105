//! Most rules change few places: find them a block at a time, and copy what lies between in bulk.

use std::ops::Range;

use crate::text::rewrite::Rewrite;

/// One pass over a text, from left to right. What no call names is kept.
pub(super) struct Edit<'a> {
    pub text: &'a str,
    pub out: &'a mut Rewrite,
    /// The input before this position has been dealt with.
    done: usize,
}

impl<'a> Edit<'a> {
    pub(super) fn new(text: &'a str, out: &'a mut Rewrite) -> Self {
        Self { text, out, done: 0 }
    }

    #[inline]
    pub(super) fn has_passed(&self, at: usize) -> bool {
        at < self.done
    }

    /// Keeps the input up to `end`.
    pub(super) fn keep(&mut self, end: usize) {
        if self.done < end {
            self.out.copy(self.text, self.done..end);
            self.done = end;
        }
    }

    /// Adds `with` to what stands for `range`.
    pub(super) fn replace(&mut self, range: Range<usize>, with: &str) {
        self.keep(range.start);
        self.done = range.end;
        self.out.put(with, range);
    }

    pub(super) fn replace_char(&mut self, range: Range<usize>, with: char) {
        self.replace(range, with.encode_utf8(&mut [0; 4]));
    }

    /// Drops `range` and ends the word, leaving no more than one space.
    #[inline(never)]
    pub(super) fn gap(&mut self, range: Range<usize>) {
        self.keep(range.start);
        self.done = range.end;
        self.out.end_word();
        self.close_up();
    }

    /// Skips the spaces ahead, unless they end a word.
    #[inline]
    pub(super) fn close_up(&mut self) {
        while self.text.as_bytes().get(self.done) == Some(&b' ') && !self.out.in_word() {
            self.done += 1;
        }
    }
}

/// With no early exit, so that it is vectorised.
#[inline]
pub(super) fn has(text: &str, wanted: impl Fn(u8) -> bool) -> bool {
    text.bytes().fold(false, |any, byte| any | wanted(byte))
}

/// Whether `byte` begins a character outside ASCII.
#[inline]
pub(super) fn is_lead(byte: u8) -> bool {
    byte >= 0xc0
}

/// The character that begins at `at`, and its range.
#[inline]
pub(super) fn char_at(text: &str, at: usize) -> (char, Range<usize>) {
    let c = text[at..].chars().next().unwrap_or(' ');
    (c, at..at + c.len_utf8())
}

const BLOCK: usize = 64;

/// The positions where `wanted(previous byte, byte)` holds. A space comes before the text.
#[inline]
pub(super) fn places(text: &str, wanted: impl Fn(u8, u8) -> bool) -> impl Iterator<Item = usize> {
    let bytes = text.as_bytes();
    let (mut next_block, mut found) = (0, 0);
    std::iter::from_fn(move || {
        while found == 0 {
            if next_block >= bytes.len() {
                return None;
            }
            found = search_block(bytes, next_block, &wanted);
            next_block += BLOCK;
        }
        let at = next_block - BLOCK + found.trailing_zeros() as usize;
        found &= found - 1;
        Some(at)
    })
}

#[inline(never)]
fn search_block(bytes: &[u8], start: usize, wanted: &impl Fn(u8, u8) -> bool) -> u64 {
    let length = BLOCK.min(bytes.len() - start);
    let mut padded = [b' '; BLOCK + 1];
    let window = match bytes[start.saturating_sub(1)..].first_chunk() {
        Some(window) if start > 0 => window,
        _ => {
            let before = start.min(1);
            padded[1 - before..=length].copy_from_slice(&bytes[start - before..start + length]);
            &padded
        }
    };
    let mut flags = [0; BLOCK];
    for (at, flag) in flags.iter_mut().enumerate() {
        *flag = u8::from(wanted(window[at], window[at + 1]));
    }
    // The product gathers the low bits of eight bytes in its top byte.
    let gather = |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080);
    let eights = flags.as_chunks().0.iter();
    eights.fold(0, |bits, eight| bits >> 8 | gather(eight) & 0xff << 56)
        & u64::MAX >> (BLOCK - length)
}

/// The longest runs of bytes that are `inside`, which a space must not be.
#[inline]
pub(super) fn runs(text: &str, inside: impl Fn(u8) -> bool) -> impl Iterator<Item = Range<usize>> {
    let mut edges = places(text, move |previous, byte| inside(previous) != inside(byte));
    std::iter::from_fn(move || Some(edges.next()?..edges.next().unwrap_or(text.len())))
}

/// What lies between spaces.
#[inline]
pub(super) fn words(text: &str) -> impl Iterator<Item = Range<usize>> {
    runs(text, |byte| byte != b' ')
}
