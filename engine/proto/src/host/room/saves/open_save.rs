//! One save that a room has loaded: its latest value, and when that is written.

use ledgehop_sim::{Digest, PackedSave, Seconds, Tick, limits};

use crate::saves::{SaveKey, SaveRecord, SaveWrite};
use crate::wire::saves::LoadedSave;

/// A write that has failed is tried again after this long.
const RETRY_S: Seconds = 10.0;

/// Where and when the rules store a value.
#[derive(Clone, Copy)]
pub(super) struct Stamp {
    pub(super) room: u64,
    pub(super) term: u64,
    pub(super) tick: Tick,
}

pub(super) struct OpenSave {
    loaded: LoadedSave,
    /// When the latest value is to be written, unless it has been given to the storage.
    due_at: Option<Seconds>,
    written_at: Seconds,
    unanswered_writes: u32,
    /// Whether a fault has been reported since the last write that succeeded.
    has_reported: bool,
}

impl OpenSave {
    /// A save as the storage has it. One that does not exist yet gets `new_lineage`.
    pub(super) fn stored(record: Option<SaveRecord>, new_lineage: Digest) -> Self {
        let lineage = record.as_ref().map_or(new_lineage, |record| record.lineage);
        let loaded_revision = record.as_ref().map_or(0, |record| record.revision);
        Self::new(LoadedSave { lineage, loaded_revision, first_tick: None, record }, None)
    }

    /// A save from the last host, which this host's storage has yet to be given.
    pub(super) fn inherited(loaded: LoadedSave, now: Seconds) -> Self {
        let due_at = loaded.record.is_some().then_some(now);
        Self::new(loaded, due_at)
    }

    fn new(loaded: LoadedSave, due_at: Option<Seconds>) -> Self {
        let written_at = Seconds::NEG_INFINITY;
        Self { loaded, due_at, written_at, unanswered_writes: 0, has_reported: false }
    }

    pub(super) fn loaded(&self) -> &LoadedSave {
        &self.loaded
    }

    pub(super) fn value(&self) -> Option<&PackedSave> {
        self.loaded.record.as_ref().map(|record| &record.value)
    }

    /// Whether a player who comes back to `room` should have this copy, and not the `stored` one.
    pub(super) fn is_newer_than(&self, stored: Option<&SaveRecord>, room: u64) -> bool {
        let Some(own) = &self.loaded.record else { return false };
        match stored {
            Some(stored) => stored.room == room || stored.revision <= own.revision,
            // If the storage has had this value, somebody has deleted the save on purpose.
            None => self.due_at.is_some() || self.unanswered_writes > 0,
        }
    }

    /// Starts counting its time in play, if that has not started.
    pub(super) fn note_tick(&mut self, tick: Tick) {
        self.loaded.first_tick.get_or_insert(tick);
    }

    pub(super) fn set(&mut self, value: PackedSave, stamp: Stamp) {
        let Stamp { room, term, tick } = stamp;
        let LoadedSave { lineage, loaded_revision, first_tick, record } = &mut self.loaded;
        let played = tick.saturating_sub(*first_tick.get_or_insert(tick));
        let last = record.as_ref().map_or(0, |record| record.revision);
        let revision = loaded_revision.saturating_add(played).max(last).saturating_add(1);
        *record = Some(SaveRecord { lineage: *lineage, room, term, revision, value });
        self.due_at = Some(self.written_at + limits::SAVE_INTERVAL_S);
    }

    /// Whether it is time to write. A slow storage gets the latest value once it has answered.
    pub(super) fn is_due(&self, now: Seconds) -> bool {
        self.unanswered_writes == 0 && self.due_at.is_some_and(|at| at <= now)
    }

    /// The write of the latest value, unless the storage has been given that.
    pub(super) fn take_write(
        &mut self,
        key: SaveKey,
        game: &'static str,
        now: Seconds,
    ) -> Option<SaveWrite> {
        self.due_at.take()?;
        let record = self.loaded.record.clone()?;
        self.written_at = now;
        self.unanswered_writes += 1;
        let loaded_revision = self.loaded.loaded_revision;
        Some(SaveWrite { key, game, loaded_revision, record, is_last: false })
    }

    pub(super) fn end_write(&mut self, has_succeeded: bool, now: Seconds) {
        self.unanswered_writes = self.unanswered_writes.saturating_sub(1);
        if has_succeeded {
            self.has_reported = false;
        } else {
            self.due_at.get_or_insert(now + RETRY_S);
        }
    }

    /// Notes a fault, and says whether it is the first since the last write that succeeded.
    pub(super) fn note_fault(&mut self) -> bool {
        !std::mem::replace(&mut self.has_reported, true)
    }
}
