//! The normalisers of openai-whisper 20250625, token for token, faults included, and the Open ASR
//! Leaderboard's, which is built on the English one.
//!
//! Whisper applies its rules one after another, and each sees what the last one left. Rules share a
//! stage here only where that order cannot show.

mod decimal;
mod edit;
mod english;
mod leaderboard;
mod money;
mod number_words;
mod numbers;
mod python;
mod spellings;
mod symbols;

use self::edit::{Edit, has};
pub(super) use self::spellings::spellings;
use super::Stages;
use crate::Result;

/// Which of the normalisers runs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Variant {
    Basic,
    English,
    Leaderboard,
}

pub(super) fn run(variant: Variant, text: &str, stages: &mut Stages) -> Result<()> {
    let mut chain = Chain { text, stages };
    chain.then(&[symbols::lower])?;
    if has(chain.stages.text(), |byte| {
        matches!(byte, b'[' | b'<' | b'(')
    }) {
        chain.then(&[symbols::drop_brackets, symbols::drop_parentheses])?;
    }
    match variant {
        Variant::Basic if chain.stages.text().is_ascii() => chain.then(&[symbols::basic]),
        Variant::Basic => chain.then(&[symbols::compose, symbols::basic, symbols::lower]),
        Variant::English | Variant::Leaderboard => chain.english(variant),
    }
}

struct Chain<'a> {
    text: &'a str,
    stages: &'a mut Stages,
}

impl Chain<'_> {
    fn english(&mut self, variant: Variant) -> Result<()> {
        // A build without the feature refuses the preset, and the linker then drops its rules.
        let is_leaderboard = cfg!(feature = "lattices") && variant == Variant::Leaderboard;
        self.then(&[english::drop_fillers])?;
        if is_leaderboard {
            self.then(&[leaderboard::drop_fillers])?;
        }
        let apostrophes = self.stages.text().contains('\'');
        if apostrophes {
            self.then(&[english::attach_apostrophes])?;
        }
        self.then(&[english::expand_words])?;
        if apostrophes {
            let clitics = match is_leaderboard {
                true => leaderboard::clitics,
                false => english::clitics,
            };
            self.then(&[english::perfects, english::negations, clitics])?;
        }
        // From here on, words are joined by single spaces.
        self.then(&[symbols::english])?;
        if is_leaderboard {
            self.then(&[leaderboard::join_compounds])?;
        }
        if self.stages.text().contains(numbers::HALF) {
            self.then(&[numbers::halves])?;
        }
        if self.has_digits() {
            self.then(&[numbers::part_from_letters])?;
        }
        let mut read = Ok(());
        self.stage(&mut |edit| read = numbers::read(edit))?;
        read?;
        if self.has_digits() {
            if self.stages.text().contains('¢') {
                self.then(&[money::join_cents])?;
            }
            self.then(&[money::only_cents, numbers::spell_one])?;
        }
        match is_leaderboard {
            true => self.then(&[leaderboard::respell, leaderboard::join_acronyms])?,
            false => self.then(&[english::respell])?,
        }
        self.then(&[money::drop_stray_signs])
    }

    fn has_digits(&self) -> bool {
        has(self.stages.text(), |byte| byte.is_ascii_digit())
    }

    #[inline(never)]
    fn then(&mut self, rules: &[fn(&mut Edit)]) -> Result<()> {
        rules
            .iter()
            .try_for_each(|rule| self.stage(&mut |edit| rule(edit)))
    }

    #[inline(never)]
    fn stage(&mut self, rule: &mut dyn FnMut(&mut Edit)) -> Result<()> {
        self.stages.run(self.text, |text, out, _| {
            let mut edit = Edit::new(text, out);
            rule(&mut edit);
            edit.keep(text.len());
        })
    }
}
