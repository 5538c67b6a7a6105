//! JSON that holds many utterances.

use serde_json::{Map, Value, json};

use crate::real_data::data;
use crate::run::{Folder, Outcome, files};

fn against_text(reference: &str, options: &str) -> Outcome {
    let folder = files("", "u2 stop\nu1 open a gate\n").with("r.json", reference);
    folder.run(&format!("score r.json hyp.txt --json {options}"))
}

fn alone(table: &str, options: &str) -> Outcome {
    files("", "")
        .with("t.json", table)
        .run(&format!("score t.json --json {options}"))
}

fn lines(rows: &[Value]) -> String {
    rows.iter().map(|row| format!("{row}\n")).collect()
}

#[test]
fn every_layout_of_a_table_gives_the_same_counts() {
    let rows = [
        json!({"id": "u1", "text": "open the gate"}),
        json!({"id": "u2", "text": "stop"}),
    ];
    assert_eq!(
        against_text(&format!("{:#}\n{:#}", rows[0], rows[1]), "").sdin(),
        [1, 0, 0, 4]
    );
    for table in [
        json!(rows),
        json!({"u1": "open the gate", "u2": "stop"}),
        json!({"u1": {"text": "open the gate"}, "u2": {"text": "stop"}}),
        json!({"0": rows[0], "1": rows[1]}),
        json!({"id": {"0": "u1", "1": "u2"}, "text": {"0": "open the gate", "1": "stop"}}),
        json!({"text": {"u1": "open the gate", "u2": "stop"}}),
        json!({"id": ["u1", "u2"], "text": ["open the gate", "stop"]}),
    ] {
        for text in [table.to_string(), format!("{table:#}")] {
            assert_eq!(against_text(&text, "").sdin(), [1, 0, 0, 4], "{text}");
        }
    }
}

#[test]
fn columns_are_matched_by_their_labels() {
    let table = r#"{"ref": {"a": "open up", "b": "stop"}, "hyp": {"b": "stop", "a": "open"}, "wer": {"a": NaN, "b": 0}}"#;
    assert_eq!(alone(table, "").sdin(), [0, 1, 0, 3]);
    let table = r#"{"ref": {"a": "open up"}, "hyp": {"b": "stop", "a": "open"}}"#;
    alone(table, "").refuses(&["do not have the same rows"]);
    let split = r#"{"columns": ["ref", "hyp"], "index": [0], "data": [["a", "b"]]}"#;
    alone(split, "").refuses(&["pandas", "records"]);
}

#[test]
fn nested_rows_are_named() {
    let rows = json!([{"id": "u1", "text": "open the gate"}, {"id": "u2", "text": "stop"}]);
    let report =
        json!({"model": "m", "run": {"seed": 1, "samples": rows}, "worst": [{"id": "u1"}]})
            .to_string();
    against_text(&report, "").refuses(&["--rows-key", "run.samples, worst"]);
    against_text(&report, "--rows-key rows").refuses(&["run.samples"]);
    assert_eq!(
        against_text(&report, "--rows-key run.samples").sdin(),
        [1, 0, 0, 4]
    );
}

#[test]
fn broken_json_is_refused_with_its_line() {
    against_text(
        "[\n{\"id\": \"u1\", \"text\": \"a\"},\n{\"id\": \"u2\" \"text\"}]",
        "",
    )
    .refuses(&["r.json, line 3"]);
    against_text("{\"u1\": \"a\",\n\"u1\": \"b\", \"u2\": \"c\"}", "")
        .refuses(&["line 1 and line 2", "u1"]);
    for opening in ["[", "{\"a\":", "{\"tracks\":[{\"cut\":"] {
        against_text(&opening.repeat(100_000), "").refuses(&["r.json"]);
    }
    let cut = "{\"tracks\":[{\"cut\":".repeat(50_000) + "{}" + &"}]}".repeat(50_000);
    let mixed = format!("{{\"id\":\"u1\",\"type\":\"MixedCut\",{}", &cut[1..]);
    against_text(&mixed, "").refuses(&["recursion limit"]);
}

