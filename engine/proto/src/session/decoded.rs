//! What one of a program's sessions has worked out, for the others to use.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, Mutex, PoisonError};

use ledgehop_sim::codec::{CodecError, Tree};
use ledgehop_sim::rules::Loaded;
use ledgehop_sim::{Config, LoadError, Tick};

use super::stepped::Stepped;

/// How many results are cached, which is about two seconds of updates. A bot that is further behind
/// misses the cache and decodes each update itself, which puts it further behind still.
const KEPT: usize = 64;

/// A tree, and how many values it holds.
pub(super) type Snapshot = (Arc<Tree>, usize);

/// A setup's number, and a tick in it.
type When = (u32, Tick);
type Recent<K, T> = Mutex<VecDeque<(K, T)>>;
type ByRoom = Mutex<BTreeMap<u64, Arc<RoomShare>>>;

#[derive(Default)]
struct RoomShare {
    games: Recent<Config, Arc<dyn Loaded>>,
    snapshots: Recent<When, Snapshot>,
    stepped: Recent<When, Arc<Stepped>>,
}

/// Lets hundreds of bots in one room load each level and follow each tick once between them. Clones
/// share it.
#[derive(Clone, Default)]
pub struct SharedDecoding {
    by_room: Option<Arc<ByRoom>>,
    own_room: Option<Arc<RoomShare>>,
}

impl SharedDecoding {
    /// The default keeps nothing.
    pub fn shared() -> Self {
        Self { by_room: Some(Arc::default()), own_room: None }
    }

    /// Whether it belongs to the bots of a load test.
    pub(super) fn is_shared(&self) -> bool {
        self.by_room.is_some()
    }

    /// With no `room`, this session shares nothing.
    pub(super) fn enter(&mut self, room: Option<u64>) {
        self.own_room = self.by_room.as_ref().zip(room).map(|(by_room, room)| {
            by_room.lock().unwrap_or_else(PoisonError::into_inner).entry(room).or_default().clone()
        });
    }

    pub(super) fn get_or_load(
        &self,
        config: &Config,
        load: impl FnOnce() -> Result<Arc<dyn Loaded>, LoadError>,
    ) -> Result<Arc<dyn Loaded>, LoadError> {
        get_or_make(self.own_room.as_ref().map(|room| &room.games), config.clone(), load)
    }

    pub(super) fn get_or_decode(
        &self,
        when: When,
        decode: impl FnOnce() -> Result<Tree, CodecError>,
    ) -> Result<Snapshot, CodecError> {
        get_or_make(self.own_room.as_ref().map(|room| &room.snapshots), when, || {
            let tree = decode()?;
            let values = tree.extent().0;
            Ok((Arc::new(tree), values))
        })
    }

    pub(super) fn get_or_step(
        &self,
        when: When,
        step: impl FnOnce() -> Result<Stepped, CodecError>,
    ) -> Result<Arc<Stepped>, CodecError> {
        get_or_make(self.own_room.as_ref().map(|room| &room.stepped), when, || step().map(Arc::new))
    }
}

fn get_or_make<K: PartialEq, T: Clone, E>(
    recent: Option<&Recent<K, T>>,
    key: K,
    make: impl FnOnce() -> Result<T, E>,
) -> Result<T, E> {
    let Some(recent) = recent else { return make() };
    let mut recent = recent.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, known)) = recent.iter().find(|(known, _)| *known == key) {
        return Ok(known.clone());
    }
    let made = make()?;
    recent.truncate(KEPT - 1);
    recent.push_front((key, made.clone()));
    Ok(made)
}
