//! The steps of the normaliser.

/// Which steps run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Steps {
    /// One Unicode form, one case, and no punctuation or tags.
    pub basic: bool,
}

impl Steps {
    pub(crate) const RAW: Steps = Steps { basic: false };
    pub(crate) const BASIC: Steps = Steps { basic: true };
}
