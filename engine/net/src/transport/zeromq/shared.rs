//! With `one_port`, each client stays on the lobby's port, and is told apart by a tag.

use std::collections::BTreeSet;
use std::net::UdpSocket;
use std::sync::{Arc, Mutex};

use ledgehop_proto::wire::tag::Tag;

use super::client::{DatagramPath, PortClient};
use super::mailbox::{Mailbox, ToPort};
use super::outlet::PortOutlet;
use crate::system::{lock, random_id};
use crate::transport::placement::{Placement, Placer};

type TagsInUse = Arc<Mutex<BTreeSet<Tag>>>;

/// Keeps a tag in use until it is dropped.
struct TagLease {
    tag: Tag,
    in_use: TagsInUse,
}

impl TagLease {
    /// The tag is random, so that strangers' packets are dropped unopened.
    fn take(in_use: &TagsInUse) -> Self {
        loop {
            let tag = Tag(random_id() as u32);
            if lock(in_use).insert(tag) {
                return Self { tag, in_use: in_use.clone() };
            }
        }
    }
}

impl Drop for TagLease {
    fn drop(&mut self) {
        lock(&self.in_use).remove(&self.tag);
    }
}

/// Places every client on `port`, which `udp` is bound to and whose thread `mailbox` leads to.
pub(super) fn placer(port: u16, udp: Arc<UdpSocket>, mailbox: Mailbox) -> Placer {
    let in_use = TagsInUse::default();
    Arc::new(move |placement: Placement| {
        let lease = TagLease::take(&in_use);
        let tag = lease.tag;
        let datagrams = placement.uses_datagrams().then(|| DatagramPath::new(udp.clone()));
        let mailbox = mailbox.clone();
        placement.move_to(port, Some(tag.0), move |ingress| {
            mailbox.post(ToPort::AddClient(tag, PortClient::new(ingress, datagrams.clone())));
            Ok(PortOutlet::new(mailbox, Some(tag), datagrams, lease))
        });
    })
}
