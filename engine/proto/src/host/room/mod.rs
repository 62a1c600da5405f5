//! Who is in a room and what it is doing. It steps no game and sends no packet.
//!
//! Each rule lives in the part that owns its data. [`ServerRoom`] has the steps that need several
//! parts: those of time here, of coming and going in `membership`, and of requests in `commands`.

mod activity;
mod admission;
mod bans;
mod client;
mod commands;
mod held;
mod idle;
mod levels;
mod log;
mod match_flow;
mod membership;
mod messages;
mod names;
mod published;
mod roster;
mod round_wait;
mod saves;
mod succession;
#[cfg(test)]
mod tests;
mod tracked;
mod votes;

use client::{Client, Presence};
use held::HeldRequests;
pub(super) use held::{Asker, Held};
use idle::IdlePolicy;
use ledgehop_sim::content::SetupInfo;
use ledgehop_sim::setup::Setup;
use ledgehop_sim::world::World;
use ledgehop_sim::{
    CallOutcome, ClientId, Content, Digest, Event, LoadError, Phase, Room, Route, Rules, Seconds,
    TickResult, debug, limits,
};
use levels::{Levels, LoadReason};
use match_flow::MatchFlow;
use messages::MessageRouter;
use roster::Roster;
use saves::RoomSaves;
use succession::Succession;
use tracked::Tracked;
use votes::Votes;

use super::event::{ReplicationEvent, RoomEvent, RoomEvents, SimulationEvent};
use super::output::Output;
use super::report::{ClientReport, RoomReport};
use super::start::HostStart;
use crate::room_snapshot::UnloadedLevel;
use crate::saves::{SaveResult, SaveTask};
use crate::wire::join::Info;
use crate::wire::succession::{Handoff, Rank, WebExposure};
use crate::wire::versions::PLAIN_PROTOCOL;
use crate::{Lane, MigrationState, PeerName, Refusal, RoomSettings, RoomSnapshot};

/// If the time jumps by more than this, it is the host that stood still.
const STALL_S: Seconds = 0.5;

pub(super) struct ServerRoom {
    settings: RoomSettings,
    /// Names the room for its whole life, across hosts.
    id: u64,
    now: Seconds,
    roster: Roster,
    flow: MatchFlow,
    levels: Tracked<Levels>,
    held: HeldRequests,
    votes: Votes,
    router: MessageRouter,
    /// The room as clients last heard it.
    published: Room,
    /// Whether the room has changed since the server last asked who is here.
    has_news: bool,
    /// A dedicated server has no successors.
    succession: Option<Succession>,
    /// Set if the game has saves, and the host a storage for them.
    saves: Option<RoomSaves>,
    /// Whether seats are to be filled once the saves have loaded.
    is_seating_put_off: bool,
    /// The hash of the key that lets a client debug the room.
    debug_key: Option<Digest>,
    /// What clients that come back are told, if the room was restored without its world.
    restart_notice: Option<String>,
    events: RoomEvents,
}

impl ServerRoom {
    pub(super) fn open(level: Setup, settings: RoomSettings, start: HostStart) -> Self {
        // In a game that has secrets, no client has the whole state to take over with.
        let can_migrate = start.by_player && !level.rules.has_secrets;
        let levels = Levels::new(level.clone(), level, settings.level.is_some(), &settings);
        let mut room = Self::new(levels, settings, start.id, start);
        room.succession = can_migrate.then(|| Succession::first(start.id, start.now));
        room.saves = RoomSaves::open(room.rules(), start, &mut room.events);
        room
    }

    pub(super) fn inherit(
        migration_state: &MigrationState,
        chosen_level: Setup,
        start: HostStart,
    ) -> Result<Self, LoadError> {
        let snapshot = &migration_state.snapshot;
        // The handoff came over the network, so nothing in it may name a file or break a limit.
        let settings =
            RoomSettings { level: None, step_on_input: false, ..snapshot.handoff.settings.clone() };
        let mut room = Self::restore(snapshot, chosen_level, settings, start)?;
        room.succession = Some(Succession::inherited(migration_state, start.id, start.now));
        Ok(room)
    }

