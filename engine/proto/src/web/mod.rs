//! What the web adds to the protocol: links, who may open a WebSocket, and what WebRTC may be offered.

mod gate;
mod link;
mod sdp;

use std::net::IpAddr;

pub use gate::{OriginPolicy, Upgrade, parse_origin};
pub(crate) use link::{LINK_BYTES, split_authority};
pub use link::{SOCKET_NAME, WebLink};
pub use sdp::without_candidates;

/// Whether the internet could reach `ip`, by IANA's registry of addresses for special purposes.
pub fn is_public(ip: IpAddr) -> bool {
    let IpAddr::V4(ip) = ip else { return false };
    let is_reserved = matches!(
        ip.octets(),
        // "This network", providers that share addresses, protocol assignments and 6to4 relays.
        [0, ..] | [100, 64..128, ..] | [192, 0, 0, _] | [192, 88, 99, _]
        // Benchmarks, which some VPNs use too, and then multicast and all above it.
        | [198, 18..20, ..] | [224..=255, ..]
    );
    let is_local = ip.is_private() || ip.is_link_local() || ip.is_loopback();
    !(is_reserved || is_local || ip.is_documentation())
}

#[cfg(test)]
mod tests {
    #[test]
    fn reserved_ranges_are_not_public_and_their_neighbours_are() {
        let reserved = "0.1.2.3 10.0.0.1 100.64.0.1 127.0.0.1 169.254.0.1 192.0.0.2 192.0.2.1 \
            192.88.99.1 198.18.0.1 198.19.255.255 203.0.113.1 224.0.0.1 240.0.0.1 255.255.255.255";
        let public = "1.0.0.1 100.128.0.1 192.0.1.1 198.17.255.255 198.20.0.1 223.255.255.254";
        for (addresses, is_public) in [(reserved, false), (public, true)] {
            for ip in addresses.split_whitespace() {
                assert_eq!(super::is_public(ip.parse().unwrap()), is_public, "{ip}");
            }
        }
    }
}
