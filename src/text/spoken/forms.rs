//! Finds the written forms of a transcript: each one's commonest reading, or a graph of them all.

use std::ops::Range;

use smallvec::SmallVec;

use super::flags::Flags;
use super::grammar::{CARDINAL, ClassId, FORMS, OTHERWISE, RuleKind};
use super::graph::{Form, FormKind, RANK_STEP, ReadingGraph};
use super::patterns::{Match, Matcher};
use super::speller::Speller;
use super::transcript::{Reading, Transcript};
use super::{Spoken, append_word};
use crate::memory::Grow;
use crate::{Result, Span};

/// Digits as they stand come after any reading.
const UNREAD_RANK: u32 = 100 * RANK_STEP;
/// A longer part of a form is not read again by the same rule: an address has too many such parts.
const MAX_INNER_WORDS: usize = 3;
/// So many digits in a row, in any groups, are a code or a phone number.
const DIGIT_STRING_LENGTH: usize = 6;
/// Added to the index of a word in an arc's target, until the node before that word is made.
const BEFORE_WORD: u32 = 1 << 30;

/// Reusable memory.
#[derive(Default)]
pub(crate) struct FormFinder {
    matcher: Matcher,
    /// For the commonest reading of one form.
    graph: ReadingGraph,
    /// By node of that graph: the least rank from there to the end, and the arc to take.
    routes: Vec<(u32, usize)>,
    /// The node before each word of a window.
    nodes: Vec<u32>,
}

impl Spoken {
    /// Gives the `words` their commonest readings: from the left, each time the longest form.
    pub(super) fn read_commonest(
        &self,
        transcript: &mut Transcript,
        words: Range<usize>,
        finder: &mut FormFinder,
    ) -> Result<()> {
        let mut at = words.start;
        while at < words.end {
            let taken = match transcript.flags[at].any(Flags::BEGINS_FORM) {
                true => self.read_form(transcript, at..words.end, finder)?,
                false => 0,
            };
            at += taken.max(1);
        }
        Ok(())
    }

    /// Reads the form that `words` begin with. Says how many of them it takes.
    #[inline(never)]
    fn read_form(
        &self,
        transcript: &mut Transcript,
        words: Range<usize>,
        finder: &mut FormFinder,
    ) -> Result<usize> {
        let FormFinder {
            matcher,
            graph,
            routes,
            ..
        } = finder;
        matcher.begin(&self.grammar, transcript, words.clone())?;
        for &class in classes_for(transcript.flags[words.start]) {
            for found in matcher.forms(&self.grammar, class, false)? {
                let found = &matcher.matches[found];
                let Some(count) = words_taken(found, matcher, &transcript.flags[words.start..])
                else {
                    continue;
                };
                // A form that is not read still keeps its words: the `mm` of `12 mm` is no filler.
                if !self.is_in_use(found, &transcript.flags[words.start..][..count]) {
                    return Ok(count);
                }
                graph.clear();
                let start = graph.add_node();
                graph.start_at(start, 0, true);
                let mut speller = Speller::new(&self.grammar, matcher, graph);
                speller.commonest_only = true;
                let is_said = speller.say_match(found, CARDINAL);
                if is_said {
                    graph.node();
                }
                graph.check()?;
                if is_said {
                    let text = write_commonest(graph, routes, &mut transcript.said)?;
                    transcript.readings[words.start] = Reading {
                        words: count as u32,
                        text,
                    };
                    if found.evidence.has_number {
                        transcript.flags[words.start] |= Flags::SAYS_NUMBER;
                    }
                    return Ok(count);
                }
            }
        }
        Ok(0)
    }

    /// Whether the config wants the rule of a match that takes words with these `flags`.
    fn is_in_use(&self, found: &Match, flags: &[Flags]) -> bool {
        match self.kind(found) {
            RuleKind::Filler => self.parts.fillers,
            _ if found.evidence.has_number
                || flags.iter().any(|flags| flags.any(Flags::DIGITS)) =>
            {
                self.parts.numbers
            }
            _ => self.parts.wording,
        }
    }

    /// The word after the longest form that begins at `first`.
    pub(super) fn longest_form(
        &self,
        transcript: &Transcript,
        first: usize,
        finder: &mut FormFinder,
    ) -> Result<usize> {
        let matcher = &mut finder.matcher;
        matcher.begin(&self.grammar, transcript, first..transcript.len())?;
        let mut found = matcher.forms(&self.grammar, FORMS, true)?;
        Ok(first
            + (found.find_map(|found| {
                words_taken(&matcher.matches[found], matcher, &transcript.flags[first..])
            }))
            .unwrap_or(1))
    }

