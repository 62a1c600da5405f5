//! A level's terrain as the checker walks it, with lifts, crates and bridges as ledges.

use std::collections::BTreeMap;

use ledgehop_core::physics::navigation::Foothold;
use ledgehop_core::physics::{Controller, Rect, Surface, TILE, Terrain, Vec2, units_per_tick};

use crate::error::Result;
use crate::geometry::edges;
use crate::limits::{Quota, at_most};
use crate::meaning::{WALKED_ON_BOTTOM, WALKED_ON_TOP};
use crate::{Entity, EntityKind, Level, Material};

/// The work of one tick of the controller among plain tiles.
const TICK_WORK: usize = 16;
/// With more edges than this in one place, even a single move would take too long to try.
const MAX_CROWDED_EDGES: usize = 20_000;
/// The `power` of a spring that states none, in tiles a second.
const SPRING_POWER: f32 = 40.0;

pub(super) struct Ground {
    pub(super) terrain: Terrain,
    /// The cells that hold a spring, each with the speed that it throws at.
    pub(super) springs: BTreeMap<Vec2, i32>,
    /// Each place to stand with its feet, a column at a time and from the bottom.
    pub(super) places: Vec<(Foothold, Vec2)>,
    /// The work of one tick of the controller in this terrain.
    pub(super) tick_work: usize,
}

/// An entity's box. An entity that is only a point gets a box of `tiles` that stands there.
pub(super) fn box_of(entity: &Entity, tiles: [i32; 2]) -> Rect {
    let rect = entity.rect_or(tiles);
    Rect { min: rect.min.into(), max: rect.max.into() }
}

/// The cell that a character with these `feet` stands in.
pub(super) fn cell_over(feet: Vec2) -> Vec2 {
    (feet - Vec2::new(0, 1)).cell()
}

/// Points along a line, at most half a tile apart.
fn points_along(
    from: Vec2,
    to: Vec2,
    work: &mut Quota,
) -> Result<impl Iterator<Item = Vec2> + use<>> {
    let [across, down] = [(from.x, to.x), (from.y, to.y)].map(|(a, b)| i64::from(b) - i64::from(a));
    let count = across.abs().max(down.abs()) / i64::from(TILE / 2) + 1;
    work.spend(TICK_WORK * count as usize)?;
    let part = move |travel: i64, at: i64| (travel * at / count) as i32;
    Ok((0..=count).map(move |at| from + Vec2::new(part(across, at), part(down, at))))
}

/// The lines that can be stood on though they are not terrain. A lift has one for each place that it passes.
fn ledges(level: &Level, work: &mut Quota) -> Result<Vec<[Vec2; 2]>> {
    let across = |rect: Rect, y| [rect.min.x, rect.max.x].map(|x| Vec2::new(x, y));
    let mut ledges = Vec::new();
    for entity in &level.entities {
        let rect = match entity.kind {
            EntityKind::MovingPlatform => box_of(entity, [3, 1]),
            EntityKind::Crate => box_of(entity, [1, 1]),
            _ => continue,
        };
        for (from, to) in edges(&entity.path, false).chain([([0; 2], [0; 2])]) {
            let offsets = points_along(from.into(), to.into(), work)?;
            ledges.extend(offsets.map(|offset| across(rect, rect.min.y).map(|end| end + offset)));
        }
    }
    for object in level.objects.iter().filter(|object| object.tile.is_none()) {
        match object.class.as_str() {
            WALKED_ON_BOTTOM => ledges.push(across(object.rect, object.rect.max.y)),
            class if WALKED_ON_TOP.contains(&class) => {
                ledges.push(across(object.rect, object.rect.min.y));
            }
            _ => {}
        }
    }
    ledges.dedup();
    Ok(ledges)
}

fn springs(level: &Level, terrain: &Terrain, work: &mut Quota) -> Result<BTreeMap<Vec2, i32>> {
    let mut springs = BTreeMap::new();
    for spring in level.entities.iter().filter(|entity| entity.kind == EntityKind::Spring) {
        let power = spring.properties.get("power").and_then(|text| text.trim().parse().ok());
        let speed = units_per_tick(power.unwrap_or(SPRING_POWER)).clamp(1, 2 * TILE);
        let Rect { min, max } = box_of(spring, [1, 1]);
        for cell in terrain.cells_under(Rect { min: Vec2::new(min.x, max.y - 1), max }) {
            work.spend(TICK_WORK)?;
            springs.insert(cell, speed);
        }
    }
    Ok(springs)
}

/// The top left corners of the filled cells that have no solid cell over them.
fn open_tops(level: &Level) -> impl Iterator<Item = Vec2> {
    let width = level.width as usize;
    let is_open = move |&at: &usize| {
        let above = at.checked_sub(width).and_then(|above| level.cells[above]);
        level.cells[at].is_some() && above != Some(Material::Solid)
    };
    let corner = move |at| Vec2::new((at % width) as i32, (at / width) as i32) * TILE;
    (0..level.cells.len()).filter(is_open).map(corner)
}

impl Ground {
    pub(super) fn new(level: &Level, controller: &Controller, work: &mut Quota) -> Result<Self> {
        work.spend(4 * level.cells.len() + TICK_WORK * level.shapes.len())?;
        let mut terrain = level.terrain();
        let mut candidates = Vec::from_iter(open_tops(level));
        for (from, to) in level.shapes.iter().flat_map(|shape| edges(&shape.points, shape.closed)) {
            candidates.extend(points_along(from.into(), to.into(), work)?);
        }
        for ends in ledges(level, work)? {
            candidates.extend(points_along(ends[0], ends[1] - Vec2::new(1, 0), work)?);
            terrain.add_shape(Surface::OneWay, &ends, false);
        }
        let crowded_edges = terrain.most_crowded_edges();
        at_most(crowded_edges, MAX_CROWDED_EDGES, "edges in one place")?;
        let tick_work = TICK_WORK + crowded_edges / 4;

        let order = |point: &Vec2| (point.cell().x, -(point.y + TILE - 1).div_euclid(TILE));
        candidates.sort_unstable_by_key(order);
        candidates.dedup_by_key(|point| order(point));
        work.spend(2 * tick_work * candidates.len())?;
        let springs = springs(level, &terrain, work)?;
        // Neither a spring nor the roof of a closed room counts as ground.
        let counts = |feet: &Vec2| feet.y > 0 && !springs.contains_key(&cell_over(*feet));
        let place = |point| {
            let foothold = Foothold::ground(point);
            Some((foothold, foothold.feet(controller, &terrain).filter(counts)?))
        };
        let places = candidates.into_iter().filter_map(place).collect();
        Ok(Self { terrain, springs, places, tick_work })
    }

    /// The places whose feet are in `area`.
    pub(super) fn places_in(&self, area: Rect) -> impl Iterator<Item = &(Foothold, Vec2)> {
        let order = |feet: Vec2| (feet.cell().x, -feet.y);
        let columns = area.min.cell().x.max(0)..=area.max.cell().x.min(self.terrain.size().x);
        columns.flat_map(move |column| {
            let first = self.places.partition_point(|it| order(it.1) < (column, -area.max.y));
            self.places[first..].iter().take_while(move |it| order(it.1) <= (column, -area.min.y))
        })
    }
}
