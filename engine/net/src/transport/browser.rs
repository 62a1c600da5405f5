//! A server's web port, from inside a browser.

use std::io;
use std::sync::Arc;

use ledgehop_core::{Lane, RefusalCode};
use ledgehop_platform::browser::lines::{self, Happening};
use ledgehop_proto::Address;
use ledgehop_proto::connection::LineEvent;
use ledgehop_proto::web::WebLink;
use ledgehop_proto::wire::plain;

use super::ends::{Line, Listener};
use super::entrance::Entrance;
use super::seam::Transport;
use crate::{Error, ServerSettings, sockets};

const SITE_REFUSED: &str = "the server is running, but refuses pages from this site; open the server's \
    own link, or have its operator add this site with --web-origin";

pub(super) struct Web;

impl Transport for Web {
    fn listen(&self, _: &ServerSettings, _: Entrance) -> io::Result<Box<dyn Listener>> {
        sockets::cannot_listen()
    }

    fn dial(&self, address: &Address) -> io::Result<Box<dyn Line>> {
        let link = WebLink::from_address(address).ok_or(io::ErrorKind::InvalidInput)?;
        Ok(Box::new(PageLine(lines::Line::open(&link.socket_url()))))
    }
}

/// Whether `link` is on plain http and this page on https, which a browser allows only on loopback.
pub(super) fn is_forbidden_as_mixed(link: &WebLink) -> bool {
    let is_local = ["localhost", "127.0.0.1", "::1"].contains(&link.host.as_str());
    ledgehop_platform::browser::page::link().starts_with("https:") && !link.secure && !is_local
}

/// The transport that dials `link`, unless the browser would forbid that.
pub(crate) fn transport_for_link(link: &WebLink) -> Result<Arc<dyn Transport>, Error> {
    if is_forbidden_as_mixed(link) {
        let why = "a page on https cannot join a room on http; open that link itself";
        return Err(Error::Setting(why.into()));
    }
    Ok(Arc::new(Web))
}

struct PageLine(lines::Line);

impl Line for PageLine {
    fn send(&mut self, lane: Lane, message: &[u8]) {
        self.0.send(lane == Lane::Udp, message);
    }

    fn poll(&mut self) -> Option<LineEvent> {
        Some(match self.0.poll()? {
            Happening::Opened => LineEvent::Opened,

            Happening::Forbidden => {
                let refusal = RefusalCode::NotAllowed.because(SITE_REFUSED);
                LineEvent::Received(Lane::ZeroMq, plain::error(&refusal))
            }
            Happening::Message(bytes) => LineEvent::Received(Lane::ZeroMq, bytes),
            Happening::Datagram(bytes) => LineEvent::Received(Lane::Udp, bytes),
            _ => LineEvent::Closed,
        })
    }
}
