//! Where the ids and texts of each side are, and so how the two sides are paired.

use super::columns::{self, HYPOTHESIS, ID, REFERENCE};
use super::{
    Columns, Corpus, Format, InputError, LineFormat, Missing, Source, Table, Transcript, Utterance,
    Utterances, detect, folder, pairing,
};

const TOTALS: [&str; 7] = [
    "total",
    "totals",
    "grandtotal",
    "sum",
    "average",
    "mean",
    "overall",
];

#[derive(Clone, Copy)]
pub enum Side<'a> {
    Text(Source<'a>, LineFormat),
    Table {
        table: &'a Table,
        id: Option<usize>,
        text: usize,
    },
}

impl<'a> Side<'a> {
    /// Checks that every row has its id and its text.
    fn of_table(table: &'a Table, id: Option<usize>, text: usize) -> Result<Self, InputError> {
        let fault = |row, column: usize, what| {
            let name = &table.columns[column].name;
            Err(InputError(format!(
                "{}: \"{name}\" {what}",
                table.place(row)
            )))
        };
        // A number is refused too: it has lost its spelling, as 2.50 has become 2.5.
        let no_text = table.cells(text).position(|cell| cell.is_none());
        if let Some(row) = no_text.or(table.columns[text].first_unquoted) {
            return fault(
                row,
                text,
                "is missing, null or not a string; write \"\" for an empty utterance",
            );
        }
        if let Some(id) = id
            && let Some(row) = table
                .cells(id)
                .position(|cell| cell.is_none_or(str::is_empty))
        {
            return fault(
                row,
                id,
                "is the id, but has no value; name another column with --id-column",
            );
        }
        // A spreadsheet's last row may be a sum, which would pass for an empty utterance.
        let (last, label) = (table.len() - 1, id.unwrap_or(0));
        let is_total = |cell| TOTALS.contains(&&*columns::key(cell));
        if table.header_line.is_some()
            && table.cell(last, text) == Some("")
            && table.cell(last, label).is_some_and(is_total)
            && !Columns::default().is_text(&columns::key(&table.columns[label].name))
        {
            return fault(
                last,
                label,
                "says that this row is a total, not an utterance; remove the row",
            );
        }
        Ok(Self::Table { table, id, text })
    }

    pub fn source(self) -> Source<'a> {
        match self {
            Self::Text(source, _) => source,
            Self::Table { table, .. } => table.source(),
        }
    }

    pub fn format(self) -> Format {
        match self {
            Self::Text(_, LineFormat::Kaldi) => Format::Kaldi,
            Self::Text(_, LineFormat::Lines) => Format::Lines,
            Self::Table { table, .. } => table.format,
        }
    }

    pub fn has_ids(self) -> bool {
        matches!(
            self,
            Self::Text(_, LineFormat::Kaldi) | Self::Table { id: Some(_), .. }
        )
    }

    pub fn utterances(self) -> Utterances<'a> {
        match self {
            Self::Text(source, format) => format.utterances(source),
            Self::Table { table, id, text } => {
                Box::new((0..table.len()).map(move |row| Utterance {
                    id: id.and_then(|id| table.cell(row, id)).unwrap_or_default(),
                    text: table.cell(row, text).expect("of_table checked every row"),
                }))
            }
        }
    }

    pub fn description(self) -> String {
        let format = match self.format() {
            Format::Kaldi => "kaldi (the first word of each line is its id)",
            Format::Lines => "lines (no ids; paired by line number)",
            Format::Folder => return "folder (the name of each file is its id)".to_owned(),
            Format::Jsonl => "jsonl",
            Format::Csv => "csv",
            Format::Tsv => "tsv",
        };
        let Self::Table { table, id, text } = self else {
            return format.to_owned();
        };
        let name = |column: usize| format!("{:?}", table.columns[column].name);
        let ids = id.map_or("no ids".to_owned(), |id| format!("ids in {}", name(id)));
        format!("{format} (text in {}, {ids})", name(text))
    }
}

