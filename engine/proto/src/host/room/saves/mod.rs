//! A room's saves: loading them as people come, giving them to the rules, and having what the rules
//! store written. It touches no file, and asks the loop around the host to.

mod cache;
mod founder;
mod open_save;
mod owners;
#[cfg(test)]
mod tests;

use cache::SaveCache;
use founder::Founder;
use ledgehop_sim::save::{SaveKind, SaveOwner, SaveSet};
use ledgehop_sim::{ClientId, Event, Frame, Rules, Seconds, Tick, printable};
use owners::SaveOwners;

use crate::host::event::{RoomEvent, RoomEvents};
use crate::host::start::{HostStart, RoomSaveOwner};
use crate::saves::{SaveFault, SaveFaultKind, SaveHostId, SaveIdentity, SaveKey, SaveResult};
use crate::wire::saves::SavesHandoff;

/// How the room's own save stands.
enum RoomSave {
    /// It will be that of the first player to enter.
    AwaitsFounder,
    /// It is being kept, or there is none to keep.
    Settled,
    /// It is not being kept, and each newcomer is told why.
    NotKept(&'static str),
}

/// Someone who has just been let in, and has a seat.
pub(super) struct Newcomer {
    pub(super) client: ClientId,
    pub(super) identity: Option<SaveIdentity>,
    /// How many players it has or may add.
    pub(super) places: usize,
    pub(super) is_bot: bool,
}

pub(super) struct RoomSaves {
    rules: Rules,
    host: SaveHostId,
    room_save: RoomSave,
    /// Set if the room's save belongs to one of its players.
    founder: Option<Founder>,
    owners: SaveOwners,
    cache: SaveCache,
    /// See [`SaveRecord::term`](crate::saves::SaveRecord::term).
    term: u64,
    /// The last tick that has run.
    tick: Tick,
}

impl RoomSaves {
    /// `None` unless the game has saves, and the host a storage for them.
    pub(super) fn open(rules: Rules, start: HostStart, events: &mut RoomEvents) -> Option<Self> {
        let (host, room_owner) = start.saves.filter(|_| rules.saves.any())?;
        let mut saves = Self {
            rules,
            host,
            room_save: RoomSave::Settled,
            founder: None,
            owners: SaveOwners::new(&rules),
            cache: SaveCache::new(rules, start.id, start),
            term: 0,
            tick: start.first_tick,
        };
        match room_owner {
            _ if !rules.saves.has(SaveKind::Room) => {}
            RoomSaveOwner::Founder => saves.room_save = RoomSave::AwaitsFounder,
            RoomSaveOwner::Host => {
                saves.load_room(SaveKey::only_room(rules.name(), host), start.now, events);
            }
        }
        Some(saves)
    }

    /// Goes on with the saves of the last host of the room `room`, from `start.first_tick`.
    pub(super) fn inherit(
        rules: Rules,
        handoff: &SavesHandoff,
        room: u64,
        start: HostStart,
        is_here: impl Fn(ClientId) -> bool,
        events: &mut RoomEvents,
    ) -> Self {
        let founder = handoff.founder.map(|founder| Founder::inherit(founder, &is_here));
        let owners = SaveOwners::inherit(&rules, &handoff.owners, is_here);
        let mut cache = SaveCache::new(rules, room, start);
        for (key, save) in &handoff.saves {
            cache.inherit(*key, save, start.now);
        }
        cache.keep_only(owners.keys());
        let SavesHandoff { host, term, .. } = *handoff;
        let (room_save, tick) = (RoomSave::Settled, start.first_tick);
        let mut saves = Self { rules, host, room_save, founder, owners, cache, term, tick };
        saves.begin_term();
        saves.give(SaveOwner::Room, events);
        saves
    }

    pub(super) fn hand_off(&self) -> SavesHandoff {
        let saves = self.cache.hand_off(self.owners.keys());
        let (owners, founder) =
            (self.owners.hand_off(), self.founder.as_ref().map(Founder::hand_off));
        SavesHandoff { host: self.host, term: self.term, owners, saves, founder }
    }