    pub(super) fn restore(
        RoomSnapshot { handoff, level, world, misfit, .. }: &RoomSnapshot,
        chosen_level: Setup,
        settings: RoomSettings,
        start: HostStart,
    ) -> Result<Self, LoadError> {
        settings.check(&level.rules)?;
        let levels = Levels::new(level.clone(), chosen_level, !handoff.status.tours, &settings);
        let mut room = Self::new(levels, settings, handoff.room, start);
        room.roster.inherit(handoff, room.flow.status().max_players, room.now, &mut room.events)?;
        let ids_in_world = world.inputs.iter().map(|(id, _)| id.0.saturating_add(1));
        room.roster.skip_ids_to(ids_in_world.max().unwrap_or(0));
        let start = HostStart { first_tick: world.tick, ..start };
        let Self { roster, events, id, .. } = &mut room;
        room.saves = match handoff.saves.as_ref().filter(|_| level.rules.saves.any()) {
            Some(saves) => {
                let is_here = |client| roster.get(client).is_some();
                Some(RoomSaves::inherit(level.rules, saves, *id, start, is_here, events))
            }
            None => RoomSaves::open(level.rules, start, events),
        };
        room.events.push_back(RoomEvent::Inherited);
        let is_match_on = level.mode.has_matches && world.in_match;
        room.flow.inherit(&handoff.status, is_match_on, &mut room.events);
        if let Some(why) = misfit {
            tracing::warn!("the level starts again: {why}");
            room.restart_notice = Some(format!("The level has started again: {why}."));
            room.levels.restart(&mut room.events);
            room.restart();
            if handoff.status.phase == Phase::Playing && level.mode.has_matches {
                room.start_match();
            }
        }
        Ok(room)
    }

    /// The room as it is now, with `world`.
    pub(super) fn snapshot(&self, world: World) -> RoomSnapshot {
        let level = self.levels.current().clone();
        let chosen_level = self.levels.left_behind().map(UnloadedLevel::of);
        RoomSnapshot { handoff: self.handoff(), level, chosen_level, world, misfit: None }
    }

    /// All that another host must know of the room, but for what its succession adds.
    fn handoff(&self) -> Handoff {
        Handoff {
            room: self.id,
            epoch: 0,
            // A path on this machine means nothing on the next host's.
            settings: RoomSettings { level: None, ..self.settings.clone() },
            status: self.published.status.clone(),
            clients: self.roster.clients().map(Client::handoff_entry).collect(),
            bans: self.roster.bans.peers().cloned().collect(),
            operators_bans: self.roster.bans.by_operator().cloned().collect(),
            lapsed: Vec::new(),
            chosen_level: self.levels.left_behind().map(|level| SetupInfo::of(&level.config, 0)),
            next_id: self.roster.next_id(),
            web: None,
            saves: self.saves.as_ref().map(RoomSaves::hand_off),
        }
    }

    pub(super) fn may_debug(&self, id: ClientId) -> bool {
        let key = self.roster.get(id).and_then(|client| client.debug_key);
        debug::IS_AVAILABLE && key.is_some() && key == self.debug_key
    }

    fn new(levels: Levels, settings: RoomSettings, id: u64, start: HostStart) -> Self {
        let Setup { rules, mode, .. } = *levels.current();
        let mut events = RoomEvents::new();
        let mut flow = MatchFlow::new(rules, &settings);
        flow.go_to_lobby(mode, &mut events);
        levels.watch(&mut events);
        Self {
            settings,
            id,
            now: start.now,
            roster: Roster::new(rules.controls(), rules.choices()),
            flow,
            levels: Tracked::new(levels),
            held: HeldRequests::default(),
            votes: Votes::default(),
            router: MessageRouter::new(rules),
            published: Room::default(),
            has_news: true,
            succession: None,
            saves: None,
            is_seating_put_off: false,
            debug_key: start.debug_key,
            restart_notice: None,
            events,
        }
    }

    pub(super) fn rules(&self) -> Rules {
        self.levels.current().rules
    }

    pub(super) fn settings(&self) -> &RoomSettings {
        &self.settings
    }

    pub(super) fn id(&self) -> u64 {
        self.id
    }

    pub(super) fn now(&self) -> Seconds {
        self.now
    }

    pub(super) fn published(&self) -> &Room {
        &self.published
    }

    pub(super) fn has_people(&self) -> bool {
        self.roster.people().any(|client| client.presence != Presence::Away)
    }

    pub(super) fn has_news(&self) -> bool {
        self.has_news
    }

