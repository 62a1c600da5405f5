//! The player's hands: from what they hold to the session's input, and the rest to the view.

use ledgehop_core::{Input, Session};
use macroquad::window::{screen_height, screen_width};

use super::window::Window;
use crate::controls::{Held, Pads, Unused, WindowEvent};
use crate::platform::Gamepads;

pub(super) struct Steering {
    pub(super) held: Held,
    pub(super) unused: Unused,
    pads: Pads,
    gamepads: Gamepads,
}

impl Steering {
    pub(super) fn new() -> Self {
        Self {
            held: Held::default(),
            unused: Unused::default(),
            pads: Pads::default(),
            gamepads: Gamepads::new(),
        }
    }

    /// Adds what the gamepads have done to a frame's events.
    pub(super) fn poll_pads(&mut self, has_focus: bool, events: &mut Vec<WindowEvent>) {
        self.pads.follow(self.gamepads.poll(), has_focus, events);
    }

    /// Takes an event that the window itself has no use for.
    pub(super) fn take(&mut self, event: WindowEvent, session: &Session, window: &Window) {
        // A key that goes down while connecting is still held afterward.
        let mapping = window.mapping(&session.rules().unwrap_or(window.program.games[0]));
        let players = session.players().len();
        self.held.apply(event, mapping, players);
        self.unused.offer(event, |control| mapping.uses(control, players));
    }

    /// Gives the session each player's input, or nothing while the hands are busy elsewhere.
    pub(super) fn send(&mut self, session: &mut Session, is_steering: bool, window: &Window) {
        let Some(rules) = session.rules() else { return };
        let mapping = window.mapping(&rules);
        let players = session.players().len();
        if !is_steering {
            self.held.release(mapping);
            self.unused.release();
        }
        self.held.pointer = window.camera.to_world(window.hud.pointer);
        if window.hud.is_touch && players > 0 {
            self.held.touch.arrange(
                mapping.layout,
                mapping.scheme,
                [screen_width(), screen_height()],
            );
        }
        for player in 0..players {
            let input = self.held.input([player, players], mapping, &self.pads.states);
            session.set_input(player, if is_steering { input } else { Input::default() });
        }
    }
}
