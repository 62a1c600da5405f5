//! What passes between an endpoint and the loop that drives it.

use std::collections::VecDeque;

use super::servers::RelayUrl;
use super::signal::Signal;
use crate::{Lane, LineEvent, PeerKey};

/// The dialling side picks it at random, and each of a tunnel's packets starts with it.
pub(super) type TunnelId = [u8; 4];

/// Names a WebSocket to a relay.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SocketId(u64);

/// Names a WebRTC connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct DirectId {
    pub(super) tunnel: TunnelId,
    pub(super) attempt: u32,
}

/// Names a line that has been dialled or accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TunnelLine {
    pub(super) tunnel: TunnelId,
    pub(super) number: u32,
}

/// What happens on a WebSocket to a relay. The relay speaks first, so its opening is no event.
pub enum SocketEvent {
    /// A message has come.
    Received(Vec<u8>),
    /// It has gone or could not be had, with the system's reason if there is one.
    Closed(Option<String>),
}

/// What happens on a WebRTC connection.
pub enum DirectEvent {
    /// The other end must be told this.
    Signal(Signal),
    /// Both of its data channels are open.
    Opened,
    /// A message has come on either channel.
    Received(Vec<u8>),
    /// It has failed.
    Closed,
}

/// What a client or a server asks of its endpoint.
pub enum Command {
    /// Send a message on a line.
    Send(TunnelLine, Lane, Vec<u8>),
    /// Close a line, once what has been sent has gone.
    Close(TunnelLine),
    /// The room has let a client in on this line.
    Admit(TunnelLine),
    /// These guests may have to take over the room, so they are given its private key.
    NameSuccessors(Vec<PeerKey>),
    /// This guest is banned. Keys cost nothing to make, so the link is replaced.
    Ban(PeerKey),
}

/// Something for the loop around an endpoint to do.
pub enum Output {
    /// Open a WebSocket to a relay, with [`SUBPROTOCOL`](super::SUBPROTOCOL).
    Connect(SocketId, RelayUrl),
    /// Send a message on it, or drop the message if too much is waiting.
    Write(SocketId, Vec<u8>),
    /// Close it.
    Disconnect(SocketId),
    /// Start a WebRTC connection with a data channel for each lane, and gather its addresses.
    OpenDirect {
        /// What it will be called.
        id: DirectId,
        /// Whether this end makes the offer.
        offers: bool,
    },
    /// Give it what the other end has signalled.
    Signal(DirectId, Signal),
    /// Send a message on it, or drop the message if too much is waiting.
    SendDirect(DirectId, Lane, Vec<u8>),
    /// Close it.
    CloseDirect(DirectId),
    /// Someone who holds the link has dialled this program's lobby.
    Accepted(TunnelLine, PeerKey),
    /// This has happened on a line.
    Line(TunnelLine, LineEvent),
}

/// The outputs that have not been carried out yet.
#[derive(Default)]
pub(super) struct Outputs {
    queue: VecDeque<Output>,
    last_socket: u64,
}

impl Outputs {
    pub(super) fn connect(&mut self, url: &RelayUrl) -> SocketId {
        self.last_socket += 1;
        let socket = SocketId(self.last_socket);
        self.push(Output::Connect(socket, url.clone()));
        socket
    }

    pub(super) fn push(&mut self, output: Output) {
        self.queue.push_back(output);
    }

    pub(super) fn pop(&mut self) -> Option<Output> {
        self.queue.pop_front()
    }
}
