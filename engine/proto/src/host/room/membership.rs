//! How the room takes clients in, seats them, and lets them go.

use ledgehop_sim::setting::check_picks;
use ledgehop_sim::{ClientId, PlayerId, limits};

use super::bans::Authority;
use super::client::{Client, Presence};
use super::saves::{Newcomer, RoomSaves};
use super::votes::Votes;
use super::{ServerRoom, admission};
use crate::host::attempt::JoinAttempt;
use crate::host::event::{PresenceChange, Protocol, RoomEvent};
use crate::refusal::draining;
use crate::wire::versions;
use crate::{PeerName, Refusal, RefusalCode};

impl ServerRoom {
    /// Says whether `attempt` would get in, and which client it would be again, if any.
    pub(in crate::host) fn check(
        &self,
        attempt: &JoinAttempt,
    ) -> Result<Option<ClientId>, Refusal> {
        let request = &attempt.request;
        versions::check_games(&self.rules(), &request.games)?;
        // A window sends its choices for every game, but a bot should hear of a mistake.
        if attempt.plain {
            let choices = check_picks(self.rules().choices(), "choice", &request.profile.choices);
            choices.map_err(Refusal::bad_request)?;
        }
        if request.room.is_some_and(|room| room != self.id) {
            return Err(RefusalCode::WrongRoom.because("this is another room"));
        }
        if let Some(succession) = &self.succession {
            succession.check(self.now, &self.roster, request)?;
        }
        let most = self.settings.clients_per_address;
        let known = admission::find_place(&self.roster, self.flow.status(), most, attempt)?;
        if known.is_none() && self.flow.is_draining() {
            return Err(draining());
        }
        Ok(known)
    }

    /// Lets a client in, or back to its seat.
    pub(in crate::host) fn join(&mut self, attempt: &JoinAttempt) -> Result<ClientId, Refusal> {
        let known = self.check(attempt)?;
        let (id, notices) = known.map_or_else(|| self.admit(attempt), |id| (id, Vec::new()));
        // On the client's next port, their tickets would stand for other requests.
        self.withdraw_plain_requests(id);
        let protocol = match attempt.plain {
            true => Protocol::Plain,
            false => Protocol::Native {
                resume: attempt.request.resume,
                datagram_update_bytes: attempt.request.datagram_update_bytes,
                new_host_notice: known.and_then(|id| {
                    self.name_new_host(id, attempt.owner).or(self.restart_notice.clone())
                }),
            },
        };
        self.roster.connect(id, attempt, protocol, self.now, &mut self.events);
        if let Some(succession) = &mut self.succession {
            succession.note_arrival(&attempt.identity.name);
        }
        if let Some(saves) = self.saves.as_mut().filter(|_| !attempt.owner) {
            saves.begin_term();
        }
        self.events.extend(notices.into_iter().map(|text| RoomEvent::Told { client: id, text }));
        Ok(id)
    }

    /// The ids of a client's players, and of any that it may add.
    pub(in crate::host) fn player_ids(&self, id: ClientId) -> Vec<PlayerId> {
        self.roster.get(id).into_iter().flat_map(Client::own_players).collect()
    }

    /// Adds a newcomer. Gives its id, and what it is to be told once it is connected.
    fn admit(&mut self, attempt: &JoinAttempt) -> (ClientId, Vec<String>) {
        if let Some(dropped) = self.dropped_holder_of_saves(attempt) {
            self.give_up_on(dropped);
        }
        while let Some(kept) =
            admission::kept_place_in_the_way(&self.roster, self.flow.status(), attempt)
        {
            self.give_up_on(kept);
        }
        let id = self.roster.admit(attempt, self.now, &mut self.events);
        let notices = self.load_saves_of(id, attempt);
        self.fill_seats_between_matches();
        if attempt.seats() > 0 {
            self.flow.stop_countdown();
        }
        (id, notices)
    }

    /// A client that is not connected, and has the saves that `attempt` comes for. It is most likely
    /// the same program, which has been started again without its token.
    fn dropped_holder_of_saves(&self, attempt: &JoinAttempt) -> Option<ClientId> {
        let identity = attempt.save_identity.filter(|_| attempt.seats() > 0)?;
        let is_gone = |id: &ClientId| self.roster.get(*id).is_some_and(|it| !it.is_connected());
        self.saves.as_ref()?.holders_of(identity).find(is_gone)
    }

