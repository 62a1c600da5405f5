//! Finding the data channel that a packet on the listener's UDP port is for.
//!
//! A browser's UDP may come from another address than its WebSocket. So a channel is first found by
//! the name that its STUN requests carry, and from then on by the source that it has accepted.

use std::cell::RefCell;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::net::SocketAddr;
use std::rc::Rc;

use tokio::sync::mpsc;

use super::DataChannel;

/// Packets that may wait for one channel's task.
const WAITING_PACKETS: usize = 64;

pub(super) type Packet = (SocketAddr, Vec<u8>);

#[derive(Default)]
struct Tables {
    by_name: HashMap<String, mpsc::Sender<Packet>>,
    by_source: HashMap<SocketAddr, mpsc::Sender<Packet>>,
}

#[derive(Clone, Default)]
pub(super) struct Routes(Rc<RefCell<Tables>>);

/// The way to one channel, for as long as this is kept.
pub(super) struct Route {
    routes: Routes,
    name: String,
    sources: Vec<SocketAddr>,
    sender: mpsc::Sender<Packet>,
    pub(super) packets: mpsc::Receiver<Packet>,
}

impl Routes {
    /// `name` is the channel's own ICE username.
    pub(super) fn add(&self, name: String) -> Route {
        let (sender, packets) = mpsc::channel(WAITING_PACKETS);
        self.0.borrow_mut().by_name.insert(name.clone(), sender.clone());
        Route { routes: self.clone(), name, sources: Vec::new(), sender, packets }
    }

    /// Hands a packet to its channel's task, or drops it.
    pub(super) fn deliver(&self, mut source: SocketAddr, packet: &[u8]) {
        source.set_ip(source.ip().to_canonical());
        let tables = self.0.borrow();
        let route = match DataChannel::addressee(packet) {
            Some(name) => tables.by_name.get(&name),
            None => tables.by_source.get(&source),
        };
        if let Some(route) = route {
            route.try_send((source, packet.into())).ok();
        }
    }
}

impl Route {
    /// Has all packets from `source` come this way, unless another channel has that source. A forged
    /// source could otherwise take a player's packets from them.
    pub(super) fn claim(&mut self, source: SocketAddr) {
        if self.sources.contains(&source) {
            return;
        }
        if let Entry::Vacant(free) = self.routes.0.borrow_mut().by_source.entry(source) {
            free.insert(self.sender.clone());
            self.sources.push(source);
        }
    }
}

impl Drop for Route {
    fn drop(&mut self) {
        let mut tables = self.routes.0.borrow_mut();
        tables.by_name.remove(&self.name);
        for source in &self.sources {
            tables.by_source.remove(source);
        }
    }
}
