//! How the host takes clients in, and lets them go.

use ledgehop_sim::setting::check_picks;
use ledgehop_sim::{ClientId, Seconds};

use super::arrival::Arrival;
use super::ballot::Ballot;
use super::bans::Authority;
use super::client::Client;
use super::event::{Movement, RoomEvent};
use super::levels::Loading;
use super::replicator::Attachment;
use super::{Host, admission};
use crate::refusal::draining;
use crate::wire::join::Welcome;
use crate::wire::versions;
use crate::{PeerName, Refusal, RefusalCode};

impl Host {
    /// Says whether `arrival` would get in, and which client it would be again, if any.
    ///
    /// # Errors
    /// Why it would not.
    pub fn check(&mut self, now: Seconds, arrival: &Arrival) -> Result<Option<ClientId>, Refusal> {
        self.note_time(now);
        let request = &arrival.request;
        versions::check_games(&self.rules, &request.games)?;
        // A window sends its choices for every game, but a bot should hear of a mistake.
        if arrival.plain {
            let choices = check_picks(self.rules.choices(), "choice", &request.profile.choices);
            choices.map_err(Refusal::bad_request)?;
        }
        if request.room.is_some_and(|room| room != self.room_id) {
            return Err(RefusalCode::WrongRoom.because("this is another room"));
        }
        if let Some(succession) = &self.succession {
            succession.check(self.now, &self.roster, request)?;
        }
        let status = self.current_match.status();
        let most = self.settings.clients_per_address;
        let known = admission::find_place(&self.roster, status, most, arrival)?;
        if known.is_none() && self.current_match.is_draining() {
            return Err(draining());
        }
        Ok(known)
    }

    /// Lets a client in, or back to its seat.
    ///
    /// # Errors
    /// As for [`Host::check`].
    pub fn join(&mut self, now: Seconds, arrival: &Arrival) -> Result<Welcome, Refusal> {
        let known = self.check(now, arrival)?;
        if self.is_idle() {
            self.skip_to(self.ticker.due_tick(self.now));
        }
        let id = known.unwrap_or_else(|| self.admit(arrival));
        let Attachment { stream_id, resumed } = self.connect(id, arrival);
        if known.is_some() && !resumed {
            self.name_the_new_host(id);
        }
        Ok(Welcome {
            client: id,
            players: self.roster.get(id).into_iter().flat_map(Client::own_players).collect(),
            token: arrival.token().into(),
            game: self.rules.name().into(),
            room: self.room_id,
            stream: stream_id,
            resumed,
            sync: self.settings.sync,
            send_rate: self.settings.send_rate,
            step_on_input: self.settings.step_on_input,
            time: self.logical_time(self.now),
            speed: self.ticker.timeline().clock_at(self.now).speed,
            host_time: self.now,
            timeline: self.ticker.timeline().clone(),
        })
    }

    fn admit(&mut self, arrival: &Arrival) -> ClientId {
        while let Some(kept) =
            admission::kept_place_in_the_way(&self.roster, self.current_match.status(), arrival)
        {
            self.give_up_on(kept);
        }
        let id = self.roster.admit(arrival, self.now, &mut self.events);
        self.report();
        self.fill_seats_between_matches();
        if arrival.seats() > 0 {
            self.current_match.stop_countdown();
        }
        id
    }

    fn connect(&mut self, id: ClientId, arrival: &Arrival) -> Attachment {
        self.roster.connect(id, arrival, self.now, &mut self.events);
        let mut chat_only = false;
        if let Some(client) = self.roster.get(id) {
            self.ticker.release(&client.member);
            chat_only = client.record.chat_only;
        }
        self.levels.withdraw_plain_requests(id);
        let attachment = if arrival.plain {
            self.replicator.detach(id);
            self.plain_clients.attach(id, chat_only);
            Attachment { stream_id: 0, resumed: false }
        } else {
            self.plain_clients.detach(id);
            self.replicator.attach(id, &arrival.request, chat_only)
        };
        if let Some(succession) = &mut self.succession {
            succession.note_arrival(&arrival.identity.name);
        }
        self.report();
        attachment
    }

    /// Tells a client that has come from another host who has the room now.
    fn name_the_new_host(&mut self, client: ClientId) {
        let Some(succession) = &self.succession else { return };
        let Some(owner) = self.roster.owner() else { return };
        let text = match owner.id() == client {
            true => "You are the host now".into(),
            false => format!("{} is the host now", owner.member.name),
        };
        if succession.has_taken_over() {
            self.emit(RoomEvent::Told { client, text });
        }
    }

    /// Seats whoever is waiting, and lets computer players come or go to suit.
    pub(super) fn fill_seats(&mut self) {
        let status = self.current_match.status();
        let free = status.max_players.saturating_sub(self.roster.seats_taken());
        let wanted = if self.roster.has_people() { status.computers.min(free) } else { 0 };
        let computers = Vec::from_iter(self.roster.computers().map(Client::id));
        for &id in computers.iter().skip(wanted) {
            self.roster.remove(id, None, &mut self.events);
        }
        for _ in computers.len()..wanted {
            let Some(pilot) = self.ticker.new_pilot() else { break };
            let player = self.roster.add_computer(self.now, &mut self.events);
            self.report();
            self.ticker.set_pilot(player, pilot);
        }
        self.roster.seat_the_waiting(&mut self.events);
        self.report();
    }