    fn kind(&self, found: &Match) -> RuleKind {
        self.grammar.classes[found.class].rules[found.rule].kind
    }

    /// Makes `graph` all the ways to say `words`, which hold no part of a form or of a choice. The
    /// commonest has the least rank. The words in `unread` get no reading.
    pub(crate) fn all_readings(
        &self,
        transcript: &Transcript,
        words: Range<usize>,
        unread: &[usize],
        finder: &mut FormFinder,
        graph: &mut ReadingGraph,
    ) -> Result<()> {
        graph.clear();
        finder.nodes.clear();
        // The forms so far that reach past this word, each with its rule.
        let mut covering = SmallVec::<[(usize, usize); 16]>::new();
        let mut read_up_to = words.start;
        for at in words.clone() {
            let (node, flags) = (graph.add_node(), transcript.flags[at]);
            finder.nodes.try_push(node)?;
            let mut add_as_it_stands = |kind, rank, end: usize| {
                graph.start_at(node, rank, true);
                graph.piece(transcript.word(at), 0);
                end_form(graph, at..end, kind);
            };
            if flags.any(Flags::MARKUP) {
                markup_targets(&transcript.flags[..words.end], at, |end| {
                    add_as_it_stands(FormKind::Markup, 0, end)
                });
                continue;
            }
            let commonest = if at < read_up_to {
                0
            } else {
                transcript.readings[at].words as usize
            };
            read_up_to = read_up_to.max(at + commonest);
            match at < read_up_to && !unread.contains(&at) {
                true if flags.any(Flags::DIGITS) => {
                    add_as_it_stands(FormKind::Unread, UNREAD_RANK, at + 1)
                }
                is_read => {
                    add_as_it_stands(FormKind::Plain, RANK_STEP * u32::from(is_read), at + 1)
                }
            }
            if flags.any(Flags::BEGINS_FORM | Flags::HAS_READINGS) {
                let end = (unread.iter().copied())
                    .filter(|&word| word >= at)
                    .fold(words.end, usize::min);
                covering.retain(|(end, _)| *end > at);
                finder.matcher.begin(&self.grammar, transcript, at..end)?;
                let origin = Origin {
                    word: at,
                    node,
                    commonest,
                };
                self.add_forms(
                    transcript,
                    origin,
                    &mut covering,
                    &mut finder.matcher,
                    graph,
                )?;
            }
        }
        graph.check()?;
        let end = graph.add_node();
        finder.nodes.try_push(end)?;
        for arc in graph.arcs.iter_mut().filter(|arc| arc.to >= BEFORE_WORD) {
            arc.to = finder.nodes[(arc.to - BEFORE_WORD) as usize - words.start];
        }
        Ok(())
    }

    /// Adds the forms that the matcher's surface begins with.
    fn add_forms(
        &self,
        transcript: &Transcript,
        Origin {
            word,
            node,
            mut commonest,
        }: Origin,
        covering: &mut SmallVec<[(usize, usize); 16]>,
        matcher: &mut Matcher,
        graph: &mut ReadingGraph,
    ) -> Result<()> {
        let (mut rank, mut is_read) = (RANK_STEP, false);
        let in_digit_string = is_in_digit_string(transcript, word);
        for &class in classes_for(transcript.flags[word]) {
            if is_read {
                break;
            }
            for found in matcher.forms(&self.grammar, class, true)? {
                let found = &matcher.matches[found];
                let Some(count) = words_taken(found, matcher, &transcript.flags[word..]) else {
                    continue;
                };
                let (kind, rule) = (self.kind(found), 2 * found.rule + class);
                let is_commonest = count == commonest && kind != RuleKind::Extra;
                let is_covered = covering
                    .iter()
                    .any(|&(end, other)| other == rule && end >= word + count);
                if !self.is_in_use(found, &transcript.flags[word..][..count]) {
                    continue;
                }
                // `mm` is no filler where a longer form has it as a unit.
                if !is_commonest
                    && (kind == RuleKind::Filler || is_covered && count > MAX_INNER_WORDS)
                {
                    continue;
                }
                let before = graph.start_at(node, if is_commonest { 0 } else { rank }, true);
                let mut speller = Speller::new(&self.grammar, matcher, graph);
                speller.in_digit_string = in_digit_string;
                if !speller.say_match(found, CARDINAL) {
                    graph.take_back(before);
                    continue;
                }
                end_form(graph, word..word + count, FormKind::Read);
                covering.push((word + count, rule));
                is_read |= kind != RuleKind::Extra;
                match is_commonest {
                    true => commonest = 0,
                    false => rank += RANK_STEP,
                }
            }
        }
        Ok(())
    }
}

