//! Loads the levels that a room moves to, and reloads its level when the files are saved.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Arc;

use ledgehop_core::{LoadError, Rules};
use ledgehop_proto::host::{LevelJob, Setup};

use super::level_cache::LevelCache;
use super::queue::Queue;
use super::watcher::Watcher;
use crate::system::spawn;

type Loaded = Result<Setup, LoadError>;

pub(crate) enum LevelLoader {
    /// With no thread to use, a level loads during the room's turn, and no file is watched.
    InTurn,
    /// Levels load on a thread, while the ticks go on.
    Background { queue: Queue, watcher: Option<Watcher> },
    /// Levels load on a thread, into a cache that a server's rooms share.
    Cached { queue: Arc<Queue>, cache: Arc<LevelCache> },
}

impl LevelLoader {
    /// Gives the job's result, or `None` if the host will be given it through the queue.
    pub(super) fn load(&self, job: LevelJob) -> Option<Loaded> {
        match self {
            Self::InTurn => Some(job.run()),
            Self::Background { queue, .. } => load_on_thread(queue, || job.run()),
            Self::Cached { queue, .. } if !job.is_shared() => load_on_thread(queue, || job.run()),
            Self::Cached { cache, .. } if let Some(setup) = cache.find(&job) => Some(Ok(setup)),
            Self::Cached { queue, cache } => {
                let cache = cache.clone();
                load_on_thread(queue, move || cache.load(job))
            }
        }
    }

    /// Has the host reload `level` when any of `files` is saved, and stops watching any other level.
    pub(super) fn watch(&mut self, rules: Rules, level: String, files: Vec<PathBuf>) {
        match self {
            Self::InTurn => {}
            Self::Background { queue, watcher } => {
                let queue = queue.clone();
                let reload = move |level, read| queue.with_host(|host, _| host.reload(level, read));
                *watcher = Watcher::start(rules, level, files, reload);
            }
            Self::Cached { queue, cache } => {
                *queue = cache.subscribe((rules.name(), level), Queue::clone(queue))
            }
        }
    }
}

/// Gives an error if no thread can be started.
fn load_on_thread(queue: &Queue, load: impl FnOnce() -> Loaded + Send + 'static) -> Option<Loaded> {
    let queue = queue.clone();
    let started = spawn("level loader", move || {
        // Commands wait for the level, so even a panic must give a result.
        let panicked = |_| Err("the game panicked while it loaded the level".into());
        let loaded = catch_unwind(AssertUnwindSafe(load)).unwrap_or_else(panicked);
        queue.with_host(|host, now| host.take_level(now, loaded));
    });
    started.err().map(|error| Err(error.into()))
}
