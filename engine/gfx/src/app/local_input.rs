//! The player's hands: from what they hold to the session's input, and the rest to the view.

use ledgehop_core::{Command, Input, Session};
use macroquad::window::{screen_height, screen_width};

use super::couch::{self, Couch};
use super::window::Window;
use crate::controls::{HeldControls, Pads, ViewInput, WindowEvent};
use crate::devices::Gamepads;

pub(super) struct LocalInput {
    pub(super) held: HeldControls,
    pub(super) unused: ViewInput,
    pub(super) couch: Couch,
    /// Whether the view takes every control, and the finger that it is following.
    pub(super) view_has_controls: bool,
    pub(super) pen: Option<u64>,
    pads: Pads,
    gamepads: Gamepads,
}

impl LocalInput {
    pub(super) fn new(players: usize) -> Self {
        Self {
            couch: Couch::new(players),
            held: HeldControls::default(),
            unused: ViewInput::default(),
            view_has_controls: false,
            pen: None,
            pads: Pads::default(),
            gamepads: Gamepads::new(),
        }
    }

    /// Adds what the gamepads have done to a frame's events.
    pub(super) fn poll_pads(&mut self, has_focus: bool, events: &mut Vec<WindowEvent>) {
        self.pads.follow(self.gamepads.poll(), has_focus, events);
    }

    /// Takes an event that the window itself has no use for.
    pub(super) fn take(&mut self, event: WindowEvent, session: &mut Session, window: &Window) {
        if self.view_has_controls {
            self.unused.offer(event, |_| false);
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
        self.unused.offer(event, |control| mapping.uses(control, players));
    }

    /// Gives the session each player's input, or nothing while the hands are busy elsewhere.
    pub(super) fn send(&mut self, session: &mut Session, is_steering: bool, window: &Window) {
        let Some(rules) = session.rules() else { return };
        let mapping = window.mapping(&rules);
        let players = keyboards(session);
        if !is_steering {
            self.unused.release();
        }
        let is_steering = is_steering && !self.view_has_controls;
        if !is_steering {
            self.held.release(mapping);
        }
        self.held.pointer = window.camera.to_world(window.hud.pointer);
        if window.hud.is_touch && players > 0 {
            self.held.touch.arrange(
                mapping.layout,
                mapping.scheme,
                [screen_width(), screen_height()],
            );
        }
        let pads = &self.pads.states;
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
