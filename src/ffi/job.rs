//! The job handle: cancelling and progress.

use crate::Job;

/// Lets another thread cancel a call or watch its progress. Pass it to one call at a time.
/// Release it with `werscore_job_free`.
pub struct JobHandle(Job);

/// The job behind an export's optional `job` argument.
#[inline]
pub(super) fn watch(handle: Option<&JobHandle>) -> Option<&Job> {
    handle.map(|handle| &handle.0)
}

/// Makes a job. Never NULL.
#[unsafe(no_mangle)]
pub extern "C" fn werscore_job_new() -> Box<JobHandle> {
    Box::new(JobHandle(Job::new()))
}

/// Makes the call that has this job return `WERSCORE_STATUS_CANCELLED` soon, without waiting for
/// it. A job stays cancelled, so it is safe to cancel before the call has begun.
#[unsafe(no_mangle)]
pub extern "C" fn werscore_job_cancel(job: Option<&JobHandle>) {
    if let Some(job) = watch(job) {
        job.cancel();
    }
}

/// How far the latest call with this job has come, from 0 to 1.
#[unsafe(no_mangle)]
pub extern "C" fn werscore_job_progress(job: Option<&JobHandle>) -> f64 {
    watch(job).map_or(0.0, Job::progress)
}

/// Releases a job.
#[unsafe(no_mangle)]
pub extern "C" fn werscore_job_free(job: Option<Box<JobHandle>>) {
    drop(job);
}
