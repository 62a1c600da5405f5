//! Tells a wall that is painted behind the players from one that stops them.
//!
//! A name such as "walls" only hints at ground, and is right more often than not. So a layer is
//! taken for a backdrop only where the map shows that play happens in front of it.

use std::collections::BTreeMap;

use super::choices::Guess;
use super::plan::{ItemPlan, LayerPlan, items};
use super::things::{Thing, things};
use super::tile_layers::{TileLayer, fraction_of, tile_layers};
use crate::EntityKind;
use crate::geometry::{Point, add, mul};
use crate::meaning::{self, Meaning, SOLID, Strength};
use crate::raw::RawMap;
use crate::text::quoted;

/// How many cells below a thing its floor may be.
const MAX_DROP: u32 = 8;
/// The most shapes and layers that are looked at, and the most names of layers that are doubted.
const MAX_SHAPES: usize = 1024;
const MAX_LAYERS: usize = 64;
const MAX_DOUBTED: usize = 4;

#[derive(Default)]
pub(super) struct Backdrops {
    /// Layers that play is seen to happen in front of.
    pub(super) likely: Vec<Guess>,
    /// Layers that are art if that is what makes the level playable.
    pub(super) possible: Vec<Guess>,
    /// Whether the author marks layers as colliding with a property, and so left these unmarked.
    pub(super) are_unlike_marked_layers: bool,
}

pub(super) fn find(map: &RawMap, plans: &[LayerPlan]) -> Backdrops {
    let mut layers = tile_layers(plans, map.rooms);
    layers.retain(|layer| layer.plan.items.iter().any(ItemPlan::is_floor));
    layers.truncate(MAX_LAYERS);
    // Layers of one name in different rooms of a world are judged together.
    let mut doubted = BTreeMap::<&str, Vec<TileLayer>>::new();
    for &layer in layers.iter().filter(|layer| is_only_hinted(layer)) {
        doubted.entry(layer.plan.style.name()).or_default().push(layer);
    }
    if doubted.is_empty() {
        return Backdrops::default();
    }
    let scene = Scene::new(map, plans, layers);
    let has_marked_ground = items(plans).any(ItemPlan::is_explicitly_solid);
    let by_property = plans.iter().any(|plan| meaning::collides_by_property(plan.style));
    let mut found = Backdrops { are_unlike_marked_layers: by_property, ..Backdrops::default() };
    for (name, walls) in doubted.into_iter().take(MAX_DOUBTED) {
        let seen = scene.observe(&walls);
        let is_wall_like = has_marked_ground && !meaning::is_underfoot(name) && seen.is_broad;
        let holds_things = has_marked_ground
            && seen.things_in_front > 2 * seen.things_on_top
            && seen.things_in_front >= if by_property { 1 } else { 2 };
        let fills_room = is_wall_like && seen.fills_rooms && scene.things.is_empty();
        if seen.is_spawn_in_front || holds_things || fills_room {
            found.likely.push(guess(name, &walls));
        } else if is_wall_like && seen.things_on_top == 0 {
            found.possible.push(guess(name, &walls));
        }
    }
    found
}

fn guess(name: &str, walls: &[TileLayer]) -> Guess {
    let items = walls.iter().flat_map(|&TileLayer { plan, .. }| {
        let unmarked = plan.items.iter().enumerate().filter(|(_, item)| is_unmarked(item));
        unmarked.map(move |(place, _)| (plan.index, place))
    });
    let note = format!(
        "layer {} is not marked as colliding and is in the way, so it is a backdrop",
        quoted(name)
    );
    Guess { items: items.collect(), meaning: Meaning::Art, note, table: "layers" }
}

fn is_only_hinted(layer: &TileLayer) -> bool {
    layer.plan.mark.is_some_and(|mark| (mark.meaning, mark.strength) == (SOLID, Strength::Hint))
        && layer.plan.style.visible
        && layer.plan.items.iter().any(is_unmarked)
}

fn is_unmarked(item: &ItemPlan) -> bool {
    item.meaning == Some(SOLID) && !item.is_explicitly_solid()
}

/// What is seen of one doubted layer.
struct Observation {
    is_spawn_in_front: bool,
    things_in_front: usize,
    /// Things that have nothing else to stand on.
    things_on_top: usize,
    /// Whether it spreads both across and down, apart from where it is the art of marked ground.
    is_broad: bool,
    /// Whether marked ground shuts it in at the top and the sides.
    fills_rooms: bool,
}

