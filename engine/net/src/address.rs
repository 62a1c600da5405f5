//! Addresses as people type them, and as sockets want them.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpStream, UdpSocket};
use std::time::Duration;

use if_addrs::IfAddr;
use socket2::{Domain, Socket, Type};

use crate::Error;

/// The lobby port, unless another is given.
pub const DEFAULT_PORT: u16 = 7400;

/// How many free TCP ports are tried, to find one whose UDP twin is free too.
pub(crate) const ANY_PORT_TRIES: usize = 16;

/// Splits `HOST`, `HOST:PORT`, `IPV6` or `[IPV6]:PORT`.
pub fn split_address(text: &str) -> Result<(String, u16), Error> {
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

/// The address by which this machine reaches what listens on `bound`.
pub(crate) fn reachable(bound: SocketAddr) -> SocketAddr {
    if bound.ip().is_unspecified() { (Ipv4Addr::LOCALHOST, bound.port()).into() } else { bound }
}

/// Whether `ip` is this machine's, or on a network that this machine is directly on.
pub(crate) fn is_nearby(ip: IpAddr) -> bool {
    let shares_network = |interface: &if_addrs::Interface| match (&interface.addr, ip) {
        (IfAddr::V4(ours), IpAddr::V4(ip)) => ours.ip & ours.netmask == ip & ours.netmask,
        (IfAddr::V6(ours), IpAddr::V6(ip)) => ours.ip & ours.netmask == ip & ours.netmask,
        _ => false,
    };
    ip.is_loopback() || if_addrs::get_if_addrs().unwrap_or_default().iter().any(shares_network)
}

/// This machine's address on the way to `peer`. Nothing is sent.
pub(crate) fn local_address_toward(peer: SocketAddr) -> io::Result<IpAddr> {
    let socket = UdpSocket::bind((anywhere(peer.ip()), 0))?;
    socket.connect(peer)?;
    Ok(socket.local_addr()?.ip())
}

/// A UDP socket that never blocks. On `::` it takes IPv4 too, as the ZeroMQ socket beside it does.
pub(crate) fn bind_udp(address: SocketAddr) -> io::Result<UdpSocket> {
    let socket = Socket::new(Domain::for_address(address), Type::DGRAM, None)?;
    if address.is_ipv6() {
        socket.set_only_v6(false)?;
    }
    socket.set_nonblocking(true)?;
    socket.bind(&address.into())?;
    Ok(socket.into())
}

/// Calls `bind`, which binds TCP and then UDP to one number, until it finds any that `wanted` allows.
pub(crate) fn on_one_number<T>(
    wanted: SocketAddr,
    bind: impl Fn() -> io::Result<T>,
) -> io::Result<T> {
    let retries = if wanted.port() == 0 { ANY_PORT_TRIES } else { 0 };
    (0..retries).find_map(|_| bind().ok()).map_or_else(&bind, Ok)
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
