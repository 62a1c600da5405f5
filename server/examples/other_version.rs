//! The platformer under another version number, to test what each side of a mismatch is told.
//!
//! `other_version join ADDRESS` prints why it is refused. With any other arguments it is a server.

use std::process::ExitCode;

use ledgehop_core::{
    Config, Content, Frame, Game, Layout, LoadError, Mode, Rules, Signals, Status,
};
use ledgehop_game::Platformer;
use ledgehop_net::{Client, ClientSettings};

struct OtherVersion(Platformer);

impl Game for OtherVersion {
    type State = <Platformer as Game>::State;
    type Signal = <Platformer as Game>::Signal;

    const NAME: &'static str = Platformer::NAME;
    const VERSION: u32 = Platformer::VERSION + 1;
    const MODES: &'static [Mode] = Platformer::MODES;

    fn controls() -> Layout {
        Platformer::controls()
    }

    fn read_level(name: &str) -> Result<Content, LoadError> {
        Platformer::read_level(name)
    }

    fn load(config: &Config) -> Result<Self, LoadError> {
        Platformer::load(config).map(Self)
    }

    fn start(&self, seed: u64) -> Self::State {
        self.0.start(seed)
    }

    fn step(&self, state: &mut Self::State, frame: &Frame, signals: &mut Signals<Self::Signal>) {
        self.0.step(state, frame, signals);
    }
}

fn print_refusal(address: &str, games: &[Rules]) -> Result<(), LoadError> {
    let mut client = Client::connect(address, games, ClientSettings::default())?;
    loop {
        client.wait_for_work();
        client.update();
        match client.status() {
            Status::Closed(refusal) => {
                println!("{}: {refusal}", refusal.code);
                return Ok(());
            }
            Status::Playing => return Err("the server let this client play".into()),
            _ => {}
        }
    }
}

fn main() -> Result<ExitCode, LoadError> {
    let games = [Rules::of::<OtherVersion>()];
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.as_slice() {
        [command, address] if command == "join" => {
            print_refusal(address, &games)?;
            Ok(ExitCode::SUCCESS)
        }
        _ => Ok(ledgehop_net::serve(&games)),
    }
}