    /// Whether the level that the rules asked for is loading.
    pub(super) fn is_moving_on(&self) -> bool {
        self.levels.is_moving_on()
    }

    pub(super) fn countdown_ends(&self) -> Option<Seconds> {
        self.flow.countdown_ends()
    }

    pub(super) fn rank(&self) -> Option<Rank> {
        self.succession.as_ref().map(|succession| succession.rank(self.now, &self.roster))
    }

    pub(super) fn info(&self) -> Info {
        let status = self.flow.status();
        let config = &self.levels.current().config;
        Info {
            protocol: PLAIN_PROTOCOL,
            game: self.rules().name().into(),
            name: status.name.clone(),
            players: self.roster.seats_taken(),
            max_players: status.max_players,
            mode: config.mode.clone(),
            level: config.level.clone(),
            password: false,
            room: self.id,
            rank: self.rank(),
            code: None,
            options: status.options.clone(),
        }
    }

    pub(super) fn report(&mut self, lane_of: impl Fn(ClientId) -> Option<Lane>) -> RoomReport {
        self.has_news = false;
        let person = |client: &Client| ClientReport {
            id: client.id(),
            name: client.member.name.clone(),
            peer: client.record.peer.clone(),
            seats: client.seats(),
            is_connected: client.is_connected(),
            idle_s: client.idle_s(self.now),
            lane: lane_of(client.id()),
            transport: "",
            ping_ms: self.published.ping_ms(client.id()),
        };
        RoomReport {
            phase: self.flow.status().phase,
            players: self.roster.clients().map(Client::seats).sum(),
            people: self.roster.people().map(person).collect(),
            bans: self.roster.bans.peers().cloned().collect(),
            info: self.info(),
        }
    }

    pub(super) fn poll_event(&mut self) -> Option<RoomEvent> {
        let event = self.events.pop_front()?;
        log::log(&event, &self.roster);
        if let Some(saves) = &self.saves {
            saves.on_room_event(&event, &mut self.events);
        }
        // Successors hear of a new value as often as the storage does.
        if let RoomEvent::Output(Output::Save(SaveTask::Write(_))) = event
            && let Some(succession) = &mut self.succession
        {
            succession.note_change(self.now);
        }
        Some(event)
    }

    /// Does something to the saves, if there are any, and seats those who no longer wait for one.
    fn with_saves(&mut self, act: impl FnOnce(&mut RoomSaves, Seconds, &mut RoomEvents)) {
        let Some(saves) = &mut self.saves else { return };
        act(saves, self.now, &mut self.events);
        if self.is_seating_put_off {
            self.fill_seats();
        }
    }

    pub(super) fn take_save_result(&mut self, result: SaveResult) {
        self.with_saves(|saves, now, events| saves.take_result(result, now, events));
    }

    fn is_loading_saves(&self) -> bool {
        self.saves.as_ref().is_some_and(RoomSaves::is_loading)
    }

    /// Whether a level or a save is loading.
    fn is_loading(&self) -> bool {
        self.levels.is_loading() || self.is_loading_saves()
    }

    /// Moves the room's time on. A jump is the host's own stall, which is nobody's silence.
    pub(super) fn set_time(&mut self, now: Seconds) {
        let passed_s = now - self.now;
        if passed_s > STALL_S {
            self.roster.excuse_stall(passed_s, now);
            self.events.push_back(RoomEvent::Stalled(passed_s));
        }
        self.now = self.now.max(now);
    }

    /// Does what has fallen due. `is_owed_state` says whether a plain client is waiting for a state.
    pub(super) fn advance(&mut self, is_owed_state: impl Fn(ClientId) -> bool) {
        self.expire_clients(is_owed_state);
        self.with_saves(RoomSaves::advance);
        if let Some(policy) = self.idle_policy()
            && let Some(idle) =
                policy.review(&mut self.roster, self.flow.status(), &mut self.events)
        {
            self.make_spectator(idle);
        }
        self.count_votes();
        self.flow.follow_wait(self.now, &mut self.roster, &mut self.events);
    }

    /// The idle limit applies where no player hosts, and where time passes by itself.
    fn idle_policy(&self) -> Option<IdlePolicy> {
        let is_dedicated = self.roster.owner().is_none() && self.succession.is_none();
        let limit_s =
            self.settings.idle_s.filter(|_| is_dedicated && !self.settings.step_on_input)?;
        Some(IdlePolicy { now: self.now, limit_s: limit_s.into() })
    }

