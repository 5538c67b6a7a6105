//! The formats that are JSON.

pub(in crate::corpus) mod lines;
pub(super) mod seglst;

use crate::Result;
use crate::corpus::file::TextFile;
use crate::corpus::options::ReadOptions;
use crate::corpus::table::Table;

pub(super) fn is_signed(file: &TextFile) -> bool {
    let mut first = file.lines().filter(|line| !line.is_empty()).take(5);
    first.any(|line| lines::opens_object(line) || line == "{")
}

pub(super) fn read(file: &TextFile, options: &ReadOptions) -> Result<Table> {
    match seglst::is_signed(file) {
        true => seglst::read(file, options),
        false => lines::read(file, options),
    }
}
