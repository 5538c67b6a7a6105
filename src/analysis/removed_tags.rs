//! The tags that the normaliser removed, so that a reader can see whether speech went with them.

use std::cmp::Reverse;

use super::RemovedTag;
use super::counted::Counted;
use super::error_lists::keep_top;
use super::state::{StateReader, StateWriter};
use crate::Result;
use crate::error::utf8;
use crate::memory::{Grow, copy, own};
use crate::text::removed_tags;

/// How many a report lists.
const LISTED: usize = 10;

/// By the tag as written, but with `#` for each digit: every timestamp would be a new one.
#[derive(Default)]
pub(super) struct TagTally(Counted);

impl TagTally {
    #[inline]
    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    pub(super) fn save(&self, state: &mut StateWriter) -> Result<()> {
        self.0.save(state)
    }

    pub(super) fn load(state: &mut StateReader) -> Result<Self> {
        Counted::load(state, |tag| utf8(tag).is_ok()).map(Self)
    }

    pub(super) fn note(&mut self, text: &str) -> Result<()> {
        for tag in removed_tags(text) {
            let mut tag = copy(tag.as_bytes())?;
            for digit in tag.iter_mut().filter(|byte| byte.is_ascii_digit()) {
                *digit = b'#';
            }
            self.0.add(&tag, 1)?;
        }
        Ok(())
    }

    /// Makes a place for each of `other`'s tags, so that [`Self::merge`] cannot fail.
    #[inline]
    pub(super) fn reserve(&mut self, other: &Self) -> Result<()> {
        self.0.reserve(&other.0)
    }

    #[inline]
    pub(super) fn merge(&mut self, other: &Self) {
        self.0.merge(&other.0);
    }

    pub(super) fn commonest(&self) -> Result<Vec<RemovedTag>> {
        let mut tags = Vec::new();
        for (tag, count) in self.0.met() {
            let tag = own(utf8(tag)?)?;
            tags.try_push(RemovedTag { tag, count })?;
        }
        keep_top(&mut tags, LISTED, |a, b| {
            (Reverse(a.count), &a.tag).cmp(&(Reverse(b.count), &b.tag))
        });
        Ok(tags)
    }
}
