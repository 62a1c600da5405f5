//! The clock, the players' inputs, and stepping the game.

use std::collections::{BTreeMap, VecDeque};
use std::ops::RangeBounds;

use ledgehop_sim::clock::{Timeline, whole};
use ledgehop_sim::codec::Timed;
use ledgehop_sim::content::SetupInfo;
use ledgehop_sim::frame::Inputs;
use ledgehop_sim::frame_delta::FrameDelta;
use ledgehop_sim::input::Mask;
use ledgehop_sim::replay::Recorder;
use ledgehop_sim::rules::AnyPilot;
use ledgehop_sim::signals::StepOutput;
use ledgehop_sim::world::World;
use ledgehop_sim::{Event, Frame, Input, Layout, Member, PlayerId, Rules, Seconds, Tick, limits};

use super::event::RoomEvent;
use super::seat::Seat;
use super::seeds::Seeds;
use super::setup::Setup;
use crate::{Refusal, RefusalCode};

/// How many of one player's changes of input are passed on at a time.
const MOST_COMING: usize = 8;

struct Player {
    seat: Seat,
    slot: Option<u8>,
    is_computer: bool,
    /// A computer's, made when it is first needed on each level.
    pilot: Option<Box<dyn AnyPilot>>,
}

pub(super) struct Ticker {
    setup: Setup,
    info: SetupInfo,
    world: World,
    seeds: Seeds,
    timeline: Timeline,
    step_on_input: bool,
    controls: Layout,
    players: BTreeMap<PlayerId, Player>,
    shared_pointer: Option<[i32; 2]>,
    /// Events for the next frame, first come, first served.
    pending: Vec<Event>,
    /// Pauses and resumptions, with the ticks that they fall on.
    scheduled: VecDeque<(Tick, Event)>,
    recorder: Option<Recorder>,
}

impl Ticker {
    pub(super) fn new(
        controls: Layout,
        setup: Setup,
        world: World,
        seeds: Seeds,
        step_on_input: bool,
        now: Seconds,
    ) -> Self {
        let speed = if step_on_input { 0.0 } else { 1.0 };
        Self {
            info: setup.info(1),
            timeline: Timeline::new(world.tick as f64, now, speed),
            setup,
            world,
            seeds,
            step_on_input,
            controls,
            players: BTreeMap::new(),
            shared_pointer: None,
            pending: Vec::new(),
            scheduled: VecDeque::new(),
            recorder: None,
        }
    }

    pub(super) fn setup(&self) -> &Setup {
        &self.setup
    }

    pub(super) fn info(&self) -> &SetupInfo {
        &self.info
    }

    pub(super) fn world(&self) -> &World {
        &self.world
    }

    pub(super) fn tick(&self) -> Tick {
        self.world.tick
    }

    pub(super) fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    pub(super) fn controls(&self) -> &Layout {
        &self.controls
    }

    pub(super) fn logical_time(&self, now: Seconds) -> f64 {
        if self.step_on_input { self.tick() as f64 } else { self.timeline.elapsed(now) }
    }

    /// The last tick that should have run by `now`.
    pub(super) fn due_tick(&self, now: Seconds) -> Tick {
        whole(self.logical_time(now))
    }

    /// Whether the clock must run for the sake of events that are waiting.
    pub(super) fn has_events_due(&self) -> bool {
        !self.pending.is_empty() && !self.step_on_input
    }

    pub(super) fn read(&mut self, event: &RoomEvent) {
        match event {
            RoomEvent::Added(member) => {
                for player in &member.players {
                    let seat = Seat::new(Mask::new(&self.controls, &player.layout));
                    let added = Player {
                        seat,
                        slot: player.slot,
                        is_computer: member.computer,
                        pilot: None,
                    };
                    self.players.insert(player.id, added);
                }
            }
            &RoomEvent::Seated { player, slot } => {
                if let Some(seated) = self.players.get_mut(&player) {
                    seated.slot = Some(slot);
                    self.pending.push(Event::Join { player, slot });
                }
            }
            RoomEvent::Disconnected { member, .. } => self.release(member),
            RoomEvent::Removed(member) | RoomEvent::Benched(member) => {
                for player in &member.players {
                    self.unseat(player.id);
                }
            }
            _ => {}
        }
    }

    fn unseat(&mut self, id: PlayerId) {
        if self.players.remove(&id).is_none_or(|player| player.slot.is_none()) {
            return;
        }
        let is_join = |event: &Event| matches!(event, Event::Join { player, .. } if *player == id);
        // While paused, comings and goings would otherwise pile up.
        if let Some(at) = self.pending.iter().position(is_join) {
            self.pending.remove(at);
        } else {
            self.pending.push(Event::Leave { player: id });
        }
    }

