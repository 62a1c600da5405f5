//! Turns what the players at this machine hold into the session's input, and leaves the rest to the
//! view.

use ledgehop_core::{Command, Input, Session};

use macroquad::miniquad::TouchPhase;

use super::couch::{self, Couch};
use super::window::Window;
use crate::controls::{DrawingFingers, HeldControls, ViewInput, WindowEvent};

#[derive(Default)]
pub(super) struct LocalInput {
    pub(super) held: HeldControls,
    pub(super) for_view: ViewInput,
    /// Whether the view takes every control, as an editor does.
    pub(super) view_has_controls: bool,
    drawing: DrawingFingers,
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
        let is_landing =
            finger.phase == TouchPhase::Started && self.view_has_controls && is_steering;
        if self.drawing.is_down() || is_landing && is_on_the_world(finger.at, window) {
            return self.drawing.read(finger, &mut window.hud.pointer);
        }
        if is_steering && !self.view_has_controls && self.held.touch.take(finger) {
            return Vec::new();
        }
        window.fingers_to_mouse(vec![event])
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
        self.held.touch.arrange(mapping.layout, mapping.scheme, window.hud.layout.thumbs);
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

/// A finger that lands on a widget is left to tap it.
fn is_on_the_world(point: [f32; 2], window: &mut Window) -> bool {
    window.hud.pointer = point;
    !window.ui().is_pointed_at()
}

/// How many sets of keys are in use, counting any between.
fn keyboards(session: &Session) -> usize {
    couch::places(session).last().map_or(0, |last| last + 1)
}
