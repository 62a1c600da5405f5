//! Which save belongs to the room, and which to each player.

use std::collections::{BTreeMap, VecDeque};

use ledgehop_sim::save::{SaveKind, SaveOwner};
use ledgehop_sim::{ClientId, PlayerId, Rules, limits};

use crate::saves::{SaveIdentity, SaveKey};
use crate::wire::saves::{OwnersHandoff, SaveHolder};

/// Players who have left, and whose saves are kept for their last tick, their return and successors.
const DEPARTED: usize = limits::PLAYERS;

pub(super) struct SaveOwners {
    game: &'static str,
    has_player_saves: bool,
    room: Option<SaveKey>,
    holders: BTreeMap<ClientId, SaveHolder>,
    /// Every place of every holder.
    places: BTreeMap<PlayerId, (ClientId, SaveKey)>,
    /// Oldest first.
    departed: VecDeque<(PlayerId, SaveKey)>,
}

impl SaveOwners {
    pub(super) fn new(rules: &Rules) -> Self {
        Self {
            game: rules.name(),
            has_player_saves: rules.saves.has(SaveKind::Player),
            room: None,
            holders: BTreeMap::new(),
            places: BTreeMap::new(),
            departed: VecDeque::new(),
        }
    }

    /// Takes what the last host knew of the clients that `is_here` says are on the roster.
    pub(super) fn inherit(
        rules: &Rules,
        handoff: &OwnersHandoff,
        is_here: impl Fn(ClientId) -> bool,
    ) -> Self {
        let mut owners = Self::new(rules);
        owners.room = handoff.room.filter(|key| key.kind == SaveKind::Room);
        owners.departed.extend(handoff.departed.iter().take(DEPARTED));
        for &(client, holder) in handoff.clients.iter().take(limits::PLAYERS) {
            if is_here(client) {
                owners.insert(client, holder);
            }
        }
        owners
    }

    pub(super) fn hand_off(&self) -> OwnersHandoff {
        OwnersHandoff {
            room: self.room,
            clients: self.holders.iter().map(|(&client, &holder)| (client, holder)).collect(),
            departed: self.departed.iter().copied().collect(),
        }
    }

    pub(super) fn set_room(&mut self, key: SaveKey) {
        self.room = Some(key);
    }

    /// Gives a client the lowest window that no other with its identity has. Returns that window
    /// and the keys of the client's places.
    pub(super) fn add_client(
        &mut self,
        client: ClientId,
        identity: SaveIdentity,
        places: usize,
    ) -> (u16, Vec<SaveKey>) {
        let taken = Vec::from_iter(self.holders_of(identity).map(|(_, window)| window));
        let window = (0..u16::MAX).find(|window| !taken.contains(window)).unwrap_or(u16::MAX);
        (window, self.insert(client, SaveHolder { identity, window, places: places as u8 }))
    }

    fn insert(&mut self, client: ClientId, holder: SaveHolder) -> Vec<SaveKey> {
        if !self.has_player_saves {
            return Vec::new();
        }
        self.holders.insert(client, holder);
        let locals = 0..holder.places.min(limits::LOCAL_PLAYERS as u8);
        let place = |(local, id)| {
            let key = SaveKey::player(self.game, holder.identity, holder.window, local);
            self.places.insert(PlayerId(id), (client, key));
            key
        };
        locals.zip(client.0..=u32::MAX).map(place).collect()
    }

    /// The clients that have this identity, each with its window.
    pub(super) fn holders_of(
        &self,
        identity: SaveIdentity,
    ) -> impl Iterator<Item = (ClientId, u16)> {
        let holders = self.holders.iter().filter(move |(_, holder)| holder.identity == identity);
        holders.map(|(&client, holder)| (client, holder.window))
    }

    /// Notes that a client has left, and gives the keys of its places.
    pub(super) fn remove_client(&mut self, client: ClientId) -> Vec<SaveKey> {
        self.holders.remove(&client);
        let theirs = self.places.extract_if(.., |_, (holder, _)| *holder == client);
        let theirs = Vec::from_iter(theirs.map(|(player, (_, key))| (player, key)));
        // The first places go last, since they are the likeliest to have been played.
        self.departed.extend(theirs.iter().rev());
        self.departed.drain(..self.departed.len().saturating_sub(DEPARTED));
        theirs.into_iter().map(|(_, key)| key).collect()
    }

    /// The key of the room, or of a player who is here.
    pub(super) fn key_of(&self, owner: SaveOwner) -> Option<SaveKey> {
        match owner {
            SaveOwner::Room => self.room,
            SaveOwner::Player(player) => self.places.get(&player).map(|&(_, key)| key),
        }
    }

    pub(super) fn key_of_departed(&self, player: PlayerId) -> Option<SaveKey> {
        self.departed.iter().find(|(id, _)| *id == player).map(|&(_, key)| key)
    }

    /// The client that has a player's save, and that player's place among the client's own.
    pub(super) fn place_of(&self, key: SaveKey) -> Option<(ClientId, u32)> {
        let (player, &(client, _)) = self.places.iter().find(|(_, (_, own))| *own == key)?;
        Some((client, player.0 - client.0))
    }

    /// The room and the players who are here, with their keys.
    pub(super) fn present(&self) -> impl Iterator<Item = (SaveOwner, SaveKey)> {
        let players = self.places.iter().map(|(&id, &(_, key))| (SaveOwner::Player(id), key));
        self.room.map(|key| (SaveOwner::Room, key)).into_iter().chain(players)
    }

    /// Every key that is worth keeping, the most valuable first. A key may come twice.
    pub(super) fn keys(&self) -> impl Iterator<Item = SaveKey> {
        let departed = self.departed.iter().rev().map(|&(_, key)| key);
        self.present().map(|(_, key)| key).chain(departed)
    }
}
