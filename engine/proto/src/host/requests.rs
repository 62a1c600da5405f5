//! How the host serves Ledgehop's own clients, and routes chat, messages and calls.

use std::collections::BTreeSet;

use ledgehop_sim::channel::call_id;
use ledgehop_sim::codec::{Timed, decode_timed};
use ledgehop_sim::rules::definition;
use ledgehop_sim::{
    CallId, CallOutcome, Channel, ClientId, Event, Message, Route, Seconds, frame, limits, pack,
    text,
};

use super::Host;
use super::client::{Client, Presence};
use super::event::{Movement, RoomEvent};
use super::levels::Asker;
use crate::refusal::call_too_large;
use crate::wire::channels::check_payload;
use crate::wire::control::{Ask, Routed, Up};
use crate::wire::packet::{ClientPacket, InputPacket, MOST_CHANGES, ToHost};
use crate::wire::stream::StreamPacket;
use crate::{ChatLine, Command, Lane, Refusal, RefusalCode};

impl Host {
    /// Takes a packet that arrived at `at`, which may be a little before the last `advance`.
    pub fn receive(&mut self, at: Seconds, id: ClientId, lane: Lane, packet: ClientPacket) {
        self.note_time(at);
        if self.roster.get(id).is_none_or(|client| client.presence != Presence::Native) {
            return;
        }
        self.roster.hear(id, self.now);
        match packet.0 {
            ToHost::Input(input) => self.take_input(at, id, lane, input),
            ToHost::Stream(packet) => self.take_stream(id, packet),
            ToHost::Message(routed) => self.relay(id, routed, false),
            ToHost::Leave => self.remove(id, Movement::Left, None),
        }
    }

    /// The client has a new reliable connection, so whatever was on the old one may be gone.
    pub fn reconnected(&mut self, id: ClientId) {
        self.replicator.rewind(id);
    }

    fn take_input(&mut self, at: Seconds, id: ClientId, lane: Lane, packet: InputPacket) {
        if !self.replicator.note_input(id, at, lane, &packet) {
            return;
        }
        if let Some(lag) = packet.lag {
            self.hindsight.note_lag(id, lag.ticks());
        }
        let mut changes =
            decode_timed(&packet.changes, packet.want.tick(), MOST_CHANGES).unwrap_or_default();
        self.note_presses(id, &changes);
        let current = self.ticker.tick();
        if self.replicator.is_keeping_up(id, current) {
            self.roster.confirm(id, self.now);
        }
        let Some(client) = self.roster.get(id) else { return };
        let mut pressers = BTreeSet::new();
        changes.sort_by_key(|change| change.tick);
        for Timed { who, tick, input } in changes {
            let Some(player) = client.player_at(who as u8).map(|it| it.id) else { continue };
            let Some(seat) = self.ticker.seat_mut(player) else { continue };
            if self.relay.is_urgent() && seat.is_new_press(tick, input, current) {
                pressers.insert(player);
            }
            seat.offer(tick, input, current);
        }
        for player in pressers {
            if let Some((clients, early)) = self.relay.for_neighbours(player, &self.ticker) {
                self.replicator.send_lossily(clients, &early, self.now, &mut self.outputs);
            }
        }
    }

    fn take_stream(&mut self, id: ClientId, packet: StreamPacket) {
        let Ok(messages) = self.replicator.receive_stream(id, self.now, packet) else {
            return self.expel(id, Movement::Flooded);
        };
        for (_, bytes) in messages {
            // What is not understood is skipped, because a later release may know more.
            let Ok(message) = pack::decode(&bytes) else { continue };
            match message {
                Up::Message(routed) => self.relay(id, routed, true),
                _ if bytes.len() > limits::MESSAGE_BYTES => {}
                Up::Fetch { setup, parts } if setup == self.ticker.info().number => {
                    self.replicator.send_parts(id, &self.ticker, parts);
                }
                Up::Fetch { .. } => {}
                Up::Call { serial, retry: true, .. } => self.answer_retry(id, serial),
                Up::Call { serial, ask, .. } => self.take_call(id, serial, ask),
                Up::Answer { serial, outcome } => {
                    self.calls.end(id, serial, outcome, &mut self.outputs);
                }
            }
        }
    }

