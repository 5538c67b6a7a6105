//! What each move costs under each convention.

use std::ops::Add;

/// A cell of the table.
pub(super) trait Cost: Copy + PartialOrd + Add<Output = Self> + Default {
    /// The cost of a cell that no path reaches. Any path's cost can be added without overflow.
    const NEVER: Self;

    fn of(whole: i32) -> Self;
    fn times(self, count: u32) -> Self;
    fn floor(self) -> i64;

    #[inline(always)]
    fn least(self, other: Self) -> Self {
        std::hint::select_unpredictable(other < self, other, self)
    }
}

impl Cost for i64 {
    const NEVER: Self = 1 << 62;

    fn of(whole: i32) -> Self {
        whole.into()
    }

    fn times(self, count: u32) -> Self {
        self * i64::from(count)
    }

    fn floor(self) -> i64 {
        self
    }
}

/// sclite adds 0.001 for each `@` in 32-bit floats, and the rounding decides some of its ties.
impl Cost for f32 {
    const NEVER: Self = 1e18;

    fn of(whole: i32) -> Self {
        whole as f32
    }

    fn times(self, count: u32) -> Self {
        self * count as f32
    }

    fn floor(self) -> i64 {
        self as i64
    }
}

#[derive(Clone, Copy)]
pub(super) struct Costs<C> {
    pub hit: C,
    pub substitution: C,
    pub deletion: C,
    pub insertion: C,
    pub optional: C,
    pub null: C,
    /// Of a pairing that is not allowed: more than the two gaps that replace it.
    pub barred: C,
    /// Walking back on a tie, gaps come before the diagonal.
    pub gaps_first: bool,
    /// A cell's *rank* is its cost without the tie-breaks: `(cost + bias) >> shift`.
    bias: i64,
    shift: u32,
    /// The ranks of a gap and of a substitution.
    pub ranks: [i64; 2],
}

impl<C: Cost> Costs<C> {
    #[inline(always)]
    pub(super) fn rank(&self, cost: C) -> i64 {
        (cost.floor() + self.bias) >> self.shift
    }

    fn whole(gap: i32, substitution: i32) -> Self {
        Self {
            hit: C::of(0),
            substitution: C::of(substitution),
            deletion: C::of(gap),
            insertion: C::of(gap),
            optional: C::of(0),
            null: C::of(0),
            barred: C::of(3 * gap),
            gaps_first: false,
            bias: 0,
            shift: 0,
            ranks: [gap.into(), substitution.into()],
        }
    }

    pub(super) fn sclite(null: C) -> Self {
        Self {
            optional: C::of(2),
            null,
            ..Self::whole(3, 4)
        }
    }
}

impl Costs<i64> {
    pub(super) fn kaldi() -> Self {
        Self {
            gaps_first: true,
            ..Self::whole(1, 1)
        }
    }

    /// Fewest errors, then most hits, then fewest insertions, which is the largest N. The limit on
    /// a graph keeps the last two within 20 bits each.
    pub(super) fn standard() -> Self {
        const HIT: i64 = 1 << 20;
        const ERROR: i64 = HIT * HIT;
        Self {
            hit: -HIT,
            substitution: ERROR,
            deletion: ERROR,
            insertion: ERROR + 1,
            barred: 3 * ERROR,
            bias: ERROR - HIT,
            shift: ERROR.ilog2(),
            ..Self::whole(1, 1)
        }
    }
}
