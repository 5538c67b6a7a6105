//! The search for one session's best pairing of speakers.
//!
//! Aligning the wrong two speakers costs the most and seldom matters. So each pair starts with a
//! lower bound on its cost, and only the pairs of the cheapest assignment are aligned. Once all of
//! those are exact, no other assignment can be cheaper.

use super::assignment::cheapest;
use super::grouping::Group;
use super::preference::{MAX_BRANCHED_TOKENS, Outcome, Preference};
use super::speech::{Speech, SpeechReader, has_alternatives};
use super::{SessionReport, SpeakerCounts, SpeakerPair, TokenEdit, alignment};
use crate::align::Errors;
use crate::hash::HashMap;
use crate::job::Watch;
use crate::memory::{Grow, collect, map, own};
use crate::score::Scratch;
use crate::{Census, Context, Counts, Error, ErrorKind, MAX_TOKENS, Result, Side};

/// A token is about as much work as this many bytes of text.
pub(super) const TOKEN: usize = 8;

/// A reference speaker and a hypothesis speaker, by their places in order of name.
pub(super) type Couple = [usize; 2];

pub(super) struct Session<'a> {
    group: &'a Group<'a>,
    speeches: [Vec<Speech>; 2],
    timed: bool,
    preference: Preference,
    pub census: Census,
    /// By reference speaker, then hypothesis speaker: what pairing them adds to the cost of leaving
    /// both alone. It is a lower bound unless the couple is in `exact`.
    costs: Vec<i64>,
    exact: HashMap<Couple, Counts>,
    /// The best pairing, once it is known.
    best: Option<Vec<Couple>>,
}

/// What a session needs next.
pub(super) enum NextStep {
    Align(Vec<Couple>),
    Settle(Vec<Couple>),
    Rest,
}

impl<'a> Session<'a> {
    pub(super) fn new(
        context: &Context,
        group: &'a Group,
        collar: Option<f64>,
        scratch: &mut Scratch,
        watch: &mut Watch,
    ) -> Result<Self> {
        scratch.work.vocabulary.clear();
        let branched = has_alternatives(context, group, collar.is_some())?;
        let mut reader = SpeechReader::new(context, collar, branched, scratch);
        let mut speeches = [Vec::new(), Vec::new()];
        for (at, side) in Side::BOTH.into_iter().enumerate() {
            let mut tokens = 0;
            for turns in group.sides[at].values() {
                let speech = reader.read(turns, side, watch)?;
                tokens += speech.ids.len();
                if tokens > MAX_TOKENS {
                    let id = group.id;
                    let cause =
                        format!("session {id:?} has more tokens than the limit of {MAX_TOKENS}");
                    return Err(Error::new(ErrorKind::LimitExceeded, cause).on(side));
                }
                speeches[at].try_push(speech)?;
            }
        }
        let tokens = speeches.iter().flatten().map(|speech| speech.ids.len());
        if branched && tokens.sum::<usize>() > MAX_BRANCHED_TOKENS {
            let cause = format!(
                "session {:?} has more tokens than the limit of {MAX_BRANCHED_TOKENS} with alternatives",
                group.id
            );
            return Err(Error::new(ErrorKind::LimitExceeded, cause));
        }
        let mut session = Self {
            group,
            speeches,
            timed: collar.is_some(),
            preference: Preference {
                convention: context.config().convention,
                branched,
            },
            census: reader.census,
            costs: Vec::new(),
            exact: HashMap::default(),
            best: None,
        };
        session.bound(watch)?;
        Ok(session)
    }

