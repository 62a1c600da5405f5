//! A server of one room: its listeners, and the thread that drives the room.

mod control;
mod invites;
mod listeners;
mod page;
mod page_port;
mod restart_file;
mod simulation;
mod single_room;
mod web_ports;

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

pub(crate) use control::{RoomSummary, ServerControl};
use invites::Invites;
use ledgehop_core::limits::CALL_TIMEOUT_S;
use ledgehop_core::{
    Call, CallOutcome, Channel, ClientId, Command, LoadError, Refusal, RefusalCode, Room, Route,
    Rules,
};
use ledgehop_platform::{IS_BROWSER, development};
use ledgehop_proto::host::{Host, HostStart, LevelJob, RoomSaveOwner};
use ledgehop_proto::relay::{Credentials, RelayUrl};
use ledgehop_proto::saves::SaveHostId;
use ledgehop_proto::{Address, MigrationState, PeerName};
use ledgehop_sim::pack;
pub(crate) use listeners::Listeners;
pub(crate) use restart_file::RestartFile;
use simulation::{Simulation, SimulationRunner};
use single_room::SingleRoom;

use crate::address::reachable;
use crate::bans::Bans;
use crate::metrics::Metrics;
use crate::room::{LevelLoader, Queue, Recorder, RoomDriver, RoomOrder, host_start};
use crate::saves::SaveStore;
use crate::system::{lock, now, raise_descriptor_limit};
use crate::transport::{Entrance, Relay, Transport, default_transport};
use crate::{Audience, Error, Invitation, ServerSettings};

const DESCRIPTORS_PER_CLIENT: u64 = 6;
const SPARE_DESCRIPTORS: u64 = 32;

/// A running server. Dropping it tells its clients and stops it.
pub struct Server {
    pub(crate) listeners: Listeners,
    owner_key: String,
    pub(crate) room: Arc<SingleRoom>,
    simulation: SimulationRunner,
}

/// Who runs a server.
pub(crate) enum ServerOwner {
    /// A player hosts, and another player takes over when that one goes.
    Player,
    Operator(Arc<Bans>, Option<RestartFile>),
}

/// Where a server's saves come from.
enum SaveSource {
    Own(Option<SaveStore>),
    /// A successor tries again and again while the last host's port is taken, so it touches its
    /// folder only once it has the port.
    Inherited(Option<SaveHostId>),
}

impl SaveSource {
    fn host(&self) -> Option<SaveHostId> {
        match self {
            Self::Own(store) => store.as_ref().map(SaveStore::host),
            Self::Inherited(host) => *host,
        }
    }

    fn into_store(self, settings: &ServerSettings) -> Option<SaveStore> {
        match self {
            Self::Own(store) => store,
            Self::Inherited(host) => {
                Some(SaveStore::inherit(host?, settings.saves.as_deref(), settings.max_saves))
            }
        }
    }
}

impl Server {
    /// Starts a dedicated server for a game.
    ///
    /// # Errors
    /// If a setting is wrong, the level does not load, or a port or file cannot be opened.
    pub fn start(rules: Rules, settings: ServerSettings) -> Result<Self, Error> {
        Self::start_on(&*default_transport(), rules, settings)
    }

    /// As [`Server::start`], on any transport.
    ///
    /// # Errors
    /// As for [`Server::start`].
    pub fn start_on(
        transport: &dyn Transport,
        rules: Rules,
        settings: ServerSettings,
    ) -> Result<Self, Error> {
        Self::open(transport, rules, &settings, ServerOwner::Operator(Arc::default(), None))
    }

    pub(crate) fn open(
        transport: &dyn Transport,
        rules: Rules,
        settings: &ServerSettings,
        owner: ServerOwner,
    ) -> Result<Self, Error> {
        settings.room.check(&rules).map_err(Error::Setting)?;
        let room = settings.room.clone();
        let store = SaveStore::open(&[rules], settings.saves.as_deref(), settings.max_saves);
        let restart_file = match &owner {
            ServerOwner::Operator(_, file) => file.clone(),
            ServerOwner::Player => None,
        };
        Self::launch(transport, settings, owner, SaveSource::Own(store), |start| {
            let Some(file) = restart_file.filter(|_| !IS_BROWSER) else {
                return Host::new(rules, room, start);
            };
            let start = start.with_debug_key(development::launch().map(|it| it.debug_key.as_str()));
            let saved = file.read().pop().filter(|saved| saved.listing.is_none());
            let resumed = match saved.and_then(|saved| saved.play) {
                Some(saved) => file.resume(&saved, (rules, &room), start, &LevelJob::run)?,
                None => None,
            };
            resumed.map_or_else(|| Host::new(rules, room, start), Ok)
        })
    }

