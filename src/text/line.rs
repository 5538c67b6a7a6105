//! Normalised text in a padded buffer, which whole windows can be read from at any position.
//!
//! Most input is already as the normaliser would leave it, or differs only in ASCII case. One
//! vector pass copies it, counts its words and finds that out.

use std::hint::select_unpredictable;
use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64, u32x16};

use crate::Result;
use crate::error::utf8;
use crate::memory::Grow;
use crate::simd::{WINDOW, load_padded, low_bits};

/// The characters that are decoded at once.
const LANES: usize = 16;

/// Words, each followed by one space, with a window of spaces before them and padding after.
#[derive(Default)]
pub(crate) struct Line {
    buffer: Vec<u8>,
    /// Without the last space.
    length: usize,
    words: usize,
    ascii: bool,
}

/// The bytes of one window that [`Line::squeeze`] takes out.
#[derive(Clone, Copy, Default)]
pub(super) struct Removals {
    /// A run of these between two words leaves one space. Spaces and padding are among them.
    pub gaps: u64,
    /// These leave nothing. They never stand between two gaps.
    pub dropped: u64,
}

impl Line {
    /// Copies `text`. Returns whether it has nothing but words joined by single spaces, as far as its
    /// ASCII bytes tell.
    ///
    /// With `FOLD` the copy is lower-cased, and the ASCII in words may only be letters, digits and
    /// apostrophes between letters.
    #[inline(always)]
    pub(crate) fn load<S: Simd, const FOLD: bool>(&mut self, simd: S, text: &[u8]) -> Result<bool> {
        self.buffer.grow_to(text.len() + 3 * WINDOW, b' ')?;
        let buffer = &mut self.buffer[WINDOW..];
        let (mut words, mut faults, mut high) = (0, 0, 0);
        // The last bit of each mask in the window before.
        let (mut space_in, mut letter_in, mut apostrophe_in) = (1, 0, 0);
        let mut at = 0;
        while at <= text.len() {
            let mut bytes = load_padded(simd, &text[at..]);
            let space = bytes.simd_eq(b' ').to_bitmask();
            let after_space = space << 1 | std::mem::replace(&mut space_in, space >> 63);
            words += (!space & after_space).count_ones();
            faults |= space & after_space & low_bits(text.len() - at + 1);
            let wide = bytes.simd_gt(0x7f).to_bitmask();
            high |= wide;
            if FOLD {
                let is_letter = ((bytes | 0x20) - b'a').simd_lt(26);
                let letter = is_letter.to_bitmask();
                let digit = (bytes - b'0').simd_lt(10).to_bitmask();
                let apostrophe = bytes.simd_eq(b'\'').to_bitmask();
                let after_letter = letter << 1 | std::mem::replace(&mut letter_in, letter >> 63);
                let after_apostrophe =
                    apostrophe << 1 | std::mem::replace(&mut apostrophe_in, apostrophe >> 63);
                faults |= !(letter | digit | space | wide | apostrophe & after_letter)
                    | after_apostrophe & !letter;
                bytes = is_letter.select(bytes | 0x20, bytes);
            } else {
                faults |= bytes.simd_lt(b' ').to_bitmask();
            }
            bytes.store_slice(&mut buffer[at..at + WINDOW]);
            at += WINDOW;
        }
        (self.length, self.words, self.ascii) = (text.len(), words as usize, high == 0);
        Ok(faults == 0 || text.is_empty())
    }

    /// Writes `c` at `at`, over a character that is no shorter. Returns its length.
    #[inline(always)]
    pub(super) fn overwrite(&mut self, at: usize, c: char) -> usize {
        c.encode_utf8(&mut self.buffer[WINDOW + at..]).len()
    }

