//! The clipboard. miniquad's does nothing on macOS.

/// False if `text` could not be copied.
pub(crate) fn copy(text: &str) -> bool {
    #[cfg(target_os = "macos")]
    return arboard::Clipboard::new().and_then(|mut clipboard| clipboard.set_text(text)).is_ok();
    #[cfg(not(target_os = "macos"))]
    {
        macroquad::miniquad::window::clipboard_set(text);
        true
    }
}

pub(crate) fn paste() -> Option<String> {
    #[cfg(target_os = "macos")]
    return arboard::Clipboard::new().ok()?.get_text().ok();
    #[cfg(not(target_os = "macos"))]
    macroquad::miniquad::window::clipboard_get()
}
