//! Drives a relay's endpoint: gives it what its sockets bring, and carries out what it says.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard};

use crossbeam_channel::{Receiver, Sender};
use ledgehop_core::Seconds;
use ledgehop_proto::relay::{
    Activity, Command, DirectId, Endpoint, Output, SocketId, StunServer, TunnelLine,
};
use ledgehop_proto::{Identity, LineEvent, PeerKey};

use super::commands::{Commands, RelayOutlet};
use super::system::{Direct, Socket};
use crate::system::{lock, now, random_bytes};
use crate::transport::entrance::Entrance;
use crate::transport::visitor::Visitor;

/// Events taken from one socket in one go, so that a flood on it cannot hold up the others.
const EVENTS_AT_ONCE: usize = 1024;

/// Whoever has this program's end of a line.
enum LineOwner {
    Client(Sender<LineEvent>),
    Lobby { visitor: Box<Visitor>, is_admitted: bool },
}

pub(super) struct Node {
    pub(super) endpoint: Endpoint,
    sockets: BTreeMap<SocketId, Socket>,
    directs: BTreeMap<DirectId, Direct>,
    lines: BTreeMap<TunnelLine, LineOwner>,
    /// Set while this program hosts.
    entrance: Option<Entrance>,
    stun: Vec<StunServer>,
    commands: Commands,
    inbox: Receiver<Command>,
}

#[derive(Clone)]
pub(super) struct SharedNode(Arc<Mutex<Node>>);

impl SharedNode {
    pub(super) fn new(node: Node) -> Self {
        Self(Arc::new(Mutex::new(node)))
    }

    pub(super) fn lock(&self) -> MutexGuard<'_, Node> {
        lock(&self.0)
    }

    /// Moves all that is waiting, and says what is left to do.
    pub(super) fn pump(&self) -> Activity {
        let mut node = self.lock();
        let now = now();
        node.receive(now);
        // What is carried out may bring commands, as when the lobby answers.
        while node.carry_out(now) {}
        node.endpoint.activity(now)
    }
}

impl Node {
    pub(super) fn new(stun: Vec<StunServer>, commands: Commands, inbox: Receiver<Command>) -> Self {
        Self {
            endpoint: Endpoint::new(random_bytes),
            sockets: BTreeMap::new(),
            directs: BTreeMap::new(),
            lines: BTreeMap::new(),
            entrance: None,
            stun,
            commands,
            inbox,
        }
    }

    pub(super) fn dial(&mut self, peer: PeerKey, events: Sender<LineEvent>) -> Option<TunnelLine> {
        let line = self.endpoint.dial(now(), peer)?;
        self.lines.insert(line, LineOwner::Client(events));
        Some(line)
    }

    /// Starts to take lines to `entrance`, or stops. The last server's lines close after their goodbyes.
    pub(super) fn set_entrance(&mut self, entrance: Option<Entrance>) {
        let accepted =
            self.lines.iter().filter(|(_, owner)| matches!(owner, LineOwner::Lobby { .. }));
        accepted.for_each(|(&line, _)| self.commands.send(Command::Close(line)));
        self.endpoint.set_listening(entrance.is_some());
        self.entrance = entrance;
        self.commands.wake();
    }

    fn receive(&mut self, now: Seconds) {
        for (&id, socket) in &mut self.sockets {
            for event in std::iter::from_fn(|| socket.poll()).take(EVENTS_AT_ONCE) {
                self.endpoint.handle_socket(now, id, &event);
            }
        }
        for (&id, direct) in &mut self.directs {
            for event in std::iter::from_fn(|| direct.poll()).take(EVENTS_AT_ONCE) {
                self.endpoint.handle_direct(now, id, event);
            }
        }
        for (&line, owner) in &mut self.lines {
            if let LineOwner::Lobby { visitor, is_admitted: is_admitted @ false } = owner
                && visitor.is_admitted()
            {
                *is_admitted = true;
                self.endpoint.apply(now, Command::Admit(line));
            }
        }
    }

    /// False if there was nothing to carry out.
    fn carry_out(&mut self, now: Seconds) -> bool {
        for command in self.inbox.try_iter().take(self.inbox.len()) {
            if let Command::Close(line) = &command {
                self.lines.remove(line);
            }
            self.endpoint.apply(now, command);
        }
        self.endpoint.update(now);
        let mut has_output = false;
        while let Some(output) = self.endpoint.poll_output() {
            self.take_output(output);
            has_output = true;
        }
        has_output
    }

    fn take_output(&mut self, output: Output) {
        let waker = &self.commands.waker;
        match output {
            Output::Connect(id, url) => _ = self.sockets.insert(id, Socket::open(url, waker)),
            Output::Write(id, frame) if let Some(socket) = self.sockets.get(&id) => {
                socket.send(frame)
            }
            Output::Disconnect(id) => _ = self.sockets.remove(&id),
            Output::OpenDirect { id, offers } => {
                self.directs.insert(id, Direct::open(offers, &self.stun, waker));
            }
            Output::Signal(id, signal) if let Some(it) = self.directs.get(&id) => it.signal(signal),
            Output::SendDirect(id, lane, packet) if let Some(direct) = self.directs.get(&id) => {
                direct.send(lane, packet);
            }
            Output::CloseDirect(id) => _ = self.directs.remove(&id),
            Output::Accepted(line, peer) => self.accept(line, peer),
            Output::Line(line, event) => self.deliver(line, event),
            Output::Write(..) | Output::Signal(..) | Output::SendDirect(..) => {}
        }
    }

    fn accept(&mut self, line: TunnelLine, peer: PeerKey) {
        let Some(entrance) = &self.entrance else {
            return self.commands.send(Command::Close(line));
        };
        let identity = Identity::relayed(peer).trusted(peer == self.endpoint.key());
        let outlet = RelayOutlet { line, commands: self.commands.clone() };
        let visitor = Box::new(Visitor::new(entrance, identity, outlet));
        self.lines.insert(line, LineOwner::Lobby { visitor, is_admitted: false });
    }

    fn deliver(&mut self, line: TunnelLine, event: LineEvent) {
        let is_closed = event == LineEvent::Closed;
        match (self.lines.get_mut(&line), event) {
            (Some(LineOwner::Client(events)), event) => _ = events.try_send(event),
            (Some(LineOwner::Lobby { visitor, .. }), LineEvent::Received(lane, message)) => {
                visitor.receive(lane, &message);
            }
            _ => {}
        }
        if is_closed {
            self.lines.remove(&line);
        }
    }
}
