//! The game as the server runs it: the clock, the players' inputs, and stepping the match.

mod clock;
mod debugging;
mod input_queue;
mod inputs;
mod lag_compensation;
mod overload;
mod recording;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::ops::RangeBounds;

use clock::GameClock;
use debugging::DebugHistory;
use inputs::PlayerInputs;
use lag_compensation::LagCompensation;
use ledgehop_sim::clock::Timeline;
use ledgehop_sim::codec::Timed;
use ledgehop_sim::content::SetupInfo;
use ledgehop_sim::rules::{LevelChange, Loaded};
use ledgehop_sim::runner::Seeds;
use ledgehop_sim::setup::Setup;
use ledgehop_sim::world::World;
use ledgehop_sim::{ClientId, MatchRunner, PlayerId, Room, Seconds, Tick, debug};
use recording::ReplayRecording;

use super::event::{ReplicationEvent, RoomEvent, SimulationEvent, SimulationEvents};
use super::output::Wake;
use super::start::HostStart;
use crate::wire::plain::NamedInput;
use crate::{DebugRequest, Refusal, RoomSettings, RoomSnapshot};

/// After a longer stall, the missed ticks are skipped and not caught up on.
pub(super) const MOST_CATCH_UP: Tick = 120;
/// A host that is behind still listens and sends after this many ticks.
pub(super) const TICKS_AT_ONCE: Tick = 4;
/// How often timeouts are checked while no tick is coming.
const HOUSEKEEPING_S: Seconds = 0.05;

pub(super) struct ServerSimulation {
    runner: MatchRunner,
    /// The runner's level, as clients are told of it.
    info: SetupInfo,
    clock: GameClock,
    /// Whether ticks wait for every player's input, and not for the clock.
    step_on_input: bool,
    clients: BTreeSet<ClientId>,
    inputs: PlayerInputs,
    lag_compensation: LagCompensation,
    recording: ReplayRecording,
    history: DebugHistory,
    events: SimulationEvents,
}

impl ServerSimulation {
    pub(super) fn open(level: Setup, settings: &RoomSettings, start: HostStart) -> Self {
        let mut seeds = seeds_for(&level, settings.seed, start);
        let seed = settings.seed.unwrap_or_else(|| seeds.draw());
        let world = World::start(&*level.game, seed, start.first_tick);
        let runner = MatchRunner::resume(level.clone(), level, world, seeds);
        Self::new(runner, settings.step_on_input, start.now)
    }

    pub(super) fn inherit(snapshot: &RoomSnapshot, chosen: Setup, start: HostStart) -> Self {
        Self::new(resume(snapshot, chosen, start), false, start.now)
    }

    /// As [`ServerSimulation::inherit`], with a clock that waits for those who were connected.
    pub(super) fn restore(
        snapshot: &RoomSnapshot,
        chosen: Setup,
        settings: &RoomSettings,
        start: HostStart,
    ) -> Self {
        let mut simulation =
            Self::new(resume(snapshot, chosen, start), settings.step_on_input, start.now);
        let members = snapshot.handoff.clients.iter().map(|(member, _)| member);
        let awaited = members.filter(|it| !it.computer && !it.away).map(|it| it.id).collect();
        simulation.clock.wait_for(awaited, snapshot.world.tick, start.now);
        simulation
    }

    /// Keeps the recording and the history of the simulation that this one has been rewound from.
    pub(super) fn succeed(&mut self, earlier: Self) {
        self.recording = earlier.recording;
        self.history = earlier.history;
    }

    /// The world that a debugger has asked to go back to, and whether to pause there.
    pub(super) fn take_rewind(&mut self) -> Option<(World, bool)> {
        self.history.take_rewind()
    }

    fn debug(&mut self, client: ClientId, request: DebugRequest, now: Seconds) {
        match request {
            DebugRequest::KeepHistory => self.history.start(),
            DebugRequest::Step => self.clock.step(now),
            DebugRequest::Rewind { tick, is_paused } => self.history.ask_to_rewind(tick, is_paused),
            DebugRequest::Stretch(from, to) => {
                let stretch = self.history.stretch(from, to).and_then(|it| it.pack().ok());
                self.events.push_back(SimulationEvent::StretchFound(client, stretch));
            }
            DebugRequest::SetPaused(_) => {}
        }
    }

    fn new(runner: MatchRunner, step_on_input: bool, now: Seconds) -> Self {
        let Setup { rules, config, .. } = runner.level();
        Self {
            info: SetupInfo::of(config, 1),
            clock: GameClock::new(runner.tick(), now, step_on_input),
            step_on_input,
            clients: BTreeSet::new(),
            inputs: PlayerInputs::new(rules.controls()),
            lag_compensation: LagCompensation::new(rules.rewind_ticks),
            recording: ReplayRecording::new(*rules),
            history: DebugHistory::default(),
            events: SimulationEvents::new(),
            runner,
        }
    }

    pub(super) fn runner(&self) -> &MatchRunner {
        &self.runner
    }

