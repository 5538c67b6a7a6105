//! `score`, `meeting` and `sclite` give one meaning to NIST's files.

use crate::run::{Folder, files};

/// S, D, I and N from the `Sum` row of sclite's counts.
fn sclite(folder: &Folder, files: &str) -> [u64; 4] {
    let outcome = folder.run(&format!("sclite {files} -o rsum stdout"));
    let row = outcome.text().lines().find(|line| line.contains("| Sum"));
    let cells = row.unwrap().split([' ', '|']);
    let counts: Vec<u64> = cells.filter_map(|cell| cell.parse().ok()).collect();
    [counts[3], counts[4], counts[5], counts[1]]
}

/// S, D, I and N from `score`, `meeting` and `sclite`.
fn counts(stm: &str, ctm: &str) -> [[u64; 4]; 3] {
    let folder = files("", "").with("ref.stm", stm).with("hyp.ctm", ctm);
    let own = |command| {
        let arguments = format!("{command} ref.stm hyp.ctm --preset raw --alternatives --json");
        folder.run(&arguments).sdin()
    };
    let nist = sclite(&folder, "-r ref.stm stm -h hyp.ctm ctm");
    [own("score"), own("meeting"), nist]
}

const A_B: &str = "f 1 0.0 0.5 a\nf 1 1.0 0.5 b\n";

#[test]
fn a_tag_is_no_part_of_its_word() {
    assert_eq!(counts("f 1 s 0 2 a;x b\n", A_B), [[0, 0, 0, 2]; 3]);
    let tagged = "f 1 0.0 0.5 a;y;z\nf 1 1.0 0.5 b\\;c\n";
    assert_eq!(
        counts("f 1 s 0 2 { a;x / d } b\\;d\n", tagged),
        [[1, 0, 0, 2]; 3]
    );
}

#[test]
fn only_sclite_takes_a_last_semicolon_for_a_tag() {
    let expected = [[1, 0, 0, 2], [1, 0, 0, 2], [0, 0, 0, 2]];
    assert_eq!(counts("f 1 s 0 2 a; b\n", A_B), expected);
}

#[test]
fn the_best_branch_of_a_ctm_block_counts() {
    let ctm = "f 1 * * <ALT_BEGIN>\nf 1 0.0 0.5 x\nf 1 * * <ALT>\nf 1 0.0 0.2 a;t\n\
               f 1 0.3 0.2 b\nf 1 * * <ALT>\nf 1 * * <ALT_END>\nf 1 1.0 0.5 c\n";
    for (words, expected) in [
        ("x c", [0, 0, 0, 2]),
        ("a b c", [0, 0, 0, 3]),
        ("c", [0, 0, 0, 1]),
        ("a b d", [1, 0, 0, 3]),
    ] {
        assert_eq!(
            counts(&format!("f 1 s 0 2 {words}\n"), ctm),
            [expected; 3],
            "{words}"
        );
    }
}

#[test]
fn comments_are_no_words() {
    let (stm, ctm) = (";; x\n** y\nf 1 s 0 2 a b\n", format!(";; z\n{A_B}"));
    assert_eq!(counts(stm, &ctm), [[0, 0, 0, 2]; 3]);
}

#[test]
fn the_case_of_a_name_does_not_count() {
    let stm = "Call A s 0 2 a b\nother A s 0 2 c\n";
    let ctm = "CALL a 0.0 0.5 a\ncall A 1.0 0.5 b\nOther a 0.0 0.5 d\n";
    assert_eq!(counts(stm, ctm), [[1, 0, 0, 3]; 3]);

    let folder = files("a b (s-1)\nc (S-2)\n", "d (s-2)\na b (S-1)\n");
    assert_eq!(folder.score("").sdin(), [1, 0, 0, 3]);
    assert_eq!(sclite(&folder, "-r ref.txt -h hyp.txt -i rm"), [1, 0, 0, 3]);
}
