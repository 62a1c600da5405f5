//! A port that gives the internet the page's files, for a host whose game is on no web site.

use std::path::PathBuf;

use ledgehop_proto::web::{OriginPolicy, WebLink, is_public};

use crate::Error;
use crate::address::network_address;
use crate::settings::WebListenerSettings;
use crate::transport::{Entrance, Forwarding, WebListener};

/// The only port that the router forwards to. Nobody can join by it, since play goes through the relay.
pub(super) struct PagePort {
    listener: WebListener,
    /// There is none if this machine's own address is public.
    forwarding: Option<Forwarding>,
}

impl PagePort {
    pub(super) fn open(root: PathBuf, entrance: Entrance) -> Result<Self, Error> {
        let ip = network_address()?;
        let settings = WebListenerSettings {
            address: (ip, 0).into(),
            root: Some(root),
            takes_players: false,
            origin_policy: OriginPolicy::default(),
            public_ip: None,
        };
        let listener =
            WebListener::start(settings, entrance).map_err(Error::system("serve the page"))?;
        let forwarding = (!is_public(ip)).then(|| Forwarding::start(listener.address));
        let forwarding = forwarding.transpose().map_err(Error::system("ask the router"))?;
        Ok(Self { listener, forwarding })
    }

    /// The page's address from outside, or why it has none. `None` while the router is being asked.
    pub(super) fn page(&self) -> Option<Result<String, String>> {
        let own = Some(Ok(self.listener.address));
        let outside = self.forwarding.as_ref().map_or(own, Forwarding::outcome)?;
        Some(outside.map(|address| WebLink::at(address).to_string()))
    }
}
