//! A level as a grid of half tiles, on which a player is a block of two by two.

use crate::error::Result;
use crate::geometry::{Rect, edges};
use crate::limits::Quota;
use crate::meaning::{WALKED_ON_BOTTOM, WALKED_ON_TOP};
use crate::{CollisionShape, Entity, EntityKind, Level, Material, UNITS_PER_TILE};

const SOLID: u8 = 1;
const HAZARD: u8 = 2;
/// A cell whose top can be stood on, though it blocks nothing.
const FLOOR: u8 = 4;
const LADDER: u8 = 8;
const SPRING: u8 = 16;

/// Rows of open air above the level.
const SKY_ROWS: i32 = 8;
/// Walls this many cells apart can be climbed by kicking from one to the other.
const CHIMNEY_CELLS: i32 = 8;

/// The lower left cell of a body.
pub(crate) type BodyCell = [i32; 2];

pub(crate) struct HalfTileGrid {
    columns: i32,
    rows: i32,
    /// Level units in a cell.
    step: i32,
    cells: Vec<u8>,
}

impl HalfTileGrid {
    /// `player_scale` is how many times larger than usual the player is.
    pub(crate) fn new(level: &Level, player_scale: f64, work: &mut Quota) -> Result<Self> {
        let step = (f64::from(UNITS_PER_TILE) / 2.0 * player_scale) as i32;
        let [columns, rows] = [level.width, level.height]
            .map(|tiles| (tiles as i32 * UNITS_PER_TILE + step / 2) / step);
        let rows = rows + SKY_ROWS;
        let area = columns as usize * rows as usize;
        work.spend(area)?;
        let mut grid = Self { columns, rows, step, cells: vec![0; area] };
        grid.add_cells(level);
        for shape in &level.shapes {
            grid.add_shape(shape, work)?;
        }
        for entity in &level.entities {
            grid.add_entity(entity, work)?;
        }
        grid.add_walkways(level, work)?;
        Ok(grid)
    }

    /// The cell whose top left corner is nearest to a point.
    fn nearest(&self, point: [i32; 2]) -> [i32; 2] {
        let [x, y] = point.map(|units| (units + self.step / 2).div_euclid(self.step));
        [x, y + SKY_ROWS]
    }

    /// Marks the cells from `from` up to but not including `to`.
    fn mark(&mut self, from: [i32; 2], to: [i32; 2], flag: u8) {
        for y in from[1].max(0)..to[1].min(self.rows) {
            for x in from[0].max(0)..to[0].min(self.columns) {
                self.cells[(y * self.columns + x) as usize] |= flag;
            }
        }
    }

    fn add_cells(&mut self, level: &Level) {
        for (y, row) in (0..).zip(level.cells.chunks(level.width as usize)) {
            let mut x = 0;
            for run in row.chunk_by(|a, b| a == b) {
                let end = x + run.len() as i32;
                if let Some(material) = run[0] {
                    let [min, max] =
                        [[x, y], [end, y + 1]].map(|at| at.map(|it| it * UNITS_PER_TILE));
                    self.add_box(Rect { min, max }, flag_of(material));
                }
                x = end;
            }
        }
    }

    /// Marks the cells of a box, which fills at least one however thin it is.
    fn add_box(&mut self, rect: Rect, flag: u8) {
        let from = self.nearest(rect.min);
        let [right, bottom] = self.nearest(rect.max);
        let bottom = if flag == FLOOR { from[1] } else { bottom };
        self.mark(from, [right.max(from[0] + 1), bottom.max(from[1] + 1)], flag);
    }

    fn add_shape(&mut self, shape: &CollisionShape, work: &mut Quota) -> Result<()> {
        let flag = flag_of(shape.material);
        let rect = Rect::around(shape.points.iter().copied()).unwrap_or_default();
        if !shape.closed {
            return edges(&shape.points, false)
                .try_for_each(|(a, b)| self.add_line(a, b, flag, work));
        }
        let [width, height] = rect.size().map(|units| (units / self.step) as usize + 1);
        work.spend((width + shape.points.len()).saturating_mul(height))?;
        if flag == FLOOR || width.min(height) == 1 {
            self.add_box(rect, flag);
        } else {
            self.fill(&shape.points, rect, flag);
        }
        Ok(())
    }

