//! The dedicated server.

use std::process::ExitCode;

use ledgehop_core::Rules;
use ledgehop_game::{Asteroids, Platformer};

fn main() -> ExitCode {
    ledgehop_net::serve(&[Rules::of::<Platformer>(), Rules::of::<Asteroids>()])
}
