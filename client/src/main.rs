//! The game: a view for each set of rules, in the engine's window.

mod asteroids;
mod effects;
mod platformer;

use std::process::ExitCode;

use ledgehop_core::{TICKS_PER_SECOND, Tick};
use ledgehop_gfx::App;

/// The name of the window, and of the config and cache folders.
const TITLE: &str = "Ledgehop";

fn art(name: &str) -> &'static [u8] {
    ledgehop_assets::file(format!("art/{name}.png").as_ref()).unwrap_or_default()
}

/// Minutes and seconds, with hundredths if `exact`.
fn clock(ticks: Tick, exact: bool) -> String {
    let (seconds, hundredths) =
        (ticks / TICKS_PER_SECOND, ticks % TICKS_PER_SECOND * 100 / TICKS_PER_SECOND);
    let whole = format!("{}:{:02}", seconds / 60, seconds % 60);
    if exact { format!("{whole}.{hundredths:02}") } else { whole }
}

fn main() -> ExitCode {
    App::new::<platformer::PlatformerView>(TITLE)
        .with::<asteroids::AsteroidsView>()
        .logo(art("logo"))
        .sounds(ledgehop_assets::sounds())
        .run()
}
