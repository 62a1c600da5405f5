//! Watching a replay, with pause, speed and seeking.

use ledgehop_core::{Replay, ReplayError, TICKS_PER_SECOND};
use ledgehop_platform::process;
use macroquad::input::{KeyCode, MouseButton, is_mouse_button_down};

use super::debugger::Subject;
use super::gif_recorder::GifRecorder;
use super::replay_debugger::{Playhead, ReplayDebugger};
use super::spectating::watched_by_spectator;
use super::window::{DrawRequest, Window};
use crate::controls::WindowEvent;
use crate::world::{KnownPlayers, ViewMode};
use crate::{Align, Color, Ui};

type Outcome = Result<(), ReplayError>;

const SECOND: f64 = TICKS_PER_SECOND as f64;
const SEEK_TICKS: f64 = 5.0 * SECOND;
/// A GIF shows this many ticks, up to where the replay has got.
const GIF_TICKS: f64 = 4.0 * SECOND;
const NEWS_S: f64 = 6.0;
/// Each key, what it does, and the label of its button if it has one.
const KEYS: [(KeyCode, Action, &str); 11] = [
    (KeyCode::Space, Action::Pause, "Space  Pause"),
    (KeyCode::Left, Action::Seek(-SEEK_TICKS), "←  Rewind"),
    (KeyCode::Right, Action::Seek(SEEK_TICKS), "→  Forward"),
    (KeyCode::Down, Action::ScaleSpeed(0.5), "↓  Slower"),
    (KeyCode::Up, Action::ScaleSpeed(2.0), "↑  Faster"),
    (KeyCode::Tab, Action::FollowNext, "Tab  Follow"),
    (KeyCode::M, Action::SaveGif, "M  GIF"),
    (KeyCode::Escape, Action::Close, "Esc  Close"),
    (KeyCode::Comma, Action::Step(-1.0), ""),
    (KeyCode::Period, Action::Step(1.0), ""),
    (KeyCode::Home, Action::Restart, ""),
];

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Pause,
    Seek(f64),
    /// Seeks by this many ticks, and pauses.
    Step(f64),
    Restart,
    ScaleSpeed(f64),
    FollowNext,
    SaveGif,
    Close,
}

pub(super) struct Replaying {
    replay: Replay,
    players: KnownPlayers,
    playhead: Playhead,
    speed: f64,
    debugger: Option<ReplayDebugger>,
    followed: i32,
    /// Where the bar for seeking was last drawn on the HUD.
    track: [f32; 4],
    pub(super) is_closed: bool,
    gif: Option<GifRecorder>,
    /// How the last GIF went, and when.
    news: Option<(String, f64)>,
}

