//! The server's side of a room.
//!
//! Three owners keep all of its state, and each reports what happens as events. A [`Host`] passes
//! those between them, and decides nothing.
//!
//! | Owner | Keeps |
//! |---|---|
//! | `ServerRoom` | Who is here, the match's phase, votes, options, the levels on offer, saves, and successors |
//! | `ServerSimulation` | The clock, the inputs, the `MatchRunner`, lag compensation and the recording |
//! | `Replication` | What each client has been sent and has acknowledged, in either protocol |

mod attempt;
mod event;
mod output;
mod replication;
mod report;
#[cfg(test)]
mod restore_tests;
mod room;
mod simulation;
mod start;
#[cfg(test)]
mod tests;

pub use attempt::JoinAttempt;
use event::{RoomEvent, SimulationEvent};
use ledgehop_sim::debug;
use ledgehop_sim::rng::scramble;
use ledgehop_sim::rules::Loaded;
pub use ledgehop_sim::setup::{LevelJob, LevelKey, Setup};
use ledgehop_sim::world::World;
use ledgehop_sim::{CallId, ClientId, Content, LoadError, Room, Route, Rules, Seconds, Tick};
use output::Outputs;
pub use output::{Output, Wake};
use replication::{HostView, Replication};
pub use report::{ClientReport, RoomReport};
use room::{Asker, Held, ServerRoom};
use simulation::{MOST_CATCH_UP, ServerSimulation, TICKS_AT_ONCE};
pub use start::{HostStart, RoomSaveOwner, first_level};

use crate::saves::SaveResult;
use crate::wire::join::{Info, Welcome};
use crate::wire::packet::ClientPacket;
use crate::wire::plain::{self, PlainRequest};
use crate::wire::succession::{Rank, WebExposure};
use crate::{
    Command, Lane, LevelSource, MigrationState, PeerName, Refusal, RefusalCode, RoomSettings,
    RoomSnapshot,
};

/// A room, as a state machine: it is given the time and what arrived, and hands back what to do.
pub struct Host {
    room: ServerRoom,
    simulation: ServerSimulation,
    replication: Replication,
    outputs: Outputs,
    start: HostStart,
}

fn view<'a>(room: &'a ServerRoom, simulation: &'a ServerSimulation) -> HostView<'a> {
    HostView { now: room.now(), room: room.published(), simulation }
}

impl Host {
    /// Opens an empty room.
    ///
    /// # Errors
    /// If a setting is wrong, or the level does not load.
    pub fn new(rules: Rules, settings: RoomSettings, start: HostStart) -> Result<Self, LoadError> {
        Ok(Self::on(first_level(rules, &settings)?.run()?, settings, start))
    }

    /// Opens an empty room on the result of [`first_level`], which other rooms may share.
    pub fn on(level: Setup, settings: RoomSettings, start: HostStart) -> Self {
        let simulation = ServerSimulation::open(level.clone(), &settings, start);
        Self::of(ServerRoom::open(level, settings, start), simulation, start)
    }

    /// Goes on with another host's room. Everyone's seat is kept until they come back.
    ///
    /// # Errors
    /// If what that host handed over is damaged.
    pub fn inherit(migration_state: MigrationState, start: HostStart) -> Result<Self, LoadError> {
        let snapshot = &migration_state.snapshot;
        let chosen_level = snapshot.load_chosen_level(&LevelJob::run);
        let room = ServerRoom::inherit(&migration_state, chosen_level.clone(), start)?;
        Ok(Self::of(room, ServerSimulation::inherit(snapshot, chosen_level, start), start))
    }

    /// Goes on from a [snapshot](Host::snapshot), with these settings. Everyone's seat is kept, and the
    /// clock waits a moment for them to come back.
    ///
    /// # Errors
    /// If a setting is wrong, or the snapshot's clients do not fit the settings.
    pub fn restore(
        snapshot: &RoomSnapshot,
        settings: RoomSettings,
        start: HostStart,
        levels: LevelSource,
    ) -> Result<Self, LoadError> {
        let chosen_level = snapshot.load_chosen_level(levels);
        let simulation =
            ServerSimulation::restore(snapshot, chosen_level.clone(), &settings, start);
        Ok(Self::of(
            ServerRoom::restore(snapshot, chosen_level, settings, start)?,
            simulation,
            start,
        ))
    }

    /// The room as it is now. Take it after [`Host::shut_down`], and no save is newer than it.
    pub fn snapshot(&self) -> RoomSnapshot {
        self.room.snapshot(self.world().clone())
    }

