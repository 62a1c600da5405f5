//! How clients get onto the roster: by joining, as computer players, or from the last host.

use ledgehop_sim::setting::sound_picks;
use ledgehop_sim::{ClientId, Digest, LoadError, Member, PlayerId, PlayerInfo, Seconds, limits};

use super::Roster;
use crate::host::arrival::Arrival;
use crate::host::bans::Authority;
use crate::host::client::{Client, Presence};
use crate::host::event::{Movement, RoomEvent, RoomEvents};
use crate::host::names::{AVATARS, rename, spare_avatars, spare_name};
use crate::wire::succession::{Handoff, Record};
use crate::{PeerName, Profile};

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
    pub(in crate::host) fn admit(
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

    pub(in crate::host) fn add_computer(
        &mut self,
        now: Seconds,
        events: &mut RoomEvents,
    ) -> PlayerId {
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
}
