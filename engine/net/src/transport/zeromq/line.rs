//! A client's two lanes to one port.

use std::collections::VecDeque;
use std::io;
use std::net::{SocketAddr, UdpSocket};
use std::time::Duration;

use ledgehop_core::Lane;
use ledgehop_proto::connection::LineEvent;

use super::socket::{ConnectionId, SocketEvent, StreamSocket};
use super::wait::{wait, watch_udp};
use crate::address::{anywhere, loopback};
use crate::limits;
use crate::sockets::bind_udp;
use crate::transport::ends::Line;

/// Datagrams read in one go, so that a flood cannot hold up a frame.
const DATAGRAMS_AT_ONCE: usize = 512;

pub(super) struct ZeroMqLine {
    address: SocketAddr,
    tcp: StreamSocket,
    connection: Option<ConnectionId>,
    /// Opened for the first datagram, since a line to a lobby never has one. It is not connected,
    /// because a server with several addresses may answer from another.
    udp: Option<UdpSocket>,
    /// What is left of the last read, until a poll has found it empty.
    unpolled: Option<VecDeque<LineEvent>>,
}

impl ZeroMqLine {
    pub(super) fn open(context: &zmq::Context, address: SocketAddr) -> io::Result<Self> {
        let tcp = StreamSocket::connect(context, address)?;
        Ok(Self { address, tcp, connection: None, udp: None, unpolled: None })
    }

    fn read(&mut self) -> VecDeque<LineEvent> {
        let mut events = VecDeque::new();
        for event in self.tcp.read() {
            events.push_back(match event {
                SocketEvent::Opened(connection) => {
                    self.connection = Some(connection);
                    LineEvent::Opened
                }
                SocketEvent::Message { body, .. } => {
                    LineEvent::Received(Lane::ZeroMq, body.unwrap_or_default())
                }
                SocketEvent::Broke(..) => continue,
                SocketEvent::Closed(_) => {
                    self.connection = None;
                    LineEvent::Closed
                }
            });
        }
        let Some(udp) = &self.udp else { return events };
        let mut buffer = [0; limits::SEALED_DATAGRAM_BYTES];
        for _ in 0..DATAGRAMS_AT_ONCE {
            let Ok(length) = udp.recv(&mut buffer) else { break };
            events.push_back(LineEvent::Received(Lane::Udp, buffer[..length].into()));
        }
        events
    }

    fn send_datagram(&mut self, datagram: &[u8]) {
        if self.udp.is_none() {
            let server = self.address.ip();
            let own = if server.is_loopback() { loopback(server) } else { anywhere(server) };
            self.udp = bind_udp(SocketAddr::new(own, 0)).ok();
        }
        if let Some(udp) = &self.udp {
            udp.send_to(datagram, self.address).ok();
        }
    }
}

impl Line for ZeroMqLine {
    fn send(&mut self, lane: Lane, message: &[u8]) {
        if lane == Lane::Udp {
            self.send_datagram(message);
        } else if let Some(connection) = &self.connection {
            self.tcp.send(connection, &[], message);
        }
    }

    fn poll(&mut self) -> Option<LineEvent> {
        let mut events = self.unpolled.take().unwrap_or_else(|| self.read());
        let event = events.pop_front()?;
        self.unpolled = Some(events);
        Some(event)
    }

    fn wait(&mut self, timeout: Duration) {
        if self.unpolled.is_some() || self.tcp.has_more() {
            return;
        }
        let sockets = self.tcp.watch().into_iter().chain(self.udp.as_ref().map(watch_udp));
        wait(&mut Vec::from_iter(sockets), Some(timeout));
    }

    fn close(self: Box<Self>) {
        self.tcp.linger().ok();
    }
}
