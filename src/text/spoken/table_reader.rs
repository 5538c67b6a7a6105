//! Reads the sections and lines of a language's table into a grammar.

use super::flags::Flags;
use super::grammar::{
    Class, ClassId, Element, FORMS, Grammar, Notation, NumberRule, NumberSet, OTHERWISE, Rule,
    RuleKind, Say, SetId, Wanted,
};
use super::rule_indexing;
use super::scan::{other_mark, word_length};
use super::word_flags::WordFlags;
use crate::text::chars::{self, class};
use crate::{Error, ErrorKind, Result};

/// Gives a table's text the form that the steps give a transcript's. The flag says that the text is
/// a reading, which may come out as several words.
pub(super) type Fold<'a> = &'a dyn Fn(&str, bool) -> String;

/// No table has more forms, templates or words. Room for them is reserved at once, and may be refused.
const USUAL_MOST: usize = 4096;

#[derive(Clone, Copy)]
enum Section {
    Settings,
    Words,
    Numbers(SetId),
    Class(ClassId),
    Fillers,
    /// A number set that an earlier table has defined.
    Overridden,
}

/// What square brackets mean in a template.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Brackets {
    /// Any of the forms may be said, and the one that agrees with the last number is the commonest.
    Agreeing,
    /// In a number's rule they leave no choice: only the form that agrees with the quotient is said.
    ByQuotient,
}

pub(super) struct TableReader<'a> {
    pub grammar: Grammar,
    pub fold: Fold<'a>,
    class_names: Vec<&'a str>,
    defined_classes: Vec<&'a str>,
    set_names: Vec<&'a str>,
    region: Option<&'a str>,
    /// Whether British spellings become American ones.
    pub wants_spellings: bool,
}

impl<'a> TableReader<'a> {
    pub(super) fn new(region: Option<&'a str>, fold: Fold<'a>) -> Result<Self> {
        let mut reader = Self {
            grammar: Grammar {
                decimal_mark: b'.',
                has_region: region.is_some(),
                ..Grammar::default()
            },
            fold,
            class_names: Vec::new(),
            defined_classes: Vec::new(),
            set_names: Vec::new(),
            region,
            wants_spellings: false,
        };
        // In the order of their constants.
        let _ = [reader.class("forms"), reader.class("otherwise")];
        let _ = [reader.set("cardinal"), reader.set("ordinal")];
        reader.grammar.classes[FORMS]
            .rules
            .try_reserve(USUAL_MOST)?;
        reader.grammar.templates.try_reserve(USUAL_MOST)?;
        Ok(reader)
    }

    pub(super) fn class(&mut self, name: &'a str) -> ClassId {
        let id = number_name(&mut self.class_names, name);
        (self.grammar.classes).resize_with(self.class_names.len(), Class::default);
        id
    }

    pub(super) fn set(&mut self, name: &'a str) -> SetId {
        let id = number_name(&mut self.set_names, name);
        (self.grammar.sets).resize_with(self.set_names.len(), NumberSet::default);
        id
    }

    /// Adds the lines of `table`, which has no comments or blank lines.
    pub(super) fn read(&mut self, table: &'a str) -> Result<()> {
        let mut section = Section::Settings;
        for line in table.lines() {
            let read = match line
                .strip_prefix('[')
                .and_then(|rest| rest.strip_suffix(']'))
            {
                Some(header) => self.section(header).map(|next| section = next),
                None => self.line(section, line),
            };
            read.ok_or_else(|| faulty("cannot read the line", line))?;
        }
        Ok(())
    }

    fn section(&mut self, header: &'a str) -> Option<Section> {
        Some(match header.split_once(' ').unwrap_or((header, "")) {
            ("settings", _) => Section::Settings,
            ("words", _) => Section::Words,
            ("forms", _) => Section::Class(FORMS),
            ("otherwise", _) => Section::Class(OTHERWISE),
            ("fillers", _) => Section::Fillers,
            ("class", name) => {
                self.defined_classes.push(name);
                Section::Class(self.class(name))
            }
            ("numbers", name) => self
                .new_set(name)
                .map_or(Section::Overridden, Section::Numbers),
            _ => return None,
        })
    }

    fn new_set(&mut self, name: &'a str) -> Option<SetId> {
        let set = self.set(name);
        self.grammar.sets[set].rules.is_empty().then_some(set)
    }

