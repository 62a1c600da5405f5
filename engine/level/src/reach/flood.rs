//! Everywhere that running, jumping and climbing lead. The dash is left out.
//!
//! A jump is a row of stages, one for each half tile that it could cross. An earlier stage can do all
//! that a later one can, so each cell keeps only the earliest stage that has reached it.

use super::grid::{BodyCell, HalfTileGrid};
use crate::error::Result;
use crate::limits::Quota;

/// The stage at the top of a jump. A spring starts at stage 0, and so throws seven tiles.
const APEX: u8 = 14;
const FALL: u8 = APEX + 3;
/// From this stage on, a body falls two cells for each that it moves sideways.
const STEEP_FALL: u8 = FALL + 3;
const UNREACHED: u8 = u8::MAX;

/// The height that a jump clears, in half tiles.
pub(crate) const JUMP_HEIGHT: u8 = 6;

pub(crate) struct FloodFill<'a> {
    grid: &'a HalfTileGrid,
    jump_height: u8,
    stages: Vec<u8>,
    /// The cells that have been reached but not yet left, by stage.
    open: [Vec<BodyCell>; STEEP_FALL as usize + 2],
}

impl<'a> FloodFill<'a> {
    pub(crate) fn new(
        grid: &'a HalfTileGrid,
        starts: &[BodyCell],
        jump_height: u8,
        work: &mut Quota,
    ) -> Result<Self> {
        work.spend(grid.area() / 4)?;
        let stages = vec![UNREACHED; grid.area()];
        let mut walk = Self { grid, jump_height, stages, open: Default::default() };
        for &start in starts {
            walk.arrive(start, FALL);
        }
        while let Some(body) = walk.open.iter_mut().find_map(Vec::pop) {
            work.spend(16)?;
            walk.leave(body);
        }
        Ok(walk)
    }

    fn arrive(&mut self, body: BodyCell, stage: u8) {
        let Some(at) = self.grid.index(body).filter(|&at| stage < self.stages[at]) else { return };
        if !self.grid.is_free(body) {
            return;
        }
        let stage = if self.grid.is_on_spring(body) {
            0
        } else if self.grid.has_footing(body) {
            stage.min(APEX - self.jump_height)
        } else {
            stage
        };
        self.stages[at] = stage;
        self.open[usize::from(stage)].push(body);
    }

    fn leave(&mut self, [x, y]: BodyCell) {
        let Some(stage) = self.grid.index([x, y]).map(|at| self.stages[at]) else { return };
        if stage < APEX {
            self.cross([x, y], -1, stage + 1);
        }
        if stage < FALL {
            self.arrive([x - 1, y], stage.max(APEX) + 1);
            self.arrive([x + 1, y], stage.max(APEX) + 1);
        }
        if stage <= STEEP_FALL {
            self.cross([x, y], 1, stage.max(FALL) + 1);
        }
        if stage >= STEEP_FALL {
            self.arrive([x, y + 1], STEEP_FALL);
        }
        for away in [-1, 1] {
            if self.grid.is_wall_behind([x, y], away) {
                self.wall_jump([x, y], away);
            }
        }
    }

    /// A jump off a wall, which gains no height on that same wall.
    fn wall_jump(&mut self, [x, y]: BodyCell, away: i32) {
        let grid = self.grid;
        let jump_height = i32::from(self.jump_height);
        let arc = (1..=jump_height + 4).map(|step| [x + away * step, y - step.min(jump_height)]);
        for body in arc.take_while(|&body| grid.is_free(body)) {
            self.arrive(body, FALL);
        }
    }

    /// Goes a row up or down, straight or aslant, but never between two corners.
    fn cross(&mut self, [x, y]: BodyCell, dy: i32, stage: u8) {
        let is_open = self.grid.is_free([x, y + dy]);
        for dx in -1..=1 {
            if is_open || self.grid.is_free([x + dx, y]) {
                self.arrive([x + dx, y + dy], stage);
            }
        }
    }

    pub(crate) fn has_reached(&self, body: BodyCell) -> bool {
        self.grid.index(body).is_some_and(|at| self.stages[at] != UNREACHED)
    }
}
