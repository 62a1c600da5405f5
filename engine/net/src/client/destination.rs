//! Where a player has asked to go.

use std::str::FromStr;
use std::sync::Arc;

use ledgehop_platform::IS_BROWSER;
use ledgehop_proto::relay::InviteLink;
use ledgehop_proto::web::WebLink;

use crate::Error;
use crate::address::split_address;
use crate::transport::{Transport, transport_for_link};

pub(super) enum Destination {
    Lobby(String, u16),
    /// A link, and the transport that dials it.
    Link(WebLink, Arc<dyn Transport>),
    /// A link to a room on a relay.
    Invite(InviteLink),
}

impl FromStr for Destination {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if InviteLink::is_meant(text) {
            return text.parse().map(Self::Invite).map_err(Error::Setting);
        }
        let link = if WebLink::is_meant(text) {
            text.parse()
        } else if IS_BROWSER {
            format!("http://{}", text.trim()).parse()
        } else {
            return split_address(text).map(|(host, port)| Self::Lobby(host, port));
        };
        let link = link.map_err(Error::Setting)?;
        let transport = transport_for_link(&link)?;
        Ok(Self::Link(link, transport))
    }
}

/// Checks that `text` is a `HOST[:PORT]` or a link that could be joined.
pub fn check_address(text: &str) -> Result<(), Error> {
    text.parse::<Destination>().map(drop)
}
