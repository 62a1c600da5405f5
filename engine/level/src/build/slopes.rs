//! Gives each cell that holds a slope its outline, from its tile and the ground around it.

use std::collections::{BTreeMap, HashMap};

use super::plan::{ItemPlan, LayerPlan};
use super::scaled_map::ScaledMap;
use super::slope_tiles::{Profile, Slope};
use super::tile_layers::{TileLayer, tile_layers};
use crate::geometry::{Point, add, mul};
use crate::meaning::Corner;
use crate::text::quoted;
use crate::{Report, TileRef};

/// The most other layers in which the ground beside a slope is looked for.
const MAX_OTHER_LAYERS: usize = 8;

pub(super) const REMEDY: &str = "to keep a tile square, make it solid under [tiles]";

/// Corners as fractions of a tile's drawn box, by the index of the cell in its grid.
pub(super) type Outlines = HashMap<usize, Vec<Point>>;

#[derive(Clone, Copy)]
struct Cell {
    index: usize,
    centre_px: Point,
    tile: TileRef,
    slope: Slope,
    /// The corner that the ground around it calls for.
    fitting: Option<Corner>,
}

/// The outlines of a layer's slopes. One whose direction cannot be told has none, and is a block.
pub(super) fn outlines(
    map: ScaledMap,
    plan: &LayerPlan,
    plans: &[LayerPlan],
    report: &mut Report,
) -> Outlines {
    let has_slopes =
        plan.items.iter().any(|it| map.slopes.contains_key(&it.index) && it.is_floor());
    let Some(grid) = plan.content.grid().filter(|_| has_slopes) else { return Outlines::new() };
    let layer = TileLayer { plan, grid };
    let cells = grid.filled(plan.style.offset_px).filter_map(|(index, corner, tile)| {
        let slope = *map.slopes.get(&tile.index())?;
        let centre_px = add(corner, mul(grid.cell_px, [0.5; 2]));
        layer.item_at(centre_px).filter(|item| item.is_floor())?;
        Some(Cell { index, centre_px, tile, slope, fitting: None })
    });
    let mut cells = Vec::from_iter(cells);
    let mut others = tile_layers(plans, map.raw.rooms);
    others.retain(|it| {
        it.plan.style.room == plan.style.room && it.plan.items.iter().any(ItemPlan::is_floor)
    });
    others.truncate(MAX_OTHER_LAYERS);
    let are_adjacent =
        |a: &Cell, b: &Cell| a.index + 1 == b.index && !b.index.is_multiple_of(grid.columns);
    for run in cells.chunk_by_mut(are_adjacent) {
        // Another layer may be a backdrop that fills every cell, so the slope's own comes first.
        let _ = fit(run, &[layer], grid.cell_px) || fit(run, &others, grid.cell_px);
    }
    let habits = Habits::of(&cells);
    let mut outlines = Outlines::new();
    let is_one_ramp =
        |a: &Cell, b: &Cell| are_adjacent(a, b) && habits.corner(a) == habits.corner(b);
    for ramp in cells.chunk_by(is_one_ramp) {
        for (place, cell) in ramp.iter().enumerate() {
            outlines.extend(habits.outline(cell, place, ramp.len()).map(|it| (cell.index, it)));
        }
    }
    if !outlines.is_empty() {
        let name = quoted(plan.style.name());
        let guess =
            format!("the slopes in layer {name} have no collision shapes, so they were given some");
        report.guess_with_remedy(&guess, REMEDY);
    }
    outlines
}

/// The outline of a tile that is placed as an object, and so has no neighbours.
pub(super) fn lone_outline(map: ScaledMap, tile: TileRef) -> Option<Vec<Point>> {
    let slope = *map.slopes.get(&tile.index())?;
    let cell = Cell { index: 0, centre_px: [0.0; 2], tile, slope, fitting: None };
    Habits::default().outline(&cell, 0, 1)
}