    pub(crate) fn inherit(
        transport: &dyn Transport,
        migration_state: MigrationState,
        settings: &ServerSettings,
    ) -> Result<Self, Error> {
        let saves = SaveSource::Inherited(migration_state.save_host());
        Self::launch(transport, settings, ServerOwner::Player, saves, |start| {
            Host::inherit(migration_state, start)
        })
    }

    fn launch(
        transport: &dyn Transport,
        settings: &ServerSettings,
        owner: ServerOwner,
        saves: SaveSource,
        make_host: impl FnOnce(HostStart) -> Result<Host, LoadError>,
    ) -> Result<Self, Error> {
        let (queue, inbox) = Queue::new();
        let metrics = Arc::new(Metrics::new());
        let (by_player, bans, restart_file) = match owner {
            ServerOwner::Player => (true, Arc::default(), None),
            ServerOwner::Operator(bans, restart_file) => (false, bans, restart_file),
        };
        let entrance = Entrance::new(settings, Arc::new(queue.clone()), bans, metrics.clone());
        let entrance = entrance.with_saves(saves.host());
        let (owner_key, relay_hook) = (entrance.owner_key(), entrance.relay_hook().clone());
        let (mut listeners, listener) = Listeners::open(transport, settings, entrance)?;

        let saves = saves.into_store(settings);
        let mut start = host_start(now(), by_player);
        start.saves = saves.as_ref().map(|store| (store.host(), RoomSaveOwner::Host));
        let host = make_host(start);
        let mut host = host.map_err(|error| Error::Level(error.to_string()))?;
        host.set_web_exposure(lock(&listeners.invites).web_ports.for_successors());
        reserve_descriptors(host.info(now()).max_players, settings);
        let levels = match IS_BROWSER {
            true => LevelLoader::InTurn,
            false => LevelLoader::Background { queue: queue.clone(), watcher: None },
        };
        let mut driver = RoomDriver::new(host, settings, (queue.clone(), inbox), levels, metrics);
        driver.relay = relay_hook;
        let open_recorder = |path| Recorder::open(path, settings.record_limit_bytes);
        let recorder =
            settings.record.as_deref().filter(|_| !IS_BROWSER).map(open_recorder).transpose()?;
        if let Some(recorder) = &recorder {
            driver.record_to(recorder.recording(String::new()));
        }
        if let Some(store) = &saves {
            driver.save_to(store.queue().clone(), queue.clone());
        }
        let simulation =
            Simulation { driver, listener, restart_file, _recorder: recorder, _saves: saves };
        let room = Arc::new(SingleRoom::new(queue));
        listeners.publish(settings, room.clone())?;
        let simulation = SimulationRunner::start(simulation)?;
        Ok(Self { listeners, owner_key, room, simulation })
    }

    /// Where this program's own client dials the server, and the key that makes that client the leader.
    pub(crate) fn owner_address_and_key(&self) -> (Address, String) {
        let address = match &self.listeners.address {
            Address::Socket(bound) => Address::Socket(reachable(*bound)),
            other => other.clone(),
        };
        (address, self.owner_key.clone())
    }

    /// Stops, and sends its clients to `survivor` if there is one. Later calls do nothing.
    pub(crate) fn stop(&mut self, survivor: Option<PeerName>) {
        lock(&self.listeners.invites).web_ports.stop_accepting();
        self.simulation.stop(survivor);
    }

    /// The lobby's address. On a transport that has no IP addresses it is `0.0.0.0:0`.
    pub fn address(&self) -> SocketAddr {
        self.listeners.socket_address()
    }

    /// Where metrics are served, if they are.
    pub fn metrics_address(&self) -> Option<SocketAddr> {
        self.listeners.metrics_address()
    }

    /// Where [`ServerSettings::web`] has browsers served, if it does.
    pub fn web_address(&self) -> Option<SocketAddr> {
        self.listeners.web_address
    }

    /// Lets `audience` in by a link, which [`Server::invitation`] then gives. Any wider invitation ends, and
    /// those who came by it are cut off. A page can invite only over the internet.
    ///
    /// # Errors
    /// If a Cargo feature is off, this machine is on no network, or no relay is set.
    pub fn invite(&self, audience: Audience) -> Result<(), Error> {
        self.change_invites(|invites| invites.invite(audience))
    }