#[test]
fn a_cut_is_its_supervisions_in_order_of_time() {
    let said = |start: f64, text| json!({"id": "s", "recording_id": "r", "start": start, "duration": 1, "text": text});
    let track = |offset: f64, said: Value| json!({"cut": {"id": "c", "supervisions": [said]}, "offset": offset});
    let mut muted = track(0.0, said(0.0, "unheard"));
    muted["mute"] = true.into();
    let padding = json!({"cut": {"id": "p", "duration": 1}, "type": "PaddingCut", "offset": 9});
    let tracks = [
        track(2.0, said(0.0, "gate")),
        track(0.0, said(1.0, "open the")),
        muted,
        padding,
    ];
    let cuts = [
        json!({"id": "u1", "tracks": tracks, "type": "MixedCut"}),
        json!({"id": "u2", "start": 0, "duration": 1, "supervisions": [said(0.0, "stop")], "type": "MonoCut"}),
    ];
    assert_eq!(against_text(&lines(&cuts), "").sdin(), [1, 0, 0, 4]);
    assert_eq!(
        against_text(&json!(cuts).to_string(), "").sdin(),
        [1, 0, 0, 4]
    );
    let untranscribed = json!({"id": "u1", "supervisions": [{"id": "s", "start": 0}]});
    against_text(&untranscribed.to_string(), "").refuses(&["has no text"]);
}

#[test]
fn the_leaderboards_chunks_are_one_utterance_and_their_times_add_up() {
    let chunk = |parent, index: u32, text, said| {
        json!({
            "audio_filepath": format!("sample_{parent}{index}"), "duration": 10.0, "time": 0.5,
            "text": text, "pred_text": said, "parent_id": parent, "chunk_index": index,
        })
    };
    let mut rows = vec![
        chunk("p", 10, "open the gate", "gate"),
        chunk("q", 0, "stop", "go"),
        chunk("p", 2, "open the gate", "open the"),
    ];
    let outcome = alone(&lines(&rows), "");
    assert_eq!(outcome.sdin(), [1, 0, 0, 4]);
    assert!(outcome.stderr.contains("no chunk 0"), "{outcome:?}");
    let timing = &outcome.json()["timing"];
    assert_eq!(
        [&timing["audio_seconds"], &timing["processing_seconds"]],
        [30.0, 1.5]
    );
    rows.push(rows[0].clone());
    alone(&lines(&rows), "").refuses(&["line 4", "chunk 10 already"]);

    let own_references = [
        chunk("p", 0, "open the", "open the"),
        chunk("p", 1, "gate", "gate"),
    ];
    assert_eq!(alone(&lines(&own_references), "").sdin(), [0, 0, 0, 3]);
}

#[test]
fn variants_of_each_word_are_alternatives() {
    let variants = json!([
        ["colour", "color"],
        ["all right", "alright"],
        ["uh", ""],
        ["then"]
    ]);
    let said = "color alright than";
    let cell = variants.to_string().replace('"', "\"\"");
    let folder = files("", "")
        .with(
            "list.jsonl",
            json!({"text": variants, "pred_text": said}).to_string(),
        )
        .with(
            "string.jsonl",
            json!({"text": variants.to_string(), "pred_text": said}).to_string(),
        )
        .with(
            "key.jsonl",
            json!({"text": "x", "reference_lists": variants, "pred_text": said}).to_string(),
        )
        .with(
            "cell.csv",
            format!("reference,hypothesis\n\"{cell}\",{said}\n"),
        );
    for name in ["list.jsonl", "string.jsonl", "key.jsonl", "cell.csv"] {
        for option in ["", "--alternatives", "--alternatives=false"] {
            let outcome = folder.run(&format!("score {name} {option} --json"));
            assert_eq!(outcome.sdin(), [1, 0, 0, 3], "{name} {option}");
        }
    }
    let python = folder.with("py.csv", "reference,hypothesis\n\"[['a', 'b']]\",a\n");
    python
        .run("score py.csv")
        .refuses(&["line 2", "variants as JSON"]);
}

#[test]
fn a_brace_or_slash_in_a_variant_is_text() {
    let variants = json!([["7/10", "seven"], ["a}b"], ["@", "at"]]);
    for (said, errors) in [("7/10 a}b @", 0), ("seven a}b at", 0), ("7 a}b at", 1)] {
        let row = json!({"text": variants, "pred_text": said});
        assert_eq!(
            alone(&row.to_string(), "--preset raw").sdin(),
            [errors, 0, 0, 3]
        );
    }
}

