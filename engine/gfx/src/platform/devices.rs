//! What devices report, on either platform.

/// The sound with this name is played in a loop.
pub(super) const MUSIC: &str = "music";

/// One gamepad as it is now.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pad {
    /// The direction pad's left, right, up and down, and then the face and shoulder buttons.
    pub(crate) buttons: [bool; 10],
    /// Each stick's x and y, with y pointing down.
    pub(crate) axes: [f32; 4],
}

/// What is done on a touch screen's keyboard.
#[cfg_attr(not(target_family = "wasm"), expect(dead_code, reason = "a desktop has real keys"))]
pub(crate) enum Typing {
    Changed(String),
    Entered,
}