    /// Notes that a client has chosen this host, whose saves then outrank those of any rival host.
    pub(super) fn begin_term(&mut self) {
        self.term = self.term.saturating_add(1).max(self.tick);
    }

    pub(super) fn is_loading(&self) -> bool {
        self.cache.is_loading()
    }

    /// The clients whose players have the saves of this identity.
    pub(super) fn holders_of(&self, identity: SaveIdentity) -> impl Iterator<Item = ClientId> {
        self.owners.holders_of(identity).map(|(client, _)| client)
    }

    fn is_founder_absent(&self) -> bool {
        self.founder.as_ref().is_some_and(Founder::is_absent)
    }

    fn load_room(&mut self, key: SaveKey, now: Seconds, events: &mut RoomEvents) {
        self.owners.set_room(key);
        self.cache.load(key, now, events);
    }

    /// Starts to load a newcomer's saves. Gives what the newcomer should be told.
    pub(super) fn add_client(
        &mut self,
        newcomer: &Newcomer,
        now: Seconds,
        events: &mut RoomEvents,
    ) -> Vec<String> {
        let Newcomer { client, identity, places, is_bot } = *newcomer;
        let mut notices = Vec::new();
        if let Some(founder) = &mut self.founder {
            founder.note_arrival(client, identity);
        }
        match self.room_save {
            RoomSave::AwaitsFounder if let Some(founder) = identity => {
                self.room_save = RoomSave::Settled;
                self.founder = Some(Founder::new(client, founder));
                self.load_room(SaveKey::founded_room(self.rules.name(), founder), now, events);
            }
            RoomSave::AwaitsFounder => self.room_save = RoomSave::NotKept(NO_FOUNDER),
            RoomSave::NotKept(why) => notices.push(not_saved(ROOMS_PROGRESS, why)),
            RoomSave::Settled if self.is_founder_absent() => {
                notices.push(not_saved(ROOMS_PROGRESS, FOUNDER_LEFT));
            }
            RoomSave::Settled => {}
        }
        if let Some(identity) = identity {
            let (window, keys) = self.owners.add_client(client, identity, places);
            keys.into_iter().for_each(|key| self.cache.load(key, now, events));
            notices.extend((window > 0).then(|| SECOND_WINDOW.into()));
        } else if !is_bot && self.rules.saves.has(SaveKind::Player) {
            notices.push(not_saved(YOUR_PROGRESS, "your game has no secret to be known by"));
        }
        notices
    }

    /// Writes at once what a client's players and the room have yet to store.
    pub(super) fn remove_client(
        &mut self,
        client: ClientId,
        now: Seconds,
        events: &mut RoomEvents,
    ) {
        if let Some(founder) = &mut self.founder {
            founder.note_departure(client);
        }
        let keys = self.owners.remove_client(client);
        self.cache.write(now, |key| key.kind == SaveKind::Room || keys.contains(&key), events);
        self.cache.keep_only(self.owners.keys());
    }

    /// Gives the rules the saves that they need after `event`.
    pub(super) fn on_room_event(&self, event: &RoomEvent, events: &mut RoomEvents) {
        match *event {
            RoomEvent::Seated { player, .. } => self.give(SaveOwner::Player(player), events),
            RoomEvent::Reset(_) => {
                self.owners.present().for_each(|(owner, _)| self.give(owner, events));
            }
            _ => {}
        }
    }

    fn give(&self, owner: SaveOwner, events: &mut RoomEvents) {
        let save = self.owners.key_of(owner).and_then(|key| self.cache.value(key));
        events.extend(save.map(|save| RoomEvent::SaveForRules(owner, save.clone())));
    }