struct Scene<'a> {
    cell_px: Point,
    layers: Vec<TileLayer<'a>>,
    /// The box around each object that can be stood on.
    boxes: Vec<[Point; 2]>,
    things: Vec<Thing>,
}

impl<'a> Scene<'a> {
    fn new(map: &RawMap, plans: &[LayerPlan], layers: Vec<TileLayer<'a>>) -> Self {
        use EntityKind::{Checkpoint, Coin, Enemy, Goal, Spawn};
        let boxes = plans.iter().flat_map(|plan| {
            let objects = plan.items.iter().filter(|it| it.is_floor()).filter_map(|it| it.object);
            objects.map(|object| object.extent_px().map(|at| add(at, plan.style.offset_px)))
        });
        let things =
            things(map, plans, |kind| matches!(kind, Spawn | Coin | Enemy | Goal | Checkpoint));
        Self { cell_px: map.cell_px, layers, boxes: boxes.take(MAX_SHAPES).collect(), things }
    }

    fn step(&self, point: Point, cells: Point) -> Point {
        add(point, mul(cells, self.cell_px))
    }

    /// Whether there is ground at a point that does not depend on a hint.
    fn is_marked(&self, point: Point) -> bool {
        let holds = |[min, max]: &[Point; 2]| (0..2).all(|i| (min[i]..max[i]).contains(&point[i]));
        let mut tiles = self.layers.iter().filter_map(|layer| layer.item_at(point));
        tiles.any(|item| item.is_floor() && !is_unmarked(item)) || self.boxes.iter().any(holds)
    }

    /// Whether something other than `walls` has its top in the cell's height below a point.
    fn has_floor_below(&self, point: Point, walls: &[TileLayer]) -> bool {
        let below = self.step(point, [0.0, 1.0]);
        let is_top = |layer: &TileLayer| {
            let is_doubted = walls.iter().any(|wall| wall.plan.index == layer.plan.index);
            let at = |point| {
                layer
                    .item_at(point)
                    .is_some_and(|it| it.is_floor() && !(is_doubted && is_unmarked(it)))
            };
            at(below) && !at(point)
        };
        let has_top = |[min, max]: &[Point; 2]| {
            (min[0]..max[0]).contains(&point[0]) && (point[1]..=below[1]).contains(&min[1])
        };
        self.layers.iter().any(is_top) || self.boxes.iter().any(has_top)
    }

    fn observe(&self, walls: &[TileLayer]) -> Observation {
        let is_wall = |point| walls.iter().any(|it| it.item_at(point).is_some_and(is_unmarked));
        let is_bare_wall = |point| is_wall(point) && !self.is_marked(point);
        let has_floor = |point| {
            let mut column = (0..MAX_DROP).map(|cells| self.step(point, [0.0, cells.into()]));
            column.any(|at| self.has_floor_below(at, walls))
        };
        // One cell of wall proves nothing, since markers are often drawn a little into the floor.
        let is_in_front = |thing: &&Thing| {
            is_bare_wall(thing.body_px)
                && is_wall(self.step(thing.body_px, [0.0, -1.0]))
                && has_floor(thing.body_px)
        };
        let is_on_top = |thing: &&Thing| {
            !is_wall(thing.body_px)
                && is_bare_wall(self.step(thing.body_px, [0.0, 1.0]))
                && !self.has_floor_below(thing.body_px, walls)
        };
        let in_front = Vec::from_iter(self.things.iter().filter(is_in_front));
        let mut sample = walls[0].sample();
        sample.retain(|&point| is_bare_wall(point));
        let is_inner = |point| {
            [[-1.0, 0.0], [1.0, 0.0], [0.0, -1.0]].iter().all(|&way| is_wall(self.step(point, way)))
        };
        let is_enclosed = |point| {
            let sides = [[-1.0, 0.0], [1.0, 0.0], [0.0, -1.0]].map(|way| self.step(point, way));
            sides.into_iter().all(|side| is_wall(side) || self.is_marked(side))
        };
        Observation {
            is_spawn_in_front: in_front.iter().any(|thing| thing.kind == EntityKind::Spawn),
            things_in_front: in_front.len(),
            things_on_top: self.things.iter().filter(is_on_top).count(),
            is_broad: fraction_of(&sample, is_inner) >= 0.35,
            fills_rooms: fraction_of(&sample, is_enclosed) >= 0.98,
        }
    }
}
