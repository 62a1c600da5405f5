//! Who is here, which seats they have, and who is banned.

mod contact;
mod entry;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use ledgehop_sim::{
    CallOutcome, ClientId, Layout, Member, PlayerId, PlayerInfo, Seconds, Setting, limits, text,
};

use super::attention::Attention;
use super::bans::{Authority, Bans};
use super::client::{Client, Presence};
use super::event::{Movement, RoomEvent, RoomEvents};
use super::names::rename;
use crate::PeerName;

/// Ids stop here, so that computer players still have some.
const LAST_ID: u32 = u32::MAX - 2 * limits::PLAYERS as u32;

pub(super) struct Roster {
    clients: BTreeMap<ClientId, Client>,
    /// The game's, for a client that declares none.
    controls: Layout,
    choices: &'static [Setting],
    next_id: u32,
    /// The program that runs this host.
    owner: Option<ClientId>,
    bans: Bans,
    /// What is heard before this may have been sent long ago.
    fresh_from: Seconds,
    changed: bool,
}

impl Roster {
    pub(super) fn new(controls: Layout, choices: &'static [Setting]) -> Self {
        Self {
            clients: BTreeMap::new(),
            controls,
            choices,
            next_id: 1,
            owner: None,
            bans: Bans::default(),
            fresh_from: Seconds::MIN,
            changed: true,
        }
    }

    pub(super) fn get(&self, id: ClientId) -> Option<&Client> {
        self.clients.get(&id)
    }

    /// Oldest first.
    pub(super) fn clients(&self) -> impl Iterator<Item = &Client> + Clone {
        self.clients.values()
    }

    /// All but the computer players.
    pub(super) fn people(&self) -> impl Iterator<Item = &Client> + Clone {
        self.clients().filter(|client| client.presence != Presence::Computer)
    }

    pub(super) fn computers(&self) -> impl Iterator<Item = &Client> {
        self.clients().filter(|client| client.presence == Presence::Computer)
    }

    pub(super) fn playing(&self) -> impl Iterator<Item = &Client> + Clone {
        self.clients().filter(|client| client.is_playing())
    }

    pub(super) fn is_empty(&self) -> bool {
        self.clients.is_empty()
    }

    pub(super) fn has_people(&self) -> bool {
        self.people().next().is_some()
    }

    /// The seats that people have, or are waiting for.
    pub(super) fn seats_taken(&self) -> usize {
        self.people().map(Client::seats).sum()
    }

    pub(super) fn owner(&self) -> Option<&Client> {
        self.get(self.owner?)
    }

    pub(super) fn is_owner(&self, id: ClientId) -> bool {
        self.owner == Some(id)
    }

    /// The hosting player, or on a dedicated server the first player who is connected, unless the
    /// lead has been passed on.
    pub(super) fn leader(&self) -> Option<ClientId> {
        let may_lead = |client: &&Client| client.is_playing() || client.precedence > 0;
        let first = self.voters().filter(may_lead).min_by_key(|client| Reverse(client.precedence));
        self.owner().or(first).map(Client::id)
    }

    /// Those who are connected and have a seat, or are waiting for one.
    pub(super) fn voters(&self) -> impl Iterator<Item = &Client> + Clone {
        self.clients().filter(|client| client.is_connected() && client.seats() > 0)
    }

    pub(super) fn pass_lead_to(&mut self, id: ClientId) {
        let highest = self.clients().map(|client| client.precedence).max().unwrap_or(0);
        if let Some(client) = self.clients.get_mut(&id) {
            client.precedence = highest + 1;
            self.changed = true;
        }
    }

    pub(super) fn attention_mut(&mut self, id: ClientId) -> Option<&mut Attention> {
        self.clients.get_mut(&id).map(|client| &mut client.attention)
    }

    /// Makes a client a spectator, who can have its players back.
    pub(super) fn bench(&mut self, id: ClientId, events: &mut RoomEvents) {
        let Some(client) = self.clients.get_mut(&id) else { return };
        events.push_back(RoomEvent::Benched(client.member.clone()));
        client.benched = std::mem::take(&mut client.member.players);
        for player in &mut client.benched {
            player.slot = None;
        }
        client.member.ready = false;
        client.precedence = 0;
        self.changed = true;
    }

    pub(super) fn unbench(&mut self, id: ClientId, events: &mut RoomEvents) {
        let Some(client) = self.clients.get_mut(&id) else { return };
        client.member.players = std::mem::take(&mut client.benched);
        let name = client.member.name.clone();
        rename(&mut client.member, &name);
        events.push_back(RoomEvent::Added(client.member.clone()));
        self.changed = true;
    }

    pub(super) fn bans(&self) -> impl Iterator<Item = &PeerName> {
        self.bans.peers()
    }

    pub(super) fn next_id(&self) -> u32 {
        self.next_id
    }

    pub(super) fn has_ids_left(&self) -> bool {
        self.next_id <= LAST_ID
    }

    /// Never gives out an id below `next_id`.
    pub(super) fn skip_ids_to(&mut self, next_id: u32) {
        self.next_id = self.next_id.max(next_id).min(LAST_ID);
    }

    pub(super) fn has_changed(&self) -> bool {
        self.changed
    }

    /// Whether anything has changed since the last call.
    pub(super) fn take_changed(&mut self) -> bool {
        std::mem::take(&mut self.changed)
    }

