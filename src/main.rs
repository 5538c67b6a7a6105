//! The `werscore` command. It reads arguments and prints; the library does the work.

mod cli;

fn main() -> std::process::ExitCode {
    cli::main(&Vec::from_iter(std::env::args_os()))
}
