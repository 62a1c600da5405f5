//! Recording replays: all that happens in one file, or each match in its own.

use ledgehop_sim::content::SetupInfo;
use ledgehop_sim::frame_delta::FrameDelta;
use ledgehop_sim::replay::Recorder;
use ledgehop_sim::world::World;
use ledgehop_sim::{Event, MatchRunner, Phase, Room, Rules, Seconds, TickResult};

use crate::host::event::{SimulationEvent, SimulationEvents};
use crate::host::output::Output;

/// Free play has no matches, and is cut into files of this long.
const LONGEST_FREE_PLAY_S: Seconds = 600.0;

pub(super) struct ReplayRecording {
    rules: Rules,
    recorder: Option<Recorder>,
    /// When the last file began, if each match has its own.
    file_since: Option<Seconds>,
}

impl ReplayRecording {
    pub(super) fn new(rules: Rules) -> Self {
        Self { rules, recorder: None, file_since: None }
    }

    pub(super) fn set_on(&mut self, now: Seconds, is_on: bool, events: &mut SimulationEvents) {
        self.recorder = is_on.then(|| Recorder::new(&self.rules));
        self.flush(now, true, events);
    }

    pub(super) fn cut_at_matches(&mut self, now: Seconds) {
        self.file_since = Some(now);
    }

    /// Starts or ends a match's file if it is time to, and notes the world that is about to be stepped.
    pub(super) fn before_tick(
        &mut self,
        now: Seconds,
        runner: &MatchRunner,
        info: &SetupInfo,
        room: &Room,
        events: &mut SimulationEvents,
    ) {
        if let Some(since) = self.file_since {
            let is_free = room.status().phase == Phase::Free;
            let is_on = is_free || runner.is_match_on();
            let is_coming = |event| runner.pending_events().contains(&event);
            let is_long = is_free && now - since > LONGEST_FREE_PLAY_S;
            if is_coming(Event::Start) || is_long || !(is_on || is_coming(Event::End)) {
                self.end_file(now, events);
            }
            let has_people = || room.players().any(|(member, _)| !member.computer);
            if is_on && self.recorder.is_none() && has_people() {
                self.file_since = Some(now);
                events.push_back(SimulationEvent::Output(Output::NewRecording));
                self.set_on(now, true, events);
            }
        }
        if let Some(recorder) = &mut self.recorder {
            recorder.before_tick(now, info, &runner.level().config.parts, runner.world());
        }
    }

    pub(super) fn after_tick(&mut self, result: &TickResult, world: &World, room: &Room) {
        if let Some(recorder) = &mut self.recorder {
            let delta = FrameDelta::between(result.frame.previous_inputs(), &result.frame);
            recorder.after_tick(&delta, world, &result.output, room.members());
        }
    }

    /// Hands over what is due for the disk. The file of a room that `is_empty` is whole.
    pub(super) fn end_turn(&mut self, now: Seconds, is_empty: bool, events: &mut SimulationEvents) {
        if is_empty && self.file_since.is_some() {
            self.end_file(now, events);
        } else {
            self.flush(now, is_empty, events);
        }
    }

    fn end_file(&mut self, now: Seconds, events: &mut SimulationEvents) {
        self.flush(now, true, events);
        self.recorder = None;
    }

    /// Hands over what should be written by `now`, or with `all` everything so far.
    pub(super) fn flush(&mut self, now: Seconds, all: bool, events: &mut SimulationEvents) {
        let Some(recorder) = &mut self.recorder else { return };
        let bytes = if all { recorder.take_all() } else { recorder.take_due(now) };
        if !bytes.is_empty() {
            events.push_back(SimulationEvent::Output(Output::Record(bytes)));
        }
    }
}
