//! A browser, where nothing listens.

use std::io;
use std::net::{SocketAddr, UdpSocket};

pub(crate) fn cannot_listen<T>() -> io::Result<T> {
    Err(io::Error::new(io::ErrorKind::Unsupported, "a browser opens no ports"))
}

pub(crate) fn networks() -> Vec<ipnet::IpNet> {
    Vec::new()
}

pub(crate) fn bind_shared_udp(_: SocketAddr) -> io::Result<UdpSocket> {
    cannot_listen()
}
