//! A client's line and a server's listener, on a relay.

use std::time::Duration;

use ledgehop_core::Lane;
use ledgehop_proto::relay::{Command, TunnelLine};
use ledgehop_proto::{Address, LineEvent};

use super::commands::Commands;
use super::node::SharedNode;
use crate::transport::ends::{Line, Listener};
use crate::transport::entrance::Entrance;
use crate::transport::event_queue::EventQueue;

pub(super) struct RelayLine {
    pub(super) line: TunnelLine,
    pub(super) events: EventQueue,
    pub(super) commands: Commands,
}

impl Line for RelayLine {
    fn send(&mut self, lane: Lane, message: &[u8]) {
        self.commands.send(Command::Send(self.line, lane, message.into()));
    }

    fn poll(&mut self) -> Option<LineEvent> {
        self.events.poll()
    }

    fn wait(&mut self, timeout: Duration) {
        self.events.wait(timeout);
    }
}

impl Drop for RelayLine {
    fn drop(&mut self) {
        self.commands.send(Command::Close(self.line));
    }
}

pub(super) struct RelayListener(SharedNode);

impl RelayListener {
    pub(super) fn start(node: SharedNode, entrance: Entrance) -> Self {
        node.lock().set_entrance(Some(entrance));
        Self(node)
    }
}

impl Listener for RelayListener {
    fn address(&self) -> Address {
        Address::Relayed(self.0.lock().endpoint.key())
    }
}

impl Drop for RelayListener {
    fn drop(&mut self) {
        self.0.lock().set_entrance(None);
    }
}
