//! Many datagrams, one at a time, on a system that has no call for more.

use std::net::{SocketAddr, UdpSocket};

use crate::limits::SEALED_DATAGRAM_BYTES;

/// Sends each datagram that the system takes, and drops the others.
pub(super) fn send_many(udp: &UdpSocket, datagrams: &[(SocketAddr, &[u8])]) {
    for (to, bytes) in datagrams {
        udp.send_to(bytes, to).ok();
    }
}

pub(crate) struct DatagramReader([u8; SEALED_DATAGRAM_BYTES]);

impl DatagramReader {
    pub(crate) fn new() -> Self {
        Self([0; SEALED_DATAGRAM_BYTES])
    }

    /// Hands over some of the datagrams that are waiting. True if there may be more.
    pub(crate) fn read(
        &mut self,
        udp: &UdpSocket,
        mut take: impl FnMut(SocketAddr, &[u8]),
    ) -> bool {
        udp.recv_from(&mut self.0).map(|(length, source)| take(source, &self.0[..length])).is_ok()
    }
}
