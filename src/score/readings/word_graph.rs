//! Turns a graph of readings, whose arcs may be parts of words, into one that counts whole words.
//!
//! `zwei·hundert` is one word, but another text may write it as two, and `kilo watt` as one. So:
//!
//! - Every piece may be a word by itself.
//! - A word of the other side that several pieces spell gets an arc of its own.
//! - Pieces with no space between them may pass as one wrong word. For that, a node inside a word
//!   has a twin, which is reached by an unknown word and left in silence.

use smallvec::SmallVec;

use crate::Result;
use crate::align::ranked::{self, SILENT, UNKNOWN};
use crate::memory::Grow;
use crate::text::{FormKind, ReadingArc, ReadingGraph, Vocabulary};

/// The rank of spacing a word otherwise than its table does. It is less than any other choice's.
const RESPACING_RANK: u32 = 1;

#[derive(Default)]
pub(super) struct WordGraph {
    pub readings: ReadingGraph,
    pub words: ranked::Graph,
    /// What each arc of `words` says.
    pub origins: Vec<Origin>,
    /// By arc of `readings`.
    links: Vec<Link>,
    nodes: Vec<Node>,
}

#[derive(Clone, Copy)]
pub(super) struct Origin {
    /// The arc of this side's readings that it begins with.
    pub arc: u32,
    /// The other side's arc whose text it has, if it stands for several pieces.
    pub spells: Option<u32>,
    /// Whether it goes on with a wrong word.
    pub continues: bool,
}

#[derive(Clone, Copy, Default)]
struct Node {
    leads_to_end: bool,
    /// Whether a word may be unfinished here, and whether one may go on from here.
    is_open: bool,
    goes_on: bool,
    /// Its number in `words`. Its twin comes just before.
    number: u32,
    /// The first of its arcs that lead to the end.
    first_arc: Option<u32>,
}

#[derive(Clone, Copy)]
struct Link {
    token: u32,
    /// The next such arc from the same node.
    next: Option<u32>,
}

impl Node {
    fn has_twin(self) -> bool {
        self.is_open && self.goes_on
    }
}

/// The first arc of a word that is being spelled, and the other side's arc for that word.
struct Spelling {
    first: ranked::Arc,
    origin: Origin,
}

impl WordGraph {
    /// Numbers the pieces of `readings` and orders its arcs. Both sides need this before `build`.
    pub(super) fn survey(&mut self, vocabulary: &mut Vocabulary) -> Result<()> {
        let Self {
            readings,
            links,
            nodes,
            ..
        } = self;
        nodes.clear();
        nodes.grow_to(readings.nodes as usize, Node::default())?;
        nodes[readings.nodes as usize - 1].leads_to_end = true;
        links.clear();
        links.grow_to(
            readings.arcs.len(),
            Link {
                token: SILENT,
                next: None,
            },
        )?;
        // An arc is added after all that lead to its start.
        for (at, arc) in readings.arcs.iter().enumerate().rev() {
            let (text, next) = (arc.text.range(), nodes[arc.to as usize]);
            if !next.leads_to_end {
                continue;
            }
            let node = &mut nodes[arc.from as usize];
            node.leads_to_end = true;
            node.goes_on |=
                !arc.space_before && (!text.is_empty() || !arc.space_after && next.goes_on);
            links[at].next = node.first_arc.replace(at as u32);
            if !text.is_empty() {
                links[at].token =
                    vocabulary.id(&readings.text.as_bytes()[text.start..], text.len())?;
            }
        }
        for arc in &readings.arcs {
            let is_open = !arc.text.range().is_empty()
                || !arc.space_before && nodes[arc.from as usize].is_open;
            nodes[arc.to as usize].is_open |= is_open && !arc.space_after;
        }
        let mut count = 0;
        for node in nodes.iter_mut().filter(|node| node.leads_to_end) {
            node.number = count + u32::from(node.has_twin());
            count = node.number + 1;
        }
        Ok(())
    }

    /// The indices of the arcs from a node of `readings`.
    fn arcs_from(&self, node: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(self.nodes[node as usize].first_arc, |&arc| {
            self.links[arc as usize].next
        })
    }

