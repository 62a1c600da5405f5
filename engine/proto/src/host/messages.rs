//! The reliable streams, and routing messages and chat over them.

use std::sync::Arc;

use super::client::{Client, Link};
use super::{Host, Output};
use crate::wire::control::{Down, Routed, Up};
use crate::wire::packet::{self, ToClient};
use crate::wire::stream::{CONTROL, LEVEL, StreamPacket};
use crate::wire::{Lane, channel_queue, check_payload, plain};
use crate::{
    Channel, ChatLine, ClientId, Event, Message, Refusal, Route, limits, pack, printable, text,
};

impl Host {
    pub(super) fn receive_stream(&mut self, id: ClientId, packet: StreamPacket) {
        let Some(Link::Native(native)) = self.clients.get_mut(&id).map(|client| &mut client.link)
        else {
            return;
        };
        let Ok(messages) = native.stream.receive(self.now, packet, limits::BACKLOG_BYTES) else {
            return self.expel(id, "sent too much at once");
        };
        for (_, bytes) in messages {
            match pack::decode(&bytes) {
                Ok(Up::Message(routed)) => self.relay(id, routed, true),
                _ if bytes.len() > limits::MESSAGE_BYTES => {}
                Ok(Up::Fetch { scene, parts }) => self.send_parts(id, scene, parts),
                Ok(Up::Call { serial, retry, ask }) => self.take_call(id, serial, retry, ask),
                Ok(Up::Answer { serial, outcome }) => self.take_answer(id, serial, outcome),
                // A later version may know more kinds.
                Err(_) => {}
            }
        }
    }

    /// The client has a new TCP connection, so whatever was on the old one may be gone.
    pub fn reconnected(&mut self, id: ClientId) {
        if let Some(Link::Native(native)) = self.clients.get_mut(&id).map(|client| &mut client.link)
        {
            native.stream.rewind();
        }
    }

    fn expel(&mut self, id: ClientId, did: &str) {
        self.dismiss(id, &Refusal::new("overflow", format!("this client {did}")));
        self.remove(id, did);
    }

    pub(super) fn flush_streams(&mut self) {
        for id in Vec::from_iter(self.clients.keys().copied()) {
            if self.flush_stream(id) > limits::BACKLOG_BYTES {
                self.expel(id, "fell too far behind");
            }
        }
    }

    /// Returns the bytes that must reach the client and are still waiting.
    pub(super) fn flush_stream(&mut self, id: ClientId) -> usize {
        let Some(client) = self.clients.get_mut(&id) else { return 0 };
        let Link::Native(native) = &mut client.link else { return 0 };
        // Until the client has spoken on its port, there is no connection to answer on.
        let connected = !client.member.away && native.path.last_input.is_some();
        while let Some(packet) = connected.then(|| native.stream.poll(self.now)).flatten() {
            let bytes = packet::encode(&ToClient::Stream(packet));
            self.outputs.push_back(Output::Packet { client: id, lane: Lane::ZeroMq, bytes });
        }
        native.stream.backlog(|queue| queue == CONTROL)
    }

    /// Tells the clients that `pick` picks, among those who have been sent the room.
    pub(super) fn tell(&mut self, pick: impl Fn(&Client) -> bool, message: &Down) {
        let mut bytes: Option<Arc<[u8]>> = None;
        for client in self.clients.values_mut().filter(|client| pick(client)) {
            client.push(CONTROL, bytes.get_or_insert_with(|| pack::encode(message).into()));
        }
    }

    /// Tells the clients that follow the game, and not only its chat.
    pub(super) fn tell_followers(&mut self, message: &Down) {
        self.tell(|client| !client.record.chat_only, message);
    }

    /// Says on the system channel, and to plain clients as an event, that a client `did` something.
    pub(super) fn announce(&mut self, id: ClientId, kind: &str, did: &str) {
        let Some(member) = self.clients.get(&id).map(|client| client.member.clone()) else {
            return;
        };
        // Whoever runs this host needs no telling that they have come.
        if Some(id) != self.owner {
            tracing::info!(client = id.0, "{} {did}", printable(&member.name));
        }
        let players =
            Vec::from_iter(member.players.iter().map(|player| rmpv::Value::from(player.id.0)));
        let fields = [
            ("client", id.0.into()),
            ("name", member.name.as_str().into()),
            ("players", players.into()),
        ];
        self.tell_plain(|_| true, || plain::tagged(kind, &plain::map(fields.clone())));
        self.tell(|_| true, &system_line(format!("{} {did}", member.name)));
    }