    fn load_saves_of(&mut self, client: ClientId, attempt: &JoinAttempt) -> Vec<String> {
        let places = self.player_ids(client).len();
        let Some(saves) = self.saves.as_mut().filter(|_| places > 0) else { return Vec::new() };
        let (identity, is_bot) = (attempt.save_identity, attempt.request.profile.bot);
        saves.add_client(&Newcomer { client, identity, places, is_bot }, self.now, &mut self.events)
    }

    /// Who has the room now, for a client that has come from another host.
    fn name_new_host(&self, client: ClientId, is_owner: bool) -> Option<String> {
        self.succession.as_ref().filter(|succession| succession.has_taken_over())?;
        if is_owner || self.roster.is_owner(client) {
            return Some("You are the host now".into());
        }
        Some(format!("{} is the host now", self.roster.owner()?.member.name))
    }

    /// Notes a packet from a native client. False if no such client is connected.
    pub(in crate::host) fn hear_native(&mut self, id: ClientId) -> bool {
        let is_connected = self.roster.get(id).is_some_and(|it| it.presence == Presence::Native);
        if is_connected {
            self.roster.hear(id, self.now);
        }
        is_connected
    }

    /// Seats whoever is waiting, and lets computer players come or go to suit.
    /// While a save is loading this is put off, so that each player's save comes with their join.
    pub(super) fn fill_seats(&mut self) {
        self.is_seating_put_off = self.is_loading_saves();
        if self.is_seating_put_off {
            return;
        }
        let status = self.flow.status();
        let free = status.max_players.saturating_sub(self.roster.seats_taken());
        let mut wanted = if self.roster.has_people() { status.computers.min(free) } else { 0 };
        if wanted > self.roster.computers().count() && !self.has_pilots() {
            wanted = 0;
        }
        self.roster.set_computers(wanted, self.now, &mut self.events);
        self.roster.seat_the_waiting(&mut self.events);
    }

    pub(super) fn has_pilots(&self) -> bool {
        self.levels.current().game.pilot(0).is_some()
    }

    pub(super) fn fill_seats_between_matches(&mut self) {
        if !self.flow.is_on() {
            self.fill_seats();
        }
    }

    /// Notes that someone is using a client. That gives back the seats that they lost by being idle, but
    /// not those that a shared screen has given up.
    pub(super) fn note_activity(&mut self, id: ClientId) {
        let Some(activity) = self.roster.activity_mut(id) else { return };
        let was_idle = activity.is_warned;
        activity.show(self.now);
        let is_screen = self.roster.get(id).is_some_and(|client| client.member.is_screen);
        if !is_screen && !self.restore_seats(id) && was_idle {
            let text = "Your seat has been taken. Press a key when one is free.".into();
            self.events.push_back(RoomEvent::Told { client: id, text });
        }
    }

    /// Gives a spectator back the players that it had. False if there are too few seats for that.
    pub(super) fn restore_seats(&mut self, id: ClientId) -> bool {
        let wanted = self.roster.get(id).map_or(0, |client| client.idle_players.len());
        let has_room = self.roster.seats_taken() + wanted <= self.flow.status().max_players;
        if wanted > 0 && has_room {
            self.roster.restore_players(id, &mut self.events);
            self.fill_seats_between_matches();
        }
        has_room
    }

    /// Makes a client the screen for controllers. It keeps its seats during a match.
    pub(super) fn become_screen(&mut self, id: ClientId, gives_up_seats: bool) {
        self.roster.make_screen(id);
        let has_seats = self.roster.get(id).is_some_and(|client| client.seats() > 0);
        if gives_up_seats && has_seats && !self.flow.is_on() {
            self.roster.make_spectator(id, &mut self.events);
            self.fill_seats();
        }
    }

    /// Takes an idle client's seats. If there is no room for another spectator, the client goes.
    pub(super) fn make_spectator(&mut self, id: ClientId) {
        let spectators = self.roster.people().filter(|client| client.seats() == 0).count();
        if spectators >= limits::SPECTATORS {
            self.remove(id, PresenceChange::Idled, PresenceChange::Idled.refusal());
        } else if let Some(client) = self.roster.get(id) {
            let text = format!("{} is idle, and is watching now", client.member.name);
            self.roster.make_spectator(id, &mut self.events);
            self.say(text);
        }
        let has_slot = |client: &Client| client.member.players.iter().any(|it| it.slot.is_some());
        if !self.roster.people().any(has_slot) {
            self.abandon_match();
        }
        self.fill_seats_between_matches();
    }

    /// Drops silent clients, and gives up the seats that have been kept for long enough.
    pub(super) fn expire_clients(&mut self, is_owed_state: impl Fn(ClientId) -> bool) {
        for (id, is_away) in self.roster.overdue(self.now) {
            // A plain client says nothing while it waits for an answer.
            let is_waiting = is_owed_state(id) || self.is_waiting_for_load(id);
            if is_away {
                self.give_up_on(id);
            } else if !is_waiting {
                self.disconnect(id, None);
                self.roster.mark_away(id, self.now, &mut self.events);
            }
        }
    }

