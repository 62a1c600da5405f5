//! Adds what gamepads and a touch screen's keyboard do to the window's own events.

use ledgehop_platform::{Typing, page};
use macroquad::input::KeyCode;

use super::events::WindowEvent;
use super::gestures::Gestures;
use super::pads::Pads;
use crate::devices::{Gamepads, Pad};

/// On macOS, miniquad reports a window that has only been moved as one that has lost the focus.
const IS_FOCUS_KNOWN: bool = !cfg!(target_os = "macos");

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
        while let Some(typing) = page::poll_keyboard() {
            match typing {
                Typing::Entered => events.push(WindowEvent::KeyDown(KeyCode::Enter, false)),
                Typing::Replaced(text) => {
                    events.push(WindowEvent::Cleared);
                    events.extend(text.chars().map(WindowEvent::Typed));
                }
            }
        }
        self.pads.follow(self.gamepads.poll(), self.has_focus || !IS_FOCUS_KNOWN, events);
    }
}
