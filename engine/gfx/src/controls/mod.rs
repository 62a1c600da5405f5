//! From keys, the mouse, gamepads and fingers to each local player's input.

mod bindings;
mod events;
mod gestures;
mod touch;

use std::collections::HashSet;

pub(crate) use bindings::{Bindings, Key};
pub(crate) use events::{WindowEvent, WindowEvents, edit};
pub(crate) use gestures::Gestures;
use ledgehop_core::physics::TILE;
use ledgehop_core::{Axis, Button, Input, Layout};
use macroquad::input::{KeyCode, MouseButton};
pub(crate) use touch::{Part, TouchControls};

use crate::platform::Pad;

/// A stick counts as the direction pad beyond this.
const STICK_PRESS: f32 = 0.45;

/// What is held down for the game, as opposed to for a menu or the chat.
#[derive(Default)]
pub(crate) struct Held {
    keys: HashSet<KeyCode>,
    clicks: HashSet<MouseButton>,
    /// The mouse points from when it moves until a key steers.
    pointing: bool,
    pub(crate) pads: Vec<Pad>,
    pub(crate) touch: TouchControls,
    /// The mouse's place in the world, in tiles.
    pub(crate) pointer: [f32; 2],
}

impl Held {
    pub(crate) fn apply(&mut self, event: WindowEvent) {
        match event {
            WindowEvent::KeyDown(key, _) => {
                self.keys.insert(key);
                self.pointing &=
                    ![KeyCode::Left, KeyCode::Right, KeyCode::A, KeyCode::D].contains(&key);
            }
            WindowEvent::KeyUp(key) => self.keys.retain(|held| *held != key),
            WindowEvent::Mouse(button, true) => {
                self.clicks.insert(button);
            }
            WindowEvent::Mouse(button, false) => self.clicks.retain(|held| *held != button),
            WindowEvent::MouseMoved => self.pointing = true,
            WindowEvent::FocusLost => self.release(),
            WindowEvent::PointerGone => self.pointing = false,
            _ => {}
        }
    }

    pub(crate) fn release(&mut self) {
        *self = Self::default();
    }

    /// The input of `player`, one of `players` at this machine.
    pub(crate) fn input(
        &self,
        player: usize,
        players: usize,
        layout: &Layout,
        bindings: &Bindings,
    ) -> Input {
        let mut input = Input::default();
        let mut press = |button: Option<Button>, down: bool| {
            if down && let Some(button) = button {
                input = input.with(button, true);
            }
        };
        // A lone player may use the second player's keys too.
        let key_sets: &[usize] = if players == 1 { &[player, 1] } else { &[player] };
        for &key_set in key_sets {
            for (button, key) in (0..).zip(bindings.keys(key_set, &layout.buttons)) {
                press(Some(Button(button)), key.is_some_and(|Key(code)| self.keys.contains(&code)));
            }
        }
        let arrows = ["left", "right", "up", "down"].map(|name| layout.find_button(name));
        let extras = (0..layout.buttons.len() as u8)
            .map(|button| Some(Button(button)))
            .filter(|button| !arrows.contains(button));
        let ordered = Vec::from_iter(arrows.into_iter().chain(extras));
        let action = ordered.get(arrows.len()).copied().flatten();
        if player == 0 && layout.pointer != ledgehop_core::Pointer::None {
            press(action, self.clicks.contains(&MouseButton::Left));
            press(arrows[2], self.clicks.contains(&MouseButton::Right));
        }
        // Gamepads go to the last players, which leaves the keyboard to the first.
        let owner = |pad: usize| (players.saturating_sub(self.pads.len()) + pad).min(players - 1);
        let pad = self
            .pads
            .iter()
            .enumerate()
            .filter(|&(at, _)| owner(at) == player)
            .map(|(_, pad)| pad)
            .next();
        if let Some(pad) = pad {
            for (&button, down) in ordered.iter().zip(pad.buttons) {
                press(button, down);
            }
            // Up may be jump, which a stick held a little high should not set off.
            let leans = [-pad.axes[0], pad.axes[0], -pad.axes[1] / 2.0, pad.axes[1] / 1.5];
            let taken = layout.axes.len().min(2) * 2;
            for (&button, lean) in arrows.iter().zip(leans).skip(taken) {
                press(button, lean > STICK_PRESS);
            }
            press(arrows[2], action.is_none() && pad.buttons[4]);
            input = (0..)
                .zip(pad.axes)
                .fold(input, |input, (axis, lean)| input.with_axis(Axis(axis), lean));
        }
        if player == 0 {
            input = self.touch.add_to(input, layout);
        }
        input.with_pointer(
            self.pointing.then(|| self.pointer.map(|tiles| (tiles * TILE as f32) as i32)),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn buttons(held: &Held, player: usize, players: usize, bindings: &Bindings) -> Vec<u8> {
        let input = held.input(player, players, &Layout::arrows().button("jump"), bindings);
        (0..5).filter(|&button| input.held(Button(button))).collect()
    }

    #[test]
    fn each_player_has_their_own_keys_and_the_last_get_the_gamepads() {
        let mut held = Held::default();
        let mut bindings = Bindings::default();
        for key in [KeyCode::Right, KeyCode::W, KeyCode::Space] {
            held.apply(WindowEvent::KeyDown(key, false));
        }
        held.pads = vec![Pad { axes: [-0.9, -0.6, 0.0, 0.0], ..Pad::default() }];
        assert_eq!(
            [0, 1, 2].map(|player| buttons(&held, player, 3, &bindings)),
            [vec![1, 4], vec![2], vec![0]]
        );
        bindings.bind(1, "jump", KeyCode::Space);
        assert_eq!(
            [0, 1].map(|player| buttons(&held, player, 3, &bindings)),
            [vec![1], vec![2, 4]]
        );
    }

    #[test]
    fn losing_focus_lets_go_of_everything() {
        let mut held = Held::default();
        held.apply(WindowEvent::KeyDown(KeyCode::Right, false));
        assert_eq!(buttons(&held, 0, 1, &Bindings::default()), [1]);
        held.apply(WindowEvent::FocusLost);
        assert_eq!(buttons(&held, 0, 1, &Bindings::default()), [0u8; 0]);
    }
}