/// Pairs the two text columns of one table.
pub fn one_table<'a>(
    transcript: &'a Transcript,
    columns: &Columns,
) -> Result<Corpus<'a>, InputError> {
    let table = match transcript {
        Transcript::Table(table) if table.format != Format::Folder => table,
        Transcript::Table(Table { name, .. }) | Transcript::Text(super::File { name, .. }, _) => {
            return Err(InputError(format!(
                "HYP is missing: {name} is not a table with a reference and a hypothesis column"
            )));
        }
    };
    // "text" can be either side, so the side with a name of its own chooses first.
    let taken = columns
        .hyp_column
        .as_deref()
        .and_then(|name| table.column(name));
    let reference = table.required_column(
        columns.ref_column.as_deref(),
        REFERENCE,
        taken,
        "--ref-column",
    )?;
    let hypothesis = table.required_column(
        columns.hyp_column.as_deref(),
        HYPOTHESIS,
        Some(reference),
        "--hyp-column",
    )?;
    let is_named = |named: &Option<String>, usual: &columns::Names, column: usize| {
        named.is_some() || usual[0].contains(&&*columns::key(&table.columns[column].name))
    };
    if !is_named(&columns.ref_column, REFERENCE, reference)
        && !is_named(&columns.hyp_column, HYPOTHESIS, hypothesis)
    {
        let [first, second] = [reference, hypothesis].map(|column| &table.columns[column].name);
        return Err(InputError(format!(
            "{}: the reference could be \"{first}\" or \"{second}\"; name it with --ref-column",
            table.header_place()
        )));
    }
    let id = id_column(table, None, columns)?;
    let sides = [
        Side::of_table(table, id, reference)?,
        Side::of_table(table, id, hypothesis)?,
    ];
    match id {
        Some(_) => pairing::by_id(sides, Missing::Error).map_err(|error| {
            InputError(format!(
                "{error}; name another column with --id-column, or pass --id-column none"
            ))
        }),
        None => pairing::by_position(sides),
    }
}

/// Pairs two transcripts, which may differ in format.
pub fn pair<'a>(
    [reference, hypothesis]: [&'a Transcript; 2],
    columns: &Columns,
    missing: Missing,
) -> Result<Corpus<'a>, InputError> {
    use Transcript::{Table, Text};
    let of_reference = |table, other| {
        table_side(
            table,
            other,
            columns,
            columns.ref_column.as_deref(),
            REFERENCE,
            "--ref-column",
        )
    };
    let of_hypothesis = |table, other| {
        table_side(
            table,
            other,
            columns,
            columns.hyp_column.as_deref(),
            HYPOTHESIS,
            "--hyp-column",
        )
    };
    let sides = match (reference, hypothesis) {
        (Text(reference, first), Text(hypothesis, second)) => {
            let sources = [reference.source()?, hypothesis.source()?];
            return pair_texts(sources, [*first, *second], columns, missing);
        }
        (Table(reference), Table(hypothesis)) => [
            of_reference(reference, Some(hypothesis))?,
            of_hypothesis(hypothesis, Some(reference))?,
        ],
        (Table(table), Text(file, format)) => {
            let table = of_reference(table, None)?;
            [
                table,
                text_side(file.source()?, *format, table, "--hyp-format")?,
            ]
        }
        (Text(file, format), Table(table)) => {
            let table = of_hypothesis(table, None)?;
            [
                text_side(file.source()?, *format, table, "--ref-format")?,
                table,
            ]
        }
    };
    let corpus = join(sides, missing)?;
    if columns.hyp_column.is_none() {
        refuse_copied_reference(&corpus)?;
    }
    Ok(corpus)
}

fn pair_texts<'a>(
    [reference, hypothesis]: [Source<'a>; 2],
    [first, second]: [Option<LineFormat>; 2],
    columns: &Columns,
    missing: Missing,
) -> Result<Corpus<'a>, InputError> {
    if reference.is_empty() || (reference.is_blank() && hypothesis.is_blank()) {
        return Err(InputError(format!("{} has no utterances", reference.name)));
    }
    if columns.ref_column.is_some() || columns.hyp_column.is_some() {
        return Err(InputError(format!(
            "a column is named, but {} and {} are not read as tables; pass --format csv, tsv or jsonl",
            reference.name, hypothesis.name
        )));
    }
    let given = first.or(second);
    let format = given.map_or_else(|| detect::format(reference, hypothesis), Ok)?;
    let sides = [
        Side::Text(reference, format),
        Side::Text(hypothesis, second.unwrap_or(format)),
    ];
    join(sides, missing).map_err(|error| match (given, format) {
        (None, LineFormat::Kaldi) => InputError(format!(
            "{error} (if the lines have no ids, pass --format lines)"
        )),
        _ => error,
    })
}

