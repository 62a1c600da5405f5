//! The server, with one more game whose rules go wrong when a player presses up.

use std::process::ExitCode;
use std::time::Duration;

use ledgehop_core::{Button, Config, Frame, Game, LoadError, Mode, Rules, Signals};
use ledgehop_game::Platformer;

struct Fragile {
    mode: String,
}

impl Game for Fragile {
    type State = ();
    type Signal = ();

    const NAME: &'static str = "fragile";
    const MODES: &'static [Mode] = &[Mode::free("panics", &[]), Mode::free("hangs", &[])];

    fn load(config: &Config) -> Result<Self, LoadError> {
        Ok(Self { mode: config.mode.clone() })
    }

    fn start(&self, _: u64) {}

    fn step(&self, (): &mut (), frame: &Frame, _: &mut Signals<()>) {
        if frame.inputs.iter().any(|(_, input)| input.held(Button::UP)) {
            assert!(self.mode != "panics", "up was pressed");
            std::thread::sleep(Duration::MAX);
        }
    }
}

fn main() -> ExitCode {
    ledgehop_net::serve(&[Rules::of::<Platformer>(), Rules::of::<Fragile>()])
}
