//! A language's word table, read from the format that `docs/languages.md` describes.

use std::collections::BTreeMap;

/// So many that most words find their bucket of morphemes empty.
const BUCKETS: usize = 1024;

/// What a number word says.
#[derive(Clone, Copy, Debug)]
pub(super) struct Numeral {
    pub value: u128,
    /// It multiplies what is before it.
    pub scale: bool,
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Kind {
    #[default]
    Cardinal,
    Ordinal,
    /// The nineties.
    Plural,
}

/// All that a word or a run of words can be. Its neighbours decide which it is.
#[derive(Clone, Debug, Default)]
pub(super) struct Roles {
    pub numeral: Option<Numeral>,
    /// The digits after the point that this denominator stands for.
    pub fraction: Option<u32>,
    pub unit: Option<&'static str>,
    /// The currencies of which it is a hundredth, between spaces. Alone, it is of the first.
    pub minor: Option<&'static str>,
    pub before: Option<&'static str>,
    pub measure: Option<&'static str>,
    pub phrase: Option<&'static str>,
    /// What these letters make of the digits before them.
    pub suffix: Option<Kind>,
    /// How many times the next digit is said.
    pub repeat: Option<u32>,
    /// It is a number only in a longer one, or before a unit or a point.
    pub bound: bool,
    pub joiner: bool,
    pub point: bool,
    pub minus: bool,
    pub ending: bool,
    pub filler: bool,
    /// It stays as it is, though a part of it is a filler.
    pub whole: bool,
    /// Said twice it is an answer, except in the middle of a clause.
    pub stutter: bool,
    pub month: bool,
    /// It is one word with the next, however that is written.
    pub prefix: bool,
    /// A half, added to the number before.
    pub half: bool,
}

/// A word that the table knows, alone or as a part of a longer form.
#[derive(Debug, Default)]
pub(super) struct Entry {
    pub roles: Roles,
    /// The rest of each longer form that begins with this word, longest first.
    pub longer: Vec<(Vec<String>, Roles)>,
}

/// What a joiner may follow inside a number.
#[derive(Debug, Default)]
pub(super) enum JoinerAfter {
    #[default]
    Scale,
    Tens,
    Any,
}

#[derive(Debug, Default)]
pub(super) struct Options {
    pub ordinal_mark: &'static str,
    pub compounds: bool,
    pub units_first: bool,
    pub vigesimal: bool,
    pub ordinal_chain: bool,
    /// An ordinal does not end a cardinal that is written apart from it.
    pub ordinals_apart: bool,
    pub joiner_after: JoinerAfter,
    pub decimal_comma: bool,
    pub hyphen_ordinal: bool,
    /// Each character is a word, and a last digit after a scale is in the next place down.
    pub unspaced: bool,
    /// Years, times, dates and spelled letters are read as in English.
    pub english: bool,
    /// Seventeen is said as ten seven. Worked out from the table.
    pub open_ten: bool,
    /// The same for the seventeenth.
    pub open_tenth: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Lexicon {
    pub(super) options: Options,
    // No hash maps: they hold only interior pointers, so in a static they look leaked to valgrind.
    words: BTreeMap<String, Entry>,
    /// What compound words are made of, by [`bucket`], longest first.
    morphemes: Vec<Vec<(String, Roles)>>,
}

impl Lexicon {
    /// Reads built-in tables. Tests read every one, so a fault in them cannot reach a user.
    pub(super) fn parse(tables: &[&'static str]) -> Self {
        let mut lexicon = Self::default();
        let mut macros: Vec<(String, &str)> = Vec::new();
        let mut parts = Vec::new();
        for line in rule_lines(tables) {
            let (head, forms) = line.split_once(" = ").unwrap_or((line, ""));
            let (kind, argument) = head.trim().split_once(' ').unwrap_or((head.trim(), ""));
            let argument = argument.trim();
            match kind {
                "option" => lexicon.options.set(argument),
                "let" => {
                    let at = macros.partition_point(|(name, _)| name.len() > argument.len());
                    macros.insert(at, (format!("${argument}"), forms));
                }
                _ => {
                    let mut forms = forms.to_owned();
                    while let Some((name, body)) =
                        macros.iter().find(|(name, _)| forms.contains(name))
                    {
                        forms = forms.replace(name, body);
                    }
                    for form in forms.split(" | ").flat_map(|form| expand(form.trim())) {
                        if let Some(rest) = kind.strip_prefix("part") {
                            let mut roles = Roles::default();
                            roles.add(rest.strip_prefix('-').unwrap_or("cardinal"), argument);
                            parts.push((form, roles));
                        } else {
                            lexicon.roles_of(&form).add(kind, argument);
                        }
                    }
                }
            }
        }
        lexicon.finish(parts);
        lexicon
    }

    /// Makes `word` a spelling of `usual`, unless the table gives it a meaning.
    pub(super) fn add_spelling(&mut self, word: &str, usual: &'static str) {
        let roles = self.roles_of(word);
        if !roles.filler && roles.measure.is_none() {
            roles.phrase.get_or_insert(usual);
        }
    }

    fn roles_of(&mut self, form: &str) -> &mut Roles {
        let mut words: Vec<String> = if self.options.unspaced && !form.is_ascii() {
            form.chars()
                .filter(|&c| c != ' ')
                .map(String::from)
                .collect()
        } else {
            form.split_whitespace().map(String::from).collect()
        };
        let rest = words.split_off(1);
        for word in &rest {
            self.words.entry(word.clone()).or_default();
        }
        let entry = self.words.entry(words.remove(0)).or_default();
        if rest.is_empty() {
            return &mut entry.roles;
        }
        let at = entry
            .longer
            .iter()
            .position(|(known, _)| *known == rest)
            .unwrap_or_else(|| {
                let at = entry
                    .longer
                    .partition_point(|(known, _)| known.len() > rest.len());
                entry.longer.insert(at, (rest, Roles::default()));
                at
            });
        &mut entry.longer[at].1
    }

    fn finish(&mut self, mut morphemes: Vec<(String, Roles)>) {
        let lacks_17 = |kind| {
            let longer = self
                .words
                .values()
                .flat_map(|entry| &entry.longer)
                .map(|form| &form.1);
            !(self.words.values().map(|entry| &entry.roles).chain(longer))
                .filter_map(|roles| roles.numeral)
                .any(|numeral| (numeral.value, numeral.kind) == (17, kind))
        };
        self.options.open_ten = lacks_17(Kind::Cardinal);
        self.options.open_tenth = lacks_17(Kind::Ordinal);
        if self.options.compounds || self.words.values().any(|entry| entry.roles.ending) {
            let joins = |roles: &Roles| {
                // A denominator such as `десятитысячных` would hide the parts that it is made of.
                roles
                    .numeral
                    .is_some_and(|numeral| numeral.scale || roles.fraction.is_none())
                    || roles.joiner
                    || roles.ending
                    || roles.unit.is_some()
            };
            let words = self.words.iter().filter(|(_, entry)| joins(&entry.roles));
            morphemes.extend(words.map(|(word, entry)| (word.clone(), entry.roles.clone())));
        }
        for (word, roles) in morphemes {
            self.morphemes.resize_with(BUCKETS, Vec::new);
            let bucket = &mut self.morphemes[bucket(&word, 2)];
            let at = bucket.partition_point(|(known, _)| known.len() >= word.len());
            bucket.insert(at, (word, roles));
        }
    }

    #[inline]
    pub(super) fn get(&self, word: &str) -> Option<&Entry> {
        self.words.get(word)
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = (&str, &Entry)> {
        self.words.iter().map(|(word, entry)| (&word[..], entry))
    }

    /// The morphemes that `text` begins with, longest first.
    #[inline]
    pub(super) fn morphemes<'a>(&'a self, text: &str) -> impl Iterator<Item = &'a (String, Roles)> {
        let (long, short) = (bucket(text, 2), bucket(text, 1));
        let known = self.morphemes[long]
            .iter()
            .chain(self.morphemes[short].iter().filter(move |_| short != long));
        known.filter(move |(word, _)| text.starts_with(word))
    }

