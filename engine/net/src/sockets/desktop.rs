//! Sockets with options that the standard library lacks, and this machine's networks.

use std::io;
use std::net::{SocketAddr, TcpListener, UdpSocket};
use std::time::Duration;

use if_addrs::IfAddr;
use ipnet::IpNet;
use socket2::{Domain, Socket, Type};

/// How many free TCP ports are tried, to find one whose UDP twin is free too.
const ANY_PORT_TRIES: usize = 16;
pub(crate) const BACKLOG: i32 = 1024;

/// With this many clients on a port, packets are left to gather for a moment, since waking for each
/// costs more than reading it.
pub(crate) const GATHERING_CLIENTS: usize = 16;
pub(crate) const GATHER_FOR: Duration = Duration::from_millis(2);
const SHARED_UDP_BUFFER_BYTES: usize = 4 << 20;

/// Each of this machine's addresses, with the length of its network's prefix.
pub(crate) fn networks() -> Vec<IpNet> {
    let describe = |interface: if_addrs::Interface| match interface.addr {
        IfAddr::V4(v4) => IpNet::new(v4.ip.into(), v4.prefixlen).ok(),
        IfAddr::V6(v6) => IpNet::new(v6.ip.into(), v6.prefixlen).ok(),
    };
    if_addrs::get_if_addrs().unwrap_or_default().into_iter().filter_map(describe).collect()
}

/// A socket that never blocks. On `::` it takes IPv4 too, as a ZeroMQ socket does.
fn open(address: SocketAddr, kind: Type) -> io::Result<Socket> {
    let socket = Socket::new(Domain::for_address(address), kind, None)?;
    if address.is_ipv6() {
        socket.set_only_v6(false)?;
    }
    socket.set_nonblocking(true)?;
    Ok(socket)
}

pub(crate) fn bind_udp(address: SocketAddr) -> io::Result<UdpSocket> {
    let socket = open(address, Type::DGRAM)?;
    socket.bind(&address.into())?;
    Ok(socket.into())
}

/// For a socket that many clients send to. The system may allow less, which costs only some inputs when
/// the machine is busy.
pub(crate) fn enlarge_receive_buffer(udp: &UdpSocket) {
    socket2::SockRef::from(udp).set_recv_buffer_size(SHARED_UDP_BUFFER_BYTES).ok();
}

/// A UDP socket whose port other programs can bind too.
pub(crate) fn bind_shared_udp(address: SocketAddr) -> io::Result<UdpSocket> {
    let socket = open(address, Type::DGRAM)?;
    socket.set_reuse_address(true)?;
    #[cfg(unix)]
    socket.set_reuse_port(true)?;
    socket.bind(&address.into())?;
    Ok(socket.into())
}

pub(crate) fn bind_tcp(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = open(address, Type::STREAM)?;
    // Reuse spares a restart the wait for old connections. On Windows it would let the port be stolen.
    socket.set_reuse_address(cfg!(unix))?;
    socket.bind(&address.into())?;
    socket.listen(BACKLOG)?;
    Ok(socket.into())
}

/// Calls `bind`, which binds TCP and then UDP to one number, as often as `wanted` leaves a choice.
pub(crate) fn on_one_number<T>(
    wanted: SocketAddr,
    bind: impl Fn() -> io::Result<T>,
) -> io::Result<T> {
    let retries = if wanted.port() == 0 { ANY_PORT_TRIES } else { 0 };
    (0..retries).find_map(|_| bind().ok()).map_or_else(&bind, Ok)
}
