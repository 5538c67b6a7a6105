//! Giving one id to a word, whether references and lattices spell it or number it.

use foldhash::{HashMap, HashSet};

use super::syntax::number;
use super::{Labels, LatticeOptions};
use crate::Result;
use crate::corpus::{TextFile, Transcript, fault};

pub(super) const EPSILON: i32 = 0;
/// A word of a reference that the symbol table lacks. No label has this id.
pub(super) const UNLISTED: i32 = -1;
/// With no symbol table, a label that no reference has.
const UNSAID: i32 = -2;
const EPSILON_WORD: &str = "<eps>";

pub(super) struct Vocabulary<'a> {
    pub references: Labels,
    pub lattices: Labels,
    /// The words of the symbol table or, with none, of the references.
    ids: HashMap<&'a [u8], i32>,
    table: Option<SymbolTable<'a>>,
    /// Sorted.
    ignored: Vec<i32>,
    /// Whether a label `0` among words is known to be a word.
    is_zero_a_word: bool,
}

struct SymbolTable<'a> {
    name: &'a str,
    ids: HashSet<i32>,
}

/// What a vocabulary is made from.
pub(super) struct Sources<'a> {
    pub references: &'a Transcript,
    pub table: Option<&'a TextFile>,
    /// What the first lattices have, if they have arcs.
    pub first_labels: Option<Labels>,
    pub options: &'a LatticeOptions,
}

impl<'a> Vocabulary<'a> {
    pub fn new(sources: &Sources<'a>) -> Result<Self> {
        let options = sources.options;
        // Lattices with no arcs fit any references.
        let is_numeric = || tokens(sources.references).all(|it| number(it.as_bytes()).is_some());
        let lattices = (options.labels.or(sources.first_labels)).unwrap_or_else(|| {
            match sources.table.is_some() || is_numeric() {
                true => Labels::Ids,
                false => Labels::Words,
            }
        });
        let mut vocabulary = Self {
            references: Labels::Words,
            lattices,
            ids: HashMap::default(),
            table: None,
            ignored: Vec::new(),
            is_zero_a_word: options.labels == Some(Labels::Words),
        };
        if let Some(file) = sources.table {
            vocabulary.read_table(file)?;
        }
        vocabulary.references = match options.ref_labels {
            Some(labels) => labels,
            None => vocabulary.labels_of(sources.references)?,
        };
        if vocabulary.table.is_none() {
            vocabulary.do_without_table(sources)?;
        }
        vocabulary.ids.try_reserve(1)?;
        (vocabulary.ids.entry(EPSILON_WORD.as_bytes())).or_insert(EPSILON);
        for word in &options.ignore {
            vocabulary.ignore(word)?;
        }
        vocabulary.ignored.sort_unstable();
        Ok(vocabulary)
    }

    fn read_table(&mut self, file: &'a TextFile) -> Result<()> {
        let mut ids = HashSet::default();
        for line in file.lines().filter(|line| !line.is_empty()) {
            let refuse = |cause: &str| fault(format!("{}: {cause}", file.place_of(line)));
            let (word, id) = (line.rsplit_once([' ', '\t']))
                .and_then(|(word, id)| Some((word.trim_ascii_end(), number(id.as_bytes())?)))
                .ok_or_else(|| refuse("expected a word and its id, as in Kaldi's words.txt"))?;
            self.ids.try_reserve(1)?;
            ids.try_reserve(1)?;
            ids.insert(id);
            if let Some(other) = self.ids.insert(word.as_bytes(), id)
                && other != id
            {
                return Err(refuse(&format!("\"{word}\" has the id {other} too")));
            }
        }
        let name = &file.name;
        self.table = Some(SymbolTable { name, ids });
        Ok(())
    }

    /// References of numbers alone are ids, unless those may as well be words.
    fn labels_of(&self, references: &Transcript) -> Result<Labels> {
        let (mut count, mut words, mut ids) = (0_usize, 0, 0);
        for token in tokens(references) {
            let Some(id) = number(token.as_bytes()) else {
                return Ok(Labels::Words);
            };
            count += 1;
            words += usize::from(self.ids.contains_key(token.as_bytes()));
            ids += usize::from(self.table.as_ref().is_some_and(|it| it.ids.contains(&id)));
        }
        match self.table {
            _ if count == 0 => return Ok(self.lattices),
            None if self.lattices == Labels::Ids => return Ok(Labels::Ids),
            Some(_) if words * 2 <= count => return Ok(Labels::Ids),
            Some(_) if ids < words => return Ok(Labels::Words),
            _ => {}
        }
        Err(fault(format!(
            "{} has only numbers, which could be words or ids; pass `ref_labels=words` or \
             `ref_labels=ids`",
            references.name()
        )))
    }

