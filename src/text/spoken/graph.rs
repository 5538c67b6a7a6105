//! The ways to say some written words, as a graph whose arcs are words and parts of words.

use std::ops::Range;

use crate::memory::Grow;
use crate::{Error, Result, Span};

/// What each step down a list of choices adds to a reading's rank.
pub(crate) const RANK_STEP: u32 = 64;

/// The target of an arc whose node is not there yet.
const DANGLING: u32 = u32::MAX;

#[derive(Clone, Copy, Default)]
pub(crate) struct Arc {
    pub from: u32,
    pub to: u32,
    /// Of the graph's text. Empty if nothing is said.
    pub text: Span,
    /// The lower a path's sum, the commoner its reading.
    pub rank: u32,
    /// One more than the written number that it is read from; otherwise 0.
    pub number: u64,
    /// Two arcs make one word unless either has a space on that side.
    pub space_before: bool,
    pub space_after: bool,
    /// The index of its form.
    pub form: u32,
}

/// Some words of a transcript, read by one rule or left as they are.
#[derive(Clone)]
pub(crate) struct Form {
    pub words: Range<usize>,
    pub kind: FormKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum FormKind {
    Read,
    /// One word as it stands.
    Plain,
    /// Digits as they stand. They are no reading, and count only against the same digits.
    Unread,
    /// A way into or out of a branch of the caller's markup.
    Markup,
}

/// Node 0 is the start, the last node is the end, and every arc leads to a later node. Some arcs
/// may lead nowhere.
#[derive(Default)]
pub(crate) struct ReadingGraph {
    pub arcs: Vec<Arc>,
    pub forms: Vec<Form>,
    pub text: String,
    pub nodes: u32,
    /// The dangling arcs. Those from `tip.first_open` on end the path in progress.
    open: Vec<u32>,
    tip: Tip,
    /// Memory ran out, which [`Self::check`] reports, so that what builds the graph need not.
    has_failed: bool,
}

/// The end of the path in progress.
#[derive(Clone, Copy, Default)]
struct Tip {
    first_open: usize,
    /// Its node, if it has one already. Then no arc dangles.
    node: Option<u32>,
    /// What the next arc gets.
    rank: u32,
    space: bool,
}

/// A place where paths part.
#[derive(Clone, Copy)]
pub(super) struct Fork {
    tip: Tip,
    /// How many branches have been kept.
    pub branches: u32,
}

/// How far the graph had been built, so that what came after can be taken back.
#[derive(Clone, Copy)]
pub(super) struct Checkpoint {
    pub arcs: usize,
    text: usize,
    nodes: u32,
    open: usize,
}

impl ReadingGraph {
    pub(super) fn clear(&mut self) {
        self.arcs.clear();
        self.forms.clear();
        self.text.clear();
        self.open.clear();
        (self.nodes, self.has_failed) = (0, false);
    }

    /// Fails if the graph is not whole.
    pub(super) fn check(&self) -> Result<()> {
        match self.has_failed {
            true => Err(Error::out_of_memory()),
            false => Ok(()),
        }
    }

    /// Whether there is room for one more arc with so many `bytes`.
    #[inline]
    fn reserve(&mut self, bytes: usize) -> bool {
        let reserved = (self.arcs.try_reserve(1))
            .and(self.open.try_reserve(1))
            .and(self.text.try_reserve(bytes));
        self.has_failed |= reserved.is_err();
        !self.has_failed
    }

    /// Says whose the arcs since the last form are.
    pub(super) fn add_form(&mut self, form: Form) {
        self.has_failed |= self.forms.try_push(form).is_err();
    }

    #[inline]
    pub(crate) fn text_of(&self, arc: &Arc) -> &str {
        &self.text[arc.text.range()]
    }

    pub(super) fn add_node(&mut self) -> u32 {
        self.nodes += 1;
        self.nodes - 1
    }

    /// Begins a path at `node`. Arcs that dangle already are left for the caller to attach.
    pub(super) fn start_at(&mut self, node: u32, rank: u32, space: bool) -> Checkpoint {
        self.tip = Tip {
            first_open: self.open.len(),
            node: Some(node),
            rank,
            space,
        };
        Checkpoint {
            arcs: self.arcs.len(),
            text: self.text.len(),
            nodes: self.nodes,
            open: self.open.len(),
        }
    }

