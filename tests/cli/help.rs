//! `-h`, `--help` and the shells' completions.

use crate::run::{Outcome, werscore};

const SUBCOMMANDS: [&str; 9] = [
    "score",
    "compare",
    "align",
    "merge",
    "leaderboard",
    "meeting",
    "stream",
    "normalize",
    "oracle",
];

/// What the command prints where no terminal gives it a width.
fn printed(arguments: &[&str]) -> String {
    let outcome = Outcome::of(werscore().env_remove("COLUMNS").args(arguments));
    outcome.text().to_owned()
}

#[test]
fn short_help_fits_a_screen_and_points_to_the_rest() {
    for subcommand in SUBCOMMANDS {
        let help = printed(&[subcommand, "-h"]);
        assert!(help.lines().count() <= 40, "{help}");
        assert!(help.lines().all(|line| line.len() <= 100), "{help}");
        let pointer = format!("werscore {subcommand} --help\n");
        assert!(help.ends_with(&pointer), "{help}");
    }
}

#[test]
fn long_help_has_what_short_help_leaves_out() {
    let (short, long) = (printed(&["score", "-h"]), printed(&["score", "--help"]));
    assert!(short.contains("--preset") && long.contains("--preset"));
    for rare in ["--rows-key", "--seed", "--compounds", "--diacritics"] {
        assert!(!short.contains(rare) && long.contains(rare), "{rare}");
    }
    assert!(!long.contains("werscore score --help"));
    for flag in ["-h", "--help"] {
        assert!(printed(&["oracle", flag]).contains("Nothing is normalised"));
    }
}

#[test]
fn every_shell_gets_a_script_with_the_rare_options_too() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = printed(&["completions", shell]);
        assert!(script.contains("leaderboard") && script.contains("rows-key"));
    }
    Outcome::of(werscore().args(["completions", "csh"])).refuses(&["csh", "bash"]);
}

#[cfg(unix)]
#[test]
fn bash_completes_a_subcommand_an_option_and_a_value() {
    /// Calls the function that the script has registered, as Tab does at the end of the arguments.
    const PRESS_TAB: &str = r#"
        eval "$("$0" completions bash)"
        registered=$(complete -p werscore)
        registered=${registered#*-F }
        COMP_WORDS=(werscore "$@") COMP_CWORD=$#
        "${registered%% *}" werscore "${COMP_WORDS[$#]}" "${COMP_WORDS[$# - 1]}"
        echo "${COMPREPLY[*]}"
    "#;
    for (typed, offered) in [
        ("lead", "leaderboard"),
        ("score --diac", "--diacritics"),
        ("score --preset whisper", "whisper-en whisper-basic"),
    ] {
        let mut bash = std::process::Command::new("bash");
        bash.args(["-c", PRESS_TAB, env!("CARGO_BIN_EXE_werscore")]);
        let outcome = Outcome::of(bash.args(typed.split(' ')));
        assert_eq!(outcome.text().trim_end(), offered);
    }
}
