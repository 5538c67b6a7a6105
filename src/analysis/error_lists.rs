//! Which errors were made, and where they come in runs.

use std::borrow::Cow;
use std::cmp::{Ordering, Reverse};
use std::ops::{Range, RangeInclusive};

use super::counted::Counted;
use super::state::{StateReader, StateWriter, ensure};
use super::{Confusion, ErrorLists, Excerpt, Excerpts, UtteranceCounts};
use crate::error::utf8;
use crate::memory::{Grow, collect, copy, map, own};
use crate::score::{Tokens, Trace};
use crate::{Counts, Op, Result};

/// Parts the two tokens in a key. UTF-8 never has this byte.
const BETWEEN: u8 = 0xff;
/// Ends each key among one utterance's errors. UTF-8 never has this byte either.
const END: u8 = 0xfe;
/// Begins the key of a whole phrase. Nor has UTF-8 this byte.
const PHRASE: u8 = 0xfd;
/// The errors in a row that count as a phrase. More are hardly ever made twice.
const PHRASE_ERRORS: RangeInclusive<usize> = 2..=8;
const EXCERPT_BYTES: usize = 120;

const INSERTION_RUNS: usize = 0;
const DELETION_RUNS: usize = 1;
const SILENT_CLIPS: usize = 2;

/// The errors of one utterance.
#[derive(Default)]
pub(super) struct OwnErrors {
    /// The key of each, followed by [`END`].
    keys: Vec<u8>,
    /// The kind of each long run, its length in tokens, and its beginning.
    runs: Vec<(usize, u64, String)>,
}

#[derive(Default)]
pub(super) struct ErrorTally {
    /// By reference token and hypothesis token, or by whole phrases. Either side may be empty.
    confusions: Counted,
    /// Insertion runs, deletion runs and silent clips. Their `longest` are in no order, and may
    /// be more than `top`.
    excerpts: [Excerpts; 3],
    /// In no order, and among them the worst.
    worst: Vec<UtteranceCounts>,
    /// An utterance with no more errors than this is not among the worst.
    tolerated: u64,
}

/// A tally's excerpts and worst utterances, ready to move into another.
type Copies = ([Vec<Excerpt>; 3], Vec<UtteranceCounts>);

/// Cuts `items` to the first `top` by `order`, sorted.
pub(super) fn keep_top<T>(items: &mut Vec<T>, top: usize, order: impl Fn(&T, &T) -> Ordering) {
    // One copy of the sort serves every list.
    let order: &dyn Fn(&T, &T) -> Ordering = &order;
    if top < items.len() {
        items.select_nth_unstable_by(top, order);
        items.truncate(top);
    }
    items.sort_unstable_by(order);
}

impl Excerpts {
    /// Sorts only once twice `top` have gathered, so that each excerpt costs little whatever `top` is.
    fn prune(&mut self, top: usize) {
        if self.longest.len() / 2 >= top {
            keep_longest(&mut self.longest, top);
        }
    }

    fn copy_longest(&self) -> Result<Vec<Excerpt>> {
        map(&self.longest, |excerpt| {
            let (id, text) = (own(&excerpt.id)?, excerpt.text.clone());
            Ok(Excerpt {
                id,
                text,
                ..*excerpt
            })
        })
    }

    fn report(&self, top: usize) -> Result<Excerpts> {
        let mut longest = self.copy_longest()?;
        keep_longest(&mut longest, top);
        Ok(Excerpts { longest, ..*self })
    }
}

fn keep_longest(excerpts: &mut Vec<Excerpt>, top: usize) {
    keep_top(excerpts, top, |a, b| {
        (Reverse(a.tokens), &a.id, &a.text).cmp(&(Reverse(b.tokens), &b.id, &b.text))
    });
}

impl OwnErrors {
    #[inline]
    pub(super) fn clear(&mut self) {
        self.keys.clear();
        self.runs.clear();
    }

