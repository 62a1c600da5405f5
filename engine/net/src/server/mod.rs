//! The server: a transport's threads, and the simulation that they all feed.

mod clients;
mod doors;
mod page;
mod recording;
mod remote;
mod simulation;

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::Duration;

use crossbeam::channel;
use doors::Doors;
use ledgehop_core::limits::CALL_TIMEOUT_S;
use ledgehop_core::{
    Call, CallOutcome, Channel, ClientId, Command, LoadError, Refusal, RefusalCode, Room, Route,
    Rules,
};
use ledgehop_proto::host::{Host, Opening};
use ledgehop_proto::lobby::Policy;
use ledgehop_proto::{Address, Inheritance, PeerName};
use ledgehop_sim::pack;
use recording::Recording;
use remote::Remote;
use simulation::Simulation;

use crate::address::reachable;
use crate::metrics::Metrics;
use crate::platform::Endpoint;
use crate::queue::{Inbound, Order};
use crate::system::{lock, now, raise_descriptor_limit, random_id, random_token, spawn};
use crate::transport::{Entrance, Transport, default_transport};
use crate::{Audience, Error, Invitation, ServerSettings, discovery, limits};

const DESCRIPTORS_PER_CLIENT: u64 = 6;
const SPARE_DESCRIPTORS: u64 = 32;

/// A running server. Dropping it tells its clients and stops it.
pub struct Server {
    address: Address,
    metrics_address: Option<SocketAddr>,
    web_address: Option<SocketAddr>,
    owner_key: String,
    /// The rival host that its clients are sent to when it stops.
    survivor: Option<PeerName>,
    remote: Remote,
    simulation: Option<JoinHandle<()>>,
    doors: Mutex<Doors>,
}

impl Server {
    /// Starts a dedicated server for a game.
    ///
    /// # Errors
    /// If a setting is wrong, the level does not load, or a port or file cannot be opened.
    pub fn start(rules: Rules, settings: ServerSettings) -> Result<Self, Error> {
        Self::start_on(&*default_transport(), rules, settings)
    }

    /// The same, on any transport.
    ///
    /// # Errors
    /// As for [`Server::start`].
    pub fn start_on(
        transport: &dyn Transport,
        rules: Rules,
        settings: ServerSettings,
    ) -> Result<Self, Error> {
        Self::open(transport, rules, &settings, false)
    }

    /// If a player runs it, another takes over when they go.
    pub(crate) fn open(
        transport: &dyn Transport,
        rules: Rules,
        settings: &ServerSettings,
        by_player: bool,
    ) -> Result<Self, Error> {
        settings.room.check(&rules).map_err(Error::Setting)?;
        let room = settings.room.clone();
        Self::launch(transport, settings, by_player, |opening| Host::new(rules, room, opening))
    }

    pub(crate) fn inherit(
        transport: &dyn Transport,
        inheritance: Inheritance,
        settings: &ServerSettings,
    ) -> Result<Self, Error> {
        Self::launch(transport, settings, true, |opening| Host::inherit(inheritance, opening))
    }

    fn launch(
        transport: &dyn Transport,
        settings: &ServerSettings,
        by_player: bool,
        make_host: impl FnOnce(Opening) -> Result<Host, LoadError>,
    ) -> Result<Self, Error> {
        let (queue, inbound) = channel::bounded(limits::EVENT_QUEUE);
        let remote = Remote(queue.clone());
        let metrics = Arc::new(Metrics::new());
        let owner_key = random_token();
        let policy = Policy {
            password: settings.password.clone().unwrap_or_default(),
            allow_plain: settings.allow_plain,
            unlimited: settings.room.step_on_input,
            owner_key: owner_key.clone(),
        };
        let entrance = Entrance::new(policy, queue, metrics.clone());
        let listener = transport
            .listen(settings, entrance.clone())
            .map_err(|error| cannot_listen(settings, error))?;
        let doors = Doors::new(entrance, settings)?;
        let mut web_address = doors.configured_address();
        let mut address = listener.address();

        let opening = Opening { now: now(), id: random_id(), first_tick: 1, by_player };
        let mut host = make_host(opening).map_err(|error| Error::Level(error.to_string()))?;
        host.set_web_door(doors.for_successors());
        make_room_for(host.info(now()).max_players);
        let mut simulation =
            Simulation::new(host, settings, inbound, listener, remote.clone(), metrics.clone());
        let endpoint =
            settings.metrics.map(|address| serve_metrics(address, metrics, remote.clone()));
        let endpoint = endpoint.transpose()?;
        let metrics_address = endpoint.as_ref().map(Endpoint::address);
        if let Some(path) = &settings.record {
            simulation.record_to(Recording::create(path, remote.clone())?);
        }
        if let Address::Socket(lobby) = &mut address
            && settings.lan
        {
            let bound = *lobby;
            let remote = remote.clone();
            spawn("announcer", move || discovery::announce(bound, || remote.ask(Order::Info)))?;
            // It takes IPv6 too, and is shown as people expect.
            lobby.set_ip(settings.bind.unwrap_or(Ipv4Addr::UNSPECIFIED.into()));
            if let Some(web) = web_address.as_mut().filter(|web| web.ip() == bound.ip()) {
                web.set_ip(lobby.ip());
            }
        }
        let simulation = Some(spawn("simulation", move || {
            simulation.run();
            drop(endpoint);
        })?);
        Ok(Self {
            address,
            metrics_address,
            web_address,
            owner_key,
            survivor: None,
            remote,
            simulation,
            doors: Mutex::new(doors),
        })
    }

