//! A context's private threads.

#[cfg(feature = "threads")]
pub(crate) use self::threaded::Pool;

/// Without the `threads` feature all work runs on the caller's thread.
#[cfg(not(feature = "threads"))]
pub(crate) struct Pool;

#[cfg(not(feature = "threads"))]
impl Pool {
    pub(crate) fn new(_threads: usize) -> Self {
        Self
    }

    pub(crate) fn threads(&self) -> usize {
        1
    }

    pub(crate) fn share(&self, _most: usize, work: &(dyn Fn() + Sync)) {
        work();
    }
}

#[cfg(feature = "threads")]
mod threaded {
    use std::thread::{self, JoinHandle};

    use once_cell::sync::OnceCell;
    use rayon::{ThreadPool, ThreadPoolBuilder};

    /// More threads than this are never started, whatever is asked for.
    const MAX_THREADS: usize = 1024;

    pub(crate) struct Pool {
        /// The caller's own thread is one of them.
        threads: usize,
        /// Threads do not survive `fork`, so only the process that made the pool may touch them.
        process: u32,
        workers: OnceCell<Workers>,
    }

    struct Workers {
        /// `None` if a thread could not start; callers then do the work alone.
        pool: Option<ThreadPool>,
        handles: Vec<JoinHandle<()>>,
    }

    impl Pool {
        /// Starts nothing yet. 0 threads means one for each available core.
        pub(crate) fn new(threads: usize) -> Self {
            let threads = match threads {
                0 => thread::available_parallelism().map_or(1, usize::from),
                threads => threads,
            };
            Self {
                threads: threads.min(MAX_THREADS),
                process: std::process::id(),
                workers: OnceCell::new(),
            }
        }

        pub(crate) fn threads(&self) -> usize {
            self.threads
        }

        /// Runs `work` on the caller's thread and at once on others, `most` in all, and waits for them.
        pub(crate) fn share(&self, most: usize, work: &(dyn Fn() + Sync)) {
            let helpers = most.min(self.threads).saturating_sub(1);
            if helpers > 0
                && self.process == std::process::id()
                && let Some(pool) = &self
                    .workers
                    .get_or_init(|| Workers::start(self.threads - 1))
                    .pool
            {
                pool.in_place_scope(|scope| {
                    (0..helpers).for_each(|_| scope.spawn(|_| work()));
                    work();
                });
            } else {
                work();
            }
        }
    }

    impl Workers {
        fn start(count: usize) -> Self {
            let mut handles = Vec::new();
            let builder = ThreadPoolBuilder::new()
                .num_threads(count)
                .spawn_handler(|worker| {
                    handles.push(
                        thread::Builder::new()
                            .name("werscore".into())
                            .spawn(|| worker.run())?,
                    );
                    Ok(())
                });
            Self {
                pool: builder.build().ok(),
                handles,
            }
        }
    }

    impl Drop for Pool {
        fn drop(&mut self) {
            let Some(workers) = self.workers.take() else {
                return;
            };
            if self.process != std::process::id() {
                // Their locks may be held for ever by threads that this process does not have.
                return std::mem::forget(workers);
            }
            drop(workers.pool);
            for handle in workers.handles {
                let _ = handle.join();
            }
        }
    }
}
