//! What a computer player can want, and which nodes satisfy it.

use ledgehop_core::PlayerId;
use ledgehop_core::physics::navigation::NodeId;
use ledgehop_core::physics::{Character, Rect, TILE, Vec2};

use super::barrier::{BarrierField, UNEXPLORED};
use super::keys::running_ticks;
use super::situation::Situation;
use crate::platformer::survey::Pickup;

/// A place that the chaser needs this many ticks or more to reach counts as safe.
const SAFE_TICKS: u32 = 200;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Aim {
    /// Stay put, unless something makes that unsafe.
    #[default]
    Rest,
    Touch(Pickup),
    /// Stand with the feet in this box.
    Stand(Rect),
    /// Get to `behind` a crate, and lean toward `side`.
    Push {
        behind: Rect,
        side: i32,
    },
    Catch {
        runner: PlayerId,
        near: NodeId,
    },
    Flee {
        chaser: PlayerId,
        near: NodeId,
    },
}

/// A box to stand in, for feet at `feet`.
pub(super) fn spot(feet: Vec2) -> Rect {
    Rect::standing(feet, Vec2::new(TILE / 2, TILE / 4))
}

impl Aim {
    /// Where to stand, if that is what it takes.
    pub(super) fn spot(self) -> Option<Rect> {
        match self {
            Self::Stand(spot) | Self::Push { behind: spot, .. } => Some(spot),
            _ => None,
        }
    }

    /// Whether it follows another player, and so goes stale quickly.
    pub(super) fn is_pursuit(self) -> bool {
        matches!(self, Self::Catch { .. } | Self::Flee { .. })
    }

    /// The nodes at which the aim is met, each with the ticks still to go from there. `threat` holds
    /// how soon a chaser can be anywhere.
    pub(super) fn sources(self, situation: Situation, threat: &BarrierField) -> Vec<(NodeId, u32)> {
        let course = &situation.game.course;
        let nodes = situation.map.graph.nodes().iter().enumerate();
        let (mut sources, toward) = match self {
            Self::Rest => return Vec::new(),
            Self::Flee { .. } => {
                // Distance counts for more than the time to gain it, or a corner would seem safe.
                let danger =
                    |id| (SAFE_TICKS - threat.cost(id).unwrap_or(SAFE_TICKS).min(SAFE_TICKS)) * 2;
                let refuges =
                    nodes.filter(|(_, node)| node.foothold.is_ground() && node.is_surveyed);
                return refuges.map(|(id, _)| (id, danger(id))).collect();
            }
            Self::Catch { near, .. } => (vec![(near, 0)], situation.map.graph.nodes()[near].feet),
            Self::Stand(spot) | Self::Push { behind: spot, .. } => {
                let within = standing_in(situation, spot);
                (within.map(|id| (id, 0)).collect(), spot.feet())
            }
            Self::Touch(pickup) => {
                let touches = situation.map.pickups().filter(|&(_, found, _)| found == pickup);
                let prop = match pickup {
                    Pickup::Goal => course.goals.first(),
                    Pickup::Coin(index) => course.coins.get(index),
                };
                let sources = touches.map(|(id, _, ticks)| (id, ticks));
                (sources.collect(), prop.map_or(Vec2::ZERO, |prop| prop.rect.feet()))
            }
        };
        let unexplored =
            situation.map.graph.nodes().iter().enumerate().filter(|(_, node)| !node.is_surveyed);
        let guess = |feet: Vec2| running_ticks(Vec2::new((feet - toward).length(), 0), Vec2::ZERO);
        sources.extend(unexplored.map(|(id, node)| (id, UNEXPLORED + 2 * guess(node.feet))));
        sources
    }
}

/// The nodes at which a player overlaps `spot`.
pub(super) fn standing_in(situation: Situation<'_>, spot: Rect) -> impl Iterator<Item = NodeId> {
    let body = move |feet| situation.game.controllers.normal().rect(&Character::at(feet));
    let nodes = situation.map.graph.nodes().iter().enumerate();
    nodes
        .filter(move |(_, node)| node.foothold.is_ground() && body(node.feet).overlaps(spot))
        .map(|(id, _)| id)
}
