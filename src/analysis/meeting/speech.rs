//! All that one speaker said in a session, as tokens.

use std::cmp::Ordering;

use super::grouping::{Group, Turn};
use super::word_times;
use crate::align::graph::Graph;
use crate::job::Watch;
use crate::memory::{Grow, collect};
use crate::score::graphs::Passage;
use crate::score::{Extent, Scratch};
use crate::{Census, Context, Error, ErrorKind, Result, Side};

#[derive(Default)]
pub(super) struct Speech {
    /// With alternatives, the tokens of every branch.
    pub ids: Vec<u32>,
    /// Each token's start and end, or nothing if the metric is not timed.
    pub times: Vec<[f64; 2]>,
    /// Every speech of a session has these if any of its segments has alternatives.
    pub branches: Option<Branches>,
    /// While it is read: whether a space comes before the next turn, where spaces are tokens.
    space_due: bool,
}

pub(super) struct Branches {
    pub graph: Graph,
    fewest_tokens: usize,
}

impl Speech {
    /// Whether a space would be a token between this and what its speaker says next.
    pub(super) fn counts_spaces(&self) -> bool {
        self.space_due
    }

    /// Its tokens along the shortest branches, which are its errors if it has no partner.
    pub(super) fn fewest_tokens(&self) -> usize {
        (self.branches.as_ref()).map_or(self.ids.len(), |branches| branches.fewest_tokens)
    }

    /// Orders timed tokens by `places`, one time for each. Those that share a time keep their order.
    fn sort_by_time(&mut self, places: &[f64]) -> Result<()> {
        let mut order = collect(0..places.len())?;
        order.sort_unstable_by(|&a, &b| places[a].total_cmp(&places[b]).then(a.cmp(&b)));
        self.ids = collect(order.iter().map(|&at| self.ids[at]))?;
        self.times = collect(order.iter().map(|&at| self.times[at]))?;
        Ok(())
    }
}

/// Reads the speakers of one session, whose tokens share their numbers.
pub(super) struct SpeechReader<'a> {
    pub context: &'a Context,
    pub collar: Option<f64>,
    /// Whether the session has alternatives.
    pub branched: bool,
    pub scratch: &'a mut Scratch,
    pub census: Census,
}

impl<'a> SpeechReader<'a> {
    pub(super) fn new(
        context: &'a Context,
        collar: Option<f64>,
        branched: bool,
        scratch: &'a mut Scratch,
    ) -> Self {
        Self {
            context,
            collar,
            branched,
            scratch,
            census: Census::default(),
        }
    }

    /// Reads a reference's and a hypothesis's speaker, with the readings that suit each other.
    pub(super) fn read_couple(
        &mut self,
        turns: [&[Turn]; 2],
        watch: &mut Watch,
    ) -> Result<[Speech; 2]> {
        let passages = |turns| collect(in_order(turns)?.into_iter().map(passage));
        let (passages, work) = (
            [&passages(turns[0])?[..], &passages(turns[1])?],
            &mut self.scratch.work,
        );
        (self.context).pick_for_passages(passages, self.branched, Extent::Whole, work, watch)?;
        work.vocabulary.clear();
        let said = self.read(turns[0], Side::Reference, watch);
        let heard = self.read(turns[1], Side::Hypothesis, watch);
        self.scratch.work.forget_readings();
        Ok([said?, heard?])
    }

    /// Joins a speaker's `turns`.
    pub(super) fn read(&mut self, turns: &[Turn], side: Side, watch: &Watch) -> Result<Speech> {
        let turns = in_order(turns)?;
        if self.branched {
            return self.read_branches(&turns, side, watch);
        }
        let mut speech = Speech::default();
        let interleaves = self.collar.is_some() && turns.iter().any(|turn| turn.is_interleaved);
        let mut places = Vec::new();
        for turn in turns {
            watch.check()?;
            self.append(turn, side, &mut speech)
                .map_err(|error| error.on(side).in_item(turn.item))?;
            if interleaves && let Some([turn_start, _]) = turn.times {
                let words = &speech.times[places.len()..];
                places.try_extend(words.iter().map(|&[start, end]| {
                    if turn.is_interleaved {
                        start.midpoint(end)
                    } else {
                        word_times::nanoseconds(turn_start) as f64
                    }
                }))?;
            }
        }
        if interleaves {
            speech.sort_by_time(&places)?;
        }
        Ok(speech)
    }

    fn read_branches(&mut self, turns: &[&Turn], side: Side, watch: &Watch) -> Result<Speech> {
        let passages = turns.iter().copied().map(passage);
        let mut graph =
            (self.context).join_passages(passages, side, self.scratch, &mut self.census, watch)?;
        let fewest_tokens = graph.fewest_tokens()?;
        Ok(Speech {
            ids: collect(graph.tokens())?,
            branches: Some(Branches {
                graph,
                fewest_tokens,
            }),
            ..Speech::default()
        })
    }

    fn append(&mut self, turn: &Turn, side: Side, speech: &mut Speech) -> Result<()> {
        let Speech {
            ids,
            times,
            space_due,
            ..
        } = speech;
        let (first, timed, mut characters) = (ids.len(), self.collar.is_some(), 0.0);
        let visit = |id, token: &[u8]| {
            if timed {
                let before = characters;
                characters += code_points(token) as f64;
                times.try_push([before, characters])?;
            }
            ids.try_push(id)
        };
        (self.context).each_token(
            turn.words,
            side,
            space_due,
            self.scratch,
            &mut self.census,
            visit,
        )?;
        if let Some((segment, collar)) = turn.times.zip(self.collar) {
            word_times::share_out(&mut times[first..], segment, side, collar);
        }
        Ok(())
    }
}

/// By their start. Those that start together keep their order.
pub(super) fn in_order<'a, 'b>(turns: &'a [Turn<'b>]) -> Result<Vec<&'a Turn<'b>>> {
    let start = |turn: &Turn| turn.times.map(|[start, _]| start);
    let mut turns = collect(turns)?;
    turns.sort_unstable_by(|a, b| {
        let order = start(a).partial_cmp(&start(b));
        order.unwrap_or(Ordering::Equal).then(a.item.cmp(&b.item))
    });
    Ok(turns)
}

fn passage<'a>(turn: &Turn<'a>) -> Passage<'a> {
    Passage {
        text: turn.words,
        marks: turn.marks,
        item: turn.item,
    }
}

fn code_points(utf8: &[u8]) -> usize {
    utf8.iter().filter(|&&byte| byte & 0xc0 != 0x80).count()
}

/// Refuses alternatives if the metric is `timed`: a word's share of its segment's time would depend
/// on every choice in the segment.
pub(super) fn has_alternatives(context: &Context, group: &Group, timed: bool) -> Result<bool> {
    for (speakers, side) in group.sides.iter().zip(Side::BOTH) {
        let mut turns = speakers.values().flatten();
        match turns.find(|turn| !turn.marks.is_empty() || context.has_markup(turn.words)) {
            Some(turn) if timed => {
                let cause = "alternatives have no word times, so they need the metric cp";
                let error = Error::new(ErrorKind::InvalidArgument, cause);
                return Err(error.on(side).in_item(turn.item));
            }
            Some(_) => return Ok(true),
            None => {}
        }
    }
    Ok(false)
}
