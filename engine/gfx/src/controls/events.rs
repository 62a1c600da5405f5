//! The window's events, in the order that they happened.

use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::input::{KeyCode, MouseButton};
use macroquad::miniquad::{EventHandler, KeyMods, TouchPhase};

use super::control::{Control, ControlSource};
use crate::devices::{Keyboard, Keystroke};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Finger {
    pub(crate) id: u64,
    pub(crate) phase: TouchPhase,
    /// Where the finger is, in screen units.
    pub(crate) at: [f32; 2],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum WindowEvent {
    /// A key went down or, if the flag is set, is repeating.
    KeyDown(KeyCode, bool),
    KeyUp(KeyCode),
    Typed(char),
    Paste,
    /// A touch screen's keyboard is about to type its whole text again.
    Cleared,
    MouseMoved,
    Mouse(MouseButton, bool),
    /// Positive is up.
    Wheel(f32),
    Finger(Finger),
    /// A finger has moved this far down the screen.
    Dragged(f32),
    /// The finger that stood in for the mouse has lifted.
    PointerGone,
    /// Part of a gamepad went down or came up.
    Pad(Control, bool),
    /// A gamepad's button for being ready.
    Ready,
    FocusLost,
    FocusGained,
}

impl WindowEvent {
    /// Whether it shows that someone is at the machine. A mouse can move by itself.
    pub(crate) fn is_deliberate(self) -> bool {
        !matches!(
            self,
            Self::MouseMoved | Self::FocusLost | Self::FocusGained | Self::KeyDown(_, true)
        )
    }

    /// The control that it is about, and whether that went down.
    pub(crate) fn control(self) -> Option<(Control, bool)> {
        match self {
            Self::KeyDown(key, _) => Some((Control::of(ControlSource::Key(key))?, true)),
            Self::KeyUp(key) => Some((Control::of(ControlSource::Key(key))?, false)),
            Self::Mouse(button, is_down) => {
                Some((Control::of(ControlSource::Mouse(button))?, is_down))
            }
            Self::Pad(control, is_down) => Some((control, is_down)),
            _ => None,
        }
    }
}

pub(crate) struct WindowEvents {
    subscriber: usize,
    events: Vec<WindowEvent>,
    /// On X11, a keyboard that is read in place of miniquad's keys.
    keyboard: Option<Keyboard>,
}

impl WindowEvents {
    pub(crate) fn new(keyboard: Option<Keyboard>) -> Self {
        macroquad::input::simulate_mouse_with_touch(false);
        let is_behind = keyboard.as_ref().is_some_and(Keyboard::goes_elsewhere);
        let events = Vec::from_iter(is_behind.then_some(WindowEvent::FocusLost));
        Self { subscriber: register_input_subscriber(), events, keyboard }
    }

    pub(crate) fn take(&mut self) -> Vec<WindowEvent> {
        repeat_all_miniquad_input(self, self.subscriber);
        self.read_keyboard(None);
        let (_, turn) = macroquad::input::mouse_wheel();
        if turn != 0.0 {
            self.events.push(WindowEvent::Wheel(turn));
        }
        std::mem::take(&mut self.events)
    }

    /// Takes the keyboard's strokes, or with no keyboard the one that miniquad reports.
    fn read_keyboard(&mut self, reported: Option<Keystroke>) {
        let strokes =
            self.keyboard.as_mut().map_or_else(|| Vec::from_iter(reported), Keyboard::poll);
        for stroke in strokes {
            match stroke {
                Keystroke::Down(KeyCode::KpEnter, repeat) => {
                    self.events.push(WindowEvent::KeyDown(KeyCode::Enter, repeat));
                }
                Keystroke::Down(key, repeat) => self.events.push(WindowEvent::KeyDown(key, repeat)),
                Keystroke::Up(key) => self.events.push(WindowEvent::KeyUp(key)),
                Keystroke::Typed(character, modifiers)
                    if is_text(character) && !is_shortcut(modifiers) =>
                {
                    self.events.push(WindowEvent::Typed(character));
                }
                Keystroke::PasteKey(modifiers) if is_shortcut(modifiers) => {
                    self.events.push(WindowEvent::Paste);
                }
                Keystroke::Typed(..) | Keystroke::PasteKey(_) => {}
            }
        }
    }
}

/// macOS reports arrows and function keys as characters for private use.
fn is_text(character: char) -> bool {
    !character.is_control() && !('\u{E000}'..='\u{F8FF}').contains(&character)
}

/// AltGr, which types letters, comes as Ctrl and Alt on Windows.
fn is_shortcut(modifiers: KeyMods) -> bool {
    (modifiers.ctrl && !modifiers.alt) || modifiers.logo
}

impl EventHandler for WindowEvents {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, key: KeyCode, modifiers: KeyMods, repeat: bool) {
        self.read_keyboard(Some(Keystroke::Down(key, repeat)));
        if key == KeyCode::V {
            self.read_keyboard(Some(Keystroke::PasteKey(modifiers)));
        }
    }

    fn key_up_event(&mut self, key: KeyCode, _: KeyMods) {
        self.read_keyboard(Some(Keystroke::Up(key)));
    }

    fn char_event(&mut self, character: char, modifiers: KeyMods, _: bool) {
        self.read_keyboard(Some(Keystroke::Typed(character, modifiers)));
    }

    fn mouse_motion_event(&mut self, _: f32, _: f32) {
        self.events.push(WindowEvent::MouseMoved);
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, _: f32, _: f32) {
        self.events.push(WindowEvent::Mouse(button, true));
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, _: f32, _: f32) {
        self.events.push(WindowEvent::Mouse(button, false));
    }

    fn touch_event(&mut self, phase: TouchPhase, id: u64, x: f32, y: f32) {
        let at = [x, y].map(|pixels| pixels / macroquad::window::screen_dpi_scale());
        self.events.push(WindowEvent::Finger(Finger { id, phase, at }));
    }

    fn window_minimized_event(&mut self) {
        self.events.push(WindowEvent::FocusLost);
    }

    fn window_restored_event(&mut self) {
        self.events.push(WindowEvent::FocusGained);
    }
}

/// Applies typing to `text`, which holds at most `most` characters.
pub(crate) fn edit(text: &mut String, event: WindowEvent, most: usize) {
    let added = match event {
        WindowEvent::Typed(character) => character.into(),
        WindowEvent::Paste => crate::devices::paste().unwrap_or_default(),
        WindowEvent::KeyDown(KeyCode::Backspace, _) => {
            text.pop();
            return;
        }
        WindowEvent::Cleared => return text.clear(),
        _ => return,
    };
    let space = most.saturating_sub(text.chars().count());
    text.extend(added.chars().filter(|character| !character.is_control()).take(space));
}
