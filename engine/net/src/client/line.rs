//! Both lanes to a client's dedicated port.

use std::io;
use std::net::{SocketAddr, UdpSocket};

use ledgehop_core::internal::Pipe;
use ledgehop_core::{Lane, Link, Seconds, Session};

use crate::address::{anywhere, bind_udp};
use crate::gate::{ConnectionId, Gate, GateEvent};
use crate::secure::{Cipher, random_number};
use crate::wait::watch_udp;

/// Datagrams read in one call, so that a flood cannot hold up a frame.
const DATAGRAMS_AT_ONCE: usize = 512;

pub(super) struct Line {
    address: SocketAddr,
    gate: Gate,
    connection: Option<ConnectionId>,
    was_connected: bool,
    udp: UdpSocket,
    cipher: Cipher,
    /// The faults of `--link`, outward and inward.
    link: Link,
    pipes: [Pipe; 2],
}

impl Line {
    pub(super) fn open(
        context: &zmq::Context,
        address: SocketAddr,
        cipher: Cipher,
        link: Link,
    ) -> io::Result<Self> {
        Ok(Self {
            address,
            gate: Gate::connect(context, address)?,
            connection: None,
            was_connected: false,
            // It is not connected, because a server with several addresses may answer from another.
            udp: bind_udp(SocketAddr::new(anywhere(address.ip()), 0))?,
            cipher,
            link,
            pipes: [(); 2].map(|()| Pipe::new(random_number())),
        })
    }

    /// Whether the server has closed the TCP connection, which is quicker news than silence.
    pub(super) fn is_hung_up(&self) -> bool {
        self.was_connected && self.connection.is_none()
    }

    pub(super) fn watch(&self) -> impl Iterator<Item = zmq::PollItem<'static>> {
        self.gate.watch().into_iter().chain([watch_udp(&self.udp)])
    }

    /// When there is next something to do, if no socket signals.
    pub(super) fn next_work(&self, now: Seconds) -> Option<Seconds> {
        let held =
            self.pipes.iter().filter_map(Pipe::next_arrival).filter(|_| !self.link.is_out(now));
        held.chain(self.gate.has_more().then_some(now)).reduce(f64::min)
    }

    pub(super) fn exchange(&mut self, session: &mut Session, now: Seconds) {
        let [outward, inward] = &mut self.pipes;
        for event in self.gate.read() {
            match event {
                GateEvent::Opened(connection) => {
                    (self.connection, self.was_connected) = (Some(connection), true);
                    session.reconnected();
                }
                GateEvent::Message { body, .. } => {
                    inward.send(&self.link, now, Lane::ZeroMq, body.unwrap_or_default())
                }
                GateEvent::Closed(_) => self.connection = None,
            }
        }
        let mut buffer = [0; 1200];
        for _ in 0..DATAGRAMS_AT_ONCE {
            let Ok(length) = self.udp.recv(&mut buffer) else { break };
            inward.send(&self.link, now, Lane::Udp, buffer[..length].into());
        }
        while let Some((lane, sealed)) = inward.receive(&self.link, now) {
            self.cipher
                .open(lane, &sealed)
                .into_iter()
                .for_each(|packet| session.receive(now, lane, &packet));
        }
        while let Some((lane, packet)) = session.poll_packet() {
            self.cipher
                .seal(lane, &packet)
                .into_iter()
                .for_each(|sealed| outward.send(&self.link, now, lane, sealed));
        }
        while let Some((lane, sealed)) = outward.receive(&self.link, now) {
            match (lane, &self.connection) {
                (Lane::Udp, _) => drop(self.udp.send_to(&sealed, self.address)),
                (_, Some(connection)) => self.gate.send(connection, &[], &sealed),
                (_, None) => {}
            }
        }
    }

    /// Sends the session's last packets at once, whatever faults were asked for.
    pub(super) fn close(mut self, session: &mut Session, now: Seconds) {
        self.link = Link::default();
        self.pipes = [0, 1].map(Pipe::new);
        self.exchange(session, now);
        if self.connection.is_some() {
            self.gate.linger().ok();
        }
    }
}
