//! What the web adds to the protocol: links, and who may open a WebSocket.

mod gate;
mod link;

use std::net::IpAddr;

pub use gate::{OriginPolicy, Upgrade, parse_origin};
pub use link::{SOCKET_NAME, WebLink};

/// Whether the internet could reach `ip`. Providers that share addresses use 100.64.0.0/10.
pub fn is_public(ip: IpAddr) -> bool {
    let IpAddr::V4(ip) = ip else { return false };
    let is_shared = matches!(ip.octets(), [100, 64..128, ..]);
    let is_local = ip.is_private() || ip.is_link_local() || ip.is_loopback();
    !(is_shared || is_local || ip.is_unspecified())
}