    fn fill(&mut self, points: &[[i32; 2]], rect: Rect, flag: u8) {
        for row in self.nearest(rect.min)[1]..self.nearest(rect.max)[1] {
            let y = (row - SKY_ROWS) * self.step + self.step / 2;
            let crossing = edges(points, true).filter(|(a, b)| (a[1] < y) != (b[1] < y));
            let mut columns = Vec::from_iter(crossing.map(|(a, b)| {
                let along = i64::from(b[0] - a[0]) * i64::from(y - a[1]) / i64::from(b[1] - a[1]);
                self.nearest([a[0] + along as i32, y])[0]
            }));
            columns.sort_unstable();
            for &[left, right] in columns.as_chunks().0 {
                self.mark([left, row], [right, row + 1], flag);
            }
        }
    }

    fn add_line(&mut self, from: [i32; 2], to: [i32; 2], flag: u8, work: &mut Quota) -> Result<()> {
        for point in self.points_along(from, to, work)? {
            self.add_box(Rect { min: point, max: point }, flag);
        }
        Ok(())
    }

    /// Points along a line, less than a cell apart.
    fn points_along(
        &self,
        from: [i32; 2],
        to: [i32; 2],
        work: &mut Quota,
    ) -> Result<impl Iterator<Item = [i32; 2]> + use<>> {
        let travel = [0, 1].map(|axis| i64::from(to[axis]) - i64::from(from[axis]));
        let count = travel[0].abs().max(travel[1].abs()) / i64::from(self.step) + 1;
        work.spend(4 * count as usize)?;
        let point = move |at| [0, 1].map(|axis| from[axis] + (travel[axis] * at / count) as i32);
        Ok((0..=count).map(point))
    }

    fn add_entity(&mut self, entity: &Entity, work: &mut Quota) -> Result<()> {
        let (flag, least) = match entity.kind {
            EntityKind::Spring => (SPRING, [1, 1]),
            EntityKind::Crate => (FLOOR, [1, 1]),
            EntityKind::MovingPlatform => (FLOOR, [3, 1]),
            _ => return Ok(()),
        };
        let rect = entity.rect_or(least);
        let [width, height] = rect.size().map(|units| (units / self.step) as usize + 1);
        let legs = edges(&entity.path, false).chain([([0; 2], [0; 2])]);
        for (from, to) in legs {
            for [dx, dy] in self.points_along(from, to, work)? {
                work.spend(width * if flag == FLOOR { 1 } else { height })?;
                let [min, max] = [rect.min, rect.max].map(|[x, y]| [x + dx, y + dy]);
                self.add_box(Rect { min, max }, flag);
            }
        }
        Ok(())
    }

    /// Marks what can be stood on of the party game's bridges, seesaws and swings.
    fn add_walkways(&mut self, level: &Level, work: &mut Quota) -> Result<()> {
        for object in level.objects.iter().filter(|object| object.tile.is_none()) {
            let height = match object.class.as_str() {
                class if WALKED_ON_TOP.contains(&class) => object.rect.min.y,
                WALKED_ON_BOTTOM => object.rect.max.y,
                _ => continue,
            };
            self.add_line([object.rect.min.x, height], [object.rect.max.x, height], FLOOR, work)?;
        }
        Ok(())
    }

    pub(super) fn area(&self) -> usize {
        self.cells.len()
    }

    pub(super) fn index(&self, [x, y]: BodyCell) -> Option<usize> {
        let is_inside = (0..self.columns - 1).contains(&x) && (1..self.rows).contains(&y);
        is_inside.then(|| (y * self.columns + x) as usize)
    }

    fn cell(&self, x: i32, y: i32) -> u8 {
        let is_inside = (0..self.columns).contains(&x) && (0..self.rows).contains(&y);
        if is_inside { self.cells[(y * self.columns + x) as usize] } else { 0 }
    }

