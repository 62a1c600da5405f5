//! A few threads that run many rooms, each when it is due.
//!
//! The first worker does nearly all of it, since one thread that wakes once for many rooms is the
//! cheapest. The others take what it leaves overdue, so load spreads and a slow room holds up only
//! its own worker.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Duration;

use ledgehop_core::Seconds;
use ledgehop_sim::clock::STEP_S;

use super::load::LoadMeter;
use crate::Error;
use crate::sockets::DatagramBatch;
use crate::system::{lock, now, spawn, until};

/// Workers wake only at multiples of this time, and so find several rooms due. Most rooms' ticks fall on
/// one, since every room's clock counts from the same instant.
const GRID_S: Seconds = STEP_S / 8.0;
/// A time this far past a multiple of the grid is on it, but for rounding.
const ROUNDING_S: Seconds = 2e-6;
/// A worker sends its rooms' batched datagrams when it has no turn due, or after this long.
const BATCH_S: Seconds = 0.001;
/// How overdue a job must be for the first, the second and any other worker to take it.
const PATIENCE_S: [Seconds; 3] = [0.0, 0.004, 0.008];
/// A job whose last turn took longer than this is left alone by the first workers.
const SLOW_S: Seconds = 0.02;
const QUICK_WORKERS: usize = 2;
const MOST_OTHER_WORKERS: usize = 30;

pub(super) type JobId = u64;

pub(super) enum Next {
    At(Seconds),
    /// The job needs no turn until it is woken.
    Idle,
    Done,
}

pub(super) trait Job: Send {
    fn turn(&mut self) -> Next;

    /// The factor by which the job's cost may soon rise.
    fn expected_growth(&self, _now: Seconds) -> f64 {
        1.0
    }
}

enum JobProgress {
    Waiting { job: Box<dyn Job>, due_us: Option<u64> },
    Running { worker: usize, since: Seconds, was_woken: bool },
}

struct Entry {
    progress: JobProgress,
    is_slow: bool,
}

struct Jobs {
    entries: BTreeMap<JobId, Entry>,
    /// When each waiting job is due, in microseconds.
    schedule: BTreeSet<(u64, JobId)>,
    is_stopping: bool,
    load: LoadMeter,
}

impl Jobs {
    /// The job that is due first, among the quick ones or among all.
    fn first(&self, only_quick: bool) -> Option<(u64, JobId)> {
        let is_slow = |id| self.entries.get(id).is_some_and(|entry| entry.is_slow);
        self.schedule.iter().find(|(_, id)| !(only_quick && is_slow(id))).copied()
    }

    /// True if some worker may be asleep until later than `due`.
    fn put(&mut self, id: JobId, job: Box<dyn Job>, due: Option<Seconds>, is_slow: bool) -> bool {
        let due_us = due.map(|due| (due * 1e6).ceil() as u64);
        self.entries.insert(id, Entry { progress: JobProgress::Waiting { job, due_us }, is_slow });
        let Some(due_us) = due_us else { return false };
        self.schedule.insert((due_us, id));
        self.first(!is_slow) == Some((due_us, id))
    }

    /// Takes out a job that is waiting.
    fn take(&mut self, id: JobId) -> Option<(Box<dyn Job>, bool)> {
        let Entry { progress: JobProgress::Waiting { job, due_us }, is_slow } =
            self.entries.remove(&id)?
        else {
            return None;
        };
        if let Some(due_us) = due_us {
            self.schedule.remove(&(due_us, id));
        }
        Some((job, is_slow))
    }
}

/// The datagrams that a worker's last few turns have made.
struct WorkerBatch {
    datagrams: DatagramBatch,
    /// When the first of those turns began.
    since: Seconds,
}

impl WorkerBatch {
    fn open() -> Self {
        Self { datagrams: DatagramBatch::open(), since: now() }
    }

