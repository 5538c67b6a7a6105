//! The memory that picking reuses.

use std::ops::Range;

use super::picker::Picker;
use super::windows::{Commonest, Window};
use crate::text::Reading;

#[derive(Default)]
pub(crate) struct Picking {
    pub(super) picker: Picker,
    pub(super) commonest: [Commonest; 2],
    pub(super) windows: Vec<Window>,
    /// The words of each whole reference.
    pub(super) references: Vec<Range<usize>>,
    /// The hypothesis's picks against the best reference so far.
    pub(super) best: Vec<(usize, Reading)>,
}
