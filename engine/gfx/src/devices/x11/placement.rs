//! Where a window is on the screen. miniquad gives only its place within the window manager's frame.

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, Window};

/// The size of the screen in pixels, or of a small one if there is no display.
pub(crate) fn screen_size() -> [u32; 2] {
    x11rb::connect(None).map_or([1280, 720], |(connection, screen)| {
        let screen = &connection.setup().roots[screen];
        [screen.width_in_pixels, screen.height_in_pixels].map(u32::from)
    })
}

/// The left and top of the window's content, which is what miniquad's request to move it names.
pub(crate) fn corner(window: Option<Window>) -> Option<[u32; 2]> {
    let (connection, screen) = x11rb::connect(None).ok()?;
    let root = connection.setup().roots[screen].root;
    let at = connection.translate_coordinates(window?, root, 0, 0).ok()?.reply().ok()?;
    Some([at.dst_x, at.dst_y].map(|at| u32::try_from(at).unwrap_or(0)))
}
