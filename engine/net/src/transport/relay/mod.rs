//! Through a relay, and directly where WebRTC finds a way. [`Endpoint`] makes the decisions, and the
//! sockets are a desktop's or a browser's.

#[cfg(not(any(feature = "web", target_family = "wasm")))]
mod absent;
#[cfg(target_family = "wasm")]
mod browser;
mod commands;
#[cfg(all(feature = "web", not(target_family = "wasm")))]
mod desktop;
mod ends;
mod node;

use std::io;
use std::sync::{Arc, Mutex};

#[cfg(not(any(feature = "web", target_family = "wasm")))]
use absent as system;
#[cfg(target_family = "wasm")]
use browser as system;
use commands::Commands;
#[cfg(all(feature = "web", not(target_family = "wasm")))]
use desktop as system;
use ends::{RelayLine, RelayListener};
use ledgehop_core::Seconds;
use ledgehop_proto::Address;
use ledgehop_proto::connection::Connection;
use ledgehop_proto::relay::{Credentials, Endpoint, InviteLink, RelayUrl};
use node::{Node, SharedNode};
use system::{HAS_WEBRTC, Runner, Waker, check_relay};

use super::ends::{Line, Listener};
use super::entrance::Entrance;
use super::event_queue::EventQueue;
use super::seam::Transport;
use crate::system::{lock, now};
use crate::{Error, RelaySettings, ServerSettings};

/// This program's place on a relay, which its client and its server share. When the last clone is
/// dropped, it waits briefly for its goodbyes to arrive.
#[derive(Clone)]
pub(crate) struct Relay(Arc<Shared>);

struct Shared {
    node: SharedNode,
    commands: Commands,
    /// The page that the room's link leads to.
    page: Mutex<Option<String>>,
    _runner: Runner,
}

impl Relay {
    /// It contacts nobody until it is given a room.
    pub(crate) fn start(settings: &RelaySettings) -> Result<Self, Error> {
        let waker = Waker::default();
        let (commands, inbox) = Commands::new(waker.clone());
        let node = SharedNode::new(Node::new(settings.stun.clone(), commands.clone(), inbox));
        let pumped = node.clone();
        let _runner = Runner::start(waker, move || pumped.pump())?;
        let relay = Self(Arc::new(Shared { node, commands, page: Mutex::default(), _runner }));
        relay.set_relay_only(settings.relay_only);
        Ok(relay)
    }

    /// Makes a new link, at the nearest of `candidates`.
    pub(crate) fn open_room(&self, candidates: &[RelayUrl]) -> Result<(), Error> {
        candidates.iter().try_for_each(check_relay)?;
        self.change(|endpoint, now| endpoint.open_room(now, candidates));
        Ok(())
    }

    /// Goes to a room that has a link already.
    pub(crate) fn enter_room(&self, relays: &[RelayUrl], keys: Credentials) -> Result<(), Error> {
        relays.iter().try_for_each(check_relay)?;
        self.change(|endpoint, now| endpoint.enter_room(now, relays, keys));
        Ok(())
    }

    pub(crate) fn set_relay_only(&self, relay_only: bool) {
        self.change(|endpoint, _| endpoint.allow_direct(HAS_WEBRTC && !relay_only));
    }

    pub(crate) fn set_page(&self, page: Option<String>) {
        *lock(&self.0.page) = page;
    }

    /// The room's link as it is now, once it has one.
    pub(crate) fn link(&self) -> Option<InviteLink> {
        let link = self.with_endpoint(|endpoint, _| endpoint.link())?;
        Some(InviteLink { page: lock(&self.0.page).clone(), ..link })
    }

    /// As [`Connection::follow_link`].
    pub(crate) fn follow(&self, connection: &mut Connection) {
        self.with_endpoint(|endpoint, _| connection.follow_link(endpoint));
    }

    /// What is wrong with the relay, if anything is.
    pub(crate) fn trouble(&self) -> Option<String> {
        self.with_endpoint(|endpoint, now| endpoint.trouble(now))
    }

    /// Gives `act` the endpoint and the time. What follows from it is sent within 50 ms.
    pub(crate) fn with_endpoint<T>(&self, act: impl FnOnce(&mut Endpoint, Seconds) -> T) -> T {
        act(&mut self.0.node.lock().endpoint, now())
    }

    fn change(&self, act: impl FnOnce(&mut Endpoint, Seconds)) {
        self.with_endpoint(act);
        self.0.commands.wake();
    }
}

impl Transport for Relay {
    fn listen(&self, _: &ServerSettings, entrance: Entrance) -> io::Result<Box<dyn Listener>> {
        let commands = self.0.commands.clone();
        entrance.relay_hook().set(move |command| commands.send(command));
        // The link's secret has opened each guest's tunnel, and stands for the room's password.
        let entrance = entrance.without_password().named("relay");
        Ok(Box::new(RelayListener::start(self.0.node.clone(), entrance)))
    }

    fn dial(&self, address: &Address) -> io::Result<Box<dyn Line>> {
        let &Address::Relayed(peer) = address else {
            return Err(io::Error::other(format!("{address} is not on the relay")));
        };
        let (report, events) = EventQueue::new();
        let line = self.0.node.lock().dial(peer, report).ok_or(io::ErrorKind::NotConnected)?;
        self.0.commands.wake();
        Ok(Box::new(RelayLine { line, events, commands: self.0.commands.clone() }))
    }
}
