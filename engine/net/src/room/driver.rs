//! Runs one room: gives its host what has arrived, and carries out what the host says.

use std::collections::BTreeMap;
use std::sync::Arc;

use crossbeam_channel::Sender;
use ledgehop_core::{CallId, CallOutcome, Refusal, RefusalCode, Room, Rules, Seconds};
use ledgehop_platform::development::Report;
use ledgehop_proto::PeerName;
use ledgehop_proto::host::{Host, HostStart, Output, Wake};
use ledgehop_proto::relay::Command;
use ledgehop_proto::wire::join::Info;
use ledgehop_proto::wire::plain;

use super::clients::Clients;
use super::level_loader::LevelLoader;
use super::orders::{RoomOrder, tell};
use super::queue::{Inbound, Queue, QueueReceiver};
use super::recorder::Recording;
use super::reporter::RoomReporter;
use crate::metrics::Metrics;
use crate::saves::SaveQueue;
use crate::system::{self, random_id};
use crate::transport::{Entrance, RelayHook};
use crate::{Error, ServerSettings};

/// A room that runs whenever it is given a [turn](RoomDriver::turn). It owns no thread and waits for
/// nothing, so a thread, a pool of workers, a page's timer or a test can drive it.
/// [`Server`](crate::Server) is one of these with a thread and ports.
///
/// ```no_run
/// # use ledgehop_net::{RoomDriver, ServerSettings, transport::Transport};
/// # fn host(rules: ledgehop_core::Rules, transport: &dyn Transport) -> Result<(), Box<dyn std::error::Error>> {
/// let started = std::time::Instant::now();
/// let clock = move || started.elapsed().as_secs_f64();
/// let settings = ServerSettings::default();
/// let (mut room, entrance) = RoomDriver::open(rules, &settings, clock)?;
/// let _listener = transport.listen(&settings, entrance)?;
/// loop {
///     room.turn(clock());
///     std::thread::sleep(std::time::Duration::from_millis(5));
/// }
/// # }
/// ```
pub struct RoomDriver {
    host: Host,
    clients: Clients,
    inbox: QueueReceiver,
    levels: LevelLoader,
    /// Those who wait for the results of commands, by ticket, and for the outcomes of calls.
    commands: BTreeMap<u64, Sender<Result<(), Refusal>>>,
    calls: BTreeMap<CallId, Sender<CallOutcome>>,
    last_ticket: u64,
    recording: Option<Recording>,
    /// The way to the storage, and the way back for its answers.
    saves: Option<(SaveQueue, Queue)>,
    pub(crate) reporter: Option<RoomReporter>,
    pub(crate) relay: RelayHook,
    has_password: bool,
    metrics: Arc<Metrics>,
}

/// What a new host starts from, with fresh random ids.
pub(crate) fn host_start(now: Seconds, by_player: bool) -> HostStart {
    HostStart { by_player, ..HostStart::new(now, random_id(), random_id()) }
}

impl RoomDriver {
    /// Opens a room, and gives the entrance at which a [transport](crate::transport) lets clients in.
    /// `clock` times messages as they arrive, and must be the clock that turns are given.
    ///
    /// This room uses no thread, port or file of its own: a level loads during the turn that needs
    /// it, and does not reload. `settings` gives its game settings and who may join. Recording, saves,
    /// metrics, announcing and the web are a [`Server`](crate::Server)'s to add.
    ///
    /// # Errors
    /// If a setting is wrong, or the level does not load.
    pub fn open(
        rules: Rules,
        settings: &ServerSettings,
        clock: impl Fn() -> Seconds + Send + Sync + 'static,
    ) -> Result<(Self, Entrance), Error> {
        settings.room.check(&rules).map_err(Error::Setting)?;
        let host = Host::new(rules, settings.room.clone(), host_start(clock(), false));
        let host = host.map_err(|error| Error::Level(error.to_string()))?;
        let (queue, inbox) = Queue::new();
        let metrics = Arc::new(Metrics::new());
        let entrance =
            Entrance::new(settings, Arc::new(queue.clone()), Arc::default(), metrics.clone());
        let driver = Self::new(host, settings, (queue, inbox), LevelLoader::InTurn, metrics);
        Ok((driver, entrance.with_clock(Arc::new(clock))))
    }

