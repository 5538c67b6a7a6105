//! Picks the readings of a few words on each side: those with fewest errors, then the commonest.
//!
//! A shared reading is not enough where both sides have digits, since `2 50` and `250` can both be
//! read `two fifty`. Such a clash is first tried again with hits only between equal numbers. If that
//! costs an error, the digits stay as they are written.

use std::ops::Range;

use super::windows::Window;
use super::word_graph::WordGraph;
use crate::align::ranked::{self, SILENT, Step};
use crate::memory::Grow;
use crate::text::{
    Flags, FormFinder, FormKind, Reading, ReadingArc, Spoken, Transcript, Vocabulary, append_word,
    check_total,
};
use crate::{Result, Span};

/// Only markup with very long branches comes near these. It keeps its commonest readings.
const MAX_WORDS: usize = 4096;
const MAX_CELLS: usize = 1 << 24;

#[derive(Default)]
pub(super) struct Picker {
    graphs: [WordGraph; 2],
    vocabulary: Vocabulary,
    table: Vec<u64>,
    steps: Vec<Step>,
    /// By side: words whose numbers may hit only the same number, and words that get no reading.
    strict: [Vec<usize>; 2],
    unread: [Vec<usize>; 2],
    /// Whether the reference may go on after the hypothesis, with no error.
    pub is_open_ended: bool,
    /// By side: a word, and what is to be said for it.
    pub picks: [Vec<(usize, Reading)>; 2],
}

