//! Numbers that are said in pieces: digit by digit, or in groups.

use std::ops::Range;

use super::passage::{Gap, Passage};

pub(super) fn is_digits(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// Copies a passage, but hands each run of words that `belongs` to `rewrite`.
pub(super) fn each_run(
    from: &Passage,
    to: &mut Passage,
    belongs: impl Fn(&str) -> bool,
    mut rewrite: impl FnMut(Range<usize>, &mut Passage),
) {
    let mut at = 0;
    while at < from.len() {
        let end = (at..from.len())
            .find(|&at| !belongs(from.word(at)))
            .unwrap_or(from.len());
        if end > at + 1 {
            rewrite(at..end, to);
        } else {
            to.keep(from, at..at + 1);
        }
        at = end.max(at + 1);
    }
}

/// Joins single digits. Two are joined only after a zero: `two three days` is not 23 days.
pub(super) fn join_digits(from: &Passage, to: &mut Passage) {
    each_run(
        from,
        to,
        |word| word.len() == 1 && is_digits(word),
        |run, to| {
            if run.len() > 2 || from.word(run.start) == "0" {
                to.merge(from, run)
            } else {
                to.keep(from, run)
            }
        },
    );
}

/// Joins the groups of a telephone number or a code, which its shape or a leading zero gives away.
/// Without `by_zero`, a zero counts only among hyphens, since `20 05 20 06` may yet be two years.
pub(super) fn join_groups(from: &Passage, by_zero: bool, to: &mut Passage) {
    each_run(from, to, is_digits, |run, to| {
        let lengths = || run.clone().map(|at| from.word(at).len());
        let has_zero = run
            .clone()
            .any(|at| from.word(at).len() > 1 && from.word(at).starts_with('0'));
        let hyphenated = from.words[run.start + 1].gap == Gap::Hyphen;
        let local = lengths().eq([3, 4]) && hyphenated && !from.word(run.start + 1).ends_with("00");
        if has_zero && (by_zero || hyphenated)
            || local
            || lengths().eq([3, 3, 4])
            || lengths().eq([1, 3, 3, 4])
        {
            to.merge(from, run);
        } else {
            to.keep(from, run);
        }
    });
}

/// Joins thousands that are written apart, as in `3 400,5`. Runs before numbers are read, so that a
/// scale or a unit after them meets the whole.
pub(super) fn join_thousands(from: &Passage, to: &mut Passage) {
    let mut at = 0;
    while at < from.len() {
        let mut end = at + 1;
        if from.word(at).len() <= 3 && !from.word(at).starts_with('0') {
            while is_digits(from.word(end - 1))
                && let Some((group, rest)) = from.word(end).split_at_checked(3)
                && from.words[end].gap == Gap::Space
                && is_digits(group)
                && (rest.is_empty() || rest.starts_with(','))
            {
                end += 1;
            }
        }
        to.merge(from, at..end);
        at = end;
    }
}
