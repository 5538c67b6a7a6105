//! The normalisers of openai-whisper 20250625.

use super::Stages;
use crate::{Error, ErrorKind, Result};

pub(super) fn run(_english: bool, _text: &str, _stages: &mut Stages) -> Result<()> {
    Err(Error::new(
        ErrorKind::InvalidConfig,
        "the Whisper presets are not built yet",
    ))
}
