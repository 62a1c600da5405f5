//! Who gets in, who gets a seat, and how they go.

use std::net::IpAddr;

use super::client::{Client, Link, NativeLink, Path, Record};
use super::{Host, Output};
use crate::clock::Seconds;
use crate::wire::PROTOCOL;
use crate::wire::control::Down;
use crate::wire::join::{Info, JoinRequest, Profile, Welcome};
use crate::wire::stream::CONTROL;
use crate::{
    ClientId, Digest, Event, Member, Phase, PlayerId, PlayerInfo, Refusal, limits, pack, text,
};

/// A request to join, with what the network knows about it.
#[derive(Clone, Debug)]
pub struct Arrival {
    pub request: JoinRequest,
    pub address: IpAddr,
    /// Whether it speaks the plain protocol.
    pub plain: bool,
    /// Whether it is the program that runs this host.
    pub owner: bool,
    /// An unguessable token, for use if it is a newcomer.
    pub fresh_token: String,
}

impl Host {
    pub fn info(&self) -> Info {
        Info {
            protocol: PROTOCOL,
            game: self.rules.name.into(),
            name: self.status.name.clone(),
            players: self.seats_of(|_| true),
            max_players: self.status.max_players,
            mode: self.scene.info.mode.clone(),
            level: self.scene.info.level.clone(),
            password: false,
            room: self.room_id,
        }
    }

    fn seats_of(&self, pick: impl Fn(&Client) -> bool) -> usize {
        let people = self.clients.values().filter(|client| !client.member.computer && pick(client));
        people.map(|client| client.seats.len()).sum()
    }

    /// Says whether `arrival` would get in, and which client it would be again, if any.
    pub fn check(&self, arrival: &Arrival) -> Result<Option<ClientId>, Refusal> {
        let request = &arrival.request;
        if !request.games.is_empty() && !request.games.iter().any(|game| game == self.rules.name) {
            let theirs: String = request.games.join(", ").chars().take(200).collect();
            let message =
                format!("the server runs {}, and the client has {theirs}", self.rules.name);
            return Err(Refusal::new("wrong_game", message));
        }
        if request.room.is_some_and(|room| room != self.room_id) {
            return Err(Refusal::new("wrong_room", "this is another room"));
        }
        let Some(token) = &request.token else {
            return self.check_newcomer(arrival).map(|()| None);
        };
        let token = Some(Digest::of(token.as_bytes()));
        let known = self.clients.values().find(|client| client.record.token == token);
        let unknown =
            || Refusal::new("bad_token", "no seat is kept for this token; join without one");
        known.map(|client| Some(client.member.id)).ok_or_else(unknown)
    }

    fn check_newcomer(&self, arrival: &Arrival) -> Result<(), Refusal> {
        let profile = &arrival.request.profile;
        check_profile(profile).map_err(Refusal::bad_request)?;
        if self.bans.contains(&arrival.address) && !arrival.owner {
            return Err(Refusal::new("banned", "you are banned from this room"));
        }
        let neighbours =
            self.clients.values().filter(|client| client.record.address == Some(arrival.address));
        if !arrival.address.is_loopback() && neighbours.count() >= self.settings.clients_per_address
        {
            let most = self.settings.clients_per_address;
            return Err(Refusal::new(
                "rate_limited",
                format!("at most {most} clients may come from one address"),
            ));
        }
        let (wanted, most) = (seats_wanted(profile), self.status.max_players);
        let taken = self.seats_of(|client| !client.yields(self.status.phase));
        let spectators =
            self.clients.values().filter(|client| client.seats.is_empty() && !client.member.away);
        if wanted == 0 && spectators.count() >= limits::SPECTATORS {
            return Err(Refusal::new(
                "full",
                format!("the room is full: it has {} spectators", limits::SPECTATORS),
            ));
        }
        if wanted > 0 && taken + wanted > most {
            return Err(Refusal::new(
                "full",
                format!("the room is full: {taken} of {most} seats are taken"),
            ));
        }
        match self.next_id.checked_add(2 * limits::PLAYERS as u32) {
            Some(_) => Ok(()),
            None => Err(Refusal::new("full", "the server has used up its ids; restart it")),
        }
    }

