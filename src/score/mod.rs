//! From pairs to counts: the context and what it scores.

mod alignment;
mod alignment_json;
mod all_pairs;
mod aspect;
mod bare_path;
mod batch;
mod batch_alignment;
mod batch_counts;
mod config;
mod counting;
mod counts;
mod detail;
mod explain;
#[cfg(feature = "cli")]
mod for_commands;
pub(crate) mod graphs;
mod id_queue;
mod lane_queue;
mod language;
mod lattice;
mod nbest_lists;
mod numbering;
mod pair;
mod partial;
mod piece_counts;
mod places;
mod pool;
mod preparation;
mod prepared;
mod readings;
mod scratch;
mod segments;
mod signature;
#[cfg(test)]
mod tests;
mod tokens;
mod trace;
mod unit;
mod word_queue;

pub use self::alignment::{Alignment, Edit};
pub use self::alignment_json::AlignmentJson;
pub use self::all_pairs::Hypotheses;
use self::aspect::Aspect;
pub use self::batch_alignment::{BatchAlignment, Run, RunOptions};
pub use self::batch_counts::Summary;
pub use self::config::{Config, Convention, Numbers, Preset, Wording};
pub use self::counts::{Counts, Metric};
pub(crate) use self::detail::Detail;
use self::graphs::Choices;
pub use self::graphs::MAX_NESTING;
pub(crate) use self::language::ByLanguage;
pub use self::language::{MAX_LANGUAGES, MULTIPLE_LANGUAGES};
pub use self::lattice::OraclePath;
pub use self::nbest_lists::NbestLists;
pub use self::pair::{Mark, MarkKind, Pair};
use self::pool::Pool;
pub(crate) use self::readings::Extent;
pub(crate) use self::scratch::Scratch;
pub use self::segments::SegmentScore;
pub(crate) use self::trace::{Tokens, Trace};
pub use self::unit::Unit;
use crate::align::TieBreak;
use crate::job::Watch;
use crate::memory::own;
use crate::simd::Level;
use crate::text::{Cut, Normalizer, NumberWords, Spoken};
use crate::{Census, Error, ErrorKind, Job, Result};

/// What an error rate was counted in, which decides its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Measure {
    /// Every token was a word: WER.
    Word,
    /// Every token was a character: CER.
    Character,
    /// Some of each: mixed error rate.
    Mixed,
    /// Morphemes: morpheme error rate.
    Morpheme,
    /// Punctuation marks. NeMo's punctuation error rate is their [`Metric::Mer`].
    Punctuation,
    /// Words that match but for case: case error rate.
    Case,
}

impl Measure {
    /// The name of the headline rate.
    pub fn name(self) -> &'static str {
        match self {
            Measure::Word => "WER",
            Measure::Character => "CER",
            Measure::Mixed => "Mixed error rate",
            Measure::Morpheme => "Morpheme error rate",
            Measure::Punctuation => "Punctuation error rate",
            Measure::Case => "Case error rate",
        }
    }

    /// The rate that goes by that name.
    pub fn rate(self, counts: &Counts) -> Option<f64> {
        let [errors, length] = self.terms(counts);
        (length > 0).then(|| errors as f64 / length as f64)
    }

    /// Its numerator and denominator.
    pub(crate) fn terms(self, counts: &Counts) -> [u64; 2] {
        let inserted = if self == Measure::Punctuation {
            counts.insertions
        } else {
            0
        };
        [counts.errors(), counts.reference_length() + inserted]
    }
}

/// A config made ready to score with. It never changes, so any number of threads may share it.
pub struct Context {
    config: Config,
    signature: String,
    normalizer: Normalizer,
    cut: Cut,
    aspect: Option<Aspect>,
    choices: Choices,
    tie: TieBreak,
    level: Level,
    pub(crate) pool: Pool,
    languages: ByLanguage<Context>,
}

impl Context {
    /// A context whose batches use every available core.
    pub fn new(config: Config) -> Result<Self> {
        Self::with_threads(config, 0)
    }

    /// A context whose batches use `threads` threads, the caller's among them; 0 means one a core.
    ///
    /// The others start with the first large batch and are joined when the context is dropped.
    pub fn with_threads(config: Config, threads: usize) -> Result<Self> {
        let config = config.resolve()?;
        let (unit, spaces) = (config.unit(), config.count_spaces);
        Ok(Self {
            signature: config.signature(),
            normalizer: Normalizer::new(config.steps(), config.reader()?, config.unspaced())
                .with_pieces(config.pieces()?)
                .with_rules(&config.rules())?
                .with_spoken(config.region())?,
            aspect: config.aspect(),
            choices: config.choices()?,
            cut: match unit {
                Unit::Char => Cut::Chars { spaces },
                Unit::Grapheme => Cut::Graphemes { spaces },
                _ => Cut::Words,
            },
            tie: match config.convention {
                Convention::Standard => TieBreak::MostHits,
                Convention::Sclite => TieBreak::Sclite,
                Convention::Kaldi => TieBreak::Kaldi,
            },
            level: Level::detect(),
            pool: Pool::new(threads),
            languages: ByLanguage::new(),
            config,
        })
    }

