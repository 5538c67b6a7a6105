//! Cancelling a call and reading its progress from another thread.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crate::{Error, ErrorKind, Result};

/// Passed to a call so that another thread can cancel it or read its progress.
// A WebAssembly instance cannot be called while it works, so bindings/go/wasm_job.go reads and
// writes these fields in its memory.
#[derive(Debug, Default)]
#[repr(C)]
pub struct Job {
    done: AtomicU64,
    total: AtomicU64,
    cancelled: AtomicBool,
}

impl Job {
    /// A job that is not cancelled and has done nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes running and later calls with this job fail with [`ErrorKind::Cancelled`].
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// How far the latest call has come, from 0 to 1.
    pub fn progress(&self) -> f64 {
        let (done, total) = (self.done.load(Relaxed), self.total.load(Relaxed));
        (done as f64 / total.max(1) as f64).min(1.0)
    }

    /// Starts a call of `total` units of work.
    pub(crate) fn begin(&self, total: u64) {
        self.done.store(0, Relaxed);
        self.total.store(total, Relaxed);
    }

    #[inline(always)]
    fn is_cancelled(&self) -> bool {
        // Go cannot preempt wazero's machine code, so a long call would stall every goroutine,
        // even the one that cancels. Growing by nothing returns to the host and needs no import.
        #[cfg(target_arch = "wasm32")]
        std::arch::wasm32::memory_grow::<0>(0);
        self.cancelled.load(Relaxed)
    }
}

/// One share of a job's work, as the code that does it sees it.
pub(crate) struct Watch<'a> {
    job: Option<&'a Job>,
    share: u64,
    reported: u64,
}

impl<'a> Watch<'a> {
    pub(crate) fn new(job: Option<&'a Job>, share: u64) -> Self {
        Self {
            job,
            share,
            reported: 0,
        }
    }

    /// Runs `work` as the whole of a call.
    #[inline(always)]
    pub(crate) fn whole<T>(
        job: Option<&'a Job>,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        const STEPS: u64 = 1 << 20;
        if let Some(job) = job {
            job.begin(STEPS);
        }
        Self::new(job, STEPS).run(work)
    }

    /// Runs `work` as this share, unless the job is cancelled.
    #[inline(always)]
    pub(crate) fn run<T>(mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.check()?;
        let result = work(&mut self)?;
        if let Some(job) = self.job {
            job.done.fetch_add(self.share - self.reported, Relaxed);
        }
        Ok(result)
    }

    /// A watch for a quick first pass, which can be cancelled but counts for no progress.
    pub(crate) fn aside(&self) -> Self {
        Self::new(self.job, 0)
    }

    /// Fails once the job is cancelled.
    #[inline(always)]
    pub(crate) fn check(&self) -> Result<()> {
        match self.job {
            Some(job) if job.is_cancelled() => Err(Error::new(ErrorKind::Cancelled, "cancelled")),
            _ => Ok(()),
        }
    }

    /// Reports that `fraction` of the share is done. Progress never moves back.
    pub(crate) fn reach(&mut self, fraction: f64) -> Result<()> {
        if let Some(job) = self.job {
            let done = ((self.share as f64 * fraction) as u64).clamp(self.reported, self.share);
            job.done.fetch_add(done - self.reported, Relaxed);
            self.reported = done;
        }
        self.check()
    }
}
