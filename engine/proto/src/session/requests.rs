//! What a client can ask of a room: chat, commands, calls and messages.

use super::{Notice, Session};
use crate::refusal::call_too_large;
use crate::wire::channels::{check_payload, is_channel_queue, queue_of};
use crate::wire::control::{Ask, Routed, Up};
use crate::wire::packet::ToHost;
use crate::{Command, Refusal, RefusalCode};
use ledgehop_sim::channel::call_id;
use ledgehop_sim::frame::serial_of;
use ledgehop_sim::{Call, CallId, CallOutcome, Channel, Request, Route, limits, pack, text};

const NOT_CONNECTED: &str = "this client is not in a room";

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
            self.profile.name = name.clone();
            self.profile.avatar = *avatar;
        }
        self.ask(Ok(Ask::Room(command)))
    }

    /// Calls the rules, which get it as an [`Event::Call`](ledgehop_sim::Event::Call). It runs at most
    /// once, even across a reconnect, and ends in a [`Notice::Outcome`].
    pub fn call<C: Call>(&mut self, call: &C) -> CallId {
        self.ask(Ok(Ask::Rules { name: C::NAME.into(), data: pack::encode(call).into() }))
    }

    /// Gives the result of a [`Notice::Command`], before the next update.
    pub fn answer<C: Call>(&mut self, command: &Request, reply: &C::Reply) {
        let serial = serial_of(command);
        self.unanswered.retain(|unanswered| *unanswered != serial);
        let outcome = CallOutcome::Replied(pack::encode(reply));
        if let Some(membership) = &mut self.membership {
            membership.push(&Up::Answer { serial, outcome });
        }
    }

    /// Sends a message for the host to route.
    ///
    /// # Errors
    /// If it is not in a room, the channel is not open to clients, `data` is too large for it,
    /// or too much is already waiting to go.
    pub fn send(&mut self, to: Route, channel: Channel, data: &[u8]) -> Result<(), Refusal> {
        let membership = self.membership.as_mut().filter(|_| self.closed.is_none());
        let membership =
            membership.ok_or_else(|| RefusalCode::NotConnected.because(NOT_CONNECTED))?;
        if [Channel::SYSTEM, Channel::CHAT].contains(&channel) {
            let message = format!("only the host sends messages on {}", channel.name());
            return Err(RefusalCode::NotAllowed.because(message));
        }
        let declared = check_payload(&membership.rules, channel.name(), &to, data)?;
        let routed = Routed { to, channel: channel.name().into(), data: data.into() };
        let waiting_bytes = membership.stream.backlog(is_channel_queue) + data.len();
        if !declared.reliable {
            let lane = membership.lane(self.now);
            self.queue(lane, &ToHost::Message(routed));
        } else if waiting_bytes < limits::BACKLOG_BYTES - limits::MESSAGE_BYTES {
            membership.stream.push(queue_of(declared), pack::encode(&Up::Message(routed)).into());
        } else {
            return Err(RefusalCode::RateLimited.because("too much is already waiting to be sent"));
        }
        Ok(())
    }

    fn ask(&mut self, ask: Result<Ask, String>) -> CallId {
        self.last_call += 1;
        let id = call_id(self.last_call);
        if let Err(why) = ask.and_then(|ask| self.send_call(self.last_call, ask)) {
            self.notices.push(Notice::Outcome(id, CallOutcome::Refused(why)));
        }
        id
    }

    fn send_call(&mut self, serial: u64, ask: Ask) -> Result<(), String> {
        let membership = self.membership.as_mut().ok_or(NOT_CONNECTED)?;
        if self.calls.len() >= limits::OPEN_CALLS {
            return Err(format!("at most {} calls may be unanswered", limits::OPEN_CALLS));
        }
        let message = Up::Call { serial, retry: false, ask: ask.clone() };
        if pack::encode(&message).len() > limits::MESSAGE_BYTES {
            return Err(call_too_large());
        }
        membership.push(&message);
        self.calls.insert(serial, (ask, self.now + limits::CALL_TIMEOUT_S));
        Ok(())
    }

    /// Times out our calls, and acknowledges the host's.
    pub(super) fn settle_calls(&mut self) {
        for (serial, _) in self.calls.extract_if(.., |_, (_, deadline)| self.now >= *deadline) {
            self.notices.push(Notice::Outcome(call_id(serial), CallOutcome::TimedOut));
        }
        let Some(membership) = &mut self.membership else { return };
        for serial in self.unanswered.drain(..) {
            membership.push(&Up::Answer { serial, outcome: CallOutcome::Acknowledged });
        }
    }
}