    /// Invites over the internet, by an `earlier` link if there is one, and asks nothing of the router.
    pub(crate) fn invite_by_relay(
        &self,
        earlier: Option<(&[RelayUrl], Credentials)>,
    ) -> Result<(), Error> {
        self.change_invites(|invites| invites.open_to_internet(earlier, false))
    }

    /// How the widest invitation stands, if one has been made. It never waits.
    pub fn invitation(&self) -> Option<Invitation> {
        lock(&self.listeners.invites).invitation()
    }

    /// The relay that it has invited by, or that is its transport.
    pub(crate) fn relay(&self) -> Option<Relay> {
        lock(&self.listeners.invites).relay.clone()
    }

    /// Notes that `relay` is its transport.
    pub(crate) fn adopt_relay(&self, relay: Relay) {
        self.change_invites(|invites| invites.adopt(relay));
    }

    /// As [`RelaySettings::relay_only`](crate::RelaySettings::relay_only), for its invitations.
    pub(crate) fn set_relay_only(&self, relay_only: bool) {
        lock(&self.listeners.invites).set_relay_only(relay_only);
    }

    /// Takes the browsers of the host that this one has succeeded.
    pub(crate) fn inherit_browsers(&self, port: u16, network_ip: Option<IpAddr>) {
        self.change_invites(|invites| invites.web_ports.inherit(port, network_ip));
    }

    fn change_invites<T>(&self, change: impl FnOnce(&mut Invites) -> T) -> T {
        let mut invites = lock(&self.listeners.invites);
        let result = change(&mut invites);
        let for_successors = invites.web_ports.for_successors();
        self.room.queue.with_host(move |host, _| host.set_web_exposure(for_successors));
        result
    }

    /// False if the game's rules have panicked.
    pub fn is_running(&self) -> bool {
        self.simulation.is_running()
    }

    /// Who is in the room, and what it is doing.
    pub fn room(&self) -> Room {
        self.room.queue.ask(RoomOrder::query(|host| host.room().clone())).unwrap_or_default()
    }

    /// Gives a command, with the leader's rights, and waits for any level that it loads. A level
    /// may be named by its path.
    ///
    /// # Errors
    /// If it makes no sense now, or names something that is not there.
    pub fn command(&self, command: Command) -> Result<(), Refusal> {
        self.room.queue.ask(|result| RoomOrder::Command(command, result)).unwrap_or_else(stopped)
    }

    /// Says something to everyone on the system channel.
    pub fn say(&self, text: &str) {
        let text = text.to_owned();
        self.room.queue.ask(RoomOrder::query(move |host| host.say(&text)));
    }

    /// Sends a message from the host.
    ///
    /// # Errors
    /// If the game has no such channel, nobody is on the route, or `data` is too large.
    pub fn send(&self, to: Route, channel: Channel, data: &[u8]) -> Result<(), Refusal> {
        let data = data.to_owned();
        let order = RoomOrder::query(move |host| host.deliver(&to, channel.name(), &data));
        self.room.queue.ask(order).unwrap_or_else(stopped)
    }

    /// Commands a client, and waits for its answer or for the call to time out.
    pub fn call<C: Call>(&self, client: ClientId, call: &C) -> CallOutcome {
        let data = pack::encode(call);
        let order = |outcome| RoomOrder::Call { client, name: C::NAME, data, outcome };
        let patience = Duration::from_secs_f64(CALL_TIMEOUT_S);
        self.room.queue.ask_within(patience, order).unwrap_or(CallOutcome::TimedOut)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.stop(None);
    }
}

fn stopped() -> Result<(), Refusal> {
    Err(RefusalCode::Shutdown.because("the server has stopped"))
}

/// Raises the limit on open files, and warns if so many players still do not fit.
pub(crate) fn reserve_descriptors(players: usize, settings: &ServerSettings) {
    let limit = raise_descriptor_limit();
    let each = if settings.one_port { 1 } else { DESCRIPTORS_PER_CLIENT };
    let fit = limit.saturating_sub(SPARE_DESCRIPTORS) / each;
    if fit < players as u64 {
        tracing::warn!(
            "only {fit} of {players} players fit in the limit of {limit} open files; raise it with ulimit -n"
        );
    }
}
