//! Under `spoken`, picks how the written forms of a pair are read, before anything is counted.
//!
//! The picks stay in the workspace. Until they are forgotten, normalising a text of the pair, or a
//! stretch between its markup, gives the picked words. So no unit, convention or report needs to
//! know of readings.

mod picker;
mod picking;
mod windows;
mod word_graph;

pub(super) use self::picking::Picking;
use super::graphs::Passage;
use super::scratch::{Scratch, Workspace};
use crate::align::TieBreak;
use crate::error::utf8;
use crate::job::Watch;
use crate::memory::Grow;
use crate::text::{Flags, Readings, Spoken, check_length};
use crate::{Context, Op, Pair, Result, Side};

/// A partial result may cover so many more words under other readings than under the commonest.
const LOOKAHEAD: usize = 16;

/// How much of the reference a hypothesis is meant to cover.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Extent {
    Whole,
    Prefix,
}

impl Context {
    /// Whether its texts have readings to pick from.
    #[inline(always)]
    pub(crate) fn has_readings(&self) -> bool {
        self.normalizer.spoken().is_some()
    }

    /// The commoner of the ways to say a short `phrase`, if there are several.
    pub(crate) fn other_readings(&self, phrase: &str) -> Result<Vec<String>> {
        /// Parts multiply, and each reading takes room in an index of keywords.
        const MOST: usize = 64;
        const MAX_BYTES: usize = 256;
        if !self.has_readings() || phrase.len() > MAX_BYTES {
            return Ok(Vec::new());
        }
        let mut whole = vec![String::new()];
        for part in self.readings(phrase)? {
            let longer = (part.iter())
                .flat_map(|reading| whole.iter().map(move |start| format!("{start} {reading}")));
            whole = longer.take(MOST).collect();
        }
        whole.remove(0);
        Ok(whole)
    }

    /// Does `task` with the readings of `pair` picked, if it has any.
    #[inline(always)]
    pub(super) fn with_readings<T>(
        &self,
        pair: Pair,
        extent: Extent,
        scratch: &mut Scratch,
        watch: &mut Watch,
        task: impl FnOnce(&mut Scratch, &mut Watch) -> Result<T>,
    ) -> Result<T> {
        if self.has_readings() {
            self.pick_for_pair(pair, extent, &mut scratch.work, watch)?;
        }
        let result = task(scratch, watch);
        if self.has_readings() {
            scratch.work.forget_readings();
        }
        result
    }

    #[inline(never)]
    fn pick_for_pair(
        &self,
        pair: Pair,
        extent: Extent,
        work: &mut Workspace,
        watch: &mut Watch,
    ) -> Result<()> {
        let marks = match pair {
            Pair::Marked(_, _, marks) => marks,
            _ => &[],
        };
        let Some(texts) = pair.texts().filter(|[a, b]| a != b || !marks.is_empty()) else {
            return Ok(());
        };
        let passage = |text, side| {
            let text = check_length(text)
                .and_then(|()| utf8(text))
                .map_err(|error| error.on(side))?;
            Ok::<_, crate::Error>([Passage {
                text,
                marks,
                item: 0,
            }])
        };
        let sides = [
            passage(texts[0], Side::Reference)?,
            passage(texts[1], Side::Hypothesis)?,
        ];
        self.pick_for_passages(
            [&sides[0], &sides[1]],
            self.may_have_choices(pair),
            extent,
            work,
            watch,
        )
    }

