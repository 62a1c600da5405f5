//! The dedicated server.

use std::process::ExitCode;

use ledgehop_core::Rules;
use ledgehop_game::{Asteroids, Burrow, Platformer};

fn main() -> ExitCode {
    let games = [Rules::of::<Platformer>(), Rules::of::<Asteroids>(), Rules::of::<Burrow>()];
    ledgehop_net::serve_as("Ledgehop", env!("CARGO_PKG_VERSION"), &games)
}
