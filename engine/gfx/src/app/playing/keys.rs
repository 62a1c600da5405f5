//! What a key, a click or a touch does while no menu is open.

use ledgehop_core::Command;
use ledgehop_net::Client;
use macroquad::input::{KeyCode, MouseButton};

use super::Playing;
use crate::Overlay;
use crate::app::gif_recorder::GifRecorder;
use crate::app::menus::Page;
use crate::app::overlays::{self, Offer};
use crate::app::results_sequence::ResultsStep;
use crate::app::window::Window;
use crate::controls::{Finger, FingerPhase, WindowEvent};

impl Playing {
    /// What is left of `event` once the touch controls have had what is theirs.
    pub(super) fn past_touch_controls(
        &mut self,
        event: WindowEvent,
        window: &mut Window,
    ) -> Vec<WindowEvent> {
        if let WindowEvent::Finger(finger) = event
            && let Some(events) = self.as_pen(finger, window)
        {
            return events;
        }
        if let WindowEvent::Finger(finger) = event
            && self.is_playing()
            && self.steering.held.touch.take(finger)
        {
            self.send_input(window);
            return Vec::new();
        }
        let mut events = window.as_mouse(event);
        // The tap that opens the chat must not also be the one that closes it.
        if self.has_shortcuts(window)
            && overlays::tapped_shortcut(&window.hud) == Some(KeyCode::Enter)
        {
            events.retain(|event| *event != WindowEvent::PointerGone);
        }
        events
    }

    /// For a view that takes the controls, one finger at a time is the mouse with its button held.
    fn as_pen(&mut self, finger: Finger, window: &mut Window) -> Option<Vec<WindowEvent>> {
        let is_free =
            self.steering.pen.is_none() && self.steering.view_has_controls && self.is_steering();
        let is_landing = is_free && finger.phase == FingerPhase::Down;
        if !is_landing && self.steering.pen != Some(finger.id) {
            return self.steering.pen.map(|_| Vec::new());
        }
        window.hud.pointer = finger.at;
        if is_landing && overlays::tapped_shortcut(&window.hud).is_some() {
            return None;
        }
        let is_down = matches!(finger.phase, FingerPhase::Down | FingerPhase::Moved);
        self.steering.pen = is_down.then_some(finger.id);
        let has_changed = finger.phase != FingerPhase::Moved;
        Some(Vec::from_iter(has_changed.then_some(WindowEvent::Mouse(MouseButton::Left, is_down))))
    }

    /// Handles an event while no menu is open.
    pub(super) fn take(&mut self, event: WindowEvent, window: &mut Window) {
        let has_shortcuts = self.has_shortcuts(window);
        let offer = self.client.as_ref().and_then(|client| self.offer(client, &window.program));
        let Some(session) = self.client.as_mut().map(Client::session_mut) else { return };
        if self.chat.is_typing() {
            self.chat.take(event, session, &mut window.known_players, window.time);
            return;
        }
        let act =
            self.finale.as_ref().map(|finale| finale.step(window.time, session.highlight_ticks()));
        let in_results = act.is_some();
        let event = match event {
            WindowEvent::Mouse(MouseButton::Left, true) => {
                let hud = &window.hud;
                let (overlay, buttons) = match (act, offer) {
                    (Some(ResultsStep::Table), _) => {
                        (Overlay::Results, overlays::results_buttons(hud, session))
                    }
                    (Some(_), _) => (Overlay::Winner, Vec::new()),
                    (None, Some(offer)) => (Overlay::Offer, offer.buttons(hud)),
                    (None, None) => (Overlay::Lobby, overlays::lobby_buttons(hud, session)),
                };
                overlays::pointed_key(hud, &buttons)
                    .filter(|_| !self.replaced.contains(&overlay))
                    .or(overlays::tapped_shortcut(&window.hud).filter(|_| has_shortcuts))
                    .map_or(event, |key| WindowEvent::KeyDown(key, false))
            }
            _ => event,
        };
        match event {
            WindowEvent::KeyDown(KeyCode::Escape, false)
            | WindowEvent::Mouse(MouseButton::Left, true)
                if let Some(finale) =
                    self.finale.as_mut().filter(|_| act != Some(ResultsStep::Table)) =>
            {
                finale.skip()
            }
            WindowEvent::KeyDown(KeyCode::Escape, false) if in_results => self.finale = None,
            WindowEvent::KeyDown(KeyCode::M, false) if in_results => {
                let ticks = 0.0..session.highlight_ticks();
                if self.clip.is_none() && !ticks.is_empty() {
                    self.clip = Some(GifRecorder::of(ticks));
                }
            }
            WindowEvent::KeyDown(KeyCode::N, false)
                if in_results && let Some(level) = overlays::next_level(session) =>
            {
                session.command(Command::Level(level));
                session.command(Command::Ready(true));
            }
            WindowEvent::KeyDown(KeyCode::P, false) if let Some(Offer { mode, .. }) = offer => {
                let status = session.room().status();
                let is_alone = session.room().players().count() == 1;
                let computers =
                    if is_alone { status.max_players.min(4) - 1 } else { status.computers };
                session.command(Command::Mode(mode.into()));
                if session.rules().is_some_and(|rules| window.program.has_computers(&rules)) {
                    session.command(Command::Computers(computers));
                }
            }
            WindowEvent::KeyDown(KeyCode::I, false) if offer.is_some_and(|it| it.can_invite) => {
                self.menus.open(Page::Pause);
                self.menus.open(Page::Invite);
            }
            WindowEvent::KeyDown(KeyCode::Escape, false) => self.menus.open(Page::Pause),
            WindowEvent::KeyDown(KeyCode::Enter, false) => self.chat.open(&window.hud),
            WindowEvent::KeyDown(KeyCode::Tab, false) => {
                self.shows_scores = window.hud.is_touch && !self.shows_scores
            }
            WindowEvent::KeyDown(key @ (KeyCode::F1 | KeyCode::F2), false) => {
                session.command(Command::Vote(key == KeyCode::F1));
            }
            WindowEvent::KeyDown(KeyCode::F3, false) => self.graph.toggle(),
            WindowEvent::KeyDown(KeyCode::R, false) | WindowEvent::Ready
                if overlays::can_ready(session) =>
            {
                session.command(Command::Ready(!overlays::is_ready(session)));
                window.play("select");
            }
            _ if self.replaced.contains(&Overlay::Results) => {
                self.steering.unused.offer(event, |_| false)
            }
            _ if in_results => {}
            WindowEvent::KeyDown(KeyCode::R, true) => {}
            WindowEvent::KeyDown(key, false) => {
                self.followed += i32::from(key == KeyCode::Right) - i32::from(key == KeyCode::Left);
                self.presses += 1;
                self.steering.take(event, session, window);
            }
            WindowEvent::Mouse(MouseButton::Left, true) => {
                self.followed += 1;
                self.steering.take(event, session, window);
            }
            _ => self.steering.take(event, session, window),
        }
    }

    /// Called after every event, so that the session sees even the shortest tap.
    pub(super) fn send_input(&mut self, window: &Window) {
        let is_steering = self.is_steering();
        if let Some(client) = self.client.as_mut().filter(|_| !self.launch.autopilot) {
            self.steering.send(client.session_mut(), is_steering, window);
        }
    }
}