    /// Lets go of whatever a client's players hold.
    pub(super) fn release(&mut self, member: &Member) {
        for player in &member.players {
            if let Some(seat) = self.seat_mut(player.id) {
                seat.release();
            }
        }
    }

    pub(super) fn seat_mut(&mut self, player: PlayerId) -> Option<&mut Seat> {
        self.players.get_mut(&player).map(|player| &mut player.seat)
    }

    pub(super) fn has_input(&self, player: PlayerId) -> bool {
        self.players.get(&player).is_some_and(|player| player.seat.has_input())
    }

    /// A computer player, if the game has them.
    pub(super) fn new_pilot(&mut self) -> Option<Box<dyn AnyPilot>> {
        let seed = self.seeds.draw();
        let veteran = self.players.values().find_map(|player| player.pilot.as_ref());
        veteran.and_then(|pilot| pilot.recruit(seed)).or_else(|| self.setup.game.pilot(seed))
    }

    /// The inputs of these seated players that are waiting for their ticks.
    pub(super) fn coming_inputs(
        &self,
        ids: impl RangeBounds<PlayerId>,
    ) -> impl Iterator<Item = Timed> {
        let seated = self.players.range(ids).filter(|(_, player)| player.slot.is_some());
        seated.flat_map(move |(id, Player { seat, .. })| {
            seat.coming(self.tick()).take(MOST_COMING).map(move |(tick, input)| {
                let pointer =
                    if seat.shares_pointer() { self.shared_pointer } else { input.pointer() };
                Timed { who: id.0, tick, input: input.with_pointer(pointer) }
            })
        })
    }

    pub(super) fn set_pilot(&mut self, player: PlayerId, pilot: Box<dyn AnyPilot>) {
        if let Some(player) = self.players.get_mut(&player) {
            player.pilot = Some(pilot);
        }
    }

    pub(super) fn push(&mut self, event: Event) {
        self.pending.push(event);
    }

    pub(super) fn is_pending(&self, event: &Event) -> bool {
        self.pending.contains(event)
    }

    /// Whether the next frame has room for another message or call.
    pub(super) fn has_room_for_event(&self) -> bool {
        self.pending.iter().filter(|event| is_from_client(event)).count() < limits::FRAME_EVENTS
    }

    /// Changes the clock's speed from `before`, on a tick that is at least `notice_s` away. A speed
    /// of zero is a pause.
    pub(super) fn change_speed(
        &mut self,
        now: Seconds,
        notice_s: Seconds,
        before: f64,
        speed: f64,
    ) -> Result<(), Refusal> {
        let busy = || RefusalCode::RateLimited.because("too many changes of speed are waiting");
        let tick = match self.step_on_input {
            true => self.tick(),
            false => self.timeline.schedule(now, now + notice_s, speed).ok_or_else(busy)?,
        };
        if speed == 0.0 {
            self.scheduled.push_back((tick, Event::Pause));
        } else if before == 0.0 {
            self.scheduled.push_back((tick + 1, Event::Resume));
        }
        Ok(())
    }

    /// Jumps ahead to `tick`. False if it is there already.
    pub(super) fn skip_to(&mut self, tick: Tick) -> bool {
        let skips = tick > self.world.tick;
        self.world.tick = self.world.tick.max(tick);
        skips
    }

    /// Plays another setup. With `carry_on` the state goes on if the game can adopt it, and the
    /// result says whether it did.
    pub(super) fn enter(&mut self, setup: Setup, carry_on: bool) -> bool {
        self.setup = setup;
        let game = &self.setup.game;
        let adopted = carry_on.then(|| game.adopt(&*self.world.state, self.world.tick)).flatten();
        let Some(state) = adopted else {
            let seed = self.seeds.draw();
            self.start_over(seed);
            return false;
        };
        self.world.state = state;
        self.renumber();
        true
    }

    /// Starts the same level afresh from `seed`, which decides all that follows.
    pub(super) fn reset(&mut self, seed: u64) {
        self.start_over(seed);
        self.seeds.restart(seed);
    }

    /// Makes a new world, and has everyone join it.
    fn start_over(&mut self, seed: u64) {
        self.world = World::start(&*self.setup.game, seed, self.world.tick);
        self.pending.retain(is_from_client);
        let joins = self.seated().map(|(player, slot)| Event::Join { player, slot });
        let joins = Vec::from_iter(joins);
        self.pending.splice(0..0, joins);
        self.renumber();
    }