    /// Makes `words`. The forms that begin at the words in `strict` get their numbers as tags.
    pub(super) fn build(&mut self, other: &Self, strict: &[usize]) -> Result<()> {
        let (mut words, mut origins) = (
            std::mem::take(&mut self.words),
            std::mem::take(&mut self.origins),
        );
        words.clear(self.nodes[self.nodes.len() - 1].number as usize + 1)?;
        origins.clear();
        let mut add = |arc, origin| words.push(arc).and(origins.try_push(origin));
        let is_read = self
            .readings
            .forms
            .iter()
            .any(|form| form.kind == FormKind::Read);
        let known = if is_read {
            other.distinct_words()
        } else {
            SmallVec::new()
        };
        let initials =
            (known.iter()).fold(0_u64, |initials, (_, text)| initials | 1 << (text[0] % 64));
        for (from, node) in (0..).zip(&self.nodes).filter(|(_, node)| node.leads_to_end) {
            for continues in [true, false]
                .into_iter()
                .filter(|&twin| !twin || node.has_twin())
            {
                for at in self.arcs_from(from) {
                    let (arc, token) = (
                        &self.readings.arcs[at as usize],
                        self.links[at as usize].token,
                    );
                    let (next, form) = (
                        self.nodes[arc.to as usize],
                        &self.readings.forms[arc.form as usize],
                    );
                    let kind = form.kind;
                    let is_inside = node.has_twin() && !arc.space_before;
                    if continues && !is_inside {
                        continue;
                    }
                    let origin = Origin {
                        arc: at,
                        spells: None,
                        continues,
                    };
                    let whole = ranked::Arc {
                        from: node.number - u32::from(continues),
                        to: next.number,
                        token: if continues { SILENT } else { token },
                        rank: arc.rank
                            + RESPACING_RANK
                                * u32::from(is_inside && !continues && token != SILENT),
                        tag: if strict.contains(&form.words.start) {
                            arc.number
                        } else {
                            0
                        },
                        must_hit: kind == FormKind::Unread,
                    };
                    add(whole, origin)?;
                    if next.has_twin() && !arc.space_after && (continues || token != SILENT) {
                        let token = if continues { SILENT } else { UNKNOWN };
                        add(
                            ranked::Arc {
                                to: next.number - 1,
                                token,
                                ..whole
                            },
                            origin,
                        )?;
                    }
                    if continues || token == SILENT || kind != FormKind::Read {
                        continue;
                    }
                    let piece = self.readings.text_of(arc).as_bytes();
                    let goes_on = |next: u32| self.readings.arcs[next as usize].form == arc.form;
                    if initials & 1 << (piece[0] % 64) == 0 || !next.first_arc.is_some_and(goes_on)
                    {
                        continue;
                    }
                    for &(word, text) in &known {
                        if text[0] == piece[0]
                            && text.len() > piece.len()
                            && text.starts_with(piece)
                        {
                            let spelling = Spelling {
                                first: ranked::Arc {
                                    token: other.links[word as usize].token,
                                    must_hit: true,
                                    ..whole
                                },
                                origin: Origin {
                                    spells: Some(word),
                                    ..origin
                                },
                            };
                            self.spell(
                                &spelling,
                                arc,
                                &text[piece.len()..],
                                whole.rank,
                                &mut 0,
                                &mut add,
                            )?;
                        }
                    }
                }
            }
        }
        (self.words, self.origins) = (words, origins);
        Ok(())
    }

    /// One arc for each token of more than a byte, with its text.
    fn distinct_words(&self) -> SmallVec<[(u32, &[u8]); 32]> {
        let (mut words, mut seen) = (SmallVec::<[(u32, &[u8]); 32]>::new(), 0_u128);
        for (at, (arc, &Link { token, .. })) in
            (0..).zip(self.readings.arcs.iter().zip(&self.links))
        {
            // Tokens are numbered from 0, so few pass the bits. Those may come twice, which does no harm.
            let bit = 1_u128.checked_shl(token).unwrap_or(0);
            if token != SILENT && arc.text.range().len() > 1 && seen & bit == 0 {
                seen |= bit;
                words.push((at, self.readings.text_of(arc).as_bytes()));
            }
        }
        words
    }

    /// Adds an arc for each way that the pieces after `last`, in its form, spell the `rest` of a word.
    fn spell(
        &self,
        spelling: &Spelling,
        last: &ReadingArc,
        rest: &[u8],
        rank: u32,
        tries: &mut usize,
        add: &mut dyn FnMut(ranked::Arc, Origin) -> Result<()>,
    ) -> Result<()> {
        /// Choices that spell the same letters multiply.
        const MOST_TRIES: usize = 1000;
        if rest.is_empty() {
            let to = self.nodes[last.to as usize].number;
            return add(
                ranked::Arc {
                    to,
                    rank,
                    ..spelling.first
                },
                spelling.origin,
            );
        }
        for at in self.arcs_from(last.to) {
            let arc = &self.readings.arcs[at as usize];
            let piece = self.readings.text_of(arc).as_bytes();
            if arc.form == last.form
                && *tries < MOST_TRIES
                && let Some(rest) = rest.strip_prefix(piece)
            {
                *tries += 1;
                let respacing = RESPACING_RANK * u32::from(last.space_after || arc.space_before);
                self.spell(spelling, arc, rest, rank + arc.rank + respacing, tries, add)?;
            }
        }
        Ok(())
    }
}