    /// Runs the countdown, and gives when the next match is to start, if players are ready for one.
    pub(super) fn count_down(&mut self) -> Option<Seconds> {
        let must_wait = self.settings.step_on_input && self.levels.is_moving_on();
        if must_wait || self.is_loading_saves() || self.levels.objection().is_some() {
            self.flow.stop_countdown();
            return None;
        }
        self.flow.count_down(self.now, &self.roster, self.idle_policy().is_some())
    }

    pub(super) fn start_match(&mut self) {
        self.fill_seats();
        self.flow.start(&mut self.events);
        self.flow.await_players(self.now, &mut self.roster);
    }

    fn end_match(&mut self) {
        self.flow.end(self.now, &mut self.events);
        self.roster.clear_readiness();
        self.fill_seats();
    }

    /// Ends whatever is on, since nobody is playing it.
    fn abandon_match(&mut self) {
        if self.flow.is_on() {
            self.end_match();
        }
        self.flow.go_to_lobby(self.levels.current().mode, &mut self.events);
    }

    /// Goes back to the lobby or to free play, in a world that has just started.
    fn restart(&mut self) {
        self.flow.go_to_lobby(self.levels.current().mode, &mut self.events);
        self.roster.clear_readiness();
        self.fill_seats();
    }

    pub(super) fn drain(&mut self) {
        if !self.flow.is_draining() {
            self.flow.drain(self.now);
            self.say("The server will stop when this match is over.".into());
        }
    }

    pub(super) fn is_drained(&self) -> bool {
        self.flow.is_draining() && (!self.roster.has_people() || self.flow.has_drained(self.now))
    }

    /// Says something to everyone on the system channel.
    pub(super) fn say(&mut self, text: String) {
        self.events.push_back(RoomEvent::Announced(text));
    }

    /// Reports what has changed in the room since clients and the rules last heard.
    pub(super) fn publish(&mut self) {
        if !(self.roster.take_changed() | self.flow.take_changed() | self.levels.take_changed()) {
            return;
        }
        let mut status = self.flow.status().clone();
        self.levels.describe(&mut status);
        status.tours &= !self.settings.step_on_input;
        status.leader = self.roster.leader();
        if self.rules().knows_room {
            self.events.push_back(RoomEvent::SeatingChanged(self.roster.seating(&status)));
        }
        self.has_news = true;
        published::update(&mut self.published, status, &self.roster, &mut self.events);
        if let Some(succession) = &mut self.succession {
            succession.note_change(self.now);
        }
    }

    /// Reports what the clients of a hosting player need to know to go on without that player.
    pub(super) fn update_successors(&mut self) {
        let Some(succession) = &mut self.succession else { return };
        if succession.note_company(self.now, &self.roster) {
            self.roster.renew_kept_seats(self.now);
        }
        if succession.take_due(self.now) {
            self.hand_off(None);
        }
        if let Some(succession) = &mut self.succession {
            succession.report_status(self.now, &self.roster, &mut self.events);
        }
    }

    /// Reports the handoff, if a player hosts. A `survivor` is a rival host to send the clients to.
    fn hand_off(&mut self, survivor: Option<&PeerName>) {
        if let Some(succession) = &self.succession {
            succession.hand_off(survivor, &self.roster, self.handoff(), &mut self.events);
        }
    }

    pub(super) fn set_web_exposure(&mut self, web: Option<WebExposure>) {
        if let Some(succession) = &mut self.succession {
            succession.set_web_exposure(self.now, web);
        }
    }

    /// Takes the level that has loaded, or why it has not.
    pub(super) fn take_level(&mut self, loaded: Result<Setup, LoadError>) {
        let Some((reason, result)) = self.levels.finish_loading(loaded, &mut self.events) else {
            return;
        };
        if result.is_ok() && matches!(reason, LoadReason::Chosen { .. } | LoadReason::Defaults) {
            self.restart();
        }
        if result.is_ok() && matches!(reason, LoadReason::Rules) {
            self.flow.await_players(self.now, &mut self.roster);
        }
        if let LoadReason::Chosen { by: Some(asker), .. } = reason {
            self.answer(asker, result.map_err(Refusal::bad_request));
        }
        // Whoever chose the level may have left while it loaded.
        if !matches!(reason, LoadReason::Defaults) && !self.roster.has_people() {
            self.restore_defaults();
        }
    }