    /// Takes what the rules `stored` in the tick of `frame`.
    pub(super) fn on_tick(
        &mut self,
        frame: &Frame,
        stored: &SaveSet,
        now: Seconds,
        events: &mut RoomEvents,
    ) {
        self.tick = frame.tick;
        self.cache.note_tick(frame.tick);
        let leavers = frame.events.iter().filter_map(|event| match *event {
            Event::Leave { player } => {
                Some((SaveOwner::Player(player), self.owners.key_of_departed(player)?))
            }
            _ => None,
        });
        let leavers = Vec::from_iter(leavers);
        let is_founder_absent = self.is_founder_absent();
        for (&owner, value) in stored {
            if owner == SaveOwner::Room && is_founder_absent {
                continue;
            }
            let leaver = leavers.iter().find(|(leaver, _)| *leaver == owner).map(|&(_, key)| key);
            if let Some(key) = self.owners.key_of(owner).or(leaver)
                && let Some(fault) = self.cache.set(key, value, self.term, frame.tick)
            {
                self.report(key, &fault, events);
            }
        }
        let has_founder_left = self.founder.as_mut().is_some_and(Founder::end_tick);
        if has_founder_left {
            events.push_back(RoomEvent::Announced(not_saved(ROOMS_PROGRESS, FOUNDER_LEFT)));
        }
        // After the tick of the last player's leaving, the room sleeps and writes nothing more.
        let has_emptied = frame.inputs.is_empty() && !frame.events.is_empty();
        let is_urgent = |key: SaveKey| match key.kind {
            SaveKind::Room => has_emptied || has_founder_left,
            SaveKind::Player => leavers.iter().any(|&(_, own)| own == key),
        };
        self.cache.write(now, is_urgent, events);
    }

    /// Writes what is due, and gives up on loads that take too long.
    pub(super) fn advance(&mut self, now: Seconds, events: &mut RoomEvents) {
        while let Some(key) = self.cache.overdue_load(now) {
            let fault = SaveFaultKind::Unavailable.because("it took too long to read");
            self.take_result(SaveResult::Loaded(key, Err(fault)), now, events);
        }
        self.cache.write(now, |_| false, events);
    }

    /// Writes all that has not been written, because the room is closing.
    pub(super) fn close(&mut self, now: Seconds, events: &mut RoomEvents) {
        self.cache.write_last(now, events);
    }

    pub(super) fn take_result(
        &mut self,
        result: SaveResult,
        now: Seconds,
        events: &mut RoomEvents,
    ) {
        match result {
            SaveResult::Loaded(key, result) => match self.cache.end_load(key, result) {
                Ok(true) if key.kind == SaveKind::Room => self.give(SaveOwner::Room, events),
                Ok(_) => {}
                Err(fault) => self.report(key, &fault, events),
            },
            SaveResult::Written(key, result) => {
                if key.kind == SaveKind::Room && result.is_ok() {
                    self.room_save = RoomSave::Settled;
                }
                if let Some(fault) = self.cache.end_write(key, result, now) {
                    self.report(key, &fault, events);
                }
            }
        }
    }

    /// Tells the log, and those whose progress it is.
    fn report(&mut self, key: SaveKey, fault: &SaveFault, events: &mut RoomEvents) {
        let (why, detail) = (fault.kind.words(), printable(&fault.detail));
        tracing::error!("the save {key} is left as it is, and play goes on: {detail}");
        if key.kind == SaveKind::Room {
            self.room_save = RoomSave::NotKept(why);
            events.push_back(RoomEvent::Announced(not_saved(ROOMS_PROGRESS, why)));
        } else if let Some((client, local)) = self.owners.place_of(key) {
            let text = match local {
                0 => not_saved(YOUR_PROGRESS, why),
                _ => not_saved(&format!("The progress of your player {}", local + 1), why),
            };
            events.push_back(RoomEvent::Told { client, text });
        }
    }
}

const ROOMS_PROGRESS: &str = "The room's progress";
const YOUR_PROGRESS: &str = "Your progress";
const NO_FOUNDER: &str = "its first player had no secret to be known by";
const FOUNDER_LEFT: &str = "it belongs to the room's first player, who has left";
const SECOND_WINDOW: &str = "You are already in this room, so this window has progress of its own.";

fn not_saved(what: &str, why: &str) -> String {
    format!("{what} is not being saved: {why}.")
}