    pub(super) fn note(&mut self, trace: &Trace, long_run: usize) -> Result<()> {
        let (reference, hypothesis) = (trace.reference, trace.hypothesis);
        let mut run = 0;
        // Where the errors since the last hit began: the step, and each side's token.
        let mut phrase = (0, 0, 0);
        for (at, (op, i, j)) in trace.steps().enumerate() {
            if op == Op::Hit {
                phrase = (at + 1, i + 1, j + 1);
                continue;
            }
            let [left, right] = op.takes();
            let ends = [i + usize::from(left), j + usize::from(right)];
            self.note_pair(
                reference.stretch(i..ends[0]),
                hypothesis.stretch(j..ends[1]),
            )?;
            let is_last = trace.path.get(at + 1).is_none_or(|&next| next == Op::Hit);
            if is_last && PHRASE_ERRORS.contains(&(at + 1 - phrase.0)) {
                self.keys.try_push(PHRASE)?;
                let said = reference.stretch(phrase.1..ends[0]);
                self.note_pair(said, hypothesis.stretch(phrase.2..ends[1]))?;
            }
            run += 1;
            if trace.path.get(at + 1) != Some(&op) {
                match op {
                    _ if run < long_run => {}
                    Op::Insertion => {
                        self.note_run(INSERTION_RUNS, hypothesis, j + 1 - run..j + 1)?
                    }
                    Op::Deletion => self.note_run(DELETION_RUNS, reference, i + 1 - run..i + 1)?,
                    _ => {}
                }
                run = 0;
            }
        }
        if trace.counts.reference_length() == 0 && hypothesis.len() > 0 {
            self.note_run(SILENT_CLIPS, hypothesis, 0..hypothesis.len())?;
        }
        Ok(())
    }

    #[inline(always)]
    fn note_pair(&mut self, left: &[u8], right: &[u8]) -> Result<()> {
        self.keys.try_reserve(left.len() + right.len() + 2)?;
        for part in [left, &[BETWEEN], right, &[END]] {
            self.keys.extend_from_slice(part);
        }
        Ok(())
    }

    fn note_run(&mut self, kind: usize, tokens: Tokens, run: Range<usize>) -> Result<()> {
        let length = run.len() as u64;
        let start = beginning(tokens.stretch(run))?.into_owned();
        self.runs.try_push((kind, length, start))
    }

    #[inline]
    fn keys(&self) -> impl Iterator<Item = &[u8]> {
        let keys = self.keys.split_inclusive(|&byte| byte == END);
        keys.map(|key| &key[..key.len() - 1])
    }

    pub(super) fn save(&self, state: &mut StateWriter) {
        state.bytes(&self.keys);
        state.length(self.runs.len());
        for (kind, tokens, text) in &self.runs {
            state.length(*kind);
            state.number(*tokens);
            state.text(text);
        }
    }

    pub(super) fn load(state: &mut StateReader) -> Result<Self> {
        let keys = copy(state.bytes()?)?;
        let runs = map(0..state.length()?, |_| {
            let (kind, tokens) = (state.number()?, state.number()?);
            ensure(kind <= SILENT_CLIPS as u64 && tokens <= u32::MAX.into())?;
            Ok((kind as usize, tokens, state.string()?))
        })?;
        let errors = Self { keys, runs };
        ensure(errors.keys().all(is_sound_key))?;
        Ok(errors)
    }
}

/// As much of `text` as a report shows.
pub(super) fn beginning(text: &[u8]) -> Result<Cow<'_, str>> {
    let text = utf8(text)?;
    Ok(match text.len() > EXCERPT_BYTES {
        true => format!("{}…", &text[..text.floor_char_boundary(EXCERPT_BYTES)]).into(),
        false => text.into(),
    })
}

fn is_sound_key(key: &[u8]) -> bool {
    let key = key.strip_prefix(&[PHRASE]).unwrap_or(key);
    let tokens = key.split(|&byte| byte == BETWEEN);
    tokens.map(|token| utf8(token).is_ok()).eq([true, true])
}

