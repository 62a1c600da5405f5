//! How clients and players get onto the roster: by joining, as computer players, beside another
//! player at one machine, or from the last host.

use ledgehop_sim::room::is_within_limits;
use ledgehop_sim::setting::sound_picks;
use ledgehop_sim::{
    ClientId, Digest, LoadError, Member, PlayerId, PlayerInfo, Pointer, Seconds, limits, text,
};

use super::Roster;
use crate::host::attempt::JoinAttempt;
use crate::host::event::{PresenceChange, RoomEvent, RoomEvents};
use crate::host::room::bans::Authority;
use crate::host::room::client::{Client, Presence};
use crate::host::room::names::{AVATARS, computer_name, rename, spare_avatars, spare_name};
use crate::wire::succession::{ClientRecord, Handoff};
use crate::{Profile, Refusal, RefusalCode};

impl Roster {
    /// Takes over the last host's clients and bans. Every person is expected back.
    pub(in crate::host::room) fn inherit(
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
            if !is_within_limits(member) || !in_order || member.id.0 < self.next_id {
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
            let mut client = Client::new(member.clone(), record.clone(), presence, now);
            client.member.away = !member.computer;
            client.has_spoken = true;
            // The last host's own player is hosting, whatever they offered.
            client.record.can_host |= handoff.status.leader == Some(member.id);
            events.push_back(RoomEvent::Added(client.member.clone()));
            let is_computer = member.computer;
            for player in &member.players {
                let seated = |slot| RoomEvent::Seated { player: player.id, slot, is_computer };
                events.extend(player.slot.map(seated));
            }
            self.clients.insert(member.id, client);
        }
        self.skip_ids_to(handoff.next_id);
        for peer in handoff.bans.iter().take(limits::BANS).cloned() {
            let is_operators =
                handoff.operators_bans.iter().take(limits::BANS).any(|it| *it == peer);
            self.bans
                .add(peer, if is_operators { Authority::Operator } else { Authority::Players });
        }
        Ok(())
    }

    /// Adds a person, who is not connected yet.
    pub(in crate::host::room) fn admit(
        &mut self,
        attempt: &JoinAttempt,
        now: Seconds,
        events: &mut RoomEvents,
    ) -> ClientId {
        let profile = &attempt.request.profile;
        let record = ClientRecord {
            token: Some(Digest::of(attempt.token().as_bytes())),
            always_ready: profile.bot,
            chat_only: profile.chat_only,
            has_couch: profile.has_couch && attempt.seats() > 0,
            ..ClientRecord::default()
        };
        let client = self.add(profile, record, Presence::Expected, now, events);
        let change =
            if client.seats() == 0 { PresenceChange::Watching } else { PresenceChange::Joined };
        events.push_back(RoomEvent::PresenceChanged { member: client.member.clone(), change });
        client.id()
    }

    /// Adds or removes computer players until there are `count`.
    pub(in crate::host::room) fn set_computers(
        &mut self,
        count: usize,
        now: Seconds,
        events: &mut RoomEvents,
    ) {
        let present = Vec::from_iter(self.computers().map(Client::id));
        for &id in present.iter().skip(count) {
            self.remove(id, None, events);
        }
        for _ in present.len()..count {
            let profile = Profile { bot: true, ..Profile::new(&computer_name(self.clients())) };
            let record = ClientRecord { always_ready: true, ..ClientRecord::default() };
            self.add(&profile, record, Presence::Computer, now, events);
        }
    }

    /// Adds the player at the place `local` among a client's own, or changes their name and avatar.
    pub(in crate::host::room) fn add_local_player(
        &mut self,
        id: ClientId,
        local: u8,
        name: &str,
        avatar: u8,
        max_players: usize,
        events: &mut RoomEvents,
    ) -> Result<(), Refusal> {
        text::check_length("a name", name, limits::NAME_CHARS).map_err(Refusal::bad_request)?;
        let identify = |player: &mut PlayerInfo| {
            if !name.trim().is_empty() {
                player.name = name.trim().into();
            }
            player.avatar = Some(avatar);
        };
        if let Some(known) = self.player_mut(id, local) {
            identify(known);
            return Ok(());
        }
        let mut player = self.new_local_player(id, local, max_players)?;
        identify(&mut player);
        events.push_back(RoomEvent::Announced(format!("{} joined", player.name)));
        if let Some(member) = self.member_mut(id) {
            events.push_back(RoomEvent::Added(with_only(member, player.clone())));
            member.players.insert(member.players.partition_point(|it| it.id < player.id), player);
        }
        Ok(())
    }

    fn new_local_player(
        &self,
        id: ClientId,
        local: u8,
        max_players: usize,
    ) -> Result<PlayerInfo, Refusal> {
        let place = self.get(id).and_then(|client| {
            Some((client.own_players().nth(local.into())?, client.member.players.first()?))
        });
        let (player_id, neighbour) =
            place.ok_or_else(|| Refusal::bad_request("this client has no such place"))?;
        if self.seats_taken() >= max_players {
            return Err(RefusalCode::Full.because(format!("all {max_players} seats are taken")));
        }
        let mut player = PlayerInfo::default();
        player.id = player_id;
        player.name = spare_name(self.clients());
        player.layout = neighbour.layout.clone();
        if player.layout.pointer == Pointer::Own && local > 0 {
            player.layout.pointer = Pointer::None;
        }
        Ok(player)
    }

    /// Takes out the player at the place `local` among a client's own, unless they are its last.
    pub(in crate::host::room) fn remove_local_player(
        &mut self,
        id: ClientId,
        local: u8,
        events: &mut RoomEvents,
    ) -> Result<(), String> {
        let client = self.get(id).filter(|it| it.record.has_couch && it.seats() > 1);
        let player = client.and_then(|client| client.player_at(local)).cloned();
        let (player, member) = player
            .zip(self.member_mut(id))
            .ok_or("only one of several players on a couch can leave it")?;
        member.players.retain(|it| it.id != player.id);
        let text = format!("{} left", player.name);
        events.push_back(RoomEvent::PlayersRemoved(with_only(member, player)));
        events.push_back(RoomEvent::Announced(text));
        Ok(())
    }

    fn add(
        &mut self,
        profile: &Profile,
        record: ClientRecord,
        presence: Presence,
        now: Seconds,
        events: &mut RoomEvents,
    ) -> &Client {
        let id = ClientId(self.next_id);
        let mut member = Member::default();
        member.id = id;
        member.ready = profile.bot;
        member.computer = presence == Presence::Computer;
        member.controller_of = profile.controller_of;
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
        events.push_back(RoomEvent::Added(member.clone()));
        let client = Client::new(member, record, presence, now);
        self.next_id += client.own_players().count().max(1) as u32;
        self.clients.entry(id).or_insert(client)
    }
}

/// A copy of `member` that lists only `player`.
fn with_only(member: &Member, player: PlayerInfo) -> Member {
    let mut copy = member.clone();
    copy.players = vec![player];
    copy
}
