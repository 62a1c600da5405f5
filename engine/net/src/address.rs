//! Addresses as people type them, and as sockets want them.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpStream, UdpSocket};
use std::time::Duration;

use crate::Error;
use crate::sockets::networks;

/// The lobby port, unless another is given.
pub const DEFAULT_PORT: u16 = 7400;

/// Splits `HOST`, `HOST:PORT`, `IPV6` or `[IPV6]:PORT`.
pub(crate) fn split_address(text: &str) -> Result<(String, u16), Error> {
    let text = text.trim();
    let bare = |host: &str| {
        host.strip_prefix('[').and_then(|host| host.strip_suffix(']')).unwrap_or(host).to_owned()
    };
    let wrong =
        |why| Error::Setting(format!("{text:?} is not an address: {why}; write HOST or HOST:PORT"));
    let (host, port) = match text.rsplit_once(':') {
        Some((host, port)) if !host.contains(':') || host.ends_with(']') => (
            bare(host),
            port.parse()
                .ok()
                .filter(|&port| port != 0)
                .ok_or_else(|| wrong("a port is from 1 to 65535"))?,
        ),
        _ => (bare(text), DEFAULT_PORT),
    };
    if host.is_empty()
        || host.len() > 253
        || host.contains(|c: char| c.is_whitespace() || c.is_control() || c == '/')
    {
        return Err(wrong("it names no host"));
    }
    Ok((host, port))
}

/// The address that means every interface, in the family of `like`.
pub(crate) fn anywhere(like: IpAddr) -> IpAddr {
    if like.is_ipv4() { Ipv4Addr::UNSPECIFIED.into() } else { Ipv6Addr::UNSPECIFIED.into() }
}

/// This machine's own address, in the family of `like`.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn loopback(like: IpAddr) -> IpAddr {
    if like.is_ipv4() { Ipv4Addr::LOCALHOST.into() } else { Ipv6Addr::LOCALHOST.into() }
}

/// The address by which this machine reaches what listens on `bound`.
pub(crate) fn reachable(bound: SocketAddr) -> SocketAddr {
    if bound.ip().is_unspecified() { (Ipv4Addr::LOCALHOST, bound.port()).into() } else { bound }
}

/// Whether `ip` is this machine's, or on a network that this machine is directly on.
pub(crate) fn is_nearby(ip: IpAddr) -> bool {
    ip.is_loopback() || networks().iter().any(|network| network.contains(&ip))
}

/// This machine's address on the way to `peer`. Nothing is sent.
pub(crate) fn local_address_toward(peer: SocketAddr) -> io::Result<IpAddr> {
    let socket = UdpSocket::bind((anywhere(peer.ip()), 0))?;
    socket.connect(peer)?;
    Ok(socket.local_addr()?.ip())
}

/// This machine's address on its main IPv4 network.
pub(crate) fn network_address() -> Result<IpAddr, Error> {
    // Any address beyond its own networks shows where the default route leads.
    let by_default_route = local_address_toward((Ipv4Addr::new(192, 0, 2, 1), 9).into()).ok();
    let mut all = by_default_route.into_iter().chain(networks().into_iter().map(|it| it.addr()));
    let found = all.find(|ip| ip.is_ipv4() && !ip.is_loopback());
    found.ok_or_else(|| Error::Setting("this machine is on no network".into()))
}

/// Whether something on this machine answers on a TCP port. Binding the port does not tell: Windows
/// and macOS let loopback be bound beside a server that listens everywhere.
pub fn is_served_here(port: u16) -> bool {
    // Windows takes seconds to refuse a connection, and no time to accept one.
    let patience = Duration::from_millis(200);
    TcpStream::connect_timeout(&(Ipv4Addr::LOCALHOST, port).into(), patience).is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_writing_an_address_is_understood() {
        let cases = [
            ("den", "den", 7400),
            (" den:80 ", "den", 80),
            ("::1", "::1", 7400),
            ("[::1]", "::1", 7400),
            ("[::1]:9", "::1", 9),
        ];
        for (text, host, port) in cases {
            assert_eq!(split_address(text).unwrap(), (host.into(), port));
        }
        for text in ["", ":80", "den:", "den:70000", "den:0", "tcp://den:80", "my den"] {
            assert!(split_address(text).is_err(), "{text}");
        }
    }
}