impl ErrorTally {
    /// Adds the `errors` of the utterance with this `id` and these `counts`. If it fails, no report
    /// has changed.
    #[inline]
    pub(super) fn add(
        &mut self,
        id: &str,
        counts: Counts,
        errors: &OwnErrors,
        top: usize,
    ) -> Result<()> {
        // With no error, or no lists, there is nothing to add.
        if errors.keys.is_empty() {
            return Ok(());
        }
        let runs = map(&errors.runs, |(kind, tokens, text)| {
            self.excerpts[*kind]
                .longest
                .try_reserve(errors.runs.len())?;
            let (id, tokens, text) = (own(id)?, *tokens, text.clone());
            Ok((*kind, Excerpt { id, tokens, text }))
        })?;
        self.worst.try_reserve(1)?;
        let worst = (counts.errors() > self.tolerated).then(|| own(id));
        let worst = worst.transpose()?;
        for (added, key) in errors.keys().enumerate() {
            self.confusions
                .add(key, 1)
                .inspect_err(|_| self.take_back(errors, added))?;
        }
        for (kind, excerpt) in runs {
            let excerpts = &mut self.excerpts[kind];
            excerpts.count += 1;
            excerpts.tokens += excerpt.tokens;
            excerpts.longest.push(excerpt);
            excerpts.prune(top);
        }
        if let Some(id) = worst {
            self.worst.push(UtteranceCounts { id, counts });
            self.cut_worst(top);
        }
        Ok(())
    }

    #[cold]
    fn take_back(&mut self, errors: &OwnErrors, added: usize) {
        (errors.keys().take(added)).for_each(|key| self.confusions.take_back(key));
    }

    pub(super) fn save(&self, state: &mut StateWriter, top: usize) -> Result<()> {
        self.confusions.save(state)?;
        for excerpts in &self.excerpts {
            let Excerpts {
                count,
                tokens,
                longest,
            } = excerpts.report(top)?;
            state.number(count);
            state.number(tokens);
            state.length(longest.len());
            for excerpt in longest {
                state.text(&excerpt.id);
                state.number(excerpt.tokens);
                state.text(&excerpt.text);
            }
        }
        let worst = self.worst(top)?;
        state.length(worst.len());
        for utterance in worst {
            state.text(&utterance.id);
            state.counts(&utterance.counts);
        }
        Ok(())
    }

    pub(super) fn load(state: &mut StateReader) -> Result<Self> {
        let mut tally = Self {
            confusions: Counted::load(state, is_sound_key)?,
            ..Self::default()
        };
        for excerpts in &mut tally.excerpts {
            (excerpts.count, excerpts.tokens) = (state.number()?, state.number()?);
            excerpts.longest = map(0..state.length_of(3)?, |_| {
                let (id, tokens, text) = (state.string()?, state.number()?, state.string()?);
                Ok(Excerpt { id, tokens, text })
            })?;
        }
        tally.worst = map(0..state.length_of(7)?, |_| {
            let (id, counts) = (state.string()?, state.counts()?);
            ensure(counts.errors() > 0).map(|()| UtteranceCounts { id, counts })
        })?;
        Ok(tally)
    }

    fn worst(&self, top: usize) -> Result<Vec<UtteranceCounts>> {
        let mut worst = self.copy_worst()?;
        keep_top(&mut worst, top, worse_first);
        Ok(worst)
    }

    /// Cutting only when the list has doubled keeps the cost of each utterance small.
    fn cut_worst(&mut self, top: usize) {
        if self.worst.len() / 2 > top {
            keep_top(&mut self.worst, top, worse_first);
            self.tolerated = self.worst.last().map_or(0, |last| last.counts.errors() - 1);
        }
    }

    fn copy_worst(&self) -> Result<Vec<UtteranceCounts>> {
        map(&self.worst, |utterance| {
            let id = own(&utterance.id)?;
            Ok(UtteranceCounts { id, ..*utterance })
        })
    }

