//! The game: a view for each set of rules, in the engine's window.

#![windows_subsystem = "windows"]

mod asteroids;
mod bodies;
mod burrow;
mod captions;
mod cards;
mod clock;
mod files;
mod languages;
mod library;
mod platformer;
mod puffs;

use std::process::ExitCode;

use files::{TITLE, art};
use ledgehop_game::platformer::options::TEAM;
use ledgehop_gfx::{App, Theme};
use library::{Library, MY_LEVELS};

fn main() -> ExitCode {
    let mut theme = Theme::default();
    theme.team = Some(TEAM);
    theme.is_responsive = true;
    let app = App::new::<platformer::PlatformerView>(TITLE);
    languages::FILES
        .into_iter()
        .fold(app, |app, (code, file)| app.language(code, file))
        .theme(theme)
        .captions(captions::CAPTIONS)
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
