//! Who is here, which seats they have, and who is banned.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use ledgehop_sim::packed::CallOutcome;
use ledgehop_sim::setting::sound_picks;
use ledgehop_sim::{
    ClientId, Digest, Layout, LoadError, Member, PlayerId, PlayerInfo, Seconds, Setting, limits,
    text,
};

use super::arrival::Arrival;
use super::attention::Attention;
use super::bans::{Authority, Bans};
use super::client::{Client, Presence};
use super::event::{Movement, RoomEvent, RoomEvents};
use super::names::{AVATARS, rename, spare_avatars, spare_name};
use crate::wire::succession::{Handoff, Record};
use crate::{PeerName, Profile, Refusal};

/// Ids stop here, so that computer players still have some.
const LAST_ID: u32 = u32::MAX - 2 * limits::PLAYERS as u32;
/// After a stall, what was waiting in the sockets has been read by this time.
const DRAIN_S: Seconds = 0.5;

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

    /// Takes over the last host's clients and bans. Every person is expected back.
    pub(super) fn inherit(
        &mut self,
        handoff: &Handoff,
        max_players: usize,
        now: Seconds,
        events: &mut RoomEvents,
    ) -> Result<(), LoadError> {
        let damaged = "the last host's list of clients is damaged";
        let mut seats_left = max_players;
        for (member, record) in handoff.clients.iter().take(limits::PLAYERS + limits::SPECTATORS) {
            let places =
                if record.has_couch { limits::LOCAL_PLAYERS } else { member.players.len() };
            let mut own_ids = (member.id.0..=u32::MAX).take(places);
            let in_order = member.players.iter().all(|player| own_ids.any(|id| player.id.0 == id));
            if !member.is_within_limits() || !in_order || member.id.0 < self.next_id {
                return Err(damaged.into());
            }
            let ids = places.max(1) as u32;
            self.next_id = member.id.0.checked_add(ids).ok_or(damaged)?;
            seats_left = seats_left.checked_sub(member.players.len()).ok_or(damaged)?;
            let presence = match member {
                _ if member.computer => Presence::Computer,
                _ if member.away => Presence::Away,
                _ => Presence::Expected,
            };
            let mut client = Client::new(member.clone().into(), record.clone(), presence, now);
            client.member.away = !member.computer;
            client.has_spoken = true;
            // The last host's own player is hosting, whatever they offered.
            client.record.can_host |= handoff.status.leader == Some(member.id);
            events.push_back(RoomEvent::Added(client.member.clone()));
            self.clients.insert(member.id, client);
        }
        self.skip_ids_to(handoff.next_id);
        let by_address = handoff.bans.iter().copied().map(PeerName::Ip);
        let by_name = handoff.named_bans.iter().cloned().map(PeerName::Named);
        for peer in by_address.chain(by_name).take(limits::BANS) {
            self.bans.add(peer, Authority::Players);
        }
        Ok(())
    }

    /// Adds a person, who is not connected yet.
    pub(super) fn admit(
        &mut self,
        arrival: &Arrival,
        now: Seconds,
        events: &mut RoomEvents,
    ) -> ClientId {
        let profile = Profile::from(arrival.request.profile.clone());
        let mut record = Record::default();
        record.token = Some(Digest::of(arrival.token().as_bytes()));
        record.always_ready = profile.bot;
        record.chat_only = profile.chat_only;
        record.has_couch = profile.has_couch && arrival.seats() > 0;
        let client = self.add(&profile, record, Presence::Expected, now, events);
        let movement = if client.seats() == 0 { Movement::Watching } else { Movement::Joined };
        events.push_back(RoomEvent::Moved { member: client.member.clone(), movement });
        let id = client.id();
        if arrival.owner {
            self.owner = Some(id);
        }
        id
    }

    pub(super) fn add_computer(&mut self, now: Seconds, events: &mut RoomEvents) -> PlayerId {
        let mut profile = Profile::new(&format!("CPU {}", self.computers().count() + 1));
        profile.bot = true;
        let mut record = Record::default();
        record.always_ready = true;
        PlayerId(self.add(&profile, record, Presence::Computer, now, events).id().0)
    }

    fn add(
        &mut self,
        profile: &Profile,
        record: Record,
        presence: Presence,
        now: Seconds,
        events: &mut RoomEvents,
    ) -> &Client {
        let id = ClientId(self.next_id);
        let mut member = Member::default();
        member.id = id;
        member.ready = profile.bot;
        member.computer = presence == Presence::Computer;
        let mut spare_avatars = spare_avatars(self.clients(), profile.avatar).into_iter();
        member.avatar = profile.avatar;
        // Those who have chosen nothing can still be told apart.
        if profile.avatar == 0 {
            member.avatar = spare_avatars.next().unwrap_or(id.0 as u8 % AVATARS);
        }
        let layouts = if profile.chat_only { &[] } else { &profile.players[..] };
        for (layout, number) in layouts.iter().zip(id.0..) {
            let mut player = PlayerInfo::default();
            player.id = PlayerId(number);
            player.layout = layout.clone().unwrap_or_else(|| self.controls.clone());
            player.choices = sound_picks(self.choices, &profile.choices);
            if number != id.0 {
                player.avatar = spare_avatars.next();
            }
            member.players.push(player);
        }
        match profile.name.trim() {
            "" => rename(&mut member, &spare_name(self.clients())),
            name => rename(&mut member, name),
        }
        self.changed = true;
        events.push_back(RoomEvent::Added(member.clone()));
        let client = Client::new(member, record, presence, now);
        self.next_id += client.own_players().count().max(1) as u32;
        self.clients.entry(id).or_insert(client)
    }

    /// Notes that a client has lanes again.
    pub(super) fn connect(
        &mut self,
        id: ClientId,
        arrival: &Arrival,
        now: Seconds,
        events: &mut RoomEvents,
    ) {
        let Some(client) = self.clients.get_mut(&id) else { return };
        let was_missed = client.presence == Presence::Away && !arrival.owner;
        client.presence = if arrival.plain { Presence::Plain } else { Presence::Native };
        client.member.away = false;
        client.silent_since = now;
        client.record.set_peer(&arrival.identity.name);
        client.record.can_host = arrival.request.profile.can_host && !arrival.plain;
        if arrival.request.resume.is_none() {
            // Another program holds the token now, and numbers its calls from the start.
            client.record.completed.clear();
        }
        if was_missed {
            let member = client.member.clone();
            events.push_back(RoomEvent::Moved { member, movement: Movement::Returned });
        }
        if arrival.owner {
            self.owner = Some(id);
        }
        self.changed = true;
    }

    pub(super) fn hear(&mut self, id: ClientId, now: Seconds) {
        let Some(client) = self.clients.get_mut(&id) else { return };
        client.silent_since = now;
        client.has_spoken = true;
    }

    /// Notes that a client is following the room now, and not only that it once was.
    pub(super) fn confirm(&mut self, id: ClientId, now: Seconds) {
        if let Some(client) = self.clients.get_mut(&id)
            && now >= self.fresh_from
        {
            client.heard_at = Some(now);
        }
    }

    /// The host stood still for `stall_s` up to `now`, which is nobody's silence.
    pub(super) fn excuse_stall(&mut self, stall_s: Seconds, now: Seconds) {
        self.fresh_from = now + DRAIN_S;
        for client in self.clients.values_mut() {
            client.silent_since += stall_s;
            client.attention.active_at += stall_s;
            client.attention.excused_at += stall_s;
        }
    }

    /// Keeps every kept seat for its whole time again.
    pub(super) fn renew_kept_seats(&mut self, now: Seconds) {
        for client in self.clients.values_mut() {
            if client.presence == Presence::Away {
                client.silent_since = now;
            }
        }
    }

    /// Those who have been silent for too long, each with whether it has already dropped out.
    pub(super) fn overdue(&self, now: Seconds) -> Vec<(ClientId, bool)> {
        let overdue = |client: &Client| {
            let is_away = client.presence == Presence::Away;
            let patience_s = if is_away { limits::SEAT_KEPT_S } else { limits::SILENCE_S };
            (now - client.silent_since > patience_s).then_some((client.id(), is_away))
        };
        self.people().filter_map(overdue).collect()
    }

    /// Closes a silent client's lanes, and keeps its seats for a while.
    pub(super) fn mark_away(&mut self, id: ClientId, now: Seconds, events: &mut RoomEvents) {
        self.disconnect(id, None, events);
        let Some(client) = self.clients.get_mut(&id) else { return };
        client.presence = Presence::Away;
        client.member.away = true;
        client.silent_since = now;
        let member = client.member.clone();
        events.push_back(RoomEvent::Moved { member, movement: Movement::Dropped });
        self.changed = true;
    }

    pub(super) fn disconnect(
        &self,
        id: ClientId,
        reason: Option<Refusal>,
        events: &mut RoomEvents,
    ) {
        if let Some(client) = self.get(id) {
            events.push_back(RoomEvent::Disconnected { member: client.member.clone(), reason });
        }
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
