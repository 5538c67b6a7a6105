//! Running the command in a scratch folder.

use std::fs;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

pub fn werscore() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_werscore"));
    command.env_remove("CLICOLOR_FORCE");
    command
}

pub struct Folder(pub TempDir);

/// A folder that holds `ref.txt` and `hyp.txt`.
pub fn files(reference: impl AsRef<[u8]>, hypothesis: impl AsRef<[u8]>) -> Folder {
    let folder = Folder(TempDir::new().unwrap());
    folder
        .with("ref.txt", reference)
        .with("hyp.txt", hypothesis)
}

impl Folder {
    pub fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    pub fn with_copy(self, from: &str, to: &str) -> Self {
        let contents = self.read(from);
        self.with(to, contents)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// The command with `arguments`, and with `hyp.txt` as its standard input.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = werscore();
        command
            .current_dir(&self.0)
            .args(arguments.split_whitespace());
        command.stdin(fs::File::open(self.0.path().join("hyp.txt")).unwrap());
        command
    }

    pub fn run(&self, arguments: &str) -> Outcome {
        Outcome::of(&mut self.command(arguments))
    }

    pub fn score(&self, options: &str) -> Outcome {
        self.run(&format!("score ref.txt hyp.txt --json {options}"))
    }
}

#[derive(Debug)]
pub struct Outcome {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        Self {
            code: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    #[track_caller]
    pub fn text(&self) -> &str {
        assert_eq!(self.code, Some(0), "{self:?}");
        &self.stdout
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(self.text()).unwrap()
    }

    /// Substitutions, deletions, insertions and reference length.
    #[track_caller]
    pub fn sdin(&self) -> [u64; 4] {
        let totals = &self.json()["totals"];
        [
            "substitutions",
            "deletions",
            "insertions",
            "reference_length",
        ]
        .map(|key| totals[key].as_u64().unwrap())
    }

    /// Asserts a refusal that prints no result and mentions each of `parts`.
    #[track_caller]
    pub fn refuses(&self, parts: &[&str]) {
        assert_eq!((self.code, &*self.stdout), (Some(2), ""), "{self:?}");
        for part in parts {
            assert!(self.stderr.contains(part), "no {part:?} in {self:?}");
        }
    }
}

/// The words of the summary line that starts with `label`, after it.
#[track_caller]
pub fn value_of<'a>(summary: &'a str, label: &str) -> &'a str {
    let value = summary.lines().find_map(|line| line.strip_prefix(label));
    value
        .unwrap_or_else(|| panic!("no {label:?} in {summary}"))
        .trim()
}

/// The other cells of the first table row whose first cell is `label`.
#[track_caller]
pub fn cells<'a>(summary: &'a str, label: &str) -> Vec<&'a str> {
    let cells = value_of(summary, &format!("{label}  ")).split("  ");
    cells
        .map(str::trim)
        .filter(|cell| !cell.is_empty())
        .collect()
}

/// The cells after a system's name in a ranking.
#[track_caller]
pub fn ranked<'a>(summary: &'a str, name: &str) -> Vec<&'a str> {
    let rows = summary.lines().map(|line| {
        line.split("  ")
            .map(str::trim)
            .filter(|cell| !cell.is_empty())
    });
    let row = rows
        .map(Vec::from_iter)
        .find(|row| row.get(2) == Some(&name));
    row.unwrap_or_else(|| panic!("no {name:?} in {summary}"))
        .split_off(3)
}
