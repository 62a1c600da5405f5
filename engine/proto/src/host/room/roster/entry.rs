//! How clients get onto the roster: by joining, as computer players, or from the last host.

use ledgehop_sim::room::is_within_limits;
use ledgehop_sim::setting::sound_picks;
use ledgehop_sim::{ClientId, Digest, LoadError, Member, PlayerId, PlayerInfo, Seconds, limits};

use super::Roster;
use crate::Profile;
use crate::host::arrival::Arrival;
use crate::host::bans::Authority;
use crate::host::client::{Client, Presence};
use crate::host::event::{Movement, RoomEvent, RoomEvents};
use crate::host::names::{AVATARS, rename, spare_avatars, spare_name};
use crate::wire::succession::{Handoff, Record};

impl Roster {
    /// Takes over the last host's clients and bans. Every person is expected back.
    pub(in crate::host) fn inherit(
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
            self.clients.insert(member.id, client);
        }
        self.skip_ids_to(handoff.next_id);
        for peer in handoff.bans.iter().take(limits::BANS).cloned() {
            self.bans.add(peer, Authority::Players);
        }
        Ok(())
    }

    /// Adds a person, who is not connected yet.
    pub(in crate::host) fn admit(
        &mut self,
        arrival: &Arrival,
        now: Seconds,
        events: &mut RoomEvents,
    ) -> ClientId {
        let profile = &arrival.request.profile;
        let record = Record {
            token: Some(Digest::of(arrival.token().as_bytes())),
            always_ready: profile.bot,
            chat_only: profile.chat_only,
            has_couch: profile.has_couch && arrival.seats() > 0,
            ..Record::default()
        };
        let client = self.add(profile, record, Presence::Expected, now, events);
        let movement = if client.seats() == 0 { Movement::Watching } else { Movement::Joined };
        events.push_back(RoomEvent::Moved { member: client.member.clone(), movement });
        let id = client.id();
        if arrival.owner {
            self.owner = Some(id);
        }
        id
    }

    pub(in crate::host) fn add_computer(
        &mut self,
        now: Seconds,
        events: &mut RoomEvents,
    ) -> PlayerId {
        let mut profile = Profile::new(&format!("CPU {}", self.computers().count() + 1));
        profile.bot = true;
        let record = Record { always_ready: true, ..Record::default() };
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
}