    pub(super) fn game(&self) -> &dyn Loaded {
        &*self.runner.level().game
    }

    pub(super) fn world(&self) -> &World {
        self.runner.world()
    }

    pub(super) fn info(&self) -> &SetupInfo {
        &self.info
    }

    pub(super) fn timeline(&self) -> &Timeline {
        self.clock.timeline()
    }

    pub(super) fn logical_time(&self, now: Seconds) -> f64 {
        if self.step_on_input { self.runner.tick() as f64 } else { self.timeline().elapsed(now) }
    }

    /// The first tick that runs after `time`.
    pub(super) fn first_tick_after(&self, time: Seconds) -> Tick {
        1 + if self.step_on_input { self.runner.tick() } else { self.clock.due_tick(time) }
    }

    /// The inputs of these seated players that are waiting for their ticks.
    pub(super) fn coming_inputs(
        &self,
        players: impl RangeBounds<PlayerId>,
    ) -> impl Iterator<Item = Timed> {
        self.inputs.coming(players, self.runner.tick())
    }

    pub(super) fn poll_event(&mut self) -> Option<SimulationEvent> {
        self.events.pop_front()
    }

    pub(super) fn on_room_event(&mut self, event: RoomEvent, now: Seconds) {
        self.inputs.on_room_event(&event, self.runner.tick());
        match event {
            RoomEvent::Added(member) => {
                // The clock ran on while the room was empty.
                if self.is_idle() {
                    self.skip_to(self.first_tick_after(now) - 1);
                }
                self.clients.insert(member.id);
            }
            RoomEvent::Seated { player, slot, is_computer: true } => {
                self.runner.add_computer(player, slot);
            }
            RoomEvent::Seated { player, slot, .. } => self.runner.add_player(player, slot),
            RoomEvent::PlayersRemoved(member) => {
                member.players.iter().for_each(|player| self.runner.remove_player(player.id));
            }
            RoomEvent::Removed(member) => {
                member.players.iter().for_each(|player| self.runner.remove_player(player.id));
                self.clients.remove(&member.id);
            }
            RoomEvent::Connected { client, .. } => self.clock.note_return(client),
            RoomEvent::Debug(client, request) if debug::IS_AVAILABLE => {
                self.debug(client, request, now)
            }
            RoomEvent::Disconnected { client, .. } => self.lag_compensation.forget(client),
            RoomEvent::Inherited => self.runner.reconcile_players(),
            RoomEvent::MatchStarted => self.runner.start_match(),
            RoomEvent::MatchEnded => self.runner.end_match(),
            RoomEvent::SpeedChanged(speed) => self.clock.set_speed(speed),
            RoomEvent::LevelChosen(level) => {
                self.runner.choose_level(level);
                self.history.clear();
                self.announce_setup(false);
            }
            RoomEvent::LevelContinued(level, change) => {
                let has_adopted = self.runner.continue_on(level, change);
                if change != LevelChange::Retune {
                    self.history.clear();
                }
                self.announce_setup(false);
                if !has_adopted {
                    self.events.push_back(SimulationEvent::StateDropped);
                }
            }
            RoomEvent::Reset(seed) => {
                self.runner.reset(seed);
                self.history.clear();
                self.announce_setup(true);
            }
            RoomEvent::ForRules(event) => self.runner.push_event(event),
            RoomEvent::SeatingChanged(seating) => self.runner.set_seating(seating),
            RoomEvent::SaveForRules(owner, save) => self.runner.set_save(owner, save),
            RoomEvent::StatusChanged { after, .. } => self.runner.set_rotates_levels(after.tours),
            RoomEvent::Closed => self.recording.flush(now, true, &mut self.events),
            _ => {}
        }
    }

    fn announce_setup(&mut self, is_reset: bool) {
        self.info = SetupInfo::of(&self.runner.level().config, self.info.number.wrapping_add(1));
        self.lag_compensation.forget_past();
        self.events.push_back(SimulationEvent::SetupChanged { is_reset });
    }

    pub(super) fn on_replication_event(&mut self, event: &ReplicationEvent) {
        let ReplicationEvent::Input { client, changes, lag_ticks, .. } = event else { return };
        if let Some(ticks) = lag_ticks {
            self.lag_compensation.note_lag(*client, *ticks);
        }
        let pressers = self.inputs.offer(*client, changes, self.runner.tick());
        self.events.extend(pressers.into_iter().map(SimulationEvent::Pressed));
    }

    /// Queues a plain client's input, and gives the tick that it will count on.
    pub(super) fn queue_plain_input(
        &mut self,
        client: ClientId,
        input: &NamedInput,
    ) -> Result<Tick, Refusal> {
        self.inputs.offer_plain(client, input, self.runner.tick(), self.step_on_input)
    }

    /// Puts any change of speed on the timeline, beyond the tick that the furthest client is predicting.
    pub(super) fn apply_speed(&mut self, now: Seconds, lead_s: impl FnOnce() -> Option<Seconds>) {
        self.clock.apply_speed(now, self.runner.tick(), lead_s);
    }

