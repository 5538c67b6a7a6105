//! `score --explain`: how many errors each step of the normaliser forgave.

use std::io::{self, Write};

use serde::Serialize;
use werscore::{Context, MULTIPLE_LANGUAGES, Summary};

use super::failure::Failure;
use super::input;
use super::rates::percent;
use werscore::corpus::Corpus;

/// The totals with one more step turned on.
#[derive(Serialize)]
pub struct Row {
    step: &'static str,
    /// Negative where the step shows more errors than it forgives. Raw text has none.
    forgiven: Option<i64>,
    errors: u64,
    reference_length: u64,
    rate: Option<f64>,
}

/// Scores the corpus once for each step.
pub fn rows(context: &Context, corpus: &Corpus) -> Result<Vec<Row>, Failure> {
    let mut rows: Vec<Row> = Vec::new();
    // A step that does nothing in the config's language may do something in a row's.
    let ladder = match corpus.has_languages() {
        true => context.for_language(MULTIPLE_LANGUAGES)?.ladder(),
        false => context.ladder(),
    };
    for (step, mut config) in ladder {
        config.lang.clone_from(&context.config().lang);
        let rung = Context::with_threads(config, context.threads())?;
        let Summary { counts, census, .. } = input::score(&rung, corpus)?;
        rows.push(Row {
            step,
            forgiven: rows
                .last()
                .map(|before| before.errors.cast_signed() - counts.errors().cast_signed()),
            errors: counts.errors(),
            reference_length: counts.reference_length(),
            rate: rung.measure(&census).rate(&counts),
        });
    }
    Ok(rows)
}

pub fn write_text(rows: &[Row], out: &mut impl Write) -> io::Result<()> {
    let mut line = |[step, forgiven, errors, length, rate]: [&str; 5]| {
        writeln!(
            out,
            "{step:<12} {forgiven:>10} {errors:>10} {length:>10} {rate:>10}"
        )
    };
    line(["Step", "Forgiven", "Errors", "Reference", "Rate"])?;
    for row in rows {
        line([
            row.step,
            &row.forgiven
                .map_or_else(String::new, |count| count.to_string()),
            &row.errors.to_string(),
            &row.reference_length.to_string(),
            &percent(row.rate),
        ])?;
    }
    writeln!(out)
}
