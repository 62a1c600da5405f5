//! An admitted client at a port: it decodes, checks and rate-limits whatever comes in their name.

use std::collections::BTreeMap;
use std::net::{SocketAddr, UdpSocket};
use std::sync::{Arc, Mutex};

use ledgehop_core::{Lane, Refusal, RefusalCode};
use ledgehop_proto::Identity;
use ledgehop_proto::cipher::Cipher;
use ledgehop_proto::lobby::{Checked, too_fast};
use ledgehop_proto::wire::plain::{self, PlainRequest};

use super::socket::{Sender, StreamSocket};
use crate::limits;
use crate::queue::FromClient;
use crate::system::lock;
use crate::transport::entrance::Entrance;
use crate::transport::ingress::Attendant;

pub(super) enum ToGuest {
    Packet(Vec<u8>),
    Reply(u64, Vec<u8>),
}

/// The keys and the UDP lane of one of Ledgehop's own clients.
pub(super) struct Secure {
    cipher: Arc<Cipher>,
    udp: Arc<UdpSocket>,
    /// Where datagrams go, once an address has proved that it is the client's.
    udp_peer: Mutex<Option<SocketAddr>>,
    entrance: Entrance,
}

impl Secure {
    pub(super) fn new(cipher: Arc<Cipher>, udp: Arc<UdpSocket>, entrance: Entrance) -> Self {
        Self { cipher, udp, udp_peer: Mutex::new(None), entrance }
    }

    pub(super) fn socket(&self) -> &UdpSocket {
        &self.udp
    }

    /// Any thread may call it, which saves waking the port's.
    pub(super) fn send_datagram(&self, packet: &[u8]) {
        let peer = *lock(&self.udp_peer);
        if let Some(peer) = peer {
            self.send_datagram_to(packet, peer);
        }
    }

    fn send_datagram_to(&self, packet: &[u8], peer: SocketAddr) {
        if let Some(sealed) = self.cipher.seal(Lane::Udp, packet)
            && let Ok(bytes) = self.udp.send_to(&sealed, peer)
        {
            self.entrance.metrics().count_sent(bytes);
        }
    }
}

pub(super) struct Guest {
    secure: Option<Arc<Secure>>,
    attendant: Attendant,
    /// The connection that last showed the keys.
    owner: Option<Sender>,
    /// Plain requests that the simulation has yet to answer.
    waiting: BTreeMap<u64, Sender>,
    last_ticket: u64,
}

impl Guest {
    pub(super) fn new(secure: Option<Arc<Secure>>, attendant: Attendant) -> Self {
        Self { secure, attendant, owner: None, waiting: BTreeMap::new(), last_ticket: 0 }
    }

    pub(super) fn secure(&self) -> Option<Arc<Secure>> {
        self.secure.clone()
    }

    pub(super) fn attendant(&self) -> &Attendant {
        &self.attendant
    }

    pub(super) fn deliver(&mut self, tcp: &StreamSocket, message: ToGuest) {
        let addressed = match message {
            ToGuest::Reply(ticket, reply) => self.waiting.remove(&ticket).map(|to| (to, reply)),
            ToGuest::Packet(packet) => self.owner.clone().zip(self.seal(&packet)),
        };
        if let Some((to, bytes)) = addressed {
            self.attendant.entrance().metrics().count_sent(bytes.len());
            tcp.reply(&to, &bytes);
        }
    }

    fn seal(&self, packet: &[u8]) -> Option<Vec<u8>> {
        self.secure.as_ref()?.cipher.seal(Lane::ZeroMq, packet)
    }

    /// Answers the requests that the simulation never will.
    pub(super) fn see_off(self, tcp: &StreamSocket) {
        let closed =
            plain::error(&RefusalCode::BadToken.because("this port has closed; join again"));
        for sender in self.waiting.values() {
            tcp.reply(sender, &closed);
        }
    }

    /// Checks that a message on the reliable lane is this client's.
    pub(super) fn check(&self, from: &Sender, body: &[u8]) -> Result<Checked, Refusal> {
        self.attendant.check(Lane::ZeroMq, &Identity::ip(from.address), body)
    }

    pub(super) fn forward(&mut self, from: &Sender, checked: Checked) -> Result<(), Refusal> {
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

    /// Takes a datagram. True if it is the client's, from another address than its connection's.
    pub(super) fn take_datagram(&mut self, source: SocketAddr, datagram: &[u8]) -> bool {
        let Some((secure, owner)) = self.secure.as_ref().zip(self.owner.as_ref()) else {
            self.attendant.entrance().metrics().count_received(datagram.len());
            return false;
        };
        let ip = source.ip().to_canonical();
        // The keys show who wrote it. Only TCP's handshake shows that the address is really theirs.
        if owner.address != ip {
            self.attendant.entrance().metrics().count_received(datagram.len());
            return secure.cipher.vouches_for_stray(datagram);
        }
        let checked = self.attendant.check(Lane::Udp, &Identity::ip(ip), datagram);
        let Ok(Checked::Sealed(packet)) = checked else { return false };
        *lock(&secure.udp_peer) = Some(source);
        self.attendant.forward_packet(Lane::Udp, packet);
        false
    }

    /// Asks the client to connect from its new address. An empty packet is smaller than the one
    /// that it answers, so forging the address gains nothing.
    pub(super) fn ask_for_proof(&self, source: SocketAddr) {
        if let Some(secure) = &self.secure {
            secure.send_datagram_to(&[], source);
        }
    }
}
