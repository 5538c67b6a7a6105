//! Pairing and scoring two archives, a block of references at a time on every core.

use std::ops::{AddAssign, Range};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use werscore::{Config, Context, Convention, Counts, Pair, Preset};

use super::archive::Archive;
use super::options::Mode;
use crate::cli::failure::Failure;
use werscore::corpus::nist::is_space;

/// The bytes of reference in a block: many short utterances, or one long one.
const BLOCK_BYTES: usize = 1 << 15;

#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub counts: Counts,
    pub sentences: u64,
    pub wrong_sentences: u64,
    /// References with no hypothesis, scored or not.
    pub absent: usize,
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.counts += other.counts;
        self.sentences += other.sentences;
        self.wrong_sentences += other.wrong_sentences;
        self.absent += other.absent;
    }
}

impl Tally {
    pub fn of(references: &Archive, hypotheses: &Archive, mode: Mode) -> Result<Self, Failure> {
        let context = Context::new(Config {
            preset: Preset::Raw,
            convention: Convention::Kaldi,
            ..Config::default()
        })?;
        let scorer = Scorer {
            context,
            references,
            hypotheses,
            mode,
        };
        let (blocks, next) = (blocks(references), AtomicUsize::new(0));
        let work = || {
            let taken = std::iter::from_fn(|| blocks.get(next.fetch_add(1, Ordering::Relaxed)));
            let scored = taken.map(|block| (block.start, scorer.score(block.clone())));
            scored.collect::<Vec<_>>()
        };
        let mut results = thread::scope(|scope| {
            let helpers: Vec<_> = (1..scorer.context.threads().min(blocks.len()))
                .filter_map(|_| thread::Builder::new().spawn_scoped(scope, work).ok())
                .collect();
            let mut results = work();
            for helper in helpers {
                results.extend(helper.join().expect("scoring does not panic"));
            }
            results
        });
        // So that the fault reported is the file's first, whichever thread met it.
        results.sort_unstable_by_key(|&(start, _)| start);
        let mut total = Self::default();
        for (_, tally) in results {
            total += tally?;
        }
        Ok(total)
    }
}

fn blocks(references: &Archive) -> Vec<Range<usize>> {
    let (mut blocks, mut start, mut bytes) = (Vec::new(), 0, 0);
    for end in 1..=references.len() {
        bytes += references.text(end - 1).len() + 1;
        if bytes >= BLOCK_BYTES || end == references.len() {
            blocks.push(start..end);
            (start, bytes) = (end, 0);
        }
    }
    blocks
}

struct Scorer<'a> {
    context: Context,
    references: &'a Archive,
    hypotheses: &'a Archive,
    mode: Mode,
}

impl<'a> Scorer<'a> {
    fn score(&self, block: Range<usize>) -> Result<Tally, Failure> {
        let (mut tally, mut tokens) = (Tally::default(), Default::default());
        let hypotheses = self.hypotheses.texts_for(self.references, block.clone());
        for (position, hypothesis) in block.zip(hypotheses) {
            let place = || self.references.place(position);
            tally.absent += usize::from(hypothesis.is_none());
            let hypothesis = match (hypothesis, self.mode) {
                (Some(text), _) => text,
                (None, Mode::All) => &[],
                (None, Mode::Present) => continue,
                (None, Mode::Strict) => {
                    return Err(Failure::Message(format!(
                        "{} is not in {}; pass --mode=present to leave such utterances out, or \
                         --mode=all to count their words as deleted",
                        place(),
                        self.hypotheses.name
                    )));
                }
            };
            let counts = self
                .count([self.references.text(position), hypothesis], &mut tokens)
                .map_err(|error| Failure::Message(format!("{}: {error}", place())))?;
            tally.counts += counts;
            tally.sentences += 1;
            tally.wrong_sentences += u64::from(counts.errors() > 0);
        }
        Ok(tally)
    }

    /// In ASCII, `raw` splits where Kaldi does. Beyond it, it wants UTF-8 and knows more spaces.
    fn count(
        &self,
        texts: [&'a [u8]; 2],
        tokens: &mut [Vec<&'a [u8]>; 2],
    ) -> werscore::Result<Counts> {
        if texts.iter().all(|text| text.is_ascii()) {
            return (self.context).score_pair(Pair::Text(texts[0], texts[1]), None);
        }
        for (text, tokens) in texts.into_iter().zip(&mut *tokens) {
            tokens.clear();
            tokens.extend(
                text.split(|&byte| is_space(byte))
                    .filter(|token| !token.is_empty()),
            );
        }
        (self.context).score_pair(Pair::Tokens(&tokens[0], &tokens[1]), None)
    }
}