/// Fits a row of slopes to the ground at its ends, and says whether that could be done.
fn fit(run: &mut [Cell], layers: &[TileLayer], cell_px: Point) -> bool {
    let is_filled = |cell: &Cell, way: Point| {
        let point = add(cell.centre_px, mul(way, cell_px));
        layers.iter().any(|layer| layer.item_at(point).is_some_and(ItemPlan::is_floor))
    };
    let length = run.len();
    let ends = (is_filled(&run[0], [-1.0, 0.0]), is_filled(&run[length - 1], [1.0, 0.0]));
    for (place, cell) in run.iter_mut().enumerate() {
        let (above, below) = (is_filled(cell, [0.0, -1.0]), is_filled(cell, [0.0, 1.0]));
        let is_right = match ends {
            _ if above && below => None,
            (left, right) if left != right => Some(right),
            // Between two ends that are alike lies a peak or a dip.
            (is_dip, _) if length.is_multiple_of(2) && above != below => {
                Some((place < length / 2) != is_dip)
            }
            _ => None,
        };
        cell.fitting = is_right.map(|is_right| Corner { is_right, is_ceiling: above });
    }
    run.iter().any(|cell| cell.fitting.is_some())
}

/// What a layer's slopes show of their author's conventions.
#[derive(Default)]
struct Habits {
    /// The corner that each tile most often fits, by its index and flips.
    usual: BTreeMap<u32, Corner>,
    measures_from_top: bool,
}

impl Habits {
    fn of(cells: &[Cell]) -> Self {
        let mut counts = BTreeMap::<(u32, Corner), usize>::new();
        let mut votes_for_top = 0_isize;
        for cell in cells {
            let Some(fitting) = cell.fitting else { continue };
            *counts.entry((cell.tile.to_bits(), fitting)).or_default() += 1;
            if let Slope::Measured(profile) = cell.slope
                && profile.depths[0] != profile.depths[1]
            {
                let agrees = flipped(profile.corner(), cell.tile).is_right == fitting.is_right;
                votes_for_top += if agrees { -1 } else { 1 };
            }
        }
        let mut counts = Vec::from_iter(counts);
        counts.sort_by_key(|&(_, count)| count);
        let usual = counts.into_iter().map(|(key, _)| key).collect();
        Self { usual, measures_from_top: votes_for_top > 0 }
    }

    /// The corner that a cell fills, unless its tile has a whole profile.
    fn corner(&self, cell: &Cell) -> Option<Corner> {
        let seen = cell.fitting.or_else(|| self.usual.get(&cell.tile.to_bits()).copied());
        match cell.slope {
            Slope::Known(_) | Slope::Measured(_) => None,
            // Under a ceiling, `up_right` names the corner that is filled.
            Slope::Plain(corner) => seen
                .filter(|seen| seen.is_ceiling && cell.tile.flips() == 0)
                .or(Some(flipped(corner, cell.tile))),
            Slope::Likely(corner) => seen.or(Some(flipped(corner, cell.tile))),
            Slope::NoDirection => seen,
        }
    }

    /// Slopes that lie side by side and face one way share the rise of one tile between them.
    fn outline(&self, cell: &Cell, place: usize, length: usize) -> Option<Vec<Point>> {
        let profile = match cell.slope {
            // A surface that lies along the bottom of its tile has nothing under it.
            Slope::Known(profile) if profile.depths == [0.0; 2] => return Some(Vec::new()),
            Slope::Measured(profile) if self.measures_from_top => profile.complement(),
            Slope::Known(profile) | Slope::Measured(profile) => profile,
            _ => {
                let Corner { is_right, is_ceiling } = self.corner(cell)?;
                let rising = [place, place + 1].map(|edge| edge as f64 / length as f64);
                let profile = Profile { depths: rising, is_ceiling };
                return corners(if is_right { profile } else { profile.complement() });
            }
        };
        Some(corners(profile)?.into_iter().map(|point| cell.tile.flip_point(point)).collect())
    }
}

fn flipped(corner: Corner, tile: TileRef) -> Corner {
    let [x, y] = tile.flip_point([corner.is_right, !corner.is_ceiling].map(f64::from));
    Corner { is_right: x > 0.5, is_ceiling: y < 0.5 }
}

/// `None` for a profile that fills all of its tile or none of it, which is no slope.
fn corners(Profile { depths: [left, right], is_ceiling }: Profile) -> Option<Vec<Point>> {
    let points = [[0.0, 0.0], [0.0, left], [1.0, right], [1.0, 0.0]];
    let mut points =
        points.map(|[x, depth]| [x, if is_ceiling { depth } else { 1.0 - depth }]).to_vec();
    points.dedup();
    (left.max(right) > 0.0 && left.min(right) < 1.0).then_some(points)
}
