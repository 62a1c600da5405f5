//! Where a connection is in its life, with what it knows at that point.

use super::actions::Actions;
use super::last_host::LastHost;
use super::sealed_line::SealedLine;
use crate::Address;

pub(super) enum ConnectionPhase {
    /// No lobby has let the client in yet.
    Joining {
        /// The token of a seat that an earlier run of this program had.
        earlier_token: Option<String>,
    },
    /// The client has a line to the host that let it in. If that host goes silent, the client keeps the
    /// line while it looks for another.
    Connected(LastHost, Box<SealedLine>),
    /// The client has been in the room, and has no line to any host of it.
    Reconnecting(LastHost),
    /// The client has left, or has given up.
    Closed,
}

impl ConnectionPhase {
    pub(super) fn last_host(&self) -> Option<&LastHost> {
        match self {
            Self::Connected(host, _) | Self::Reconnecting(host) => Some(host),
            Self::Joining { .. } | Self::Closed => None,
        }
    }

    pub(super) fn last_host_mut(&mut self) -> Option<&mut LastHost> {
        match self {
            Self::Connected(host, _) | Self::Reconnecting(host) => Some(host),
            Self::Joining { .. } | Self::Closed => None,
        }
    }

    pub(super) fn line(&self) -> Option<&SealedLine> {
        if let Self::Connected(_, line) = self { Some(line) } else { None }
    }

    /// Whether `lobby` is worth showing the client's token.
    pub(super) fn may_have_seat_at(&self, lobby: &Address) -> bool {
        self.last_host().is_some_and(|host| host.seatless_at.as_ref() != Some(lobby))
    }

    pub(super) fn note_no_seat_at(&mut self, lobby: Address) {
        if let Some(host) = self.last_host_mut() {
            host.seatless_at = Some(lobby);
        }
    }

    /// Gives up the line, if there is one, and returns it.
    pub(super) fn take_line(&mut self) -> Option<Box<SealedLine>> {
        let (phase, line) = match std::mem::replace(self, Self::Closed) {
            Self::Connected(host, line) => (Self::Reconnecting(host), Some(line)),
            other => (other, None),
        };
        *self = phase;
        line
    }

    /// Hangs up the line, if there is one.
    pub(super) fn drop_line(&mut self, actions: &mut Actions) {
        if let Some(line) = self.take_line() {
            actions.hang_up(line.id);
        }
    }
}