    /// Both sides must then have the same kind of label. Words are numbered as they come.
    fn do_without_table(&mut self, sources: &Sources<'a>) -> Result<()> {
        if self.references != self.lattices {
            return Err(fault(format!(
                "{} has {}, but the lattices have {}; name their symbol table, such as words.txt, \
                 with `words`, or say what the lattices have with `labels`",
                sources.references.name(),
                self.references,
                self.lattices
            )));
        }
        if self.references == Labels::Words {
            for word in tokens(sources.references).filter(|&word| word != EPSILON_WORD) {
                self.add(word)?;
            }
        }
        Ok(())
    }

    fn add(&mut self, word: &'a str) -> Result<i32> {
        self.ids.try_reserve(1)?;
        let next = match self.table {
            // Below every id that the table or this file has a use for.
            Some(_) => UNSAID - self.ids.len() as i32,
            None => self.ids.len() as i32 + 1,
        };
        Ok(*self.ids.entry(word.as_bytes()).or_insert(next))
    }

    fn ignore(&mut self, word: &'a str) -> Result<()> {
        let known = self.ids.get(word.as_bytes()).copied();
        let as_id = number(word.as_bytes()).filter(|_| self.references == Labels::Ids);
        let id = match known.or(as_id) {
            Some(id) => id,
            None if self.table.is_some() || self.references == Labels::Words => self.add(word)?,
            None => {
                return Err(fault(format!(
                    "the files have ids, so to ignore \"{word}\" takes their symbol table, `words`"
                )));
            }
        };
        self.ignored.push(id);
        Ok(())
    }

    fn is_ignored(&self, id: i32) -> bool {
        self.ignored.binary_search(&id).is_ok()
    }

    /// The id of an arc's label.
    #[inline]
    pub fn label(&self, label: &[u8]) -> Result<i32> {
        let id = match self.lattices {
            Labels::Ids => number(label).filter(|id| {
                *id == EPSILON || self.table.as_ref().is_none_or(|it| it.ids.contains(id))
            }),
            Labels::Words => self.ids.get(label).copied().or_else(|| {
                let is_word =
                    (self.is_zero_a_word || label != b"0") && str::from_utf8(label).is_ok();
                (is_word && self.table.is_none()).then_some(UNSAID)
            }),
        };
        match id {
            Some(id) if self.is_ignored(id) => Ok(EPSILON),
            Some(id) => Ok(id),
            None => Err(fault(self.fault_of(label))),
        }
    }

    #[cold]
    fn fault_of(&self, label: &[u8]) -> String {
        let Ok(text) = str::from_utf8(label) else {
            return "the label is not UTF-8 text".to_owned();
        };
        match &self.table {
            _ if self.lattices == Labels::Ids && number(label).is_none() => format!(
                "the label \"{text}\" is no id; if the lattices have words, pass `labels=words`"
            ),
            Some(SymbolTable { name, .. }) => {
                format!("the label \"{text}\" is not in {name}; is that the decoder's table?")
            }
            None => "among words, the label 0 could be a word or epsilon; pass `labels=words` or \
                     `ignore=0`"
                .to_owned(),
        }
    }

    /// Fills `ids` with the words of a reference that are not ignored.
    pub fn reference(&self, text: &str, ids: &mut Vec<i32>) -> Result<()> {
        ids.clear();
        for token in text.split_whitespace() {
            let id = match self.references {
                Labels::Words => self.ids.get(token.as_bytes()).copied().unwrap_or(UNLISTED),
                Labels::Ids => number(token.as_bytes())
                    .ok_or_else(|| fault(format!("\"{token}\" is no id")))?,
            };
            if self.is_ignored(id) {
                continue;
            }
            if id == EPSILON {
                return Err(fault(format!(
                    "\"{token}\" is epsilon, which no path has as a word; drop it with \
                     `ignore={token}` or, if numbers are words, pass `labels=words` and \
                     `ref_labels=words`"
                )));
            }
            let is_listed = |table: &SymbolTable| table.ids.contains(&id);
            let is_listed = self.table.as_ref().is_none_or(is_listed);
            ids.try_reserve(1)?;
            ids.push(if is_listed { id } else { UNLISTED });
        }
        Ok(())
    }
}

fn tokens(references: &Transcript) -> impl Iterator<Item = &str> {
    (0..references.len()).flat_map(|row| references.text(row).split_whitespace())
}
