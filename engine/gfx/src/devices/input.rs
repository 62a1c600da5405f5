//! What devices report, on either platform.

use macroquad::miniquad::{KeyCode, KeyMods};

/// One gamepad as it is now.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pad {
    /// A bit for each that is down, numbered as on the web's standard gamepad.
    pub(crate) buttons: u32,
    /// Each stick's x and y, with y pointing down.
    pub(crate) axes: [f32; 4],
    pub(crate) triggers: [f32; 2],
}

impl Pad {
    pub(crate) fn is_down(&self, button: u32) -> bool {
        self.buttons >> button & 1 == 1
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Keystroke {
    /// A key went down. The flag is set if it is repeating.
    Down(KeyCode, bool),
    Up(KeyCode),
    Typed(char, KeyMods),
    /// The key that pastes as a shortcut went down.
    PasteKey(KeyMods),
}

/// How a sound is played.
#[derive(Clone, Copy)]
pub(crate) struct Tone {
    pub(crate) volume: f32,
    /// From -1 on the left to 1 on the right.
    pub(crate) pan: f32,
    /// How many times as fast.
    pub(crate) pitch: f32,
}

impl Tone {
    pub(crate) const PLAIN: Self = Self { volume: 1.0, pan: 0.0, pitch: 1.0 };
}
