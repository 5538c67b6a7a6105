//! Parquet. Only columns with one small value a row are decoded, so a data set's audio costs nothing.

use std::panic::{AssertUnwindSafe, catch_unwind};

use bytes::Bytes;
use parquet::basic::{ConvertedType, LogicalType, Type};
use parquet::column::page::Page;
use parquet::column::reader::{ColumnReader, ColumnReaderImpl};
use parquet::data_type::DataType;
use parquet::errors::{ParquetError, Result as Decoded};
use parquet::file::reader::{FileReader, RowGroupReader, SerializedFileReader};
use parquet::record::Field;
use parquet::schema::types::{ColumnDescPtr, ColumnDescriptor};

use super::expansion::Expansion;
use crate::corpus::table::{Origin, Table};
use crate::corpus::{Format, TextFile, fault};
use crate::{Error, Result};

/// Rows decoded at a time.
const BATCH: usize = 1024;

pub fn read(name: &str, bytes: Vec<u8>) -> Result<Table> {
    // The decoder panics on some damaged pages.
    catch_unwind(AssertUnwindSafe(|| decode(name, bytes.into())))
        .unwrap_or_else(|_| Err(damaged(name, "a page cannot be decoded")))
}

fn damaged(name: &str, why: impl ToString) -> Error {
    let why = why.to_string();
    if why.contains("Disabled feature") || why.contains("not supported") {
        return fault(format!(
            "{name} is Parquet with a compression that is not read; write it with snappy, zstd or gzip"
        ));
    }
    fault(format!("{name} is not a whole Parquet file: {why}"))
}

fn decode(name: &str, bytes: Bytes) -> Result<Table> {
    let damaged = |error: ParquetError| damaged(name, error);
    let mut expansion = Expansion::of(name, &bytes);
    let file = SerializedFileReader::new(bytes).map_err(damaged)?;
    let mut table = Table::with_header(&TextFile::empty(name), Format::Parquet);
    let schema = file.metadata().file_metadata().schema_descr().columns();
    let read: Vec<usize> = (0..schema.len())
        .filter(|&at| is_read(&schema[at]))
        .collect();
    for &at in &read {
        let column = table.add_column(&schema[at].path().string())?;
        if schema[at].physical_type() != Type::BYTE_ARRAY {
            table.columns[column].first_unquoted = Some(0);
        }
    }

    // What the file declares is refused before any work. Dictionaries expand further, cell by cell.
    let mut declared = expansion;
    let size = |count: i64| u64::try_from(count).unwrap_or(u64::MAX);
    for group in file.metadata().row_groups() {
        declared.add_cells(size(group.num_rows()).saturating_mul(read.len().max(1) as u64))?;
        for &at in &read {
            declared.add_bytes(size(group.column(at).uncompressed_size()))?;
        }
    }

    for group in 0..file.num_row_groups() {
        let group = file.get_row_group(group).map_err(damaged)?;
        let columns = read.iter().map(|&at| Column::open(&*group, at));
        let mut columns = columns.collect::<Decoded<Vec<_>>>().map_err(damaged)?;
        let rows = size(group.metadata().num_rows()) as usize;
        for first in (0..rows).step_by(BATCH) {
            let count = BATCH.min(rows - first);
            let batches = columns.iter_mut().map(|column| column.read(count));
            let batches = batches.collect::<Decoded<Vec<_>>>().map_err(damaged)?;
            for row in 0..count {
                table.add_row(Origin::Item("row", table.len() + 1))?;
                for (column, batch) in batches.iter().enumerate() {
                    let cell = batch[row].as_deref();
                    expansion.add_bytes(cell.map_or(0, <[u8]>::len) as u64)?;
                    table.fill(column, cell.and_then(|cell| str::from_utf8(cell).ok()))?;
                }
            }
        }
    }
    Ok(table)
}

