//! Areas that report what enters and leaves them.

use std::collections::BTreeSet;

use ledgehop_sim::debug::{self, Layer};
use serde::{Deserialize, Serialize};

use crate::debug_shapes;
use crate::geometry::Rect;
use crate::spatial::SpatialIndex;

/// Which things are in which trigger areas. Keep it in the state. `A` names an area, and `K` a thing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Triggers<A: Ord, K: Ord> {
    inside: BTreeSet<(A, K)>,
}

/// A thing has crossed the edge of a trigger area.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TriggerEvent<A, K> {
    /// The thing overlaps the area, and did not before.
    Entered(A, K),
    /// The thing no longer overlaps the area, or one of the two is gone.
    Left(A, K),
}

impl<A: Ord, K: Ord> Default for Triggers<A, K> {
    fn default() -> Self {
        Self { inside: BTreeSet::new() }
    }
}

impl<A: Copy + Ord, K: Copy + Ord> Triggers<A, K> {
    /// Notes where the areas and the things are on this tick, and says what has changed: first
    /// everything that left, and then everything that entered. Areas may move, come and go.
    pub fn update(
        &mut self,
        areas: impl IntoIterator<Item = (A, Rect)>,
        things: &SpatialIndex<K>,
    ) -> Vec<TriggerEvent<A, K>> {
        let within = |(area, rect)| {
            debug::draw(|drawing| drawing.add(Layer::Triggers, debug_shapes::outline(rect)));
            things.overlapping(rect).map(move |thing| (area, thing))
        };
        let now = BTreeSet::from_iter(areas.into_iter().flat_map(within));
        let left =
            self.inside.difference(&now).map(|&(area, thing)| TriggerEvent::Left(area, thing));
        let entered =
            now.difference(&self.inside).map(|&(area, it)| TriggerEvent::Entered(area, it));
        let events = left.chain(entered).collect();
        self.inside = now;
        events
    }

    /// The things that are in `area`.
    pub fn inside(&self, area: A) -> impl Iterator<Item = K> {
        self.inside.iter().filter(move |(known, _)| *known == area).map(|&(_, thing)| thing)
    }
}
