//! Snapshots that one of a program's sessions has decoded, for the others to use.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, Mutex, PoisonError};

use ledgehop_sim::Tick;
use ledgehop_sim::codec::{CodecError, Tree};

const KEPT: usize = 8;

/// A tree, and how many values it holds.
pub(super) type Snapshot = (Arc<Tree>, usize);

/// A setup's number, and a tick in it.
type When = (u32, Tick);
type Recent = Arc<Mutex<VecDeque<(When, Snapshot)>>>;

/// Lets hundreds of bots in one room decode each tick once between them. Clones share it.
#[derive(Clone, Default)]
pub struct Decoded {
    by_room: Option<Arc<Mutex<BTreeMap<u64, Recent>>>>,
    own_room: Option<Recent>,
}

impl Decoded {
    /// The default keeps nothing.
    pub fn shared() -> Self {
        Self { by_room: Some(Arc::default()), own_room: None }
    }

    pub(super) fn enter(&mut self, room: u64) {
        let Some(by_room) = &self.by_room else { return };
        let mut by_room = by_room.lock().unwrap_or_else(PoisonError::into_inner);
        self.own_room = Some(by_room.entry(room).or_default().clone());
    }

    pub(super) fn get_or_decode(
        &self,
        when: When,
        decode: impl FnOnce() -> Result<Tree, CodecError>,
    ) -> Result<Snapshot, CodecError> {
        let mut kept =
            self.own_room.as_ref().map(|kept| kept.lock().unwrap_or_else(PoisonError::into_inner));
        if let Some((_, known)) =
            kept.iter().flat_map(|kept| kept.iter()).find(|(at, _)| *at == when)
        {
            return Ok(known.clone());
        }
        let tree = decode()?;
        let values = tree.extent().0;
        let snapshot = (Arc::new(tree), values);
        if let Some(kept) = &mut kept {
            kept.truncate(KEPT - 1);
            kept.push_front((when, snapshot.clone()));
        }
        Ok(snapshot)
    }
}
