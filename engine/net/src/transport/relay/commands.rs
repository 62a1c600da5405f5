//! The way to a relay's endpoint from a room's turn or a client's frame, neither of which may wait.

use crossbeam_channel::{Receiver, Sender};
use ledgehop_core::Lane;
use ledgehop_proto::relay::{Command, TunnelLine};

use super::system::Waker;
use crate::transport::ends::Outlet;

/// Beyond this many waiting commands, messages are dropped. What matters is sent again.
const WAITING_COMMANDS: usize = 8192;

#[derive(Clone)]
pub(super) struct Commands {
    sender: Sender<Command>,
    pub(super) waker: Waker,
}

impl Commands {
    pub(super) fn new(waker: Waker) -> (Self, Receiver<Command>) {
        let (sender, inbox) = crossbeam_channel::unbounded();
        (Self { sender, waker }, inbox)
    }

    pub(super) fn send(&self, command: Command) {
        if self.sender.len() < WAITING_COMMANDS || !matches!(command, Command::Send(..)) {
            self.sender.send(command).ok();
        }
        self.wake();
    }

    pub(super) fn wake(&self) {
        self.waker.wake();
    }
}

pub(super) struct RelayOutlet {
    pub(super) line: TunnelLine,
    pub(super) commands: Commands,
}

impl Outlet for RelayOutlet {
    fn send(&self, lane: Lane, message: &[u8]) {
        self.commands.send(Command::Send(self.line, lane, message.into()));
    }

    fn close(&self) {
        self.commands.send(Command::Close(self.line));
    }
}
