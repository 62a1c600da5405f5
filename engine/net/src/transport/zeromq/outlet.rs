//! The way from a room to a client on a port.

use std::sync::Arc;

use ledgehop_core::Lane;
use ledgehop_proto::wire::tag::Tag;

use super::client::DatagramPath;
use super::mailbox::{Mailbox, ToPort};
use crate::limits;
use crate::transport::ends::Outlet;
use crate::transport::reply::Permits;

pub(super) struct PortOutlet {
    mailbox: Mailbox,
    /// A client that has a port of its own has no tag.
    tag: Option<Tag>,
    datagrams: Option<Arc<DatagramPath>>,
    /// Counts this client's packets that wait for the port's thread.
    queued: Permits,
    /// Keeps the client's port number or tag from being given to another.
    _lease: Box<dyn Send + Sync>,
}

impl PortOutlet {
    pub(super) fn new(
        mailbox: Mailbox,
        tag: Option<Tag>,
        datagrams: Option<Arc<DatagramPath>>,
        lease: impl Send + Sync + 'static,
    ) -> Self {
        Self { mailbox, tag, datagrams, queued: Permits::default(), _lease: Box::new(lease) }
    }
}

impl Outlet for PortOutlet {
    fn send(&self, lane: Lane, message: &[u8]) {
        match &self.datagrams {
            Some(path) if lane == Lane::Udp => path.send(message),
            _ if let Some(permit) = self.queued.take(limits::PORT_QUEUE) => {
                self.mailbox.post(ToPort::Packet(self.tag, message.into(), permit));
            }
            _ => {}
        }
    }

    fn close(&self) {
        match self.tag {
            Some(tag) => self.mailbox.post(ToPort::RemoveClient(tag)),
            None => self.mailbox.close(),
        }
    }
}
