//! `-h` fits one screen: it shows the options that people use most, and `--help` shows them all.
//!
//! The choice is made here and not on each option, because subcommands share their options but
//! differ in how much room they have. A new option is in `--help` alone until it is listed.

use clap::{Arg, Command};

/// The options in the `-h` of `subcommand`, by their long names. `None` if it has too few to choose.
fn commonest_options(subcommand: &str) -> Option<&'static str> {
    Some(match subcommand {
        "score" => "format ref-column hyp-column json html slice top max-wer preset lang unit",
        "compare" => "system format ref-column missing json html slice top preset lang unit",
        "leaderboard" => {
            "ref format ref-column hyp-column missing style json html preset lang unit"
        }
        "merge" => "json report save-state top max-wer baseline",
        "align" => {
            "format ref-column hyp-column missing id errors-only width json preset lang unit"
        }
        "normalize" => "format encoding readings preset lang config",
        "stream" => "format missing json preset lang unit config",
        "meeting" => "metric collar missing format json html preset lang unit",
        "oracle" => "words ignore labels missing convention json format",
        _ => return None,
    })
}

/// Hides the other options of `subcommand` from its `-h`, which then says where they are.
pub fn shorten(subcommand: Command) -> Command {
    let name = subcommand.get_name();
    let Some(shown) = commonest_options(name) else {
        return subcommand;
    };
    let pointer = format!("These are the commonest options. For all: werscore {name} --help");
    let own_ending = subcommand.get_after_help().cloned();
    let short_ending = match &own_ending {
        Some(own) => format!("{own}\n{pointer}"),
        None => pointer,
    };
    let hide_if_rare = |argument: Arg| {
        let is_rare = |long| !shown.split(' ').any(|common| common == long);
        let is_hidden = argument.get_long().is_some_and(is_rare);
        argument.hide_short_help(is_hidden)
    };
    subcommand
        .mut_args(hide_if_rare)
        .after_help(short_ending)
        .after_long_help(own_ending.unwrap_or_default())
}

#[test]
fn every_listed_option_exists() {
    for subcommand in <super::Command as clap::CommandFactory>::command().get_subcommands() {
        let name = subcommand.get_name();
        for option in commonest_options(name)
            .iter()
            .flat_map(|all| all.split(' '))
        {
            let mut known = subcommand.get_arguments().filter_map(Arg::get_long);
            assert!(known.any(|long| long == option), "{name} --{option}");
        }
    }
}
