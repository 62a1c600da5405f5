//! A caller and a client on the shared port, as the simulation holds them.

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;

use ledgehop_core::Lane;
use ledgehop_proto::lobby::Berth;
use ledgehop_proto::wire::tag::Tag;

use super::desk::{Desk, ToSwitchboard};
use crate::limits;
use crate::queue::{Applicant, Caller, ClientLanes, IdleLanes, Opened, Pass, Queue, Turn};
use crate::transport::ingress::Attendant;
use crate::transport::zeromq::client::{Guest, Secure, ToGuest};
use crate::transport::zeromq::socket::Sender;

/// The sender of one request to the lobby.
pub(super) struct Requester {
    pub(super) from: Sender,
    pub(super) desk: Arc<Desk>,
}

impl Caller for Requester {
    fn answer(&self, reply: Vec<u8>, turn: Turn) {
        self.desk.post(ToSwitchboard::Answer(self.from.clone(), reply, turn));
    }

    fn open_lanes(self: Arc<Self>, applicant: Box<Applicant>, _: &Queue) -> Option<Opened> {
        let desk = &self.desk;
        let application = &applicant.application;
        let secure =
            |cipher| Arc::new(Secure::new(cipher, desk.udp.clone(), desk.entrance.clone()));
        let lanes = Box::new(SharedLanes {
            tag: desk.take_tag(),
            secure: application.cipher().map(secure),
            queued: Arc::default(),
            desk: desk.clone(),
        });
        Some(Opened { applicant, lanes: Ok(lanes) })
    }
}

struct SharedLanes {
    tag: Tag,
    secure: Option<Arc<Secure>>,
    /// This client's messages that wait for the port's thread.
    queued: Arc<AtomicUsize>,
    desk: Arc<Desk>,
}

impl SharedLanes {
    fn deliver(&self, message: ToGuest) {
        if let Some(turn) = Turn::take(&self.queued, limits::PORT_QUEUE) {
            self.desk.post(ToSwitchboard::Deliver(self.tag, message, turn));
        }
    }
}

impl IdleLanes for SharedLanes {
    fn berth(&self) -> Berth {
        Berth::Shared(self.desk.port, self.tag)
    }

    fn start(self: Box<Self>, pass: Pass) -> io::Result<Box<dyn ClientLanes>> {
        let attendant = Attendant::new(pass, self.desk.entrance.clone());
        let guest = Guest::new(self.secure.clone(), attendant);
        self.desk.post(ToSwitchboard::Open(self.tag, Box::new(guest)));
        Ok(self)
    }
}

impl ClientLanes for SharedLanes {
    fn send(&self, lane: Lane, packet: Vec<u8>) {
        match &self.secure {
            Some(secure) if lane == Lane::Udp => secure.send_datagram(&packet),
            _ => self.deliver(ToGuest::Packet(packet)),
        }
    }

    fn reply(&self, ticket: u64, reply: Vec<u8>) {
        self.deliver(ToGuest::Reply(ticket, reply));
    }
}

impl Drop for SharedLanes {
    fn drop(&mut self) {
        self.desk.give_back(self.tag);
    }
}
