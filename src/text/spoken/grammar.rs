//! A language's table as it is used: rules from written patterns to the ways of saying them.
//!
//! languages/README.md describes the notation, and `table_reader.rs` reads it.

use std::ops::RangeInclusive;

use super::flags::Flags;
use super::prefilter::RuleIndex;
use super::word_flags::WordFlags;

pub(super) type ClassId = usize;
pub(super) type SetId = usize;

/// The classes whose rules may begin at any word. Other classes are parts of their patterns.
pub(super) const FORMS: ClassId = 0;
/// Tried only where no form fits.
pub(super) const OTHERWISE: ClassId = 1;
/// The number sets that every language has.
pub(super) const CARDINAL: SetId = 0;
pub(super) const ORDINAL: SetId = 1;

/// The most `<…>` that a pattern may have.
pub(super) const MAX_CAPTURES: usize = 12;

#[derive(Default)]
pub(super) struct Grammar {
    pub classes: Vec<Class>,
    pub sets: Vec<NumberSet>,
    pub templates: Vec<Template>,
    /// The words that stand in any pattern.
    pub words: WordFlags,
    /// What a word in capitals gets: whether any form begins with an acronym or a Roman numeral.
    pub capitals: Flags,
    /// `.` or `,`.
    pub decimal_mark: u8,
    /// Whether the language's tag names a region.
    pub has_region: bool,
    /// The plural category of each number under 200, as an ASCII digit; empty if there is only one.
    pub plurals: Box<[u8]>,
}

impl Grammar {
    pub(super) fn plural(&self, number: u64) -> usize {
        let at = if number < 100 {
            number
        } else {
            100 + number % 100
        };
        (self.plurals.get(at as usize)).map_or(0, |digit| usize::from(digit - b'0'))
    }
}

#[derive(Default)]
pub(super) struct Class {
    /// The commoner first.
    pub rules: Vec<Rule>,
    pub index: RuleIndex,
}

pub(super) struct Rule {
    pub pattern: Vec<Element>,
    /// An index into the grammar's templates.
    pub reading: usize,
    pub kind: RuleKind,
    /// What a scale multiplies by; otherwise 0.
    pub value: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum RuleKind {
    /// Its first reading may be the commonest.
    Usual,
    /// It only adds readings.
    Extra,
    /// A sound that is dropped.
    Filler,
}

#[derive(Clone)]
pub(super) enum Element {
    /// Normalised text and, if it has capitals, how the original must be written.
    Literal(Box<str>, Option<Box<str>>),
    /// A space, a hyphen before a letter, or nothing.
    Gap,
    /// What is matched goes into the capture of this index.
    Capture(usize, Wanted),
}

#[derive(Clone)]
pub(super) enum Wanted {
    Class(ClassId),
    /// Takes nothing, and holds if the class matches next or, with `false`, if it does not.
    Ahead(ClassId, bool),
    /// Takes nothing, and holds if this comes before the next space.
    Has(Box<str>),
    ClauseStart,
    ClauseEnd,
    Word,
    Acronym,
    Letter,
    Symbol,
    Point,
    /// Numbers with scales of this class, as one value.
    Amount(ClassId),
    Number(Notation, Limits),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Notation {
    Digits,
    Integer,
    /// An integer as the language's other regions group it.
    OtherInteger,
    Decimals,
    Roman,
    CapitalRoman,
}

#[derive(Clone)]
pub(super) struct Limits {
    pub digits: RangeInclusive<u64>,
    pub values: RangeInclusive<u64>,
    /// Taken from the value, as 12 is from an afternoon's hour.
    pub less: u64,
}

/// One way of spelling numbers, such as the feminine ordinals.
#[derive(Default)]
pub(super) struct NumberSet {
    /// By rising base.
    pub rules: Vec<NumberRule>,
    /// Instead of rules: other sets, any of which will do.
    pub union: Vec<SetId>,
}

/// Spells the numbers from `base` up to the next rule's.
pub(super) struct NumberRule {
    pub base: u64,
    pub divisor: u64,
    /// `None` if they have no reading in this set.
    pub reading: Option<Template>,
    /// Whether it reads a remainder and begins just past a round number.
    pub rolls_back: bool,
}

impl NumberSet {
    /// As in ICU, a round number is left to the rule before one that begins just past a round number.
    pub(super) fn rule(&self, number: u64) -> Option<&NumberRule> {
        let at = (self.rules.partition_point(|rule| rule.base <= number)).checked_sub(1)?;
        let rule = &self.rules[at];
        let rolls_back = rule.rolls_back && number.is_multiple_of(rule.divisor);
        self.rules.get(at.wrapping_sub(usize::from(rolls_back)))
    }
}

pub(super) type Template = Vec<Say>;

pub(super) enum Say {
    /// A word, or a part of one if no space parts it from its neighbour.
    Piece(Box<str>),
    Space,
    /// Any of these, the commoner first.
    Either(Vec<Template>),
    /// Any of these; the commonest is that of the plural category of the last number said.
    Agreeing(Vec<Template>),
    /// Only the one of the plural category of the quotient.
    ByQuotient(Vec<Template>),
    /// The first if there is a remainder, otherwise the second if there is one.
    ByRemainder(Vec<Template>),
    /// What follows agrees with this number.
    Count(u64),
    Read(Source, Manner),
}

#[derive(Clone, Copy)]
pub(super) enum Source {
    Capture(usize),
    Number,
    Quotient,
    Remainder,
}

pub(super) enum Manner {
    /// By the set in use.
    Usual,
    Set(SetId),
    /// By a set, keeping the readings that end as this capture does.
    Ending(SetId, usize),
    /// In groups of digits: of one by the first set, of two by the second, and so on.
    Groups(Vec<SetId>),
    /// Letter by letter: each by its name in a class, or else all run together.
    Letters(Option<ClassId>),
}
