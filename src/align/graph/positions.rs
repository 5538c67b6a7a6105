//! A graph relaxed to a chain of positions, which spells all its paths and some more.
//!
//! A word's position is the most tokens that can follow it, so positions count from the end. Each
//! holds a set of ids, and is *required* if no path can pass it by at less than a gap.
//!
//! ```text
//! in { twenty twenty / two thousand twenty } (uh) sales
//!
//! position   5     4      3          2        1      0
//! ids        in    two    twenty     twenty   uh     sales
//!                         thousand
//! required   yes   no     yes        yes      no     yes
//! ```
//!
//! The chain also spells `two twenty twenty`, so aligning it can only cost less than the graph. A
//! compound adds its id to its last word and frees the others, and a fragment matches anything.

use super::nodes::{Graph, Kind};
use crate::Result;
use crate::memory::Grow;

/// The key of a fragment. Those of ids are below it.
pub(super) const WILDCARD: u32 = 1 << 16;
const VACANT: u32 = u32::MAX;

/// An id cut down to index a table. Ids that share a key only make the chain spell more.
fn key(id: u32) -> u32 {
    (id ^ (id >> 16).wrapping_mul(40_503)) % WILDCARD
}

/// A key of a position that already has one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Extra {
    pub position: u32,
    pub key: u32,
}

#[derive(Default)]
pub(super) struct Positions {
    /// One key of each position.
    pub keys: Vec<u32>,
    /// All the others, in order.
    pub extras: Vec<Extra>,
    /// How many positions below each are required, up to one past the last.
    required: Vec<i32>,
}

impl Positions {
    /// Becomes the chain of a surveyed graph.
    pub(super) fn relax(&mut self, graph: &Graph) -> Result<()> {
        let Self {
            keys,
            extras,
            required,
        } = self;
        let length = graph.position(0);
        keys.clear();
        keys.grow_to(length, VACANT)?;
        extras.clear();
        // At first: how many ways to pass positions by begin at each, less those that end there.
        required.clear();
        required.grow_to(length + 1, 0)?;
        for (at, node) in graph.nodes.iter().enumerate().skip(1).rev() {
            let position = graph.position(at);
            let mut add_key = |key| {
                if keys[position] == VACANT {
                    keys[position] = key;
                    return Ok(());
                }
                let position = position as u32;
                extras.try_push(Extra { position, key })
            };
            if graph.is_plain(at) && graph.position(at - 1) == position + 1 {
                add_key(key(graph.ids[at]))?;
                continue;
            }
            if matches!(node.kind, Kind::Word | Kind::Optional) {
                add_key(if node.fragment {
                    WILDCARD
                } else {
                    key(graph.ids[at])
                })?;
                for compound in graph.compounds(at) {
                    add_key(key(compound.id))?;
                }
            }
            for source in graph.sources(at) {
                required[position + usize::from(node.kind == Kind::Word)] += 1;
                required[graph.position(source)] -= 1;
            }
        }
        extras.sort_unstable();
        let (mut bypasses, mut count) = (0, 0);
        for entry in required {
            bypasses += std::mem::replace(entry, count);
            count += i32::from(bypasses == 0);
        }
        Ok(())
    }

    pub(super) fn len(&self) -> usize {
        self.keys.len()
    }

    #[inline(always)]
    pub(super) fn required_below(&self, position: usize) -> i64 {
        self.required[position].into()
    }

    /// How many positions from `position` on are required.
    #[inline(always)]
    pub(super) fn required_from(&self, position: usize) -> i64 {
        self.required_below(self.len()) - self.required_below(position)
    }

    /// A bit for each of up to 64 `positions` that is required.
    pub(super) fn required_bits(&self, positions: std::ops::Range<usize>) -> u64 {
        let counts = &self.required[positions.start..=positions.end];
        if (counts[positions.len()] - counts[0]) as usize == positions.len() {
            return crate::simd::low_bits(positions.len());
        }
        let steps = counts.windows(2).rev();
        steps.fold(0, |bits, pair| bits << 1 | (pair[1] - pair[0]) as u64)
    }

    /// The extras of the positions from `position` on.
    pub(super) fn extras_from(&self, position: usize) -> &[Extra] {
        let is_below = |extra: &Extra| (extra.position as usize) < position;
        &self.extras[self.extras.partition_point(is_below)..]
    }
}
