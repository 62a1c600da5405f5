//! What the connections to one web listener share.

use std::net::{IpAddr, SocketAddr};
use std::rc::{Rc, Weak};

use tokio::net::UdpSocket;
use tokio::sync::watch;

use super::routes::Routes;
use super::strangers::Strangers;
use crate::settings::WebListenerSettings;
use crate::transport::entrance::Entrance;

pub(super) struct ListenerContext {
    pub(super) settings: WebListenerSettings,
    pub(super) entrance: Entrance,
    pub(super) strangers: Strangers,
    pub(super) routes: Routes,
    /// Each player's task holds a receiver, so that stopping can wait for their goodbyes.
    pub(super) players: watch::Sender<()>,
    /// The socket is dropped when the listener gives up its port.
    udp: Weak<UdpSocket>,
}

impl ListenerContext {
    pub(super) fn new(
        settings: WebListenerSettings,
        entrance: Entrance,
        players: watch::Sender<()>,
        udp: &Rc<UdpSocket>,
    ) -> Self {
        let (strangers, routes) = Default::default();
        Self { settings, entrance, strangers, routes, players, udp: Rc::downgrade(udp) }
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
