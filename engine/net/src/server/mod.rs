//! The server: a lobby thread, a thread for each client, and the simulation that they all feed.

mod lobby;
mod metrics;
mod port;
mod ports;
mod recording;
mod settings;
mod simulation;
mod watcher;

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crossbeam::channel::{self, Sender};
use ledgehop_core::internal::{Host, Info, Inheritance, Origin, encode};
use ledgehop_core::{
    Call, CallOutcome, Channel, ClientId, Command, LoadError, Refusal, Room, Route, Rules,
};
use lobby::Lobby;
use metrics::Metrics;
use ports::Ports;
pub(crate) use ports::raise_descriptor_limit;
pub use settings::ServerSettings;
use simulation::{Inbound, Simulation};
pub(crate) use watcher::Watcher;

use crate::gate::Gate;
use crate::secure::{random_number, random_token};
use crate::wait::{mailbox, now};
use crate::{Error, discovery, limits};

/// A running server. Dropping it tells its clients and stops it.
pub struct Server {
    address: SocketAddr,
    metrics_address: Option<SocketAddr>,
    pub(crate) owner_key: String,
    remote: Remote,
    simulation: Option<JoinHandle<()>>,
}

/// Lets any thread have the simulation thread do something, in its turn.
#[derive(Clone)]
pub(crate) struct Remote(Sender<Inbound>);

impl Remote {
    /// `None` once the server has stopped.
    fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Simulation) -> T + Send + 'static,
    ) -> Option<T> {
        let (sender, receiver) = channel::bounded(1);
        self.0
            .send(Inbound::Run(Box::new(move |simulation| drop(sender.send(job(simulation))))))
            .ok()?;
        receiver.recv().ok()
    }

    pub(crate) fn info(&self) -> Option<Info> {
        self.run(|simulation| simulation.info())
    }
}

pub(crate) fn spawn(
    name: impl Into<String>,
    run: impl FnOnce() + Send + 'static,
) -> Result<JoinHandle<()>, Error> {
    thread::Builder::new().name(name.into()).spawn(run).map_err(Error::system("start a thread"))
}

impl Server {
    /// Starts a dedicated server for a game.
    ///
    /// # Errors
    /// If a setting is wrong, the level does not load, or a port or file cannot be opened.
    pub fn start(rules: Rules, settings: ServerSettings) -> Result<Self, Error> {
        Self::start_as(rules, settings, false)
    }

    /// A `hosted` server is run by a player, and another takes over when they go.
    pub(crate) fn start_as(
        rules: Rules,
        settings: ServerSettings,
        hosted: bool,
    ) -> Result<Self, Error> {
        settings.room.check(&rules).map_err(Error::Setting)?;
        let room = settings.room.clone();
        Self::launch(settings, hosted, |origin| Host::new(rules, room, origin))
    }

    pub(crate) fn inherit(
        inheritance: Inheritance,
        settings: ServerSettings,
    ) -> Result<Self, Error> {
        Self::launch(settings, true, |origin| Host::inherit(inheritance, origin))
    }

