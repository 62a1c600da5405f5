//! The server's side of a room, as a state machine: it is given the time and what arrived, and
//! hands back what to send. It knows no socket, thread or clock.

mod admission;
mod calls;
mod client;
mod commands;
mod legacy;
mod messages;
mod plain;
mod roster;
mod scene;
#[cfg(test)]
mod tests;
mod ticks;
mod updates;

use std::collections::{BTreeMap, VecDeque};
use std::net::IpAddr;
use std::path::PathBuf;

pub use admission::Arrival;
use client::Client;
pub use legacy::Inheritance;
pub use legacy::{Legacy, SUCCESSORS};
use scene::Scene;
use updates::History;

use crate::budget::Budget;
use crate::clock::{Seconds, Timeline};
use crate::replay::Recorder;
use crate::wire::Lane;
use crate::wire::packet::{ClientPacket, ToHost};
use crate::{
    CallId, CallOutcome, ClientId, Event, Layout, LoadError, Phase, Refusal, Rng, Room,
    RoomSettings, RoomStatus, Rules, Tick, limits,
};

/// Something for the loop around a [`Host`] to do.
#[derive(Debug)]
pub enum Output {
    Packet {
        client: ClientId,
        lane: Lane,
        bytes: Vec<u8>,
    },
    /// The answer to the plain request that came with `ticket`.
    Reply {
        client: ClientId,
        ticket: u64,
        bytes: Vec<u8>,
    },
    /// The client's port is no longer needed.
    Close(ClientId),
    /// Bytes to append to the replay.
    Record(Vec<u8>),
    /// The level is now this one, read from these files.
    Watch {
        level: String,
        sources: Vec<PathBuf>,
    },
    /// How a command to a client ended.
    Outcome(CallId, CallOutcome),
}

/// When [`Host::advance`] is next needed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wake {
    /// Only once something arrives.
    Never,
    /// At this time. Whatever arrives meanwhile can wait for it.
    ForTick(Seconds),
    /// At this time, or as soon as something arrives.
    By(Seconds),
}

/// What differs between one run of a host and the next.
#[derive(Clone, Copy, Debug)]
pub struct Origin {
    pub now: Seconds,
    /// A random number that names this host.
    pub id: u64,
    pub first_tick: Tick,
    /// Whether a player runs it, so that another must take over when they go.
    pub hosted: bool,
}

/// How often timeouts are checked while no tick is coming.
const HOUSEKEEPING_S: Seconds = 0.05;

pub struct Host {
    rules: Rules,
    controls: Layout,
    settings: RoomSettings,
    origin: Origin,
    room_id: u64,
    rng: Rng,
    now: Seconds,
    timeline: Timeline,
    scene: Scene,
    history: History,
    recorder: Option<Recorder>,

    status: RoomStatus,
    countdown_ends: Seconds,
    /// No countdown starts before this, so that results can be read.
    results_until: Seconds,
    /// The room as clients last heard it.
    published: Room,
    roster_changed: bool,
    legacy_due: Option<Seconds>,

    clients: BTreeMap<ClientId, Client>,
    next_id: u32,
    owner: Option<ClientId>,
    bans: VecDeque<IpAddr>,
    /// Events for the next frame, first come, first served.
    pending: Vec<Event>,
    /// Pauses and resumptions, with the ticks that they fall on.
    scheduled: VecDeque<(Tick, Event)>,
    shared_pointer: Option<[i32; 2]>,
    /// Commands that clients have not answered, with when they time out.
    commands: BTreeMap<u64, (ClientId, Seconds)>,
    last_command: u64,
    level_budget: Budget,
    outputs: VecDeque<Output>,
}

impl Host {
    pub fn new(rules: Rules, settings: RoomSettings, origin: Origin) -> Result<Self, LoadError> {
        settings.check(&rules)?;
        let mode =
            settings.mode.as_deref().map_or(Ok(rules.modes()[0]), |name| rules.mode(name))?;
        let mut rng = Rng::new(settings.seed.unwrap_or(origin.id));
        let seed = settings.seed.unwrap_or_else(|| rng.bits());
        let (scene, watch) =
            Scene::read(&rules, mode, settings.level.as_deref(), seed, origin.first_tick)?;
        let mut host = Self::around(rules, settings, origin, scene, rng);
        host.outputs.push_back(watch);
        Ok(host)
    }

    fn around(
        rules: Rules,
        settings: RoomSettings,
        origin: Origin,
        scene: Scene,
        rng: Rng,
    ) -> Self {
        let level_bytes_per_s = limits::DESCRIPTION_BYTES_PER_S as f64;
        let speed = if settings.step_on_input { 0.0 } else { 1.0 };
        let mut status = RoomStatus::default();
        status.name = settings.name.clone();
        status.phase = scene.resting_phase();
        status.speed = 1.0;
        status.max_players = settings.seats(&rules);
        status.computers = settings.computers;
        Self {
            controls: rules.controls(),
            room_id: origin.id,
            now: origin.now,
            timeline: Timeline::new(scene.world.tick as f64, origin.now, speed),
            history: History::default(),
            recorder: None,
            countdown_ends: 0.0,
            results_until: 0.0,
            published: Room::default(),
            roster_changed: true,
            legacy_due: None,
            clients: BTreeMap::new(),
            next_id: 1,
            owner: None,
            bans: VecDeque::new(),
            pending: Vec::new(),
            scheduled: VecDeque::new(),
            shared_pointer: None,
            commands: BTreeMap::new(),
            last_command: 0,
            level_budget: Budget::new(level_bytes_per_s, level_bytes_per_s),
            outputs: VecDeque::new(),
            rules,
            settings,
            origin,
            rng,
            scene,
            status,
        }
    }

