//! The levels that a server's rooms share. Each is loaded once, and watched once.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, Weak};

use ledgehop_core::{Content, LoadError};
use ledgehop_proto::host::{LevelJob, LevelKey, Setup};

use super::queue::Queue;
use super::watcher::Watcher;
use crate::system::lock;

/// A slot is locked while its level loads, so that other rooms wait and do not load it too.
type Slot = Arc<Mutex<Option<Setup>>>;
/// A game's name, and the name or path that a level is read by, which is empty if it has none.
type Source = (&'static str, String);

/// Clients can name only the games' built-in levels, so this grows only by files that the operator
/// names.
#[derive(Default)]
pub(crate) struct LevelCache {
    slots: Mutex<BTreeMap<LevelKey, (LevelJob, Slot)>>,
    watchers: Mutex<BTreeMap<Source, Option<Watcher>>>,
    /// The rooms that are told when each level is saved.
    subscribers: Mutex<BTreeMap<Source, Vec<Weak<Queue>>>>,
}

impl LevelCache {
    fn slot(&self, job: &LevelJob) -> Slot {
        let empty = || (job.with(None), Slot::default());
        lock(&self.slots).entry(job.key()).or_insert_with(empty).1.clone()
    }

    /// The job's result, if the level is loaded already.
    pub(super) fn find(&self, job: &LevelJob) -> Option<Setup> {
        self.slot(job).try_lock().ok()?.clone().filter(|setup| job.is_met_by(setup))
    }

    pub(crate) fn load(self: &Arc<Self>, job: LevelJob) -> Result<Setup, LoadError> {
        let slot = self.slot(&job);
        let mut slot = lock(&slot);
        if let Some(setup) = slot.clone().filter(|setup| job.is_met_by(setup)) {
            return Ok(setup);
        }
        let rules = job.rules();
        let level = job.key().source.unwrap_or_default();
        let setup = job.run()?;
        if !setup.files().is_empty() {
            let cache = Arc::downgrade(self);
            let reload = move |level, read| {
                if let Some(cache) = cache.upgrade() {
                    cache.hand_out((rules.name(), level), read);
                }
            };
            let watch = || Watcher::start(rules, level.clone(), setup.files().into(), reload);
            lock(&self.watchers).entry((rules.name(), level.clone())).or_insert_with(watch);
        }
        Ok(slot.insert(setup).clone())
    }

    /// Has `room` told when a level is saved, for as long as the result is kept.
    pub(super) fn subscribe(&self, source: Source, room: Queue) -> Arc<Queue> {
        let room = Arc::new(room);
        let mut subscribers = lock(&self.subscribers);
        let subscribers = subscribers.entry(source).or_default();
        subscribers.retain(|room| room.strong_count() > 0);
        subscribers.push(Arc::downgrade(&room));
        room
    }

    fn jobs_for(&self, (game, level): &Source, content: &Content) -> Vec<LevelJob> {
        let slots = lock(&self.slots);
        let affected = slots.iter().filter(|(key, (job, _))| {
            job.rules().name() == *game && key.source.as_deref().unwrap_or_default() == level
        });
        affected.map(|(_, (job, _))| job.with(Some(content.clone()))).collect()
    }

    fn hand_out(self: &Arc<Self>, source: Source, read: Result<Content, String>) {
        for job in read.iter().flat_map(|content| self.jobs_for(&source, content)) {
            // A broken save leaves the last good level for new rooms, and each room reports it.
            self.load(job).ok();
        }
        let subscribers = lock(&self.subscribers).get(&source).cloned().unwrap_or_default();
        for room in subscribers.iter().filter_map(Weak::upgrade) {
            let (level, read) = (source.1.clone(), read.clone());
            room.with_host(|host, _| host.reload(level, read));
        }
    }
}