    fn launch(
        settings: ServerSettings,
        hosted: bool,
        make_host: impl FnOnce(Origin) -> Result<Host, LoadError>,
    ) -> Result<Self, Error> {
        let context = zmq::Context::new();
        let wanted = SocketAddr::new(settings.listen_ip(), settings.port);
        let (gate, port) = Gate::bind(&context, wanted, limits::LOBBY_CONNECTIONS).map_err(
            |error| match error {
                zmq::Error::EADDRINUSE => Error::PortTaken(wanted),
                zmq::Error::EADDRNOTAVAIL | zmq::Error::ENODEV => Error::Setting(format!(
                    "{} is not an address of this machine; give --bind one that is",
                    wanted.ip()
                )),
                other => Error::system(format!("listen on {wanted}"))(other),
            },
        )?;
        let origin = Origin { now: now(), id: random_number(), first_tick: 1, hosted };
        let host = make_host(origin).map_err(|error| Error::Level(error.to_string()))?;
        ports::make_room_for(host.info().max_players);

        let (queue, inbound) = channel::bounded(limits::EVENT_QUEUE);
        let (remote, metrics, owner_key) =
            (Remote(queue.clone()), Arc::<Metrics>::default(), random_token());
        let (to_lobby, lobby_inbox) =
            mailbox(&context, limits::EVENT_QUEUE).map_err(Error::system("open a socket"))?;
        let lobby = Lobby::new(gate, &settings, owner_key.clone(), queue.clone(), metrics.clone());
        let ports = Ports::new(
            context,
            SocketAddr::new(wanted.ip(), port),
            &settings,
            queue,
            metrics.clone(),
        );
        let mut simulation =
            Simulation::new(host, &settings, ports, to_lobby, remote.clone(), metrics.clone());

        let endpoint = settings
            .metrics
            .map(|address| metrics::serve(address, metrics, remote.clone()))
            .transpose()?;
        let metrics_address = endpoint.as_ref().map(metrics::Endpoint::address);
        if let Some(path) = &settings.record {
            simulation.record_to(recording::Recording::create(path, remote.clone())?);
        }
        if settings.lan {
            let remote = remote.clone();
            spawn("announcer", move || discovery::announce(wanted.ip(), port, &remote))?;
        }
        let lobby = spawn("lobby", move || lobby.run(&lobby_inbox))?;
        let simulation = spawn("simulation", move || {
            simulation.run(inbound, lobby);
            drop(endpoint);
        })?;
        let shown = if settings.bind.is_none() && settings.lan {
            Ipv4Addr::UNSPECIFIED.into()
        } else {
            wanted.ip()
        };
        Ok(Self {
            address: SocketAddr::new(shown, port),
            metrics_address,
            owner_key,
            remote,
            simulation: Some(simulation),
        })
    }

    /// The lobby's address.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Where metrics are served, if they are.
    pub fn metrics_address(&self) -> Option<SocketAddr> {
        self.metrics_address
    }

    /// False if the game's rules have panicked.
    pub fn is_running(&self) -> bool {
        self.simulation.as_ref().is_some_and(|thread| !thread.is_finished())
    }

    /// Who is in the room, and what it is doing.
    pub fn room(&self) -> Room {
        self.remote.run(|simulation| simulation.host.room().clone()).unwrap_or_default()
    }

    /// Gives a command, with the leader's rights. A level may be named by its path.
    ///
    /// # Errors
    /// If it makes no sense now, or names something that is not there.
    pub fn command(&self, command: Command) -> Result<(), Refusal> {
        self.remote.run(|simulation| simulation.host.command(None, command)).unwrap_or_else(stopped)
    }

    /// Says something to everyone on the system channel.
    pub fn say(&self, text: &str) {
        let text = text.to_owned();
        self.remote.run(move |simulation| simulation.host.say(&text));
    }

    /// Sends a message from the host.
    ///
    /// # Errors
    /// If the game has no such channel, nobody is on the route, or `data` is too large.
    pub fn send(&self, to: Route, channel: Channel, data: &[u8]) -> Result<(), Refusal> {
        let data = data.to_vec();
        let deliver = move |simulation: &mut Simulation| {
            simulation.host.deliver(None, &to, channel.name(), data)
        };
        self.remote.run(deliver).unwrap_or_else(stopped)
    }

    /// Commands a client, and waits for its answer or for the call to time out.
    pub fn call<C: Call>(&self, client: ClientId, call: &C) -> CallOutcome {
        let (data, (sender, receiver)) = (encode(call), channel::bounded(1));
        self.remote.run(move |simulation| simulation.call(client, C::NAME, data, sender));
        let patience = Duration::from_secs_f64(ledgehop_core::limits::CALL_TIMEOUT_S);
        receiver.recv_timeout(patience).unwrap_or(CallOutcome::TimedOut)
    }
}

fn stopped() -> Result<(), Refusal> {
    Err(Refusal::new("shutdown", "the server has stopped"))
}

impl Drop for Server {
    fn drop(&mut self) {
        self.remote.0.send(Inbound::Stop).ok();
        self.simulation.take().map(JoinHandle::join);
    }
}