    fn line(&mut self, section: Section, line: &'a str) -> Option<()> {
        match section {
            Section::Settings => {
                let (name, value) = line.split_once(" = ")?;
                self.setting(name, value)
            }
            Section::Words => {
                let (name, reading) = line.split_once(" = ")?;
                match self.new_set(name) {
                    Some(set) => self.number_rule(set, "0", reading, Brackets::Agreeing),
                    None => Some(()),
                }
            }
            Section::Numbers(set) => {
                let (head, reading) = line.split_once(':')?;
                self.number_rule(set, head, reading.trim_start(), Brackets::ByQuotient)
            }
            Section::Class(class) => self.rule(class, line, false),
            Section::Fillers => self.rule(FORMS, line, true),
            Section::Overridden => Some(()),
        }
    }

    fn setting(&mut self, name: &str, value: &str) -> Option<()> {
        let grammar = &mut self.grammar;
        match name {
            "decimal" => grammar.decimal_mark = *value.as_bytes().first()?,
            "other-decimal" if value.split(' ').any(|region| Some(region) == self.region) => {
                grammar.decimal_mark = other_mark(grammar.decimal_mark);
            }
            "other-decimal" => {}
            "spellings" => self.wants_spellings = value == "american",
            "plural" => grammar.plurals = value.as_bytes().into(),
            _ => return None,
        }
        Some(())
    }

    fn number_rule(
        &mut self,
        set: SetId,
        head: &str,
        text: &'a str,
        brackets: Brackets,
    ) -> Option<()> {
        let (base, divisor) = head.split_once('/').unwrap_or((head, ""));
        let base: u64 = base.parse().ok()?;
        let divisor = (divisor.parse().ok()).unwrap_or(10_u64.pow(base.max(1).ilog10()));
        let reading = match text {
            "-" => None,
            _ => Some(self.template(text, &[], brackets)?),
        };
        let rules = &mut self.grammar.sets[set].rules;
        if divisor == 0 || rules.last().is_some_and(|last| last.base > base) {
            return None;
        }
        rules.push(NumberRule {
            base,
            divisor,
            reading,
            rolls_back: text.contains("<r") && !base.is_multiple_of(divisor),
        });
        Some(())
    }

    fn rule(&mut self, class: ClassId, line: &'a str, is_filler: bool) -> Option<()> {
        let (written, said, kind) = match (line.split_once(" -> "), line.split_once(" ~> ")) {
            (Some((written, said)), _) => (written, Some(said), RuleKind::Usual),
            (_, Some((written, said))) => (written, Some(said), RuleKind::Extra),
            _ if is_filler => (line, Some(""), RuleKind::Filler),
            _ => (line, None, RuleKind::Usual),
        };
        let (patterns, captures) = self.patterns(written)?;
        if let Some(said) = said {
            let template = self.template(said, &captures, Brackets::Agreeing)?;
            self.grammar.templates.push(template);
        }
        for pattern in patterns {
            if said.is_none() {
                let template = self.as_written(&pattern);
                self.grammar.templates.push(template);
            }
            self.grammar.classes[class].rules.push(Rule {
                pattern,
                reading: self.grammar.templates.len() - 1,
                kind,
                value: said.and_then(|said| said.parse().ok()).unwrap_or(0),
            });
        }
        Some(())
    }

    /// Makes `spelling` the commonest reading of `word`.
    pub(super) fn add_spelling(&mut self, word: &str, spelling: &str) {
        let grammar = &mut self.grammar;
        grammar.classes[FORMS].rules.push(Rule {
            pattern: vec![Element::Literal(word.into(), None)],
            reading: grammar.templates.len(),
            kind: RuleKind::Usual,
            value: 0,
        });
        grammar.templates.push(vec![Say::Piece(spelling.into())]);
    }

