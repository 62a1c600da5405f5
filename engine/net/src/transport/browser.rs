//! The web, from inside a browser. It has the items of `web`, and can only dial.

use std::io;
use std::net::SocketAddr;

use ledgehop_core::Lane;
use ledgehop_platform::browser::lines::{self, Happening};
use ledgehop_proto::Address;
use ledgehop_proto::connection::LineEvent;
use ledgehop_proto::web::WebLink;

use super::ends::{Line, Listener};
use super::entrance::Entrance;
use super::seam::Transport;
use super::web_settings::WebListenerSettings;
use crate::{ServerSettings, sockets};

pub(crate) struct Web;

impl Transport for Web {
    fn listen(&self, _: &ServerSettings, _: Entrance) -> io::Result<Box<dyn Listener>> {
        sockets::cannot_listen()
    }

    fn dial(&self, address: &Address) -> io::Result<Box<dyn Line>> {
        let link = WebLink::from_address(address).ok_or(io::ErrorKind::InvalidInput)?;
        Ok(Box::new(PageLine(lines::Line::open(&link.socket_url()))))
    }
}

impl Web {
    /// Why `link` cannot be dialled from here, if it cannot.
    pub(crate) fn obstacle(link: &WebLink) -> Option<&'static str> {
        let is_local = ["localhost", "127.0.0.1", "::1"].contains(&link.host.as_str());
        let is_mixed =
            ledgehop_platform::browser::page::link().starts_with("https:") && !link.secure;
        (is_mixed && !is_local)
            .then_some("a page on https cannot join a room on http; open that link itself")
    }
}

struct PageLine(lines::Line);

impl Line for PageLine {
    fn send(&mut self, lane: Lane, message: &[u8]) {
        self.0.send(lane == Lane::Udp, message);
    }

    fn poll(&mut self) -> Option<LineEvent> {
        Some(match self.0.poll()? {
            Happening::Opened => LineEvent::Opened,
            Happening::Closed => LineEvent::Closed,
            Happening::Message(bytes) => LineEvent::Received(Lane::ZeroMq, bytes),
            Happening::Datagram(bytes) => LineEvent::Received(Lane::Udp, bytes),
        })
    }
}

pub(crate) enum WebListener {}

impl WebListener {
    pub(crate) fn start(_: WebListenerSettings, _: Entrance) -> io::Result<Self> {
        sockets::cannot_listen()
    }

    pub(crate) fn address(&self) -> SocketAddr {
        match *self {}
    }

    pub(crate) fn stop_accepting(&mut self) {}
}
