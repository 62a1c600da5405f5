//! Moving in time: pausing, stepping, looking at the past, going on from there, and looping a stretch.

use ledgehop_core::{Signal, TICKS_PER_SECOND, Tick};
use ledgehop_proto::DebugRequest;
use ledgehop_sim::moment::Between;
use ledgehop_sim::replay::Stretch;
use macroquad::input::KeyCode;

use super::history::History;
use super::saved_test;
use super::stretch_loop::StretchLoop;
use super::subject::Subject;
use crate::Canvas;

const MESSAGE_S: f32 = 6.0;
const GUEST: &str =
    "Only an offline game, or a window that `cargo ledgehop dev` has started, can change the room.";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Action {
    /// Pauses, or goes on from the tick that is shown.
    PlayOrPause,
    StepBack,
    StepOn,
    /// Shows this tick.
    View(Tick),
    /// Takes the room back to the tick that is shown, and stays paused.
    Rewind,
    /// Marks the start of a stretch, then its end, and then clears it.
    Mark,
    SaveTest,
}

impl Action {
    pub(super) fn of_key(key: KeyCode) -> Option<Self> {
        Some(match key {
            KeyCode::F5 => Self::PlayOrPause,
            KeyCode::F6 => Self::StepBack,
            KeyCode::F7 => Self::StepOn,
            KeyCode::F8 => Self::Mark,
            KeyCode::F9 => Self::SaveTest,
            _ => return None,
        })
    }

    /// Whether holding its key does it again.
    pub(super) fn repeats(self) -> bool {
        matches!(self, Self::StepBack | Self::StepOn)
    }
}

/// A time other than the present.
pub(super) struct Past<'a> {
    pub(super) at: Between<'a>,
    /// The signals since the last frame.
    pub(super) signals: Vec<Signal>,
}

/// What the timeline shows of the transport.
pub(super) struct Status {
    /// The tick that is on the screen.
    pub(super) cursor: Tick,
    pub(super) is_running: bool,
    /// Whether the room can be taken back to the cursor.
    pub(super) can_rewind: bool,
    pub(super) marked: Option<[Tick; 2]>,
    pub(super) is_looping: bool,
    pub(super) message: Option<String>,
    /// The names of the game's buttons.
    pub(super) buttons: Vec<String>,
}

#[derive(Default)]
pub(super) struct Transport {
    /// The tick in the history that is shown in place of the present.
    viewed: Option<Tick>,
    mark: Option<Tick>,
    looped: Option<StretchLoop>,
    /// Whether the loop that the last run of this window left has been looked for.
    has_resumed: bool,
    /// What came of the last action, and for how long that has been shown.
    message: Option<String>,
    message_s: f32,
    requests: Vec<DebugRequest>,
}

impl Transport {
    pub(super) fn take_requests(&mut self) -> Vec<DebugRequest> {
        std::mem::take(&mut self.requests)
    }

    fn ask(&mut self, request: DebugRequest, subject: &Subject) {
        match subject.may_control {
            true => self.requests.push(request),
            false => self.message = Some(GUEST.into()),
        }
    }

    fn pause(&mut self, subject: &Subject) {
        if subject.may_control && !subject.is_paused {
            self.requests.push(DebugRequest::SetPaused(true));
        }
    }

    fn view(&mut self, tick: Tick, subject: &Subject, history: &History) {
        if self.viewed.is_none() {
            self.pause(subject);
        }
        self.stop_loop();
        let oldest = history.entries.span().map(|[oldest, _]| oldest);
        self.viewed = history.entries.at(tick).map(|entry| entry.moment.world.tick).or(oldest);
    }

    fn stop_loop(&mut self) {
        if self.looped.take().is_some() {
            StretchLoop::forget_stored();
        }
    }

    fn cursor(&self, subject: &Subject) -> Tick {
        let present = subject.live.stage.tick() as Tick;
        self.looped.as_ref().map(StretchLoop::tick).or(self.viewed).unwrap_or(present)
    }

