//! In a browser, or without the feature `web`, no port can be opened for browsers.

use std::io;
use std::net::SocketAddr;

use super::entrance::Entrance;
use crate::settings::WebListenerSettings;

pub(crate) struct WebListener {
    pub(crate) address: SocketAddr,
}

impl WebListener {
    pub(crate) fn start(_: WebListenerSettings, _: Entrance) -> io::Result<Self> {
        Err(io::Error::new(io::ErrorKind::Unsupported, "this program cannot serve browsers"))
    }

    pub(crate) fn stop_accepting(&mut self) {}
}

pub(crate) enum Forwarding {}

impl Forwarding {
    pub(crate) fn start(_: SocketAddr) -> io::Result<Self> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub(crate) fn outcome(&self) -> Option<Result<SocketAddr, String>> {
        match *self {}
    }
}