    pub(super) fn take_back(&mut self, checkpoint: Checkpoint) {
        self.arcs.truncate(checkpoint.arcs);
        self.text.truncate(checkpoint.text);
        self.open.truncate(checkpoint.open);
        self.nodes = checkpoint.nodes;
    }

    /// The node at the end of the path in progress.
    pub(super) fn node(&mut self) -> u32 {
        if let Some(node) = self.tip.node {
            return node;
        }
        let node = self.add_node();
        self.end_at(node);
        self.tip.node = Some(node);
        node
    }

    /// Ends the path in progress at `to`.
    pub(super) fn end_at(&mut self, to: u32) {
        self.settle();
        for arc in self.open.drain(self.tip.first_open..) {
            self.arcs[arc as usize].to = to;
        }
    }

    /// Gives the path in progress an arc to dangle, so that its rank and space are not lost.
    fn settle(&mut self) {
        if self.tip.node.is_some() {
            self.piece("", 0);
        }
    }

    pub(super) fn piece(&mut self, text: &str, number: u64) {
        let from = self.node();
        if !self.reserve(text.len()) {
            return;
        }
        let start = self.text.len();
        self.text.push_str(text);
        self.open.push(self.arcs.len() as u32);
        self.arcs.push(Arc {
            from,
            to: DANGLING,
            text: Span::of(start..self.text.len()),
            rank: std::mem::take(&mut self.tip.rank),
            number,
            space_before: std::mem::take(&mut self.tip.space),
            space_after: false,
            form: self.forms.len() as u32,
        });
        self.tip.node = None;
    }

    pub(super) fn space(&mut self) {
        self.tip.space = self.tip.node.is_some();
        for &arc in &self.open[self.tip.first_open..] {
            self.arcs[arc as usize].space_after = true;
        }
    }

    pub(super) fn fork(&mut self) -> Fork {
        self.node();
        Fork {
            tip: self.tip,
            branches: 0,
        }
    }

    pub(super) fn begin_branch(&mut self, fork: &Fork) -> Checkpoint {
        let Tip {
            node, rank, space, ..
        } = fork.tip;
        self.start_at(node.unwrap_or(0), rank + fork.branches * RANK_STEP, space)
    }

    pub(super) fn keep_branch(&mut self, fork: &mut Fork) {
        self.settle();
        fork.branches += 1;
    }

    /// Whether two branches of one fork, each given by its arcs, have the same pieces in the same shape.
    pub(super) fn say_the_same(&self, first: &Range<usize>, second: &Range<usize>) -> bool {
        let (first, second) = (&self.arcs[first.clone()], &self.arcs[second.clone()]);
        // A branch's own nodes are numbered in a row, after those of the branches before it.
        let mut shift = None;
        let mut is_twin = |a: &Arc, b: &Arc| {
            a.number == b.number
                && self.text_of(a) == self.text_of(b)
                && (a.from == b.from
                    || *shift.get_or_insert(b.from.wrapping_sub(a.from))
                        == b.from.wrapping_sub(a.from))
        };
        first.len() == second.len() && first.iter().zip(second).all(|(a, b)| is_twin(a, b))
    }

    /// Goes on from the ends of all the branches. Says whether there is one.
    pub(super) fn join(&mut self, fork: Fork) -> bool {
        self.tip = Tip {
            first_open: fork.tip.first_open,
            ..Tip::default()
        };
        fork.branches > 0
    }

    /// Keeps only the paths in progress whose last piece is `wanted`. Says whether there is one.
    pub(super) fn keep_paths(&mut self, wanted: impl Fn(&str) -> bool) -> bool {
        let mut at = self.tip.first_open;
        while let Some(&last) = self.open.get(at) {
            let arc = self.arcs[last as usize];
            if !arc.text.range().is_empty() {
                if wanted(self.text_of(&arc)) {
                    at += 1;
                } else {
                    self.open.swap_remove(at);
                    self.arcs[last as usize].to = self.add_node();
                }
                continue;
            }
            // The last pieces lie before this silent arc. Those that are wanted get a way round it.
            self.open.swap_remove(at);
            self.arcs[last as usize].to = self.add_node();
            for earlier in 0..last as usize {
                let mut copy = self.arcs[earlier];
                if copy.to == arc.from && copy.form == arc.form && self.reserve(0) {
                    (copy.to, copy.rank) = (DANGLING, copy.rank + arc.rank);
                    self.open.push(self.arcs.len() as u32);
                    self.arcs.push(copy);
                }
            }
        }
        self.open.len() > self.tip.first_open
    }
}