    /// Fills `costs` from the tokens that two speakers have in common, in any order: each other
    /// token of the longer side is an error.
    fn bound(&mut self, watch: &Watch) -> Result<()> {
        let ids = self
            .speeches
            .iter()
            .flatten()
            .flat_map(|speech| &speech.ids);
        let mut tally = Vec::new();
        tally.grow_to(ids.max().map_or(0, |&id| id as usize + 1), 0)?;
        let mut bags = Vec::new();
        for speech in &self.speeches[1] {
            count_into(&mut tally, &speech.ids);
            let bag = speech
                .ids
                .iter()
                .map(|&id| (id, std::mem::take(&mut tally[id as usize])));
            bags.try_push(collect(bag.filter(|&(_, count)| count > 0))?)?;
        }
        for (row, speech) in self.speeches[0].iter().enumerate() {
            watch.check()?;
            count_into(&mut tally, &speech.ids);
            for (column, bag) in bags.iter().enumerate() {
                let shared = bag.iter().map(|&(id, count)| count.min(tally[id as usize]));
                let hits = u64::from(shared.sum::<u32>());
                let longer = speech
                    .fewest_tokens()
                    .max(self.speeches[1][column].fewest_tokens());
                let at_best = Outcome {
                    errors: (longer as u64).saturating_sub(hits),
                    substitutions: 0,
                    hits,
                    reference_length: speech.ids.len() as u64,
                };
                self.costs.try_push(self.cost([row, column], at_best))?;
            }
            speech.ids.iter().for_each(|&id| tally[id as usize] = 0);
        }
        Ok(())
    }

    fn lengths(&self, couple: Couple) -> [usize; 2] {
        [0, 1].map(|side| self.speeches[side][couple[side]].ids.len())
    }

    /// What `outcome` adds to the rank of leaving both speakers alone.
    fn cost(&self, [row, column]: Couple, outcome: Outcome) -> i64 {
        let alone = self.counts_of([Some(row), None]) + self.counts_of([None, Some(column)]);
        self.preference.rank(outcome) - self.preference.rank(alone.into())
    }

    /// The work of [`Self::advance`].
    pub(super) fn weight(&self) -> usize {
        if self.best.is_some() {
            1
        } else {
            1 + self.costs.len()
        }
    }

    pub(super) fn pair_weight(&self, couple: Couple) -> usize {
        1 + TOKEN * self.lengths(couple).iter().sum::<usize>()
    }

    /// Solves the assignment with what is known. If that is not enough, asks for its own couples
    /// when `thrifty`, and otherwise for all.
    pub(super) fn advance(&self, thrifty: bool, watch: &Watch) -> Result<NextStep> {
        if self.best.is_some() {
            return Ok(NextStep::Rest);
        }
        let [rows, columns] = self.speeches.each_ref().map(Vec::len);
        let best = cheapest(&self.costs, [rows, columns], watch)?;
        let is_open = |couple: &Couple| !self.exact.contains_key(couple);
        Ok(if !best.iter().any(is_open) {
            NextStep::Settle(best)
        } else if thrifty {
            NextStep::Align(collect(best.into_iter().filter(is_open))?)
        } else {
            let all = (0..self.costs.len()).map(|at| [at / columns, at % columns]);
            NextStep::Align(collect(all.filter(is_open))?)
        })
    }

    /// Takes the step, and gives the couples to align.
    pub(super) fn follow(&mut self, step: NextStep) -> Vec<Couple> {
        match step {
            NextStep::Align(couples) => return couples,
            NextStep::Settle(best) => self.best = Some(best),
            NextStep::Rest => {}
        }
        Vec::new()
    }

    pub(super) fn count(
        &self,
        context: &Context,
        couple: Couple,
        scratch: &mut Scratch,
        watch: &mut Watch,
    ) -> Result<Counts> {
        let speeches = [0, 1].map(|side| &self.speeches[side][couple[side]]);
        self.count_speeches(context, speeches, scratch, watch)
    }

    /// The couples of the best pairing, once it is settled.
    pub(super) fn couples(&self) -> &[Couple] {
        self.best.as_deref().unwrap_or_default()
    }

    /// The counts of a couple with its readings picked. Speakers are paired by the commonest.
    pub(super) fn count_with_readings(
        &self,
        context: &Context,
        couple: Couple,
        collar: Option<f64>,
        scratch: &mut Scratch,
        watch: &mut Watch,
    ) -> Result<Counts> {
        let turns = [0, 1].map(|side| {
            self.group.sides[side]
                .values()
                .nth(couple[side])
                .map_or(&[][..], Vec::as_slice)
        });
        let mut reader = SpeechReader::new(context, collar, self.preference.branched, scratch);
        let speeches = reader.read_couple(turns, watch)?;
        self.count_speeches(context, speeches.each_ref(), scratch, watch)
    }

