//! One side of a pair as a graph of tokens, with its nodes in written order.

use std::ops::Range;

use crate::memory::Grow;
use crate::{Error, ErrorKind, Result};

/// The most tokens and branches a side under `sclite`, or with markup, compounds or times.
pub const MAX_LATTICE_TOKENS: usize = 1_000_000;

/// The id of a node that is no token.
const NO_TOKEN: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Start,
    Word,
    /// A word that costs less to leave out, and is then a hit.
    Optional,
    /// A branch with no word.
    Null,
    /// Where two branches meet. On a tie the first is taken.
    Join,
}

#[derive(Clone, Copy)]
pub(crate) struct Node {
    pub kind: Kind,
    /// Whether it can match a token with another id.
    pub fragment: bool,
    pub from: u32,
    /// A join's second branch; otherwise the same as `from`.
    pub(super) other: u32,
    /// Whether it is a word straight after the node before, and neither a fragment nor a compound's end.
    is_plain: bool,
    /// The compounds that end here.
    compounds: [u32; 2],
}

/// Words in a row that together spell the token `id`.
#[derive(Clone, Copy)]
pub(super) struct Compound {
    pub words: u32,
    pub id: u32,
}

/// What the band needs to know of a node.
#[derive(Clone, Copy)]
pub(super) struct Outlook {
    /// The last node that leads on from this one.
    pub last_use: u32,
    /// The same for this node and all before it.
    pub reach: u32,
    /// The fewest tokens between here and the end that cannot be left out cheaply.
    pub fewest: i32,
    /// The most tokens between here and the end.
    pub most: i32,
    /// The first node from here on that is not a plain word straight after the node before.
    pub run_end: u32,
}

/// Node 0 is the start, the last node is the end, and every edge leads to a later node.
#[derive(Clone, Default)]
pub(crate) struct Graph {
    pub nodes: Vec<Node>,
    pub ids: Vec<u32>,
    compounds: Vec<Compound>,
    pub(super) outlooks: Vec<Outlook>,
    pub(super) shape: Shape,
}

/// What is known of a graph as it is built, so that a short pair needs no survey.
#[derive(Clone, Copy, Default)]
pub(super) struct Shape {
    /// The first node that anything but a plain word follows, if any does.
    first_fork: Option<u32>,
    /// The last node that is not a plain word straight after the node before.
    last_irregular: u32,
    pub nulls: usize,
    /// Whether it has an optional word, a fragment or a compound.
    pub has_lenient_words: bool,
}

impl Shape {
    #[inline(always)]
    fn add_irregular(&mut self, node: usize, source: u32) {
        self.first_fork = Some(self.first_fork.map_or(source, |fork| fork.min(source)));
        self.last_irregular = self.last_irregular.max(node as u32);
    }
}

impl Graph {
    /// Leaves the start alone.
    pub(crate) fn clear(&mut self) -> Result<()> {
        self.nodes.clear();
        self.ids.clear();
        self.compounds.clear();
        self.push(Kind::Start, [0, 0], NO_TOKEN)?;
        self.shape = Shape::default();
        Ok(())
    }

    /// Becomes `ids` in a row.
    pub(crate) fn set_chain(&mut self, ids: &[u32]) -> Result<()> {
        self.clear()?;
        self.words(Kind::Word, 0, ids).map(drop)
    }

    /// The ids of the tokens of all branches, in written order.
    pub(crate) fn tokens(&self) -> impl Iterator<Item = u32> {
        self.ids.iter().copied().filter(|&id| id != NO_TOKEN)
    }

    /// The number of tokens on the shortest path.
    pub(crate) fn fewest_tokens(&mut self) -> Result<usize> {
        self.survey()?;
        Ok(self.outlooks[0].fewest as usize)
    }

    #[inline(always)]
    pub(crate) fn word(&mut self, kind: Kind, from: u32, id: u32) -> Result<u32> {
        self.push(kind, [from, from], id)
    }

    /// Adds `ids` in a row after `from`. Gives the last of them, or `from` if there is none.
    pub(crate) fn words(&mut self, kind: Kind, from: u32, ids: &[u32]) -> Result<u32> {
        let Some((&first, rest)) = ids.split_first() else {
            return Ok(from);
        };
        let first = self.word(kind, from, first)?;
        if kind != Kind::Word || self.end() + rest.len() > MAX_LATTICE_TOKENS {
            return (rest.iter()).try_fold(first, |from, &id| self.word(kind, from, id));
        }
        let last = first + rest.len() as u32;
        self.ids.try_extend(rest.iter().copied())?;
        self.nodes.try_extend((first..last).map(|from| Node {
            kind,
            fragment: false,
            is_plain: true,
            from,
            other: from,
            compounds: [0; 2],
        }))?;
        Ok(last)
    }

    /// Lets the last word match tokens with other ids.
    pub(crate) fn mark_last_fragment(&mut self) {
        if let Some(node) = self.nodes.last_mut() {
            (node.fragment, node.is_plain) = (true, false);
            let source = node.from;
            self.shape.add_irregular(self.end(), source);
            self.shape.has_lenient_words = true;
        }
    }

    pub(crate) fn null(&mut self, from: u32) -> Result<u32> {
        self.shape.nulls += 1;
        self.push(Kind::Null, [from, from], NO_TOKEN)
    }

    pub(crate) fn join(&mut self, first: u32, second: u32) -> Result<u32> {
        self.push(Kind::Join, [first, second], NO_TOKEN)
    }

