//! What passes between a data channel and the loop around it.

use std::net::SocketAddr;

/// More than any packet of WebRTC's.
pub(in crate::transport) const PACKET_BYTES: usize = 2048;

pub(in crate::transport) enum ChannelOutput {
    /// A packet to send from the UDP socket.
    Transmit(SocketAddr, Vec<u8>),
    /// A message that has come over a channel.
    Message(Vec<u8>),
    /// Every lane's channel is open.
    Opened,
}