    /// Takes a client off the roster, and tells everyone how it went, if that is given.
    pub(super) fn remove(
        &mut self,
        id: ClientId,
        movement: Option<Movement>,
        events: &mut RoomEvents,
    ) {
        let Some(Client { member, .. }) = self.clients.remove(&id) else { return };
        if let Some(movement) = movement {
            events.push_back(RoomEvent::Moved { member: member.clone(), movement });
        }
        events.push_back(RoomEvent::Removed(member));
        self.changed = true;
    }

    /// Gives the lowest free slots to the players who have none.
    pub(super) fn seat_the_waiting(&mut self, events: &mut RoomEvents) {
        let mut taken = [false; limits::PLAYERS];
        let players = self.clients().flat_map(|client| &client.member.players);
        for slot in players.filter_map(|player| player.slot) {
            taken[usize::from(slot)] = true;
        }
        let free_slots = (0..=u8::MAX).filter(|&slot| !taken[usize::from(slot)]);
        let players = self.clients.values_mut().flat_map(|client| &mut client.member.players);
        for (player, slot) in players.filter(|player| player.slot.is_none()).zip(free_slots) {
            player.slot = Some(slot);
            events.push_back(RoomEvent::Seated { player: player.id, slot });
            self.changed = true;
        }
    }

    pub(super) fn ban(&mut self, peer: PeerName, by: Authority) {
        self.bans.add(peer, by);
        self.changed = true;
    }

    pub(super) fn lift_bans(&mut self, by: Authority) {
        self.bans.lift(by);
        self.changed = true;
    }

    pub(super) fn choose(&mut self, id: ClientId, player: PlayerId, name: String, value: String) {
        let Some(member) = self.member_mut(id) else { return };
        if let Some(player) = member.players.iter_mut().find(|it| it.id == player) {
            player.choices.insert(name, value);
        }
    }

    /// Adds one of a client's players, or replaces the one with that id.
    pub(super) fn put_player(&mut self, id: ClientId, player: PlayerInfo, events: &mut RoomEvents) {
        let Some(member) = self.member_mut(id) else { return };
        match member.players.binary_search_by_key(&player.id, |it| it.id) {
            Ok(at) => member.players[at] = player,
            Err(at) => {
                let mut added = member.clone();
                added.players = vec![player.clone()];
                events.push_back(RoomEvent::Added(added));
                member.players.insert(at, player);
            }
        }
    }

    pub(super) fn take_player(&mut self, id: ClientId, player: PlayerId, events: &mut RoomEvents) {
        let Some(member) = self.member_mut(id) else { return };
        let mut risen = member.clone();
        risen.players.retain(|it| it.id == player);
        member.players.retain(|it| it.id != player);
        events.push_back(RoomEvent::Benched(risen));
    }

    pub(super) fn clear_readiness(&mut self) {
        for client in self.clients.values_mut() {
            client.member.ready = client.record.always_ready;
        }
        self.changed = true;
    }

    pub(super) fn set_ready(&mut self, id: ClientId, ready: bool) {
        if let Some(member) = self.member_mut(id) {
            member.ready = ready;
        }
    }

    pub(super) fn identify(&mut self, id: ClientId, name: &str, avatar: u8) -> Result<(), String> {
        text::check_length("a name", name, limits::NAME_CHARS)?;
        let Some(member) = self.member_mut(id) else { return Ok(()) };
        member.avatar = avatar;
        if let Some(first) = member.players.first_mut().filter(|player| player.id.0 == id.0) {
            first.avatar = None;
        }
        if !name.trim().is_empty() {
            rename(member, name.trim());
        }
        Ok(())
    }

    pub(super) fn join_group(&mut self, id: ClientId, group: String) -> Result<(), String> {
        let Some(member) = self.member_mut(id) else { return Ok(()) };
        if member.groups.contains(&group) {
            return Ok(());
        }
        if group.len() > limits::LABEL_BYTES || member.groups.len() >= limits::GROUPS {
            return Err(format!(
                "a client is in at most {} groups, with names of up to {} bytes",
                limits::GROUPS,
                limits::LABEL_BYTES
            ));
        }
        member.groups.push(group);
        Ok(())
    }

    pub(super) fn leave_group(&mut self, id: ClientId, group: &str) {
        if let Some(member) = self.member_mut(id) {
            member.groups.retain(|joined| joined != group);
        }
    }

    fn member_mut(&mut self, id: ClientId) -> Option<&mut Member> {
        self.changed = true;
        self.clients.get_mut(&id).map(|client| &mut client.member)
    }

    /// Counts a chat line or a command. False if there have been too many.
    pub(super) fn spend_chat(&mut self, id: ClientId, now: Seconds) -> bool {
        self.clients.get_mut(&id).is_some_and(|client| client.chat_budget.spend(now))
    }

    /// Keeps a call's outcome, for a retry to be answered with.
    pub(super) fn note_outcome(&mut self, id: ClientId, serial: u64, outcome: CallOutcome) {
        let Some(client) = self.clients.get_mut(&id) else { return };
        let completed = &mut client.record.completed;
        completed.push_back((serial, outcome));
        completed.drain(..completed.len().saturating_sub(limits::OPEN_CALLS));
    }
}
