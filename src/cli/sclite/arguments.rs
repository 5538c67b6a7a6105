//! sclite's command line, in which a flag's values run up to the next flag.

use std::collections::BTreeSet;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use super::encoding::Encoding;
use crate::cli::failure::Failure;

pub const HELP: &str = "\
Score as NIST's sclite does, with its arguments, reports and exit codes

Usage: werscore sclite -r REF [trn|stm|ctm] -h HYP [trn|ctm [TITLE]] [OPTIONS]

Options:
  -r REF [FORMAT]          The reference: trn (the default), stm or ctm
  -h HYP [FORMAT [TITLE]]  A hypothesis: trn against trn, or ctm against stm or ctm; may be repeated
  -i IDS                   Where a trn id holds its speaker: rm, swb, spu_id, wsj or sp
  -e ENCODING [LANGUAGE]   ascii, ext_ascii, gb, euc or utf-8; generic, babel_turkish or babel_vietnamese
  -s                       Keep case
  -c [NOASCII] [DH]        Align characters; keep ASCII runs whole; delete hyphens
  -D                       Words in parentheses are optional
  -F                       Fragments such as th- match the words that they are part of
  -m [ref] [hyp]           With stm, leave out the segments or words outside the other file's time
  -o REPORT...             sum, rsum, pralign, all, spk, dtl, prf, sgml, none, stdout [default: sum stdout]
  -p                       Write the alignments to standard output, for sc_stats -p
  -O FOLDER                Where reports go [default: beside the hypothesis]
  -n NAME                  The reports' file name, less its extension
  -f LEVEL                 Progress on standard output: 0 or 1
  -l WIDTH                 Where pralign wraps [default: 1000]
      --help               Print help
";

/// In the order in which they are written.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Report {
    Sum,
    Rsum,
    Spk,
    Dtl,
    Pralign,
    Prf,
    Sgml,
}

/// The reference's format, which decides the hypotheses'.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Formats {
    Trn(Ids),
    #[default]
    Stm,
    Ctm,
}

/// Which part of a trn id names the speaker.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ids {
    BeforeSeparator,
    FirstThree,
    Whole,
}

/// How `-c` splits a word.
#[derive(Clone, Copy, Default)]
pub struct Characters {
    pub keep_ascii: bool,
    pub delete_hyphens: bool,
}

pub struct System {
    pub path: PathBuf,
    pub title: OsString,
    format: String,
}

#[derive(Default)]
pub struct Arguments {
    pub reference: PathBuf,
    pub systems: Vec<System>,
    pub formats: Formats,
    /// `-m ref`: leaves out the segments that lie beyond the hypothesis's words.
    pub reduces_reference: bool,
    /// `-m hyp`: leaves out the words that lie beyond the reference's segments.
    pub reduces_hypothesis: bool,
    pub encoding: Encoding,
    pub case_sensitive: bool,
    pub characters: Option<Characters>,
    pub optional_words: bool,
    pub fragments: bool,
    pub reports: BTreeSet<Report>,
    pub stdout: bool,
    pub pipe: bool,
    pub feedback: bool,
    pub line_width: usize,
    ids: Option<Ids>,
    folder: Option<OsString>,
    name: Option<OsString>,
}

fn refuse<T>(cause: impl std::fmt::Display) -> Result<T, Failure> {
    Err(Failure::Message(format!(
        "{cause}; see werscore sclite --help"
    )))
}

fn unsupported<T>(what: &str, name: &str) -> Result<T, Failure> {
    refuse(format!("{what} {name} is not supported"))
}

