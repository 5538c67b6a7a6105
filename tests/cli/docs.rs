//! The manual's `console` blocks, run from the project's root. A line of `...` ends the comparison.

use crate::run::{Outcome, werscore};

#[test]
fn examples_print_what_the_manual_shows() {
    let page = concat!(
        include_str!("../../docs/command.md"),
        include_str!("../../docs/compute-wer.md"),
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
            .args(arguments.split(' '));
        let outcome = Outcome::of(&mut command);
        match shown.strip_suffix("...\n") {
            Some(start) => assert!(outcome.text().starts_with(start), "{}", outcome.stdout),
            None => assert_eq!(outcome.text(), shown),
        }
    }
}
