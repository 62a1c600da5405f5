//! The shared port's thread: it takes each message to the lobby, or to the client that it names.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use ledgehop_core::{Digest, Lane, Refusal, RefusalCode};
use ledgehop_proto::Identity;
use ledgehop_proto::lobby::{Addressee, Greeting, too_fast};
use ledgehop_proto::wire::tag::Tag;

use super::desk::{Desk, ToSwitchboard};
use super::lanes::Requester;
use crate::limits;
use crate::transport::zeromq::client::Guest;
use crate::transport::zeromq::socket::{ConnectionId, Sender, SocketEvent, StreamSocket, readable};
use crate::transport::zeromq::wait::{Inbox, wait, watch_udp};

/// Datagrams read in one go, so that a flood leaves time for everything else.
const DATAGRAMS_AT_ONCE: usize = 256;
/// With this many clients, datagrams are left to gather for a moment, since waking for each costs
/// more than reading it.
const GATHERING_CLIENTS: usize = 16;
const GATHER_FOR: Duration = Duration::from_millis(2);

struct Extension {
    guest: Box<Guest>,
    /// The connections that have shown its keys or token, oldest first.
    connections: VecDeque<ConnectionId>,
}

pub(super) struct Switchboard {
    tcp: StreamSocket,
    desk: Arc<Desk>,
    /// Whether admitted clients may send at any rate.
    unlimited: bool,
    greetings: BTreeMap<ConnectionId, Greeting>,
    extensions: BTreeMap<Tag, Extension>,
    tags_by_token: BTreeMap<Digest, Tag>,
}

impl Switchboard {
    pub(super) fn new(tcp: StreamSocket, desk: Arc<Desk>, unlimited: bool) -> Self {
        Self {
            tcp,
            desk,
            unlimited,
            greetings: BTreeMap::new(),
            extensions: BTreeMap::new(),
            tags_by_token: BTreeMap::new(),
        }
    }

    pub(super) fn run(mut self, inbox: &Inbox<ToSwitchboard>) {
        const TCP: usize = 0;
        const BELL: usize = 1;
        const UDP: usize = 2;
        let Ok(tcp) = self.tcp.watch() else { return };
        let Ok(bell) = inbox.watch() else { return };
        let mut items = [tcp, bell, watch_udp(&self.desk.udp)];
        let mut rung = true;
        let mut timeout = None;
        let mut is_gathering = false;
        while !rung || inbox.drain(|message| self.carry_out(message)) {
            if rung || timeout.is_some() || items[TCP].is_readable() {
                for event in self.tcp.read() {
                    self.take(event);
                }
                timeout = self.tcp.patience();
            }
            let is_due = is_gathering || !items[UDP].get_revents().is_empty();
            let read = if is_due { self.read_datagrams() } else { 0 };
            is_gathering = (1..DATAGRAMS_AT_ONCE).contains(&read)
                && self.extensions.len() >= GATHERING_CLIENTS;
            match is_gathering {
                true => {
                    wait(&mut items[..UDP], Some(timeout.unwrap_or(GATHER_FOR).min(GATHER_FOR)))
                }
                false => wait(&mut items, timeout),
            }
            rung = items[BELL].is_readable();
        }
    }

    fn carry_out(&mut self, message: ToSwitchboard) {
        match message {
            ToSwitchboard::Answer(to, reply, _turn) => self.tcp.reply(&to, &reply),
            ToSwitchboard::Open(tag, guest) => {
                self.tags_by_token.insert(guest.attendant().token(), tag);
                self.extensions.insert(tag, Extension { guest, connections: VecDeque::new() });
            }
            ToSwitchboard::Deliver(tag, message, _turn) => {
                if let Some(extension) = self.extensions.get_mut(&tag) {
                    extension.guest.deliver(&self.tcp, message);
                }
            }
            ToSwitchboard::Close(tag) => self.close(tag),
        }
    }

    /// Its connections stay open as strangers', since each may go on to ask the lobby.
    fn close(&mut self, tag: Tag) {
        let Some(Extension { guest, connections }) = self.extensions.remove(&tag) else { return };
        let token = guest.attendant().token();
        if self.tags_by_token.get(&token) == Some(&tag) {
            self.tags_by_token.remove(&token);
        }
        for connection in &connections {
            self.tcp.set_trusted(connection, false);
        }
        guest.see_off(&self.tcp);
    }

    fn take(&mut self, event: SocketEvent) {
        match event {
            SocketEvent::Message { from, body, in_budget } => {
                let body = readable(body, in_budget || self.unlimited);
                if let Err(refusal) = body.and_then(|body| self.route(&from, &body, in_budget)) {
                    self.tcp.reply(&from, &self.desk.entrance.refuse(&refusal));
                }
            }
            SocketEvent::Broke(address, why) => self.desk.entrance.note_broken(address, why),
            SocketEvent::Closed(connection) => {
                self.greetings.remove(&connection);
            }
            SocketEvent::Opened(_) => {}
        }
    }

    fn route(&mut self, from: &Sender, body: &[u8], in_budget: bool) -> Result<(), Refusal> {
        let (tag, body) = match Addressee::of(body)? {
            Addressee::Lobby if !in_budget => return Err(too_fast()),
            Addressee::Lobby => return self.ask_lobby(from, body),
            Addressee::Native(tag, sealed) => (Some(tag), sealed),
            Addressee::Plain(token) => (self.tags_by_token.get(&token).copied(), body),
        };
        let Some(extension) = tag.and_then(|tag| self.extensions.get_mut(&tag)) else {
            let message = "this needs the token from a welcome, and none such is here; join again";
            return Err(RefusalCode::BadToken.because(message));
        };
        let checked = extension.guest.check(from, body)?;
        if !extension.connections.contains(&from.connection) {
            extension.connections.push_back(from.connection.clone());
        }
        if extension.connections.len() > limits::PORT_CONNECTIONS
            && let Some(oldest) = extension.connections.pop_front()
        {
            self.tcp.set_trusted(&oldest, false);
        }
        self.tcp.set_trusted(&from.connection, true);
        extension.guest.forward(from, checked)
    }

    fn ask_lobby(&mut self, from: &Sender, body: &[u8]) -> Result<(), Refusal> {
        let greeting = self.greetings.entry(from.connection.clone()).or_default();
        let caller = || Arc::new(Requester { from: from.clone(), desk: self.desk.clone() }) as _;
        let identity = Identity::ip(from.address);
        if let Some(reply) = self.desk.entrance.ask(greeting, &identity, body, caller)? {
            self.tcp.reply(from, &reply);
        }
        Ok(())
    }

    /// Gives how many there were.
    fn read_datagrams(&mut self) -> usize {
        let mut buffer = [0; limits::SEALED_DATAGRAM_BYTES];
        for read in 0..DATAGRAMS_AT_ONCE {
            let Ok((length, source)) = self.desk.udp.recv_from(&mut buffer) else { return read };
            if let Some((tag, sealed)) = Tag::take_off(Lane::Udp, &buffer[..length])
                && let Some(Extension { guest, .. }) = self.extensions.get_mut(&tag)
                && guest.take_datagram(source, sealed)
            {
                guest.ask_for_proof(source);
            }
        }
        DATAGRAMS_AT_ONCE
    }
}
