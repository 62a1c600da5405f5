//! What stands in the way on a route, and what a search charges for it.

use crate::platformer::survey::{EdgeLabel, Way};
use ledgehop_core::physics::navigation::{CostField, NodeId};

/// Any way round is better than a shut door, and any door is better than needing a boost.
pub(super) const SHUT_DOOR: u32 = 20_000;
const BOOST: u32 = 1_000_000;
/// The cost of an unexplored node, which is worth going to only if no known route will do.
pub(super) const UNEXPLORED: u32 = 100_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Passage {
    Shut,
    /// Open while someone stands on a plate, or for a moment after.
    Ajar,
    Open,
}

/// Something on a route that takes more than running and jumping.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Barrier {
    Door(u16),
    Boost { from: u32, to: u32 },
}

/// For each node, the cost of the best route, marked with the first barrier on that route.
pub(super) type BarrierField = CostField<Option<Barrier>>;

/// What a search charges on top of time.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Penalties {
    pub(super) doors: Vec<Passage>,
    /// Nodes at which the player has been stuck, each with an extra cost in ticks.
    pub(super) node_penalties: Vec<(NodeId, u32)>,
}

impl Penalties {
    pub(super) fn on_edge(
        &self,
        edge: EdgeLabel,
        from: NodeId,
        to: NodeId,
    ) -> (u32, Option<Barrier>) {
        let door = edge.door.and_then(|at| Some((at, *self.doors.get(usize::from(at))?)));
        let boost = Barrier::Boost { from: from as u32, to: to as u32 };
        match door {
            _ if edge.way == Way::Boost => (BOOST, Some(boost)),
            Some((at, Passage::Shut)) => (SHUT_DOOR, Some(Barrier::Door(at))),
            Some((at, Passage::Ajar)) => (0, Some(Barrier::Door(at))),
            _ => (0, None),
        }
    }

    pub(super) fn on_node(&self, node: NodeId) -> u32 {
        self.node_penalties.iter().find(|(known, _)| *known == node).map_or(0, |&(_, ticks)| ticks)
    }
}
