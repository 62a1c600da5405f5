//! What a client can ask of a room: chat, commands, calls and messages.

use super::{Notice, Session};
use crate::wire::control::{Ask, Routed, Up};
use crate::wire::packet::ToHost;
use crate::wire::stream::LEVEL;
use crate::wire::{channel_queue, check_payload};
use crate::{
    Call, CallId, CallOutcome, Channel, Command, Refusal, Request, Route, limits, pack, text,
};

impl Session {
    /// Says something to everyone, a group or one client. The sender hears it too.
    pub fn chat(&mut self, to: Route, line: &str) -> CallId {
        let checked = text::check_length("a chat line", line, limits::CHAT_CHARS);
        self.ask(checked.map(|()| Ask::Chat { to, text: line.into() }))
    }

    /// Asks the room to do something.
    pub fn command(&mut self, command: Command) -> CallId {
        if let Command::Identify(name, avatar) = &command
            && name.chars().count() <= limits::NAME_CHARS
        {
            (self.profile.name, self.profile.avatar) = (name.clone(), *avatar);
        }
        self.ask(Ok(Ask::Room(command)))
    }

    /// Calls the rules, which get it as an [`Event::Call`](crate::Event::Call). It runs at most
    /// once, even across a reconnect, and ends in a [`Notice::Outcome`].
    pub fn call<C: Call>(&mut self, call: &C) -> CallId {
        self.ask(Ok(Ask::Rules { name: C::NAME.into(), data: pack::encode(call).into() }))
    }

    /// Gives the result of a [`Notice::Command`], before the next update.
    pub fn answer<C: Call>(&mut self, command: &Request, reply: &C::Reply) {
        self.unanswered.retain(|serial| *serial != command.serial);
        let answer = Up::Answer {
            serial: command.serial,
            outcome: CallOutcome::Replied(pack::encode(reply)),
        };
        self.connection.iter_mut().for_each(|connection| connection.push(&answer));
    }

    /// Sends a message for the host to route.
    ///
    /// # Errors
    /// If there is no connection, the channel is not open to clients, `data` is too large for it,
    /// or too much is already waiting to go.
    pub fn send(&mut self, to: Route, channel: Channel, data: &[u8]) -> Result<(), Refusal> {
        let connection = self.connection.as_mut().filter(|_| self.closed.is_none());
        let connection = connection.ok_or_else(|| Refusal::new("not_connected", NOT_CONNECTED))?;
        if [Channel::SYSTEM, Channel::CHAT].contains(&channel) {
            return Err(Refusal::new(
                "not_allowed",
                format!("only the host sends messages on {}", channel.name),
            ));
        }
        let (index, channel) = check_payload(&connection.rules, channel.name, &to, data)?;
        let routed = Routed { to, channel: channel.name.into(), data: data.into() };
        if !channel.reliable {
            let lane = connection.lane(self.now);
            self.queue(lane, &ToHost::Message(routed));
        } else if connection.stream.backlog(|queue| queue > LEVEL) + data.len()
            < limits::BACKLOG_BYTES - limits::MESSAGE_BYTES
        {
            connection.stream.push(channel_queue(index), pack::encode(&Up::Message(routed)).into());
        } else {
            return Err(Refusal::new("rate_limited", "too much is already waiting to be sent"));
        }
        Ok(())
    }

    fn ask(&mut self, ask: Result<Ask, String>) -> CallId {
        self.last_call += 1;
        let serial = self.last_call;
        let sent = ask.and_then(|ask| {
            let connection = self.connection.as_mut().ok_or(NOT_CONNECTED)?;
            let message = Up::Call { serial, retry: false, ask: ask.clone() };
            if self.calls.len() >= limits::OPEN_CALLS {
                return Err(format!("at most {} calls may be unanswered", limits::OPEN_CALLS));
            }
            if pack::encode(&message).len() > limits::MESSAGE_BYTES {
                return Err(format!("a call holds at most {} bytes", limits::SMALL_PAYLOAD_BYTES));
            }
            connection.push(&message);
            self.calls.insert(serial, (ask, self.now + limits::CALL_TIMEOUT_S));
            Ok(())
        });
        if let Err(why) = sent {
            self.notices.push(Notice::Outcome(CallId(serial), CallOutcome::Refused(why)));
        }
        CallId(serial)
    }

    /// Times out our calls, and acknowledges the host's.
    pub(super) fn settle_calls(&mut self) {
        for (serial, _) in self.calls.extract_if(.., |_, (_, deadline)| self.now >= *deadline) {
            self.notices.push(Notice::Outcome(CallId(serial), CallOutcome::TimedOut));
        }
        let Some(connection) = &mut self.connection else { return };
        for serial in self.unanswered.drain(..) {
            connection.push(&Up::Answer { serial, outcome: CallOutcome::Acknowledged });
        }
    }
}

const NOT_CONNECTED: &str = "this client is not in a room";
