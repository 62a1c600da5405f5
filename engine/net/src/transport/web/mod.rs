//! The web: a page over HTTP, a WebSocket as the reliable lane, and a WebRTC data channel for
//! datagrams. Text on the WebSocket is the channel's offer and answer, and the rest is the game's.

mod channel;
mod context;
mod files;
mod line;
mod listener;
mod peer;
mod requests;
mod socket;
mod strangers;
mod upnp;

use std::io;

use ledgehop_proto::Address;
use ledgehop_proto::web::WebLink;
use line::WebLine;
pub(crate) use listener::WebListener;
pub(crate) use upnp::Forwarding;

use super::ends::{Line, Listener};
use super::entrance::Entrance;
use super::seam::Transport;
use crate::ServerSettings;

/// Joins by a link, as a browser would.
pub(crate) struct Web;

impl Transport for Web {
    fn listen(&self, _: &ServerSettings, _: Entrance) -> io::Result<Box<dyn Listener>> {
        Err(io::Error::new(io::ErrorKind::Unsupported, "whoever joins by a link cannot host"))
    }

    fn dial(&self, address: &Address) -> io::Result<Box<dyn Line>> {
        let link = WebLink::from_address(address).ok_or(io::ErrorKind::InvalidInput)?;
        Ok(Box::new(WebLine::open(link)?))
    }
}

impl Web {
    /// Why `link` cannot be dialled from here, if it cannot.
    pub(crate) fn obstacle(link: &WebLink) -> Option<&'static str> {
        link.secure
            .then_some("only a browser can open an https link; here, give the server's HOST:PORT")
    }
}
