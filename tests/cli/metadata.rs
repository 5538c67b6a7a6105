//! Fields, durations and keyword lists, and where they come from.

use serde_json::Value;

use crate::run::{Folder, Outcome, files};

/// Ann makes 1 error in 5 words, and Bob 2 in 2.
fn folder() -> Folder {
    files(
        "ann-1 a b c\nann-2 d e\nbob_1 f g\n",
        "ann-1 a b c\nann-2 d x\nbob_1\n",
    )
}

/// Each slice as `value errors/words`.
fn slices(outcome: &Outcome, field: &str) -> Vec<String> {
    let slice = |slice: &Value| {
        let (value, counts) = (
            slice["value"].as_str().unwrap_or_default(),
            &slice["counts"],
        );
        format!(
            "{value} {}/{}",
            counts["errors"], counts["reference_length"]
        )
    };
    let mut slices: Vec<_> = outcome.json()["slices"][field]
        .as_array()
        .unwrap()
        .iter()
        .map(slice)
        .collect();
    slices.sort();
    slices
}

#[test]
fn speakers_come_from_ids_utt2spk_or_a_table() {
    let folder = folder()
        .with("utt2spk", "bob_1 bob\nann-2 ann\nann-1 ann\ncy-1 cy\n")
        .with(
            "m.csv",
            "Calls\nFile ID;Speaker ID\nbob_1;bob\nann-2;ann\n;\nann-1;ann\n",
        )
        .with(
            "m.jsonl",
            ["ann-1", "ann-2", "bob_1"]
                .map(|id| format!("{{\"id\": \"{id}\", \"spk\": \"{}\"}}\n", &id[..3]))
                .concat(),
        );
    for source in [
        "--speaker-from-id",
        "--utt2spk utt2spk",
        "--metadata m.csv",
        "--metadata m.jsonl",
    ] {
        let outcome = folder.score(&format!("{source} --slice speaker"));
        assert_eq!(
            slices(&outcome, "speaker"),
            ["ann 1/5", "bob 2/2"],
            "{source}"
        );
    }
    folder
        .score("--speaker-from-id=-")
        .refuses(&["ref.txt, line 3", "\"bob_1\""]);
}

#[test]
fn a_table_of_speakers_is_joined_by_speaker() {
    let folder = folder().with("m.csv", "speaker,Accent\nann,Scots\nbob,Irish\n");
    let outcome = folder.score("--speaker-from-id --metadata m.csv --slice accent");
    assert_eq!(slices(&outcome, "accent"), ["Irish 2/2", "Scots 1/5"]);
    folder
        .score("--speaker-from-id --metadata m.csv --slice age")
        .refuses(&["\"age\"", "speaker, Accent"]);
}

#[test]
fn metadata_that_does_not_fit_is_told() {
    let score = |table| {
        folder()
            .with("m.csv", table)
            .score("--metadata m.csv --slice room")
    };
    score("id,room\nu1,hall\n").refuses(&["m.csv", "\"ann-1\""]);
    score("id,room\nann-1,hall\nann-1,car\n").refuses(&["line 2 and line 3"]);
    let partial = score("id,room\nann-1,hall\nann-2,hall\n");
    assert!(
        partial
            .stderr
            .contains("1 of the 3 utterances, such as \"bob_1\"")
    );
    assert_eq!(slices(&partial, "room"), [" 2/2", "hall 1/5"]);
}

#[test]
fn one_value_typed_two_ways_is_joined_or_told() {
    let table = "id,room\nann-1,café\nann-2,cafe\u{301}\nbob_1,Café\n";
    let outcome = folder()
        .with("m.csv", table)
        .score("--metadata m.csv --slice room");
    assert_eq!(slices(&outcome, "room"), ["Café 2/2", "café 1/5"]);
    assert!(outcome.stderr.contains("\"café\" and \"Café\""));
}

#[test]
fn columns_of_both_tables_follow_their_rows() {
    let folder = files(
        "id,room,text\nu1,hall,a\nu2,car,b c\n",
        "id,beam,text\nu2,4,b c\nu1,8,x\n",
    );
    let outcome = folder.score("--slice room --slice beam");
    assert_eq!(slices(&outcome, "room"), ["car 0/2", "hall 1/1"]);
    assert_eq!(slices(&outcome, "beam"), ["4 0/2", "8 1/1"]);
}