fn is_read(column: &ColumnDescriptor) -> bool {
    let is_small = match column.physical_type() {
        Type::BYTE_ARRAY => match column.converted_type() {
            ConvertedType::UTF8 | ConvertedType::ENUM | ConvertedType::JSON => true,
            // Some writers do not mark their strings as text.
            ConvertedType::NONE => {
                let name = column.path().string().to_lowercase();
                !["audio", "wav", "bytes", "flac", "mp3", "."]
                    .iter()
                    .any(|part| name.contains(part))
            }
            _ => false,
        },
        Type::FIXED_LEN_BYTE_ARRAY => column.logical_type_ref() == Some(&LogicalType::Uuid),
        Type::INT96 => false,
        _ => true,
    };
    is_small && column.max_rep_level() == 0
}

/// One column of one group of rows.
struct Column {
    description: ColumnDescPtr,
    reader: ColumnReader,
}

impl Column {
    fn open(group: &dyn RowGroupReader, at: usize) -> Decoded<Self> {
        // The decoder makes room for a dictionary before it reads it, and a failed allocation aborts.
        if let Some(Page::DictionaryPage {
            buf, num_values, ..
        }) = group.get_column_page_reader(at)?.get_next_page()?
            && num_values as usize > buf.len()
        {
            return Err(ParquetError::General("a dictionary is cut short".into()));
        }
        Ok(Self {
            description: group.metadata().column(at).column_descr_ptr(),
            reader: group.get_column_reader(at)?,
        })
    }

    /// The next `count` values as text.
    fn read(&mut self, count: usize) -> Decoded<Vec<Option<Bytes>>> {
        let column = &self.description;
        let batch = Batch {
            count,
            present: column.max_def_level(),
        };
        let text = |value: &dyn ToString| Bytes::from(value.to_string());
        match &mut self.reader {
            ColumnReader::ByteArrayColumnReader(reader) => batch.read(reader, Bytes::from_owner),
            ColumnReader::BoolColumnReader(reader) => batch.read(reader, |value| text(&value)),
            ColumnReader::FloatColumnReader(reader) => batch.read(reader, |value| text(&value)),
            ColumnReader::DoubleColumnReader(reader) => batch.read(reader, |value| text(&value)),
            ColumnReader::Int32ColumnReader(reader) => {
                batch.read(reader, |value| text(&Field::convert_int32(column, value)))
            }
            ColumnReader::Int64ColumnReader(reader) => {
                batch.read(reader, |value| text(&Field::convert_int64(column, value)))
            }
            ColumnReader::FixedLenByteArrayColumnReader(reader) => {
                batch.read(reader, |value| uuid(value.data()).into())
            }
            ColumnReader::Int96ColumnReader(_) => Ok(vec![None; count]),
        }
    }
}

struct Batch {
    count: usize,
    /// The definition level of a value that is not null.
    present: i16,
}

impl Batch {
    fn read<T: DataType>(
        &self,
        reader: &mut ColumnReaderImpl<T>,
        text: impl Fn(T::T) -> Bytes,
    ) -> Decoded<Vec<Option<Bytes>>> {
        let (mut levels, mut values) = (Vec::new(), Vec::new());
        let (rows, ..) = reader.read_records(self.count, Some(&mut levels), None, &mut values)?;
        if rows != self.count {
            return Err(ParquetError::General("a column is cut short".into()));
        }
        // A column that cannot be null has no levels.
        levels.resize(rows, self.present);
        let mut values = values.into_iter().map(text);
        let cell = |level| (level == self.present).then(|| values.next()).flatten();
        Ok(levels.into_iter().map(cell).collect())
    }
}

fn uuid(bytes: &[u8]) -> String {
    let dash = |at| {
        if matches!(at, 4 | 6 | 8 | 10) {
            "-"
        } else {
            ""
        }
    };
    (bytes.iter().enumerate())
        .map(|(at, byte)| format!("{}{byte:02x}", dash(at)))
        .collect()
}
