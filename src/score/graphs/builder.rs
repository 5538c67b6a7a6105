//! Turns the parts of one side into a graph, and remembers how each node is spelled.

use super::choices::Choices;
use super::markup::{Part, broken};
use super::token_texts::TokenTexts;
use crate::align::graph::{Graph, Kind};
use crate::memory::Grow;
use crate::score::detail::Detail;
use crate::text::Vocabulary;
use crate::{Error, ErrorKind, Result, Span};

/// The deepest that alternatives may nest.
pub const MAX_NESTING: usize = 32;

/// What a node stands for in the input.
#[derive(Clone, Copy, Default)]
pub(super) struct Spelling {
    pub original: Span,
    /// Whether a space that is no token comes before it.
    pub starts_word: bool,
}

/// A side that has more than one right answer.
#[derive(Default)]
pub(in crate::score) struct TokenGraph {
    pub(super) nodes: Graph,
    /// Empty where only counts are wanted, and no match depends on a token's letters.
    pub(super) spellings: Spellings,
    open_choices: Vec<Choice>,
}

/// Where a token stands.
#[derive(Clone, Copy)]
pub(super) struct Position {
    /// It is the first of its part.
    pub follows_markup: bool,
    pub starts_word: bool,
}

/// The tokens of one side, by node.
#[derive(Default)]
pub(super) struct Spellings {
    pub texts: TokenTexts,
    pub nodes: Vec<Spelling>,
}

/// Where the paths so far end. Where spaces are tokens, those with no word yet are kept apart, since
/// their next word gets no space before it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Front {
    bare: Option<u32>,
    worded: Option<u32>,
}

/// A choice that is still open.
#[derive(Clone, Copy)]
struct Choice {
    at: usize,
    fork: Front,
    /// Where its finished branches end.
    done: Front,
}

pub(super) struct Builder<'a> {
    graph: &'a mut Graph,
    spellings: &'a mut Spellings,
    is_spelled: bool,
    has_compounds: bool,
    open_choices: &'a mut Vec<Choice>,
    counts_spaces: bool,
    /// Whether an optional word is a kind of node, as for sclite, or a choice between it and nothing.
    flags_optional: bool,
    front: Front,
    /// The choice between whole references.
    references: Choice,
    kind: Kind,
    /// Whether nothing is written in this branch yet.
    is_blank: bool,
    /// Where the last token ends in the input.
    last_end: u32,
}

impl<'a> Builder<'a> {
    pub(super) fn new(side: &'a mut TokenGraph, choices: &Choices, detail: Detail) -> Result<Self> {
        let TokenGraph {
            nodes: graph,
            spellings,
            open_choices,
        } = side;
        graph.clear()?;
        spellings.texts.clear()?;
        spellings.nodes.clear();
        spellings.nodes.try_push(Spelling::default())?;
        open_choices.clear();
        let front = Front {
            bare: None,
            worded: Some(0),
        };
        Ok(Self {
            graph,
            spellings,
            is_spelled: detail > Detail::Counts || choices.compounds || choices.syntax.fragments,
            has_compounds: choices.compounds,
            open_choices,
            counts_spaces: false,
            flags_optional: choices.syntax.sclite,
            front,
            references: Choice::at(0, front),
            kind: Kind::Word,
            is_blank: false,
            last_end: 0,
        })
    }

    /// Makes a token of the space between two parts. Call it before any part.
    pub(super) fn count_spaces(&mut self) {
        self.counts_spaces = true;
        self.front = Front {
            bare: Some(0),
            worded: None,
        };
        self.references = Choice::at(0, self.front);
    }

    /// Takes a part. The tokens of `Words` and `Fragment` follow through [`Self::token`].
    pub(super) fn part(&mut self, part: &Part) -> Result<()> {
        let was_blank = std::mem::replace(
            &mut self.is_blank,
            matches!(part, Part::Open(_) | Part::Or(_)),
        );
        match *part {
            Part::Words(_) | Part::Fragment(_) => {}
            Part::Null => self.null()?,
            Part::Open(at) => self.open(at)?,
            Part::Or(at) | Part::Close(at) if was_blank => {
                return Err(broken("an alternative is empty; write `@` for no word", at));
            }
            Part::Or(_) => self.next_branch()?,
            Part::Close(at) if self.open_choices.is_empty() => {
                return Err(broken("`}` closes nothing", at));
            }
            Part::Close(_) => self.close()?,
            Part::BeginOptional if self.flags_optional => self.kind = Kind::Optional,
            Part::EndOptional if self.flags_optional => self.kind = Kind::Word,
            Part::BeginOptional => self.open_choices.try_push(Choice::at(0, self.front))?,
            Part::EndOptional => {
                self.next_branch()?;
                self.close()?;
            }
            Part::NextReference(_) => {
                self.end_reference()?;
                self.front = self.references.fork;
            }
        }
        Ok(())
    }