    /// Takes out the `removals` of each window in turn. The line's buffer changes places with `spare`.
    #[inline(always)]
    pub(super) fn squeeze<S: Simd>(
        &mut self,
        simd: S,
        removals: impl Iterator<Item = Removals>,
        spare: &mut Vec<u8>,
    ) -> Result<()> {
        spare.grow_to(self.length + 3 * WINDOW, b' ')?;
        let (out, spaces) = (&mut spare[WINDOW..], u8x64::splat(simd, b' '));
        let (mut length, mut parted, mut gap_in) = (0, 0, 1);
        for (Removals { gaps, dropped }, at) in removals.zip((WINDOW..).step_by(WINDOW)) {
            let after_gap = gaps << 1 | std::mem::replace(&mut gap_in, gaps >> 63);
            let mut kept = !(dropped | gaps & after_gap);
            parted += (gaps & kept).count_ones() as usize;
            let window = mask8x64::from_bitmask(simd, gaps).select(spaces, self.window(simd, at));
            // Only a register as wide as the window moves its bytes about in one instruction.
            if S::u8s::LEN == WINDOW {
                let squeezed = window.compress(mask8x64::from_bitmask(simd, kept));
                squeezed.store_slice(&mut out[length..][..WINDOW]);
                length += kept.count_ones() as usize;
                continue;
            }
            window.store_slice(&mut self.buffer[at..][..WINDOW]);
            while kept != 0 {
                let start = kept.trailing_zeros() as usize;
                let run = (kept >> start).trailing_ones() as usize;
                (self.window(simd, at + start)).store_slice(&mut out[length..][..WINDOW]);
                length += run;
                kept &= !low_bits(start + run);
            }
        }
        // A gap at the end has left a space, unless nothing came before it.
        let ends_in_gap = gap_in as usize;
        self.length = length.saturating_sub(ends_in_gap);
        self.words = parted + 1 - ends_in_gap;
        spaces.store_slice(&mut out[self.length..][..WINDOW]);
        std::mem::swap(&mut self.buffer, spare);
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn bytes(&self) -> &[u8] {
        &self.buffer[WINDOW..WINDOW + self.length]
    }

    /// The same if it is UTF-8. The check is quickest on whole windows, so it takes in some padding.
    #[inline]
    pub(crate) fn text(&self) -> Result<&str> {
        let windows = &self.padded()[..(self.length + 1).next_multiple_of(WINDOW)];
        match simdutf8::basic::from_utf8(windows) {
            Ok(text) => Ok(&text[..self.length]),
            Err(_) => utf8(self.bytes()),
        }
    }

    /// The same with its padding, which lets a word be read as a whole vector.
    #[inline(always)]
    pub(crate) fn padded(&self) -> &[u8] {
        &self.buffer[WINDOW..]
    }

    /// The bytes before position `at` of the text, which are spaces before its start.
    #[inline(always)]
    pub(crate) fn two_bytes_before(&self, at: usize) -> [u8; 2] {
        let bytes = &self.buffer[WINDOW + at - 2..][..2];
        [bytes[0], bytes[1]]
    }

    /// The character that starts at `at` of a text in UTF-8, and its end. Past the text is a space.
    #[inline(always)]
    pub(super) fn char_at(&self, at: usize) -> (char, usize) {
        match self.padded()[at] {
            ascii @ ..0x80 => (ascii.into(), at + 1),
            _ => self.wide_char_at(at),
        }
    }

    /// The character that ends there. Before the text is a space.
    #[inline(always)]
    pub(super) fn char_before(&self, at: usize) -> char {
        match self.buffer[WINDOW + at - 1] {
            ascii @ ..0x80 => ascii.into(),
            _ => self.wide_char_at(at - 1).0,
        }
    }

    /// The character beyond ASCII that has the byte `at`, and its end.
    #[inline(never)]
    fn wide_char_at(&self, mut at: usize) -> (char, usize) {
        let text = self.padded();
        while text[at] < 0xc0 {
            at -= 1;
        }
        let bytes = &text[at..][..4];
        let length = bytes[0].leading_ones() as usize;
        // As if it had four bytes; what came from past its end is then shifted out.
        let lead = u32::from(bytes[0]) & 0x7f >> length;
        let point =
            (bytes[1..].iter()).fold(lead, |point, &byte| point << 6 | u32::from(byte & 0x3f));
        let point = point >> (6 * (4 - length));
        (char::from_u32(point).unwrap_or_default(), at + length)
    }

    #[inline(always)]
    pub(crate) fn words(&self) -> usize {
        self.words
    }

    #[inline(always)]
    pub(crate) fn is_ascii(&self) -> bool {
        self.ascii
    }

    /// The range of all the words, with the last one's space.
    #[inline(always)]
    pub(crate) fn all(&self) -> Range<usize> {
        0..self.end() - WINDOW
    }

    /// Where the last word's space ends, as a position in the buffer.
    #[inline(always)]
    fn end(&self) -> usize {
        WINDOW + self.length + usize::from(self.length > 0)
    }

    #[inline(always)]
    fn window<S: Simd>(&self, simd: S, at: usize) -> u8x64<S> {
        u8x64::from_slice(simd, &self.buffer[at..at + WINDOW])
    }

    #[inline(always)]
    fn spaces<S: Simd>(&self, simd: S, at: usize) -> u64 {
        self.window(simd, at).simd_eq(b' ').to_bitmask()
    }

    /// Whether `text`, which this line holds, has white space beyond ASCII.
    #[inline(always)]
    pub(crate) fn has_wide_space<S: Simd>(&self, simd: S, text: &str) -> bool {
        for at in (0..text.len()).step_by(WINDOW) {
            // It is U+3000 or begins with C2, E1 9A, E2 80 or E2 81.
            let (lead, next, third) = (
                self.window(simd, WINDOW + at),
                self.window(simd, WINDOW + at + 1),
                self.window(simd, WINDOW + at + 2),
            );
            let three_bytes = lead.simd_eq(0xe2) & next.simd_lt(0x82)
                | lead.simd_eq(0xe3) & (next | third).simd_eq(0x80)
                | lead.simd_eq(0xe1) & next.simd_eq(0x9a);
            let mut suspects = (lead.simd_eq(0xc2) | three_bytes).to_bitmask();
            while suspects != 0 {
                if text[at + suspects.trailing_zeros() as usize..].starts_with(char::is_whitespace)
                {
                    return true;
                }
                suspects &= suspects - 1;
            }
        }
        false
    }

    /// The words of each line that are left once the equal words at the start, and with `suffix` at
    /// the end, are cut. Each range takes in its last word's space.
    #[inline(always)]
    pub(crate) fn middles<S: Simd>(simd: S, [a, b]: [&Line; 2], suffix: bool) -> [Range<usize>; 2] {
        let (ends, shorter) = ([a.end(), b.end()], a.end().min(b.end()));
        // Just past the last space before the first difference.
        let (mut start, mut at) = (WINDOW, WINDOW);
        loop {
            let window = a.window(simd, at);
            let differ =
                !(window.simd_eq(b.window(simd, at)).to_bitmask() & low_bits(shorter - at));
            let spaces = window.simd_eq(b' ').to_bitmask() & !differ & differ.wrapping_sub(1);
            at += WINDOW;
            start = select_unpredictable(spaces != 0, at - spaces.leading_zeros() as usize, start);
            if differ != 0 {
                break;
            }
        }
        // The bytes after the first space of the equal ending, which may be the one before `start`.
        let (mut cut, mut back) = (0, 0);
        #[allow(clippy::while_immutable_condition)]
        while suffix {
            let room = !u64::MAX
                .checked_shr((shorter + 1 - start - back).min(WINDOW) as u32)
                .unwrap_or(0);
            back += WINDOW;
            let window = a.window(simd, ends[0] - back);
            let differ = !(window.simd_eq(b.window(simd, ends[1] - back)).to_bitmask() & room);
            let equal = !low_bits(WINDOW - differ.leading_zeros() as usize);
            let spaces = window.simd_eq(b' ').to_bitmask() & equal;
            cut = select_unpredictable(
                spaces != 0,
                back.wrapping_sub(spaces.trailing_zeros() as usize + 1),
                cut,
            );
            if differ != 0 || back > shorter - start {
                break;
            }
        }
        [
            start - WINDOW..a.end() - cut - WINDOW,
            start - WINDOW..b.end() - cut - WINDOW,
        ]
    }

    /// A bit for each byte that starts a character, in the window at `at` of the text.
    #[inline(always)]
    fn char_starts<S: Simd>(&self, simd: S, at: usize, spaces: bool) -> u64 {
        let window = self.window(simd, WINDOW + at);
        let uncounted = if spaces { 0x80 } else { b' ' };
        !((window & 0xc0).simd_eq(0x80) | window.simd_eq(uncounted)).to_bitmask()
    }

    /// How many characters there are, with or without the `spaces` between words.
    #[inline(always)]
    pub(crate) fn chars<S: Simd>(&self, simd: S, spaces: bool) -> usize {
        if self.ascii && spaces {
            return self.length;
        }
        let mut count = 0;
        for at in (0..self.length).step_by(WINDOW) {
            count += (self.char_starts(simd, at, spaces) & low_bits(self.length - at)).count_ones();
        }
        count as usize
    }

    /// Calls `visit` with the first four bytes from each character that starts in `range`, and its start.
    #[inline(always)]
    pub(crate) fn each_char<S: Simd>(
        &self,
        simd: S,
        range: Range<usize>,
        spaces: bool,
        mut visit: impl FnMut([u8; 4], usize),
    ) {
        for at in range.clone().step_by(WINDOW) {
            let mut starts = self.char_starts(simd, at, spaces) & low_bits(range.end - at);
            let bytes = &self.buffer[WINDOW + at..][..WINDOW + 4];
            while starts != 0 {
                let start = starts.trailing_zeros() as usize;
                visit(std::array::from_fn(|byte| bytes[start + byte]), at + start);
                starts &= starts - 1;
            }
        }
    }

    /// Sets `points` to the code points that start in `range`, of which there are `most` at most.
    #[inline(always)]
    pub(crate) fn decode<S: Simd>(
        &self,
        simd: S,
        range: Range<usize>,
        most: usize,
        spaces: bool,
        points: &mut Vec<u32>,
    ) -> Result<()> {
        points.clear();
        if self.ascii && spaces {
            return points.try_extend(self.bytes()[range].iter().map(|&byte| byte.into()));
        }
        points.try_reserve(most + LANES)?;
        // Only a register as wide as the window moves its bytes about in one instruction.
        if S::u8s::LEN == WINDOW {
            self.decode_windows(simd, range, spaces, points);
            return Ok(());
        }
        points.resize(most + LANES, 0);
        let (slots, mut count) = (&mut points[..], 0);
        self.each_char(
            simd,
            range,
            spaces,
            #[inline(always)]
            |bytes, _| {
                slots[count] = u32::from_le_bytes(bytes);
                count += 1;
            },
        );
        for lanes in slots[..count.next_multiple_of(LANES)].as_chunks_mut().0 {
            code_points(u32x16::simd_from(simd, *lanes)).store_array(lanes);
        }
        points.truncate(count);
        Ok(())
    }

    /// Appends the code points, for which and for `LANES` more there is room.
    #[inline(always)]
    fn decode_windows<S: Simd>(
        &self,
        simd: S,
        range: Range<usize>,
        spaces: bool,
        points: &mut Vec<u32>,
    ) {
        /// A character that starts within so many bytes ends within the window.
        const STEP: usize = WINDOW - 3;
        let places = u8x64::from_fn(simd, |byte| byte as u8);
        for at in range.clone().step_by(STEP) {
            let starts = self.char_starts(simd, at, spaces) & low_bits(STEP.min(range.end - at));
            let (count, window) = (starts.count_ones() as usize, self.window(simd, WINDOW + at));
            let (starts, end) = (
                places.compress(mask8x64::from_bitmask(simd, starts)),
                points.len() + count,
            );
            for first in (0..count).step_by(LANES) {
                // Each lane gets the four bytes from one start on.
                let bytes = starts.swizzle_dyn((places >> 2) + first as u8) + (places & 3);
                points.extend_from_slice(
                    &code_points(window.swizzle_dyn(bytes).bitcast()).to_array(),
                );
            }
            points.truncate(end);
        }
    }

    /// Calls `visit` with each word in `range`: the bytes from its start on, and its place in the text.
    #[inline(always)]
    pub(crate) fn each_word<S: Simd>(
        &self,
        simd: S,
        range: Range<usize>,
        mut visit: impl FnMut(&[u8], Range<usize>) -> Result<()>,
    ) -> Result<()> {
        let range = range.start + WINDOW..range.end + WINDOW;
        let (mut start, mut at) = (range.start, range.start);
        while at < range.end {
            let mut spaces = self.spaces(simd, at) & low_bits(range.end - at);
            while spaces != 0 {
                let end = at + spaces.trailing_zeros() as usize;
                visit(&self.buffer[start..], start - WINDOW..end - WINDOW)?;
                start = end + 1;
                spaces &= spaces - 1;
            }
            at += WINDOW;
        }
        Ok(())
    }
}

/// The characters whose UTF-8 begins each lane, first byte lowest.
#[inline(always)]
fn code_points<S: Simd>(bytes: u32x16<S>) -> u32x16<S> {
    let lead = bytes & 0xff;
    let two = (lead << 6 | bytes >> 8 & 0x3f) & 0x7ff;
    let three = (two << 6 | bytes >> 16 & 0x3f) & 0xffff;
    let four = (two << 12 | bytes >> 10 & 0xfc0 | bytes >> 24 & 0x3f) & 0x1f_ffff;
    let long = lead.simd_lt(0xf0).select(three, four);
    let short = lead.simd_lt(0x80).select(lead, two);
    lead.simd_lt(0xe0).select(short, long)
}
