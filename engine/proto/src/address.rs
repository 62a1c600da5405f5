//! Who a peer is, and where a lobby is, on any transport.

use std::fmt;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};

use crate::PeerKey;

/// Where a server can be dialled.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Address {
    /// A port on an IP network.
    Socket(SocketAddr),
    /// A peer by the name in its [`Identity`], on a transport that has no IP addresses.
    Named(String),
    /// A program on the relay that an invite names.
    Relayed(PeerKey),
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Socket(socket) => socket.fmt(f),
            Self::Named(name) => f.write_str(name),
            Self::Relayed(key) => write!(f, "relayed peer {key}"),
        }
    }
}

/// What bans and limits apply to, and where a peer would host the room.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub enum PeerName {
    /// A machine on an IP network.
    Ip(IpAddr),
    /// Whatever its transport calls it.
    Named(String),
    /// A program on a relay, whose address is not known.
    Relayed(PeerKey),
}

impl PeerName {
    /// Whoever listens at `address`.
    pub(crate) fn at(address: &Address) -> Self {
        match address {
            Address::Socket(socket) => Self::Ip(socket.ip()),
            Address::Named(name) => Self::Named(name.clone()),
            Address::Relayed(key) => Self::Relayed(*key),
        }
    }

    /// What its rates go by. Whoever has one IPv6 address has the whole /64 around it.
    pub(crate) fn network(&self) -> Self {
        self.with_prefix(64)
    }

    /// What a room's bans and caps go by: the same, but for addresses that only a LAN has.
    pub(crate) fn household(&self) -> Self {
        let is_local = |ip: &Ipv6Addr| ip.is_unicast_link_local() || ip.is_unique_local();
        match self {
            Self::Ip(IpAddr::V6(ip)) if is_local(ip) => self.clone(),
            Self::Relayed(_) => self.clone(),
            _ => self.network(),
        }
    }

    /// What its guesses at codes go by. One customer may be given a whole /48.
    pub(crate) fn site(&self) -> Self {
        self.with_prefix(48)
    }

    /// An IPv6 address cut to its first `bits`. Keys cost nothing to make, so all relayed peers count as
    /// one. Any other name stays whole.
    fn with_prefix(&self, bits: u32) -> Self {
        match self {
            Self::Ip(IpAddr::V6(ip)) => {
                Self::Ip((ip & Ipv6Addr::from_bits(u128::MAX << (Ipv6Addr::BITS - bits))).into())
            }
            Self::Relayed(_) => Self::Relayed(PeerKey([0; 32])),
            _ => self.clone(),
        }
    }

    /// Turns the host's name for a peer into that of a client which knows the host as `host`.
    pub(crate) fn localise(&mut self, host: &Self) {
        if matches!(self, Self::Ip(ip) if ip.is_loopback()) && !matches!(host, Self::Named(_)) {
            self.clone_from(host);
        }
    }

    pub(crate) fn relay_key(&self) -> Option<PeerKey> {
        if let Self::Relayed(key) = self { Some(*key) } else { None }
    }

    /// The lobby that this peer would open for the room that is now at `home`.
    pub(crate) fn lobby(&self, home: &Address) -> Option<Address> {
        match (self, home) {
            (Self::Relayed(key), _) => Some(Address::Relayed(*key)),
            (Self::Named(name), Address::Named(_)) => Some(Address::Named(name.clone())),
            // An IPv6 address may come with a scope, which only `home` has.
            (Self::Ip(ip), Address::Socket(socket)) if *ip == socket.ip() => Some(home.clone()),
            (Self::Ip(ip), Address::Socket(socket)) => {
                Some(Address::Socket(SocketAddr::new(*ip, socket.port())))
            }
            _ => None,
        }
    }
}

/// Who is at the other end of a connection, and how far they are trusted. The transport vouches
/// for both.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Identity {
    pub(crate) name: PeerName,
    pub(crate) trusted: bool,
}

impl Identity {
    /// A machine on an IP network. Loopback is trusted. An IPv4 address in IPv6 form, as a socket
    /// for both families reports it, counts as that IPv4 address.
    pub fn ip(ip: IpAddr) -> Self {
        let ip = ip.to_canonical();
        Self { name: PeerName::Ip(ip), trusted: ip.is_loopback() }
    }

    /// A stranger with a lasting name of up to 256 bytes, such as an account's id. If they take
    /// over as the host, the others dial [`Address::Named`] with it.
    pub fn named(name: &str) -> Self {
        Self { name: PeerName::Named(name.into()), trusted: false }
    }

    /// A stranger who has come through a relay, and has proved that they hold `key`.
    pub fn relayed(key: PeerKey) -> Self {
        Self { name: PeerName::Relayed(key), trusted: false }
    }

    /// Their IP address, if they have one.
    pub fn ip_address(&self) -> Option<IpAddr> {
        if let PeerName::Ip(ip) = self.name { Some(ip) } else { None }
    }

    /// Sets whether they are trusted as this machine is: they may use the plain protocol, which is
    /// not encrypted, and the limits for one address spare them.
    #[must_use]
    pub fn trusted(self, trusted: bool) -> Self {
        Self { trusted, ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ipv4_peers_of_an_ipv6_socket_share_no_bans_or_limits() {
        let identity = |ip: &str| Identity::ip(ip.parse().unwrap());
        let first = identity("::ffff:192.0.2.7");
        let second = identity("::ffff:198.51.100.1");
        assert_eq!(first, identity("192.0.2.7"));
        assert_ne!(first.name.household(), second.name.household());
    }
}
