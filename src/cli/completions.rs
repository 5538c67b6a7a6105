//! `werscore completions`: the script with which a shell completes subcommands, options and values.

use std::io::Write;

use clap_complete::Shell;

use super::failure::Failure;

const HOW_TO_LOAD: &str = "\
To load it in every session, add the shell's line to its start-up file:
  bash        eval \"$(werscore completions bash)\"
  zsh         source <(werscore completions zsh)     # after compinit
  fish        werscore completions fish | source
  powershell  werscore completions powershell | Out-String | Invoke-Expression
  elvish      eval (werscore completions elvish | slurp)";

#[derive(clap::Args)]
#[command(after_help = HOW_TO_LOAD)]
pub struct Args {
    /// The shell to write the script for
    shell: Shell,
}

pub fn run(args: &Args, mut command: clap::Command, out: &mut impl Write) -> Result<(), Failure> {
    // The generator panics if a write fails, as it does when the reader of a pipe has left.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "werscore", &mut script);
    Ok(out.write_all(&script)?)
}