    /// The alignment of one pair of its report.
    pub(super) fn align(
        &self,
        context: &Context,
        pair: &SpeakerPair,
        collar: Option<f64>,
        scratch: &mut Scratch,
        watch: &mut Watch,
    ) -> Result<Vec<TokenEdit>> {
        let names = [pair.reference.as_deref(), pair.hypothesis.as_deref()];
        let turns =
            [0, 1].map(|side| names[side].map_or(&[][..], |name| &self.group.sides[side][name]));
        let reader = SpeechReader::new(context, collar, self.preference.branched, scratch);
        alignment::align(reader, turns, watch)
    }

    fn count_speeches(
        &self,
        context: &Context,
        [a, b]: [&Speech; 2],
        scratch: &mut Scratch,
        watch: &mut Watch,
    ) -> Result<Counts> {
        if let (Some(a), Some(b)) = (&a.branches, &b.branches)
            && !(a.graph.is_chain() && b.graph.is_chain())
        {
            return context.count_passages([&a.graph, &b.graph], scratch, watch);
        }
        if self.timed {
            return context.count_timed([&a.ids, &b.ids], [&a.times, &b.times], scratch, watch);
        }
        let errors = context.count_ids([&a.ids, &b.ids], &mut scratch.work.aligner, watch)?;
        Ok(Counts::of_pair(a.ids.len(), errors))
    }

    pub(super) fn learn(&mut self, couple: Couple, counts: Counts) -> Result<()> {
        let at = couple[0] * self.speeches[1].len() + couple[1];
        self.costs[at] = self.cost(couple, counts.into());
        self.exact.try_reserve(1)?;
        self.exact.insert(couple, counts);
        Ok(())
    }

    pub(super) fn report(&self) -> Result<SessionReport> {
        let [rows, columns] = self.speeches.each_ref().map(Vec::len);
        let (mut partners, mut taken) = (vec![None; rows], vec![false; columns]);
        for &[row, column] in self.best.iter().flatten() {
            (partners[row], taken[column]) = (Some(column), true);
        }
        let false_alarms = (0..columns).filter(|&column| !taken[column]);
        let all = (partners.into_iter().enumerate())
            .map(|(row, column)| [Some(row), column])
            .chain(false_alarms.map(|column| [None, Some(column)]));
        let names = (self.group.sides.each_ref()).map(|side| Vec::from_iter(side.keys().copied()));
        let pairs = map(all, |pair| {
            let name = |side: usize| pair[side].map(|at| own(names[side][at])).transpose();
            Ok(SpeakerPair {
                reference: name(0)?,
                hypothesis: name(1)?,
                counts: self.counts_of(pair),
                alignment: Vec::new(),
            })
        })?;
        let mut counts: Counts = pairs.iter().map(|pair| pair.counts).sum();
        (counts.utterances, counts.wrong_utterances) = (1, counts.wrong_utterances.min(1));
        Ok(SessionReport {
            session_id: own(self.group.id)?,
            counts,
            speakers: SpeakerCounts {
                scored: rows as u64,
                missed: rows.saturating_sub(columns) as u64,
                false_alarms: columns.saturating_sub(rows) as u64,
            },
            pairs,
            speaker_errors: None,
            assignment: Vec::new(),
        })
    }

    fn counts_of(&self, pair: [Option<usize>; 2]) -> Counts {
        if let [Some(row), Some(column)] = pair {
            return self.exact[&[row, column]];
        }
        let length =
            |side: usize| pair[side].map_or(0, |at| self.speeches[side][at].fewest_tokens());
        let errors = Errors {
            substitutions: 0,
            deletions: length(0),
            insertions: length(1),
        };
        Counts::of_pair(length(0), errors)
    }
}

fn count_into(tally: &mut [u32], ids: &[u32]) {
    ids.iter().for_each(|&id| tally[id as usize] += 1);
}
