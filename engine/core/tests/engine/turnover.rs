//! What it costs to send a game in which things come and go. A test and a benchmark share it.

use ledgehop_core::physics::Vec2;
use ledgehop_core::testkit::Simulation;
use ledgehop_core::*;
use serde::{Deserialize, Serialize};

/// How bullets set out.
pub(crate) const STREAM: u8 = 0;
pub(crate) const FAN: u8 = 1;
pub(crate) const SCATTER: u8 = 2;

pub(crate) const STEPS: bool = false;
pub(crate) const DELTAS: bool = true;

/// 500 bullets in straight flight.
struct Hail<const PATTERN: u8, const BY_DELTAS: bool, const TURNS_OVER: bool>;

#[derive(Clone, Serialize, Deserialize)]
struct Bullet {
    id: u32,
    position: [i32; 2],
    velocity: [i32; 2],
}

impl Thing for Bullet {
    fn id(&self) -> u32 {
        self.id
    }
}

fn bullet(pattern: u8, id: u32, number: u64) -> Bullet {
    let mut rng = Rng::new(number);
    let (position, velocity) = match pattern {
        STREAM => ([2560; 2], [128, 32]),
        FAN => {
            let Vec2 { x, y } = Vec2::from_angle(number as f32 * 0.02, 128);
            ([2560; 2], [x, y])
        }
        _ => ([(); 2].map(|()| rng.range(0..10_000)), [(); 2].map(|()| rng.range(-128..128))),
    };
    Bullet { id, position, velocity }
}

impl<const PATTERN: u8, const BY_DELTAS: bool, const TURNS_OVER: bool> Game
    for Hail<PATTERN, BY_DELTAS, TURNS_OVER>
{
    type State = Vec<Bullet>;
    type Signal = ();
    const NAME: &str = "hail";
    // A game with secrets is sent deltas, even if it hides nothing.
    const SECRETS: Option<Secrets<Self>> =
        if BY_DELTAS { Some(Secrets::new(|_, _, _| {}, |_, _| true)) } else { None };

    fn load(_: &Config) -> Result<Self, LoadError> {
        Ok(Self)
    }

    fn start(&self, _: u64) -> Vec<Bullet> {
        Vec::new()
    }

    fn step(&self, bullets: &mut Vec<Bullet>, frame: &Frame, _: &mut Signals<()>) {
        if TURNS_OVER && bullets.len() == 500 {
            bullets.remove(0);
        }
        if bullets.len() < 500 {
            bullets.spawn(0, frame.tick, |id| bullet(PATTERN, id, frame.tick));
        }
        for Bullet { position, velocity, .. } in bullets {
            *position = [0, 1].map(|axis| position[axis] + velocity[axis]);
        }
    }
}

fn bytes_per_s<G: Game>(link: Link) -> u64 {
    let measure = |seed| {
        let mut sim = Simulation::<G>::new(seed, RoomSettings::default());
        let peer = sim.join(Profile::new("Ada"), link).unwrap();
        sim.run(10.0);
        let before = sim.traffic(peer).bytes;
        sim.run(5.0);
        let bytes = sim.traffic(peer).bytes - before;
        sim.converge().unwrap();
        bytes / 5
    };
    (1..=3).map(measure).sum::<u64>() / 3
}

/// What making and removing a bullet on each tick multiplies the bytes by.
pub(crate) fn cost_of_turnover<const PATTERN: u8, const BY_DELTAS: bool>(link: Link) -> f64 {
    let steady = bytes_per_s::<Hail<PATTERN, BY_DELTAS, false>>(link);
    let turning_over = bytes_per_s::<Hail<PATTERN, BY_DELTAS, true>>(link);
    let way = if BY_DELTAS { "deltas" } else { "steps" };
    println!("pattern {PATTERN} by {way}: {turning_over} B/s with turnover, and {steady} without");
    turning_over as f64 / steady as f64
}
