//! The preset `open-asr-en`. The examples of its normaliser are in docs/guides/normalisation.md.

use werscore::{Config, Context, Convention, Preset};

use crate::corpora::{data, utterances};
use crate::{context, sdin};

const PRESET: &str = r#"{"preset":"open-asr-en"}"#;

/// The counts are those of the leaderboard's own code at commit d1e99b2.
#[test]
fn real_data_gives_the_leaderboards_counts() {
    let Some(data) = data() else { return };
    for (corpus, system, expected) in [
        ("earnings21", "google", [7278, 4336, 1875, 95632]),
        ("earnings21", "microsoft", [6550, 3511, 1695, 95632]),
        ("primock57", "whisper", [1010, 3151, 725, 38375]),
        ("primock57", "granite", [1690, 3136, 2052, 38375]),
    ] {
        let references = utterances(&data.join(corpus).join("ref.txt"));
        let hypotheses = utterances(&data.join(corpus).join(format!("hyp.{system}.txt")));
        let pairs = references.iter().map(|(id, text)| (text, &hypotheses[id]));
        let (a, b): (Vec<_>, Vec<_>) = pairs.unzip();
        let counts = context(PRESET).score_all(&a, &b).unwrap();
        assert_eq!(sdin(counts), expected, "{system}");
    }
}

#[test]
fn its_rules_stop_at_the_edges_of_words() {
    let context = context(PRESET);
    for (text, expected) in [
        ("ahead, them, huh2 éem 'em", "ahead them huh 2 eem"),
        ("spirit's éit's it'sy who's", "spirit s eit s it sy who is"),
        ("Ann's been, Ann'd go", "anne has been anne would go"),
        ("tall right, all rights", "tall right all rights"),
        ("am I a cat, a b c, plan b", "am i a cat abc plan b"),
        ("five g or я ю or x $ y", "5g or яю or x y"),
        ("travelog travelogue colour", "travelog travelog color"),
    ] {
        assert_eq!(context.normalize(text).unwrap(), expected);
    }
}

#[test]
fn its_compounds_alone_join_numbers() {
    for (preset, errors) in [("open-asr-en", 0), ("whisper-en", 2)] {
        let context = context(&format!(r#"{{"preset":"{preset}","compounds":true}}"#));
        assert_eq!(context.score("20 21", "2021").unwrap().errors(), errors);
        assert_eq!(
            context.align("2021", "20 21").unwrap().counts.errors(),
            errors
        );
    }
}

#[test]
fn a_joined_word_spans_its_parts() {
    let text = "Eh, the B. B. C. e-mail";
    let edits = context(PRESET).align(text, "").unwrap().edits;
    let sources = edits.iter().map(|edit| &text[edit.reference.range()]);
    assert_eq!(sources.collect::<Vec<_>>(), ["the", "B. B. C", "e-mail"]);
}

#[test]
fn the_config_says_what_was_used_and_options_override_it() {
    for (options, convention, compounds) in [
        ("", Convention::Kaldi, true),
        (r#","convention":"standard""#, Convention::Standard, true),
        (r#","compounds":false"#, Convention::Kaldi, false),
    ] {
        let first = context(&format!(r#"{{"preset":"open-asr-en"{options}}}"#));
        let config = first.config();
        assert_eq!(
            (config.convention, config.compounds),
            (convention, compounds)
        );
        let counts = first.score("note book", "notebook").unwrap();
        assert_eq!(counts.errors() == 0, compounds);
        assert_eq!(context(&config.to_json()).config(), config);
    }
}

#[test]
fn a_change_of_preset_moves_only_its_defaults() {
    let config = Config::default().with_preset(Preset::OpenAsrEn);
    assert_eq!(config, Config::from_json(PRESET).unwrap());
    assert_eq!(config.with_preset(Preset::Basic), Config::default());
    let sclite = Config::from_json(r#"{"convention":"sclite"}"#).unwrap();
    let sclite = sclite.with_preset(Preset::OpenAsrEn);
    assert_eq!(sclite.convention, Convention::Sclite);
}

#[test]
fn the_normaliser_and_compounds_are_rungs_of_their_own() {
    let errors = |(name, config)| {
        let counts = Context::new(config)
            .unwrap()
            .score("OK note book", "okay notebook");
        (name, counts.unwrap().errors())
    };
    let ladder: Vec<_> = context(PRESET).ladder().into_iter().map(errors).collect();
    assert_eq!(ladder, [("raw", 3), ("whisper", 2), ("compounds", 0)]);
}