    fn within(&self, body: BodyCell) -> u8 {
        let Some(at) = self.index(body) else { return SOLID };
        let above = at - self.columns as usize;
        self.cells[at] | self.cells[at + 1] | self.cells[above] | self.cells[above + 1]
    }

    fn beneath(&self, [x, y]: BodyCell) -> u8 {
        self.cell(x, y + 1) | self.cell(x + 1, y + 1)
    }

    pub(super) fn is_free(&self, body: BodyCell) -> bool {
        self.within(body) & (SOLID | HAZARD) == 0
    }

    pub(crate) fn is_ground(&self, body: BodyCell) -> bool {
        self.beneath(body) & (SOLID | FLOOR) != 0 && self.is_free(body)
    }

    pub(super) fn is_on_spring(&self, body: BodyCell) -> bool {
        self.within(body) & SPRING != 0
    }

    /// Whether a jump can start here.
    pub(super) fn has_footing(&self, body: BodyCell) -> bool {
        self.beneath(body) & (SOLID | FLOOR | LADDER) != 0
            || self.within(body) & LADDER != 0
            || self.is_in_chimney(body)
    }

    /// `facing` is -1 for a body that faces left, and 1 for right.
    pub(super) fn is_wall_behind(&self, [x, y]: BodyCell, facing: i32) -> bool {
        self.cell(if facing > 0 { x - 1 } else { x + 2 }, y) & SOLID != 0
    }

    fn is_in_chimney(&self, [x, y]: BodyCell) -> bool {
        [-1, 1].into_iter().any(|away| {
            let is_facing = |gap| self.is_wall_behind([x + away * gap, y], -away);
            self.is_wall_behind([x, y], away) && (0..CHIMNEY_CELLS - 1).any(is_facing)
        })
    }

    /// Every place to stand, a column at a time and from the bottom.
    pub(crate) fn grounds(&self) -> Vec<BodyCell> {
        let mut grounds = Vec::new();
        for (y, row) in (0..).zip(self.cells.chunks(self.columns.max(1) as usize)).skip(1) {
            let carrying =
                (0..).zip(row.windows(2)).filter(|(_, it)| (it[0] | it[1]) & (SOLID | FLOOR) != 0);
            grounds.extend(carrying.map(|(x, _)| [x, y - 1]).filter(|&body| self.is_free(body)));
        }
        grounds.sort_unstable_by_key(|&[x, y]| (x, -y));
        grounds
    }

    /// Where a body with these feet is, or the closest that is free.
    pub(crate) fn body_at(&self, feet: [i32; 2]) -> Option<BodyCell> {
        let [x, y] = self.nearest(feet);
        let nudges = [0, -1, 1, -2].into_iter().flat_map(|dy| [0, -1, 1].map(|dx| [dx, dy]));
        nudges.map(|[dx, dy]| [x - 1 + dx, y - 1 + dy]).find(|&body| self.is_free(body))
    }

    pub(crate) fn feet_of(&self, [x, y]: BodyCell) -> [i32; 2] {
        [(x + 1) * self.step, (y + 1 - SKY_ROWS) * self.step]
    }

    /// The places where a body touches a box. Only the bottom middle of a huge box counts.
    pub(super) fn bodies_touching(&self, rect: Rect) -> impl Iterator<Item = BodyCell> {
        const MAX_CELLS: i32 = 32;
        let [left, top] = self.nearest(rect.min);
        let [right, bottom] = self.nearest(rect.max);
        let middle = left.midpoint(right);
        let columns = (left - 1).max(middle - MAX_CELLS)..right.min(middle + MAX_CELLS);
        let rows = top.max(bottom - MAX_CELLS)..=bottom;
        rows.rev().flat_map(move |y| columns.clone().map(move |x| [x, y]))
    }
}

fn flag_of(material: Material) -> u8 {
    match material {
        Material::Solid => SOLID,
        Material::OneWay => FLOOR,
        Material::Hazard => HAZARD,
        Material::Ladder => LADDER,
        Material::Water => 0,
    }
}
