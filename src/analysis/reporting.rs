//! Turns a snapshot of an evaluation into its report.

use std::collections::{BTreeMap, BTreeSet};

use super::keywords::set_keyword_intervals;
use super::slices::{Sample, Slicer, total};
use super::snapshot::Snapshot;
use super::{Analysis, LanguageScore, Report, ReportKind, Rows, SCHEMA, Slice};
use crate::memory::{collect, map};
use crate::{Job, Measure, Result};

/// The customary bands of WER, each with the rate that it stays under.
const BANDS: [(f64, &str); 4] = [
    (0.05, "excellent"),
    (0.10, "very good"),
    (0.20, "acceptable"),
    (0.30, "fair"),
];

fn band(rate: f64) -> &'static str {
    let band = BANDS.iter().find(|band| rate < band.0);
    band.map_or("poor", |band| band.1)
}

impl Snapshot {
    pub(super) fn report(&self, job: Option<&Job>) -> Result<Report> {
        let Self { plan, tally } = self;
        let (rows, sums, top) = (&tally.table.rows, &tally.sums, plan.analysis.top);
        for slicing in plan.slicings.iter().filter(|_| !rows.is_empty()) {
            slicing.check_named(sums.named)?;
        }
        let slicer = Slicer::new(self, job)?;
        let (measure, totals) = (slicer.measure, total(rows.iter()));
        let samples = collect(rows.iter().map(Sample::alone))?;
        let shares = collect(tally.table.shares.iter().map(Sample::alone))?;
        let slices = slicer.each_slice(&samples, &shares, |name, samples, blocking| {
            let counts = total(samples.iter().map(|sample| sample.row));
            Ok(Slice {
                value: name.value,
                values: name.values,
                metric: slicer.measure_of(samples).name().into(),
                counts,
                rate: measure.rate(&counts),
                uncertainty: slicer.uncertainty(samples, blocking)?,
            })
        })?;
        let (rate, lists) = (measure.rate(&totals), &plan.default.lists);
        let mut keywords = tally.keywords.scores(lists, &totals, top)?;
        set_keyword_intervals(&mut keywords, self, &slicer, &samples)?;
        let key_sum = (rows.iter()).fold(0u128, |sum, row| sum.wrapping_add(row.key));
        Ok(Report {
            schema: SCHEMA,
            kind: ReportKind::Evaluation,
            signature: plan.default.provenance.signature.clone(),
            config: plan.default.context.config().try_clone()?,
            totals,
            metric: measure.name().into(),
            rate,
            uncertainty: slicer.uncertainty(&samples, slicer.blocking())?,
            mean_utterance_rate: sums.rates.mean(),
            band: rate
                .filter(|_| measure == Measure::Word)
                .map(|rate| band(rate).into()),
            version: env!("CARGO_PKG_VERSION").into(),
            rules: plan.default.provenance.rules.clone(),
            test_set: format!("{key_sum:032x}"),
            analysis: Analysis {
                notes: self.notes(),
                ..plan.analysis.try_clone()?
            },
            rows: Rows {
                scored: totals.utterances,
                skipped: tally.skipped,
                repeated: tally.repeated,
                empty_references: sums.empty[0],
                empty_hypotheses: sums.empty[1],
                emptied_references: sums.emptied[0],
                emptied_hypotheses: sums.emptied[1],
            },
            tags_removed: sums.census.tags,
            commonest_tags: tally.tags.commonest()?,
            looks_segmented: sums.census.looks_segmented(),
            timing: sums.durations.timing(),
            languages: self.languages(&slicer, &samples)?,
            slices,
            errors: (top > 0).then(|| tally.errors.lists(top)).transpose()?,
            keywords,
            emptied_keywords: tally.keywords.emptied(lists),
            weighted_error_rate: tally.keywords.weighted_error_rate(),
        })
    }

    fn languages(&self, slicer: &Slicer, samples: &[Sample]) -> Result<Vec<LanguageScore>> {
        let named = &self.tally.languages.0;
        if named.is_empty() {
            return Ok(Vec::new());
        }
        map(slicer.by_language(samples)?, |(lang, samples)| {
            let provenance = lang.as_ref().and_then(|tag| named.get(tag));
            let provenance = provenance.unwrap_or(&self.plan.default.provenance);
            let counts = total(samples.iter().map(|sample| sample.row));
            Ok(LanguageScore {
                lang,
                signature: provenance.signature.clone(),
                metric: slicer.measure_of(&samples).name().into(),
                counts,
                rate: slicer.measure.rate(&counts),
                uncertainty: slicer.uncertainty(&samples, slicer.blocking_in_a_language())?,
            })
        })
    }

    /// The notes of all that was merged. A key with several values has them all, in order.
    fn notes(&self) -> BTreeMap<String, String> {
        let merged = self.tally.notes.iter().map(|(key, value)| (key, value));
        let mut values = BTreeMap::<&String, BTreeSet<&str>>::new();
        for (key, value) in self.plan.analysis.notes.iter().chain(merged) {
            values.entry(key).or_default().insert(value);
        }
        let joined = values.into_iter();
        (joined.map(|(key, values)| (key.clone(), Vec::from_iter(values).join("; ")))).collect()
    }
}
