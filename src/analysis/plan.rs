//! What never changes in an evaluation: how it scores each language, and what it keeps of a row.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::keywords::Lists;
use super::options::{SPEAKER, UTTERANCE};
use super::provenance::{Method, Provenance};
use super::row::Folding;
use super::slicing::Slicing;
use super::{Analysis, Repeats};
use crate::memory::sort_distinct;
use crate::score::ByLanguage;
use crate::{Context, Error, ErrorKind, Result, json};

/// How the utterances of one language are scored.
pub(super) struct Language {
    pub context: Arc<Context>,
    pub lists: Lists,
    pub provenance: Arc<Provenance>,
}

impl Language {
    fn new(context: Arc<Context>, analysis: &Analysis) -> Result<Self> {
        Ok(Self {
            lists: Lists::new(analysis, &context)?,
            provenance: Arc::new(Provenance::of(&context)),
            context,
        })
    }

    /// As a config spells it; empty for none.
    pub(super) fn tag(&self) -> &str {
        self.context.config().lang.as_deref().unwrap_or_default()
    }
}

/// A row keeps a value for each of `slicings`, then that of `block`, then its language, then the
/// counts of its keywords.
pub(super) struct Plan {
    pub analysis: Analysis,
    /// For the utterances that name no language.
    pub default: Language,
    named: ByLanguage<Language>,
    /// In the order of their names, so that the order in the analysis changes no row.
    pub slicings: Vec<Slicing>,
    /// The field to block by.
    pub block: Option<String>,
    pub folding: Folding,
    is_standalone: bool,
    /// Whether it comes from a state that was saved under rules that have since changed.
    is_outdated: bool,
}

impl Plan {
    pub(super) fn new(context: Arc<Context>, analysis: Analysis) -> Result<Self> {
        analysis.check()?;
        let block = analysis.block.as_deref().unwrap_or(SPEAKER);
        Ok(Self {
            default: Language::new(context, &analysis)?,
            named: ByLanguage::new(),
            slicings: Slicing::all(&analysis.slices)?,
            block: (block != UTTERANCE).then(|| block.to_owned()),
            folding: analysis.folding(),
            is_standalone: false,
            is_outdated: false,
            analysis,
        })
    }

    pub(super) fn standalone(mut self) -> Self {
        if self.folding == Folding::None {
            self.folding = Folding::ByGroupAndCounts;
        }
        self.is_standalone = true;
        self
    }

    /// The plan of a state whose counts were made under `provenance`.
    pub(super) fn saved_under(mut self, provenance: Provenance) -> Self {
        self.is_outdated = provenance.signature != self.default.provenance.signature;
        self.default.provenance = Arc::new(provenance);
        self
    }

    /// Refuses to count under other rules than those of the counts so far.
    #[inline]
    pub(super) fn check_open(&self) -> Result<()> {
        match self.is_outdated {
            true => (self.default.provenance).check_current(&self.default.context),
            false => Ok(()),
        }
    }

    pub(super) fn check_savable(&self) -> Result<()> {
        let cause = "a standalone evaluation cannot be saved";
        match self.is_standalone {
            true => Err(Error::new(ErrorKind::InvalidArgument, cause)),
            false => Ok(()),
        }
    }

    pub(super) fn language(&self, tag: &str) -> Result<Arc<Language>> {
        self.named.get(tag, || {
            let context = self.default.context.for_language(tag)?;
            Language::new(context, &self.analysis).map(Arc::new)
        })
    }

    /// What becomes of a repeated id. Rows that fold keep none, and so cannot tell.
    #[inline]
    pub(super) fn repeats(&self) -> Repeats {
        match self.folding {
            Folding::None => self.analysis.repeats,
            _ => Repeats::Both,
        }
    }

    pub(super) fn block_column(&self) -> usize {
        self.slicings.len()
    }

    pub(super) fn language_column(&self) -> usize {
        self.slicings.len() + 1
    }

    pub(super) fn keyword_column(&self) -> usize {
        self.slicings.len() + 2
    }

    /// Refuses an evaluation whose rows mean something else, and names the key that differs.
    pub(super) fn check_alike(&self, other: &Plan, done: &str) -> Result<()> {
        let [ours, theirs] = [self, other].map(|plan| Method {
            config: plan.default.context.config(),
            provenance: &plan.default.provenance,
        });
        let fault = if self.is_standalone || other.is_standalone {
            "one is standalone".to_owned()
        } else if let Some(fault) = ours.why_unlike(theirs) {
            fault
        } else if let Some(key) = analysis_difference(&self.analysis, &other.analysis)? {
            format!("their analyses differ in {key}")
        } else {
            return Ok(());
        };
        let cause = format!("the evaluations cannot be {done}: {fault}");
        Err(Error::new(ErrorKind::InvalidArgument, cause))
    }
}

/// The first key that differs by more than the order of a list, leaving the notes aside.
fn analysis_difference(ours: &Analysis, theirs: &Analysis) -> Result<Option<String>> {
    let in_order = |analysis: &Analysis| -> Result<Analysis> {
        let mut analysis = analysis.try_clone()?;
        analysis.notes.clear();
        sort_distinct(&mut analysis.slices);
        analysis.keywords.values_mut().for_each(sort_distinct);
        analysis.classes = Vec::from_iter(BTreeSet::from_iter(analysis.classes));
        Ok(analysis)
    };
    if ours == theirs {
        return Ok(None);
    }
    let (ours, theirs) = (in_order(ours)?, in_order(theirs)?);
    // The key is unknown only if memory ran out while it was sought.
    Ok((ours != theirs).then(|| json::difference(&ours, &theirs).unwrap_or("a key".to_owned())))
}