    /// Whether a plain client is owed an answer that waits for a level or a save to load.
    pub(super) fn is_waiting_for_load(&self, id: ClientId) -> bool {
        let has_chosen =
            self.levels.chooser().is_some_and(|asker| asker.plain_ticket(id).is_some());
        self.is_loading() && (has_chosen || self.held.has_plain_request(id))
    }

    /// Gives the tickets of those that were waiting for a level.
    fn withdraw_plain_requests(&mut self, id: ClientId) -> Vec<u64> {
        let choice = self.levels.withdraw_plain_choice(id);
        choice.into_iter().chain(self.held.withdraw_plain_requests(id)).collect()
    }

    fn disconnect(&mut self, client: ClientId, reason: Option<Refusal>) {
        for ticket in self.withdraw_plain_requests(client) {
            let answer = |reason| RoomEvent::RequestEnded { client, ticket, result: Err(reason) };
            self.events.extend(reason.clone().map(answer));
        }
        self.events.push_back(RoomEvent::Disconnected { client, reason });
    }

    fn give_up_on(&mut self, id: ClientId) {
        if let Some((succession, client)) = self.succession.as_mut().zip(self.roster.get(id)) {
            succession.note_lapse(client);
        }
        self.remove(id, PresenceChange::Lapsed, None);
    }

    /// Removes a client for good, and tells it the `reason`.
    pub(super) fn remove(&mut self, id: ClientId, change: PresenceChange, reason: Option<Refusal>) {
        if self.roster.get(id).is_none() {
            return;
        }
        self.disconnect(id, reason);
        self.roster.remove(id, Some(change), &mut self.events);
        self.votes.forget(id);
        self.with_saves(|saves, now, events| saves.remove_client(id, now, events));
        if !self.roster.has_people() {
            self.abandon_match();
            self.restore_defaults();
        }
        self.fill_seats_between_matches();
    }

    /// Leaves an empty dedicated room as its first visitor found it.
    pub(super) fn restore_defaults(&mut self) {
        if self.succession.is_some() {
            return;
        }
        self.roster.bans.lift(Authority::Players);
        self.roster.bans.forget_departed();
        self.held.withdraw_players_commands();
        self.votes = Votes::default();
        self.flow.restore_defaults(&mut self.events);
        self.levels.restore_default(&mut self.events);
    }

    /// Removes those whom the operator has banned from the whole server.
    pub(in crate::host) fn remove_banned(
        &mut self,
        is_banned: impl Fn(ClientId, &PeerName) -> bool,
    ) {
        let is_out = |client: &&Client| {
            let peer = client.record.peer.as_ref().filter(|_| !self.roster.is_owner(client.id()));
            peer.is_some_and(|peer| is_banned(client.id(), peer))
        };
        for id in Vec::from_iter(self.roster.people().filter(is_out).map(Client::id)) {
            let reason = RefusalCode::Banned.because("you were banned by the host");
            self.remove(id, PresenceChange::Banned, Some(reason));
        }
    }

    /// Closes because the server is stopping. If a player runs it, the others go on: with
    /// `survivor`, if that hosts the same room, and otherwise with a successor.
    pub(in crate::host) fn shut_down(&mut self, survivor: Option<&PeerName>) {
        let owner = self.roster.owner().map(Client::id);
        let reason = match (&self.succession, owner) {
            _ if survivor.is_some() => RefusalCode::Merged.because("the room has another host"),
            (None, None) => RefusalCode::Shutdown.because("the server was stopped"),
            (None, Some(_)) => RefusalCode::Ended
                .because("the host has left, and nobody else may know this game's secrets"),
            (Some(_), _) => {
                if let Some(owner) = owner {
                    self.remove(owner, PresenceChange::Left, None);
                }
                RefusalCode::HostLeft.because("the host left")
            }
        };
        self.close(survivor, reason);
    }

    /// Tells every client why the room ends, after a last handoff.
    pub(in crate::host) fn close(&mut self, survivor: Option<&PeerName>, reason: Refusal) {
        self.with_saves(RoomSaves::close);
        self.publish();
        self.update_successors();
        self.hand_off(survivor);
        for id in Vec::from_iter(self.roster.people().map(Client::id)) {
            self.disconnect(id, Some(reason.clone()));
        }
        self.events.push_back(RoomEvent::Closed);
    }
}