/// Where forms begin.
struct Origin {
    word: usize,
    node: u32,
    /// How many words the commonest reading takes, if one begins here.
    commonest: usize,
}

/// How many words a match takes, if it is whole words that its rule is meant for. `flags` begin with its first.
fn words_taken(found: &Match, matcher: &Matcher, flags: &[Flags]) -> Option<usize> {
    let count = matcher.surface.words_up_to(found.text.end as usize)?;
    let has_acronym = || flags[..count].iter().any(|flags| flags.any(Flags::ACRONYM));
    let is_meant = match found.class {
        OTHERWISE => count == 1,
        _ => found.evidence.expects_capitals || !has_acronym(),
    };
    is_meant.then_some(count)
}

/// The classes to try in turn at a word with these flags.
fn classes_for(flags: Flags) -> &'static [ClassId] {
    &[FORMS, OTHERWISE][..1 + usize::from(flags.any(Flags::DIGITS))]
}

fn end_form(graph: &mut ReadingGraph, words: Range<usize>, kind: FormKind) {
    graph.space();
    graph.end_at(BEFORE_WORD + words.end as u32);
    graph.add_form(Form { words, kind });
}

/// Visits the words that the markup at `at` leads to: each branch of a choice, or what follows it.
fn markup_targets(flags: &[Flags], at: usize, mut visit: impl FnMut(usize)) {
    let opens = flags[at].any(Flags::OPEN);
    if !flags[at].any(Flags::OR) {
        visit(at + 1);
    }
    let mut depth = usize::from(!flags[at].any(Flags::CLOSE));
    for (next, flags) in flags.iter().enumerate().skip(at + 1) {
        if depth == 0 {
            return;
        }
        depth = depth + usize::from(flags.any(Flags::OPEN)) - usize::from(flags.any(Flags::CLOSE));
        let is_target = match opens {
            true => depth == 1 && flags.any(Flags::OR),
            false => depth == 0,
        };
        if is_target {
            visit(next + 1);
        }
    }
}

/// Whether the first digits from `word` on are part of a long string of them, in any groups.
#[inline(never)]
fn is_in_digit_string(transcript: &Transcript, word: usize) -> bool {
    let digits = |at: usize| {
        let word = transcript.word(at);
        let is_group = word
            .bytes()
            .all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b'+'));
        Some(word.bytes().filter(u8::is_ascii_digit).count())
            .filter(|_| is_group && !word.is_empty())
    };
    let runs_on = |at: usize| {
        !transcript.flags[at].any(Flags::LAST) && !transcript.gap_after(at).contains([',', ';'])
    };
    let before = (0..word)
        .rev()
        .map_while(|at| digits(at).filter(|_| runs_on(at)));
    let after = (word..transcript.len())
        .map_while(|at| digits(at).filter(|_| at == word || runs_on(at - 1)));
    let length: usize = before
        .take(DIGIT_STRING_LENGTH)
        .chain(after.take(DIGIT_STRING_LENGTH))
        .sum();
    length >= DIGIT_STRING_LENGTH
}

/// Appends the words on the path of least rank, and gives their place.
fn write_commonest(
    graph: &ReadingGraph,
    routes: &mut Vec<(u32, usize)>,
    said: &mut String,
) -> Result<Span> {
    const NO_ROUTE: u32 = u32::MAX / 2;
    let end = graph.nodes - 1;
    routes.clear();
    routes.grow_to(graph.nodes as usize, (NO_ROUTE, 0))?;
    routes[end as usize].0 = 0;
    // An arc is added after all that lead to its start, so this sees those after it first.
    for (at, arc) in graph.arcs.iter().enumerate().rev() {
        let route = (routes[arc.to as usize].0 + arc.rank, at);
        routes[arc.from as usize] = routes[arc.from as usize].min(route);
    }
    let (start, mut node, mut space) = (said.len(), 0, false);
    said.try_reserve(graph.text.len() + graph.arcs.len())?;
    crate::text::check_total(said.capacity())?;
    while node != end {
        let arc = &graph.arcs[routes[node as usize].1];
        space |= arc.space_before;
        if !arc.text.range().is_empty() {
            append_word(said, start, std::mem::take(&mut space), graph.text_of(arc));
        }
        (node, space) = (arc.to, space | arc.space_after);
    }
    Ok(Span::of(start..said.len()))
}
