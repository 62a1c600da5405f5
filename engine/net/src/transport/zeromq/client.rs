//! An admitted client, as the thread of its port holds it. Anyone can connect to a port, so the
//! client's connection and address are whichever last showed its keys.

use std::collections::VecDeque;
use std::net::{SocketAddr, UdpSocket};
use std::sync::{Arc, Mutex};

use ledgehop_core::{Lane, Refusal};
use ledgehop_proto::Identity;

use super::socket::{ConnectionId, ReturnAddress, StreamSocket};
use crate::limits;
use crate::sockets::send_datagram;
use crate::system::lock;
use crate::transport::ingress::ClientIngress;
use crate::transport::reply::ReplyPath;

/// Where a client's datagrams go. The room sends them itself, which saves waking the port's thread.
pub(super) struct DatagramPath {
    socket: Arc<UdpSocket>,
    /// Set once an address has proved that it is the client's.
    peer: Mutex<Option<SocketAddr>>,
}

impl DatagramPath {
    pub(super) fn new(socket: Arc<UdpSocket>) -> Arc<Self> {
        Arc::new(Self { socket, peer: Mutex::new(None) })
    }

    pub(super) fn send(&self, datagram: &[u8]) {
        let peer = *lock(&self.peer);
        if let Some(peer) = peer {
            send_datagram(&self.socket, peer, datagram);
        }
    }
}

pub(super) struct PortClient {
    pub(super) ingress: ClientIngress,
    /// A plain client has no datagrams.
    datagrams: Option<Arc<DatagramPath>>,
    /// The connection that last showed the client's keys.
    owner: Option<ReturnAddress>,
    /// The connections that have shown the client's keys or token, oldest first.
    pub(super) trusted: VecDeque<ConnectionId>,
}

impl PortClient {
    pub(super) fn new(ingress: ClientIngress, datagrams: Option<Arc<DatagramPath>>) -> Box<Self> {
        Box::new(Self { ingress, datagrams, owner: None, trusted: VecDeque::new() })
    }

    pub(super) fn send(&self, tcp: &StreamSocket, packet: &[u8]) {
        if let Some(owner) = &self.owner {
            tcp.reply(owner, packet);
        }
    }

    /// Takes a message from the reliable lane.
    pub(super) fn take_message(
        &mut self,
        from: &ReturnAddress,
        body: &[u8],
        tcp: &mut StreamSocket,
        reply_path: impl FnOnce() -> ReplyPath,
    ) -> Result<(), Refusal> {
        let message = self.ingress.verify(Lane::ZeroMq, &Identity::ip(from.ip), body)?;
        if !self.trusted.contains(&from.connection) {
            self.trusted.push_back(from.connection.clone());
        }
        if self.trusted.len() > limits::PORT_CONNECTIONS
            && let Some(oldest) = self.trusted.pop_front()
        {
            tcp.set_trusted(&oldest, false);
        }
        tcp.set_trusted(&from.connection, true);
        let is_new = self.owner.as_ref().is_none_or(|owner| owner.connection != from.connection);
        if message.is_sealed() && is_new {
            self.owner = Some(from.clone());
            self.ingress.note_new_connection();
        }
        self.ingress.forward(message, reply_path)
    }

    /// Takes a datagram. False if it comes from another address than the client's connection.
    pub(super) fn take_datagram(&mut self, source: SocketAddr, datagram: &[u8]) -> bool {
        let Some((path, owner)) = self.datagrams.as_ref().zip(self.owner.as_ref()) else {
            return true;
        };
        let ip = source.ip().to_canonical();
        // The keys show who wrote it. Only TCP's handshake shows that the address is really theirs.
        if owner.ip != ip {
            return false;
        }
        if let Ok(message) = self.ingress.verify(Lane::Udp, &Identity::ip(ip), datagram) {
            *lock(&path.peer) = Some(source);
            // A datagram is always sealed, so it is neither refused nor answered.
            self.ingress.forward(message, || Box::new(drop)).ok();
        }
        true
    }
}
