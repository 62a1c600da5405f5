//! The web: a page over HTTP, a WebSocket as the reliable lane, and a WebRTC data channel for
//! datagrams. Text on the WebSocket is the channel's offer and answer, and the rest is the game's.

#[cfg(feature = "webrtc")]
mod channel;
mod context;
mod files;
mod line;
mod listener;
#[cfg(not(feature = "webrtc"))]
mod no_channel;
mod packets;
mod path_check;
mod peer;
mod requests;
mod routes;
mod served_channel;
mod socket;
mod source_limit;
mod strangers;
mod upnp;
mod wan_services;

use std::io;
use std::sync::Arc;

#[cfg(feature = "webrtc")]
pub(super) use channel::DataChannel;
use ledgehop_proto::Address;
use ledgehop_proto::web::WebLink;
use line::WebLine;
pub(crate) use listener::WebListener;
#[cfg(not(feature = "webrtc"))]
use no_channel::DataChannel;
pub(super) use packets::{ChannelOutput, PACKET_BYTES};
pub(super) use socket::{open_websocket, runtime};
pub(super) use source_limit::SourceLimit;
pub(crate) use upnp::Forwarding;

use super::ends::{Line, Listener};
use super::entrance::Entrance;
use super::seam::Transport;
use crate::{Error, ServerSettings};

/// Joins by a link, as a browser would.
struct Web;

impl Transport for Web {
    fn listen(&self, _: &ServerSettings, _: Entrance) -> io::Result<Box<dyn Listener>> {
        Err(io::Error::new(io::ErrorKind::Unsupported, "whoever joins by a link cannot host"))
    }

    fn dial(&self, address: &Address) -> io::Result<Box<dyn Line>> {
        let link = WebLink::from_address(address).ok_or(io::ErrorKind::InvalidInput)?;
        Ok(Box::new(WebLine::open(link)?))
    }
}

/// The transport that dials `link`.
pub(crate) fn transport_for_link(link: &WebLink) -> Result<Arc<dyn Transport>, Error> {
    if link.secure && !cfg!(feature = "https") {
        return Err(Error::missing_feature("an https link", "https"));
    }
    Ok(Arc::new(Web))
}