    /// Goes on from an earlier world. A client's clock never runs backward, so each one joins again.
    fn rewind(&mut self, world: World, is_paused: bool) {
        self.end(RefusalCode::Shutdown.because("the match is being rewound"));
        let mut snapshot = self.room.snapshot(world);
        snapshot.handoff.status.paused = is_paused;
        // Streams are numbered from the host's id, and no client may take a new one for its old one.
        let start = HostStart { now: self.room.now(), id: scramble(self.start.id), ..self.start };
        match Self::restore(&snapshot, self.room.settings().clone(), start, &LevelJob::run) {
            Ok(restored) => {
                let earlier = std::mem::replace(self, restored);
                self.simulation.succeed(earlier.simulation);
                self.outputs = earlier.outputs.into_iter().chain(self.outputs.drain(..)).collect();
            }
            Err(error) => tracing::warn!("the match cannot be rewound: {error}"),
        }
    }

    fn of(room: ServerRoom, simulation: ServerSimulation, start: HostStart) -> Self {
        let replication = Replication::new(&room.rules(), room.settings(), start.id);
        let mut host = Self { room, simulation, replication, outputs: Outputs::new(), start };
        host.dispatch();
        host
    }

    /// The game that it runs.
    pub fn rules(&self) -> Rules {
        self.room.rules()
    }

    /// The settings that it was opened with.
    pub fn settings(&self) -> &RoomSettings {
        self.room.settings()
    }

    /// Whether anyone is here, or is on their way from the last host.
    pub fn has_people(&self) -> bool {
        self.room.has_people()
    }

    /// The room, as clients last heard it.
    pub fn room(&self) -> &Room {
        self.room.published()
    }

    /// The loaded game.
    pub fn game(&self) -> &dyn Loaded {
        self.simulation.game()
    }

    /// The world after the last tick.
    pub fn world(&self) -> &World {
        self.simulation.world()
    }

    /// The logical time at `now`, in ticks.
    pub fn logical_time(&self, now: Seconds) -> f64 {
        self.simulation.logical_time(now)
    }

    /// What anyone may know about the room. The lobby knows whether there is a password.
    pub fn info(&mut self, now: Seconds) -> Info {
        self.room.set_time(now);
        self.room.info()
    }

    /// Whether anyone has come or gone, or the match has moved on, since [`Host::report`].
    pub fn has_news(&self) -> bool {
        self.room.has_news()
    }

    /// Who is here, and what the room is doing.
    pub fn report(&mut self, now: Seconds) -> RoomReport {
        self.room.set_time(now);
        self.room.report(|client| self.replication.lane_of(client, now))
    }

    /// How it stands against any other host of the room, if a player runs it.
    pub fn rank(&self) -> Option<Rank> {
        self.room.rank()
    }

    /// Whether it has been told to [drain](Host::drain), and nothing is left to wait for.
    pub fn is_drained(&self) -> bool {
        self.room.is_drained()
    }

    /// When [`Host::advance`] is next needed.
    pub fn next_wake(&self) -> Wake {
        let is_awaited = |tick_time| self.replication.awaits_tick_at(tick_time);
        self.simulation.next_wake(self.room.now(), self.replication.forwards_at_once(), is_awaited)
    }

    /// The next thing for the loop around it to do.
    pub fn poll_output(&mut self) -> Option<Output> {
        self.outputs.pop_front()
    }

    /// Says whether `attempt` would get in, and which client it would be again, if any.
    ///
    /// # Errors
    /// Why it would not.
    pub fn check(
        &mut self,
        now: Seconds,
        attempt: &JoinAttempt,
    ) -> Result<Option<ClientId>, Refusal> {
        self.room.set_time(now);
        self.room.check(attempt)
    }

    /// Lets a client in, or back to its seat.
    ///
    /// # Errors
    /// As for [`Host::check`].
    pub fn join(&mut self, now: Seconds, attempt: &JoinAttempt) -> Result<Welcome, Refusal> {
        let is_newcomer = !matches!(self.check(now, attempt), Ok(Some(_)));
        let client = self.at(now, |room| room.join(attempt))?;
        let now = self.room.now();
        let stream = self.replication.stream_id(client);
        let &RoomSettings { sync, send_rate, step_on_input, .. } = self.room.settings();
        let timeline = self.simulation.timeline();
        Ok(Welcome {
            client,
            players: self.room.player_ids(client),
            token: attempt.token().into(),
            game: self.rules().name().into(),
            room: self.room.id(),
            stream: stream.unwrap_or_default(),
            resumed: stream.is_some() && stream == attempt.request.resume,
            sync,
            send_rate,
            step_on_input,
            time: self.logical_time(now),
            speed: timeline.clock_at(now).speed,
            host_time: now,
            timeline: timeline.clone(),
            may_debug: self.room.may_debug(client),
            is_newcomer,
        })
    }