    pub(super) fn perform(&mut self, action: Action, subject: &Subject, history: &History) {
        (self.message, self.message_s) = (None, 0.0);
        let cursor = self.cursor(subject);
        let next = history.entries.since(cursor + 1).next().map(|&(tick, _)| tick);
        let in_past = self.viewed.filter(|_| next.is_some());
        match action {
            Action::PlayOrPause | Action::Rewind
                if !subject.may_control && self.viewed.is_some() =>
            {
                self.viewed = None;
            }
            Action::PlayOrPause if !subject.may_control => self.view(cursor, subject, history),
            Action::PlayOrPause | Action::Rewind if let Some(tick) = in_past => {
                self.viewed = None;
                self.ask(
                    DebugRequest::Rewind { tick, is_paused: action == Action::Rewind },
                    subject,
                );
            }
            Action::PlayOrPause => {
                let is_running = !subject.is_paused && self.looped.is_none();
                self.viewed = None;
                self.stop_loop();
                self.ask(DebugRequest::SetPaused(is_running), subject);
            }
            Action::Rewind => {}
            Action::View(tick) => self.view(tick, subject, history),
            Action::StepBack => self.view(cursor.saturating_sub(1), subject, history),
            Action::StepOn if let Some(tick) = in_past.and(next) => {
                self.view(tick, subject, history)
            }
            Action::StepOn => {
                self.viewed = None;
                self.stop_loop();
                let is_paused = subject.is_paused;
                self.ask(
                    if is_paused { DebugRequest::Step } else { DebugRequest::SetPaused(true) },
                    subject,
                );
            }
            Action::Mark => self.mark(cursor, subject, history),
            Action::SaveTest => {
                let no_stretch =
                    || "Mark a stretch first, with F8 at its start and at its end.".into();
                let file = self.looped.as_ref().map(|it| it.record(subject)).ok_or_else(no_stretch);
                let saved = file.and_then(|file| saved_test::save(&file));
                self.message = Some(saved.unwrap_or_else(|why| why));
            }
        }
    }

    fn mark(&mut self, cursor: Tick, subject: &Subject, history: &History) {
        match self.mark.take() {
            _ if self.looped.is_some() => self.stop_loop(),
            // A prediction is ahead of what the history has, and the stretch starts from a known world.
            None => self.mark = history.newest().map(|newest| newest.min(cursor)),
            Some(start) => {
                self.pause(subject);
                self.ask(DebugRequest::Stretch(start.min(cursor), start.max(cursor)), subject);
            }
        }
    }

    pub(super) fn begin_loop(
        &mut self,
        stretch: Result<Stretch, String>,
        subject: &Subject,
        history: &History,
    ) {
        match stretch {
            Ok(stretch) => {
                self.viewed = None;
                self.looped = Some(StretchLoop::begin(stretch, subject, history));
            }
            Err(why) => self.message = Some(why),
        }
    }

    /// Moves any loop on by `passed_s`.
    pub(super) fn update(&mut self, subject: &Subject, history: &History, passed_s: f32) {
        if !std::mem::replace(&mut self.has_resumed, true) {
            match StretchLoop::resume(subject) {
                Ok(looped) => self.looped = looped,
                Err(why) => {
                    self.message = Some(format!("The stretch cannot be played again: {why}"))
                }
            }
        }
        self.message_s = if self.message.is_some() { self.message_s + passed_s } else { 0.0 };
        self.message.take_if(|_| self.message_s > MESSAGE_S);
        let is_gone = |tick: &mut Tick| history.entries.at(*tick).is_none();
        self.viewed.take_if(is_gone);
        self.mark.take_if(is_gone);
        let ticks = f64::from(passed_s) * TICKS_PER_SECOND as f64;
        if self.looped.as_mut().is_some_and(|looped| !looped.advance(ticks, subject)) {
            self.stop_loop();
        }
    }

    pub(super) fn past<'a>(&'a self, history: &'a History) -> Option<Past<'a>> {
        if let Some(looped) = &self.looped {
            return Some(Past { at: looped.now()?, signals: looped.new_signals() });
        }
        let tick = self.viewed?;
        let to = &history.entries.at(tick)?.moment;
        let from = history.entries.at(tick.saturating_sub(1)).map_or(to, |entry| &entry.moment);
        Some(Past { at: Between { from, to, tick: tick as f64 }, signals: Vec::new() })
    }

    pub(super) fn draw_paths(&self, canvas: &Canvas) {
        if let Some(looped) = &self.looped {
            looped.draw_paths(canvas);
        }
    }

    pub(super) fn status(&self, subject: &Subject, history: &History) -> Status {
        let cursor = self.cursor(subject);
        let marking = self.mark.map(|start| [start.min(cursor), start.max(cursor)]);
        Status {
            cursor,
            is_running: !subject.is_paused && self.viewed.is_none() && self.looped.is_none(),
            can_rewind: subject.may_control
                && self.viewed.is_some_and(|it| Some(it) < history.newest()),
            marked: self.looped.as_ref().map(StretchLoop::span).or(marking),
            is_looping: self.looped.is_some(),
            buttons: subject.rules.controls().buttons,
            message: self.message.clone().or_else(|| self.looped.as_ref()?.comparison(subject)),
        }
    }
}