    /// Where this program's own client dials it, and the key that makes that client its leader.
    pub(crate) fn owners_way_in(&self) -> (Address, String) {
        let address = match &self.address {
            Address::Socket(bound) => Address::Socket(reachable(*bound)),
            other => other.clone(),
        };
        (address, self.owner_key.clone())
    }

    /// Stops, and sends its clients to `survivor` if there is one.
    pub(crate) fn stand_down(mut self, survivor: Option<PeerName>) {
        self.survivor = survivor;
    }

    /// The lobby's address. On a transport that has no IP addresses it is `0.0.0.0:0`.
    pub fn address(&self) -> SocketAddr {
        match self.address {
            Address::Socket(address) => address,
            _ => (Ipv4Addr::UNSPECIFIED, 0).into(),
        }
    }

    /// Where metrics are served, if they are.
    pub fn metrics_address(&self) -> Option<SocketAddr> {
        self.metrics_address
    }

    /// Where [`ServerSettings::web`] has browsers served, if it does.
    pub fn web_address(&self) -> Option<SocketAddr> {
        self.web_address
    }

    /// Serves the page to `audience`, and withdraws any wider invitation from those who came by it.
    /// [`Server::invitation`] then gives the link.
    ///
    /// # Errors
    /// If no page has been built, or this machine is on no network.
    pub fn invite(&self, audience: Audience) -> Result<(), Error> {
        self.change_doors(|doors| doors.invite(audience))
    }

    /// How the widest invitation stands, if one has been made. It never waits for the router.
    pub fn invitation(&self) -> Option<Invitation> {
        lock(&self.doors).invitation()
    }

    /// Takes the browsers of the host that this one has succeeded.
    pub(crate) fn inherit_browsers(&self, port: u16, network_ip: Option<IpAddr>) {
        self.change_doors(|doors| doors.inherit(port, network_ip));
    }

    fn change_doors<T>(&self, change: impl FnOnce(&mut Doors) -> T) -> T {
        let mut doors = lock(&self.doors);
        let result = change(&mut doors);
        self.remote.order(Order::SetWebDoor(doors.for_successors()));
        result
    }

    /// False if the game's rules have panicked.
    pub fn is_running(&self) -> bool {
        self.simulation.as_ref().is_some_and(|thread| !thread.is_finished())
    }

    /// Who is in the room, and what it is doing.
    pub fn room(&self) -> Room {
        self.remote.ask(Order::Room).unwrap_or_default()
    }

    /// Gives a command, with the leader's rights, and waits for any level that it loads. A level
    /// may be named by its path.
    ///
    /// # Errors
    /// If it makes no sense now, or names something that is not there.
    pub fn command(&self, command: Command) -> Result<(), Refusal> {
        self.remote.ask(|result| Order::Command(command, result)).unwrap_or_else(stopped)
    }

    /// Says something to everyone on the system channel.
    pub fn say(&self, text: &str) {
        self.remote.ask(|done| Order::Say(text.into(), done));
    }

    /// Sends a message from the host.
    ///
    /// # Errors
    /// If the game has no such channel, nobody is on the route, or `data` is too large.
    pub fn send(&self, to: Route, channel: Channel, data: &[u8]) -> Result<(), Refusal> {
        let order = |result| Order::Send { to, channel, data: data.into(), result };
        self.remote.ask(order).unwrap_or_else(stopped)
    }

    /// Commands a client, and waits for its answer or for the call to time out.
    pub fn call<C: Call>(&self, client: ClientId, call: &C) -> CallOutcome {
        let (outcome, answer) = channel::bounded(1);
        self.remote.order(Order::Call { client, name: C::NAME, data: pack::encode(call), outcome });
        answer
            .recv_timeout(Duration::from_secs_f64(CALL_TIMEOUT_S))
            .unwrap_or(CallOutcome::TimedOut)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        lock(&self.doors).stop_accepting();
        self.remote.0.send(Inbound::Stop(self.survivor.take())).ok();
        if let Some(simulation) = self.simulation.take() {
            simulation.join().ok();
        }
    }
}

fn stopped() -> Result<(), Refusal> {
    Err(RefusalCode::Shutdown.because("the server has stopped"))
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

fn make_room_for(players: usize) {
    let limit = raise_descriptor_limit();
    let fit = limit.saturating_sub(SPARE_DESCRIPTORS) / DESCRIPTORS_PER_CLIENT;
    if fit < players as u64 {
        tracing::warn!(
            "only {fit} of {players} players fit in the limit of {limit} open files; raise it with ulimit -n"
        );
    }
}

fn serve_metrics(
    address: SocketAddr,
    metrics: Arc<Metrics>,
    remote: Remote,
) -> Result<Endpoint, Error> {
    let page = move || metrics.render(&remote.ask(Order::Room).unwrap_or_default());
    let doing = format!("serve metrics on {address} (choose another with --metrics)");
    Endpoint::start(address, page).map_err(Error::system(doing))
}