    /// The config, with its defaults filled in.
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// A short name for all that can change a score. Equal signatures mean comparable scores.
    pub fn signature(&self) -> &str {
        &self.signature
    }

    /// How many threads a batch may use.
    pub fn threads(&self) -> usize {
        self.pool.threads()
    }

    /// The counts of two texts.
    pub fn score(&self, reference: &str, hypothesis: &str) -> Result<Counts> {
        self.score_pair(
            Pair::Text(reference.as_bytes(), hypothesis.as_bytes()),
            None,
        )
    }

    /// The counts of any pair, under `job` if given.
    #[inline]
    pub fn score_pair(&self, pair: Pair, job: Option<&Job>) -> Result<Counts> {
        Watch::whole(job, |watch| {
            Scratch::with(pair.weight(), |scratch| {
                self.count(pair, scratch, &mut Census::default(), watch)
            })
        })
    }

    /// The totals of two equally long lists of texts.
    pub fn score_all<T: AsRef<str> + Sync>(
        &self,
        references: &[T],
        hypotheses: &[T],
    ) -> Result<Counts> {
        let (length, other) = (references.len(), hypotheses.len());
        if length != other {
            let cause = format!("{length} references but {other} hypotheses");
            return Err(Error::new(ErrorKind::InvalidArgument, cause));
        }
        let pair = |at: usize| {
            Ok(Pair::Text(
                references[at].as_ref().as_bytes(),
                hypotheses[at].as_ref().as_bytes(),
            ))
        };
        Ok(self.score_batch(length, pair, None, None)?.counts)
    }

    /// Scores an n-best list like a batch, and gives its oracle: the first item with fewest errors.
    pub fn score_nbest<'a>(
        &self,
        length: usize,
        pair: impl Fn(usize) -> Result<Pair<'a>> + Sync,
        each: &mut [Counts],
        job: Option<&Job>,
    ) -> Result<usize> {
        self.score_batch(length, pair, Some(each), job)?;
        let oracle = (0..length).min_by_key(|&item| each[item].errors());
        oracle.ok_or_else(|| Error::new(ErrorKind::InvalidArgument, "the n-best list is empty"))
    }

    /// The alignment of two texts.
    pub fn align(&self, reference: &str, hypothesis: &str) -> Result<Alignment> {
        self.align_pair(
            Pair::Text(reference.as_bytes(), hypothesis.as_bytes()),
            None,
        )
    }

    /// The alignment of any pair, under `job` if given.
    pub fn align_pair(&self, pair: Pair, job: Option<&Job>) -> Result<Alignment> {
        Watch::whole(job, |watch| {
            Scratch::with(pair.weight(), |scratch| {
                self.alignment(pair, scratch, &mut Census::default(), watch)
            })
        })
    }

    /// UTF-8 `text` as it is scored: its words, joined by single spaces.
    pub fn normalize(&self, text: impl AsRef<[u8]>) -> Result<String> {
        let text = text.as_ref();
        Scratch::with(text.len(), |scratch| {
            self.normalizer.run(
                text,
                false,
                &mut scratch.work.stages,
                &mut Census::default(),
            )?;
            own(scratch.work.stages.text())
        })
    }

    /// Each way that `text` may be said under `spoken`: its parts in order, each with at most
    /// [`MAX_LISTED_READINGS`](crate::MAX_LISTED_READINGS) readings, the commonest first. Under
    /// another preset the normalised text is the one reading of the one part.
    ///
    /// ```
    /// use werscore::{Config, Context};
    ///
    /// let context = Context::new(Config::from_json(r#"{"preset": "spoken", "lang": "en"}"#)?)?;
    /// let parts = context.readings("Well, it's")?;
    /// assert_eq!(parts, [vec!["well"], vec!["it's", "it is", "it has"]]);
    /// # Ok::<(), werscore::Error>(())
    /// ```
    pub fn readings(&self, text: impl AsRef<[u8]>) -> Result<Vec<Vec<String>>> {
        let text = text.as_ref();
        let Some(spoken) = self.normalizer.spoken() else {
            return Ok(vec![vec![self.normalize(text)?]]);
        };
        crate::text::check_length(text)?;
        let text = crate::error::utf8(text)?;
        Scratch::with(text.len(), |scratch| {
            (self.normalizer).list_readings(spoken, text, &mut scratch.work.stages)
        })
    }

    /// Under `spoken`, the words that the language's numbers are said in.
    pub(crate) fn number_words(&self) -> Option<NumberWords> {
        self.normalizer.spoken().map(Spoken::number_words)
    }

    /// What the error rate of a batch with this census was counted in.
    pub fn measure(&self, census: &Census) -> Measure {
        match self.config.unit() {
            Unit::Morpheme => Measure::Morpheme,
            Unit::Punctuation => Measure::Punctuation,
            Unit::Case => Measure::Case,
            Unit::Word | Unit::Segment => Measure::Word,
            Unit::Mixed if census.unspaced == 0 => Measure::Word,
            Unit::Mixed if census.unspaced < census.tokens => Measure::Mixed,
            _ => Measure::Character,
        }
    }
}
