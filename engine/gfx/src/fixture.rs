//! A room with matches and computer players, in virtual time.

use ledgehop_core::testkit::{Peer, Simulation};
use ledgehop_core::{
    Config, Event, Frame, Game, Input, Link, LoadError, Mode, Pilot, PlayerId, Profile,
    RoomSettings, Scene, Signals, Tick,
};

use crate::{Canvas, View};

/// A game whose state is only who has a seat, the newest first.
pub(crate) struct Chairs;

struct Sitter;

impl Pilot<Chairs> for Sitter {
    fn steer(&mut self, _: &Chairs, _: &Vec<PlayerId>, _: Tick, _: PlayerId) -> Input {
        Input::default()
    }
}

impl Game for Chairs {
    type State = Vec<PlayerId>;
    type Signal = ();

    const NAME: &'static str = "chairs";
    const MODES: &'static [Mode] = &[Mode::matches("sitting", &[])];

    fn load(_: &Config) -> Result<Self, LoadError> {
        Ok(Self)
    }

    fn start(&self, _: u64) -> Vec<PlayerId> {
        Vec::new()
    }

    fn step(&self, seated: &mut Vec<PlayerId>, frame: &Frame, _: &mut Signals<()>) {
        for event in &frame.events {
            match *event {
                Event::Join { player, .. } => seated.insert(0, player),
                Event::Leave { player } => seated.retain(|other| *other != player),
                _ => {}
            }
        }
    }

    fn pilot(&self, _: u64) -> Option<Box<dyn Pilot<Self>>> {
        Some(Box::new(Sitter))
    }
}

impl View for Chairs {
    type Game = Self;

    fn new() -> Self {
        Self
    }

    fn draw(&mut self, _: &Scene<Self>, _: &mut Canvas) {}
}

/// An empty room with three seats.
pub(crate) fn room(computers: usize) -> Simulation<Chairs> {
    let mut settings = RoomSettings::default();
    settings.max_players = Some(3);
    settings.computers = computers;
    Simulation::new(1, settings)
}

pub(crate) fn join(sim: &mut Simulation<Chairs>, name: &str, avatar: u8) -> Peer {
    let mut profile = Profile::new(name);
    profile.avatar = avatar;
    sim.join(profile, Link::default()).unwrap()
}
