//! The ports for browsers: the one in the server's settings, and those that invitations open.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::PathBuf;

use ledgehop_proto::web::{OriginPolicy, WebLink, is_public, parse_origin};
use ledgehop_proto::wire::succession::WebExposure;

use super::page::find_page;
use crate::address::{is_nearby, network_address};
use crate::settings::WebListenerSettings;
use crate::system::random_token;
use crate::transport::{Entrance, Forwarding, WebListener};
use crate::{Audience, Error, Invitation, ServerSettings, WebSettings};

/// An invitation's port is this far below the lobby's if that is free, and so clear of the
/// dedicated ports and the beacons'.
const PORTS_BELOW_LOBBY: u16 = 2;
/// A key has 64 bits, and can only be guessed at the lobby's rate.
const KEY_DIGITS: usize = 16;

/// The only port that the router forwards to. The link's key is the password on this port alone, so
/// clients on the other ports keep the password that they have.
struct InternetPort {
    listener: WebListener,
    key: String,
    /// None if this machine's own address is public.
    forwarding: Option<Forwarding>,
}

pub(super) struct WebPorts {
    entrance: Entrance,
    preferred_port: u16,
    root: Option<PathBuf>,
    /// A successor may take browsers though it has no built page, and then has no link to give.
    has_page: bool,
    origin_policy: OriginPolicy,
    configured: Option<WebListener>,
    machine: Option<WebListener>,
    network: Option<WebListener>,
    internet: Option<Result<InternetPort, String>>,
}

impl WebPorts {
    pub(super) fn new(entrance: Entrance, settings: &ServerSettings) -> Result<Self, Error> {
        let open = |web| open_configured(web, settings.listen_ip(), entrance.clone());
        Ok(Self {
            configured: settings.web.as_ref().map(open).transpose()?,
            entrance,
            preferred_port: settings.port.saturating_sub(PORTS_BELOW_LOBBY),
            root: settings.web.as_ref().and_then(|web| web.root.clone()),
            has_page: false,
            origin_policy: OriginPolicy::default(),
            machine: None,
            network: None,
            internet: None,
        })
    }

    pub(super) fn configured_address(&self) -> Option<SocketAddr> {
        self.configured.as_ref().map(|listener| listener.address)
    }

    /// The web port that a successor should open. That is never the internet's port, whose forwarding
    /// and key are this host's alone.
    pub(super) fn for_successors(&self) -> Option<WebExposure> {
        let widest =
            self.network.as_ref().or(self.configured.as_ref()).or(self.machine.as_ref())?;
        let address = widest.address;
        Some(WebExposure { port: address.port(), beyond_loopback: !address.ip().is_loopback() })
    }

    /// Takes the last host's browsers, on the same port here and at `network_ip`.
    pub(super) fn inherit(&mut self, port: u16, network_ip: Option<IpAddr>) {
        self.preferred_port = port;
        self.has_page = find_page(self.root.as_deref()).is_ok();
        self.origin_policy.could_have_hosted = Some(is_nearby);
        let open = |ip: IpAddr| {
            let opened = self.listen((ip, port).into(), self.entrance.clone());
            opened.inspect_err(|error| tracing::warn!("browsers cannot follow: {error}")).ok()
        };
        let machine = open(Ipv4Addr::LOCALHOST.into());
        self.network = network_ip.and_then(open);
        self.machine = machine;
    }

    /// Opens the port for `audience`, and closes those for wider ones.
    pub(super) fn invite(&mut self, audience: Audience) -> Result<(), Error> {
        if !cfg!(feature = "web") {
            return Err(Error::missing_feature("an invitation", "web"));
        }
        find_page(self.root.as_deref())?;
        self.has_page = true;
        if audience != Audience::Internet {
            self.internet = None;
        }
        match audience {
            Audience::Machine => {
                self.network = None;
                if self.machine.is_none() {
                    self.machine = Some(self.open(Ipv4Addr::LOCALHOST.into())?);
                }
            }
            Audience::Network if self.network.is_none() => {
                self.network = Some(self.open(network_address()?)?);
            }
            Audience::Internet if !matches!(self.internet, Some(Ok(_))) => {
                self.internet = Some(Ok(self.open_to_internet()?));
            }
            _ => {}
        }
        Ok(())
    }

    /// The widest invitation that has been made.
    pub(super) fn invitation(&mut self) -> Option<Invitation> {
        if !self.has_page {
            return None;
        }
        let open = |link: WebLink, audience| Invitation::Open { link: link.with_key(), audience };
        let internet = match &self.internet {
            Some(Ok(internet)) => internet,
            Some(Err(why)) => return Some(Invitation::Refused(why.clone())),
            None => {
                let network = self.network.as_ref().map(|listener| (listener, Audience::Network));
                let machine = self.machine.as_ref().map(|listener| (listener, Audience::Machine));
                let (listener, audience) = network.or(machine)?;
                return Some(open(WebLink::at(listener.address), audience));
            }
        };
        let direct = Some(Ok(internet.listener.address));
        match internet.forwarding.as_ref().map_or(direct, Forwarding::outcome) {
            None => Some(Invitation::Waiting),
            Some(Ok(outside)) => {
                let mut link = WebLink::at(outside);
                link.key = Some(internet.key.clone());
                Some(open(link, Audience::Internet))
            }
            Some(Err(why)) => {
                self.internet = Some(Err(why.clone()));
                Some(Invitation::Refused(why))
            }
        }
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

    fn open_to_internet(&self) -> Result<InternetPort, Error> {
        let ip = network_address()?;
        let key = random_token()[..KEY_DIGITS].to_owned();
        let listener = self.listen((ip, 0).into(), self.entrance.with_password(&key))?;
        let forwarding = (!is_public(ip)).then(|| Forwarding::start(listener.address));
        let forwarding = forwarding.transpose().map_err(Error::system("ask the router"))?;
        Ok(InternetPort { listener, key, forwarding })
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
    let settings = WebListenerSettings { address, root, origin_policy, public_ip: web.public_ip };
    let doing = format!("serve the web on {address} (choose another with --web)");
    WebListener::start(settings, entrance).map_err(Error::system(doing))
}
