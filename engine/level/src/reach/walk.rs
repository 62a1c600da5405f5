//! Everywhere that running, jumping and climbing lead. The dash is left out.
//!
//! A jump is a row of stages, one for each half tile that it could cross. An earlier stage can do all
//! that a later one can, so each spot keeps only the earliest that it has been reached at.

use super::field::{Field, Spot, Work};
use crate::geometry::Rect;

/// A spring starts at stage 0, and so throws seven tiles.
const APEX: u8 = 14;
const FALL: u8 = APEX + 3;
/// From here on it falls two cells for each that it drifts.
const PLUNGE: u8 = FALL + 3;
const UNREACHED: u8 = u8::MAX;

/// Half tiles that a jump clears.
pub(crate) const RISE: u8 = 6;

pub(crate) struct Walk<'a> {
    field: &'a Field,
    rise: u8,
    stages: Vec<u8>,
    /// The spots to go on from, by stage.
    open: [Vec<Spot>; PLUNGE as usize + 2],
}

impl<'a> Walk<'a> {
    pub(crate) fn new(
        field: &'a Field,
        starts: &[Spot],
        rise: u8,
        work: &mut Work,
    ) -> Option<Self> {
        work.spend(field.area() / 4)?;
        let stages = vec![UNREACHED; field.area()];
        let mut walk = Self { field, rise, stages, open: Default::default() };
        for &start in starts {
            walk.arrive(start, FALL);
        }
        while let Some(spot) = walk.open.iter_mut().find_map(Vec::pop) {
            work.spend(16)?;
            walk.leave(spot);
        }
        Some(walk)
    }

    fn arrive(&mut self, spot: Spot, stage: u8) {
        let Some(at) = self.field.index(spot).filter(|&at| stage < self.stages[at]) else { return };
        if !self.field.is_free(spot) {
            return;
        }
        let stage = if self.field.is_on_spring(spot) {
            0
        } else if self.field.has_footing(spot) {
            stage.min(APEX - self.rise)
        } else {
            stage
        };
        self.stages[at] = stage;
        self.open[usize::from(stage)].push(spot);
    }

    fn leave(&mut self, [x, y]: Spot) {
        let Some(stage) = self.field.index([x, y]).map(|at| self.stages[at]) else { return };
        if stage < APEX {
            self.cross([x, y], -1, stage + 1);
        }
        if stage < FALL {
            self.arrive([x - 1, y], stage.max(APEX) + 1);
            self.arrive([x + 1, y], stage.max(APEX) + 1);
        }
        if stage <= PLUNGE {
            self.cross([x, y], 1, stage.max(FALL) + 1);
        }
        if stage >= PLUNGE {
            self.arrive([x, y + 1], PLUNGE);
        }
        for away in [-1, 1] {
            if self.field.is_wall_behind([x, y], away) {
                self.kick([x, y], away);
            }
        }
    }

    /// A jump off a wall, which gains no height on that same wall.
    fn kick(&mut self, [x, y]: Spot, away: i32) {
        let field = self.field;
        let rise = i32::from(self.rise);
        let arc = (1..=rise + 4).map(|step| [x + away * step, y - step.min(rise)]);
        for spot in arc.take_while(|&spot| field.is_free(spot)) {
            self.arrive(spot, FALL);
        }
    }

    /// Goes a row up or down, straight or aslant, but never between two corners.
    fn cross(&mut self, [x, y]: Spot, dy: i32, stage: u8) {
        let is_open = self.field.is_free([x, y + dy]);
        for dx in -1..=1 {
            if is_open || self.field.is_free([x + dx, y]) {
                self.arrive([x + dx, y + dy], stage);
            }
        }
    }

    pub(crate) fn has_reached(&self, spot: Spot) -> bool {
        self.field.index(spot).is_some_and(|at| self.stages[at] != UNREACHED)
    }

    pub(crate) fn touches(&self, rect: Rect) -> bool {
        self.field.spots_touching(rect).any(|spot| self.has_reached(spot))
    }
}
