//! What passes between a connection and the loop that drives it.

use std::collections::VecDeque;

use crate::wire::handshake::Exposure;
use crate::{Address, Lane, MigrationState, PeerName};

/// Names a line that a connection has asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LineId(u64);

/// Something for the loop around a connection to do.
pub enum Action {
    /// Start to open a line, and report its events.
    Dial {
        /// What it will be called.
        line: LineId,
        /// Where to.
        address: Address,
    },
    /// Send a message, or drop it if that lane is not up.
    Send {
        /// On which line.
        line: LineId,
        /// On which lane.
        lane: Lane,
        /// The message.
        bytes: Vec<u8>,
    },
    /// Close a line. With `flush`, what has been sent should still arrive.
    HangUp {
        /// Which.
        line: LineId,
        /// Whether it carried a goodbye.
        flush: bool,
    },
    /// Try to start a server, and if that works say so at once.
    TakeOver(Box<Takeover>),
    /// Stop this program's server, in favour of that peer's if there is one.
    StandDown(Option<PeerName>),
}

/// What a successor's server is started from.
pub struct Takeover {
    /// The room.
    pub migration_state: MigrationState,
    /// Where the last host was. The new one takes the same port.
    pub last_home: Address,
    /// How widely the last host said it listened.
    pub exposure: Exposure,
    /// The room's password, or nothing.
    pub password: String,
}

/// The actions that have not been carried out yet.
#[derive(Default)]
pub(super) struct Actions {
    queue: VecDeque<Action>,
    last_line: u64,
}

impl Actions {
    pub(super) fn dial(&mut self, address: &Address) -> LineId {
        self.last_line += 1;
        let line = LineId(self.last_line);
        self.push(Action::Dial { line, address: address.clone() });
        line
    }

    pub(super) fn send(&mut self, line: LineId, lane: Lane, bytes: Vec<u8>) {
        self.push(Action::Send { line, lane, bytes });
    }

    pub(super) fn hang_up(&mut self, line: LineId) {
        self.push(Action::HangUp { line, flush: false });
    }

    pub(super) fn push(&mut self, action: Action) {
        self.queue.push_back(action);
    }

    pub(super) fn pop(&mut self) -> Option<Action> {
        self.queue.pop_front()
    }
}
