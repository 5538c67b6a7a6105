//! Pairs the two files by their formats. The lines of trn files are paired here, by their ids.

use std::borrow::Cow;

use werscore::Error;
use werscore::corpus::nist::{Text, quote, trn};

use super::arguments::{Arguments, Formats, Ids};
use super::corpus::{Corpus, Origin};
use super::{chunks, segments};
use crate::cli::terminal;

pub fn pair<'a>(files: [Text<'a>; 2], args: &Arguments) -> Result<Corpus<'a>, Error> {
    let mut corpus = Corpus::new(files);
    match args.formats {
        Formats::Trn(ids) => pair_lines(&mut corpus, ids)?,
        Formats::Stm => segments::pair(&mut corpus, args)?,
        Formats::Ctm => chunks::pair(&mut corpus, args)?,
    }
    if corpus.utterances.is_empty() {
        return Err(files[0].error(files[0].bytes, "there is no utterance to score"));
    }
    Ok(corpus)
}

fn pair_lines(corpus: &mut Corpus, ids: Ids) -> Result<(), Error> {
    let pairs = trn::pairs(corpus.files)?;
    corpus.utterances.reserve(pairs.len());
    let (mut speaker, mut unnamed) = (Cow::from(&b""[..]), Vec::new());
    for lines in pairs {
        let id = lines[1].id;
        match speaker_of(id, ids) {
            Some(name) => speaker = name,
            None => unnamed.push(id),
        }
        corpus.push(
            speaker.clone(),
            Origin::Line(id),
            lines.map(|line| line.text),
        );
    }

    if let Some(id) = unnamed.first() {
        let cause = format!(
            "the id {} has no - or _ after a speaker; such utterances ({} in all) go to the \
                 speaker before them",
            quote(id),
            unnamed.len()
        );
        terminal::tell("warning", &corpus.files[1].error(id, cause).to_string());
    }
    Ok(())
}

fn speaker_of(id: &[u8], ids: Ids) -> Option<Cow<'_, [u8]>> {
    Some(match ids {
        Ids::BeforeSeparator => trn::speaker(id)?.into(),
        Ids::FirstThree => id
            .get(..3)
            .map_or_else(|| [id, b")"].concat().into(), Cow::from),
        Ids::Whole => [b"(", id, b")"].concat().into(),
    })
}
