//! Shares a batch's work between threads, and stops it for Ctrl-C.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use pyo3::exceptions::PyOSError;
use pyo3::{PyResult, Python};
use rayon_core::{Scope, ThreadPool, ThreadPoolBuilder};

/// Looking for signals takes the interpreter's lock, so a short call never does.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);
/// The caller waits this long for the others before it sleeps, since waking takes a tenth of a step.
const BUSY_WAIT: Duration = Duration::from_micros(200);
/// A job is at most this many environments.
const MOST_AT_ONCE: usize = 8;

/// Runs Python's signal handlers now and then, during work that has released the interpreter.
pub(crate) struct Interrupts {
    checked_at: Instant,
}

impl Interrupts {
    pub(crate) fn new() -> Self {
        Self { checked_at: Instant::now() }
    }

    pub(crate) fn check(&mut self) -> PyResult<()> {
        if self.checked_at.elapsed() < SIGNAL_INTERVAL {
            return Ok(());
        }
        self.checked_at = Instant::now();
        Python::attach(|py| py.check_signals())
    }
}

pub(crate) struct Workers {
    /// The calling thread is one of them.
    threads: usize,
    /// The others, and the process that started them.
    pool: Option<(ThreadPool, u32)>,
}

impl Workers {
    pub(crate) fn new(threads: usize) -> Self {
        Self { threads: threads.max(1), pool: None }
    }

    /// How many of `count` environments make one job.
    pub(crate) fn share_of(&self, count: usize) -> usize {
        (count / (self.threads * MOST_AT_ONCE)).clamp(1, MOST_AT_ONCE)
    }

    /// Does `work` on every job, or stops at the first error.
    pub(crate) fn run<T: Send>(
        &mut self,
        jobs: Vec<T>,
        work: impl Fn(T) -> PyResult<()> + Sync,
    ) -> PyResult<()> {
        let helpers = self.threads.min(jobs.len()).saturating_sub(1);
        let queue = Mutex::new(jobs.into_iter());
        let failure = OnceLock::new();
        // The caller starts at one end and the others at the other. With two threads, a job then
        // usually stays on the core whose cache holds it.
        let drain = |mut interrupts: Option<Interrupts>| {
            while failure.get().is_none() {
                let mut queue = queue.lock().unwrap_or_else(PoisonError::into_inner);
                let next = if interrupts.is_some() { queue.next() } else { queue.next_back() };
                drop(queue);
                let Some(job) = next else { return };
                let done = work(job);
                if let Err(error) =
                    done.and_then(|()| interrupts.as_mut().map_or(Ok(()), Interrupts::check))
                {
                    failure.get_or_init(|| error);
                }
            }
        };
        if helpers == 0 {
            drain(Some(Interrupts::new()));
        } else {
            let working = AtomicUsize::new(helpers);
            let help = |_: &Scope| {
                drain(None);
                working.fetch_sub(1, Ordering::Relaxed);
            };
            self.pool()?.in_place_scope(|scope| {
                (0..helpers).for_each(|_| scope.spawn(help));
                drain(Some(Interrupts::new()));
                let until = Instant::now() + BUSY_WAIT;
                while working.load(Ordering::Relaxed) > 0 && Instant::now() < until {
                    std::thread::yield_now();
                }
            });
        }
        failure.into_inner().map_or(Ok(()), Err)
    }

    fn pool(&mut self) -> PyResult<&ThreadPool> {
        let process = std::process::id();
        // A forked process has the pool but not its threads, so it can neither use nor drop it.
        std::mem::forget(self.pool.take_if(|(_, owner)| *owner != process));
        let pool = match self.pool.take() {
            Some((pool, _)) => pool,
            None => ThreadPoolBuilder::new()
                .num_threads(self.threads - 1)
                .thread_name(|at| format!("ledgehop-{at}"))
                .build()
                .map_err(|why| PyOSError::new_err(format!("cannot start threads: {why}")))?,
        };
        Ok(&self.pool.insert((pool, process)).0)
    }
}