impl Picker {
    /// Adds to `picks`, and gives their errors; nothing if there is no choice to make.
    pub(super) fn pick(
        &mut self,
        spoken: &Spoken,
        sides: &mut [Transcript; 2],
        window: &Window,
        finder: &mut FormFinder,
    ) -> Result<Option<usize>> {
        let mut words = window.words.clone();
        trim(sides, &mut words, self.is_open_ended);
        if words.iter().any(|words| words.len() > MAX_WORDS) {
            return Ok(None);
        }
        self.strict
            .iter_mut()
            .chain(&mut self.unread)
            .for_each(Vec::clear);
        let errors = 'read: loop {
            self.vocabulary.clear();
            for (side, graph) in self.graphs.iter_mut().enumerate() {
                spoken.all_readings(
                    &sides[side],
                    words[side].clone(),
                    &self.unread[side],
                    finder,
                    &mut graph.readings,
                )?;
            }
            let mut forms = self.graphs.iter().flat_map(|graph| &graph.readings.forms);
            if forms.all(|form| form.kind == FormKind::Plain)
                && self.unread.iter().all(Vec::is_empty)
            {
                return Ok(None);
            }
            for graph in &mut self.graphs {
                graph.survey(&mut self.vocabulary)?;
            }
            let Some(errors) = self.align()? else {
                return Ok(None);
            };
            while let Some(clash) = self.first_clash() {
                for (strict, words) in self.strict.iter_mut().zip(&clash) {
                    strict.try_extend(words.clone())?;
                }
                if self.align()? != Some(errors) {
                    for (side, words) in clash.into_iter().enumerate() {
                        let has_digits = |word: &usize| sides[side].flags[*word].any(Flags::DIGITS);
                        // A Roman numeral has none.
                        let all = !words.clone().any(|word| has_digits(&word));
                        self.unread[side]
                            .try_extend(words.filter(|word| all || has_digits(word)))?;
                    }
                    continue 'read;
                }
            }
            break errors;
        };
        for (side, transcript) in sides.iter_mut().enumerate() {
            self.write(side, &mut transcript.said)?;
        }
        Ok(Some(errors))
    }

    fn align(&mut self) -> Result<Option<usize>> {
        let [a, b] = &mut self.graphs;
        if a.readings.arcs.len().saturating_mul(b.readings.arcs.len()) > MAX_CELLS {
            return Ok(None);
        }
        a.build(b, &self.strict[0])?;
        b.build(a, &self.strict[1])?;
        ranked::align(
            [&a.words, &b.words],
            self.is_open_ended,
            &mut self.table,
            &mut self.steps,
        )
        .map(Some)
    }

    /// The arc of the readings that a step takes on `side`.
    fn arc(&self, step: Step, side: usize) -> Option<&ReadingArc> {
        let graph = &self.graphs[side];
        Some(&graph.readings.arcs[graph.origins[step[side]?].arc as usize])
    }

    fn is_hit(&self, step: Step) -> bool {
        let [a, b] = &self.graphs;
        matches!(step, [Some(i), Some(j)] if a.words.arcs[i].hits(&b.words.arcs[j]))
    }

    fn is_silent(&self, step: Step) -> bool {
        (0..2).any(|side| {
            step[side].is_some_and(|arc| self.graphs[side].words.arcs[arc].token == SILENT)
        })
    }

    /// The words on each side of the first forms that say different numbers with no error to show it.
    #[inline(never)]
    fn first_clash(&self) -> Option<[Range<usize>; 2]> {
        let form = |at: usize, side| self.arc(self.steps[at], side).map(|arc| arc.form);
        let clashes = |at: usize| {
            let numbers =
                [0, 1].map(|side| self.arc(self.steps[at], side).map_or(0, |arc| arc.number));
            numbers[0] != numbers[1] && !numbers.contains(&0) && self.is_hit(self.steps[at])
        };
        let mut next = 0;
        while let Some(first) = (next..self.steps.len()).find(|&at| clashes(at)) {
            // The steps of both forms, and of any other forms that these clash with.
            let (mut steps, mut words) = (first..first + 1, [0..0, 0..0]);
            let mut at = first;
            while at < steps.end {
                for (side, words) in words.iter_mut().enumerate().filter(|_| clashes(at)) {
                    let own = form(at, side)?;
                    let mut others =
                        (0..self.steps.len()).filter(|&other| form(other, side) == Some(own));
                    steps.start = steps.start.min(others.clone().next()?);
                    steps.end = steps.end.max(others.next_back()? + 1);
                    let taken = &self.graphs[side].readings.forms[own as usize].words;
                    // The forms come in order.
                    *words = if at == first {
                        taken.start
                    } else {
                        words.start
                    }..taken.end;
                }
                at += 1;
            }
            next = steps.end;
            if self.steps[steps]
                .iter()
                .all(|&step| self.is_hit(step) || self.is_silent(step))
            {
                return Some(words);
            }
        }
        None
    }

    /// Adds a pick for each form on the path of `side`, with its words at the end of `said`.
    fn write(&mut self, side: usize, said: &mut String) -> Result<()> {
        let mut picks = std::mem::take(&mut self.picks[side]);
        let (graph, other) = (&self.graphs[side], &self.graphs[1 - side]);
        let (mut last_form, mut start) = (None, 0);
        // Whether a space has come since the last piece of each side, and whether those were a hit.
        let (mut spaces, mut follows_hit) = ([true; 2], false);
        for &step in &self.steps {
            let arcs = [0, 1].map(|side| self.arc(step, side));
            let mut joins = self.is_hit(step) && follows_hit;
            for (at, (arc, space)) in arcs.iter().zip(&mut spaces).enumerate() {
                let Some(arc) = arc else { continue };
                let is_whole =
                    step[at].is_some_and(|word| self.graphs[at].origins[word].spells.is_some());
                *space |= arc.space_before || is_whole;
                joins &= !*space;
                *space = arc.space_after || is_whole || *space && arc.text.range().is_empty();
            }
            if arcs
                .iter()
                .flatten()
                .any(|arc| !arc.text.range().is_empty())
            {
                follows_hit = self.is_hit(step);
            }
            let (Some(arc), Some(word)) = (arcs[side], step[side]) else {
                continue;
            };
            let (form, origin) = (
                &graph.readings.forms[arc.form as usize],
                graph.origins[word],
            );
            if last_form.replace(arc.form) != Some(arc.form) {
                let words = if form.kind == FormKind::Read {
                    form.words.len() as u32
                } else {
                    0
                };
                start = said.len();
                picks.try_push((
                    form.words.start,
                    Reading {
                        words,
                        text: Span::of(start..start),
                    },
                ))?;
            }
            let piece = match origin.spells {
                Some(word) => other.readings.text_of(&other.readings.arcs[word as usize]),
                None => graph.readings.text_of(arc),
            };
            if let Some((_, reading)) = picks
                .last_mut()
                .filter(|_| form.kind == FormKind::Read && !piece.is_empty())
            {
                said.try_reserve(piece.len() + 1)?;
                check_total(said.capacity())?;
                append_word(said, start, !(joins || origin.continues), piece);
                reading.text.end = said.len() as u32;
            }
        }
        self.picks[side] = picks;
        Ok(())
    }
}

/// Takes equal words off both ends, as far as they are in no form. They would be hits on any best path.
fn trim(sides: &[Transcript; 2], words: &mut [Range<usize>; 2], is_open_ended: bool) {
    let agree = |at: [usize; 2]| {
        let is_plain = |side: usize| {
            !sides[side].flags[at[side]]
                .any(Flags::BEGINS_FORM | Flags::HAS_READINGS | Flags::MARKUP)
        };
        is_plain(0) && is_plain(1) && sides[0].word(at[0]) == sides[1].word(at[1])
    };
    let has_words = |words: &[Range<usize>; 2]| words.iter().all(|words| !words.is_empty());
    while has_words(words) && agree([words[0].start, words[1].start]) {
        words.iter_mut().for_each(|words| words.start += 1);
    }
    let is_out_of_reach =
        |side: usize, words: &Range<usize>| !sides[side].may_end_form(words.clone());
    while !is_open_ended
        && has_words(words)
        && agree([words[0].end - 1, words[1].end - 1])
        && is_out_of_reach(0, &words[0])
        && is_out_of_reach(1, &words[1])
    {
        words.iter_mut().for_each(|words| words.end -= 1);
    }
}