    pub(super) fn finish(mut self) -> Result<Grammar> {
        for (set, name) in self.set_names.iter().enumerate() {
            if let Some(prefix) = name.strip_suffix('*') {
                let names = self.set_names.iter().enumerate();
                let members =
                    names.filter(|(_, name)| name.starts_with(prefix) && !name.ends_with('*'));
                self.grammar.sets[set].union = members.map(|(member, _)| member).collect();
            } else if self.grammar.sets[set].rules.is_empty() {
                return Err(faulty("has no words or numbers called", name));
            }
        }
        for (class, name) in self.grammar.classes.iter().zip(&self.class_names) {
            if class.rules.is_empty() && !self.defined_classes.contains(name) {
                return Err(faulty("has no class called", name));
            }
        }
        rule_indexing::work_out(&mut self.grammar.classes)?;
        let mut grammar = self.grammar;
        let mut words = WordFlags::with_room_for(USUAL_MOST)?;
        let mut flag = |word: &str, flags| words.add(word, flags);
        for (class, rule) in (0..)
            .zip(&grammar.classes)
            .flat_map(|(id, class)| class.rules.iter().map(move |rule| (id, rule)))
        {
            // Nothing follows the last word of a form.
            let ends = class == FORMS
                && matches!(rule.pattern.last(), Some(Element::Literal(text, _)) if word_length(text) == text.len());
            for element in &rule.pattern[..rule.pattern.len() - usize::from(ends)] {
                if let Element::Literal(text, _) = element {
                    words_of(text).for_each(|word| flag(word, Flags::LEADS_ON));
                }
            }
        }
        let mut capitals = Flags::default();
        for rule in &grammar.classes[FORMS].rules {
            let flags = match rule.kind {
                RuleKind::Usual => Flags::BEGINS_FORM | Flags::HAS_READINGS,
                RuleKind::Extra => Flags::HAS_READINGS,
                RuleKind::Filler => Flags::BEGINS_FORM,
            };
            let is_open = !matches!(rule.pattern.first(), Some(Element::Literal(..)));
            let flags = if is_open {
                flags | Flags::TRIES_ALL_RULES
            } else {
                flags
            };
            first_words(&grammar, &rule.pattern, 0, &mut |word| match word {
                Some(word) => flag(word, flags),
                None => capitals |= flags | Flags::LEADS_ON,
            });
        }
        (grammar.words, grammar.capitals) = (words, capitals);
        Ok(grammar)
    }
}

fn number_name<'a>(names: &mut Vec<&'a str>, name: &'a str) -> usize {
    (names.iter().position(|known| *known == name)).unwrap_or_else(|| {
        names.push(name);
        names.len() - 1
    })
}

/// The words of a literal, as a transcript would have them.
fn words_of(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let is_letter = |c| matches!(class(c), chars::Class::Letter | chars::Class::Unspaced);
        rest = &rest[rest.find(is_letter)?..];
        let word;
        (word, rest) = rest.split_at(word_length(rest).max(1));
        Some(word)
    })
}

/// Calls `visit` with each word that a text of `pattern` can begin with, where it names one, and
/// with `None` if it can begin with an acronym, a letter or a Roman numeral.
fn first_words(
    grammar: &Grammar,
    pattern: &[Element],
    depth: usize,
    visit: &mut dyn FnMut(Option<&str>),
) {
    /// No table nests its classes so deeply, unless one begins with itself.
    const DEEPEST: usize = 16;
    match pattern {
        [Element::Literal(text, _), ..] => {
            let length = word_length(text);
            let (word, rest) = text.split_at(length);
            // `A$` and `a.m.` are tried for their marks, so the word `a` need not be.
            let is_marked =
                rest.starts_with('$') || text.is_ascii() && rest.len() > 1 && rest.starts_with('.');
            if !is_marked {
                visit(Some(word));
            }
        }
        [
            Element::Capture(
                _,
                Wanted::Acronym
                | Wanted::Letter
                | Wanted::Number(Notation::Roman | Notation::CapitalRoman, _),
            ),
            ..,
        ] => visit(None),
        [Element::Capture(_, Wanted::Class(class)), ..] if depth < DEEPEST => {
            for rule in &grammar.classes[*class].rules {
                first_words(grammar, &rule.pattern, depth + 1, visit);
            }
        }
        [
            Element::Gap | Element::Capture(_, Wanted::Ahead(..) | Wanted::ClauseStart),
            rest @ ..,
        ] => first_words(grammar, rest, depth, visit),
        _ => {}
    }
}

#[cold]
fn faulty(fault: &str, what: &str) -> Error {
    Error::new(
        ErrorKind::Internal,
        format!("the language's table {fault} `{what}`"),
    )
}
