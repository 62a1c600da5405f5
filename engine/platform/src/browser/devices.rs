//! Gamepads, the screen, and text that goes in and out.

use super::offered;
use crate::typing::Typing;

#[link(wasm_import_module = "ledgehop")]
unsafe extern "C" {
    safe fn devices_gamepads() -> i32;
    fn keyboard_open(text: *const u8, length: usize, most: usize, is_secret: bool);
    safe fn keyboard_poll() -> i32;
    safe fn screen_languages() -> i32;
    fn text_copy(text: *const u8, length: usize) -> bool;
    fn text_share(link: *const u8, length: usize);

    /// Says whether keys are for a text field, so that an input method can compose what is typed.
    #[link_name = "keyboard_compose"]
    pub safe fn allow_composing(is_allowed: bool);

    /// Makes a phone vibrate.
    #[link_name = "devices_vibrate"]
    pub safe fn vibrate(milliseconds: u32);

    /// Whether the browser has a sheet for [`share`].
    #[link_name = "text_can_share"]
    pub safe fn can_share() -> bool;

    /// Whether the page may take the whole screen.
    #[link_name = "screen_can_fill"]
    pub safe fn can_fill_screen() -> bool;

    /// Takes the whole screen, or gives it back.
    #[link_name = "screen_toggle_full"]
    pub safe fn toggle_full_screen();

    /// Whether the system is set to reduce motion.
    #[link_name = "screen_prefers_less_motion"]
    pub safe fn prefers_less_motion() -> bool;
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

/// The next thing that has been typed in the box that [`open_keyboard`] shows.
pub fn poll_keyboard() -> Option<Typing> {
    let report = offered::text(keyboard_poll())?;
    Some(match report.split_at_checked(1)? {
        ("=", text) => Typing::Replaced(text.into()),
        _ => Typing::Entered,
    })
}

/// Copies `text`. If the browser refuses, this gives false, and the page shows a box to copy it from.
pub fn copy(text: &str) -> bool {
    // SAFETY: the page only reads the text, during the call.
    unsafe { text_copy(text.as_ptr(), text.len()) }
}

/// Opens the system's sheet for sending a link.
pub fn share(link: &str) {
    // SAFETY: the page only reads the link, during the call.
    unsafe { text_share(link.as_ptr(), link.len()) }
}

/// The browser's languages, the most wanted first.
pub fn languages() -> Vec<String> {
    let joined = offered::text(screen_languages()).unwrap_or_default();
    joined.split_whitespace().map(String::from).collect()
}