    /// Takes a level that was read again because it was saved.
    pub(super) fn reload(&mut self, source: String, read: Result<Content, String>) {
        if self.levels.is_loading() {
            return self.held.push_reload(source, read);
        }
        self.levels.reload(source, read, &mut self.events);
    }

    /// The next request that need wait for a level or a save no longer.
    pub(super) fn next_held(&mut self) -> Option<Held> {
        if self.is_loading() { None } else { self.held.pop() }
    }

    pub(super) fn route_message(
        &mut self,
        from: Option<ClientId>,
        to: &Route,
        channel: &str,
        data: &[u8],
    ) -> Result<RoomEvent, Refusal> {
        self.router.route(&self.roster, from, to, channel, data)
    }

    pub(super) fn on_simulation_event(&mut self, event: SimulationEvent) {
        match event {
            SimulationEvent::Ticked(result) => self.act_on_tick(*result),
            SimulationEvent::StateDropped => self.restart(),
            _ => {}
        }
    }

    fn act_on_tick(&mut self, result: TickResult) {
        let TickResult { frame, output, has_ended_match, wanted_level, .. } = result;
        self.router.note_tick();
        self.with_saves(|saves, now, events| saves.on_tick(&frame, &output.saves, now, events));
        for (to, channel, data) in &output.messages {
            let routed = self.route_message(None, to, channel.name(), data);
            self.events.extend(
                routed.map_or_else(|why| RoomEvent::undelivered(None, channel.name(), &why), Some),
            );
        }
        for event in &frame.events {
            let Event::Call(call) = event else { continue };
            let (caller, serial) = (call.from(), call.serial);
            let reply =
                output.replies.iter().find(|(to, answers, _)| (*to, *answers) == (caller, serial));
            self.end_call(caller, serial, outcome_of(reply.map(|(.., data)| data)));
        }
        // If a person is choosing a level while the rules ask for another, the person's choice wins.
        if let Some(job) = wanted_level.filter(|_| !self.levels.is_loading()) {
            self.levels.load(LoadReason::Rules, job, &mut self.events);
        }
        if has_ended_match {
            self.end_match();
        } else if output.round_ended {
            self.fill_seats();
        }
    }

    pub(super) fn on_replication_event(&mut self, event: ReplicationEvent) {
        match event {
            ReplicationEvent::Input { client, changes, is_keeping_up, .. } => {
                if self.roster.activity_mut(client).is_some_and(|it| it.has_new_press(&changes)) {
                    self.note_activity(client);
                    self.restore_seats(client);
                }
                if is_keeping_up {
                    self.roster.confirm(client, self.now);
                }
            }
            ReplicationEvent::Message { client, routed, came_reliably } => {
                self.take_message(client, routed, came_reliably);
            }
            ReplicationEvent::Call { client, serial, is_retry: true, .. } => {
                self.answer_retry(client, serial)
            }
            ReplicationEvent::Call { client, serial, ask, .. } => {
                self.take_call(client, serial, ask)
            }
            ReplicationEvent::Active(client) => self.note_activity(client),
            ReplicationEvent::ReadyToPlay(client, true) => self.roster.stop_awaiting(client),
            ReplicationEvent::ReadyToPlay(client, false) => {
                if self.roster.get(client).is_some_and(|it| it.member.is_awaited) {
                    self.flow.hold_round(self.now);
                }
            }
            ReplicationEvent::Gone(client, change) => self.remove(client, change, change.refusal()),
            ReplicationEvent::Answered(client) => self.roster.hear(client, self.now),
            ReplicationEvent::PingsMeasured(pings_ms) => self.published.pings_ms = pings_ms,
        }
    }
}

fn outcome_of(reply: Option<&Vec<u8>>) -> CallOutcome {
    let most = limits::SMALL_PAYLOAD_BYTES;
    match reply {
        Some(data) if data.len() <= most => CallOutcome::Replied(data.clone()),
        Some(_) => {
            tracing::warn!("a reply is over {most} bytes, so it is left out");
            CallOutcome::Acknowledged
        }
        None => CallOutcome::Acknowledged,
    }
}
