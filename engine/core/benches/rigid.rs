//! What rigid bodies cost in a rollback, how a loaded bridge holds up, and what overlap queries cost.

use std::hint::black_box;
use std::time::Instant;

use ledgehop_core::Rng;
use ledgehop_core::physics::{
    Chain, Character, Controller, Controls, Rect, RigidBody, RigidError, RigidWorld, SpatialIndex,
    TILE, Terrain, Vec2,
};

const LINKS: usize = 20;
const SPAN: [i32; 2] = [5 * TILE, 20 * TILE];

/// Four players on a bridge over a gorge, which has a wide bank on its right.
#[derive(Clone)]
struct Gorge {
    terrain: Terrain,
    controller: Controller,
    world: RigidWorld,
    players: Vec<(Character, Controls)>,
    rng: Rng,
}

impl Gorge {
    fn new() -> Result<Self, RigidError> {
        let banks = format!("#####{}{}\n", " ".repeat(15), "#".repeat(30));
        let terrain = Terrain::from_text(&("\n".repeat(10) + &banks.repeat(10)));
        let mut world = RigidWorld::default();
        let [from, to] = SPAN.map(|x| Vec2::new(x, 10 * TILE));
        Chain::bridge(from, to).with_links(LINKS).add_to(&mut world)?;
        let player = |x| (Character::at(Vec2::new(x * TILE, 9 * TILE)), Controls::default());
        let players = (11..15).map(player).collect();
        Ok(Self { terrain, controller: Controller::default(), world, players, rng: Rng::new(1) })
    }

    /// The players run and jump at random, and turn back before the ends of the bridge.
    fn step(&mut self) {
        let movers = self.world.step(&self.terrain, &[]).movers;
        for (character, controls) in &mut self.players {
            if self.rng.chance(0.05) {
                controls.run = self.rng.range(-1..2);
                controls.jump = self.rng.chance(0.4);
            }
            if !(SPAN[0] + 2 * TILE..SPAN[1] - 2 * TILE).contains(&character.position.x) {
                controls.run = (12 * TILE - character.position.x).signum();
            }
            self.world.react_to(&self.controller.step(
                character,
                *controls,
                &self.terrain,
                &movers,
            ));
        }
    }

    /// The distance from each hinge to the next.
    fn link_lengths(&self) -> Vec<f64> {
        let hinges = Vec::from_iter(self.world.joints().iter().map(|it| self.world.ends_of(it)[0]));
        hinges.windows(2).map(|pair| f64::from((pair[1] - pair[0]).length())).collect()
    }
}

fn median_ms(mut work: impl FnMut()) -> f64 {
    let time = |_| {
        let start = Instant::now();
        work();
        start.elapsed().as_secs_f64() * 1000.0
    };
    let mut times = Vec::from_iter((0..101).map(time));
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

fn rollback() -> Result<(), RigidError> {
    let mut gorge = Gorge::new()?;
    for at in 0..50 {
        let centre = Vec2::new(26 * TILE + at % 10 * 300 + at / 10 * 70, 8 * TILE - at / 10 * 300);
        let body = match at % 2 {
            0 => RigidBody::circle(centre, TILE / 2),
            _ => RigidBody::rectangle(Rect::around(centre, Vec2::new(TILE, TILE))),
        };
        gorge.world.add(body)?;
    }
    // By now the bodies have fallen into a heap that is still collapsing.
    (0..40).for_each(|_| gorge.step());
    assert!(!gorge.world.bodies().iter().any(RigidBody::is_asleep));
    let ms = median_ms(|| {
        let mut copy = gorge.clone();
        (0..8).for_each(|_| copy.step());
        black_box(copy);
    });
    println!("8 ticks of 50 awake bodies and a bridge: {ms:.2} ms. The target is under 4.");
    Ok(())
}

fn loaded_bridge() -> Result<(), RigidError> {
    let mut gorge = Gorge::new()?;
    let at_rest = gorge.link_lengths();
    let mut worst: f64 = 0.0;
    for _ in 0..10 * 60 * 60 {
        gorge.step();
        let stretches =
            gorge.link_lengths().into_iter().zip(&at_rest).map(|(now, rest)| now / rest);
        worst = stretches.fold(worst, f64::max);
    }
    let fallen = gorge.players.drain(..).filter(|(it, _)| it.position.y > 20 * TILE).count();
    let percent = (worst - 1.0) * 100.0;
    println!(
        "In ten minutes a link stretched by up to {percent:.1}%, and {fallen} of four fell through."
    );
    let asleep = (1..3600).find(|_| {
        gorge.step();
        gorge.world.bodies().iter().all(RigidBody::is_asleep)
    });
    match asleep {
        Some(ticks) => println!("It slept {:.1} s after they left.", f64::from(ticks) / 60.0),
        None => println!("It was still awake a minute after they left."),
    }
    Ok(())
}

fn overlaps() {
    let mut rng = Rng::new(1);
    let mut place = || Vec2::new(rng.range(0..256 * TILE), rng.range(0..128 * TILE));
    let boxes = Vec::from_iter((0..5000).map(|_| Rect::new(place(), Vec2::new(TILE, TILE))));
    let ms = median_ms(|| {
        black_box(SpatialIndex::new(boxes.iter().copied().enumerate()).pairs().count());
    });
    println!("Indexing 5,000 boxes and finding every overlap: {ms:.2} ms.");
}

fn main() -> Result<(), RigidError> {
    rollback()?;
    loaded_bridge()?;
    overlaps();
    Ok(())
}
