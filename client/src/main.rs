//! The game: a view for each set of rules, in the engine's window.

mod asteroids;
mod clock;
mod effects;
mod files;
mod platformer;

use std::process::ExitCode;

use files::{TITLE, art};
use ledgehop_gfx::App;

fn main() -> ExitCode {
    #[cfg(target_family = "wasm")]
    let sounds = ledgehop_assets::small_sounds();
    #[cfg(not(target_family = "wasm"))]
    let sounds = ledgehop_assets::sounds();
    App::new::<platformer::PlatformerView>(TITLE)
        .with::<asteroids::AsteroidsView>()
        .logo(art("logo"))
        .sounds(sounds)
        .run()
}
