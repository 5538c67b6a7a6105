//! Pairs with more than one right answer: markup and compounds, scored on lattices.

mod builder;
mod chosen;
mod compounds;
mod joined;
pub(crate) mod markup;
mod shown;
mod sieve;
mod words;

use std::ops::Range;

pub use self::builder::MAX_NESTING;
use self::builder::{Builder, Spellings};
use self::compounds::Finder;
pub(crate) use self::joined::Passage;
use self::markup::{Part, Syntax, fragment_matches};
use super::scratch::Scratch;
use crate::align::graph::{Graph, Step};
use crate::error::utf8;
use crate::job::Watch;
use crate::memory::Grow;
use crate::text::{Cut, check_length, is_unspaced_token};
use crate::{
    Census, Config, Context, Convention, Counts, Error, ErrorKind, Pair, Preset, Punctuation,
    Result, Side, Span, Tags, Unit,
};

/// The options that need lattices.
pub(super) struct General {
    syntax: Syntax,
    compounds: bool,
}

/// The memory that they reuse.
#[derive(Default)]
pub(crate) struct Buffers {
    spellings: [Spellings; 2],
    graphs: [Graph; 2],
    steps: Vec<Step>,
    compounds: Finder,
    text: Vec<u8>,
}

impl Config {
    /// The options that need lattices, if any is set. Refuses those that contradict the rest.
    pub(super) fn general(&self) -> Result<Option<General>> {
        let is_sclite = self.convention == Convention::Sclite;
        let is_kaldi = self.convention == Convention::Kaldi;
        let counts_parts = matches!(self.unit(), Unit::Char | Unit::Grapheme);
        let options = [
            ("alternatives", self.alternatives, is_kaldi, false),
            ("optional_words", self.optional_words, is_kaldi, false),
            (
                "reference_separator",
                self.reference_separator.is_some(),
                is_kaldi,
                false,
            ),
            ("fragments", self.fragments, is_kaldi, counts_parts),
            ("compounds", self.compounds, false, counts_parts),
        ];
        let invalid = |cause| {
            Err(Error::new(
                ErrorKind::InvalidConfig,
                format!("config: {cause}"),
            ))
        };
        let mut is_needed = false;
        for (name, _, by_convention, by_unit) in options.into_iter().filter(|option| option.1) {
            if by_convention {
                return invalid(format!(
                    "the convention kaldi has no {name}; use standard or sclite"
                ));
            }
            if by_unit || self.aspect().is_some() {
                return invalid(format!("the unit {} has no {name}", self.unit()));
            }
            is_needed = true;
        }
        if self.reference_separator.as_deref() == Some("") {
            return invalid("reference_separator is empty".into());
        }
        if (is_needed || is_sclite)
            && let Err(error) = crate::features::lattices()
        {
            return invalid(error.cause().into());
        }
        let steps = self.steps();
        let is_whisper = matches!(self.preset, Preset::WhisperEn | Preset::WhisperBasic);
        let syntax = Syntax {
            alternatives: self.alternatives,
            optional_words: self.optional_words,
            fragments: self.fragments,
            separator: self.reference_separator.clone(),
            sclite: is_sclite,
            skips_tags: steps.tags == Tags::Remove,
            skips_brackets: is_whisper,
            skips_marks: is_whisper || steps.punctuation == Punctuation::Remove,
        };
        let compounds = self.compounds;
        Ok(is_needed.then_some(General { syntax, compounds }))
    }
}

impl Context {
    /// The options, if `pair` may need them.
    #[inline(always)]
    pub(super) fn general_for(&self, pair: Pair) -> Option<&General> {
        let general = self
            .general
            .as_ref()
            .filter(|_| cfg!(feature = "lattices"))?;
        general.applies_to(pair).then_some(general)
    }

