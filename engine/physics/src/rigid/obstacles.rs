//! The terrain and the movers, as the solver meets them.

use std::collections::{BTreeMap, BTreeSet};

use rapier2d::prelude::{
    ActiveHooks, ColliderBuilder, ContactModificationContext, PhysicsHooks, PhysicsWorld,
    RigidBodyBuilder, RigidBodyHandle, Vector,
};

use super::fixed::{Fine, TICK_RATE, tiles};
use crate::geometry::{Axis, Rect, TILE, Vec2};
use crate::mover::{Mover, MoverKind};
use crate::terrain::{Surface, Terrain};

/// Flags in a collider's `user_data`.
const IS_TERRAIN: u128 = 1;
const IS_ONE_WAY: u128 = 2;
/// A body that is deeper than this in a one-way ledge, in tiles, is passing through it.
const ONE_WAY_DEPTH: f32 = 0.15;

/// Adds what is near the bodies to a solver's world, and then decides how each contact behaves.
pub(super) struct Obstacles<'a> {
    pub(super) terrain: &'a Terrain,
    /// The point in the level at which the solver's coordinates are zero.
    pub(super) origin: Vec2,
}

/// Cells in a row or a column, each of which has an open face on the same side.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Face {
    is_one_way: bool,
    /// The way that it faces.
    outward: Vec2,
    /// The row of a floor or a ceiling, or the column of a wall.
    line: i32,
}

impl Face {
    fn along(self) -> Axis {
        if self.outward.x == 0 { Axis::X } else { Axis::Y }
    }

    fn cell(self, place: i32) -> Rect {
        let along = self.along();
        Rect::of_cell(Vec2::along(along, place) + Vec2::along(along.other(), self.line))
    }
}

fn cuboid(size: Vec2) -> ColliderBuilder {
    let half = tiles(size).abs() / 2.0;
    ColliderBuilder::cuboid(half.x, half.y)
}

fn flagged(collider: ColliderBuilder, flags: u128) -> ColliderBuilder {
    collider.user_data(flags).active_hooks(ActiveHooks::MODIFY_SOLVER_CONTACTS)
}

fn one_way_flag(is_one_way: bool) -> u128 {
    if is_one_way { IS_ONE_WAY } else { 0 }
}

impl Obstacles<'_> {
    fn point(&self, position: Vec2) -> Vector {
        tiles(position - self.origin)
    }

    /// Adds only what is within `reaches`, so the cost does not grow with the level.
    pub(super) fn add_to(&self, world: &mut PhysicsWorld, reaches: &[Rect], movers: &[Mover]) {
        for (rect, is_one_way) in self.boxes(reaches) {
            let collider = cuboid(rect.size()).translation(self.point(rect.centre()));
            world.insert_collider(flagged(collider, IS_TERRAIN | one_way_flag(is_one_way)), None);
        }
        let mut edges = BTreeMap::new();
        for &reach in reaches {
            self.terrain.for_each_shape_near(reach, |shape| {
                let is_one_way = shape.surface() == Surface::OneWay;
                for (side, edge) in shape.edges().enumerate() {
                    let blocks =
                        shape.surface() == Surface::Solid || (is_one_way && edge.faces_up());
                    if blocks && edge.from != edge.to && edge.crosses(reach) {
                        edges.insert((shape.cell, shape.number, side), (edge, is_one_way));
                    }
                }
            });
        }
        for (edge, is_one_way) in edges.into_values() {
            let collider = ColliderBuilder::segment(self.point(edge.from), self.point(edge.to));
            world.insert_collider(flagged(collider, IS_TERRAIN | one_way_flag(is_one_way)), None);
        }
        for mover in movers.iter().filter(|mover| mover.kind != MoverKind::Handhold) {
            if reaches.iter().any(|reach| reach.overlaps(mover.rect)) {
                let body = RigidBodyBuilder::kinematic_velocity_based()
                    .translation(self.point(mover.rect_before().centre()))
                    .linvel(tiles(mover.moved) * TICK_RATE);
                let flags = one_way_flag(mover.kind == MoverKind::OneWay);
                world.insert(body, flagged(cuboid(mover.rect.size()), flags));
            }
        }
    }

    /// One box for each straight stretch of floor, wall or ceiling, and whether it is one-way. A box
    /// for each tile would have seams, on which a sliding body catches.
    fn boxes(&self, reaches: &[Rect]) -> BTreeSet<(Rect, bool)> {
        let surface = |cell: Vec2| self.terrain.kind(cell).surface();
        let mut faces: BTreeMap<Face, BTreeSet<i32>> = BTreeMap::new();
        let mut boxes = BTreeSet::new();
        for &reach in reaches {
            self.terrain.for_each_cell_in(reach, |cell, own| {
                for outward in [[0, -1], [0, 1], [-1, 0], [1, 0]].map(Vec2::from) {
                    let beyond = surface(cell + outward);
                    let is_open = match own {
                        Surface::Solid => beyond != Some(own),
                        Surface::OneWay | Surface::Ladder => outward.y < 0 && beyond != Some(own),
                        Surface::Hazard | Surface::Water => false,
                    };
                    if is_open {
                        let (line, place) =
                            if outward.x == 0 { (cell.y, cell.x) } else { (cell.x, cell.y) };
                        let face = Face { is_one_way: own != Surface::Solid, outward, line };
                        faces.entry(face).or_default().insert(place);
                    }
                }
            });
            for x in [-TILE, self.terrain.bounds().max.x] {
                let edge = Rect::new(Vec2::new(x, reach.min.y), Vec2::new(TILE, reach.size().y));
                boxes.extend(edge.overlaps(reach).then_some((edge, false)));
            }
        }
        for (face, places) in faces {
            for run in Vec::from_iter(places).chunk_by(|one, next| one + 1 == *next) {
                boxes.insert((
                    face.cell(run[0]).union(face.cell(run[run.len() - 1])),
                    face.is_one_way,
                ));
            }
        }
        boxes
    }
}

impl PhysicsHooks for Obstacles<'_> {
    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        let [first, second] =
            [context.collider1, context.collider2].map(|it| &context.colliders[it]);
        let is_dynamic = |handle: Option<RigidBodyHandle>| {
            handle.is_some_and(|it| context.bodies[it].is_dynamic())
        };
        let is_body_first = is_dynamic(context.rigid_body1);
        let (body, obstacle) = if is_body_first { (first, second) } else { (second, first) };
        let Some(contact) = context.rigid_mut() else { return };
        // The normal points from the first collider to the second.
        let outward = if is_body_first { -*contact.normal } else { *contact.normal };
        let is_on_top = outward.y < -0.5;
        let is_deep = contact.solver_contacts.iter().any(|it| it.dist < -ONE_WAY_DEPTH);
        if obstacle.user_data & IS_ONE_WAY != 0 && (!is_on_top || is_deep) {
            contact.solver_contacts.clear();
            return;
        }
        *contact.friction = body.friction();
        *contact.restitution = body.restitution();
        if obstacle.user_data & IS_TERRAIN == 0 || !is_on_top {
            return;
        }
        let bounds = body.compute_aabb();
        let [min, max] = [bounds.mins, bounds.maxs].map(|at| Fine::at(self.origin, at).rounded());
        let floor = self.terrain.floor_under(Rect { min, max: max + Vec2::new(0, TILE / 8) });
        *contact.friction *= floor.grip_percent() as f32 / 100.0;
        let belt = tiles(Vec2::new(floor.conveyor_speed(), 0)) * TICK_RATE;
        for point in contact.solver_contacts.iter_mut() {
            point.tangent_velocity = if is_body_first { -belt } else { belt };
        }
    }
}
