//! What is known of a word before any pattern is tried, so that most words need none tried.

use std::ops::{BitOr, BitOrAssign};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Flags(u16);

impl Flags {
    /// A form that changes the commonest reading may begin here.
    pub(crate) const BEGINS_FORM: Self = Self(1);
    /// A form with several readings may begin here.
    pub(crate) const HAS_READINGS: Self = Self(1 << 1);
    /// A pattern may go on to the next word.
    pub(super) const LEADS_ON: Self = Self(1 << 2);
    /// It ends its stretch.
    pub(super) const LAST: Self = Self(1 << 3);
    pub(crate) const DIGITS: Self = Self(1 << 4);
    /// Short, and in capitals where the text has small letters too.
    pub(super) const ACRONYM: Self = Self(1 << 5);
    /// The commonest reading that begins here says a written number.
    pub(crate) const SAYS_NUMBER: Self = Self(1 << 6);
    /// No word, but a part of the caller's markup.
    pub(crate) const OPEN: Self = Self(1 << 7);
    pub(crate) const OR: Self = Self(1 << 8);
    pub(crate) const CLOSE: Self = Self(1 << 9);
    pub(crate) const MARKUP: Self = Self(Self::OPEN.0 | Self::OR.0 | Self::CLOSE.0);

    /// Rules that begin with a class or the like may match here.
    pub(super) const TRIES_ALL_RULES: Self = Self(1 << 10);

    /// What a word gets whose shape, not its spelling, suggests a form.
    pub(super) const UNUSUAL: Self = Self(
        Self::BEGINS_FORM.0 | Self::HAS_READINGS.0 | Self::LEADS_ON.0 | Self::TRIES_ALL_RULES.0,
    );

    #[inline(always)]
    pub(crate) fn any(self, of: Self) -> bool {
        self.0 & of.0 != 0
    }

    #[inline(always)]
    pub(super) fn remove(&mut self, these: Self) {
        self.0 &= !these.0;
    }
}

impl BitOr for Flags {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Flags {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}
