//! Watching a replay, with pause, speed and seeking.

use ledgehop_core::{PlayerId, Replay, ReplayError, TICKS_PER_SECOND};
use ledgehop_platform::process;
use macroquad::input::{KeyCode, MouseButton, is_mouse_button_down};

use super::gif_recorder::GifRecorder;
use super::spectating::watched_by_spectator;
use super::window::{DrawRequest, ViewMode, Window};
use crate::controls::WindowEvent;
use crate::{Align, Color};

const SECOND: f64 = TICKS_PER_SECOND as f64;
const SEEK_TICKS: f64 = 5.0 * SECOND;
/// A GIF is of this much, up to where the replay has got.
const CLIP_TICKS: f64 = 4.0 * SECOND;
const NEWS_S: f64 = 6.0;
/// The heights of the track and of the buttons below it, for a mouse and for a finger.
const BAR_ROWS: [[f32; 2]; 2] = [[12.0, 18.0], [24.0, 30.0]];

pub(super) struct Replaying {
    replay: Replay,
    position: f64,
    speed: f64,
    paused: bool,
    followed: i32,
    is_closed: bool,
    clip: Option<GifRecorder>,
    /// How the last clip went, and when.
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
            position: 0.0,
            speed: 1.0,
            paused: false,
            followed: 0,
            is_closed: false,
            clip: None,
            news: None,
        }
    }

    pub(super) fn is_closed(&self) -> bool {
        self.is_closed
    }

    pub(super) fn frame(
        &mut self,
        window: &mut Window,
        events: &[WindowEvent],
    ) -> Result<(), ReplayError> {
        if self.clip.is_some() {
            return self.film(window);
        }
        let length = self.replay.ticks() as f64;
        let [width, height] = window.hud.size();
        window.has_controls = false;
        let events = Vec::from_iter(events.iter().flat_map(|&event| window.as_mouse(event)));
        let [x, y] = window.hud.pointed();
        let is_touch = window.hud.is_touch;
        let [track_height, buttons_height] = BAR_ROWS[usize::from(is_touch)];
        let top = height - track_height - buttons_height;
        let buttons_top = top + track_height;
        let buttons = [
            (KeyCode::Space, if self.paused { "Space play" } else { "Space pause" }),
            (KeyCode::Left, "← back"),
            (KeyCode::Right, "→ on"),
            (KeyCode::Down, "↓ slower"),
            (KeyCode::Up, "↑ faster"),
            (KeyCode::Tab, "Tab follow"),
            (KeyCode::M, "M GIF"),
            (KeyCode::Escape, "Esc quit"),
        ];
        let without_key =
            |label: &'static str| label.split_once(' ').map_or(label, |(_, action)| action);
        let shown = |label| window.hud.reword(if is_touch { without_key(label) } else { label });
        let buttons = buttons.map(|(key, label)| (key, shown(label)));
        let mut left = if is_touch { 0.0 } else { 96.0 };
        let places = buttons.each_ref().map(|(_, label)| {
            let start = left;
            left +=
                if is_touch { width / buttons.len() as f32 } else { window.hud.width(label) + 8.0 };
            start..left
        });
        let pointed = places.iter().position(|place| place.contains(&x) && y > buttons_top);
        for event in &events {
            match (*event, pointed) {
                (WindowEvent::KeyDown(key, _), _) => self.press(key),
                (WindowEvent::Mouse(MouseButton::Left, true), Some(at)) => {
                    self.press(buttons[at].0)
                }
                _ => {}
            }
        }
        let clicked = is_mouse_button_down(MouseButton::Left)
            || events.contains(&WindowEvent::Mouse(MouseButton::Left, true))
            || (is_touch && events.contains(&WindowEvent::MouseMoved));
        if clicked && (top..=buttons_top).contains(&y) {
            self.position = f64::from((x - 8.0) / (width - 16.0)) * length;
        }
        let before = self.position.clamp(0.0, length);
        self.position = (before
            + f64::from(window.passed) * SECOND * self.speed * f64::from(!self.paused))
        .min(length);

        window.view(self.replay.game());
        let signals = self.replay.signals(before, self.position)?;
        let (stage, room) = self.replay.seek(self.position)?;
        window.observe(room);
        let watched: Vec<PlayerId> = watched_by_spectator(&stage, self.followed);
        window.draw(
            DrawRequest { stage: &stage, room, watched: &watched, mode: ViewMode::Watching },
            &signals,
        );

        let hud = &window.hud;
        if let Some((news, _)) = self.news.as_ref().filter(|(_, at)| window.time - at < NEWS_S) {
            hud.note(news, [width / 2.0, top - 48.0], width - 40.0, Color::WHITE);
        }
        hud.rect([0.0, top, width + 1.0, height + 1.0 - top], Color::INK.faded(0.88));
        let track_top = top + track_height / 2.0 - 1.0;
        let text_top = buttons_top + (buttons_height - 14.0) / 2.0;
        hud.rect([8.0, track_top, width - 16.0, 4.0], Color::MUTED.faded(0.4));
        hud.rect(
            [8.0, track_top, (width - 16.0) * (self.position / length) as f32, 4.0],
            Color::GOLD,
        );
        let time = format!("{} / {}  {}×", clock(self.position), clock(length), self.speed);
        hud.text(
            &time,
            [8.0, if is_touch { top - 14.0 } else { text_top }],
            Align::Left,
            Color::WHITE,
        );
        for (at, ((_, label), place)) in buttons.iter().zip(places).enumerate() {
            hud.text(
                label,
                [(place.start + place.end) / 2.0, text_top],
                Align::Centre,
                if pointed == Some(at) { Color::GOLD } else { Color::MUTED },
            );
        }
        Ok(())
    }

    /// Draws the clip's next picture.
    fn film(&mut self, window: &mut Window) -> Result<(), ReplayError> {
        let Some(clip) = &mut self.clip else { return Ok(()) };
        let position = clip.begin_frame(window);
        let signals = self.replay.signals(self.position.min(position), position)?;
        self.position = position;
        let (stage, room) = self.replay.seek(position)?;
        let watched = &watched_by_spectator(&stage, self.followed);
        window
            .draw(DrawRequest { stage: &stage, room, watched, mode: ViewMode::Backdrop }, &signals);
        if let Some(outcome) = clip.end_frame(window) {
            process::print(&outcome);
            self.news = Some((outcome, window.time));
            self.clip = None;
        }
        Ok(())
    }

    fn press(&mut self, key: KeyCode) {
        match key {
            KeyCode::Space if self.position >= self.replay.ticks() as f64 => {
                self.position = 0.0;
                self.paused = false;
            }
            KeyCode::Space => self.paused = !self.paused,
            KeyCode::Left => self.position -= SEEK_TICKS,
            KeyCode::Right => self.position += SEEK_TICKS,
            KeyCode::Comma => {
                self.position = self.position.round() - 1.0;
                self.paused = true;
            }
            KeyCode::Period => {
                self.position = self.position.round() + 1.0;
                self.paused = true;
            }
            KeyCode::Home => self.position = 0.0,
            KeyCode::Up => self.speed = (self.speed * 2.0).min(16.0),
            KeyCode::Down => self.speed = (self.speed / 2.0).max(0.125),
            KeyCode::M => {
                let start = (self.position - CLIP_TICKS).max(0.0);
                self.clip = Some(GifRecorder::of(start..start + CLIP_TICKS));
            }
            KeyCode::Tab => self.followed += 1,
            KeyCode::Escape => self.is_closed = true,
            _ => {}
        }
    }
}
