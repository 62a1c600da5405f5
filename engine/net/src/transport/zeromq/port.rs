//! One client's own thread: it decodes, checks and rate-limits whatever comes to that client's port.

use std::collections::BTreeMap;
use std::net::{SocketAddr, UdpSocket};
use std::sync::{Arc, Mutex};

use ledgehop_core::{Lane, Refusal, RefusalCode};
use ledgehop_proto::Identity;
use ledgehop_proto::cipher::Cipher;
use ledgehop_proto::lobby::{Checked, too_fast};
use ledgehop_proto::wire::plain::{self, PlainRequest};

use super::socket::{Sender, SocketEvent, StreamSocket, readable};
use super::wait::{Inbox, wait, watch_udp};
use crate::limits;
use crate::queue::FromClient;
use crate::system::lock;
use crate::transport::attendant::Attendant;

pub(super) enum ToPort {
    Packet(Vec<u8>),
    Reply(u64, Vec<u8>),
}

/// The keys and the UDP lane of one of Ledgehop's own clients.
pub(super) struct Secure {
    cipher: Arc<Cipher>,
    udp: UdpSocket,
    /// Where datagrams go, once an address has proved that it is the client's.
    udp_peer: Mutex<Option<SocketAddr>>,
}

impl Secure {
    pub(super) fn new(cipher: Arc<Cipher>, udp: UdpSocket) -> Self {
        Self { cipher, udp, udp_peer: Mutex::new(None) }
    }

    /// How many bytes went, if any did.
    pub(super) fn send_datagram(&self, packet: &[u8]) -> Option<usize> {
        let peer = (*lock(&self.udp_peer))?;
        self.udp.send_to(&self.cipher.seal(Lane::Udp, packet)?, peer).ok()
    }
}

pub(super) struct Port {
    tcp: StreamSocket,
    secure: Option<Arc<Secure>>,
    attendant: Attendant,
    /// The connection that last showed the keys.
    owner: Option<Sender>,
    /// Plain requests that the simulation has yet to answer.
    waiting: BTreeMap<u64, Sender>,
    last_ticket: u64,
}

impl Port {
    pub(super) fn new(
        tcp: StreamSocket,
        secure: Option<Arc<Secure>>,
        attendant: Attendant,
    ) -> Self {
        Self { tcp, secure, attendant, owner: None, waiting: BTreeMap::new(), last_ticket: 0 }
    }

    pub(super) fn run(mut self, inbox: &Inbox<ToPort>) {
        const TCP: usize = 0;
        const BELL: usize = 1;
        const UDP: usize = 2;
        let Ok(tcp) = self.tcp.watch() else { return };
        let Ok(bell) = inbox.watch() else { return };
        let mut items = vec![tcp, bell];
        if let Some(secure) = &self.secure {
            items.push(watch_udp(&secure.udp));
        }
        let mut rung = true;
        let mut timeout = None;
        while !rung || inbox.drain(|message| self.deliver(message)) {
            if rung || timeout.is_some() || items[TCP].is_readable() {
                for event in self.tcp.read() {
                    self.take(event);
                }
                timeout = self.tcp.patience();
            }
            if items.get(UDP).is_some_and(|udp| !udp.get_revents().is_empty()) {
                self.read_datagram();
            }
            wait(&mut items, timeout);
            rung = items[BELL].is_readable();
        }
        let closed =
            plain::error(&RefusalCode::BadToken.because("this port has closed; join again"));
        for sender in self.waiting.values() {
            self.tcp.reply(sender, &closed);
        }
    }

    fn deliver(&mut self, message: ToPort) {
        let addressed = match message {
            ToPort::Reply(ticket, reply) => self.waiting.remove(&ticket).map(|to| (to, reply)),
            ToPort::Packet(packet) => self.owner.clone().zip(self.seal(&packet)),
        };
        if let Some((to, bytes)) = addressed {
            self.attendant.entrance().metrics().count_sent(bytes.len());
            self.tcp.reply(&to, &bytes);
        }
    }

    fn seal(&self, packet: &[u8]) -> Option<Vec<u8>> {
        self.secure.as_ref()?.cipher.seal(Lane::ZeroMq, packet)
    }

    fn take(&mut self, event: SocketEvent) {
        let SocketEvent::Message { from, body, in_budget } = event else { return };
        let body = readable(body, in_budget || self.attendant.is_unlimited());
        if let Err(refusal) = body.and_then(|body| self.serve(&from, &body)) {
            self.tcp.reply(&from, &self.attendant.entrance().refuse(&refusal));
        }
    }

    fn serve(&mut self, from: &Sender, body: &[u8]) -> Result<(), Refusal> {
        let checked = self.attendant.check(Lane::ZeroMq, &Identity::ip(from.address), body)?;
        self.tcp.trust(&from.connection);
        let packet = match checked {
            Checked::Plain(request) => return self.forward_plain(from, request),
            Checked::Sealed(packet) => packet,
        };
        if self.owner.as_ref().is_none_or(|owner| owner.connection != from.connection) {
            self.owner = Some(from.clone());
            // If this is dropped, the stream is sent again a little later all the same.
            self.attendant.forward(FromClient::Reconnected).ok();
        }
        self.attendant.forward_packet(Lane::ZeroMq, packet);
        Ok(())
    }

    fn forward_plain(&mut self, from: &Sender, request: PlainRequest) -> Result<(), Refusal> {
        if self.waiting.len() >= limits::PORT_QUEUE / 2 {
            return Err(too_fast());
        }
        self.last_ticket += 1;
        self.attendant.forward(FromClient::Plain(self.last_ticket, request))?;
        self.waiting.insert(self.last_ticket, from.clone());
        Ok(())
    }

    fn read_datagram(&mut self) {
        let Some(secure) = &self.secure else { return };
        let mut buffer = [0; limits::SEALED_DATAGRAM_BYTES];
        let Ok((length, source)) = secure.udp.recv_from(&mut buffer) else { return };
        // The keys show who wrote it. Only TCP's handshake shows that the address is really theirs.
        let ip = source.ip().to_canonical();
        if self.owner.as_ref().is_none_or(|owner| owner.address != ip) {
            return self.attendant.entrance().metrics().count_received(length);
        }
        let checked = self.attendant.check(Lane::Udp, &Identity::ip(ip), &buffer[..length]);
        if let Ok(Checked::Sealed(packet)) = checked {
            *lock(&secure.udp_peer) = Some(source);
            self.attendant.forward_packet(Lane::Udp, packet);
        }
    }
}
