//! Where a window is on the screen, everywhere but on X11.

/// miniquad cannot tell, so it is taken to be the most usual one.
pub(crate) fn screen_size() -> [u32; 2] {
    [1920, 1080]
}

/// The left and top of the window, where miniquad can tell.
pub(crate) fn corner(_window: Option<u32>) -> Option<[u32; 2]> {
    #[cfg(windows)]
    return Some(macroquad::miniquad::window::get_window_position().into());
    #[cfg(not(windows))]
    None
}