fn clock(ticks: f64) -> String {
    let seconds = (ticks / SECOND) as u64;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

impl Replaying {
    pub(super) fn new(replay: Replay) -> Self {
        Self {
            replay,
            players: KnownPlayers::default(),
            playhead: Playhead::default(),
            speed: 1.0,
            debugger: None,
            followed: 0,
            track: [0.0; 4],
            is_closed: false,
            gif: None,
            news: None,
        }
    }

    pub(super) fn frame(&mut self, window: &mut Window, events: &[WindowEvent]) -> Outcome {
        if let Some(gif) = &self.gif {
            return self.record_gif(gif.begin_frame(window), window);
        }
        let length = self.replay.ticks() as f64;
        let mut events = events.to_vec();
        if window.has_debugger() {
            let debugger = self.debugger.get_or_insert_with(ReplayDebugger::new);
            events.retain(|event| !debugger.debugger.handle(*event, window));
            debugger.debugger.reserve_room(window);
            debugger.update(&mut self.replay, &mut self.playhead)?;
        }
        for event in &events {
            if !window.ui.handle(*event, &window.hud)
                && let WindowEvent::KeyDown(key, _) = event
                && let Some(&(_, action, _)) = KEYS.iter().find(|(known, ..)| known == key)
            {
                self.perform(action, window);
            }
        }
        let is_pressing = is_mouse_button_down(MouseButton::Left)
            || events.contains(&WindowEvent::Mouse(MouseButton::Left, true))
            || (window.hud.is_touch && events.contains(&WindowEvent::MouseMoved));
        if is_pressing && window.hud.is_pointed_at(self.track) {
            self.playhead.position =
                f64::from((window.hud.pointed()[0] - 8.0) / (self.track[2] - 16.0)) * length;
        }
        let before = self.playhead.position.clamp(0.0, length);
        let ticks =
            f64::from(window.passed) * SECOND * self.speed * f64::from(!self.playhead.is_paused);
        self.playhead.position = (before + ticks).min(length);
        self.draw_world(before, ViewMode::Watching, window)?;
        let pressed = self.buttons(window.ui());
        self.draw_track(window.ui(), length);
        if let Some((news, _)) = self.news.as_ref().filter(|(_, at)| window.time - at < NEWS_S) {
            window.ui().hint(&window.hud.translate(news), Color::WHITE);
        }
        if let Some(action) = pressed {
            self.perform(action, window);
        }
        Ok(())
    }

    fn buttons(&self, ui: Ui) -> Option<Action> {
        let button = |&(_, action, label): &(KeyCode, Action, &'static str)| {
            let label = if action == Action::Pause && self.playhead.is_paused {
                "Space  Play"
            } else {
                label
            };
            (!label.is_empty()).then_some((action, label, Color::WHITE))
        };
        ui.button_bar(&Vec::from_iter(KEYS.iter().filter_map(button)))
    }

    /// The time, and under it a bar of `length` ticks.
    fn draw_track(&mut self, ui: Ui, length: f64) {
        let hud = ui.hud;
        let [width, height] = [hud.size()[0], hud.least_button_side().max(22.0)];
        let top = ui.reserve_bottom(height);
        self.track = [0.0, top, width, height];
        hud.rect([0.0, top, width + 1.0, height - 1.0], Color::INK.faded(0.88));
        let time = format!("{} / {}", clock(self.playhead.position), clock(length));
        hud.text(&time, [8.0, top], Align::Left, Color::WHITE);
        hud.phrase(
            &format!("Speed {}×", self.speed),
            [width - 8.0, top],
            Align::Right,
            Color::MUTED,
        );
        let played = (width - 16.0) * (self.playhead.position / length) as f32;
        hud.rect([8.0, top + 14.0, width - 16.0, 4.0], Color::MUTED.faded(0.4));
        hud.rect([8.0, top + 14.0, played, 4.0], Color::GOLD);
    }

    /// Draws the game at the present position, with the signals that have come since `before`.
    fn draw_world(&mut self, before: f64, mode: ViewMode, window: &mut Window) -> Outcome {
        window.view(self.replay.game());
        let signals = self.replay.signals(before, self.playhead.position)?;
        let rules = self.replay.rules();
        let (stage, room) = self.replay.seek(self.playhead.position)?;
        window.observe(room, &mut self.players);
        let watched = &watched_by_spectator(&stage, self.followed);
        let request = DrawRequest { stage: &stage, room, players: &self.players, watched, mode };
        let is_shown =
            |it: &&mut ReplayDebugger| it.debugger.is_open() && mode != ViewMode::Backdrop;
        match self.debugger.as_mut().filter(is_shown).filter(|_| window.has_debugger()) {
            Some(ReplayDebugger { debugger, stretch, .. }) => {
                let subject = &Subject {
                    live: request,
                    rules,
                    confirmed: None,
                    is_paused: self.playhead.is_paused,
                    may_control: true,
                    may_tune: false,
                };
                if let Some(stretch) = stretch.take() {
                    debugger.take_stretch(stretch, subject);
                }
                debugger.draw(subject, &signals, window);
            }
            None => window.draw(request, &signals),
        }
        Ok(())
    }

    /// Draws the GIF's picture of `position`.
    fn record_gif(&mut self, position: f64, window: &mut Window) -> Outcome {
        let before = self.playhead.position.min(position);
        self.playhead.position = position;
        self.draw_world(before, ViewMode::Backdrop, window)?;
        if let Some(outcome) = self.gif.as_mut().and_then(|gif| gif.end_frame(window)) {
            process::print(&outcome);
            self.news = Some((outcome, window.time));
            self.gif = None;
        }
        Ok(())
    }

    fn perform(&mut self, action: Action, window: &Window) {
        match action {
            Action::Pause if self.playhead.position >= self.replay.ticks() as f64 => {
                self.playhead.position = 0.0;
                self.playhead.is_paused = false;
            }
            Action::Pause => self.playhead.is_paused = !self.playhead.is_paused,
            Action::Seek(ticks) => self.playhead.position += ticks,
            Action::Step(ticks) => {
                self.playhead.position = self.playhead.position.round() + ticks;
                self.playhead.is_paused = true;
            }
            Action::Restart => self.playhead.position = 0.0,
            Action::ScaleSpeed(factor) => self.speed = (self.speed * factor).clamp(0.125, 16.0),
            Action::SaveGif => {
                let start = (self.playhead.position - GIF_TICKS).max(0.0);
                self.gif = Some(GifRecorder::new(window.program.title, start..start + GIF_TICKS));
            }
            Action::FollowNext => self.followed += 1,
            Action::Close => self.is_closed = true,
        }
    }
}