#[test]
fn durations_give_the_real_time_factor() {
    let score = |table, options| files(table, "").run(&format!("score ref.txt --json {options}"));
    for table in [
        "ref,hyp,duration,processing_time\na,a,62.5,7\nb,b,1.5,1\nc,c,N/A,1\n",
        "ref;hyp;Audio length;Processing time (ms)\na;a;62,500;7000\nb;b;1,5;1000\n",
        "ref;hyp;duration;decode_time\na;a;8.000,0;1 000,0\n",
        "ref;hyp;duration;decode_time\na;a;8,000.0;1000\n",
        "ref,hyp,duration,decode_time\na,a,0:01:02.5,7\nb,b,0:00:01.5,1\n",
    ] {
        assert_eq!(
            score(table, "").json()["timing"]["real_time_factor"],
            8.0 / 64.0,
            "{table}"
        );
    }
    let doubtful = "ref;hyp;duration\na;a;1,234\n";
    score(doubtful, "--duration-column duration").refuses(&["line 2", "\"1,234\""]);
    assert_eq!(score(doubtful, "--duration-column none").stderr, "");
    score(doubtful, "--duration-column secs").refuses(&["\"secs\""]);
}

#[test]
fn keywords_count_in_their_own_utterance_alone() {
    // Of the listed words, "a" is right and "e" is wrong; "f" is listed where it is not said.
    let folder = folder().with("rare.txt", "ann-1 a f\nann-2 e\nbob_1\n");
    for (option, name) in [("rare.txt", "rare"), ("names=rare.txt", "names")] {
        let report = folder
            .score(&format!("--utterance-keywords {option}"))
            .json();
        assert_eq!(report["keywords"][name]["recall"], 0.5, "{report}");
    }
}

#[test]
fn a_faulty_duration_column_that_was_not_named_costs_only_the_real_time_factor() {
    for (table, cause) in [
        (
            "ref,hyp,duration,decode_time\na,a,8,1\nb,c,1:30,1\n",
            "line 3",
        ),
        (
            "ref,hyp,duration,decode_time\na,a,8,1\nb,c,8,timeout\n",
            "timeout",
        ),
        (
            "ref,hyp,audio_length,audio_duration\na,a,8,1\nb,c,8,1\n",
            "audio_length",
        ),
    ] {
        let outcome = files(table, "").run("score ref.txt --json");
        assert_eq!(outcome.sdin(), [1, 0, 0, 2]);
        assert_eq!(outcome.json()["timing"]["real_time_factor"], Value::Null);
        assert_eq!(outcome.stderr.lines().count(), 1, "{outcome:?}");
        assert!(outcome.stderr.contains(cause), "{outcome:?}");
    }
}

#[test]
fn a_slice_that_may_not_be_the_one_meant_gets_a_note() {
    let row = r#"{"text": "a", "pred_text": "a", "length": "short", "room": {"size": 3}}"#;
    let slice = |field| files(row, "").run(&format!("score ref.txt --json --slice {field}"));
    assert!(slice("room").stderr.contains("no utterance has"));
    assert!(slice("length").stderr.contains("slice by Length"));
    assert_eq!(
        slice("Length").json()["slices"]["Length"][0]["value"],
        "short"
    );
}

#[test]
fn a_table_of_speakers_joins_wherever_the_speakers_are_named() {
    let folder = files("u1 a\nu2 b\n", "u1 a\nu2 x\n")
        .with("accents.csv", "speaker,accent\nann,irish\nbob,welsh\n")
        .with("who.csv", "id,hyp,speaker\nu1,a,ann\nu2,x,bob\n")
        .with("audio.csv", "file,room\nu1.wav,hall\n");
    let score = |rest| {
        folder.run(&format!(
            "score ref.txt --json --slice accent --metadata accents.csv {rest}"
        ))
    };
    for rest in ["who.csv", "hyp.txt --metadata who.csv"] {
        let welsh = &score(rest).json()["slices"]["accent"][1];
        assert_eq!(
            (&welsh["value"], &welsh["rate"]),
            (&"welsh".into(), &1.0.into())
        );
    }
    score("hyp.txt").refuses(&["accents.csv", "--utt2spk"]);
    score("who.csv --metadata audio.csv").refuses(&["\"u1\"", "\"u1.wav\""]);
}

#[test]
fn a_whole_number_written_two_ways_gets_a_note() {
    let outcome = files("ref,hyp,snr\na,a,10\nb,b,10.0\n", "").run("score ref.txt --slice snr");
    assert!(
        outcome.stderr.contains("\"10\" and \"10.0\""),
        "{outcome:?}"
    );
}
