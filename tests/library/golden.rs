//! The cases that every binding runs too.

use werscore::{Pair, Span};

use crate::context;

fn decode(field: &str) -> String {
    let mut parts = field.split('%');
    let head = parts.next().unwrap().to_owned();
    parts.fold(head, |text, part| {
        format!(
            "{text}{}{}",
            u8::from_str_radix(&part[..2], 16).unwrap() as char,
            &part[2..]
        )
    })
}

#[test]
fn golden_cases() {
    for line in include_str!("../data/golden.tsv")
        .lines()
        .filter(|line| !line.starts_with('#'))
    {
        let cells: Vec<&str> = line.split('\t').collect();
        let (kind, context) = (cells[0], context(cells[1]));
        let texts = [cells[2], cells[3]].map(decode);
        let tokens = texts.each_ref().map(|text| {
            text.split_terminator('|')
                .map(str::as_bytes)
                .collect::<Vec<_>>()
        });
        let ids = texts
            .each_ref()
            .map(|text| text.split('|').flat_map(str::parse).collect::<Vec<i32>>());
        let pair = match kind {
            "text" => Pair::Text(texts[0].as_bytes(), texts[1].as_bytes()),
            "tokens" => Pair::Tokens(&tokens[0], &tokens[1]),
            _ => Pair::Ids(&ids[0], &ids[1]),
        };
        let c = context.score_pair(pair, None).unwrap();
        assert_eq!(
            format!(
                "{} {} {} {}",
                c.hits, c.substitutions, c.deletions, c.insertions
            ),
            cells[4],
            "{line}"
        );
        let alignment = context.align_pair(pair, None).unwrap();
        let show = |side: usize, span: Span| match kind {
            "text" => texts[side][span.range()].to_owned(),
            _ => span.range().map(|index| index.to_string()).collect(),
        };
        let edits = alignment.edits.iter().map(|edit| {
            format!(
                "{}:{}:{}",
                &"HSDI"[edit.op as usize..][..1],
                show(0, edit.reference),
                show(1, edit.hypothesis)
            )
        });
        assert_eq!(
            edits.collect::<Vec<_>>().join("|"),
            decode(cells[5]),
            "{line}"
        );
        assert_eq!(alignment.reference, decode(cells[6]), "{line}");
    }
}
