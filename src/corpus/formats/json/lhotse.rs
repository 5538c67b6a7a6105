//! lhotse's cuts. A cut is one utterance: the texts of its supervisions, in order of time.
//!
//! A manifest of supervisions needs no reader, since each is an ordinary row.

use std::borrow::Cow;

use serde::Deserialize;

use super::syntax::{Document, Json, Object};
use crate::Result;

#[derive(Deserialize)]
struct Supervision<'a> {
    #[serde(borrow)]
    id: Option<Json<'a>>,
    recording_id: Option<Json<'a>>,
    #[serde(default)]
    start: f64,
    text: Option<Json<'a>>,
    speaker: Option<Json<'a>>,
    language: Option<Json<'a>>,
    gender: Option<Json<'a>>,
}

/// One of the cuts that a mixed cut lays over each other.
#[derive(Deserialize)]
struct Track<'a> {
    #[serde(borrow)]
    cut: Cut<'a>,
    #[serde(default)]
    offset: f64,
    #[serde(default)]
    mute: bool,
}

#[derive(Deserialize)]
struct Cut<'a> {
    #[serde(borrow, default)]
    supervisions: Vec<Supervision<'a>>,
    #[serde(default)]
    tracks: Vec<Track<'a>>,
}

impl<'a> Cut<'a> {
    /// The depth is within serde_json's limit.
    fn gather(self, offset: f64, all: &mut Vec<Supervision<'a>>) {
        for mut supervision in self.supervisions {
            supervision.start += offset;
            all.push(supervision);
        }
        for track in self.tracks.into_iter().filter(|track| !track.mute) {
            track.cut.gather(offset + track.offset, all);
        }
    }
}

pub fn is_cut(row: &Object<'_>) -> bool {
    let has_list = |key| row.get(key).is_some_and(|list: Json| list.is_list());
    let is_typed = row
        .get("type")
        .is_some_and(|kind| kind.0.ends_with("Cut\""));
    !row.has("text") && (is_typed || has_list("supervisions"))
}

/// The cells that a cut's supervisions give its row.
pub struct Supervised<'a> {
    pub text: Cow<'a, str>,
    /// By name: a value that all of them share, unless the cut has a key of that name itself.
    pub fields: [(&'static str, Option<Json<'a>>); 5],
}

pub fn read<'a>(document: &Document<'a>, cut: &Object<'a>) -> Result<Supervised<'a>> {
    let mut all = Vec::new();
    Cut {
        supervisions: cut
            .get("supervisions")
            .map_or(Ok(Vec::new()), |list| document.parse(list.0))?,
        tracks: cut
            .get("tracks")
            .map_or(Ok(Vec::new()), |list| document.parse(list.0))?,
    }
    .gather(0.0, &mut all);
    all.sort_by(|a, b| a.start.total_cmp(&b.start));

    let mut whole = Cow::Borrowed("");
    for Supervision { text, .. } in &all {
        let text = text.ok_or_else(|| {
            document.fault(cut.0[0].value.0, "a supervision of this cut has no text")
        })?;
        let text = document.string(text)?;
        match whole.is_empty() {
            true => whole = text,
            false => whole.to_mut().extend([" ", &text]),
        }
    }

    let names = [
        "supervision_id",
        "recording_id",
        "speaker",
        "language",
        "gender",
    ];
    let fields =
        |it: &Supervision<'a>| [it.id, it.recording_id, it.speaker, it.language, it.gender];
    let fields = std::array::from_fn(|index| {
        let mut values = all.iter().map(|supervision| fields(supervision)[index]);
        let shared = values.next().flatten().filter(|first| {
            values.all(|value| value.is_some_and(|value| value.0 == first.0))
                && !cut.has(names[index])
        });
        (names[index], shared)
    });
    Ok(Supervised {
        text: whole,
        fields,
    })
}