    pub fn join(&mut self, now: Seconds, arrival: Arrival) -> Result<Welcome, Refusal> {
        let known = self.check(&arrival)?;
        self.now = self.now.max(now);
        if self.is_idle() {
            self.skip_to(crate::clock::whole(self.logical_time(self.now)));
        }
        if arrival.owner {
            self.owner = known.or(Some(ClientId(self.next_id)));
        }
        let id = known.unwrap_or_else(|| self.admit(&arrival));
        let resumed = self.attach(id, &arrival);
        if known.is_some() && self.published.member(id).is_some_and(|member| member.away) {
            self.announce(id, "return", "is back");
        }
        self.roster_changed = true;
        let players = self.clients[&id].member.players.iter().map(|player| player.id).collect();
        Ok(Welcome {
            client: id,
            players,
            token: arrival.request.token.unwrap_or(arrival.fresh_token),
            game: self.rules.name.into(),
            room: self.room_id,
            host: self.origin.id,
            resumed,
            sync: self.settings.sync,
            send_rate: self.settings.send_rate,
            step_on_input: self.settings.step_on_input,
            time: self.logical_time(self.now),
            speed: self.timeline.clock_at(self.now).speed,
            host_time: self.now,
            timeline: self.timeline.clone(),
        })
    }

    fn admit(&mut self, arrival: &Arrival) -> ClientId {
        let profile = &arrival.request.profile;
        let wanted = seats_wanted(profile);
        while let Some(kept) = self.kept_place_in_the_way(wanted) {
            self.remove(kept, "did not come back");
        }
        let record = Record {
            token: Some(Digest::of(arrival.fresh_token.as_bytes())),
            always_ready: profile.bot,
            chat_only: profile.chat_only,
            ..Record::default()
        };
        let id = self.add_client(profile, record, Link::Absent);
        self.announce(id, "join", if wanted == 0 { "is watching" } else { "joined" });
        if self.is_between_matches() {
            self.fill_seats();
        }
        if wanted > 0 && matches!(self.status.phase, Phase::Countdown(_)) {
            self.status.phase = Phase::Lobby;
        }
        id
    }

    /// The longest-kept place that must go to make room for `wanted` seats, or for a spectator.
    fn kept_place_in_the_way(&self, wanted: usize) -> Option<ClientId> {
        let alike =
            || self.clients.values().filter(|client| client.seats.is_empty() == (wanted == 0));
        let crowded = match wanted {
            0 => alike().count() >= limits::SPECTATORS,
            _ => self.seats_of(|_| true) + wanted > self.status.max_players,
        };
        let kept = alike().filter(|client| crowded && client.yields(self.status.phase));
        kept.min_by(|a, b| a.heard_at.total_cmp(&b.heard_at)).map(|client| client.member.id)
    }

    fn add_client(&mut self, profile: &Profile, record: Record, link: Link) -> ClientId {
        let id = ClientId(self.next_id);
        let name = Some(profile.name.trim()).filter(|name| !name.is_empty());
        let name = name.map_or_else(|| format!("Player {id}"), String::from);
        let layouts = profile.players.iter().take(seats_wanted(profile));
        let player = |(local, layout): (u32, &Option<crate::Layout>)| {
            let mut player = PlayerInfo::default();
            player.id = PlayerId(id.0 + local);
            player.name = player_name(&name, local);
            player.layout = layout.clone().unwrap_or_else(|| self.controls.clone());
            player
        };
        let players = Vec::from_iter((0..).zip(layouts).map(player));
        self.next_id += players.len().max(1) as u32;
        let computer = matches!(link, Link::Computer(_));
        // Those who have chosen nothing can still be told apart.
        let is_anonymous = computer || (profile.name.is_empty() && profile.avatar == 0);
        let (avatar, ready) =
            (if is_anonymous { (id.0 - 1) as u8 } else { profile.avatar }, profile.bot);
        let mut member = Member::default();
        member.id = id;
        member.name = name;
        member.avatar = avatar;
        member.players = players;
        member.ready = ready;
        member.computer = computer;

        self.clients.insert(id, Client::new(member, record, link, &self.controls, self.now));
        self.roster_changed = true;
        id
    }

    /// Connects a client. True if its reliable stream goes on from where it was.
    fn attach(&mut self, id: ClientId, arrival: &Arrival) -> bool {
        let Some(client) = self.clients.get_mut(&id) else { return false };
        (client.member.away, client.heard_at) = (false, self.now);
        client.record.address = Some(arrival.address);
        client.record.can_host = arrival.request.profile.can_host && !arrival.plain;
        client.seats.iter_mut().for_each(|seat| seat.release());
        if arrival.request.resume.is_none() {
            // Another program holds the token now, and numbers its calls from the start.
            client.record.completed.clear();
        }
        match &mut client.link {
            Link::Native(native)
                if !arrival.plain && arrival.request.resume == Some(self.origin.id) =>
            {
                native.path = Path::default();
                native.stream.rewind();
                return true;
            }
            link if arrival.plain => *link = Link::Plain(Default::default()),
            link => *link = Link::Native(Box::<NativeLink>::default()),
        }
        false
    }

