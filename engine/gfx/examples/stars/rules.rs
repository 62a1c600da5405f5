//! The first to catch five stars wins.

use ledgehop_core::physics::*;
use ledgehop_core::*;
use serde::{Deserialize, Serialize};

/// Each one's left end, row and length, in tiles. The first is the floor.
pub(crate) const LEDGES: [[i32; 3]; 6] =
    [[0, 17, 32], [3, 14, 6], [23, 14, 6], [11, 11, 10], [4, 8, 5], [23, 8, 5]];

pub(crate) struct Stars {
    terrain: Terrain,
    controller: Controller,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct State {
    pub(crate) runners: Vec<Runner>,
    pub(crate) star: Vec2,
    playing: bool,
    rng: Rng,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Runner {
    pub(crate) id: PlayerId,
    pub(crate) stars: u32,
    body: Character,
}

impl Game for Stars {
    type State = State;
    type Signal = ();
    const NAME: &str = "stars";
    const MODES: &[Mode] = &[Mode::matches("first to five", &[])];

    fn load(_: &Config) -> Result<Self, LoadError> {
        let cells = (0..18).flat_map(|y| (0..32).map(move |x| (x, y))).map(|(x, y)| {
            let is_here =
                |&[left, row, len]: &[i32; 3]| y == row && (left..left + len).contains(&x);
            LEDGES.iter().any(is_here).then_some(Surface::Solid)
        });
        let controller = Controller::new(&Tuning::default());
        Ok(Self { terrain: Terrain::new(32, cells), controller })
    }

    fn start(&self, seed: u64) -> State {
        State { star: Vec2::new(16 * TILE, 10 * TILE), rng: Rng::new(seed), ..State::default() }
    }

    fn step(&self, state: &mut State, frame: &Frame, signals: &mut Signals<()>) {
        for event in &frame.events {
            match *event {
                Event::Join { player: id, slot } => {
                    let feet = Vec2::new((13 + 2 * i32::from(slot % 4)) * TILE, 17 * TILE);
                    state.runners.push(Runner { id, stars: 0, body: Character::at(feet) });
                }
                Event::Leave { player } => state.runners.retain(|runner| runner.id != player),
                Event::Start => {
                    state.runners.iter_mut().for_each(|runner| runner.stars = 0);
                    state.playing = true;
                }
                Event::End => state.playing = false,
                _ => {}
            }
        }
        for runner in &mut state.runners {
            let controls = Controls::from_arrows(frame.input(runner.id));
            self.controller.step(&mut runner.body, controls, &self.terrain, &[]);
            if state.playing && (runner.body.position - state.star).length() < 3 * TILE / 2 {
                let [left, row, len] = LEDGES[state.rng.range(0..6) as usize];
                state.star =
                    Vec2::new(state.rng.range(left + 1..left + len) * TILE, (row - 1) * TILE);
                runner.stars += 1;
                signals.emit(());
                if runner.stars == 5 {
                    signals.highlight();
                    signals.end_match();
                }
            }
        }
    }

    fn bodies(&self, state: &State, _: Tick, bodies: &mut Vec<Body>) {
        for runner in &state.runners {
            let rect = self.controller.rect(&runner.body);
            bodies
                .push(Body::new(runner.id, rect.centre().in_tiles()).size(rect.size().in_tiles()));
        }
    }
}
