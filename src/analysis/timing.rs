//! The real-time factor, from the durations of utterances.

use std::ops::AddAssign;

use super::Timing;
use super::state::{StateReader, StateWriter, ensure};
use crate::{Error, ErrorKind, Result};

/// Durations are summed in nanoseconds, so that the order of utterances cannot change the sum.
const SECOND: f64 = 1e9;

/// The utterances that have both durations, and their sums.
#[derive(Clone, Copy, Default)]
pub(super) struct Durations {
    utterances: u64,
    audio: u128,
    processing: u128,
}

impl Durations {
    /// Those of one utterance.
    pub(super) fn of(audio_seconds: Option<f64>, processing_seconds: Option<f64>) -> Result<Self> {
        Ok(
            match (
                nanoseconds(audio_seconds)?,
                nanoseconds(processing_seconds)?,
            ) {
                (Some(audio), Some(processing)) => Self {
                    utterances: 1,
                    audio,
                    processing,
                },
                _ => Self::default(),
            },
        )
    }

    pub(super) fn save(self, state: &mut StateWriter) {
        state.number(self.utterances);
        state.wide(self.audio);
        state.wide(self.processing);
    }

    pub(super) fn load(state: &mut StateReader) -> Result<Self> {
        let (utterances, audio, processing) = (state.number()?, state.wide()?, state.wide()?);
        ensure(audio.max(processing) <= u128::from(utterances) * 10_u128.pow(18))?;
        Ok(Self {
            utterances,
            audio,
            processing,
        })
    }

    pub(super) fn timing(self) -> Option<Timing> {
        let Self {
            utterances,
            audio,
            processing,
        } = self;
        (utterances > 0).then(|| Timing {
            utterances,
            audio_seconds: audio as f64 / SECOND,
            processing_seconds: processing as f64 / SECOND,
            real_time_factor: (audio > 0).then(|| processing as f64 / audio as f64),
        })
    }
}

impl AddAssign for Durations {
    fn add_assign(&mut self, other: Self) {
        self.utterances += other.utterances;
        self.audio += other.audio;
        self.processing += other.processing;
    }
}

fn nanoseconds(seconds: Option<f64>) -> Result<Option<u128>> {
    match seconds {
        Some(seconds) if !(0.0..=1e9).contains(&seconds) => Err(Error::new(
            ErrorKind::InvalidArgument,
            format!("{seconds} is not a duration in seconds"),
        )),
        _ => Ok(seconds.map(|seconds| (seconds * SECOND).round() as u128)),
    }
}