    /// The counts of a pair that the options may apply to.
    #[inline(never)]
    pub(super) fn count_general(
        &self,
        general: &General,
        pair: Pair,
        scratch: &mut Scratch,
        census: &mut Census,
        watch: &mut Watch,
    ) -> Result<Counts> {
        let before = *census;
        // Most pairs have no compound, and their plain counts take a tenth of the time.
        if let Pair::Text(a, b) = pair
            && !general.syntax.may_mark(a)
            && !general.syntax.may_mark(b)
        {
            let (length, errors) = self.count_text(&[a, b], scratch, census, &mut watch.aside())?;
            let plain = Counts::of_pair(length, errors);
            // A compound can tie with sclite's path while it has more errors.
            let most = plain.errors() as usize * if general.syntax.sclite { 2 } else { 1 };
            if !sieve::may_matter(
                &mut scratch.general.compounds.outlines,
                &scratch.lines,
                most,
            )? {
                return Ok(plain);
            }
            *census = before;
        }
        self.build_graphs(general, pair, scratch, census)?;
        let Buffers {
            graphs, spellings, ..
        } = &mut scratch.general;
        let fragments =
            |i, j| fragment_matches(spellings[0].words.token(i), spellings[1].words.token(j));
        scratch.aligner.count_graphs(
            self.level,
            self.tie,
            graphs.each_mut(),
            Some(&fragments),
            watch,
        )
    }

    /// Leaves the chosen tokens and the path through them in `scratch`.
    pub(super) fn plot_general(
        &self,
        general: &General,
        pair: Pair,
        scratch: &mut Scratch,
        census: &mut Census,
        watch: &mut Watch,
    ) -> Result<()> {
        self.build_graphs(general, pair, scratch, census)?;
        let Buffers {
            graphs,
            spellings,
            steps,
            ..
        } = &mut scratch.general;
        let fragments =
            |i, j| fragment_matches(spellings[0].words.token(i), spellings[1].words.token(j));
        let found = scratch.aligner.align_graphs(
            self.level,
            self.tie,
            graphs.each_mut(),
            Some(&fragments),
            watch,
        )?;
        steps.clear();
        steps.try_extend(found.iter().copied())?;
        scratch.take_chosen_path(matches!(pair, Pair::Text(..)))
    }

    fn build_graphs(
        &self,
        general: &General,
        pair: Pair,
        scratch: &mut Scratch,
        census: &mut Census,
    ) -> Result<()> {
        // Taken out, so that the rest of the scratch can serve the normaliser.
        let mut lattices = std::mem::take(&mut scratch.general.graphs);
        let mut spellings = std::mem::take(&mut scratch.general.spellings);
        scratch.vocabulary.clear();
        for (at, side) in Side::BOTH.into_iter().enumerate() {
            let parts = (&mut lattices[at], &mut spellings[at]);
            let syntax = &general.syntax;
            match pair {
                Pair::Text(a, b) => {
                    self.read_text(syntax, ([a, b][at], side), parts, scratch, census)
                }
                Pair::Tokens(a, b) => read_tokens(syntax, ([a, b][at], side), parts, scratch),
                Pair::Ids(..) => parts.0.clear(),
            }
            .map_err(|error| error.on(side))?;
        }
        let [left, right] = spellings.each_ref().map(|side| &side.words);
        if general.compounds {
            scratch.general.compounds.add_compounds(
                &mut lattices,
                [left, right],
                &mut scratch.vocabulary,
            )?;
        }
        scratch.general.graphs = lattices;
        scratch.general.spellings = spellings;
        Ok(())
    }

    /// Builds one side from text.
    fn read_text(
        &self,
        syntax: &Syntax,
        (text, side): (&[u8], Side),
        parts: (&mut Graph, &mut Spellings),
        scratch: &mut Scratch,
        census: &mut Census,
    ) -> Result<()> {
        let mut builder = Builder::new(parts, self.counts_spaces(), syntax.sclite)?;
        self.add_text(syntax, text, side, &mut builder, scratch, census)?;
        builder.finish()
    }

    fn counts_spaces(&self) -> bool {
        matches!(
            self.cut,
            Cut::Chars { spaces: true } | Cut::Graphemes { spaces: true }
        )
    }