    /// Takes a packet that arrived at `at`, which may be a little before the last `advance`.
    pub fn receive(&mut self, at: Seconds, id: ClientId, lane: Lane, packet: ClientPacket) {
        self.room.set_time(at);
        if self.room.hear_native(id) {
            let view = view(&self.room, &self.simulation);
            self.replication.receive(at, id, lane, packet, view, &mut self.outputs);
        }
        self.dispatch();
        if debug::IS_AVAILABLE
            && let Some((world, is_paused)) = self.simulation.take_rewind()
        {
            self.rewind(world, is_paused);
        }
    }

    /// The client has a new reliable connection, so whatever was on the old one may be gone.
    pub fn reconnected(&mut self, id: ClientId) {
        self.replication.resend_stream(id);
    }

    /// Takes a request whose token has been checked. Its answer will carry `ticket`.
    pub fn receive_plain(&mut self, at: Seconds, id: ClientId, ticket: u64, request: PlainRequest) {
        self.room.set_time(at);
        if let Err(refusal) = self.serve_plain(id, ticket, request) {
            let bytes = plain::error(&refusal);
            self.outputs.push_back(Output::Reply { client: id, ticket, bytes });
        }
    }

    /// The room serves a request first, and hands on those that are about the game.
    fn serve_plain(
        &mut self,
        client: ClientId,
        ticket: u64,
        request: PlainRequest,
    ) -> Result<(), Refusal> {
        self.replication.check_plain_backlog(client, &request)?;
        let handed_on = self.room.take_plain(client, ticket, request);
        self.dispatch();
        let input_tick = match handed_on? {
            None => return Ok(()),
            Some(request @ (PlainRequest::Level | PlainRequest::Setup)) => {
                let view = view(&self.room, &self.simulation);
                let bytes = match request {
                    PlainRequest::Level => self.replication.describe_level(view)?,
                    _ => self.replication.describe_setup(client, view)?,
                };
                self.outputs.push_back(Output::Reply { client, ticket, bytes });
                return Ok(());
            }
            Some(PlainRequest::Input(input)) => {
                Some(self.simulation.queue_plain_input(client, &input)?)
            }
            Some(_) => None,
        };
        self.replication.add_poll(client, ticket, input_tick, view(&self.room, &self.simulation));
        Ok(())
    }

    /// Runs the operator's command. Its result comes as an [`Output::Commanded`] with `ticket`.
    pub fn command(&mut self, now: Seconds, ticket: u64, command: Command) {
        self.at(now, |room| room.take_command(Asker::Operator { ticket }, command));
    }

    /// Says something to everyone on the system channel.
    pub fn say(&mut self, text: &str) {
        self.in_room(|room| room.say(text.into()));
    }

    /// Routes a message from the host.
    ///
    /// # Errors
    /// If there is no such channel, nobody is on the route, or the message does not fit.
    pub fn deliver(&mut self, to: &Route, channel: &str, data: &[u8]) -> Result<(), Refusal> {
        let event = self.room.route_message(None, to, channel, data)?;
        self.replication.check_capacity(&event)?;
        self.pass_on(event);
        Ok(())
    }

    /// Calls a client. The outcome comes as an [`Output::Outcome`].
    pub fn call(&mut self, now: Seconds, client: ClientId, name: &str, data: Vec<u8>) -> CallId {
        let now = self.at(now, |room| room.now());
        self.replication.call(now, client, name, data, &mut self.outputs)
    }

    /// Takes a level that was read again because it was saved. If it is broken, the old one stays.
    pub fn reload(&mut self, source: String, read: Result<Content, String>) {
        self.in_room(|room| room.reload(source, read));
    }

    /// Takes the result of an [`Output::Load`], and then whatever was waiting for that level.
    pub fn take_level(&mut self, now: Seconds, loaded: Result<Setup, LoadError>) {
        self.at(now, |room| room.take_level(loaded));
        self.serve_held(now);
    }

    /// Takes the result of an [`Output::Save`], and then whatever was waiting for that save.
    pub fn take_save_result(&mut self, now: Seconds, result: SaveResult) {
        self.at(now, |room| room.take_save_result(result));
        self.serve_held(now);
    }

    fn serve_held(&mut self, now: Seconds) {
        while let Some(held) = self.room.next_held() {
            match held {
                Held::Command(asker, command) => self.in_room(|it| it.take_command(asker, command)),
                Held::Plain { client, ticket, request } => {
                    self.receive_plain(now, client, ticket, request);
                }
                Held::Reload { source, read } => self.reload(source, read),
            }
        }
    }

    /// Removes those whom the operator has banned from the whole server.
    pub fn remove_banned(&mut self, is_banned: impl Fn(ClientId, &PeerName) -> bool) {
        self.in_room(|room| room.remove_banned(is_banned));
    }