    fn renumber(&mut self) {
        self.info = self.setup.info(self.info.number.wrapping_add(1));
        for player in self.players.values_mut() {
            player.pilot = None;
        }
    }

    fn seated(&self) -> impl Iterator<Item = (PlayerId, u8)> {
        self.players.iter().filter_map(|(&id, player)| Some((id, player.slot?)))
    }

    /// An inherited roster and world may be a moment apart. The roster's list of players wins.
    pub(super) fn reconcile_players(&mut self) {
        let in_world = Vec::from_iter(self.world.inputs.iter().map(|&(id, _)| id));
        let seated = BTreeMap::from_iter(self.seated());
        for &player in &in_world {
            if !seated.contains_key(&player) {
                self.pending.push(Event::Leave { player });
            }
        }
        for (player, slot) in seated {
            if !in_world.contains(&player) {
                self.pending.push(Event::Join { player, slot });
            }
        }
    }

    /// Fixes everything that the next tick depends on.
    pub(super) fn seal_frame(&mut self) -> Frame {
        let tick = self.world.tick + 1;
        self.steer_computers();
        let inputs = self.take_inputs(tick);
        let mut events = std::mem::take(&mut self.pending);
        while let Some((_, event)) = self.scheduled.pop_front_if(|(due, _)| *due <= tick) {
            events.push(event);
        }
        Frame::new(tick, inputs, events)
    }

    fn steer_computers(&mut self) {
        let unmanned = self.players.iter().filter(|(_, it)| it.is_computer && it.pilot.is_none());
        for id in Vec::from_iter(unmanned.map(|(&id, _)| id)) {
            if let Some(pilot) = self.new_pilot() {
                self.set_pilot(id, pilot);
            }
        }
        let Self { world, setup, players, .. } = self;
        for (&id, player) in players.iter_mut().filter(|(_, player)| player.is_computer) {
            let input = player
                .pilot
                .as_mut()
                .map(|pilot| pilot.steer(&*setup.game, &*world.state, world.tick, id));
            player.seat.offer(world.tick + 1, input.unwrap_or_default(), world.tick);
        }
    }

    fn take_inputs(&mut self, tick: Tick) -> Vec<(PlayerId, Input)> {
        let mut inputs = Vec::with_capacity(self.players.len());
        let mut sharers = Vec::new();
        for (&id, player) in &mut self.players {
            let pointed = player.seat.held().pointer();
            let input = player.seat.take(tick);
            if player.slot.is_none() {
                continue;
            }
            if player.seat.shares_pointer() {
                if input.pointer().is_some() && input.pointer() != pointed {
                    self.shared_pointer = input.pointer();
                }
                sharers.push(inputs.len());
            }
            inputs.push((id, input));
        }
        for at in sharers {
            inputs[at].1 = inputs[at].1.with_pointer(self.shared_pointer);
        }
        inputs
    }

    /// Steps the game, and records it with `members` as the room. It also gives the last frame's inputs.
    pub(super) fn step<'a>(
        &mut self,
        now: Seconds,
        frame: &Frame,
        members: impl Iterator<Item = &'a Member> + Clone,
    ) -> (StepOutput, Inputs) {
        if let Some(recorder) = &mut self.recorder {
            recorder.before_tick(now, &self.info, &self.setup.config.parts, &self.world);
        }
        let inputs_before = self.world.inputs.clone();
        let output = self.world.step(&*self.setup.game, frame, false);
        if let Some(recorder) = &mut self.recorder {
            let delta = FrameDelta::between(&inputs_before, frame);
            recorder.after_tick(&delta, &self.world, &output, members);
        }
        (output, inputs_before)
    }

    pub(super) fn is_recording(&self) -> bool {
        self.recorder.is_some()
    }

    pub(super) fn set_recording(&mut self, rules: Option<&Rules>) {
        self.recorder = rules.map(Recorder::new);
    }

    /// The part of the recording that should be written by `now`, or with `all` the whole rest.
    pub(super) fn take_recording(&mut self, now: Seconds, all: bool) -> Vec<u8> {
        match &mut self.recorder {
            Some(recorder) if all => recorder.take_all(),
            Some(recorder) => recorder.take_due(now),
            None => Vec::new(),
        }
    }
}

pub(super) fn is_from_client(event: &Event) -> bool {
    matches!(event, Event::Message(_) | Event::Call(_))
}
