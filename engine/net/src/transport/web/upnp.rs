//! Asking the router, by UPnP, to forward a port.

use std::io;
use std::net::{IpAddr, SocketAddr};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, RecvTimeoutError, Sender, TryRecvError};
use igd_next::{AddPortError, Gateway, PortMappingProtocol, RequestError};
use ledgehop_proto::web::is_public;

use super::wan_services;

const PATIENCE: Duration = Duration::from_secs(15);
/// A program that is killed removes nothing, so the router is asked to forget after this long.
const LEASE_S: u32 = 1200;
const RENEW_EVERY: Duration = Duration::from_secs(LEASE_S as u64 / 3);
/// Leaving waits this long for the router to remove the port.
const REMOVAL_WAIT: Duration = Duration::from_secs(2);
/// Outside ports that are tried, since another machine may have the first.
const PORT_TRIES: u16 = 8;
const TCP: PortMappingProtocol = PortMappingProtocol::TCP;

/// A TCP port that is forwarded until this is dropped.
pub(crate) struct Forwarding {
    outcome: Arc<OnceLock<Result<SocketAddr, String>>>,
    asked_at: Instant,
    wanted: Option<Sender<()>>,
    finished: Receiver<()>,
}

impl Forwarding {
    pub(crate) fn start(local: SocketAddr) -> io::Result<Self> {
        let outcome = Arc::new(OnceLock::new());
        let (wanted, unwanted) = crossbeam_channel::bounded(0);
        let (finishing, finished) = crossbeam_channel::bounded(0);
        let report = outcome.clone();
        thread::Builder::new().name("router".into()).spawn(move || {
            let _finishing = finishing;
            match Mapping::make(local, &unwanted) {
                Ok(mapping) => {
                    report.get_or_init(|| Ok(mapping.outside));
                    mapping.keep(&unwanted);
                }
                Err(why) => {
                    report.get_or_init(|| Err(why));
                }
            }
        })?;
        Ok(Self { outcome, asked_at: Instant::now(), wanted: Some(wanted), finished })
    }

    /// The address that leads here from outside, or why there is none. `None` while it is asking.
    pub(crate) fn outcome(&self) -> Option<Result<SocketAddr, String>> {
        let is_late = self.asked_at.elapsed() > PATIENCE;
        self.outcome
            .get()
            .cloned()
            .or(is_late.then(|| Err("the router has stopped answering".into())))
    }
}

impl Drop for Forwarding {
    fn drop(&mut self) {
        self.wanted = None;
        if matches!(self.outcome.get(), Some(Ok(_))) {
            self.finished.recv_timeout(REMOVAL_WAIT).ok();
        }
    }
}

struct Mapping {
    gateway: Gateway,
    local: SocketAddr,
    outside: SocketAddr,
}

impl Mapping {
    fn make(local: SocketAddr, unwanted: &Receiver<()>) -> Result<Self, String> {
        let services = wan_services::find(local.ip());
        let services = services.ok_or("no router answered; it may have UPnP turned off")?;
        let mut why = String::from(
            "the router's own address is private or unknown, so another stands between it and the internet",
        );
        for gateway in services {
            if let Some(ip) = gateway.get_external_ip().ok().filter(|&ip| is_public(ip)) {
                match Self::make_on(gateway, local, ip, unwanted) {
                    Ok(mapping) => return Ok(mapping),
                    Err(refusal) => why = refusal,
                }
            }
        }
        Err(why)
    }

    fn make_on(
        gateway: Gateway,
        local: SocketAddr,
        ip: IpAddr,
        unwanted: &Receiver<()>,
    ) -> Result<Self, String> {
        let mut mapping = Self { gateway, local, outside: (ip, local.port()).into() };
        for _ in 0..PORT_TRIES {
            if unwanted.try_recv() == Err(TryRecvError::Disconnected) {
                return Err("the invite was withdrawn".into());
            }
            match mapping.lease() {
                Ok(()) => return Ok(mapping),
                Err(AddPortError::PortInUse) => {
                    mapping.outside.set_port(mapping.outside.port().wrapping_add(1));
                }
                Err(AddPortError::ActionNotAuthorized) => break,
                Err(error) => return Err(format!("the router refused to forward a port: {error}")),
            }
        }
        Err("the router refused to forward a port".into())
    }

    fn lease(&self) -> Result<(), AddPortError> {
        const FOR_GOOD: u32 = 0;
        /// Some routers that have only permanent leases say no more than this.
        const INVALID_ARGUMENTS: u16 = 402;
        let port = self.outside.port();
        let ask = |lease_s| self.gateway.add_port(TCP, port, self.local, lease_s, "Ledgehop");
        match ask(LEASE_S) {
            Err(
                AddPortError::OnlyPermanentLeasesSupported
                | AddPortError::RequestError(RequestError::ErrorCode(INVALID_ARGUMENTS, _)),
            ) => ask(FOR_GOOD),
            result => result,
        }
    }

    fn keep(self, unwanted: &Receiver<()>) {
        while unwanted.recv_timeout(RENEW_EVERY) == Err(RecvTimeoutError::Timeout) {
            if let Err(error) = self.lease() {
                tracing::warn!("the router may stop forwarding the invite's port: {error}");
            }
        }
        let port = self.outside.port();
        if let Err(error) = self.gateway.remove_port(TCP, port) {
            tracing::warn!("the router still forwards port {port}: {error}");
        }
    }
}
