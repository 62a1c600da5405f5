//! Who gets a chat line, a message or a call.

use ledgehop_sim::{Channel, ClientId, Event, Message, Request, Route, Rules, limits, text};

use super::client::Client;
use super::roster::Roster;
use crate::host::event::RoomEvent;
use crate::refusal::call_too_large;
use crate::wire::channels::check_payload;
use crate::{ChatLine, Refusal, RefusalCode};

pub(super) struct MessageRouter {
    rules: Rules,
    /// The messages and calls that wait for the next tick.
    waiting_for_rules: usize,
}

impl MessageRouter {
    pub(super) fn new(rules: Rules) -> Self {
        Self { rules, waiting_for_rules: 0 }
    }

    pub(super) fn note_tick(&mut self) {
        self.waiting_for_rules = 0;
    }

    /// Routes a message from a client, or with `None` from the host.
    pub(super) fn route(
        &mut self,
        roster: &Roster,
        from: Option<ClientId>,
        to: &Route,
        channel: &str,
        data: &[u8],
    ) -> Result<RoomEvent, Refusal> {
        let channel = check_payload(&self.rules, channel, to, data)?;
        let message = Message::new(from, channel.channel, data);
        if *to == Route::Rules {
            return self.for_rules("messages", Event::Message(message));
        }
        let listens =
            |client: &&Client| channel.channel == Channel::SYSTEM || !client.record.chat_only;
        let hearers = addressed(roster, to)?.into_iter().filter(listens).map(Client::id).collect();
        Ok(RoomEvent::Message { message, channel, hearers })
    }

    pub(super) fn call_rules(
        &mut self,
        from: ClientId,
        serial: u64,
        name: String,
        data: Vec<u8>,
    ) -> Result<RoomEvent, Refusal> {
        if name.len() > limits::LABEL_BYTES || data.len() > limits::SMALL_PAYLOAD_BYTES {
            return Err(RefusalCode::TooLarge.because(call_too_large()));
        }
        self.for_rules("calls", Event::Call(Request { from, serial, name, data }))
    }

    fn for_rules(&mut self, kind: &str, event: Event) -> Result<RoomEvent, Refusal> {
        if self.waiting_for_rules >= limits::FRAME_EVENTS {
            let message = format!("too many {kind} are waiting for the next tick");
            return Err(RefusalCode::RateLimited.because(message));
        }
        self.waiting_for_rules += 1;
        Ok(RoomEvent::ForRules(event))
    }
}

/// A chat line, which its sender hears too.
pub(super) fn chat(
    roster: &Roster,
    sender: &Client,
    to: Route,
    text: String,
) -> Result<RoomEvent, Refusal> {
    text::check_length("a chat line", &text, limits::CHAT_CHARS).map_err(Refusal::bad_request)?;
    let hearers = addressed(roster, &to)?.into_iter().chain([sender]).map(Client::id).collect();
    let Client { member, .. } = sender;
    let line =
        ChatLine { from: member.id, name: member.name.clone(), avatar: member.avatar, to, text };
    Ok(RoomEvent::Chat { line, hearers })
}

/// The route for digits that may be a client's id or a group's name. It never guesses between the
/// two, since a whisper would reach the wrong people.
pub(super) fn route_to_digits(roster: &Roster, id: ClientId) -> Result<Route, Refusal> {
    let name = id.0.to_string();
    if !roster.clients().any(|client| client.member.groups.contains(&name)) {
        return Ok(Route::Client(id));
    }
    if roster.get(id).is_none() {
        return Ok(Route::Group(name));
    }
    Err(Refusal::bad_request(format!(
        "`to` could be client {name} or the group of that name; send an integer or a str, not bin"
    )))
}

fn addressed<'a>(roster: &'a Roster, to: &Route) -> Result<Vec<&'a Client>, Refusal> {
    let is_addressed = |client: &&Client| match to {
        Route::Everyone => true,
        Route::Client(id) => client.id() == *id,
        Route::Group(group) => client.member.groups.contains(group),
        _ => false,
    };
    let clients = Vec::from_iter(roster.clients().filter(is_addressed));
    if clients.is_empty() && *to != Route::Everyone {
        return Err(Refusal::bad_request("nobody here has that id or is in that group"));
    }
    Ok(clients)
}
