//! The game: a view for each set of rules, in the engine's window.

#![windows_subsystem = "windows"]

mod asteroids;
mod burrow;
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
    App::new::<platformer::PlatformerView>(TITLE)
        .with::<asteroids::AsteroidsView>()
        .with::<burrow::BurrowView>()
        .version(env!("CARGO_PKG_VERSION"))
        .icon(include_bytes!("../icon.png"))
        .logo(art("logo"))
        .cards(cards::cards())
        .featured_mode("party")
        .couch()
        .importer(MY_LEVELS, |file| library::import(file, &Library::open()))
        .generated_sounds(ledgehop_assets::SAMPLE_RATE, ledgehop_assets::sounds())
        .run()
}
