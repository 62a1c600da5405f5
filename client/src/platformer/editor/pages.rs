//! What the menus' pages of levels share.

use ledgehop_core::Command;
use ledgehop_game::sketch::Sketch;
use ledgehop_gfx::{Menu, Screen};

use crate::library;

pub(super) const SAVED_LEVEL: Screen = Screen::Own("Level");
pub(super) const THIS_LEVEL: Screen = Screen::Own("This level");
pub(super) const BUILDERS: Screen = Screen::Own("Who may build");
pub(super) const WAYS_TO_PLAY: Screen = Screen::Own("Play it");

const MODES: [(&str, &str); 7] = [
    ("race", "Race"),
    ("brawl", "Brawl"),
    ("tag", "Tag"),
    ("traps", "Traps"),
    ("party", "Party"),
    ("coop", "Co-op"),
    ("free", "Free play"),
];

pub(super) fn bring(mode: &str, sketch: &Sketch, menu: &mut Menu) {
    menu.lead(Command::Bring(mode.into(), sketch.name().into(), sketch.to_bytes()));
}

pub(super) fn offer_modes(sketch: &Sketch, menu: &mut Menu) {
    for (mode, label) in MODES {
        if menu.button(label) {
            bring(mode, sketch, menu);
        }
    }
}

pub(super) fn offer_download(sketch: &Sketch, menu: &mut Menu) {
    if ledgehop_platform::IS_BROWSER
        && menu.button("Download it")
        && let Err(error) = library::download(sketch)
    {
        tracing::warn!("the level was not downloaded: {error}");
    }
}