    /// Allocates all that [`Self::merge`] needs, and changes no report.
    pub(super) fn reserve(&mut self, other: &ErrorTally) -> Result<Copies> {
        self.confusions.reserve(&other.confusions)?;
        let mut copies: [Vec<Excerpt>; 3] = Default::default();
        for (at, copy) in copies.iter_mut().enumerate() {
            *copy = other.excerpts[at].copy_longest()?;
            self.excerpts[at].longest.try_reserve(copy.len())?;
        }
        self.worst.try_reserve(other.worst.len())?;
        Ok((copies, other.copy_worst()?))
    }

    pub(super) fn merge(&mut self, other: &ErrorTally, (copies, worst): Copies, top: usize) {
        self.worst.extend(worst);
        self.cut_worst(top);
        for ((ours, theirs), copy) in self.excerpts.iter_mut().zip(&other.excerpts).zip(copies) {
            ours.count += theirs.count;
            ours.tokens += theirs.tokens;
            ours.longest.extend(copy);
            ours.prune(top);
        }
        self.confusions.merge(&other.confusions);
    }

    /// Each distinct error: its reference token, its hypothesis token, and how often it was made.
    fn confusions(&self) -> impl Iterator<Item = (&[u8], &[u8], u64)> {
        let all = self.confusions.met();
        all.filter(|(key, _)| key[0] != PHRASE).map(sides)
    }

    /// The same for whole phrases.
    fn phrases(&self) -> impl Iterator<Item = (&[u8], &[u8], u64)> {
        let all = self.confusions.met();
        all.filter_map(|(key, count)| Some(sides((key.strip_prefix(&[PHRASE])?, count))))
    }

    /// The word at fault in each distinct error, and how often: the reference's, if there is one.
    pub(super) fn faulty_words(&self) -> impl Iterator<Item = (&[u8], u64)> {
        self.confusions()
            .map(|(left, right, count)| (if left.is_empty() { right } else { left }, count))
    }

    pub(super) fn lists(&self, top: usize) -> Result<ErrorLists> {
        let phrases = self.phrases();
        let phrases = collect(phrases.map(|(left, right, count)| (Reverse(count), left, right)))?;
        let mut kinds = [Vec::new(), Vec::new(), Vec::new(), phrases];
        for (left, right, count) in self.confusions() {
            kinds[usize::from(right.is_empty()) + 2 * usize::from(left.is_empty())].try_push((
                Reverse(count),
                left,
                right,
            ))?;
        }
        let [substitutions, deletions, insertions, phrases] = kinds.map(|mut found| {
            keep_top(&mut found, top, Ord::cmp);
            map(found, |(Reverse(count), left, right)| {
                Ok(Confusion {
                    reference: own(utf8(left)?)?,
                    hypothesis: own(utf8(right)?)?,
                    count,
                })
            })
        });
        let [insertion_runs, deletion_runs, silent_clips] = &self.excerpts;
        Ok(ErrorLists {
            substitutions: substitutions?,
            deletions: deletions?,
            insertions: insertions?,
            phrases: phrases?,
            worst_utterances: self.worst(top)?,
            insertion_runs: insertion_runs.report(top)?,
            deletion_runs: deletion_runs.report(top)?,
            silent_clips: silent_clips.report(top)?,
        })
    }
}

fn sides((key, count): (&[u8], u64)) -> (&[u8], &[u8], u64) {
    let between = memchr::memchr(BETWEEN, key).unwrap_or_default();
    (&key[..between], &key[between + 1..], count)
}

/// Of equal errors, the shorter is worse. The rest only makes the order total.
fn worse_first(a: &UtteranceCounts, b: &UtteranceCounts) -> Ordering {
    let rank = |counts: crate::Counts| {
        (
            Reverse(counts.errors()),
            counts.reference_length(),
            counts.substitutions,
            counts.deletions,
        )
    };
    (rank(a.counts), &a.id).cmp(&(rank(b.counts), &b.id))
}
