//! The game: a view for each set of rules, in the engine's window.

#![windows_subsystem = "windows"]

mod asteroids;
mod cards;
mod clock;
mod files;
mod library;
mod platformer;
mod puffs;

use std::process::ExitCode;

use files::{TITLE, art};
use ledgehop_gfx::App;
use library::{Library, MY_LEVELS};

fn main() -> ExitCode {
    #[cfg(target_family = "wasm")]
    let sounds = ledgehop_assets::small_sounds();
    #[cfg(not(target_family = "wasm"))]
    let sounds = ledgehop_assets::sounds();
    App::new::<platformer::PlatformerView>(TITLE)
        .with::<asteroids::AsteroidsView>()
        .version(env!("CARGO_PKG_VERSION"))
        .icon(include_bytes!("../icon.png"))
        .logo(art("logo"))
        .cards(cards::cards())
        .featured_mode("party")
        .couch()
        .importer(MY_LEVELS, |file| library::import(file, &Library::open()))
        .sounds(sounds)
        .run()
}
