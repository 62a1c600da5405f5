//! What the connections to one web listener share.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::net::{IpAddr, SocketAddr};
use std::rc::{Rc, Weak};

use tokio::net::UdpSocket;
use tokio::sync::{mpsc, watch};

use super::strangers::Strangers;
use crate::settings::WebListenerSettings;
use crate::transport::entrance::Entrance;

/// Packets that may wait for one connection's task.
const WAITING_PACKETS: usize = 64;
/// STUN, by which a channel finds its way, starts with a byte below this.
const STUN_LIMIT: u8 = 4;

pub(super) type Packet = (SocketAddr, Vec<u8>);

/// The way from the UDP socket to one player's channel.
pub(super) struct ChannelRoute {
    packets: mpsc::Sender<Packet>,
    /// The last source that the channel accepted a packet from.
    pub(super) source: Cell<Option<SocketAddr>>,
}

pub(super) struct ListenerContext {
    pub(super) settings: WebListenerSettings,
    pub(super) entrance: Entrance,
    pub(super) strangers: Strangers,
    /// Each player's task holds a receiver, so that stopping can wait for their goodbyes.
    pub(super) players: watch::Sender<()>,
    pub(super) has_warned: Cell<bool>,
    /// The socket is dropped when the listener gives up its port.
    udp: Weak<UdpSocket>,
    /// The routes for each address that a player's WebSocket has proved. Packets from any other
    /// address are dropped.
    routes: RefCell<BTreeMap<IpAddr, Vec<Weak<ChannelRoute>>>>,
}

impl ListenerContext {
    pub(super) fn new(
        settings: WebListenerSettings,
        entrance: Entrance,
        udp: &Rc<UdpSocket>,
    ) -> Self {
        Self {
            settings,
            entrance,
            strangers: Strangers::default(),
            players: watch::Sender::new(()),
            has_warned: Cell::new(false),
            udp: Rc::downgrade(udp),
            routes: RefCell::default(),
        }
    }

    /// Packets from `ip` come on the receiver, for as long as the route is kept.
    pub(super) fn add_route(&self, ip: IpAddr) -> (Rc<ChannelRoute>, mpsc::Receiver<Packet>) {
        let (packets, receiver) = mpsc::channel(WAITING_PACKETS);
        let route = Rc::new(ChannelRoute { packets, source: Cell::new(None) });
        let mut routes = self.routes.borrow_mut();
        routes.retain(|_, routes| {
            routes.retain(|route| route.strong_count() > 0);
            !routes.is_empty()
        });
        routes.entry(ip).or_default().push(Rc::downgrade(&route));
        (route, receiver)
    }

    pub(super) fn route(&self, mut source: SocketAddr, packet: &[u8]) {
        source.set_ip(source.ip().to_canonical());
        let routes = self.routes.borrow();
        let routes = routes.get(&source.ip()).into_iter().flatten().filter_map(Weak::upgrade);
        let is_stun = packet.first().is_some_and(|&first| first < STUN_LIMIT);
        let is_taker = |route: &Rc<ChannelRoute>| route.source.get() == Some(source);
        let is_claimed = !is_stun && routes.clone().any(|route| is_taker(&route));
        for route in routes.filter(|route| !is_claimed || is_taker(route)) {
            route.packets.try_send((source, packet.into())).ok();
        }
    }

    pub(super) fn send_packet(&self, mut destination: SocketAddr, packet: &[u8]) {
        if let (IpAddr::V4(ip), true) = (destination.ip(), self.settings.address.is_ipv6()) {
            destination.set_ip(ip.to_ipv6_mapped().into());
        }
        if let Some(udp) = self.udp.upgrade() {
            udp.try_send_to(packet, destination).ok();
        }
    }
}
