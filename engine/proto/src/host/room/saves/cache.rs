//! The saves that a room holds in memory, and its traffic with the storage.

use std::collections::{BTreeMap, BTreeSet};

use ledgehop_sim::{PackedSave, Rules, Seconds, Tick};

use super::open_save::{OpenSave, Stamp};
use crate::host::event::{RoomEvent, RoomEvents};
use crate::host::output::Output;
use crate::host::start::HostStart;
use crate::saves::{SaveFault, SaveFaultKind, SaveKey, SaveRecord, SaveTask, SaveWrite, derive};
use crate::wire::saves::{HANDOFF_SAVE_BYTES, LoadedSave};

/// Nobody is seated while a save loads, so after this long the room goes on without that save.
const LOAD_PATIENCE_S: Seconds = 3.0;

pub(super) struct SaveCache {
    rules: Rules,
    room: u64,
    /// The lineages of new saves follow from this, which no client is told.
    lineage_seed: [[u8; 8]; 2],
    /// A save that must not be overwritten is not here.
    open: BTreeMap<SaveKey, OpenSave>,
    /// When each load began.
    loading: BTreeMap<SaveKey, Seconds>,
}

fn ask(task: SaveTask, events: &mut RoomEvents) {
    events.push_back(RoomEvent::Output(Output::Save(task)));
}

impl SaveCache {
    pub(super) fn new(rules: Rules, room: u64, start: HostStart) -> Self {
        let lineage_seed = [start.secret, start.id].map(u64::to_le_bytes);
        Self { rules, room, lineage_seed, open: BTreeMap::new(), loading: BTreeMap::new() }
    }

    /// Takes a save from the last host, unless the rules could not read it.
    pub(super) fn inherit(&mut self, key: SaveKey, save: &LoadedSave, now: Seconds) {
        if save.record.as_ref().is_none_or(|record| self.check(key, &record.value).is_ok()) {
            self.open.insert(key, OpenSave::inherited(save.clone(), now));
        }
    }

    /// The saves with these `keys`, in that order, for as long as they fit in a handoff.
    pub(super) fn hand_off(
        &self,
        keys: impl Iterator<Item = SaveKey>,
    ) -> Vec<(SaveKey, LoadedSave)> {
        let mut seen = BTreeSet::new();
        let mut bytes = 0;
        let saves =
            keys.filter(|key| seen.insert(*key)).map(|key| Some((key, self.open.get(&key)?)));
        let fitting = saves.flatten().take_while(|(_, save)| {
            bytes += save.value().map_or(0, |value| value.bytes().len());
            bytes <= HANDOFF_SAVE_BYTES
        });
        fitting.map(|(key, save)| (key, save.loaded().clone())).collect()
    }

    fn check(&self, key: SaveKey, value: &PackedSave) -> Result<(), String> {
        self.rules.saves.check(key.kind, value)
    }

    pub(super) fn value(&self, key: SaveKey) -> Option<&PackedSave> {
        self.open.get(&key)?.value()
    }

    /// Forgets every save but those with these `keys`.
    pub(super) fn keep_only(&mut self, keys: impl Iterator<Item = SaveKey>) {
        let keys = BTreeSet::from_iter(keys);
        self.open.retain(|key, _| keys.contains(key));
        self.loading.retain(|key, _| keys.contains(key));
    }

    pub(super) fn is_loading(&self) -> bool {
        !self.loading.is_empty()
    }

    /// Asks for a save even if it is in memory, since another room may have changed it.
    pub(super) fn load(&mut self, key: SaveKey, now: Seconds, events: &mut RoomEvents) {
        self.loading.entry(key).or_insert(now);
        ask(SaveTask::Load(key), events);
    }

    /// A load that has taken too long.
    pub(super) fn overdue_load(&self, now: Seconds) -> Option<SaveKey> {
        self.loading.iter().find(|(_, since)| now - **since > LOAD_PATIENCE_S).map(|(key, _)| *key)
    }

    /// Takes the result of a load, and says whether the room was still waiting for it.
    pub(super) fn end_load(
        &mut self,
        key: SaveKey,
        result: Result<Option<SaveRecord>, SaveFault>,
    ) -> Result<bool, SaveFault> {
        if self.loading.remove(&key).is_none() {
            return Ok(false);
        }
        let stored = result.and_then(|stored| {
            let checked = stored.as_ref().map_or(Ok(()), |record| self.check(key, &record.value));
            checked.map(|()| stored).map_err(|why| SaveFaultKind::Unreadable.because(why))
        });
        let stored = stored.inspect_err(|fault| self.close_after(key, fault))?;
        if !self.open.get(&key).is_some_and(|own| own.is_newer_than(stored.as_ref(), self.room)) {
            let parts = [self.lineage_seed.as_flattened(), key.hash.as_bytes()];
            self.open.insert(key, OpenSave::stored(stored, derive("ledgehop lineage", &parts)));
        }
        Ok(true)
    }

    fn close_after(&mut self, key: SaveKey, fault: &SaveFault) {
        if fault.kind.is_final() {
            self.open.remove(&key);
        }
    }

    pub(super) fn note_tick(&mut self, tick: Tick) {
        self.open.values_mut().for_each(|save| save.note_tick(tick));
    }

    /// Takes a value that the rules have stored. Gives a fault if there is one to report.
    pub(super) fn set(
        &mut self,
        key: SaveKey,
        value: &PackedSave,
        term: u64,
        tick: Tick,
    ) -> Option<SaveFault> {
        let save = self.open.get_mut(&key).filter(|save| save.value() != Some(value))?;
        if let Err(why) = self.rules.saves.check(key.kind, value) {
            return save.note_fault().then(|| SaveFaultKind::BadValue.because(why));
        }
        save.set(value.clone(), Stamp { room: self.room, term, tick });
        None
    }

    /// Writes the saves that are due, and any unwritten ones that are `urgent`.
    pub(super) fn write(
        &mut self,
        now: Seconds,
        is_urgent: impl Fn(SaveKey) -> bool,
        events: &mut RoomEvents,
    ) {
        for (&key, save) in &mut self.open {
            if (save.is_due(now) || is_urgent(key))
                && let Some(write) = save.take_write(key, self.rules.name(), now)
            {
                ask(SaveTask::Write(Box::new(write)), events);
            }
        }
    }

    /// Writes every unwritten save, because the room is closing.
    pub(super) fn write_last(&mut self, now: Seconds, events: &mut RoomEvents) {
        let game = self.rules.name();
        for write in self.open.iter_mut().filter_map(|(&key, save)| save.take_write(key, game, now))
        {
            ask(SaveTask::Write(Box::new(SaveWrite { is_last: true, ..write })), events);
        }
    }

    /// Takes the result of a write. Gives a fault if there is one to report.
    pub(super) fn end_write(
        &mut self,
        key: SaveKey,
        result: Result<(), SaveFault>,
        now: Seconds,
    ) -> Option<SaveFault> {
        let save = self.open.get_mut(&key)?;
        save.end_write(result.is_ok(), now);
        let fault = result.err().filter(|fault| save.note_fault() || fault.kind.is_final())?;
        self.close_after(key, &fault);
        Some(fault)
    }
}
