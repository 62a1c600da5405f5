//! Who is here, which seats they have, and who is banned.

mod contact;
mod joining;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use ledgehop_sim::seating::{Seat, Seating};
use ledgehop_sim::setting::{check_pick, complete};
use ledgehop_sim::{
    CallOutcome, ClientId, Layout, Member, PlayerInfo, RoomStatus, Seconds, Setting, limits, text,
};

use super::activity::Activity;
use super::bans::{Authority, Bans, Departed};
use super::client::{Client, Presence};
use super::names::rename;
use super::tracked::Tracked;
use crate::PeerName;
use crate::host::event::{PresenceChange, RoomEvent, RoomEvents};
use crate::host::output::Output;

/// Ids stop here, so that computer players still have some.
const LAST_ID: u32 = u32::MAX - 2 * limits::PLAYERS as u32;

pub(super) struct Roster {
    clients: Tracked<BTreeMap<ClientId, Client>>,
    /// The game's controls, for a client that declares none.
    controls: Layout,
    choices: &'static [Setting],
    next_id: u32,
    /// The program that runs this host.
    owner: Option<ClientId>,
    pub(super) bans: Tracked<Bans>,
    /// What is heard before this may have been sent long ago.
    fresh_from: Seconds,
}

impl Roster {
    pub(super) fn new(controls: Layout, choices: &'static [Setting]) -> Self {
        Self {
            clients: Tracked::new(BTreeMap::new()),
            controls,
            choices,
            next_id: 1,
            owner: None,
            bans: Tracked::new(Bans::default()),
            fresh_from: Seconds::MIN,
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
        }
    }

    pub(super) fn activity_mut(&mut self, id: ClientId) -> Option<&mut Activity> {
        self.clients.untracked().get_mut(&id).map(|client| &mut client.activity)
    }

    /// Makes a client a spectator, who can have its players back.
    pub(super) fn make_spectator(&mut self, id: ClientId, events: &mut RoomEvents) {
        let Some(client) = self.clients.get_mut(&id) else { return };
        events.push_back(RoomEvent::PlayersRemoved(client.member.clone()));
        client.idle_players = std::mem::take(&mut client.member.players);
        for player in &mut client.idle_players {
            player.slot = None;
        }
        client.member.ready = false;
        client.precedence = 0;
    }