    /// Call it before each turn. It sends the batch first if the batch is old, or the turn is likely to be slow.
    fn begin_turn(&mut self, now: Seconds, is_slow: bool) {
        if is_slow || now > self.since + BATCH_S {
            self.datagrams.send();
        }
        if self.datagrams.is_empty() {
            self.since = now;
        }
    }
}

pub(super) struct Pool {
    state: Mutex<Jobs>,
    changed: Condvar,
}

impl Pool {
    pub(super) fn start() -> Result<Arc<Self>, Error> {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let load = LoadMeter::new(cores.min(MOST_OTHER_WORKERS), now());
        let jobs =
            Jobs { entries: BTreeMap::new(), schedule: BTreeSet::new(), is_stopping: false, load };
        let pool = Arc::new(Self { state: Mutex::new(jobs), changed: Condvar::new() });
        for worker in 0..QUICK_WORKERS + cores.clamp(2, MOST_OTHER_WORKERS) {
            pool.start_worker(worker)?;
        }
        Ok(pool)
    }

    fn start_worker(self: &Arc<Self>, worker: usize) -> Result<(), Error> {
        let pool = self.clone();
        let run = move || {
            let mut batch = WorkerBatch::open();
            while pool.work(worker, &mut batch).is_some() {}
        };
        spawn(format!("worker-{worker}"), run).map(drop)
    }

    /// Adds a job, which is due at once.
    pub(super) fn add(&self, id: JobId, job: Box<dyn Job>) {
        lock(&self.state).put(id, job, Some(now()), false);
        self.changed.notify_all();
    }

    /// Makes a job due now, or if it is running, as soon as its turn is over.
    pub(super) fn wake(&self, id: JobId) {
        let mut state = lock(&self.state);
        if let Some(Entry { progress: JobProgress::Running { was_woken, .. }, .. }) =
            state.entries.get_mut(&id)
        {
            *was_woken = true;
        } else if let Some((job, is_slow)) = state.take(id)
            && state.put(id, job, Some(now()), is_slow)
        {
            self.changed.notify_all();
        }
    }

    /// Runs one job's turn. `None` if this worker should stop.
    fn work(&self, worker: usize, batch: &mut WorkerBatch) -> Option<()> {
        let (id, mut job, is_slow) = self.wait_for_job(worker, &batch.datagrams)?;
        let started = now();
        batch.begin_turn(started, is_slow);
        let next = job.turn();
        let ended = now();
        let growth = job.expected_growth(ended);
        let mut state = lock(&self.state);
        // If the job has been given up on, another worker has taken this one's place.
        let entry = state.entries.remove(&id)?;
        state.load.end_turn(ended - started, growth);
        let due = match next {
            Next::Done => {
                drop(state);
                return Some(());
            }
            _ if matches!(entry.progress, JobProgress::Running { was_woken: true, .. }) => {
                Some(ended)
            }
            Next::At(time) => Some(time),
            Next::Idle => None,
        };
        if state.put(id, job, due, ended - started > SLOW_S) {
            self.changed.notify_all();
        }
        Some(())
    }

    /// Also gives whether the job is a slow one.
    fn wait_for_job(
        &self,
        worker: usize,
        batch: &DatagramBatch,
    ) -> Option<(JobId, Box<dyn Job>, bool)> {
        let patience_s = PATIENCE_S[worker.min(PATIENCE_S.len() - 1)];
        let mut state = lock(&self.state);
        while !state.is_stopping {
            let first = state.first(worker < QUICK_WORKERS);
            let first = first.map(|(due_us, id)| (due_us as f64 / 1e6 + patience_s, id));
            let since = now();
            if let Some((due, id)) = first.filter(|(due, _)| *due <= since + 1e-6) {
                let (job, is_slow) = state.take(id)?;
                state.load.start_turn((!is_slow).then_some(since - due + patience_s));
                let progress = JobProgress::Running { worker, since, was_woken: false };
                state.entries.insert(id, Entry { progress, is_slow });
                return Some((id, job, is_slow));
            }
            if !batch.is_empty() {
                drop(state);
                batch.send();
                state = lock(&self.state);
                continue;
            }
            let wake_at =
                first.map(|(due, _)| (((due - ROUNDING_S) / GRID_S).ceil() * GRID_S).max(due));
            let slept = self.changed.wait_timeout(state, wake_at.map_or(Duration::MAX, until));
            (state, _) = slept.unwrap_or_else(PoisonError::into_inner);
        }
        None
    }

