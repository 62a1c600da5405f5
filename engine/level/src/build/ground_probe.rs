//! Finds where a player can stand, one body-wide column at a time.

use super::collision::CollisionMap;
use crate::geometry::{Rect, edges};
use crate::{Entity, EntityKind, Material, UNITS_PER_TILE};

/// The player's width and height, in level units.
pub(super) const BODY: [i32; 2] = [192, 241];

/// Cells and edges to look at before giving up, so that no map can stall the search.
const MAX_WORK: usize = 200_000_000;

pub(super) struct GroundProbe<'a> {
    terrain: &'a CollisionMap,
    /// The box around each of the terrain's shapes.
    boxes: Vec<Option<Rect>>,
    /// Entities that carry or block a player.
    bodies: Vec<(Rect, Material)>,
    /// The tiles that the level covers.
    pub(super) bounds: Rect,
    pub(super) work: usize,
}

/// A stretch of a column that something occupies.
#[derive(Clone, Copy)]
struct Span {
    top: i32,
    bottom: i32,
    material: Material,
    is_terrain: bool,
}

/// What a body meets at one x, from top to bottom.
pub(super) struct Column(Vec<Span>);

/// A place for feet.
#[derive(Clone, Copy)]
pub(super) struct Foothold {
    pub(super) y: i32,
    /// The y of whatever is overhead.
    pub(super) ceiling: i32,
}

impl<'a> GroundProbe<'a> {
    pub(super) fn new(terrain: &'a CollisionMap, entities: &[Entity], bounds: Rect) -> Self {
        let boxes = terrain.shapes.iter().map(|shape| Rect::around(shape.points.iter().copied()));
        let bodies = entities.iter().filter_map(|entity| {
            let material = match entity.kind {
                EntityKind::MovingPlatform => Material::OneWay,
                EntityKind::Crate | EntityKind::Door => Material::Solid,
                _ => return None,
            };
            let max = [0, 1].map(|axis| entity.position[axis] + entity.size[axis]);
            Some((Rect { min: entity.position, max }, material))
        });
        Self { terrain, boxes: boxes.collect(), bodies: bodies.collect(), bounds, work: 0 }
    }

    /// The column around `x`, or `None` once the search has gone on too long.
    pub(super) fn column(&mut self, x: i32) -> Option<Column> {
        if self.work > MAX_WORK {
            return None;
        }
        let left = x - BODY[0] / 2;
        let right = x + BODY[0] / 2;
        let crosses = |rect: &Rect| rect.min[0] < right && rect.max[0] > left;
        let mut spans = self.cell_spans(left, right);
        for (shape, rect) in self.terrain.shapes.iter().zip(&self.boxes) {
            if shape.material != Material::Ladder && rect.as_ref().is_some_and(crosses) {
                self.work += shape.points.len();
                let material = shape.material;
                for [top, bottom] in stretches(&shape.points, shape.closed, left, right) {
                    spans.push(Span { top, bottom, material, is_terrain: true });
                }
            }
        }
        for &(rect, material) in self.bodies.iter().filter(|(rect, _)| crosses(rect)) {
            spans.push(Span { top: rect.min[1], bottom: rect.max[1], material, is_terrain: false });
        }
        // A span has to be sorted, so it takes about twenty times the work of testing a box.
        self.work += self.boxes.len() + self.bodies.len() + 20 * spans.len();
        spans.sort_by_key(|span| span.top);
        Some(Column(spans))
    }

    fn cell_spans(&mut self, left: i32, right: i32) -> Vec<Span> {
        let grid = self.terrain.grid;
        let tiles = Rect { min: [left, 0], max: [right, 0] }.in_steps(UNITS_PER_TILE);
        let mut spans: Vec<Span> = Vec::new();
        for x in tiles.min[0].max(grid.min[0])..tiles.max[0].min(grid.max[0]) {
            self.work += grid.size()[1] as usize;
            for y in grid.min[1]..grid.max[1] {
                let cell = self.terrain.cells[self.terrain.index(x, y)];
                let Some(material) = cell.filter(|&cell| cell != Material::Ladder) else {
                    continue;
                };
                let top = y * UNITS_PER_TILE;
                let bottom = (y + 1) * UNITS_PER_TILE;
                match spans.last_mut() {
                    Some(last) if (last.material, last.bottom) == (material, top) => {
                        last.bottom = bottom
                    }
                    _ => spans.push(Span { top, bottom, material, is_terrain: true }),
                }
            }
        }
        spans
    }
}

/// The stretches of y that a shape occupies between `left` and `right`: wherever an edge passes,
/// and whatever is inside it along the middle.
fn stretches(points: &[[i32; 2]], closed: bool, left: i32, right: i32) -> Vec<[i32; 2]> {
    let middle = left.midpoint(right);
    let mut stretches = Vec::new();
    let mut crossings = Vec::new();
    for (start, end) in edges(points, closed) {
        let a = start.min(end);
        let b = start.max(end);
        if b[0] <= left || a[0] >= right {
            continue;
        }
        let y_at = |x: i32| {
            a[1] + (i64::from(b[1] - a[1]) * i64::from(x - a[0]) / i64::from(b[0] - a[0])) as i32
        };
        let [from, to] =
            if a[0] == b[0] { [a[1], b[1]] } else { [y_at(a[0].max(left)), y_at(b[0].min(right))] };
        stretches.push([from.min(to), from.max(to)]);
        if closed && (a[0]..b[0]).contains(&middle) {
            crossings.push(y_at(middle));
        }
    }
    crossings.sort_unstable();
    stretches.extend(crossings.as_chunks::<2>().0);
    stretches
}

impl Column {
    /// Whether a player with feet at `y` is free, and falls onto something harmless.
    pub(super) fn is_safe(&self, y: i32) -> bool {
        let mut in_the_way = self.0.iter().filter(|span| match span.material {
            Material::OneWay => span.top >= y,
            _ => span.bottom > y - BODY[1],
        });
        let Some(first) = in_the_way.next() else { return false };
        let mut level_with_it = in_the_way.take_while(|span| span.top == first.top);
        first.top >= y
            && first.material != Material::Hazard
            && level_with_it.all(|span| span.material != Material::Hazard)
    }

    /// Every place to stand on the terrain itself, from top to bottom.
    pub(super) fn footholds(&self) -> Vec<Foothold> {
        let mut footholds = Vec::new();
        let mut ceiling = i32::MIN / 2;
        for level in self.0.chunk_by(|a, b| a.top == b.top) {
            let y = level[0].top;
            if y - ceiling >= BODY[1]
                && level.iter().all(|span| span.material != Material::Hazard)
                && level.iter().any(|span| span.is_terrain)
            {
                footholds.push(Foothold { y, ceiling });
            }
            ceiling = level.iter().map(|span| span.bottom).fold(ceiling, i32::max);
        }
        footholds
    }
}
