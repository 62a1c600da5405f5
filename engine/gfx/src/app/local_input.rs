//! Turns what the players at this machine hold into the session's input, and leaves the rest to the
//! view.

use ledgehop_core::{Command, Input, Session};
use macroquad::input::MouseButton;
use macroquad::miniquad::TouchPhase;
use macroquad::window::{screen_height, screen_width};

use super::couch::{self, Couch};
use super::window::Window;
use crate::controls::{Finger, HeldControls, ViewInput, WindowEvent};

#[derive(Default)]
pub(super) struct LocalInput {
    pub(super) held: HeldControls,
    pub(super) for_view: ViewInput,
    /// Whether the view takes every control, as an editor does.
    pub(super) view_has_controls: bool,
    /// The finger that holds the mouse button down for a view that takes every control.
    drawing_finger: Option<u64>,
    couch: Couch,
}

impl LocalInput {
    pub(super) fn new(players: usize) -> Self {
        Self { couch: Couch::new(players), ..Self::default() }
    }

    /// Gives a finger to the touch controls if it is on one, and otherwise turns it into the mouse.
    /// `is_steering` is whether the controls go to the game or its view.
    pub(super) fn route_fingers(
        &mut self,
        event: WindowEvent,
        is_steering: bool,
        window: &mut Window,
    ) -> Vec<WindowEvent> {
        let WindowEvent::Finger(finger) = event else { return vec![event] };
        if let Some(events) = self.draw_with(finger, is_steering, window) {
            return events;
        }
        if is_steering && !self.view_has_controls && self.held.touch.take(finger) {
            return Vec::new();
        }
        window.fingers_to_mouse(vec![event])
    }

    /// For a view that takes the controls, one finger at a time is the mouse with its button held.
    /// A finger that lands on a widget is left to tap it.
    fn draw_with(
        &mut self,
        finger: Finger,
        is_steering: bool,
        window: &mut Window,
    ) -> Option<Vec<WindowEvent>> {
        let is_free = self.drawing_finger.is_none() && self.view_has_controls && is_steering;
        let is_landing = is_free && finger.phase == TouchPhase::Started;
        if !is_landing && self.drawing_finger != Some(finger.id) {
            return self.drawing_finger.map(|_| Vec::new());
        }
        window.hud.pointer = finger.at;
        if is_landing && window.ui().is_pointed_at() {
            return None;
        }
        let is_down = matches!(finger.phase, TouchPhase::Started | TouchPhase::Moved);
        self.drawing_finger = is_down.then_some(finger.id);
        let has_changed = finger.phase != TouchPhase::Moved;
        Some(Vec::from_iter(has_changed.then_some(WindowEvent::Mouse(MouseButton::Left, is_down))))
    }

    /// Takes an event that the window itself has no use for.
    pub(super) fn take(&mut self, event: WindowEvent, session: &mut Session, window: &Window) {
        if self.view_has_controls {
            self.for_view.offer(event, |_| false);
            return;
        }
        // A key that goes down while connecting is still held afterward.
        let mapping = window.mapping(&session.rules().unwrap_or(window.program.games[0]));
        if let (WindowEvent::KeyDown(_, false), Some((key, _))) = (event, event.control())
            && self.couch.take_key(key, session, mapping, &window.preferences.value)
        {
            return;
        }
        let players = keyboards(session);
        self.held.apply(event, mapping, players);
        self.for_view.offer(event, |control| mapping.uses(control, players));
    }

    /// Gives the session each player's input, which is nothing unless `is_steering`.
    pub(super) fn send(&mut self, session: &mut Session, is_steering: bool, window: &Window) {
        let Some(rules) = session.rules() else { return };
        let mapping = window.mapping(&rules);
        let players = keyboards(session);
        if !is_steering {
            self.for_view.release();
        }
        let is_steering = is_steering && !self.view_has_controls;
        if !is_steering {
            self.held.release(mapping);
        }
        self.held.pointer = window.camera.to_world(window.hud.pointer);
        if window.hud.is_touch && players > 0 {
            let screen = [screen_width(), screen_height()];
            self.held.touch.arrange(mapping.layout, mapping.scheme, screen);
        }
        let pads = window.devices.pads();
        if is_steering {
            self.couch.follow(pads, session, &window.preferences.value, window.time);
        }
        let places = couch::places(session);
        for place in 0..session.players().len() {
            let pad = self.couch.pad_of(place, pads.len()).and_then(|at| pads.get(at).copied());
            let input = match is_steering && places.contains(&place) {
                true => self.held.input([place, players], mapping, pad.unwrap_or_default()),
                false => Input::default(),
            };
            session.set_input(place, input);
            let can_leave = window.program.has_couch && places.len() > 1;
            if self.couch.is_leaving(place, input, mapping, window.time) && can_leave {
                session.command(Command::Rise(place as u8));
            }
        }
    }
}

/// How many sets of keys are in use, counting any between.
fn keyboards(session: &Session) -> usize {
    couch::places(session).last().map_or(0, |last| last + 1)
}