    /// Seats whoever is waiting, and lets computer players come or go to suit.
    pub(super) fn fill_seats(&mut self) {
        let free = self.status.max_players.saturating_sub(self.seats_of(|_| true));
        let anyone = self.clients.values().any(|client| !client.member.computer);
        let wanted = if anyone { self.status.computers.min(free) } else { 0 };
        let computers = self.clients.values().filter(|client| client.member.computer);
        let computers = Vec::from_iter(computers.map(|client| client.member.id));
        for &id in computers.iter().skip(wanted) {
            self.forget(id);
        }
        for number in computers.len()..wanted {
            let Some(pilot) = self.scene.game.pilot(self.rng.bits()) else { break };
            let profile = Profile { bot: true, ..Profile::new(&format!("CPU {}", number + 1)) };
            let record = Record { always_ready: true, ..Record::default() };
            self.add_client(&profile, record, Link::Computer(Some(pilot)));
        }

        let mut taken = [false; limits::PLAYERS];
        let players = self.clients.values().flat_map(|client| &client.member.players);
        players.filter_map(|player| player.slot).for_each(|slot| taken[usize::from(slot)] = true);
        let mut free_slots = (0..=u8::MAX).filter(|&slot| !taken[usize::from(slot)]);
        let players = self.clients.values_mut().flat_map(|client| &mut client.member.players);
        for player in players.filter(|player| player.slot.is_none()) {
            player.slot = free_slots.next();
            self.pending.extend(player.slot.map(|slot| Event::Join { player: player.id, slot }));
            self.roster_changed = true;
        }
    }

    /// Frees a silent client's port, and keeps its seats for a while.
    pub(super) fn mark_away(&mut self, id: ClientId) {
        let Some(client) = self.clients.get_mut(&id) else { return };
        (client.member.away, client.heard_at) = (true, self.now);
        client.seats.iter_mut().for_each(|seat| seat.release());
        self.outputs.push_back(Output::Close(id));
        self.roster_changed = true;
        self.announce(id, "drop", "lost the connection");
    }

    /// Tells a client why it must go, and closes its port.
    pub(super) fn dismiss(&mut self, id: ClientId, reason: &Refusal) {
        let Some(client) = self.clients.get_mut(&id) else { return };
        client.push(CONTROL, &pack::encode(&Down::Closed(reason.clone())).into());
        if let Link::Plain(plain) = &mut client.link {
            plain.refuse_all(id, reason, &mut self.outputs);
        }
        self.flush_stream(id);
        self.outputs.push_back(Output::Close(id));
    }

    /// Removes a client for good, and tells everyone that it `did` so.
    pub(super) fn remove(&mut self, id: ClientId, did: &str) {
        self.announce(id, "leave", did);
        self.outputs.push_back(Output::Close(id));
        self.forget(id);
        if self.clients.values().all(|client| client.member.computer) {
            self.rest();
        }
        if self.is_between_matches() {
            self.fill_seats();
        }
    }

    fn forget(&mut self, id: ClientId) {
        let Some(client) = self.clients.remove(&id) else { return };
        for player in client.member.players.iter().filter(|player| player.slot.is_some()) {
            let is_join = |event: &Event| matches!(event, Event::Join { player: joining, .. } if *joining == player.id);
            // While paused, comings and goings would otherwise pile up.
            match self.pending.iter().position(is_join) {
                Some(at) => drop(self.pending.remove(at)),
                None => self.pending.push(Event::Leave { player: player.id }),
            }
        }
        self.roster_changed = true;
    }
}

fn seats_wanted(profile: &Profile) -> usize {
    if profile.chat_only { 0 } else { profile.players.len() }
}

pub(super) fn player_name(client_name: &str, local: u32) -> String {
    if local == 0 { client_name.into() } else { format!("{client_name} ({})", local + 1) }
}

fn check_profile(profile: &Profile) -> Result<(), String> {
    text::check_length("a name", &profile.name, limits::NAME_CHARS)?;
    if profile.players.len() > limits::LOCAL_PLAYERS {
        return Err(format!("a client has at most {} players", limits::LOCAL_PLAYERS));
    }
    profile.players.iter().flatten().try_for_each(crate::Layout::check)
}