    /// Whether nobody is here, and the rules have heard that.
    fn is_idle(&self) -> bool {
        self.clients.is_empty() && (self.step_on_input || self.runner.pending_events().is_empty())
    }

    fn skip_to(&mut self, tick: Tick) {
        if tick > self.runner.tick() {
            self.runner.skip_to(tick);
            self.history.clear();
            self.events.push_back(SimulationEvent::Skipped);
        }
    }

    /// Gives the last tick that may run in this turn, which runs at most `most_ticks` by the clock.
    pub(super) fn begin_turn(&mut self, now: Seconds, most_ticks: Tick) -> Tick {
        if self.step_on_input {
            return self.runner.tick() + MOST_CATCH_UP;
        }
        if self.is_idle() {
            return self.runner.tick();
        }
        let due = self.clock.due_tick(now);
        if due > self.runner.tick() + MOST_CATCH_UP {
            self.skip_to(due - 1);
        }
        due.min(self.runner.tick() + most_ticks)
    }

    /// Whether every tick before `time` has run. A match that starts then falls on the tick that
    /// clients have been told. With `step_on_input`, it starts when the next tick has its inputs.
    pub(super) fn has_reached(&self, now: Seconds, time: Seconds) -> bool {
        if self.step_on_input {
            return self.inputs.are_all_in();
        }
        now >= time && self.runner.tick() >= self.clock.due_tick(time)
    }

    /// With `step_on_input`, no tick runs while the rules' next level is loading. The tick of
    /// arrival would otherwise depend on how fast the level loads.
    pub(super) fn is_tick_due(&self, last_tick: Tick, is_level_loading: bool) -> bool {
        let has_inputs =
            || self.inputs.are_all_in() && !self.clock.is_paused() && !is_level_loading;
        self.runner.tick() < last_tick && (!self.step_on_input || has_inputs())
    }

    /// Runs one tick, for the clients in `room`.
    pub(super) fn tick(&mut self, now: Seconds, room: &Room) {
        let Self { runner, recording, events, .. } = self;
        let tick = runner.tick() + 1;
        self.inputs.take(tick, |player, input| runner.set_input(player, input));
        while let Some(event) = self.clock.next_event(tick) {
            runner.push_event(event);
        }
        recording.before_tick(now, runner, &self.info, room, events);
        let game = &*runner.level().game;
        let screens = self.lag_compensation.screens(game, runner.world(), room.members());
        let before = self.history.is_kept().then(|| runner.world().clone());
        let result = runner.step_without_loading(screens);
        if let Some(before) = before {
            self.history.add(before, &result.frame);
        }
        recording.after_tick(&result, runner.world(), room);
        events.push_back(SimulationEvent::Ticked(Box::new(result)));
    }

    /// Slows the clock if the ticks are not keeping up, and hands over what is due for the disk.
    pub(super) fn end_turn(&mut self, now: Seconds) {
        let is_idle = self.is_idle();
        if !is_idle && !self.step_on_input {
            self.clock.note_progress(now, self.runner.tick(), &mut self.events);
        }
        self.recording.end_turn(now, is_idle, &mut self.events);
    }

    /// When the next turn is needed. If `is_urgent`, an input that arrives cannot wait for a tick.
    /// `is_awaited` says whether anything would be sent after a tick at a time.
    pub(super) fn next_wake(
        &self,
        now: Seconds,
        is_urgent: bool,
        is_awaited: impl FnOnce(Seconds) -> bool,
    ) -> Wake {
        if self.is_idle() {
            return Wake::Never;
        }
        let soon = now + HOUSEKEEPING_S;
        let time_of = |ticks| self.timeline().time_of(self.runner.tick() + ticks);
        let Some(first) = time_of(1).filter(|&at| at <= soon) else { return Wake::By(soon) };
        if is_urgent {
            return Wake::By(first);
        }
        // Waking costs about as much as a tick, so a tick that nobody would see waits for the next.
        Wake::ForTick(time_of(2).filter(|&at| at <= soon && !is_awaited(first)).unwrap_or(first))
    }

    pub(super) fn set_recording(&mut self, now: Seconds, is_on: bool) {
        self.recording.set_on(now, is_on, &mut self.events);
    }

    pub(super) fn record_each_match(&mut self, now: Seconds) {
        self.recording.cut_at_matches(now);
    }
}

fn resume(snapshot: &RoomSnapshot, chosen: Setup, start: HostStart) -> MatchRunner {
    let seeds = seeds_for(&snapshot.level, None, start);
    MatchRunner::resume(snapshot.level.clone(), chosen, snapshot.world.clone(), seeds)
}

/// Clients know the host's id, so a game that has secrets is not seeded from it.
fn seeds_for(level: &Setup, chosen: Option<u64>, start: HostStart) -> Seeds {
    let has_secrets = level.rules.has_secrets;
    let random = if has_secrets { start.secret } else { start.id };
    Seeds::new(chosen.unwrap_or(random), has_secrets)
}