    /// Adds words in a row after the [source](Self::source) `from`, where spaces are no tokens. Each
    /// must have been through [`Self::spell_word`] since.
    #[inline]
    pub(super) fn words(&mut self, from: u32, ids: &[u32]) -> Result<()> {
        self.front.worded = Some(self.graph.words(self.kind, from, ids)?);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn spell_word(&mut self, bytes: &[u8], length: usize) -> Result<()> {
        let (original, starts_word) = (Span::default(), true);
        self.spell(
            bytes,
            length,
            Spelling {
                original,
                starts_word,
            },
        )
    }

    #[inline(always)]
    fn spell(&mut self, bytes: &[u8], length: usize, spelling: Spelling) -> Result<()> {
        if self.is_spelled {
            self.spellings.texts.push(bytes, length)?;
            self.spellings.nodes.try_push(spelling)?;
        }
        Ok(())
    }

    /// Adds the token `bytes[..length]`. The bytes after it, if any, let it be read as a whole vector.
    #[inline]
    pub(super) fn token(
        &mut self,
        vocabulary: &mut Vocabulary,
        bytes: &[u8],
        length: usize,
        original: Span,
        position: Position,
    ) -> Result<()> {
        let Position {
            follows_markup,
            starts_word,
        } = position;
        if self.counts_spaces && follows_markup {
            if self.front.worded.is_some() {
                let between =
                    Span::of(self.last_end.min(original.start) as usize..original.start as usize);
                self.push(vocabulary.id(b" ", 1)?, b" ", 1, between, false)?;
            }
            self.unite()?;
        }
        self.last_end = original.end;
        let id = vocabulary.id(bytes, length)?;
        self.push(
            id,
            bytes,
            length,
            original,
            starts_word && !self.counts_spaces,
        )
    }

    /// Has no space come before the next token, as if no word had been written yet.
    pub(super) fn omit_next_space(&mut self) -> Result<()> {
        let worded = self.front.worded.take();
        self.front.bare = self.join(self.front.bare, worded)?;
        Ok(())
    }

    /// Makes a fragment of the last token.
    pub(super) fn mark_fragment(&mut self) {
        self.graph.mark_last_fragment();
    }

    pub(super) fn finish(mut self) -> Result<()> {
        if self.references.done != Front::default() || !self.open_choices.is_empty() {
            self.end_reference()?;
            self.front = self.references.done;
        }
        self.unite()
    }

    #[inline(always)]
    fn push(
        &mut self,
        id: u32,
        bytes: &[u8],
        length: usize,
        original: Span,
        starts_word: bool,
    ) -> Result<()> {
        let from = self.source()?;
        self.front.worded = Some(self.graph.word(self.kind, from, id)?);
        self.spell(
            bytes,
            length,
            Spelling {
                original,
                starts_word,
            },
        )
    }

    /// The node that the next word follows.
    #[inline(always)]
    pub(super) fn source(&mut self) -> Result<u32> {
        let from = self.front.worded.unwrap_or(0);
        // A compound starts from the node before its first word, which in a later branch would be
        // the end of another. A join of the fork with itself stands between them, and costs nothing.
        if self.has_compounds && from as usize + 1 < self.graph.nodes.len() {
            self.spell_nothing()?;
            return self.graph.join(from, from);
        }
        Ok(from)
    }

    /// Keeps the spellings in step with a node that is no token.
    fn spell_nothing(&mut self) -> Result<()> {
        self.spell(&[], 0, Spelling::default())
    }

    fn null(&mut self) -> Result<()> {
        let mut front = self.front;
        for end in [&mut front.bare, &mut front.worded].into_iter().flatten() {
            *end = self.graph.null(*end)?;
            self.spell_nothing()?;
        }
        self.front = front;
        Ok(())
    }

    fn join(&mut self, first: Option<u32>, second: Option<u32>) -> Result<Option<u32>> {
        let (Some(first), Some(second)) = (first, second) else {
            return Ok(first.or(second));
        };
        self.spell_nothing()?;
        self.graph.join(first, second).map(Some)
    }

    /// Joins the paths that have no word yet to the rest.
    fn unite(&mut self) -> Result<()> {
        let bare = self.front.bare.take();
        self.front.worded = self.join(self.front.worded, bare)?;
        Ok(())
    }

    fn open(&mut self, at: usize) -> Result<()> {
        if self.open_choices.len() >= MAX_NESTING {
            let cause = format!("alternatives nest deeper than the limit of {MAX_NESTING}");
            return Err(Error::new(ErrorKind::LimitExceeded, cause).at_byte(at));
        }
        self.open_choices.try_push(Choice::at(at, self.front))
    }

    /// `choice` with the branch that ends here.
    fn with_branch(&mut self, choice: Choice) -> Result<Choice> {
        if self.front == choice.fork {
            self.null()?;
        }
        let done = Front {
            bare: self.join(choice.done.bare, self.front.bare)?,
            worded: self.join(choice.done.worded, self.front.worded)?,
        };
        Ok(Choice { done, ..choice })
    }

    fn next_branch(&mut self) -> Result<()> {
        if let Some(choice) = self.open_choices.pop() {
            let choice = self.with_branch(choice)?;
            self.open_choices.push(choice);
            self.front = choice.fork;
        }
        Ok(())
    }

    fn close(&mut self) -> Result<()> {
        if let Some(choice) = self.open_choices.pop() {
            self.front = self.with_branch(choice)?.done;
        }
        Ok(())
    }

    pub(super) fn check_closed(&self) -> Result<()> {
        match self.open_choices.last() {
            Some(choice) => Err(broken("`{` is never closed", choice.at)),
            None => Ok(()),
        }
    }

    fn end_reference(&mut self) -> Result<()> {
        self.check_closed()?;
        self.references = self.with_branch(self.references)?;
        Ok(())
    }
}

impl Choice {
    fn at(at: usize, fork: Front) -> Self {
        let done = Front::default();
        Self { at, fork, done }
    }
}
