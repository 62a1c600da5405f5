//! The window's events, in the order that they happened.

use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::input::{KeyCode, MouseButton};
use macroquad::miniquad::{EventHandler, KeyMods};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Event {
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

pub(crate) struct Events {
    subscriber: usize,
    events: Vec<Event>,
}

impl Events {
    pub(crate) fn new() -> Self {
        Self { subscriber: register_input_subscriber(), events: Vec::new() }
    }

    pub(crate) fn take(&mut self) -> Vec<Event> {
        repeat_all_miniquad_input(self, self.subscriber);
        self.events.extend(
            Some(macroquad::input::mouse_wheel().1).filter(|&turn| turn != 0.0).map(Event::Wheel),
        );
        std::mem::take(&mut self.events)
    }
}

/// AltGr, which types letters, comes as Ctrl and Alt on Windows.
fn is_shortcut(modifiers: KeyMods) -> bool {
    (modifiers.ctrl && !modifiers.alt) || modifiers.logo
}

impl EventHandler for Events {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, key: KeyCode, modifiers: KeyMods, repeat: bool) {
        self.events.push(Event::KeyDown(
            if key == KeyCode::KpEnter { KeyCode::Enter } else { key },
            repeat,
        ));
        self.events.extend((key == KeyCode::V && is_shortcut(modifiers)).then_some(Event::Paste));
    }

    fn key_up_event(&mut self, key: KeyCode, _: KeyMods) {
        self.events.push(Event::KeyUp(key));
    }

    fn char_event(&mut self, character: char, modifiers: KeyMods, _: bool) {
        // macOS reports arrows and function keys as characters for private use.
        let is_text = !character.is_control() && !('\u{E000}'..='\u{F8FF}').contains(&character);
        self.events.extend((is_text && !is_shortcut(modifiers)).then_some(Event::Typed(character)));
    }

    fn mouse_motion_event(&mut self, _: f32, _: f32) {
        self.events.push(Event::MouseMoved);
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, _: f32, _: f32) {
        self.events.push(Event::Mouse(button, true));
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, _: f32, _: f32) {
        self.events.push(Event::Mouse(button, false));
    }

    fn window_minimized_event(&mut self) {
        self.events.push(Event::FocusLost);
    }
}

/// Applies typing to `text`, which holds at most `most` characters.
pub(crate) fn edit(text: &mut String, event: Event, most: usize) {
    let added = match event {
        Event::Typed(character) => character.into(),
        Event::Paste => macroquad::miniquad::window::clipboard_get().unwrap_or_default(),
        Event::KeyDown(KeyCode::Backspace, _) => {
            text.pop();
            return;
        }
        _ => return,
    };
    let room = most.saturating_sub(text.chars().count());
    text.extend(added.chars().filter(|character| !character.is_control()).take(room));
}