    #[inline(always)]
    fn push(&mut self, kind: Kind, [from, other]: [u32; 2], id: u32) -> Result<u32> {
        #[cold]
        fn too_many() -> Error {
            let cause = format!(
                "more tokens and branches than the limit of {MAX_LATTICE_TOKENS} a side for sclite, markup, compounds and times"
            );
            Error::new(ErrorKind::LimitExceeded, cause)
        }
        if self.nodes.len() > MAX_LATTICE_TOKENS {
            return Err(too_many());
        }
        let is_plain = kind == Kind::Word && from as usize + 1 == self.nodes.len();
        if !is_plain {
            self.shape.add_irregular(self.nodes.len(), from.min(other));
            self.shape.has_lenient_words |= kind == Kind::Optional;
        }
        self.ids.try_push(id)?;
        self.nodes.try_push(Node {
            is_plain,
            kind,
            fragment: false,
            from,
            other,
            compounds: [0; 2],
        })?;
        Ok(self.end() as u32)
    }

    /// Says that the `words` nodes up to `last` spell `id`. Call it in the order of `last`.
    pub(crate) fn add_compound(&mut self, last: usize, words: usize, id: u32) -> Result<()> {
        let (range, next) = (&mut self.nodes[last].compounds, self.compounds.len() as u32);
        *range = [if range[1] == 0 { next } else { range[0] }, next + 1];
        self.nodes[last].is_plain = false;
        self.shape.add_irregular(last, (last - words) as u32);
        self.shape.has_lenient_words = true;
        let words = words as u32;
        self.compounds.try_push(Compound { words, id })
    }

    #[inline(always)]
    pub(super) fn compounds(&self, node: usize) -> &[Compound] {
        let [start, end] = self.nodes[node].compounds;
        &self.compounds[start as usize..end as usize]
    }

    pub(super) fn end(&self) -> usize {
        self.nodes.len() - 1
    }

    /// The nodes that `node` follows.
    #[inline(always)]
    pub(super) fn sources(&self, node: usize) -> impl Iterator<Item = usize> {
        let Node { from, other, .. } = self.nodes[node];
        let starts = self.compounds(node).iter();
        [from as usize, other as usize]
            .into_iter()
            .chain(starts.map(move |compound| node - compound.words as usize))
    }

    #[inline(always)]
    pub(super) fn is_plain(&self, node: usize) -> bool {
        self.nodes[node].is_plain
    }

    /// Whether it is nothing but `ids[1..]` in a row.
    pub(crate) fn is_chain(&self) -> bool {
        self.shape.first_fork.is_none()
    }

    /// The plain words with which every path begins.
    pub(super) fn head(&self) -> &[u32] {
        let last = self
            .shape
            .first_fork
            .map_or(self.end(), |fork| fork as usize);
        &self.ids[1..last + 1]
    }

    /// The plain words with which every path ends.
    pub(super) fn tail(&self) -> &[u32] {
        &self.ids[self.shape.last_irregular as usize + 1..]
    }

    /// The most tokens that follow `node`, once surveyed.
    #[inline(always)]
    pub(super) fn position(&self, node: usize) -> usize {
        self.outlooks[node].most as usize
    }

    /// Whether no branch and no compound passes `node` by, once surveyed.
    #[inline(always)]
    pub(super) fn is_on_every_path(&self, node: usize) -> bool {
        node == 0 || self.outlooks[node - 1].reach as usize <= node
    }

    /// The plain words from `node` on, before `end`. It may be empty.
    #[inline(always)]
    pub(super) fn run_at(&self, node: usize, end: usize) -> Range<usize> {
        node..(self.outlooks[node].run_end as usize).min(end)
    }

    /// The tokens along the first branch of every choice.
    pub(super) fn first_path(&self, ids: &mut Vec<u32>) -> Result<()> {
        ids.clear();
        ids.try_reserve(self.end())?;
        let mut node = self.end();
        while node > 0 {
            if self.is_plain(node) {
                ids.push(self.ids[node]);
                node -= 1;
                continue;
            }
            if matches!(self.nodes[node].kind, Kind::Word | Kind::Optional) {
                ids.push(self.ids[node]);
            }
            node = self.nodes[node].from as usize;
        }
        ids.reverse();
        Ok(())
    }

    /// Works out the outlooks, once the graph is whole.
    pub(super) fn survey(&mut self) -> Result<()> {
        let mut outlooks = std::mem::take(&mut self.outlooks);
        let unknown = Outlook {
            last_use: 0,
            reach: 0,
            fewest: i32::MAX / 2,
            most: 0,
            run_end: 0,
        };
        outlooks.clear();
        outlooks.grow_to(self.nodes.len(), unknown)?;
        let end = &mut outlooks[self.end()];
        (end.last_use, end.fewest) = (self.nodes.len() as u32, 0);
        let mut run_end = self.nodes.len() as u32;
        for node in (1..self.nodes.len()).rev() {
            if !self.is_plain(node) {
                run_end = node as u32;
            }
            outlooks[node].run_end = run_end;
            let (kind, after) = (self.nodes[node].kind, outlooks[node]);
            let fewest = after.fewest + i32::from(kind == Kind::Word);
            let most = after.most + i32::from(matches!(kind, Kind::Word | Kind::Optional));
            let mut lead_from = |source: usize| {
                let before = &mut outlooks[source];
                before.last_use = before.last_use.max(node as u32);
                (before.fewest, before.most) = (before.fewest.min(fewest), before.most.max(most));
            };
            if self.is_plain(node) {
                lead_from(node - 1);
            } else {
                self.sources(node).for_each(lead_from);
            }
        }
        let mut reach = 0;
        for outlook in &mut outlooks {
            reach = outlook.last_use.max(reach);
            outlook.reach = reach;
        }
        self.outlooks = outlooks;
        Ok(())
    }
}