    /// An earlier host may have run the call without living to say so, so it is never run here.
    fn answer_retry(&mut self, client: ClientId, serial: u64) {
        let mut completed = self.roster.get(client).into_iter().flat_map(|it| &it.record.completed);
        let known = completed.find(|(done, _)| *done == serial);
        let outcome = known.map_or(CallOutcome::TimedOut, |(_, outcome)| outcome.clone());
        self.emit(RoomEvent::CallEnded { client, serial, outcome });
    }

    fn take_call(&mut self, client: ClientId, serial: u64, ask: Ask) {
        let asker = Asker::Native { client, serial };
        // A game may call its rules with nobody there.
        if !matches!(ask, Ask::Rules { .. }) {
            self.note_activity(client);
        }
        match ask {
            Ask::Chat { to, text } => {
                let result = self.chat(client, to, text);
                self.answer(asker, result);
            }
            Ask::Room(command) => self.take_clients_command(asker, client, command),
            Ask::Rules { name, data } => {
                if let Err(refusal) = self.call_rules(client, serial, name, data.into_vec()) {
                    self.answer(asker, Err(refusal));
                }
            }
        }
    }

    fn call_rules(
        &mut self,
        from: ClientId,
        serial: u64,
        name: String,
        data: Vec<u8>,
    ) -> Result<(), Refusal> {
        if name.len() > limits::LABEL_BYTES || data.len() > limits::SMALL_PAYLOAD_BYTES {
            return Err(RefusalCode::TooLarge.because(call_too_large()));
        }
        if !self.ticker.has_room_for_event() {
            let message = "too many calls are waiting for the next tick";
            return Err(RefusalCode::RateLimited.because(message));
        }
        self.ticker.push(Event::Call(frame::request(from, serial, name, data)));
        Ok(())
    }

    pub(super) fn take_clients_command(&mut self, asker: Asker, id: ClientId, command: Command) {
        match self.spend_chat(id).and_then(|()| check_size(&command)) {
            Ok(()) => self.take_command(asker, command),
            Err(refusal) => self.answer(asker, Err(refusal)),
        }
    }

    pub(super) fn end_call(&mut self, client: ClientId, serial: u64, outcome: CallOutcome) {
        self.roster.note_outcome(client, serial, outcome.clone());
        if let Some(succession) = &mut self.succession {
            succession.note_change(self.now);
        }
        self.emit(RoomEvent::CallEnded { client, serial, outcome });
    }

    /// Calls a client. The outcome comes as an [`Output::Outcome`](super::Output::Outcome).
    pub fn call(&mut self, now: Seconds, client: ClientId, name: &str, data: Vec<u8>) -> CallId {
        self.note_time(now);
        let serial = self.calls.begin(client, self.now);
        let refusal = if !self.replicator.follows(client) {
            format!("client {client} takes no commands")
        } else if data.len() > limits::SMALL_PAYLOAD_BYTES {
            call_too_large()
        } else {
            let request = frame::request(ClientId(0), serial, name.into(), data);
            self.emit(RoomEvent::Commanded { client, request });
            return call_id(serial);
        };
        self.calls.end(client, serial, CallOutcome::Refused(refusal), &mut self.outputs);
        call_id(serial)
    }

    pub(super) fn spend_chat(&mut self, id: ClientId) -> Result<(), Refusal> {
        if self.settings.step_on_input || self.roster.spend_chat(id, self.now) {
            return Ok(());
        }
        let message = format!("at most {} chat lines and commands a second", limits::CHAT_PER_S);
        Err(RefusalCode::RateLimited.because(message))
    }