    /// Whether the workers have had no time to spare, since this was last called.
    pub(super) fn take_is_at_limit(&self) -> bool {
        lock(&self.state).load.take_is_at_limit(now())
    }

    /// How long the most overdue of the quick jobs has been left waiting.
    pub(super) fn lateness_s(&self) -> Seconds {
        let first = lock(&self.state).first(true);
        first.map_or(0.0, |(due_us, _)| (now() - due_us as f64 / 1e6).max(0.0))
    }

    /// Gives up on the jobs whose turns have lasted for `longest_s`, and replaces their workers,
    /// since a thread cannot be stopped.
    pub(super) fn give_up_on_stuck(self: &Arc<Self>, longest_s: Seconds) -> Vec<JobId> {
        let mut state = lock(&self.state);
        let stuck_worker = |entry: &Entry| match entry.progress {
            JobProgress::Running { worker, since, .. } if now() - since > longest_s => Some(worker),
            _ => None,
        };
        let mut stuck = Vec::new();
        for (id, entry) in state.entries.extract_if(.., |_, entry| stuck_worker(entry).is_some()) {
            if let Some(Err(error)) = stuck_worker(&entry).map(|worker| self.start_worker(worker)) {
                tracing::error!("a worker is not replaced: {error}");
            }
            stuck.push(id);
        }
        stuck.iter().for_each(|_| state.load.end_turn(longest_s, 1.0));
        stuck
    }

    /// Waits for at most `patience_s` until every job is done, and lets the workers go.
    pub(super) fn stop(&self, patience_s: Seconds) {
        let deadline = now() + patience_s;
        while !lock(&self.state).entries.is_empty() && now() < deadline {
            std::thread::sleep(Duration::from_secs_f64(GRID_S));
        }
        lock(&self.state).is_stopping = true;
        self.changed.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use crossbeam_channel::{Receiver, Sender};

    use super::*;

    const PATIENCE: Duration = Duration::from_secs(30);

    /// Reports each turn, and then hangs until `release` is dropped.
    struct Probe {
        turns: Sender<()>,
        release: Receiver<()>,
    }

    impl Job for Probe {
        fn turn(&mut self) -> Next {
            self.turns.send(()).ok();
            self.release.recv().ok();
            Next::Idle
        }
    }

    fn add_probe(pool: &Pool, id: JobId) -> (Receiver<()>, Sender<()>) {
        let (turns, reports) = crossbeam_channel::unbounded();
        let (hold, release) = crossbeam_channel::bounded(0);
        pool.add(id, Box::new(Probe { turns, release }));
        reports.recv_timeout(PATIENCE).unwrap();
        (reports, hold)
    }

    #[test]
    fn jobs_that_hang_hold_up_no_other_and_their_workers_are_replaced() {
        let pool = Pool::start().unwrap();
        let mut holds = Vec::new();
        for id in 1..=2 * (QUICK_WORKERS + MOST_OTHER_WORKERS) as u64 {
            holds.push(add_probe(&pool, id).1);
            assert!(pool.give_up_on_stuck(0.0).contains(&id));
        }
        holds.push(add_probe(&pool, 99).1);
        let (reports, _) = add_probe(&pool, 0);
        pool.wake(0);
        reports.recv_timeout(PATIENCE).unwrap();
        pool.stop(0.0);
    }

    #[test]
    fn a_job_that_is_woken_during_its_turn_gets_another() {
        let pool = Pool::start().unwrap();
        let (reports, hold) = add_probe(&pool, 0);
        pool.wake(0);
        drop(hold);
        reports.recv_timeout(PATIENCE).unwrap();
        pool.stop(0.0);
    }
}
