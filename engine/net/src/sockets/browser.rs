//! A browser, where nothing listens.

use std::io;
use std::net::{IpAddr, SocketAddr, UdpSocket};

pub(crate) fn cannot_listen<T>() -> io::Result<T> {
    Err(io::Error::new(io::ErrorKind::Unsupported, "a browser opens no ports"))
}

pub(crate) fn networks() -> Vec<(IpAddr, IpAddr)> {
    Vec::new()
}

pub(crate) fn bind_shared_udp(_: SocketAddr) -> io::Result<UdpSocket> {
    cannot_listen()
}

pub(crate) type Page = (u16, String);

pub(crate) enum Endpoint {}

impl Endpoint {
    pub(crate) fn start(_: SocketAddr, _: impl Fn(&str) -> Page) -> io::Result<Self> {
        cannot_listen()
    }

    pub(crate) fn address(&self) -> SocketAddr {
        match *self {}
    }
}

pub(crate) enum Forwarding {}

impl Forwarding {
    pub(crate) fn start(_: SocketAddr) -> io::Result<Self> {
        cannot_listen()
    }

    pub(crate) fn outcome(&self) -> Option<Result<SocketAddr, String>> {
        match *self {}
    }
}
