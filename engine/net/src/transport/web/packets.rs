//! What passes between a data channel and the loop around it.

use std::net::SocketAddr;

/// More than any packet of WebRTC's.
pub(super) const PACKET_BYTES: usize = 2048;

pub(super) enum ChannelOutput {
    /// A packet to send from the UDP socket.
    Transmit(SocketAddr, Vec<u8>),
    /// A datagram that has come over the channel.
    Datagram(Vec<u8>),
}