    /// Each stretch between markup is normalised by itself.
    fn add_text(
        &self,
        syntax: &Syntax,
        text: &[u8],
        side: Side,
        builder: &mut Builder,
        scratch: &mut Scratch,
        census: &mut Census,
    ) -> Result<()> {
        check_length(text)?;
        syntax.read_text(utf8(text)?, side == Side::Reference, &mut |part| {
            builder.part(&part)?;
            let (stretch, hyphen) = match part {
                Part::Words(words) => (words, None),
                Part::Fragment(word) if text[word.start] == b'-' => {
                    (word.start + 1..word.end, Some(word.start))
                }
                Part::Fragment(word) => (word.start..word.end - 1, Some(word.end - 1)),
                _ => return Ok(()),
            };
            self.locate(&text[stretch.clone()], side, scratch, census)?;
            let (line, places) = (
                &scratch.lines[side as usize],
                &scratch.places[side as usize],
            );
            let is_closed_up = |number| {
                self.normalizer.closes_up()
                    && places.len() > 0
                    && is_unspaced_token(&line.bytes()[places.token(number)])
            };
            let (starts_closed, ends_closed) = (is_closed_up(1), is_closed_up(places.len()));
            if starts_closed {
                builder.omit_next_space()?;
            }
            add_stretch(builder, scratch, side, stretch, hyphen)?;
            if ends_closed {
                builder.omit_next_space()?;
            }
            Ok(())
        })
    }
}

impl General {
    #[inline(never)]
    fn applies_to(&self, pair: Pair) -> bool {
        let may_mark = |text: &&[u8]| self.syntax.may_mark(text);
        match pair {
            Pair::Text(a, b) => self.compounds && a != b || [a, b].iter().any(may_mark),
            Pair::Tokens(a, b) => {
                self.compounds && a != b
                    || a.iter()
                        .chain(b)
                        .any(|token| self.syntax.may_be_markup(token))
            }
            Pair::Ids(..) => false,
        }
    }
}

/// Adds the located tokens of `stretch`. The one beside a fragment's `hyphen` gets that back.
fn add_stretch(
    builder: &mut Builder,
    scratch: &mut Scratch,
    side: Side,
    stretch: Range<usize>,
    hyphen: Option<usize>,
) -> Result<()> {
    let (line, places) = (
        &scratch.lines[side as usize],
        &scratch.places[side as usize],
    );
    let (text, tokens) = (line.padded(), places.len());
    for number in 1..=tokens {
        let (token, inside) = (places.token(number), places.original(number).range());
        let mut original = stretch.start + inside.start..stretch.start + inside.end;
        let position = [
            number == 1,
            token.start == 0 || text[token.start - 1] == b' ',
        ];
        let hyphen = hyphen.filter(|&at| number == if at < stretch.start { 1 } else { tokens });
        let Some(hyphen) = hyphen else {
            let bytes = (&text[token.start..], token.len());
            builder.token(&mut scratch.vocabulary, bytes, Span::of(original), position)?;
            continue;
        };
        let mut word = Vec::new();
        word.try_extend(text[token].iter().copied().chain([b'-']))?;
        if hyphen < stretch.start {
            word.rotate_right(1);
        }
        original = original.start.min(hyphen)..original.end.max(hyphen + 1);
        builder.token(
            &mut scratch.vocabulary,
            (&word, word.len()),
            Span::of(original),
            position,
        )?;
        builder.mark_fragment();
    }
    Ok(())
}

/// Builds one side from the caller's tokens.
fn read_tokens(
    syntax: &Syntax,
    (tokens, side): (&[&[u8]], Side),
    parts: (&mut Graph, &mut Spellings),
    scratch: &mut Scratch,
) -> Result<()> {
    let mut builder = Builder::new(parts, false, syntax.sclite)?;
    let read = syntax.read_tokens(tokens, side == Side::Reference, &mut |part| {
        builder.part(&part)?;
        if let Part::Words(at) | Part::Fragment(at) = &part {
            let token = tokens[at.start];
            let word = syntax.optional_token(token).unwrap_or(token);
            builder.token(
                &mut scratch.vocabulary,
                (word, word.len()),
                Span::of(at.clone()),
                [true; 2],
            )?;
        }
        if let Part::Fragment(_) = part {
            builder.mark_fragment();
        }
        Ok(())
    });
    read.and_then(|()| builder.finish())
        .map_err(|error| match error.offset() {
            Some(token) => Error::new(error.kind(), format!("token {token}: {}", error.cause())),
            None => error,
        })
}
