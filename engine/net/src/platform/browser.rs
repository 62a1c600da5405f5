//! A browser: the page's clock, storage and console, and nothing that listens.

use std::io::{self, Write};
use std::net::{IpAddr, SocketAddr, UdpSocket};
use std::path::{Path, PathBuf};
use std::time::Duration;

use ledgehop_browser::{page, storage};
use ledgehop_core::Seconds;

pub(crate) fn cannot_listen<T>() -> io::Result<T> {
    Err(io::Error::new(io::ErrorKind::Unsupported, "a browser opens no ports"))
}

pub(crate) fn now() -> Seconds {
    page::now()
}

/// A page cannot sleep. It gets a frame when the screen is ready for one.
pub(crate) fn sleep(_: Duration) {}

pub(crate) fn raise_descriptor_limit() -> u64 {
    u64::MAX
}

pub(crate) fn on_interrupt(_: impl FnMut() + Send + 'static) -> io::Result<()> {
    Ok(())
}

pub(crate) fn report_failure(message: &str) {
    page::fail(&format!("The game has stopped: {message}."));
}

pub(crate) struct LogGuard;

pub(crate) struct Console;

impl Write for Console {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        page::log(String::from_utf8_lossy(line).trim_end());
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub(crate) fn log_writer() -> (fn() -> Console, LogGuard) {
    (|| Console, LogGuard)
}

pub(crate) fn config_folder(program: &str) -> Option<PathBuf> {
    Some(program.into())
}

/// The page's storage is too small for levels.
pub(crate) fn cache_folder(_: &str) -> Option<PathBuf> {
    None
}

pub(crate) fn is_absent(path: &Path) -> bool {
    storage::read(&path.to_string_lossy()).is_none()
}

/// The browser has a lower limit of its own.
pub(crate) fn read_limited(path: &Path, _: u64) -> io::Result<Vec<u8>> {
    storage::read(&path.to_string_lossy()).map(Vec::from).ok_or(io::ErrorKind::NotFound.into())
}

pub(crate) fn write_atomically(path: &Path, text: &str) -> io::Result<()> {
    storage::write(&path.to_string_lossy(), text).map_err(io::Error::other)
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
