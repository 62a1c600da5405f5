//! The ports of any kind of server: its lobby, its invitations, its metrics and its beacon.

use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::{Arc, Mutex};

use ledgehop_proto::Address;

use super::control::ServerControl;
use super::invites::Invites;
use crate::metrics::{Endpoint, Metrics};
use crate::system::spawn;
use crate::transport::{Entrance, Listener, Transport};
use crate::{Error, ServerSettings, discovery};

pub(crate) struct Listeners {
    pub(crate) address: Address,
    pub(crate) web_address: Option<SocketAddr>,
    pub(super) invites: Mutex<Invites>,
    endpoint: Option<Endpoint>,
    metrics: Arc<Metrics>,
}

impl Listeners {
    pub(crate) fn open(
        transport: &dyn Transport,
        settings: &ServerSettings,
        entrance: Entrance,
    ) -> Result<(Self, Box<dyn Listener>), Error> {
        check_features(settings)?;
        let listener = transport
            .listen(settings, entrance.clone())
            .map_err(|error| cannot_listen(settings, error))?;
        let metrics = entrance.metrics().clone();
        let invites = Invites::new(entrance, settings)?;
        let listeners = Self {
            address: listener.address(),
            web_address: invites.web_ports.configured_address(),
            invites: Mutex::new(invites),
            endpoint: None,
            metrics,
        };
        Ok((listeners, listener))
    }

    /// Serves the metrics and announces the server, where `settings` ask for that.
    pub(crate) fn publish(
        &mut self,
        settings: &ServerSettings,
        server: Arc<dyn ServerControl>,
    ) -> Result<(), Error> {
        // A page has no ports, and saying so leaves this out of its download.
        if ledgehop_platform::IS_BROWSER {
            return Ok(());
        }
        if let Some(address) = settings.metrics {
            let (server, metrics) = (server.clone(), self.metrics.clone());
            let doing = format!("serve metrics on {address} (choose another with --metrics)");
            let endpoint = Endpoint::start(address, move |path| page(&*server, &metrics, path));
            self.endpoint = Some(endpoint.map_err(Error::system(doing))?);
        }
        if let Address::Socket(lobby) = &mut self.address
            && settings.lan
        {
            let bound = *lobby;
            spawn("announcer", move || discovery::announce(bound, || server.info()))?;
            // The lobby takes IPv6 too, but is shown as 0.0.0.0, which people expect.
            lobby.set_ip(settings.bind.unwrap_or(Ipv4Addr::UNSPECIFIED.into()));
            if let Some(web) = self.web_address.as_mut().filter(|web| web.ip() == bound.ip()) {
                web.set_ip(lobby.ip());
            }
        }
        Ok(())
    }

    /// The lobby's address. On a transport that has no IP addresses it is `0.0.0.0:0`.
    pub(crate) fn socket_address(&self) -> SocketAddr {
        match self.address {
            Address::Socket(address) => address,
            _ => (Ipv4Addr::UNSPECIFIED, 0).into(),
        }
    }

    pub(crate) fn metrics_address(&self) -> Option<SocketAddr> {
        self.endpoint.as_ref().map(|endpoint| endpoint.address)
    }
}

fn check_features(settings: &ServerSettings) -> Result<(), Error> {
    let (flag, feature) = match (&settings.metrics, &settings.web) {
        (Some(_), _) if !cfg!(feature = "metrics") => ("--metrics", "metrics"),
        (_, Some(_)) if !cfg!(feature = "web") => ("--web", "web"),
        (_, Some(web)) if web.public_ip.is_some() && !cfg!(feature = "webrtc") => {
            ("--web-public-ip", "webrtc")
        }
        _ => return Ok(()),
    };
    Err(Error::missing_feature(flag, feature))
}

/// The status and the text that the metrics endpoint gives for `path`.
fn page(server: &dyn ServerControl, metrics: &Metrics, path: &str) -> (u16, String) {
    match path {
        _ if path.starts_with("/metrics") => {
            let rooms = server.rooms().into_iter().map(|room| (room.is_public, room.report));
            (200, metrics.render(&Vec::from_iter(rooms), server.is_draining()))
        }
        "/health" => match server.health() {
            Ok(word) => (200, format!("{word}\n")),
            Err(why) => (503, format!("{why}\n")),
        },
        _ => (404, "The metrics are at /metrics, and the health check at /health.\n".into()),
    }
}

fn cannot_listen(settings: &ServerSettings, error: io::Error) -> Error {
    let wanted = SocketAddr::new(settings.listen_ip(), settings.port);
    match error.kind() {
        io::ErrorKind::AddrInUse => Error::PortTaken(wanted),
        io::ErrorKind::AddrNotAvailable => Error::Setting(format!(
            "{} is not an address of this machine; give --bind one that is",
            wanted.ip()
        )),
        _ => Error::system(format!("listen on {wanted}"))(error),
    }
}
