//! Where a player has asked to go.

use std::str::FromStr;

use ledgehop_proto::web::WebLink;

use crate::Error;
use crate::address::split_address;
use crate::transport::Web;
use ledgehop_platform::IS_BROWSER;

pub(super) enum Destination {
    Lobby(String, u16),
    Link(WebLink),
}

impl FromStr for Destination {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let link = if WebLink::is_meant(text) {
            text.parse()
        } else if IS_BROWSER {
            format!("http://{}", text.trim()).parse()
        } else {
            return split_address(text).map(|(host, port)| Self::Lobby(host, port));
        };
        let link = link.map_err(Error::Setting)?;
        match Web::obstacle(&link) {
            Some(why) => Err(Error::Setting(why.into())),
            None => Ok(Self::Link(link)),
        }
    }
}

/// Checks that `text` is a `HOST[:PORT]` or a link that could be joined.
pub fn check_address(text: &str) -> Result<(), Error> {
    text.parse::<Destination>().map(drop)
}