    #[inline]
    pub(super) fn has_morphemes(&self) -> bool {
        !self.morphemes.is_empty()
    }
}

impl Roles {
    fn add(&mut self, kind: &str, argument: &'static str) {
        let number = || argument.parse::<u128>().expect("a number in a word table");
        let mut numeral = |scale, kind| {
            self.numeral.get_or_insert(Numeral {
                value: number(),
                scale,
                kind,
            });
        };
        match kind {
            "cardinal" => numeral(false, Kind::Cardinal),
            "bound" => {
                numeral(false, Kind::Cardinal);
                self.bound = true;
            }
            "scale" => numeral(true, Kind::Cardinal),
            "ordinal" => numeral(false, Kind::Ordinal),
            "ordinal-scale" => numeral(true, Kind::Ordinal),
            "plural-scale" => numeral(true, Kind::Plural),
            "plural" => numeral(false, Kind::Plural),
            "fraction" => self.fraction = Some(number().ilog10()),
            "repeat" => self.repeat = Some(number() as u32),
            "unit" => self.unit = Some(argument),
            "minor" => self.minor = Some(argument),
            "before" => self.before = Some(argument),
            "measure" => self.measure = Some(argument),
            "phrase" => self.phrase = Some(argument),
            "suffix" => self.suffix = Some(Kind::Ordinal),
            "plural-suffix" => self.suffix = Some(Kind::Plural),
            "joiner" => self.joiner = true,
            "point" => self.point = true,
            "minus" => self.minus = true,
            "ending" => self.ending = true,
            "filler" => self.filler = true,
            "whole" => self.whole = true,
            "stutter" => self.stutter = true,
            "month" => self.month = true,
            "prefix" => self.prefix = true,
            "half" => self.half = true,
            "word" => {}
            _ => unreachable!("unknown kind {kind} in a word table"),
        }
    }
}

impl Options {
    fn set(&mut self, option: &'static str) {
        match option.split_once(' ').unwrap_or((option, "")) {
            ("ordinal-mark", mark) => self.ordinal_mark = mark.trim(),
            ("compounds", _) => self.compounds = true,
            ("units-first", _) => self.units_first = true,
            ("vigesimal", _) => self.vigesimal = true,
            ("ordinal-chain", _) => self.ordinal_chain = true,
            ("ordinals-apart", _) => self.ordinals_apart = true,
            ("joiner-after", "tens") => self.joiner_after = JoinerAfter::Tens,
            ("joiner-after", "any") => self.joiner_after = JoinerAfter::Any,
            ("decimal-comma", _) => self.decimal_comma = true,
            ("hyphen-ordinal", _) => self.hyphen_ordinal = true,
            ("unspaced", _) => self.unspaced = true,
            ("english", _) => self.english = true,
            _ => unreachable!("unknown option {option} in a word table"),
        }
    }
}

/// The lines of `tables` that are neither blank nor comments.
pub(super) fn rule_lines(tables: &[&'static str]) -> impl Iterator<Item = &'static str> {
    let lines = tables.iter().flat_map(|table| table.lines());
    lines
        .map(str::trim)
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
}

/// A hash of the first `characters` of `text`.
#[inline]
fn bucket(text: &str, characters: usize) -> usize {
    text.chars()
        .take(characters)
        .fold(0, |hash, c| (hash * 61 + c as usize) % BUCKETS)
}

/// Every form that a pattern with braces stands for.
fn expand(pattern: &str) -> Vec<String> {
    let Some((head, rest)) = pattern.split_once('{') else {
        return vec![pattern.to_owned()];
    };
    let (mut choices, mut start, mut depth) = (Vec::new(), 0, 0);
    for (at, c) in rest.char_indices() {
        match (c, depth) {
            (',' | '}', 0) => {
                choices.push(&rest[start..at]);
                start = at + 1;
                if c == '}' {
                    break;
                }
            }
            ('{', _) => depth += 1,
            ('}', _) => depth -= 1,
            _ => {}
        }
    }
    choices
        .into_iter()
        .flat_map(|choice| expand(&[head, choice, &rest[start..]].concat()))
        .collect()
}
