//! The ports for browsers: the one in the server's settings, and those that invitations open.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::{Path, PathBuf};

use ledgehop_proto::web::{OriginPolicy, WebLink, parse_origin};
use ledgehop_proto::wire::succession::WebExposure;

use super::page::find_page;
use crate::address::{is_nearby, network_address};
use crate::settings::WebListenerSettings;

use crate::transport::{Entrance, WebListener};
use crate::{Audience, Error, Invitation, ServerSettings, WebSettings};

/// An invitation's port is this far below the lobby's if that is free, and so clear of the
/// dedicated ports and the beacons'.
const PORTS_BELOW_LOBBY: u16 = 2;
const NO_PAGE: &str = "to let browsers in, run `cargo ledgehop web`, and then invite again";

pub(super) struct WebPorts {
    entrance: Entrance,
    preferred_port: u16,
    root: Option<PathBuf>,
    /// Whether there is a link to give. A successor with no built page has none until it is asked.
    has_invited: bool,
    has_page: bool,
    origin_policy: OriginPolicy,
    configured: Option<WebListener>,
    machine: Option<WebListener>,
    network: Option<WebListener>,
}

impl WebPorts {
    pub(super) fn new(entrance: Entrance, settings: &ServerSettings) -> Result<Self, Error> {
        let open = |web| open_configured(web, settings.listen_ip(), entrance.clone());
        Ok(Self {
            configured: settings.web.as_ref().map(open).transpose()?,
            entrance,
            preferred_port: settings.port.saturating_sub(PORTS_BELOW_LOBBY),
            root: settings.web.as_ref().and_then(|web| web.root.clone()),
            has_invited: false,
            has_page: false,
            origin_policy: OriginPolicy::default(),
            machine: None,
            network: None,
        })
    }

    pub(super) fn configured_address(&self) -> Option<SocketAddr> {
        self.configured.as_ref().map(|listener| listener.address)
    }

    /// The web port that a successor should open.
    pub(super) fn for_successors(&self) -> Option<WebExposure> {
        let widest =
            self.network.as_ref().or(self.configured.as_ref()).or(self.machine.as_ref())?;
        let address = widest.address;
        Some(WebExposure { port: address.port(), beyond_loopback: !address.ip().is_loopback() })
    }

    /// Takes the last host's browsers, on the same port here and at `network_ip`.
    pub(super) fn inherit(&mut self, port: u16, network_ip: Option<IpAddr>) {
        self.preferred_port = port;
        self.has_page = find_page(self.root()).is_ok();
        self.has_invited = self.has_page;
        self.origin_policy.could_have_hosted = Some(is_nearby);
        let open = |ip: IpAddr| {
            let opened = self.listen((ip, port).into(), self.entrance.clone());
            opened.inspect_err(|error| tracing::warn!("browsers cannot follow: {error}")).ok()
        };
        let machine = open(Ipv4Addr::LOCALHOST.into());
        self.network = network_ip.and_then(open);
        self.machine = machine;
    }

    pub(super) fn root(&self) -> Option<&Path> {
        self.root.as_deref()
    }

    /// Opens the port for this machine or for its network. The first closes the second.
    pub(super) fn invite(&mut self, audience: Audience) -> Result<(), Error> {
        if !cfg!(feature = "web") {
            return Err(Error::missing_feature("an invitation", "web"));
        }
        let has_page = find_page(self.root()).is_ok();
        // A listener looks for the page only as it starts, and the page may have been built since.
        if has_page && !self.has_page && self.has_invited {
            (self.machine, self.network) = (None, None);
        }
        self.has_page = has_page;
        if audience == Audience::Machine {
            self.network = None;
            if self.machine.is_none() {
                self.machine = Some(self.open(Ipv4Addr::LOCALHOST.into())?);
            }
        } else if self.network.is_none() {
            self.network = Some(self.open(network_address()?)?);
        }
        self.has_invited = true;
        Ok(())
    }

    /// The widest invitation that has been made.
    pub(super) fn invitation(&self) -> Option<Invitation> {
        let network = self.network.as_ref().map(|listener| (listener, Audience::Network));
        let machine = self.machine.as_ref().map(|listener| (listener, Audience::Machine));
        let (listener, audience) = network.or(machine).filter(|_| self.has_invited)?;
        let no_browsers = (!self.has_page).then(|| NO_PAGE.into());
        Some(Invitation::Open {
            link: WebLink::at(listener.address).to_string(),
            audience,
            no_browsers,
        })
    }

    /// Frees the ports that a successor on this machine will want.
    pub(super) fn stop_accepting(&mut self) {
        for listener in
            [&mut self.configured, &mut self.machine, &mut self.network].into_iter().flatten()
        {
            listener.stop_accepting();
        }
    }

    fn listen(&self, address: SocketAddr, entrance: Entrance) -> Result<WebListener, Error> {
        let root = find_page(self.root.as_deref()).ok();
        let settings = WebListenerSettings {
            address,
            root,
            takes_players: true,
            origin_policy: self.origin_policy.clone(),
            public_ip: None,
        };
        WebListener::start(settings, entrance)
            .map_err(Error::system(format!("listen on {address}")))
    }

    fn open(&mut self, ip: IpAddr) -> Result<WebListener, Error> {
        let listen = |port| self.listen((ip, port).into(), self.entrance.clone());
        let listener = listen(self.preferred_port).or_else(|_| listen(0))?;
        self.preferred_port = listener.address.port();
        Ok(listener)
    }
}

fn open_configured(
    web: &WebSettings,
    lobby_ip: IpAddr,
    entrance: Entrance,
) -> Result<WebListener, Error> {
    let origin = |text: &String| {
        parse_origin(text).map_err(|why| Error::Setting(format!("{text:?} is no origin: {why}")))
    };
    let origin_policy = OriginPolicy {
        origins: web.origins.iter().map(origin).collect::<Result<_, _>>()?,
        proxies: web.proxies.iter().map(IpAddr::to_canonical).collect(),
        has_name: true,
        could_have_hosted: None,
    };
    let address = SocketAddr::new(web.bind.unwrap_or(lobby_ip), web.port);
    let root = Some(find_page(web.root.as_deref())?);
    let settings = WebListenerSettings {
        address,
        root,
        takes_players: true,
        origin_policy,
        public_ip: web.public_ip,
    };
    let doing = format!("serve the web on {address} (choose another with --web)");
    WebListener::start(settings, entrance).map_err(Error::system(doing))
}