fn join(sides: [Side<'_>; 2], missing: Missing) -> Result<Corpus<'_>, InputError> {
    let [reference, hypothesis] = sides;
    if reference.utterances().next().is_none() {
        return Err(InputError(format!(
            "{} has no utterances",
            reference.source().name
        )));
    }
    let (has, lacks) = match (reference.has_ids(), hypothesis.has_ids()) {
        (true, true) => return pairing::by_id(sides, missing),
        (true, false) => (reference, hypothesis),
        (false, true) => (hypothesis, reference),
        (false, false) => {
            sides.into_iter().try_for_each(refuse_gap)?;
            return pairing::by_position(sides);
        }
    };
    // Beside a file with ids, plain lines are only ever read at the user's word.
    if lacks.format() == Format::Lines {
        return pairing::by_position(sides);
    }
    Err(InputError(format!(
        "{} has ids, but {} has no id column; name it with --id-column, or pair the rows of two \
         tables by position with --id-column none",
        has.source().name,
        lacks.source().name
    )))
}

/// In a table of one column, an empty row is how a spreadsheet saves an empty utterance.
fn refuse_gap(side: Side<'_>) -> Result<(), InputError> {
    match side {
        Side::Table {
            table:
                Table {
                    name,
                    gap: Some(line),
                    columns,
                    ..
                },
            ..
        } if columns.len() == 1 => Err(InputError(format!(
            "{name}, line {line}: this empty row could be an empty utterance or nothing, and \
                 rows without ids are paired by position; add an id column, or remove the row"
        ))),
        _ => Ok(()),
    }
}

/// A recogniser's manifest often keeps the reference in "text", beside its own output under a name
/// that is not a usual one. Scoring "text" would then give a perfect result.
fn refuse_copied_reference(corpus: &Corpus<'_>) -> Result<(), InputError> {
    let [reference, Side::Table { table, id, text }] = corpus.sides else {
        return Ok(());
    };
    let name = &table.columns[text].name;
    let is_copy = !HYPOTHESIS[0].contains(&&*columns::key(name))
        && corpus
            .rows
            .iter()
            .all(|row| row.hypothesis.is_none_or(|text| text == row.reference));
    let is_rival = |&(index, column): &(usize, &super::table::Column)| {
        index != text
            && Some(index) != id
            && column.first_unquoted.is_none()
            && !Columns::default().is_known(&columns::key(&column.name))
            && reference
                .source()
                .table
                .is_none_or(|other| other.column(&column.name).is_none())
    };
    match table
        .columns
        .iter()
        .enumerate()
        .find(|column| is_copy && is_rival(column))
    {
        Some((_, rival)) => Err(InputError(format!(
            "{}: \"{name}\" equals the reference in every row, so the hypothesis may be another \
             column, such as \"{}\"; name it with --hyp-column",
            table.header_place(),
            rival.name
        ))),
        None => Ok(()),
    }
}

fn table_side<'a>(
    table: &'a Table,
    other: Option<&Table>,
    columns: &Columns,
    named: Option<&str>,
    usual: &columns::Names,
    option: &str,
) -> Result<Side<'a>, InputError> {
    if table.format == Format::Folder {
        return Side::of_table(table, Some(folder::ID), folder::TEXT);
    }
    let text = table.required_column(named, usual, None, option)?;
    Side::of_table(table, id_column(table, other, columns)?, text)
}

/// A kind of id that the `other` table has too comes before a better kind that it lacks.
fn id_column(
    table: &Table,
    other: Option<&Table>,
    columns: &Columns,
) -> Result<Option<usize>, InputError> {
    const OPTION: &str = "--id-column";
    let other = other.filter(|other| other.format != Format::Folder);
    match columns.id_column.as_deref() {
        named if columns::is_none(named) => Ok(None),
        // The name need only be that of one of two tables.
        Some(name)
            if table.column(name).is_none()
                && other.is_some_and(|other| other.column(name).is_some()) =>
        {
            table.required_column(None, ID, None, OPTION).map(Some)
        }
        Some(name) => table
            .required_column(Some(name), ID, None, OPTION)
            .map(Some),
        None => {
            let is_shared = |group: &&[&str]| {
                other.is_some_and(|other| group.iter().any(|name| other.column(name).is_some()))
            };
            let groups: Vec<_> = ID
                .iter()
                .copied()
                .filter(is_shared)
                .chain(ID.iter().copied())
                .collect();
            table.usual_column(&groups, None, OPTION)
        }
    }
}

fn text_side<'a>(
    source: Source<'a>,
    format: Option<LineFormat>,
    table: Side<'a>,
    option: &str,
) -> Result<Side<'a>, InputError> {
    let format = format.map_or_else(|| detect::beside_table(source, table, option), Ok)?;
    Ok(Side::Text(source, format))
}
