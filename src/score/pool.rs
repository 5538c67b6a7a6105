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

impl Pool {
    /// What `make` gives for each of `items`, or the error of the first at fault.
    pub(crate) fn map<T: Sync, U: Send + Sync>(
        &self,
        items: &[T],
        make: impl Fn(&T) -> crate::Result<U> + Sync,
    ) -> crate::Result<Vec<U>> {
        use std::sync::OnceLock;
        use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

        let results = crate::memory::collect(items.iter().map(|_| OnceLock::new()))?;
        let next = AtomicUsize::new(0);
        self.share(items.len(), &|| {
            while let at = next.fetch_add(1, Relaxed)
                && at < items.len()
            {
                // Items are taken in order, so all before a fault are done or in hand.
                if results[at].get_or_init(|| make(&items[at])).is_err() {
                    next.store(items.len(), Relaxed);
                }
            }
        });
        results
            .into_iter()
            .map_while(OnceLock::into_inner)
            .collect()
    }
}

#[cfg(feature = "threads")]
mod threaded {
    use std::thread::{self, JoinHandle};

    use once_cell::sync::OnceCell;
    use rayon::{ThreadPool, ThreadPoolBuilder};

    /// More threads than this are never started, whatever is asked for.
    const MAX_THREADS: usize = 1024;
    /// The address space that a thread may take as it starts: its stack, and twice the 64 MiB of a
    /// glibc arena. If its first small allocations find none left, the process aborts.
    const THREAD_BYTES: usize = 132 << 20;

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
        /// Starts as many of `most` as there is room for.
        fn start(most: usize) -> Self {
            let mut handles = Vec::new();
            // The caller keeps as much room as one of them.
            let count = room_for(most + 1).saturating_sub(1);
            if count == 0 {
                return Self {
                    pool: None,
                    handles,
                };
            }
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
            let pool = builder.build().ok();
            if pool.is_none() {
                // Those that did start are told to end, and hold their stacks until they are joined.
                join(std::mem::take(&mut handles));
            }
            Self { pool, handles }
        }
    }

    /// How many of `threads` the address space can hold. The memory is never written to.
    fn room_for(threads: usize) -> usize {
        let mut rooms = Vec::with_capacity(threads);
        while rooms.len() < threads {
            let mut room = Vec::<u8>::new();
            if room.try_reserve_exact(THREAD_BYTES).is_err() {
                break;
            }
            rooms.push(room);
        }
        std::hint::black_box(&rooms).len()
    }

    fn join(handles: Vec<JoinHandle<()>>) {
        for handle in handles {
            let _ = handle.join();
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
            join(workers.handles);
        }
    }
}