    pub(crate) fn new(
        host: Host,
        settings: &ServerSettings,
        (queue, inbox): (Queue, QueueReceiver),
        levels: LevelLoader,
        metrics: Arc<Metrics>,
    ) -> Self {
        Self {
            host,
            clients: Clients::new(settings, queue),
            inbox,
            levels,
            commands: BTreeMap::new(),
            calls: BTreeMap::new(),
            last_ticket: 0,
            recording: None,
            saves: None,
            reporter: None,
            relay: RelayHook::default(),
            has_password: settings.password.as_ref().is_some_and(|password| !password.is_empty()),
            metrics,
        }
    }

    /// Has `waker` called when something arrives that should not wait for the time that the last
    /// turn gave. It is called on the thread of the arrival, and should only arrange for a turn.
    /// A loop that gives a turn every tick or so needs no waker.
    pub fn set_waker(&mut self, waker: impl Fn() + Send + 'static) {
        self.inbox.set_waker(waker);
    }

    pub(crate) fn record_to(&mut self, recording: Recording) {
        recording.start(&mut self.host);
        self.recording = Some(recording);
    }

    /// Has the host's saves read and written by `store`, which answers on the room's `queue`.
    pub(crate) fn save_to(&mut self, store: SaveQueue, queue: Queue) {
        self.saves = Some((store, queue));
    }

    /// Who is in the room, and what it is doing.
    pub fn room(&self) -> &Room {
        self.host.room()
    }

    pub(crate) fn has_computer_players(&self) -> bool {
        self.host.room().members().any(|member| member.computer)
    }

    /// Whether the room is draining, and has nothing left to wait for.
    pub(crate) fn is_drained(&self) -> bool {
        self.host.is_drained()
    }

    /// Takes what has arrived, runs the ticks that are due at `now`, and sends the updates.
    ///
    /// It gives the time of the next turn, or `None` if no turn is needed until something arrives.
    /// An early turn does no harm. After a late one, the next is due at once until the room has
    /// caught up.
    pub fn turn(&mut self, now: Seconds) -> Option<Seconds> {
        // What arrives meanwhile waits for the next turn, so that a flood cannot hold up the ticks.
        for _ in 0..self.inbox.start_turn() {
            let Some(inbound) = self.inbox.pop() else { break };
            self.handle(now, inbound);
        }
        let started = system::now();
        let ticks = self.host.advance(now);
        if let Some(reporter) = &mut self.reporter
            && (self.host.has_news() || reporter.is_due(now))
        {
            reporter.report(now, self.clients.report(now, &mut self.host));
        }
        self.dispatch(now);
        self.metrics.count_ticks(ticks, system::now() - started);
        self.next_turn(now)
    }

    /// Tells every client that the server is stopping, and closes their connections.
    pub fn stop(self, now: Seconds) {
        self.stop_for(now, None);
    }

    /// As [`RoomDriver::stop`]. A hosting player's clients go on with `survivor`, if one is named.
    /// It gives the host as it was left.
    pub(crate) fn stop_for(mut self, now: Seconds, survivor: Option<&PeerName>) -> Host {
        // Requests that came since the last turn are answered while their ports are still open.
        let reason = RefusalCode::Shutdown.because("the server was stopped");
        self.inbox.turn_away(&reason);
        self.host.shut_down(now, survivor);
        self.dispatch(now);
        self.host
    }

    /// Tells every client why the room ends, on a server that goes on.
    pub(crate) fn end(mut self, now: Seconds, reason: Refusal) -> Host {
        self.host.end(reason);
        self.dispatch(now);
        self.host
    }

