//! The room's logical clock, and its changes of speed.

use std::collections::{BTreeSet, VecDeque};

use ledgehop_sim::clock::{STEP_S, Timeline, whole};
use ledgehop_sim::{ClientId, Event, Seconds, Tick};

use super::overload::OverloadControl;
use crate::host::event::{SimulationEvent, SimulationEvents};
use crate::host::output::Output;

/// Added to the largest lead, so that news of a pause can survive some loss on its way.
const NOTICE_S: Seconds = 0.1;
const LONGEST_NOTICE_S: Seconds = 1.0;
/// A restored room waits this long at most for its clients to come back.
const RETURN_S: Seconds = 3.0;

/// The last multiple of a tick's length. A server's rooms all tick at these, so it wakes once for many, and
/// runs the same code for each while that is in the processor's caches.
fn aligned(time: Seconds) -> Seconds {
    whole(time / STEP_S) as f64 * STEP_S
}

pub(super) struct GameClock {
    timeline: Timeline,
    /// A room that steps on input keeps its timeline stopped.
    is_stopped: bool,
    /// The speed that the room wants, which is zero in a pause.
    speed: f64,
    /// The speed after the last change that has been scheduled.
    scheduled_speed: f64,
    overload: OverloadControl,
    /// Pauses and resumptions, with the ticks that they fall on.
    events: VecDeque<(Tick, Event)>,
    /// Whether the last of those was a pause.
    has_told_of_pause: bool,
    /// The clients that a restored room is waiting for, and until when.
    awaited: (BTreeSet<ClientId>, Seconds),
}

impl GameClock {
    pub(super) fn new(tick: Tick, now: Seconds, is_stopped: bool) -> Self {
        Self {
            timeline: Timeline::new(tick as f64, aligned(now), if is_stopped { 0.0 } else { 1.0 }),
            is_stopped,
            speed: 1.0,
            scheduled_speed: 1.0,
            overload: OverloadControl::default(),
            events: VecDeque::new(),
            has_told_of_pause: false,
            awaited: Default::default(),
        }
    }

    /// Stands still at `tick` until these clients have come back. The rules hear of no pause.
    pub(super) fn wait_for(&mut self, clients: BTreeSet<ClientId>, tick: Tick, now: Seconds) {
        self.timeline = Timeline::new(tick as f64, now, 0.0);
        self.scheduled_speed = 0.0;
        self.awaited = (clients, now + RETURN_S);
    }

    pub(super) fn note_return(&mut self, client: ClientId) {
        self.awaited.0.remove(&client);
    }

    /// Lets one tick run, if the clock has come to a pause.
    pub(super) fn step(&mut self, now: Seconds) {
        if !self.is_stopped {
            self.timeline.step(now);
        }
    }

    pub(super) fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    /// The last tick that should have run by `now`.
    pub(super) fn due_tick(&self, now: Seconds) -> Tick {
        whole(self.timeline.elapsed(now))
    }

    pub(super) fn is_paused(&self) -> bool {
        self.speed == 0.0
    }

    pub(super) fn set_speed(&mut self, speed: f64) {
        self.speed = speed;
    }

    /// Schedules the wanted speed, if it has changed, on a tick that no client has predicted yet. If
    /// the timeline has too many changes waiting, a later call schedules it.
    pub(super) fn apply_speed(
        &mut self,
        now: Seconds,
        current: Tick,
        lead_s: impl FnOnce() -> Option<Seconds>,
    ) {
        let is_waiting = !self.awaited.0.is_empty() && now < self.awaited.1;
        let speed = if is_waiting { 0.0 } else { self.overload.applied_to(self.speed) };
        if speed == self.scheduled_speed {
            return;
        }
        let notice_s = lead_s().map_or(0.0, |lead_s| (lead_s + NOTICE_S).min(LONGEST_NOTICE_S));
        let tick = match self.is_stopped {
            true => Some(current),
            // Any other change falls on a tick, which is aligned already.
            false if self.scheduled_speed == 0.0 => {
                self.timeline.schedule(now, aligned(now + notice_s) + STEP_S, speed)
            }
            false => self.timeline.schedule(now, now + notice_s, speed),
        };
        let Some(tick) = tick else { return };
        if speed == 0.0 {
            self.events.push_back((tick, Event::Pause));
        } else if self.has_told_of_pause {
            self.events.push_back((tick + 1, Event::Resume));
        }
        self.has_told_of_pause = speed == 0.0;
        self.scheduled_speed = speed;
    }

    /// The next pause or resumption that the rules are to hear of on `tick`.
    pub(super) fn next_event(&mut self, tick: Tick) -> Option<Event> {
        self.events.pop_front_if(|(due, _)| *due <= tick).map(|(_, event)| event)
    }

    /// Notes that the ticks have got to `tick` at `now`, and slows or restores the speed to suit.
    pub(super) fn note_progress(
        &mut self,
        now: Seconds,
        tick: Tick,
        events: &mut SimulationEvents,
    ) {
        let was_slowed = self.overload.is_slowed();
        let is_behind = tick < self.due_tick(now);
        if self.is_paused() || !self.overload.note(now, tick, is_behind, self.speed) {
            return;
        }
        if !was_slowed {
            let percent = (100.0 * self.overload.applied_to(self.speed) / self.speed).round();
            tracing::warn!("overloaded: the ticks cannot keep up, so the game slows to {percent}%");
            events.push_back(SimulationEvent::Output(Output::Overloaded));
        } else if !self.overload.is_slowed() {
            tracing::info!("the game is back at its full speed");
        }
    }
}
