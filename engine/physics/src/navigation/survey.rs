//! What trying the moves from one foothold finds.

use super::foothold::Foothold;
use crate::{Rect, Vec2};

/// A way from the surveyed foothold to another. `L` is whatever the surveyor says about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SurveyExit<L> {
    /// Where it leads.
    pub to: Foothold,
    /// The exact spot from which the moves of `to` are tried.
    pub feet: Vec2,
    /// Its cost.
    pub ticks: u32,
    /// Of two exits to one foothold, the one of lower rank is kept, and then the quicker.
    pub rank: u8,
    /// How it is taken.
    pub label: L,
}

/// The exits from one foothold, to be [recorded](super::Graph::record) in a graph.
#[derive(Clone, Debug)]
pub struct Survey<L> {
    pub(super) from: Foothold,
    pub(super) exits: Vec<SurveyExit<L>>,
    /// The part of the terrain that the exits depend on.
    pub(super) area: Rect,
}

impl<L> Survey<L> {
    /// A survey of the foothold `from`, which has found nothing yet.
    pub fn new(from: Foothold, feet: Vec2) -> Self {
        Self { from, exits: Vec::new(), area: Rect::new(feet, Vec2::ZERO) }
    }

    /// Notes that a change of tiles within `reach` of `path` could change what was found.
    pub fn depend_on(&mut self, path: &[Vec2], reach: i32) {
        for &point in path {
            self.area = self.area.union(Rect::new(point, Vec2::ZERO).grown(reach));
        }
    }

    /// Adds `exit`, unless it leads nowhere new or a better one is known.
    pub fn join(&mut self, exit: SurveyExit<L>) {
        match self.exits.iter_mut().find(|known| known.to == exit.to) {
            Some(known) if (exit.rank, exit.ticks) < (known.rank, known.ticks) => *known = exit,
            None if exit.to != self.from => self.exits.push(exit),
            _ => {}
        }
    }

    /// The part of the terrain that the exits depend on.
    pub fn area(&self) -> Rect {
        self.area
    }

    /// The best exit to each foothold so far.
    pub fn exits(&self) -> &[SurveyExit<L>] {
        &self.exits
    }
}