    pub(super) fn fill_seats_between_matches(&mut self) {
        if !self.current_match.is_on() {
            self.fill_seats();
        }
    }

    /// Drops silent clients, and gives up the seats that have been kept for long enough.
    pub(super) fn expire_clients(&mut self) {
        for (id, is_away) in self.roster.overdue(self.now) {
            // A plain client says nothing while it waits for an answer.
            let is_waiting = self.plain_clients.polls_of(id) > 0 || self.levels.holds_up(id);
            if is_away {
                self.give_up_on(id);
            } else if !is_waiting {
                self.roster.mark_away(id, self.now, &mut self.events);
                self.report();
            }
        }
    }

    fn give_up_on(&mut self, id: ClientId) {
        if let Some((succession, client)) = self.succession.as_mut().zip(self.roster.get(id)) {
            succession.note_lapse(client);
        }
        self.remove(id, Movement::Lapsed, None);
    }

    /// Removes a client that has broken a limit.
    pub(super) fn expel(&mut self, id: ClientId, movement: Movement) {
        let code =
            if movement == Movement::Idled { RefusalCode::Kicked } else { RefusalCode::Overflow };
        let reason = code.because(format!("this client {}", movement.words()));
        self.remove(id, movement, Some(reason));
    }

    /// Removes a client for good, and tells it the `reason`.
    pub(super) fn remove(&mut self, id: ClientId, movement: Movement, reason: Option<Refusal>) {
        self.roster.disconnect(id, reason, &mut self.events);
        self.roster.remove(id, Some(movement), &mut self.events);
        self.ballot.forget(id);
        self.report();
        if !self.roster.has_people() {
            self.rest();
            self.go_home();
        }
        self.fill_seats_between_matches();
    }

    /// Leaves an empty room as its first visitor found it.
    pub(super) fn go_home(&mut self) {
        if self.succession.is_some() {
            return;
        }
        self.roster.lift_bans(Authority::Players);
        self.levels.withdraw_players_commands();
        self.ballot = Ballot::default();
        self.current_match.set_vote(None);
        self.current_match.set_computers(self.home.computers);
        self.current_match.set_options(self.home.options.clone());
        self.set_pace(false, self.home.speed).ok();
        self.levels.is_named = self.home.is_level_named;
        // The rules may have come by this level from a visitor's, which must not be kept.
        let is_home = self.home.is(self.ticker.setup()) && self.levels.departure.is_none();
        if !self.levels.is_loading() && !is_home {
            self.load(Loading::Home, self.home.mode, self.home.source.clone(), None);
        }
    }

    /// Removes those whom the operator has banned from the whole server.
    pub fn banish(&mut self, is_banned: impl Fn(ClientId, &PeerName) -> bool) {
        let is_out = |client: &&Client| {
            let peer = client.record.peer.clone().filter(|_| !self.roster.is_owner(client.id()));
            peer.is_some_and(|peer| is_banned(client.id(), &peer))
        };
        for id in Vec::from_iter(self.roster.people().filter(is_out).map(Client::id)) {
            let reason = RefusalCode::Banned.because("you were banned by the host");
            self.remove(id, Movement::Banned, Some(reason));
        }
    }

    /// Starts no more matches.
    pub fn drain(&mut self) {
        if !self.current_match.is_draining() {
            self.current_match.drain(self.now);
            self.say("The server will stop when this match is over.");
        }
    }

    /// Whether it is draining, and nothing is left to wait for.
    pub fn is_drained(&self) -> bool {
        let is_empty = !self.roster.has_people();
        self.current_match.is_draining() && (is_empty || self.current_match.has_drained(self.now))
    }

    /// Tells every client why the room ends, while its server may go on.
    pub fn end(&mut self, reason: Refusal) {
        self.close(None, reason);
    }

    /// Tells every client that the server is stopping. If a player runs it, the others go on:
    /// with `survivor`, if that hosts the same room, and otherwise with a successor.
    pub fn shut_down(&mut self, now: Seconds, survivor: Option<&PeerName>) {
        self.note_time(now);
        if survivor.is_some() {
            return self.close(survivor, RefusalCode::Merged.because("the room has another host"));
        }
        if self.succession.is_none() && self.roster.owner().is_some() {
            let message = "the host has left, and nobody else may know this game's secrets";
            return self.close(None, RefusalCode::Ended.because(message));
        }
        if self.succession.is_none() {
            return self.close(None, RefusalCode::Shutdown.because("the server was stopped"));
        }
        if let Some(owner) = self.roster.owner() {
            self.remove(owner.id(), Movement::Left, None);
        }
        self.close(None, RefusalCode::HostLeft.because("the host left"));
    }

    fn close(&mut self, survivor: Option<&PeerName>, reason: Refusal) {
        self.publish();
        if let Some(succession) = &self.succession {
            let status = self.bulletin.room().status();
            succession.hand_off(survivor, &self.roster, &self.settings, status, &mut self.events);
        }
        for id in self.roster.people().map(Client::id) {
            self.roster.disconnect(id, Some(reason.clone()), &mut self.events);
        }
        self.report();
        self.flush_recording(true);
    }
}
