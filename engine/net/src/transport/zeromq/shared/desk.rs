//! What other threads have of the shared port.

use std::collections::BTreeSet;
use std::net::UdpSocket;
use std::sync::{Arc, Mutex};

use ledgehop_proto::wire::tag::Tag;

use crate::queue::Turn;
use crate::system::{lock, random_id};
use crate::transport::entrance::Entrance;
use crate::transport::zeromq::client::{Guest, ToGuest};
use crate::transport::zeromq::socket::Sender;
use crate::transport::zeromq::wait::Outbox;

/// Seats and [`Turn`]s bound these, so none is ever dropped for lack of room.
pub(super) enum ToSwitchboard {
    Answer(Sender, Vec<u8>, Turn),
    Open(Tag, Box<Guest>),
    Deliver(Tag, ToGuest, Turn),
    Close(Tag),
}

pub(super) struct Desk {
    pub(super) port: u16,
    pub(super) udp: Arc<UdpSocket>,
    pub(super) entrance: Entrance,
    /// Emptying it tells the thread to finish.
    outbox: Mutex<Option<Outbox<ToSwitchboard>>>,
    tags: Mutex<BTreeSet<Tag>>,
}

impl Desk {
    pub(super) fn new(
        port: u16,
        udp: UdpSocket,
        outbox: Outbox<ToSwitchboard>,
        entrance: Entrance,
    ) -> Self {
        let outbox = Mutex::new(Some(outbox));
        Self { port, udp: udp.into(), entrance, outbox, tags: Mutex::default() }
    }

    pub(super) fn post(&self, message: ToSwitchboard) {
        if let Some(outbox) = &*lock(&self.outbox) {
            outbox.send(message);
        }
    }

    pub(super) fn close(&self) {
        *lock(&self.outbox) = None;
    }

    /// A tag that nobody has. It is random, so that strangers' packets are dropped unopened.
    pub(super) fn take_tag(&self) -> Tag {
        loop {
            let tag = Tag(random_id() as u32);
            if lock(&self.tags).insert(tag) {
                return tag;
            }
        }
    }

    pub(super) fn give_back(&self, tag: Tag) {
        self.post(ToSwitchboard::Close(tag));
        lock(&self.tags).remove(&tag);
    }
}