    /// Says where browsers come in, for its successors to know.
    pub fn set_web_exposure(&mut self, web: Option<WebExposure>) {
        self.room.set_web_exposure(web);
    }

    /// Starts or stops producing [`Output::Record`].
    pub fn set_recording(&mut self, recording: bool) {
        self.simulation.set_recording(self.room.now(), recording);
        self.dispatch();
    }

    /// From now on each match is recorded apart, and starts with an [`Output::NewRecording`].
    pub fn record_each_match(&mut self) {
        self.simulation.record_each_match(self.room.now());
    }

    /// Starts no more matches.
    pub fn drain(&mut self) {
        self.in_room(ServerRoom::drain);
    }

    /// Tells every client why the room ends, while its server may go on.
    pub fn end(&mut self, reason: Refusal) {
        self.in_room(|room| room.close(None, reason));
    }

    /// Tells every client that the server is stopping. If a player runs it, the others go on:
    /// with `survivor`, if that hosts the same room, and otherwise with a successor.
    pub fn shut_down(&mut self, now: Seconds, survivor: Option<&PeerName>) {
        self.at(now, |room| room.shut_down(survivor));
    }

    /// Runs whatever is due at `now`, and gives the number of ticks that ran. If it is far behind, it
    /// runs a few and asks to be woken at once.
    pub fn advance(&mut self, now: Seconds) -> u64 {
        self.advance_at_most(now, TICKS_AT_ONCE)
    }

    /// Runs all that is due in one go, for a loop that comes round only once a frame.
    pub(crate) fn catch_up(&mut self, now: Seconds) {
        self.advance_at_most(now, MOST_CATCH_UP);
    }

    fn advance_at_most(&mut self, now: Seconds, most_ticks: Tick) -> u64 {
        self.room.set_time(now);
        self.room.advance(|client| self.replication.owes_answer(client));
        self.dispatch();
        let now = self.room.now();
        self.serve_held(now);
        let ticks = self.run_ticks(now, most_ticks);
        self.in_room(ServerRoom::update_successors);
        let start = self.room.countdown_ends().map(|at| self.simulation.first_tick_after(at));
        let view = view(&self.room, &self.simulation);
        self.replication.send(view, ticks > 0, start, &mut self.outputs);
        self.simulation.end_turn(now);
        self.dispatch();
        ticks
    }

    fn run_ticks(&mut self, now: Seconds, most_ticks: Tick) -> u64 {
        let last_tick = self.simulation.begin_turn(now, most_ticks);
        let mut ticks = 0;
        loop {
            if self.room.count_down().is_some_and(|ends| self.simulation.has_reached(now, ends)) {
                // The last match may have only just ended, and clients must hear of that first.
                self.in_room(ServerRoom::publish);
                self.room.start_match();
            }
            self.in_room(ServerRoom::publish);
            if !self.simulation.is_tick_due(last_tick, self.room.is_moving_on()) {
                return ticks;
            }
            self.simulation.tick(now, self.room.published());
            self.dispatch();
            ticks += 1;
        }
    }

    fn at<T>(&mut self, now: Seconds, act: impl FnOnce(&mut ServerRoom) -> T) -> T {
        self.room.set_time(now);
        self.in_room(act)
    }

    fn in_room<T>(&mut self, act: impl FnOnce(&mut ServerRoom) -> T) -> T {
        let result = act(&mut self.room);
        self.dispatch();
        result
    }

    /// Passes each owner's events to the other two, until none has any. The simulation's go first and
    /// clients' last, so that all that follows from one event has happened before the next.
    fn dispatch(&mut self) {
        loop {
            if let Some(event) = self.simulation.poll_event() {
                if let SimulationEvent::Output(output) = event {
                    self.outputs.push_back(output);
                    continue;
                }
                let view = view(&self.room, &self.simulation);
                self.replication.on_simulation_event(&event, view, &mut self.outputs);
                self.room.on_simulation_event(event);
            } else if let Some(event) = self.room.poll_event() {
                self.pass_on(event);
            } else if let Some(event) = self.replication.poll_event() {
                self.simulation.on_replication_event(&event);
                self.room.on_replication_event(event);
            } else {
                break;
            }
        }
        self.simulation.apply_speed(self.room.now(), || self.replication.longest_lead_s());
    }

    fn pass_on(&mut self, event: RoomEvent) {
        if let RoomEvent::Output(output) = event {
            return self.outputs.push_back(output);
        }
        self.replication.on_room_event(&event, self.room.now(), &mut self.outputs);
        self.simulation.on_room_event(event, self.room.now());
    }
}