    pub(super) fn restore_players(&mut self, id: ClientId, events: &mut RoomEvents) {
        let Some(client) = self.clients.get_mut(&id) else { return };
        client.member.players = std::mem::take(&mut client.idle_players);
        let name = client.member.name.clone();
        rename(&mut client.member, &name);
        events.push_back(RoomEvent::Added(client.member.clone()));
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

    /// Whether the clients or the bans have changed since the last call.
    pub(super) fn take_changed(&mut self) -> bool {
        self.clients.take_changed() | self.bans.take_changed()
    }

    /// Takes a client off the roster, and tells everyone how it went, if that is given.
    pub(super) fn remove(
        &mut self,
        id: ClientId,
        change: Option<PresenceChange>,
        events: &mut RoomEvents,
    ) {
        let Some(Client { member, record, .. }) = self.clients.remove(&id) else { return };
        if let Some(peer) = record.peer {
            self.bans.note_departure(Departed { id, peer, next_id: ClientId(self.next_id) });
        }
        if let Some(change) = change {
            events.push_back(RoomEvent::PresenceChanged { member: member.clone(), change });
        }
        events.push_back(RoomEvent::Removed(member));
    }

    /// Gives the lowest free slots to the players who have none.
    pub(super) fn seat_the_waiting(&mut self, events: &mut RoomEvents) {
        let mut taken = [false; limits::PLAYERS];
        let players = self.clients().flat_map(|client| &client.member.players);
        for slot in players.filter_map(|player| player.slot) {
            taken[usize::from(slot)] = true;
        }
        let free_slots = (0..=u8::MAX).filter(|&slot| !taken[usize::from(slot)]);
        let players = self.clients.values_mut().flat_map(|Client { member, .. }| {
            member.players.iter_mut().map(|player| (player, member.computer))
        });
        let waiting = players.filter(|(player, _)| player.slot.is_none());
        for ((player, is_computer), slot) in waiting.zip(free_slots) {
            player.slot = Some(slot);
            events.push_back(RoomEvent::Seated { player: player.id, slot, is_computer });
        }
    }

    /// Bans the address of a client that is here or has lately left. Gives the clients to remove: that
    /// one, or those who have come from its address since it left. `None` if there was no such client.
    pub(super) fn ban(
        &mut self,
        id: ClientId,
        by: Authority,
        events: &mut RoomEvents,
    ) -> Option<Vec<ClientId>> {
        let (peer, targets) = match self.get(id) {
            Some(client) => (client.record.peer.clone(), vec![id]),
            None => {
                let Departed { peer, next_id, .. } = self.bans.departed(id)?;
                let is_back = |client: &&Client| {
                    let household = client.record.peer.as_ref().map(PeerName::household);
                    client.id() >= *next_id && household == Some(peer.household())
                };
                (Some(peer.clone()), self.people().filter(is_back).map(Client::id).collect())
            }
        };
        if let Some(peer) = peer {
            events.extend(peer.relay_key().map(|key| RoomEvent::Output(Output::RelayedBan(key))));
            self.bans.add(peer, by);
        }
        Some(targets)
    }

    /// The room as the rules know it.
    pub(super) fn seating(&self, status: &RoomStatus) -> Seating {
        let seat = |client: &Client, player: &PlayerInfo| {
            let choices = complete(self.choices, &player.choices, player.slot?);
            let is_away = client.presence == Presence::Away;
            let is_computer = client.presence == Presence::Computer;
            Some(Seat { id: player.id, client: client.id(), choices, is_away, is_computer })
        };
        let seats = self
            .clients()
            .flat_map(|it| it.member.players.iter().filter_map(move |player| seat(it, player)));
        Seating { leader: status.leader, options: status.options.clone(), seats: seats.collect() }
    }

    /// Sets one of the game's choices for the client's player at the place `local`.
    pub(super) fn choose(
        &mut self,
        id: ClientId,
        local: u8,
        name: &str,
        value: &str,
        is_match_on: bool,
    ) -> Result<RoomEvent, String> {
        let (name, value) = check_pick(self.choices, "choice", name, value)?;
        let player = self.player_mut(id, local).ok_or("only a player can choose")?;
        if is_match_on && player.slot.is_some() {
            return Err("choices cannot change during a match".into());
        }
        player.choices.insert(name.clone(), value.clone());
        Ok(RoomEvent::Chose { player: player.id, name, value })
    }

    fn player_mut(&mut self, id: ClientId, local: u8) -> Option<&mut PlayerInfo> {
        let player = self.get(id)?.player_at(local)?.id;
        self.member_mut(id)?.players.iter_mut().find(|it| it.id == player)
    }

    pub(super) fn make_screen(&mut self, id: ClientId) {
        if let Some(member) = self.member_mut(id) {
            member.is_screen = true;
        }
    }

    /// Marks the people who play the round, and the screens that show it to them.
    pub(super) fn await_players(&mut self) {
        for client in self.clients.values_mut() {
            client.member.is_awaited =
                !client.is_program() && (client.is_playing() || client.member.is_screen);
        }
    }

    pub(super) fn awaits_anyone(&self) -> bool {
        self.clients().any(|client| client.member.is_awaited && client.is_connected())
    }

    pub(super) fn stop_awaiting(&mut self, id: ClientId) {
        if self.get(id).is_some_and(|client| client.member.is_awaited)
            && let Some(member) = self.member_mut(id)
        {
            member.is_awaited = false;
        }
    }

    pub(super) fn await_nobody(&mut self) {
        self.clients.values_mut().for_each(|client| client.member.is_awaited = false);
    }

    pub(super) fn clear_readiness(&mut self) {
        for client in self.clients.values_mut() {
            client.member.ready = client.record.always_ready;
        }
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
        self.clients.get_mut(&id).map(|client| &mut client.member)
    }

    /// Counts a chat line or a command. False if there have been too many.
    pub(super) fn spend_chat(&mut self, id: ClientId, now: Seconds) -> bool {
        self.clients.untracked().get_mut(&id).is_some_and(|client| client.chat_budget.spend(now))
    }

    /// Keeps a call's outcome, for a retry to be answered with.
    pub(super) fn note_outcome(&mut self, id: ClientId, serial: u64, outcome: CallOutcome) {
        let Some(client) = self.clients.untracked().get_mut(&id) else { return };
        let completed = &mut client.record.completed;
        completed.push_back((serial, outcome));
        completed.drain(..completed.len().saturating_sub(limits::OPEN_CALLS));
    }
}