type Utterance<'a> = (&'a str, &'a str);

fn utterances(kaldi: &str) -> Vec<Utterance<'_>> {
    kaldi
        .lines()
        .map(|line| line.split_once(' ').unwrap_or((line, "")))
        .collect()
}

/// The counts are those of `expected.tsv`, from a weighted edit distance.
#[test]
fn librispeech_in_each_format_gives_the_counts_of_the_plain_text() {
    let Some(data) = data() else { return };
    let read =
        |name| std::fs::read_to_string(data.join("librispeech/dev_other").join(name)).unwrap();
    let (reference, hypothesis) = (read("ref.txt"), read("hyp.txt"));
    let said = utterances(&hypothesis);
    let check = |folder: &Folder, arguments: &str| {
        let outcome = folder.run(&format!("score {arguments} --preset raw --draws 0 --json"));
        assert_eq!(outcome.sdin(), [6784, 679, 1078, 50948], "{arguments}");
    };

    let each = |row: &dyn Fn(&str, &str) -> Value| {
        Vec::from_iter(said.iter().map(|(id, text)| row(id, text)))
    };
    let by_id = |value: &dyn Fn(&str) -> Value| {
        Map::from_iter(said.iter().map(|&(id, text)| (id.to_owned(), value(text))))
    };
    let rows = each(
        &|id, text| json!({"id": id, "recording_id": "r", "start": 0, "duration": 1, "text": text}),
    );
    let cuts = each(
        &|id, text| json!({"id": id, "supervisions": [{"start": 0, "text": text}], "type": "MonoCut"}),
    );
    let chunks = said.iter().flat_map(|&(id, text)| {
        let (first, second) = text.split_once(' ').unwrap_or((text, ""));
        [(1, second), (0, first)]
            .map(|(index, text)| json!({"parent_id": id, "chunk_index": index, "pred_text": text}))
    });
    let mut folder = files(&reference, &hypothesis);
    for table in [
        lines(&rows),
        lines(&cuts),
        lines(&chunks.collect::<Vec<_>>()),
        format!("{:#}", json!(rows)),
        json!(by_id(&|text| json!(text))).to_string(),
        json!(by_id(&|text| json!({"text": text}))).to_string(),
        json!({"text": by_id(&|text| json!(text))}).to_string(),
    ] {
        folder = folder.with("h.json", table);
        check(&folder, "ref.txt h.json");
    }
    let slots = |text: &str| Vec::from_iter(text.split_whitespace().map(|word| json!([word, "§"])));
    let variants = utterances(&reference)
        .into_iter()
        .map(|(id, text)| json!({"id": id, "text": slots(text)}));
    folder = folder.with("r.jsonl", lines(&variants.collect::<Vec<_>>()));
    check(&folder, "r.jsonl hyp.txt --alternatives");

    fn timed(parts: impl Iterator<Item = String>, key: &str) -> Vec<Value> {
        let part = |(at, text): (usize, String)| json!({key: text, "start": at, "end": at + 1, "speaker": at / 5});
        parts.enumerate().map(part).collect()
    }
    let words = |text: &str, key| timed(text.split_whitespace().map(str::to_owned), key);
    let cut_anywhere = |text: &str| {
        timed(
            Vec::from_iter(format!(" {text}").chars())
                .chunks(7)
                .map(String::from_iter),
            "text",
        )
    };
    let writers: [&dyn Fn(&str) -> Value; 5] = [
        &|text| json!({"text": text, "segments": cut_anywhere(text)}),
        &|text| json!({"segments": words(text, "text")}),
        &|text| json!({"transcription": cut_anywhere(text)}),
        &|text| json!({"results": {"channels": [{"alternatives": [{"transcript": text, "words": words(text, "word")}]}]}}),
        &|text| json!({"id": "j", "status": "completed", "text": text, "words": words(text, "text")}),
    ];
    std::fs::create_dir(folder.0.path().join("h")).unwrap();
    for write in writers {
        for (id, text) in &said {
            folder = folder.with(&format!("h/{id}.json"), write(text).to_string());
        }
        check(&folder, "ref.txt h");
    }
}
