//! What a tick that digs one cell costs on a large map, beside a small one.

use std::hint::black_box;
use std::time::Instant;

use ledgehop_core::physics::{Terrain, TileId, Vec2};
use ledgehop_core::{Config, Frame, Game, LoadError, Rng, Signals};
use ledgehop_sim::codec::{Baselines, decode, encode};
use ledgehop_sim::world::World;

const TICKS: u64 = 200;
const ROUNDS: u64 = 51;

/// A map of this size, a quarter dug, in which each tick digs one more cell.
struct Digging(Vec2);

impl Game for Digging {
    type State = (Terrain, Rng);
    type Signal = ();
    const NAME: &str = "digging";

    fn load(_: &Config) -> Result<Self, LoadError> {
        Err("it is built by hand".into())
    }

    fn start(&self, seed: u64) -> Self::State {
        let mut rng = Rng::new(seed);
        let tile_at = |_| if rng.chance(0.25) { TileId::EMPTY } else { TileId::SOLID };
        (Terrain::from_text("").generate(self.0, tile_at).expect("it is small enough"), rng)
    }

    fn step(&self, (terrain, rng): &mut Self::State, _: &Frame, _: &mut Signals<()>) {
        while !terrain.set(Vec2::new(rng.range(0..self.0.x), rng.range(0..self.0.y)), TileId::EMPTY)
        {
        }
    }
}

/// Microseconds and bytes for each tick: the server's step, clone, checksum and delta, and a
/// client's reading of that delta.
fn measure(game: &Digging, seed: u64) -> Result<[f64; 2], LoadError> {
    let mut world = World::start(game, seed, 0);
    world.checksum()?;
    let mut sent = world.to_tree()?;
    let mut received = decode(&encode(&sent, Baselines::default())?, Baselines::default())?;
    let mut worlds = [world.clone(), World::from_tree(game, &received, 0)?];
    let mut bytes = 0;
    let start = Instant::now();
    for tick in 1..=TICKS {
        world.step(game, &Frame::new(tick, Vec::new(), Vec::new()), true);
        black_box(world.checksum()?);
        let tree = world.to_tree_after(Some(&sent))?;
        let after = |recent| Baselines { recent: Some(recent), ..Baselines::default() };
        let update = encode(&tree, after(&sent))?;
        received = decode(&update, after(&received))?;
        worlds = [world.clone(), World::from_tree(game, &received, tick)?];
        bytes += update.len();
        sent = tree;
    }
    let microseconds = start.elapsed().as_secs_f64() * 1e6;
    assert_eq!(worlds[0].checksum()?, worlds[1].checksum()?);
    Ok([microseconds, bytes as f64].map(|total| total / TICKS as f64))
}

fn main() -> Result<(), LoadError> {
    let games = [Vec2::new(64, 24), Vec2::new(1024, 256)].map(Digging);
    let mut runs = [Vec::new(), Vec::new()];
    for seed in 0..ROUNDS {
        for (game, runs) in games.iter().zip(&mut runs) {
            runs.push(measure(game, seed)?);
        }
    }
    let [small, large] = runs.map(|mut runs| {
        runs.sort_by(|a, b| a[0].total_cmp(&b[0]));
        runs[runs.len() / 2]
    });
    println!("64 x 24: {:.1} µs and {:.1} bytes a tick", small[0], small[1]);
    println!("1024 x 256: {:.1} µs and {:.1} bytes a tick", large[0], large[1]);
    println!(
        "The large map takes {:.2} times as long. The target is under 2.",
        large[0] / small[0]
    );
    Ok(())
}