    /// Starts or stops producing [`Output::Record`].
    pub fn set_recording(&mut self, recording: bool) {
        self.recorder = recording.then(|| Recorder::new(&self.rules));
        self.flush_recording();
    }

    /// Takes a packet that arrived at `at`, which may be a little before the last `advance`.
    pub fn receive(&mut self, at: Seconds, id: ClientId, lane: Lane, packet: ClientPacket) {
        self.now = self.now.max(at);
        let tick = self.scene.world.tick;
        let Some(client) = self.clients.get_mut(&id).filter(|client| client.is_native()) else {
            return;
        };
        (client.heard_at, client.has_spoken) = (self.now, true);
        match packet.0 {
            ToHost::Input(input) => client.take_input(at, lane, tick, input),
            ToHost::Stream(packet) => self.receive_stream(id, packet),
            ToHost::Message(routed) => self.relay(id, routed, false),
            ToHost::Leave => self.remove(id, "left"),
        }
    }

    /// Runs whatever is due at `now`.
    pub fn advance(&mut self, now: Seconds) {
        self.now = self.now.max(now);
        self.expire();
        self.update_phase();
        let ticked = self.run_due_ticks();
        self.publish();
        self.send_updates(ticked);
        self.answer_plain_clients();
        self.flush_streams();
        if self
            .recorder
            .as_ref()
            .is_some_and(|recorder| recorder.is_due(self.now) || self.is_idle())
        {
            self.flush_recording();
        }
    }

    pub fn next_wake(&self) -> Wake {
        let soon = self.now + HOUSEKEEPING_S;
        let time_of = |ticks| self.timeline.time_of(self.tick() + ticks).filter(|&at| at <= soon);
        match [1, 2].map(time_of) {
            _ if self.is_idle() => Wake::Never,
            // Waking costs about as much as a tick, so one that nobody would see waits for the next.
            [Some(first), Some(second)] if !self.is_awaited(first) => Wake::ForTick(second),
            [Some(first), _] => Wake::ForTick(first),
            _ => Wake::By(soon),
        }
    }

    pub fn poll_output(&mut self) -> Option<Output> {
        self.outputs.pop_front()
    }

    /// Tells every client that the server is stopping. If a player runs it, the others go on.
    pub fn shut_down(&mut self, now: Seconds) {
        self.now = self.now.max(now);
        let migrates = self.origin.hosted;
        if let Some(owner) = self.owner.filter(|_| migrates) {
            self.remove(owner, "left");
        }
        self.legacy_due = Some(self.now);
        self.publish();
        let reason = match migrates {
            true => Refusal::new("host_left", "the host left"),
            false => Refusal::new("shutdown", "the server was stopped"),
        };
        for id in Vec::from_iter(self.clients.keys().copied()) {
            self.dismiss(id, &reason);
        }
        self.flush_recording();
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub fn room(&self) -> &Room {
        &self.published
    }

    pub fn tick(&self) -> Tick {
        self.scene.world.tick
    }

    pub fn world(&self) -> (&dyn crate::rules::Loaded, &crate::world::World) {
        (&*self.scene.game, &self.scene.world)
    }

    pub fn logical_time(&self, now: Seconds) -> f64 {
        if self.settings.step_on_input { self.tick() as f64 } else { self.timeline.elapsed(now) }
    }

    fn is_idle(&self) -> bool {
        self.clients.is_empty() && (self.pending.is_empty() || self.settings.step_on_input)
    }

    fn flush_recording(&mut self) {
        let bytes = self.recorder.as_mut().map(Recorder::take).filter(|bytes| !bytes.is_empty());
        self.outputs.extend(bytes.map(Output::Record));
    }

    /// Drops silent clients, and gives up kept seats and unanswered commands.
    fn expire(&mut self) {
        let now = self.now;
        let overdue = |client: &&Client| {
            !client.member.computer && now - client.heard_at > client.patience_s()
        };
        for id in
            Vec::from_iter(self.clients.values().filter(overdue).map(|client| client.member.id))
        {
            match self.clients.get(&id).map(|client| client.member.away) {
                Some(false) => self.mark_away(id),
                _ => self.remove(id, "did not come back"),
            }
        }
        let late = self.commands.extract_if(.., |_, (_, deadline)| now > *deadline);
        self.outputs
            .extend(late.map(|(serial, _)| Output::Outcome(CallId(serial), CallOutcome::TimedOut)));
    }

    fn is_between_matches(&self) -> bool {
        self.status.phase != Phase::Playing
    }

    fn has_room_for_event(&self) -> bool {
        let from_clients = |event: &&Event| matches!(event, Event::Message(_) | Event::Call(_));
        self.pending.iter().filter(from_clients).count() < limits::FRAME_EVENTS
    }
}
