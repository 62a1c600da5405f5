//! Where a flyer or a fish fits.

use super::cache::MoveOutcome;
use super::foothold::Foothold;
use super::route::{Travel, Waypoint};
use super::router::Locomotion;
use super::survey::{Survey, SurveyExit};
use crate::geometry::{Axis, SPEED_LIMIT};
use crate::surroundings::Surroundings;
use crate::{Rect, Surface, TILE, Terrain, Vec2};

/// What a cell across costs, and what a diagonal costs on top of that.
pub(super) const CELL_COST: u32 = 10;
const DIAGONAL_COST: u32 = 4;

#[derive(Debug)]
pub(super) struct Airspace {
    size: Vec2,
    /// The size of the whole cells that the body needs.
    span: Vec2,
    stays_in_water: bool,
}

/// The nine offsets of a cell and its neighbours.
fn neighbourhood() -> impl Iterator<Item = Vec2> {
    (0..9).map(|at| Vec2::new(at % 3 - 1, at / 3 - 1))
}

impl Airspace {
    pub(super) fn new(size: Vec2, stays_in_water: bool) -> Self {
        let size = Vec2::new(size.x.clamp(2, SPEED_LIMIT), size.y.clamp(2, SPEED_LIMIT));
        let span = (size + Vec2::new(TILE - 1, TILE - 1)) / TILE * TILE;
        Self { size, span, stays_in_water }
    }

    fn waypoint(&self, cell: Vec2) -> Waypoint {
        let position = cell * TILE + self.span / 2;
        Waypoint { foothold: Foothold::Air(cell), position, travel: Travel::Direct }
    }

    /// The foothold whose centre is nearest to `centre`, whether or not the body fits there.
    pub(super) fn foothold_at(&self, centre: Vec2) -> Foothold {
        Foothold::Air(self.cell_at(centre))
    }

    fn cell_at(&self, centre: Vec2) -> Vec2 {
        (centre - self.span / 2 + Vec2::new(TILE / 2, TILE / 2)).cell()
    }

    /// The nearest place to `centre`, within a tile or so, where the body fits.
    pub(super) fn waypoint_near(&self, centre: Vec2, terrain: &Terrain) -> Option<Waypoint> {
        let around = neighbourhood().map(|offset| self.waypoint(self.cell_at(centre) + offset));
        let open = around.filter(|it| self.is_clear(it.position, it.position, terrain));
        open.min_by_key(|it| (it.position - centre).length())
    }

    /// Whether the body can go from one centre to another by any path in the box that they span.
    pub(super) fn is_clear(&self, from: Vec2, to: Vec2, terrain: &Terrain) -> bool {
        let swept = Rect::around(from, self.size).union(Rect::around(to, self.size));
        let is_wet = |cell: Vec2| terrain.touches(Rect::of_cell(cell).grown(-1), Surface::Water);
        // Ledges and the tops of ladders block only what comes down on them.
        let is_ledge_in_way = || {
            let top = Rect::new(swept.min, Vec2::new(swept.size().x, self.size.y));
            Surroundings::new(terrain, &[]).sweep(top, Axis::Y, to.y - from.y).hit.is_some()
        };
        terrain.bounds().union(swept) == terrain.bounds()
            && !terrain.touches(swept, Surface::Solid)
            && !terrain.touches(swept, Surface::Hazard)
            && (!self.stays_in_water || terrain.cells_under(swept).all(is_wet))
            && (to.y <= from.y || !is_ledge_in_way())
    }
}

impl Locomotion for Airspace {
    fn survey(
        &self,
        from: Foothold,
        terrain: &Terrain,
        _: &mut Vec<MoveOutcome>,
    ) -> Survey<Travel> {
        let cell = from.rough_position().cell();
        let centre = self.waypoint(cell).position;
        let mut survey = Survey::new(from, centre);
        survey.depend_on(&[centre], self.span.x.max(self.span.y) / 2 + 2 * TILE);
        for offset in neighbourhood() {
            let Waypoint { foothold: to, position: feet, travel: label } =
                self.waypoint(cell + offset);
            if self.is_clear(centre, feet, terrain) {
                let ticks = self.least_ticks(offset * TILE);
                survey.join(SurveyExit { to, feet, ticks, rank: 0, label });
            }
        }
        survey
    }

    fn least_ticks(&self, offset: Vec2) -> u32 {
        let [across, down] = [offset.x, offset.y].map(|length| (length / TILE).unsigned_abs());
        CELL_COST * across.max(down) + DIAGONAL_COST * across.min(down)
    }
}
