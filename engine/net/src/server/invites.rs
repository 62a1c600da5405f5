//! A server's invitations: by its web ports on this machine and its network, and by a relay beyond that.

use ledgehop_platform::{IS_BROWSER, page};
use ledgehop_proto::relay::{Credentials, InviteLink, RelayUrl};

use super::page::find_page;
use super::page_port::PagePort;
use super::web_ports::WebPorts;
use crate::transport::{Entrance, Listener, Relay, Transport};
use crate::{Audience, Error, Invitation, RelaySettings, ServerSettings};

const NO_SITE: &str = "to let browsers in, put the page on a web site and name that with --page";
const NO_PAGE: &str =
    "to let browsers in, run `cargo ledgehop web`, or name a site that has the page with --page";

/// Where a browser that opens the link gets the page.
enum PageSource {
    /// A web site, which the relay's link names.
    Site,
    Served(PagePort),
    /// Nowhere, with what to do about that.
    Missing(String),
}

struct InternetInvite {
    page: PageSource,
    /// There is none if the relay is the server's own transport.
    _listener: Option<Box<dyn Listener>>,
}

pub(super) struct Invites {
    pub(super) web_ports: WebPorts,
    settings: RelaySettings,
    pub(super) relay: Option<Relay>,
    /// Whether the server's lobby is on the relay, as a page's and a relayed successor's are.
    is_on_relay: bool,
    internet: Option<InternetInvite>,
    entrance: Entrance,
}

impl Invites {
    pub(super) fn new(entrance: Entrance, settings: &ServerSettings) -> Result<Self, Error> {
        Ok(Self {
            web_ports: WebPorts::new(entrance.clone(), settings)?,
            settings: settings.relay.clone(),
            relay: None,
            is_on_relay: false,
            internet: None,
            entrance,
        })
    }

    /// Notes that `relay` is the server's transport. If that is in a room, the room's link goes on.
    pub(super) fn adopt(&mut self, relay: Relay) {
        let page = |link: InviteLink| match link.page {
            Some(_) => PageSource::Site,
            None => PageSource::Missing(NO_SITE.into()),
        };
        self.internet =
            relay.link().map(|link| InternetInvite { page: page(link), _listener: None });
        self.relay = Some(relay);
        self.is_on_relay = true;
    }

    /// Lets `audience` in, and ends any invitation to a wider one.
    pub(super) fn invite(&mut self, audience: Audience) -> Result<(), Error> {
        if audience == Audience::Internet {
            return self.open_to_internet(None, true);
        }
        if let Some((_, relay)) = self.internet.take().zip(self.relay.as_ref()) {
            relay.with_endpoint(|endpoint, now| endpoint.leave_room(now));
        }
        // A page has no ports, and saying so leaves them out of its download.
        if IS_BROWSER { Ok(()) } else { self.web_ports.invite(audience) }
    }

    /// Goes on with an `earlier` link if there is one. With `may_serve_page`, a server that has no site
    /// serves the page itself, and asks the router to forward a port for that.
    pub(super) fn open_to_internet(
        &mut self,
        earlier: Option<(&[RelayUrl], Credentials)>,
        may_serve_page: bool,
    ) -> Result<(), Error> {
        if self.internet.is_some() {
            return Ok(());
        }
        if self.settings.relays.is_empty() {
            return Err(Error::Setting("an invite over the internet needs a --relay".into()));
        }
        let relay = self.relay.clone().map_or_else(|| Relay::start(&self.settings), Ok)?;
        match earlier {
            Some((relays, credentials)) => relay.enter_room(relays, credentials)?,
            None => relay.open_room(&self.settings.relays)?,
        }
        let listen = || relay.listen(&ServerSettings::default(), self.entrance.clone());
        let _listener = (!self.is_on_relay).then(listen).transpose();
        let _listener = _listener.map_err(Error::system("listen on the relay"))?;
        let site = page::site().or_else(|| self.settings.page.clone());
        let page = match site {
            Some(_) => PageSource::Site,
            // A page that this machine serves would show its address to whoever has the link.
            None if IS_BROWSER || !may_serve_page || self.settings.relay_only => {
                PageSource::Missing(NO_SITE.into())
            }
            None => self.serve_page(),
        };
        relay.set_page(site);
        self.internet = Some(InternetInvite { page, _listener });
        self.relay = Some(relay);
        Ok(())
    }

    /// Setting it also stops serving the page, since the link would show this machine's address.
    pub(super) fn set_relay_only(&mut self, relay_only: bool) {
        self.settings.relay_only = relay_only;
        if let Some(internet) = &mut self.internet
            && relay_only
            && matches!(internet.page, PageSource::Served(_))
        {
            internet.page = PageSource::Missing(NO_SITE.into());
        }
    }

    fn serve_page(&self) -> PageSource {
        let Ok(root) = find_page(self.web_ports.root()) else {
            return PageSource::Missing(NO_PAGE.into());
        };
        PagePort::open(root, self.entrance.clone()).map_or_else(
            |error| PageSource::Missing(format!("{NO_SITE}, since {error}")),
            PageSource::Served,
        )
    }

    /// The widest invitation that has been made.
    pub(super) fn invitation(&mut self) -> Option<Invitation> {
        let Some((internet, relay)) = self.internet.as_mut().zip(self.relay.as_ref()) else {
            return if IS_BROWSER { None } else { self.web_ports.invitation() };
        };
        let Some(mut link) = relay.link() else {
            return Some(relay.trouble().map_or(Invitation::Waiting, Invitation::Refused));
        };
        if let PageSource::Served(port) = &internet.page {
            match port.page() {
                None => return Some(Invitation::Waiting),
                Some(Ok(page)) => link.page = Some(page),
                Some(Err(why)) => {
                    internet.page = PageSource::Missing(format!("{NO_SITE}, since {why}"))
                }
            }
        }
        let no_browsers = match &internet.page {
            PageSource::Missing(advice) => Some(advice.clone()),
            _ => None,
        };
        Some(Invitation::Open { link: link.to_string(), audience: Audience::Internet, no_browsers })
    }
}
