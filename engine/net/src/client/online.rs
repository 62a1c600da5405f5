//! Drives a connection on a real transport, with the real clock.

use std::collections::BTreeMap;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::sync::Arc;

use crossbeam_channel::Receiver;
use ledgehop_core::Seconds;
use ledgehop_platform::{IS_BROWSER, PageTask, page};
use ledgehop_proto::Address;
use ledgehop_proto::connection::{Action, Connection, LineEvent, LineId, Options, Takeover};
use ledgehop_proto::relay::InviteLink;
use ledgehop_proto::wire::handshake::Exposure;

use super::lookup;
use crate::address::{anywhere, is_nearby, local_address_toward, network_address};
use crate::system::{now, sleep, until};
use crate::transport::{Line, Relay, Transport};
use crate::{Error, RelaySettings, Server, ServerSettings};

/// Events taken from one line in one go, so that a flood cannot hold up a frame.
const EVENTS_AT_ONCE: usize = 4096;

pub(super) struct Online {
    pub(super) connection: Connection,
    pub(super) server: Option<Server>,
    /// The folder for saves, if this client takes over as the host.
    pub(super) saves: Option<PathBuf>,
    /// How it invites, if it takes over.
    pub(super) relay_settings: RelaySettings,
    lookup: Option<Receiver<Vec<Address>>>,
    lines: BTreeMap<LineId, Box<dyn Line>>,
    transport: Arc<dyn Transport>,
    /// Set if this client has come by a relay, or its server has invited by one. It is dropped last,
    /// which sends the goodbyes.
    pub(super) relay: Option<Relay>,
}

impl Online {
    fn new(transport: Arc<dyn Transport>, server_name: String, options: Options) -> Self {
        let connection = Connection::new(now(), server_name, options);
        Self {
            connection,
            server: None,
            saves: None,
            relay_settings: RelaySettings::default(),
            lookup: None,
            lines: BTreeMap::new(),
            transport,
            relay: None,
        }
    }

    pub(super) fn join(transport: Arc<dyn Transport>, address: Address, options: Options) -> Self {
        let mut online = Self::new(transport, address.to_string(), options);
        online.connection.join(vec![address]);
        online
    }

    /// Joins whoever answers at the key in `link`.
    pub(super) fn join_by_relay(
        link: InviteLink,
        settings: &RelaySettings,
        mut options: Options,
    ) -> Result<Self, Error> {
        let relays = settings.usable_relays(&link)?;
        let relay = Relay::start(settings)?;
        relay.enter_room(&relays, link.credentials)?;
        relay.set_page(link.page.or_else(page::site).or_else(|| settings.page.clone()));
        options.by_web = true;
        let mut online = Self::new(Arc::new(relay.clone()), "the host".into(), options);
        online.relay = Some(relay);
        Ok(online)
    }

    /// Joins by a name that may have to be looked up, which can be slow.
    pub(super) fn look_up(
        transport: Arc<dyn Transport>,
        host: String,
        port: u16,
        options: Options,
    ) -> Result<Self, Error> {
        if let Ok(ip) = host.parse::<IpAddr>() {
            return Ok(Self::join(transport, Address::Socket((ip, port).into()), options));
        }
        let name =
            if host.contains(':') { format!("[{host}]:{port}") } else { format!("{host}:{port}") };
        let mut online = Self::new(transport, name, options);
        online.lookup = Some(lookup::look_up(host, port)?);
        Ok(online)
    }

    pub(super) fn host(transport: Arc<dyn Transport>, server: Server, options: Options) -> Self {
        let (address, _) = server.owner_address_and_key();
        let name = if IS_BROWSER { "the host".into() } else { address.to_string() };
        let mut online = Self::new(transport, name, options);
        online.join_own(server);
        online
    }

    fn join_own(&mut self, server: Server) {
        let (address, owner_key) = server.owner_address_and_key();
        self.connection.host(address, owner_key);
        self.server = Some(server);
    }

    pub(super) fn update(&mut self) {
        if let Some(addresses) = self.lookup.as_ref().and_then(|lookup| lookup.try_recv().ok()) {
            self.lookup = None;
            self.connection.join(addresses);
        }
        PageTask::run_all();
        self.receive();
        self.relay = self.relay.take().or_else(|| self.server.as_ref()?.relay());
        if let Some(relay) = &self.relay {
            relay.follow(&mut self.connection);
        }
        self.connection.update(now());
        self.carry_out();
        PageTask::run_all();
    }