    /// Says something to everyone on the system channel.
    pub fn say(&mut self, text: &str) {
        self.emit(RoomEvent::Announced(text.into()));
    }

    pub(super) fn chat(&mut self, from: ClientId, to: Route, text: String) -> Result<(), Refusal> {
        self.spend_chat(from)?;
        text::check_length("a chat line", &text, limits::CHAT_CHARS)
            .map_err(Refusal::bad_request)?;
        let mut hearers = Vec::from_iter(self.addressed(&to)?.into_iter().map(Client::id));
        hearers.push(from);
        let Some(Client { member, .. }) = self.roster.get(from) else { return Ok(()) };
        let line = ChatLine { from, name: member.name.clone(), avatar: member.avatar, to, text };
        self.emit(RoomEvent::Chat { line, hearers });
        Ok(())
    }

    fn addressed(&self, to: &Route) -> Result<Vec<&Client>, Refusal> {
        let is_addressed = |client: &&Client| match to {
            Route::Everyone => true,
            Route::Client(id) => client.id() == *id,
            Route::Group(group) => client.member.groups.contains(group),
            _ => false,
        };
        let clients = Vec::from_iter(self.roster.clients().filter(is_addressed));
        if clients.is_empty() && *to != Route::Everyone {
            return Err(Refusal::bad_request("nobody here has that id or is in that group"));
        }
        Ok(clients)
    }

    /// Passes on a client's message, and tells the sender if a reliable one cannot go.
    fn relay(&mut self, from: ClientId, routed: Routed, came_reliably: bool) {
        let Routed { to, channel, data } = routed;
        let Some(declared) = definition(&self.rules).channel(&channel) else { return };
        let is_hosts_own = [Channel::SYSTEM, Channel::CHAT].contains(&declared.channel);
        if declared.reliable != came_reliably || is_hosts_own {
            return;
        }
        if let Err(refusal) = self.deliver(Some(from), &to, &channel, &data)
            && declared.reliable
        {
            let text = format!("a message on {channel} was not delivered: {refusal}");
            self.emit(RoomEvent::Told { client: from, text });
        }
    }

    /// Routes a message from a client, or from the host.
    ///
    /// # Errors
    /// If there is no such channel, nobody is on the route, or it does not fit.
    pub fn deliver(
        &mut self,
        from: Option<ClientId>,
        to: &Route,
        channel: &str,
        data: &[u8],
    ) -> Result<(), Refusal> {
        let channel = check_payload(&self.rules, channel, to, data)?;
        let message = Message::new(from, channel.channel, data);
        if *to == Route::Rules {
            if !self.ticker.has_room_for_event() {
                let why = "too many messages are waiting for the next tick";
                return Err(RefusalCode::RateLimited.because(why));
            }
            self.ticker.push(Event::Message(message));
            return Ok(());
        }
        let listens =
            |client: &&Client| channel.channel == Channel::SYSTEM || !client.record.chat_only;
        let hearers =
            Vec::from_iter(self.addressed(to)?.into_iter().filter(listens).map(Client::id));
        // A slow reader costs the sender its message, and never the reader its seat.
        let is_swamped =
            |id: &&ClientId| channel.reliable && !self.replicator.has_room(**id, data.len());
        if let Some(id) = hearers.iter().find(is_swamped) {
            let why = format!("client {id} has too much waiting for it");
            return Err(RefusalCode::RateLimited.because(why));
        }
        self.emit(RoomEvent::Message { message, channel, hearers });
        Ok(())
    }
}

/// Checked before the command may have to wait its turn.
fn check_size(command: &Command) -> Result<(), Refusal> {
    match command {
        Command::Bring(.., file) if file.len() > limits::BROUGHT_LEVEL_BYTES => {
            let message = format!(
                "a level that is brought has at most {} KB",
                limits::BROUGHT_LEVEL_BYTES >> 10
            );
            Err(RefusalCode::TooLarge.because(message))
        }
        _ => Ok(()),
    }
}
