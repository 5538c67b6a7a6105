//! The manual's `console` blocks, run from the project's root. A first or last line of `...` stands for
//! any lines.

use crate::run::{Outcome, werscore};

#[test]
fn examples_print_what_the_manual_shows() {
    let page = concat!(
        include_str!("../../docs/command.md"),
        include_str!("../../docs/compute-wer.md"),
        include_str!("../../docs/evaluation.md"),
        include_str!("../../docs/ranking.md"),
        include_str!("../../docs/sclite.md"),
        include_str!("../../docs/streaming.md"),
        include_str!("../../docs/lattices.md"),
        include_str!("../../docs/meetings.md"),
        include_str!("../../docs/reports.md")
    );
    let examples: Vec<&str> = page.split("```console\n$ werscore ").skip(1).collect();
    assert!(!examples.is_empty());
    for example in examples {
        let (block, _) = example.split_once("```").unwrap();
        let (arguments, shown) = block.split_once('\n').unwrap();
        let mut command = werscore();
        command
            .current_dir(env!("CARGO_MANIFEST_DIR"))
            .args(arguments.split(' ').map(|word| word.trim_matches('\'')));
        let outcome = Outcome::of(&mut command);
        let printed = outcome.text();
        match shown.strip_suffix("...\n") {
            None => assert_eq!(printed, shown),
            Some(start) => match start.strip_prefix("...\n") {
                None => assert!(printed.starts_with(start), "{printed}"),
                Some(middle) => assert!(printed.contains(middle), "{printed}"),
            },
        }
    }
}
