//! The levels that a server's rooms share. Each is loaded once, and watched once.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, Weak};

use ledgehop_core::{Content, LoadError};
use ledgehop_proto::host::{LevelJob, LevelKey, Setup};

use crate::queue::{Order, Queue};
use crate::room::watcher::Watcher;
use crate::system::lock;

/// It is locked while its level loads, so that other rooms wait and do not load it too.
type Slot = Arc<Mutex<Option<Setup>>>;

/// Only the operator names files, so the games' own lists and the operator bound it.
#[derive(Default)]
pub(crate) struct Shelf {
    slots: Mutex<BTreeMap<LevelKey, (LevelJob, Slot)>>,
    /// Both by what a level is read by.
    watchers: Mutex<BTreeMap<String, Option<Watcher>>>,
    readers: Mutex<BTreeMap<String, Vec<Weak<Queue>>>>,
}

impl Shelf {
    fn slot(&self, job: &LevelJob) -> Slot {
        let empty = || (job.with(None), Slot::default());
        lock(&self.slots).entry(job.key()).or_insert_with(empty).1.clone()
    }

    /// The job's result, if that takes no time.
    pub(crate) fn find(&self, job: &LevelJob) -> Option<Setup> {
        self.slot(job).try_lock().ok()?.clone().filter(|setup| job.is_met_by(setup))
    }

    pub(crate) fn load(self: &Arc<Self>, job: LevelJob) -> Result<Setup, LoadError> {
        let slot = self.slot(&job);
        let mut slot = lock(&slot);
        if let Some(setup) = slot.clone().filter(|setup| job.is_met_by(setup)) {
            return Ok(setup);
        }
        let rules = job.rules();
        let source = job.key().source;
        let setup = job.run()?;
        if let Some(source) = source.filter(|_| !setup.files().is_empty()) {
            let shelf = Arc::downgrade(self);
            let reload = move |level, read| {
                if let Some(shelf) = shelf.upgrade() {
                    shelf.hand_out(level, read);
                }
            };
            let watch = || Watcher::start(rules, source.clone(), setup.files().into(), reload);
            lock(&self.watchers).entry(source.clone()).or_insert_with(watch);
        }
        Ok(slot.insert(setup).clone())
    }

    fn jobs_for(&self, level: &str, content: &Content) -> Vec<LevelJob> {
        let slots = lock(&self.slots);
        let affected = slots.iter().filter(|(key, _)| key.source.as_deref() == Some(level));
        affected.map(|(_, (job, _))| job.with(Some(content.clone()))).collect()
    }

    fn hand_out(self: &Arc<Self>, level: String, read: Result<Content, String>) {
        for job in read.iter().flat_map(|content| self.jobs_for(&level, content)) {
            // A broken save leaves the last good level for new rooms, and each room reports it.
            self.load(job).ok();
        }
        let readers = lock(&self.readers).get(&level).cloned().unwrap_or_default();
        for room in readers.iter().filter_map(Weak::upgrade) {
            room.order(Order::Reload { level: level.clone(), read: read.clone() });
        }
    }
}

/// One room's use of the shelf.
pub(crate) struct Reader {
    shelf: Arc<Shelf>,
    /// The room is told of saves for as long as this is kept.
    room: Arc<Queue>,
}

impl Reader {
    pub(crate) fn new(shelf: Arc<Shelf>, room: Queue) -> Self {
        Self { shelf, room: Arc::new(room) }
    }

    pub(crate) fn shelf(&self) -> Arc<Shelf> {
        self.shelf.clone()
    }

    /// Has the room told when `level` is saved, and no longer when any other is.
    pub(crate) fn follow(&mut self, level: &str) {
        self.room = Arc::new(Queue::clone(&self.room));
        let mut readers = lock(&self.shelf.readers);
        let readers = readers.entry(level.into()).or_default();
        readers.retain(|room| room.strong_count() > 0);
        readers.push(Arc::downgrade(&self.room));
    }
}
