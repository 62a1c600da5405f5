//! Where the game's pictures come from, and what its folders are called.

/// The name of the window, and of the config and cache folders.
pub(crate) const TITLE: &str = "Ledgehop";

pub(crate) fn art(name: &str) -> &'static [u8] {
    ledgehop_assets::file(format!("art/{name}.png").as_ref()).unwrap_or_default()
}
