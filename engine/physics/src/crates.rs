//! Crates, simulated by rapier in a world that is built anew each tick.

use std::collections::{BTreeMap, BTreeSet};

use ledgehop_sim::debug;
use rapier2d::prelude::{
    ActiveHooks, ColliderBuilder, ContactModificationContext, PhysicsHooks, PhysicsWorld,
    RigidBodyBuilder, Vector,
};
use serde::{Deserialize, Serialize};

use super::geometry::{MAX_COORDINATE, SPEED_LIMIT};
use super::{Mover, MoverKind, Rect, Surface, TILE, Terrain, Vec2};
use crate::debug_shapes;
use ledgehop_sim::TICKS_PER_SECOND;

const GRAVITY: f32 = 70.0;
const FRICTION: f32 = 0.9;
/// Round corners carry a crate over seams.
const CORNER_RADIUS: f32 = 0.1;
const FALL_LIMIT: i32 = TILE * 3 / 8;
/// A crate that has been still for this long costs nothing until it is disturbed.
const SLEEP_TICKS: u8 = 4;
/// Rows of tiles are merged into boxes this long, so that a sliding crate seldom meets a seam.
const RUN_TILES: i32 = 64;

/// A box that falls, slides, stacks and rides platforms, always upright. Keep it in the state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Crate {
    /// The middle of its bottom.
    pub position: Vec2,
    /// Its speed. Set it to push the crate.
    pub velocity: Vec2,
    still_ticks: u8,
}

impl Crate {
    /// Its width and height: a little narrower than a tile, to drop into a hole of one.
    pub const SIZE: Vec2 = Vec2::new(TILE - 32, TILE);

    /// A crate at rest with the middle of its bottom at `position`.
    pub fn at(position: Vec2) -> Self {
        Self { position, ..Self::default() }
    }

    /// The box that it fills.
    pub fn rect(&self) -> Rect {
        Rect::standing(self.position.clamped(MAX_COORDINATE), Self::SIZE)
    }

    fn reach(&self) -> Rect {
        self.rect().grown(self.velocity.length().min(SPEED_LIMIT) + TILE / 8)
    }
}

/// Advances `crates` by one tick. `movers` have already moved for this tick.
pub fn step_crates(crates: &mut [Crate], terrain: &Terrain, movers: &[Mover]) {
    debug::draw(|drawing| {
        crates.iter().for_each(|it| debug_shapes::add_box(drawing, it.rect(), terrain, movers));
    });
    let awake = awake(crates, movers);
    let Some(&first) = awake.first() else { return };
    let mut world = World::around(crates[first].position.clamped(MAX_COORDINATE));
    let reaches: Vec<Rect> = awake.iter().map(|&at| crates[at].reach()).collect();
    world.add_terrain(terrain, &reaches);
    for mover in movers {
        let meets = |reach: &Rect| {
            let is_above = reach.centre().y < mover.rect.min.y;
            let blocks = match mover.kind {
                MoverKind::Solid | MoverKind::Loose => true,
                MoverKind::OneWay => is_above,
                MoverKind::Handhold => false,
            };
            blocks && reach.overlaps(mover.rect)
        };
        if reaches.iter().any(meets) {
            let body = RigidBodyBuilder::kinematic_velocity_based()
                .translation(world.point(mover.rect_before().centre()))
                .linvel(tiles(mover.moved) * TICKS_PER_SECOND as f32);
            world.rapier.insert(body, cuboid(mover.rect.size()));
        }
    }

    let half = tiles(Crate::SIZE) / 2.0 - CORNER_RADIUS;
    let insert = |&at: &usize| {
        let body = RigidBodyBuilder::dynamic()
            .translation(world.point(crates[at].rect().centre()))
            .linvel(tiles(crates[at].velocity.clamped(SPEED_LIMIT)) * TICKS_PER_SECOND as f32)
            .lock_rotations();
        let shape = ColliderBuilder::round_cuboid(half.x, half.y, CORNER_RADIUS).friction(FRICTION);
        world.rapier.insert(body, shape.active_hooks(ActiveHooks::MODIFY_SOLVER_CONTACTS)).0
    };
    let handles: Vec<_> = awake.iter().map(insert).collect();
    world.rapier.step_with_events(&SlipperySides, &());

    for (at, handle) in awake.into_iter().zip(handles) {
        let body = &world.rapier.bodies[handle];
        let before = crates[at];
        let position = world.origin + units(body.translation()) + Vec2::new(0, Crate::SIZE.y / 2);
        let mut velocity = units(body.linvel() / TICKS_PER_SECOND as f32);
        velocity.y = velocity.y.min(FALL_LIMIT);
        let still = position == before.position && velocity.length() <= 1;
        crates[at] = Crate {
            position,
            velocity: if still { Vec2::ZERO } else { velocity },
            still_ticks: if still { before.still_ticks.min(SLEEP_TICKS - 1) + 1 } else { 0 },
        };
    }
}

