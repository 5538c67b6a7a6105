//! The scan that spares the stages for text beyond ASCII that is already normal.

use super::Normalizer;
use super::chars::Traits;
use super::encodings::has_pair;
use super::fold::is_special;
use super::line::Line;
use super::units::{Census, Unspaced};
use crate::Result;
use crate::memory::Grow;
use crate::simd::portable;

/// Bytes decoded at a time.
const BLOCK: usize = 1024;

#[derive(Default)]
pub(super) struct Buffers {
    points: Vec<u32>,
    spaced: Vec<u8>,
}

impl Normalizer {
    /// Whether `line`, whose ASCII is normal, now holds what the stages would make of it.
    ///
    /// Unless spans must lead back to the text, a line of Han or kana alone is also spaced out.
    #[inline(never)]
    pub(super) fn accept_plain(
        &self,
        line: &mut Line,
        tracking: bool,
        Buffers { points, spaced }: &mut Buffers,
        census: &mut Census,
    ) -> Result<bool> {
        let length = match line.text() {
            Ok(text) if !has_pair(text, self.steps.spelling) => text.len(),
            _ => return Ok(false),
        };
        // A space has every flag that is asked of `all`.
        let (mut all, mut last_class, mut is_in_order) = (Traits::of(' '), 0_u8, true);
        for start in (0..length).step_by(BLOCK) {
            let block = start..length.min(start + BLOCK);
            line.decode(portable(), (block.clone(), block.len()), true, points)?;
            let mut chars = points.iter().filter_map(|&point| char::from_u32(point));
            for traits in chars.clone().map(Traits::of) {
                let class = traits.combining_class();
                is_in_order &= class.wrapping_sub(1) >= last_class.saturating_sub(1);
                (all, last_class) = (all.shared_with(traits), class);
            }
            let steps = &self.steps;
            if !(all.is_plain() && is_in_order)
                || !steps.is_usual() && chars.any(|c| is_special(c, steps))
            {
                return Ok(false);
            }
        }
        match self.unspaced {
            _ if all.is_spaced() => return Ok(true),
            Unspaced::AsWritten => return Ok(true),
            Unspaced::ClosedUp => return Ok(line.words() == 1),
            Unspaced::SpacedOut => {}
        }
        if tracking || !all.is_simply_cut() {
            return Ok(false);
        }
        let gaps = line.words() - 1;
        let alone = (length - gaps) / 3;
        spaced.grow_to(4 * alone, 0)?;
        let (slots, mut count) = (spaced.as_chunks_mut().0, 0);
        line.each_char(portable(), 0..length, false, |[a, b, c, _], _| {
            slots[count] = [a, b, c, b' '];
            count += 1;
        });
        census.unspaced += alone as u64;
        census.gaps += gaps as u64;
        line.load::<_, false>(portable(), &spaced[..4 * alone - 1])
    }
}
