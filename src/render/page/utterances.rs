//! Every utterance's texts, fields and alignments, laid out to keep the page small.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::Serialize;

use super::path::{self, Tokens};
use crate::corpus::Corpus;
use crate::job::Watch;
use crate::memory::map;
use crate::{Context, Job, Report, Result};

/// `Utterances` in assets/data.d.ts. The lists are in the order of the first system's rows.
#[derive(Serialize)]
pub struct Utterances<'a> {
    ids: Vec<Cow<'a, str>>,
    references: Vec<&'a str>,
    /// Only the fields that are sliced by: other columns of the user's tables stay out of the page.
    /// A row has each distinct value that a system's own file, or one of its segments, gives it.
    fields: BTreeMap<&'a str, Vec<Vec<Option<&'a str>>>>,
    /// By system.
    outputs: Vec<Vec<Output<'a>>>,
    tokens: Tokens,
}

/// The hypothesis unless it equals the reference, the path, then N, S, D and I.
#[derive(Serialize)]
struct Output<'a>(Option<&'a str>, String, u64, u64, u64, u64);

impl<'a> Utterances<'a> {
    /// `report` is that of the first of `systems`.
    pub fn align(
        context: &Context,
        report: &'a Report,
        systems: &[&'a Corpus],
        job: Option<&Job>,
    ) -> Result<Self> {
        let corpus = systems[0];
        let rows = 0..corpus.len();
        let orders: Vec<_> = (systems.iter())
            .map(|system| counterparts(corpus, system))
            .collect();
        let fields = report.slices.keys().filter_map(|name| {
            let mut by_row = vec![Vec::new(); corpus.len()];
            for (system, rows) in systems.iter().zip(&orders) {
                for (known, &row) in by_row.iter_mut().zip(rows) {
                    let values = system.slice_values(name, row)?.into_iter();
                    known.extend(values.map(|value| Some(value).filter(|value| !value.is_empty())));
                    known.sort_unstable();
                    known.dedup();
                    known.shrink_to_fit();
                }
            }
            let known = by_row.iter().flatten().any(Option::is_some);
            known.then_some((name.as_str(), by_row))
        });
        let mut tokens = Tokens::default();
        let (mut done, all) = (0.0, (systems.len() * corpus.len()) as f64);
        let outputs = Watch::whole(job, |watch| {
            map(systems.iter().zip(&orders), |(system, rows)| {
                map(rows, |&row| {
                    done += 1.0;
                    watch.reach(done / all)?;
                    Output::new(context, system, row, &mut tokens)
                })
            })
        })?;
        Ok(Self {
            ids: rows.clone().map(|row| corpus.id(row)).collect(),
            references: corpus.rows().map(|row| row.reference).collect(),
            fields: fields.collect(),
            outputs,
            tokens,
        })
    }
}

impl<'a> Output<'a> {
    fn new(context: &Context, corpus: &'a Corpus, row: usize, tokens: &mut Tokens) -> Result<Self> {
        let alignment = corpus.align(context, row, None)?;
        let row = corpus.row(row);
        let hypothesis = row.hypothesis.unwrap_or_default();
        let counts = alignment.counts;
        Ok(Self(
            (hypothesis != row.reference).then_some(hypothesis),
            path::encode(&alignment, [row.reference, hypothesis], tokens),
            counts.reference_length(),
            counts.substitutions,
            counts.deletions,
            counts.insertions,
        ))
    }
}

/// For each row of `first`, its row in `other`, which is the same test set in any order.
fn counterparts(first: &Corpus, other: &Corpus) -> Vec<usize> {
    if first
        .rows()
        .map(|row| (row.id, row.reference))
        .eq(other.rows().map(|row| (row.id, row.reference)))
    {
        return (0..first.len()).collect();
    }
    let sorted = |corpus: &Corpus| {
        let mut rows: Vec<usize> = (0..corpus.len()).collect();
        rows.sort_by_cached_key(|&row| (corpus.id(row), corpus.row(row).reference));
        rows
    };
    let mut rows = vec![0; first.len()];
    for (row, counterpart) in sorted(first).into_iter().zip(sorted(other)) {
        rows[row] = counterpart;
    }
    rows
}