    /// The same for several texts a side. Their markup is read if they are `branched`. Unless it
    /// fails, the caller must [forget](Workspace::forget_readings) the picks before it drops the texts.
    pub(crate) fn pick_for_passages(
        &self,
        passages: [&[Passage]; 2],
        branched: bool,
        extent: Extent,
        work: &mut Workspace,
        watch: &mut Watch,
    ) -> Result<()> {
        let Some(spoken) = self.normalizer.spoken() else {
            return Ok(());
        };
        let mut readings = work.stages.readings.take().unwrap_or_default();
        let mut picking = work.picking.take().unwrap_or_default();
        picking.references.clear();
        for (side, passages) in Side::BOTH.into_iter().zip(passages) {
            let Readings { sides, finder, .. } = &mut *readings;
            let (transcript, mut start) = (&mut sides[usize::from(side == Side::Hypothesis)], 0);
            transcript.clear();
            for passage in passages {
                watch.check()?;
                let read = self.each_part(passage, side, branched, &mut |part| match part {
                    Outline::Text(text) => self.normalizer.transcribe(
                        spoken,
                        text,
                        transcript,
                        finder,
                        &mut work.stages,
                    ),
                    Outline::Markup(kind) => transcript.add_markup(kind),
                    Outline::NextReference => picking
                        .references
                        .try_push(std::mem::replace(&mut start, transcript.len())..start),
                });
                // Broken markup is reported when the pair is scored.
                if !read.map_err(|error| error.on(side))? {
                    return Ok(());
                }
            }
            if side == Side::Reference {
                picking.references.try_push(start..transcript.len())?;
            }
        }
        let mut flags = readings.sides.iter().flat_map(|side| &side.flags);
        if flags.any(|flags| flags.any(Flags::HAS_READINGS)) {
            self.pick_against_references(spoken, extent, &mut readings, &mut picking, work, watch)?;
        }
        (work.stages.readings, work.picking) = (Some(readings), Some(picking));
        Ok(())
    }

    /// Each reference keeps its own picks, and the hypothesis those against the one that fits best.
    fn pick_against_references(
        &self,
        spoken: &Spoken,
        extent: Extent,
        Readings { sides, finder, .. }: &mut Readings,
        Picking {
            picker,
            commonest,
            windows,
            references,
            best,
        }: &mut Picking,
        work: &mut Workspace,
        watch: &mut Watch,
    ) -> Result<()> {
        let Workspace {
            vocabulary,
            aligner,
            path,
            ..
        } = work;
        vocabulary.clear();
        commonest[1].load(&sides[1], 0..sides[1].len(), vocabulary)?;
        picker.picks[0].clear();
        let mut fewest = usize::MAX;
        for reference in references.iter() {
            commonest[0].load(&sides[0], reference.clone(), vocabulary)?;
            let is_partial = cfg!(feature = "lattices") && extent == Extent::Prefix;
            if is_partial {
                let covered = aligner.best_prefix(
                    self.level,
                    &commonest[0].ids,
                    &commonest[1].ids,
                    &watch.aside(),
                )?;
                commonest[0].truncate(covered + LOOKAHEAD);
            }
            path.clear();
            let ids = [&commonest[0].ids[..], &commonest[1].ids];
            aligner.path(
                self.level,
                TieBreak::MostHits,
                ids,
                path,
                &mut watch.aside(),
            )?;
            windows.clear();
            windows::find(path, commonest, sides, windows)?;
            picker.picks[1].clear();
            let mut errors = path.iter().filter(|&&op| op != Op::Hit).count();
            for window in windows.iter() {
                watch.check()?;
                picker.is_open_ended = is_partial && window.words[1].end == sides[1].len();
                let picked = picker.pick(spoken, sides, window, finder)?;
                errors = errors + picked.unwrap_or(window.errors) - window.errors;
            }
            if errors < fewest {
                fewest = errors;
                std::mem::swap(best, &mut picker.picks[1]);
            }
        }
        for (side, picks) in sides.iter_mut().zip([&picker.picks[0], best]) {
            for &(word, reading) in picks {
                side.readings[word] = reading;
            }
        }
        Ok(())
    }
}

/// What picking needs to know of a text and its markup.
pub(super) enum Outline<'a> {
    Text(&'a str),
    /// One of the flags of [`Flags::MARKUP`].
    Markup(Flags),
    NextReference,
}

impl Workspace {
    /// From here on, each text gets its commonest reading again.
    #[inline(never)]
    pub(crate) fn forget_readings(&mut self) {
        if let Some(readings) = &mut self.stages.readings {
            readings.sides.iter_mut().for_each(|side| side.clear());
        }
    }
}
