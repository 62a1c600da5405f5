//! Adds what gamepads and a touch screen's keyboard do to the window's own events.

use ledgehop_platform::page;
use macroquad::input::KeyCode;

use super::events::WindowEvent;
use super::gestures::Gestures;
use super::pads::Pads;
use crate::devices::{Gamepads, Pad};

pub(crate) struct InputDevices {
    pub(crate) gestures: Gestures,
    gamepads: Gamepads,
    pads: Pads,
    has_focus: bool,
}

impl InputDevices {
    pub(crate) fn open() -> Self {
        Self {
            gestures: Gestures::default(),
            gamepads: Gamepads::new(),
            pads: Pads::default(),
            has_focus: true,
        }
    }

    /// Each gamepad, as it was at the last poll.
    pub(crate) fn pads(&self) -> &[Pad] {
        &self.pads.states
    }

    pub(crate) fn poll(&mut self, events: &mut Vec<WindowEvent>) {
        for event in events.iter() {
            self.has_focus |= *event == WindowEvent::FocusGained;
            self.has_focus &= *event != WindowEvent::FocusLost;
        }
        while let Some(text) = page::poll_keyboard() {
            if text == "\n" {
                events.push(WindowEvent::KeyDown(KeyCode::Enter, false));
            } else {
                events.push(WindowEvent::Cleared);
                events.extend(text.chars().map(WindowEvent::Typed));
            }
        }
        self.pads.follow(self.gamepads.poll(), self.has_focus, events);
    }
}