    /// Sleeps until a packet comes or `deadline` passes, and takes the packet in.
    pub(super) fn wait(&mut self, deadline: Seconds) {
        let held_for_s = self.connection.time_to_next_exchange(now()).unwrap_or(Seconds::INFINITY);
        let timeout = until(deadline.min(now() + held_for_s));
        match self.connection.playing_line().and_then(|id| self.lines.get_mut(&id)) {
            Some(line) => line.wait(timeout),
            None => sleep(timeout),
        }
        self.receive();
        self.connection.exchange(now());
        self.carry_out();
    }

    fn receive(&mut self) {
        for (&id, line) in &mut self.lines {
            for event in std::iter::from_fn(|| line.poll()).take(EVENTS_AT_ONCE) {
                self.connection.handle(now(), id, event);
            }
        }
    }

    fn carry_out(&mut self) {
        while let Some(action) = self.connection.poll_action() {
            match action {
                Action::Dial { line, address } => self.dial(line, &address),
                Action::Send { line, lane, bytes } => {
                    if let Some(line) = self.lines.get_mut(&line) {
                        line.send(lane, &bytes);
                    }
                }
                Action::HangUp { line, flush } => {
                    if let Some(line) = self.lines.remove(&line).filter(|_| flush) {
                        line.close();
                    }
                }
                Action::TakeOver(takeover) => self.take_over(*takeover),
                Action::StandDown(survivor) => {
                    if let Some(mut server) = self.server.take() {
                        server.stop(survivor);
                    }
                }
            }
        }
    }

    fn transport_to(&self, address: &Address) -> &dyn Transport {
        match (address, &self.relay) {
            (Address::Relayed(_), Some(relay)) => relay,
            _ => &*self.transport,
        }
    }

    fn dial(&mut self, id: LineId, address: &Address) {
        match self.transport_to(address).dial(address) {
            Ok(line) => {
                self.lines.insert(id, line);
            }
            Err(error) if self.connection.playing_line() == Some(id) => {
                self.connection.fail(&error.to_string());
            }
            Err(error) => {
                tracing::debug!("cannot dial: {error}");
                self.connection.handle(now(), id, LineEvent::Closed);
            }
        }
    }

    fn take_over(&mut self, takeover: Takeover) {
        let Takeover { migration_state, last_home, exposure, password } = takeover;
        let relay = self.relay.clone().filter(|_| matches!(last_home, Address::Relayed(_)));
        // While the relay is down the host may well be there, and nobody could follow a successor.
        if relay
            .as_ref()
            .is_some_and(|it| !it.with_endpoint(|endpoint, now| endpoint.is_reachable(now)))
        {
            return;
        }
        let mut settings = ServerSettings { password: Some(password), ..ServerSettings::default() };
        settings.saves.clone_from(&self.saves);
        settings.relay = self.relay_settings.clone();
        let web = migration_state.web_exposure().filter(|_| relay.is_none() && !IS_BROWSER);
        let mut web_ip = None;
        if let Address::Socket(last_home) = last_home
            && !IS_BROWSER
        {
            listen_like(last_home, exposure, &mut settings);
            web_ip = web.filter(|web| web.beyond_loopback).and_then(|_| address_beside(last_home));
        }
        match Server::inherit(self.transport_to(&last_home), migration_state, &settings) {
            Ok(server) => {
                let place =
                    if relay.is_some() { "the relay".into() } else { server.address().to_string() };
                tracing::info!("the host has gone, so this client is now hosting on {place}");
                relay.into_iter().for_each(|relay| server.adopt_relay(relay));
                if let Some(web) = web {
                    server.inherit_browsers(web.port, web_ip);
                }
                self.join_own(server);
            }
            // Most likely the port is still held, by the old host or by a successor on this machine.
            Err(error) => tracing::debug!("cannot take over yet: {error}"),
        }
    }
}

impl Drop for Online {
    fn drop(&mut self) {
        self.connection.leave();
        self.carry_out();
    }
}

/// Sets a successor's server to listen on the last host's port, and no more widely than it did.
fn listen_like(last_home: SocketAddr, exposure: Exposure, settings: &mut ServerSettings) {
    settings.one_port = exposure.one_port;
    // A server out on the internet has no say in opening this machine to its own network.
    let exposure = if is_nearby(last_home.ip()) { exposure } else { Exposure::default() };
    settings.port = last_home.port();
    settings.lan = exposure.announced;
    settings.bind = match exposure {
        Exposure { everywhere: true, announced: true, .. } => None,
        Exposure { everywhere: true, .. } => Some(anywhere(last_home.ip())),
        _ => Some(local_address_toward(last_home).unwrap_or(Ipv4Addr::LOCALHOST.into())),
    };
}

/// This machine's address on the last host's network, if it is on that one.
fn address_beside(last_home: SocketAddr) -> Option<IpAddr> {
    if last_home.ip().is_loopback() {
        return network_address().ok();
    }
    local_address_toward(last_home).ok().filter(|_| is_nearby(last_home.ip()))
}
