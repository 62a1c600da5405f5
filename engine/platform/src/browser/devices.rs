//! Gamepads, and a touch screen's keyboard.

use super::offered;

#[link(wasm_import_module = "ledgehop")]
unsafe extern "C" {
    safe fn devices_gamepads() -> i32;
    fn keyboard_open(text: *const u8, length: usize, most: usize, is_secret: bool);
    safe fn keyboard_poll() -> i32;
    /// Whether keys go to this page.
    #[link_name = "devices_have_focus"]
    pub safe fn have_focus() -> bool;
    /// Whether a finger is this device's main way of pointing.
    #[link_name = "devices_prefer_touch"]
    pub safe fn prefer_touch() -> bool;
    /// Hides the box that [`open_keyboard`] shows.
    #[link_name = "keyboard_close"]
    pub safe fn close_keyboard();
}

/// A gamepad, numbered as the web's standard one is.
#[derive(Clone, Copy)]
pub struct Gamepad {
    /// A bit for each button that is down.
    pub buttons: u32,
    /// Each stick's x and y, with y pointing down.
    pub axes: [f32; 4],
    /// How far the left and right triggers are pulled, from 0 to 1.
    pub triggers: [f32; 2],
}

/// The gamepads that are connected.
pub fn gamepads() -> Vec<Gamepad> {
    let bytes = offered::bytes(devices_gamepads()).unwrap_or_default();
    let numbers = Vec::from_iter(bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes));
    let read = |&[buttons, axes @ .., left, right]: &[f32; 7]| Gamepad {
        buttons: buttons as u32,
        axes,
        triggers: [left, right],
    };
    numbers.as_chunks().0.iter().map(read).collect()
}

/// Shows a box that holds `text`, to type up to `most` characters in.
pub fn open_keyboard(text: &str, most: usize, is_secret: bool) {
    // SAFETY: the page only reads the text, during the call.
    unsafe { keyboard_open(text.as_ptr(), text.len(), most, is_secret) }
}

/// The next thing that has happened in the box that [`open_keyboard`] shows: its new text, or a
/// line break if the player has finished.
pub fn poll_keyboard() -> Option<String> {
    offered::text(keyboard_poll())
}