    /// Says something to everyone on the system channel.
    pub fn say(&mut self, text: &str) {
        self.tell_plain(|_| true, || plain::tagged("system", &plain::map([("text", text.into())])));
        self.tell(|_| true, &system_line(text.into()));
    }

    pub(super) fn chat(&mut self, from: ClientId, to: Route, text: String) -> Result<(), Refusal> {
        text::check_length("a chat line", &text, limits::CHAT_CHARS)
            .map_err(Refusal::bad_request)?;
        let recipients = self.recipients(&to)?;
        let Some(sender) = self.clients.get(&from).map(|client| &client.member) else {
            return Ok(());
        };
        let line = ChatLine { from, name: sender.name.clone(), avatar: sender.avatar, to, text };
        let hears =
            |client: &Client| client.member.id == from || recipients.contains(&client.member.id);
        let audience = match &line.to {
            Route::Client(id) => id.0.into(),
            Route::Group(group) => group.as_str().into(),
            _ => rmpv::Value::Nil,
        };
        let fields = [
            ("from", from.0.into()),
            ("name", line.name.as_str().into()),
            ("to", audience),
            ("text", line.text.as_str().into()),
        ];
        self.tell_plain(hears, || plain::tagged("chat", &plain::map(fields.clone())));
        self.tell(hears, &Down::Chat(line));
        Ok(())
    }

    fn recipients(&self, to: &Route) -> Result<Vec<ClientId>, Refusal> {
        let addressed = |client: &&Client| match to {
            Route::Everyone => true,
            Route::Client(id) => client.member.id == *id,
            Route::Group(group) => client.member.groups.contains(group),
            _ => false,
        };
        let ids =
            Vec::from_iter(self.clients.values().filter(addressed).map(|client| client.member.id));
        if ids.is_empty() && *to != Route::Everyone {
            return Err(Refusal::bad_request("nobody here has that id or is in that group"));
        }
        Ok(ids)
    }

    /// Passes on a client's message, and tells the sender if a reliable one cannot go.
    pub(super) fn relay(&mut self, from: ClientId, routed: Routed, came_reliably: bool) {
        let Routed { to, channel, data } = routed;
        let Some((_, known)) = self.rules.channel(&channel) else { return };
        if known.reliable != came_reliably || [Channel::SYSTEM, Channel::CHAT].contains(&known) {
            return;
        }
        if let Err(refusal) = self.deliver(Some(from), &to, &channel, data)
            && known.reliable
        {
            let line = system_line(format!("a message on {channel} was not delivered: {refusal}"));
            self.tell(|client| client.member.id == from, &line);
        }
    }

    /// Routes a message from a client, or from the host.
    pub fn deliver(
        &mut self,
        from: Option<ClientId>,
        to: &Route,
        channel: &str,
        data: Vec<u8>,
    ) -> Result<(), Refusal> {
        let (index, known) = check_payload(&self.rules, channel, to, &data)?;
        let (bytes, message) = (data.len(), Message::new(from, known, &data));
        if *to == Route::Rules {
            if !self.has_room_for_event() {
                return Err(Refusal::new(
                    "rate_limited",
                    "too many messages are waiting for the next tick",
                ));
            }
            self.pending.push(Event::Message(message));
            return Ok(());
        }
        let mut recipients = self.recipients(to)?;
        recipients.retain(|id| known == Channel::SYSTEM || !self.clients[id].record.chat_only);
        if !known.reliable {
            let packet = packet::encode(&ToClient::Message(message));
            recipients.into_iter().for_each(|id| self.send_unreliably(id, packet.clone()));
            return Ok(());
        }
        // A slow reader costs the sender its message, and never the reader its seat.
        let swamped = |id: &ClientId| match &self.clients[id].link {
            Link::Native(native) => {
                native.stream.backlog(|queue| queue > LEVEL) + bytes > limits::BACKLOG_BYTES
            }
            _ => false,
        };
        if let Some(id) = recipients.iter().find(|id| swamped(id)) {
            return Err(Refusal::new(
                "rate_limited",
                format!("client {id} has too much waiting for it"),
            ));
        }
        let encoded = pack::encode(&Down::Message(message)).into();
        for client in
            self.clients.values_mut().filter(|client| recipients.contains(&client.member.id))
        {
            client.push(channel_queue(index), &encoded);
        }
        Ok(())
    }
}

fn system_line(text: String) -> Down {
    Down::Message(Message::new(None, Channel::SYSTEM, text.as_bytes()))
}