impl Arguments {
    pub fn parse(words: Vec<OsString>) -> Result<Self, Failure> {
        let mut args = Self {
            line_width: 1000,
            ..Self::default()
        };
        let (mut format, mut feedback, mut reports_named) = ("trn".to_owned(), None, false);
        for group in words.chunk_by(|_, next| !next.as_encoded_bytes().starts_with(b"-")) {
            let texts: Vec<_> = group.iter().map(|word| word.to_string_lossy()).collect();
            let texts: Vec<&str> = texts.iter().map(AsRef::as_ref).collect();
            match texts[..] {
                ["-r", _] | ["-r", _, _] => {
                    args.reference = (&group[1]).into();
                    texts.get(2).unwrap_or(&"trn")[..].clone_into(&mut format);
                }
                ["-h", _, ref rest @ ..] if rest.len() <= 2 => args.systems.push(System {
                    path: (&group[1]).into(),
                    format: (*rest.first().unwrap_or(&"trn")).to_owned(),
                    title: group.get(3).unwrap_or(&group[1]).clone(),
                }),
                ["-i", "rm" | "swb" | "spu_id"] => args.ids = Some(Ids::BeforeSeparator),
                ["-i", "wsj"] => args.ids = Some(Ids::FirstThree),
                ["-i", "sp"] => args.ids = Some(Ids::Whole),
                ["-i", ids] => return unsupported("the id type", ids),
                ["-e", ref names @ ..] if matches!(names.len(), 1 | 2) => {
                    let Some(encoding) = Encoding::named(names[0], names.get(1).copied()) else {
                        return unsupported("the encoding", &names.join(" "));
                    };
                    args.encoding = encoding;
                }
                ["-s"] => args.case_sensitive = true,
                ["-D"] => args.optional_words = true,
                ["-F"] => args.fragments = true,
                ["-p"] => args.pipe = true,
                ["-m"] => args.reduces_reference = true,
                ["-m", ref sides @ ..] => {
                    for &name in sides {
                        match name {
                            "ref" => args.reduces_reference = true,
                            "hyp" => args.reduces_hypothesis = true,
                            _ => return unsupported("the option -m", name),
                        }
                    }
                }
                ["-c", ref options @ ..] => args.characters = Some(characters(options)?),
                ["-o", ref reports @ ..] if !reports.is_empty() => {
                    reports_named = true;
                    reports.iter().try_for_each(|name| args.switch(name))?;
                }
                ["-O", _] => args.folder = Some(group[1].clone()),
                ["-n", _] => args.name = Some(group[1].clone()),
                ["-f", level @ ("0" | "1")] => feedback = Some(level == "1"),
                ["-f", level] => return unsupported("the feedback level -f", level),
                ["-l", width] => match width.parse() {
                    Ok(width) => args.line_width = width,
                    Err(_) => return refuse(format!("-l takes a number, not {width}")),
                },
                [
                    "-r" | "-h" | "-i" | "-e" | "-s" | "-D" | "-F" | "-o" | "-O" | "-n" | "-f"
                    | "-l" | "-p",
                    ..,
                ] => {
                    return refuse(format!("wrong number of values in \"{}\"", texts.join(" ")));
                }
                _ => return unsupported("the argument", texts[0]),
            }
        }
        args.feedback = !args.pipe && feedback.unwrap_or(!args.stdout);
        if args.pipe && args.stdout {
            return refuse("-p and -o stdout cannot share standard output");
        }
        if !reports_named && !args.pipe {
            args.reports.insert(Report::Sum);
            args.stdout = true;
        }
        args.check_formats(&format)?;
        Ok(args)
    }

    /// Naming a report twice switches it off again.
    fn switch(&mut self, name: &str) -> Result<(), Failure> {
        let named: &[Report] = match name {
            "sum" => &[Report::Sum],
            "rsum" => &[Report::Rsum],
            "pralign" | "pra" => &[Report::Pralign],
            "spk" => &[Report::Spk],
            "dtl" => &[Report::Dtl],
            "prf" => &[Report::Prf],
            "sgml" => &[Report::Sgml],
            "all" => &[Report::Sum, Report::Rsum, Report::Pralign],
            "stdout" => {
                self.stdout ^= true;
                &[]
            }
            "none" => {
                self.reports.clear();
                self.stdout = false;
                &[]
            }
            _ => return unsupported("the report", name),
        };
        self.reports = &self.reports ^ &named.iter().copied().collect();
        Ok(())
    }

    fn check_formats(&mut self, reference: &str) -> Result<(), Failure> {
        if self.reference.as_os_str().is_empty() || self.systems.is_empty() {
            return refuse("name a reference with -r and a hypothesis with -h");
        }
        for system in &self.systems {
            self.formats = match (reference, &*system.format, self.ids) {
                ("trn", "trn", None) => return refuse("trn files need an id type, such as -i rm"),
                ("trn", "trn", Some(ids)) => Formats::Trn(ids),
                ("stm", "ctm", _) => Formats::Stm,
                ("ctm", "ctm", _) => Formats::Ctm,
                (_, format, _) => {
                    return unsupported("scoring", &format!("{format} against {reference}"));
                }
            };
        }
        if (self.reduces_reference || self.reduces_hypothesis) && self.formats != Formats::Stm {
            return refuse("-m needs an stm reference");
        }
        if self.characters.is_some() && self.formats == Formats::Ctm {
            return refuse("-c needs a trn or stm reference");
        }
        Ok(())
    }

    /// Whether any output shows more of an alignment than its counts.
    pub fn shows_words(&self) -> bool {
        self.pipe || self.reports.iter().any(|&report| report > Report::Rsum)
    }

    pub fn shows_tags(&self) -> bool {
        self.pipe || self.reports.contains(&Report::Sgml)
    }

    /// The file that a system's report goes to.
    pub fn report_path(&self, system: &System, extension: &OsStr) -> PathBuf {
        let beside = system.path.parent().map(Path::as_os_str);
        let beside = beside.filter(|&folder| !folder.is_empty() && folder != ".");
        let mut path = OsString::new();
        if let Some(folder) = self.folder.as_deref().or(beside) {
            path.extend([folder, "/".as_ref()]);
        }
        let own = system
            .path
            .file_name()
            .filter(|_| self.name.is_none() || self.systems.len() > 1);
        for part in [self.name.as_deref(), own].into_iter().flatten() {
            path.extend([part, ".".as_ref()]);
        }
        path.push(extension);
        path.into()
    }
}

fn characters(options: &[&str]) -> Result<Characters, Failure> {
    let mut characters = Characters::default();
    for &option in options {
        match option {
            "NOASCII" => characters.keep_ascii = true,
            "DH" => characters.delete_hyphens = true,
            _ => return unsupported("the option -c", option),
        }
    }
    Ok(characters)
}