/// Without this, a push would pin a crate to a wall or over a hole by friction.
struct SlipperySides;

impl PhysicsHooks for SlipperySides {
    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        if let Some(contact) = context.rigid_mut().filter(|contact| contact.normal.x.abs() > 0.75) {
            *contact.friction = 0.0;
        }
    }
}

/// The crates that are moving, or touch anything that is.
fn awake(crates: &[Crate], movers: &[Mover]) -> Vec<usize> {
    let disturbed = |item: &Crate| {
        let stirs = |mover: &Mover| mover.moved != Vec2::ZERO && mover.rect.overlaps(item.reach());
        item.still_ticks < SLEEP_TICKS || item.velocity != Vec2::ZERO || movers.iter().any(stirs)
    };
    if !crates.iter().any(disturbed) {
        return Vec::new();
    }
    let (mut awake, mut asleep): (Vec<_>, Vec<_>) =
        (0..crates.len()).partition(|&at| disturbed(&crates[at]));
    let mut next = 0;
    while let Some(&waker) = awake.get(next) {
        let reach = crates[waker].reach();
        awake.extend(asleep.extract_if(.., |&mut at| reach.overlaps(crates[at].rect())));
        next += 1;
    }
    awake.sort_unstable();
    awake
}

fn tiles(length: Vec2) -> Vector {
    length.in_tiles().into()
}

fn units(length: Vector) -> Vec2 {
    let [x, y] = length.to_array().map(|tiles| (tiles * TILE as f32).round() as i32);
    Vec2::new(x, y)
}

fn cuboid(size: Vec2) -> ColliderBuilder {
    let half = tiles(size).abs() / 2.0;
    ColliderBuilder::cuboid(half.x, half.y).friction(FRICTION)
}

struct World {
    rapier: PhysicsWorld,
    /// Positions are taken from here, to keep their precision in a large level.
    origin: Vec2,
}

impl World {
    fn around(origin: Vec2) -> Self {
        let mut rapier = PhysicsWorld::new();
        rapier.gravity = Vector::new(0.0, GRAVITY);
        rapier.integration_parameters.num_solver_iterations = 8;
        rapier.integration_parameters.normalized_prediction_distance = 0.4;
        Self { rapier, origin }
    }

    fn point(&self, position: Vec2) -> Vector {
        tiles(position - self.origin)
    }

    /// Adds only what is within `reaches`, so the cost does not grow with the level.
    fn add_terrain(&mut self, terrain: &Terrain, reaches: &[Rect]) {
        let mut boxes = BTreeSet::new();
        let mut shapes = BTreeMap::new();
        for &reach in reaches {
            terrain.for_each_cell_in(reach, |cell, _| {
                let is_below = cell.y * TILE > reach.centre().y;
                let blocks = |&column: &i32| match terrain.cell(column, cell.y) {
                    Some(Surface::Solid) => true,
                    Some(Surface::OneWay | Surface::Ladder) => is_below,
                    Some(Surface::Hazard | Surface::Water) | None => false,
                };
                let start = cell.x / RUN_TILES * RUN_TILES;
                let left = (start - 2..=cell.x).rev().take_while(blocks).last();
                let right = (cell.x..start + RUN_TILES + 2).take_while(blocks).last();
                if let (Some(left), Some(right)) = (left, right) {
                    let size = Vec2::new((right + 1 - left) * TILE, TILE);
                    boxes.insert(Rect::new(Vec2::new(left * TILE, cell.y * TILE), size));
                }
            });
            let width = terrain.bounds().max.x;
            let wall = |x| Rect::new(Vec2::new(x, reach.min.y), Vec2::new(TILE, reach.size().y));
            boxes
                .extend([wall(-TILE), wall(width)].into_iter().filter(|wall| wall.overlaps(reach)));
            terrain.for_each_shape_near(reach, |shape| {
                for (side, edge) in shape.edges().enumerate() {
                    let is_floor = edge.faces_up() && edge.bounds().max.y > reach.centre().y;
                    let blocks = shape.surface() == Surface::Solid
                        || (shape.surface() == Surface::OneWay && is_floor);
                    if blocks && edge.from != edge.to && edge.crosses(reach) {
                        shapes.insert((shape.cell, shape.number, side), edge);
                    }
                }
            });
        }
        for rect in boxes {
            let collider = cuboid(rect.size()).translation(self.point(rect.centre()));
            self.rapier.insert_collider(collider, None);
        }
        for edge in shapes.into_values() {
            let collider = ColliderBuilder::segment(self.point(edge.from), self.point(edge.to));
            self.rapier.insert_collider(collider.friction(FRICTION), None);
        }
    }
}
