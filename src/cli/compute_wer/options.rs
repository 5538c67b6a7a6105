//! The command line, read as Kaldi's `ParseOptions` reads it.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use crate::cli::failure::Failure;
use werscore::corpus::TextFile;

pub const USAGE: &str = "\
Counts word errors between two Kaldi text archives, as Kaldi's compute-wer does.

Usage: compute-wer [options] <ref-rspecifier> <hyp-rspecifier>
E.g.: compute-wer --text --mode=present ark:data/test/text ark,p:-

Options, which come before the rspecifiers:
  --mode=MODE         For a reference with no hypothesis: strict stops (the default),
                      present leaves it out, and all counts its words as deleted
  --config=FILE       Read options from FILE, one on each line
  --print-args=false  Do not repeat the command line on standard error
  --text, --verbose=N Accepted, and change nothing
  --help              Print this
";

/// What to do with a reference that has no hypothesis.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Strict,
    Present,
    All,
}

impl Mode {
    pub fn parse(name: &str) -> Result<Self, Failure> {
        match name {
            "strict" => Ok(Self::Strict),
            "present" => Ok(Self::Present),
            "all" => Ok(Self::All),
            _ => Err(Failure::Message(format!(
                "--mode is \"{name}\", but must be strict, present or all"
            ))),
        }
    }
}

pub struct Options<'a> {
    /// Only the last one given is checked.
    pub mode: String,
    pub print_args: bool,
    pub positional: Vec<&'a OsStr>,
}

impl<'a> Options<'a> {
    /// `None` asks for help.
    pub fn parse(args: &'a [OsString]) -> Result<Option<Self>, Failure> {
        let is_option = |arg: &OsString| arg.as_encoded_bytes().starts_with(b"--");
        let end = args.iter().position(|arg| arg == "--");
        let before_end = &args[..end.unwrap_or(args.len())];
        let count = before_end.iter().take_while(|arg| is_option(arg)).count();
        let positional = (count..args.len()).filter(|&index| Some(index) != end);
        let mut options = Self {
            mode: "strict".to_owned(),
            print_args: true,
            positional: positional.map(|index| &*args[index]).collect(),
        };
        // Files are read first, so that the command line overrides them wherever they stand in it.
        for arg in before_end.iter().filter(|arg| is_option(arg)) {
            match split(&arg.to_string_lossy()) {
                (key, _) if key == "help" => return Ok(None),
                (key, Some(path)) if key == "config" => options.read_config(path.as_ref())?,
                _ => {}
            }
        }
        for arg in &args[..count] {
            (options.set(&arg.to_string_lossy())).map_err(Failure::Message)?;
        }
        Ok(Some(options))
    }

    fn read_config(&mut self, path: &Path) -> Result<(), Failure> {
        let source = TextFile::read_unicode(path)?;
        for line in source.lines() {
            let option = line.split('#').next().unwrap_or_default().trim();
            if !option.is_empty() {
                let locate = |cause| format!("{}: {cause}", source.place_of(line));
                (self.set(option)).map_err(|cause| Failure::Message(locate(cause)))?;
            }
        }
        Ok(())
    }

    fn set(&mut self, option: &str) -> Result<(), String> {
        let invalid = |cause: &str| format!("invalid option {option}: {cause}");
        if !option.starts_with("--") {
            return Err(invalid("expected --name=value"));
        }
        let (key, value) = split(option);
        let flag = || match value.map(str::to_ascii_lowercase).as_deref() {
            None | Some("true" | "t" | "1") => Ok(true),
            Some("false" | "f" | "0") => Ok(false),
            Some(_) => Err(invalid("expected true or false")),
        };
        match (&*key, value) {
            ("print-args", _) => self.print_args = flag()?,
            ("text" | "help", _) => _ = flag()?,
            ("mode", Some(mode)) => mode.clone_into(&mut self.mode),
            ("verbose", Some(level)) if level.parse::<i32>().is_ok() => {}
            ("verbose", _) => return Err(invalid("expected --verbose=N")),
            ("config", Some(_)) => {}
            ("mode" | "config", None) => return Err(invalid("its value follows an = sign")),
            _ => return Err(invalid("see --help")),
        }
        Ok(())
    }
}

/// The name and value of `--name=value`. In a name, case does not count and `_` is `-`.
fn split(option: &str) -> (String, Option<&str>) {
    let (key, value) = match option[2..].split_once('=') {
        Some((key, value)) => (key, Some(value.trim())),
        None => (&option[2..], None),
    };
    (key.to_ascii_lowercase().replace('_', "-"), value)
}
