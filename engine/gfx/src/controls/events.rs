//! The window's events, in the order that they happened.

use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::input::{KeyCode, MouseButton};
use macroquad::miniquad::{EventHandler, KeyMods};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum WindowEvent {
    /// A key went down or, if the flag is set, is repeating.
    KeyDown(KeyCode, bool),
    KeyUp(KeyCode),
    Typed(char),
    Paste,
    MouseMoved,
    Mouse(MouseButton, bool),
    /// Positive is up.
    Wheel(f32),
    FocusLost,
}

pub(crate) struct WindowEvents {
    subscriber: usize,
    events: Vec<WindowEvent>,
}

impl WindowEvents {
    pub(crate) fn new() -> Self {
        Self { subscriber: register_input_subscriber(), events: Vec::new() }
    }

    pub(crate) fn take(&mut self) -> Vec<WindowEvent> {
        repeat_all_miniquad_input(self, self.subscriber);
        let (_, turn) = macroquad::input::mouse_wheel();
        if turn != 0.0 {
            self.events.push(WindowEvent::Wheel(turn));
        }
        std::mem::take(&mut self.events)
    }
}

/// AltGr, which types letters, comes as Ctrl and Alt on Windows.
fn is_shortcut(modifiers: KeyMods) -> bool {
    (modifiers.ctrl && !modifiers.alt) || modifiers.logo
}

impl EventHandler for WindowEvents {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, key: KeyCode, modifiers: KeyMods, repeat: bool) {
        self.events.push(WindowEvent::KeyDown(
            if key == KeyCode::KpEnter { KeyCode::Enter } else { key },
            repeat,
        ));
        if key == KeyCode::V && is_shortcut(modifiers) {
            self.events.push(WindowEvent::Paste);
        }
    }

    fn key_up_event(&mut self, key: KeyCode, _: KeyMods) {
        self.events.push(WindowEvent::KeyUp(key));
    }

    fn char_event(&mut self, character: char, modifiers: KeyMods, _: bool) {
        // macOS reports arrows and function keys as characters for private use.
        let is_text = !character.is_control() && !('\u{E000}'..='\u{F8FF}').contains(&character);
        if is_text && !is_shortcut(modifiers) {
            self.events.push(WindowEvent::Typed(character));
        }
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

    fn window_minimized_event(&mut self) {
        self.events.push(WindowEvent::FocusLost);
    }
}

/// Applies typing to `text`, which holds at most `most` characters.
pub(crate) fn edit(text: &mut String, event: WindowEvent, most: usize) {
    let added = match event {
        WindowEvent::Typed(character) => character.into(),
        WindowEvent::Paste => macroquad::miniquad::window::clipboard_get().unwrap_or_default(),
        WindowEvent::KeyDown(KeyCode::Backspace, _) => {
            text.pop();
            return;
        }
        _ => return,
    };
    let space = most.saturating_sub(text.chars().count());
    text.extend(added.chars().filter(|character| !character.is_control()).take(space));
}