    fn next_turn(&self, now: Seconds) -> Option<Seconds> {
        let due = match self.host.next_wake() {
            // The line of applicants cannot wait for a tick at every step.
            Wake::ForTick(time) if !self.clients.is_placing() => return Some(time),
            Wake::ForTick(time) | Wake::By(time) => Some(time),
            Wake::Never => None,
        };
        if self.inbox.wake_on_arrival() { due } else { Some(now) }
    }

    fn handle(&mut self, now: Seconds, inbound: Inbound) {
        match inbound {
            Inbound::Client { from, at, message } => {
                self.clients.deliver(from, at, message, &mut self.host);
            }
            Inbound::Info(responder) => responder.answer(plain::info(&self.info(now))),
            Inbound::Join(applicant) => {
                if let Some(reporter) = &mut self.reporter {
                    reporter.note_applicant(applicant.join.attempt().seats());
                }
                self.clients.line_up(applicant);
                self.serve_applicants(now);
            }
            Inbound::Placed => self.serve_applicants(now),
            Inbound::Confirm(responder, answer) => responder.answer(answer),
            Inbound::Order(order) => self.obey(now, *order),
        }
    }

    fn serve_applicants(&mut self, now: Seconds) {
        // Dispatching before each step frees the port of a client that has just left, and keeps what
        // was meant for a returning client's old connection off its new one.
        self.dispatch(now);
        while self.clients.serve_line(now, &mut self.host) {
            self.dispatch(now);
        }
    }

    fn info(&mut self, now: Seconds) -> Info {
        Info { password: self.has_password, ..self.host.info(now) }
    }

    fn obey(&mut self, now: Seconds, order: RoomOrder) {
        match order {
            RoomOrder::WithHost(action) => action(&mut self.host, now),
            RoomOrder::Info(answer) => tell(Some(answer), self.info(now)),
            RoomOrder::Report(answer) => {
                tell(Some(answer), self.clients.report(now, &mut self.host))
            }
            RoomOrder::Command(command, result) => {
                self.last_ticket += 1;
                self.commands.insert(self.last_ticket, result);
                self.host.command(now, self.last_ticket, command);
            }
            RoomOrder::Call { client, name, data, outcome } => {
                self.calls.insert(self.host.call(now, client, name, data), outcome);
            }
        }
    }

    fn dispatch(&mut self, now: Seconds) {
        while let Some(output) = self.host.poll_output() {
            self.carry_out(now, output);
        }
    }

    fn carry_out(&mut self, now: Seconds, output: Output) {
        match output {
            Output::Packet { client, lane, bytes } => {
                if let Some(egress) = self.clients.egress(client) {
                    egress.send(lane, &bytes);
                }
            }
            Output::Reply { client, ticket, bytes } => {
                if let Some(egress) = self.clients.egress(client) {
                    egress.reply(ticket, bytes);
                }
            }
            Output::Close(client) => self.clients.close(client),
            Output::NewRecording => {
                if let Some(recording) = &mut self.recording {
                    recording.start_file();
                }
            }
            Output::Record(bytes) => {
                if let Some(recording) = &mut self.recording {
                    recording.append(bytes, &mut self.host);
                }
            }
            Output::Load(job) => {
                if let Some(loaded) = self.levels.load(*job) {
                    self.host.take_level(now, loaded);
                }
            }
            Output::Save(task) => {
                if let Some((store, queue)) = self.saves.clone() {
                    store.send(task, move |result| {
                        queue.with_host(|host, now| host.take_save_result(now, result));
                    });
                }
            }
            Output::Watch { level, sources } => {
                self.levels.watch(self.host.rules(), level, sources)
            }
            Output::Reloaded => Report::Reloaded.send(),
            Output::Overloaded => self.metrics.count_overload(),
            Output::RelayedSuccessors(keys) => self.relay.send(Command::NameSuccessors(keys)),
            Output::RelayedBan(key) => self.relay.send(Command::Ban(key)),
            Output::Commanded(ticket, result) => tell(self.commands.remove(&ticket), result),
            Output::Outcome(call, outcome) => tell(self.calls.remove(&call), outcome),
        }
    }
}
