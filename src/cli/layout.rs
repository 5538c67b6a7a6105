//! The options that say how a file is laid out, which every command that reads transcripts has,
//! since the library's messages name them.

use werscore::corpus::{Encoding, Format, ReadOptions};

#[derive(clap::Args)]
pub struct Layout {
    /// The layout of both files [default: decided from them]
    #[arg(long)]
    format: Option<Format>,
    /// The same, for REF alone
    #[arg(long, value_name = "FORMAT", hide_possible_values = true)]
    ref_format: Option<Format>,
    /// The same, for HYP alone
    #[arg(long, value_name = "FORMAT", hide_possible_values = true)]
    hyp_format: Option<Format>,
    /// The column or JSON key of the reference [default: reference, text or their like]
    #[arg(long, value_name = "NAME")]
    ref_column: Option<String>,
    /// The same for the hypothesis [default: hypothesis, pred_text or their like]
    #[arg(long, value_name = "NAME")]
    hyp_column: Option<String>,
    /// The same for the id; none pairs rows by position [default: id, audio_filepath or their like]
    #[arg(long, value_name = "NAME")]
    id_column: Option<String>,
    /// The key under which a JSON file has its rows, with dots between nested keys, or the sheet of an xlsx file
    #[arg(long, value_name = "KEY")]
    rows_key: Option<String>,
    /// Take each id from a name: what the expression matches, or its first group
    #[arg(long, value_name = "REGEX")]
    id_pattern: Option<String>,
    /// Score the rows that share this field as one recording, in the order of their starts
    #[arg(long, value_name = "FIELD")]
    join_by: Option<String>,
    /// The encoding of files that have no byte order mark [default: utf-8]
    #[arg(long, value_name = "NAME")]
    pub encoding: Option<Encoding>,
    /// The same, for REF alone
    #[arg(long, value_name = "NAME")]
    ref_encoding: Option<Encoding>,
    /// The same, for HYP alone
    #[arg(long, value_name = "NAME")]
    hyp_encoding: Option<Encoding>,
}

impl Layout {
    pub fn options(&self) -> ReadOptions {
        ReadOptions {
            format: self.format,
            ref_format: self.ref_format,
            hyp_format: self.hyp_format,
            ref_column: self.ref_column.clone(),
            hyp_column: self.hyp_column.clone(),
            id_column: self.id_column.clone(),
            rows_key: self.rows_key.clone(),
            id_pattern: self.id_pattern.clone(),
            join_by: self.join_by.clone(),
            encoding: self.encoding,
            ref_encoding: self.ref_encoding,
            hyp_encoding: self.hyp_encoding,
            ..ReadOptions::default()
        }
    }
}
