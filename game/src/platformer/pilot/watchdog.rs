//! Notices when a computer player is stuck, and has it try something else.

use ledgehop_core::physics::navigation::{MovePlan, NodeId};
use ledgehop_core::physics::{TILE, Vec2};
use ledgehop_core::{Rng, TICKS_PER_SECOND, Tick};

use super::aim::Aim;
use super::barrier::BarrierField;
use super::choice::MoveEvaluator;
use super::fixture::Fixture;
use super::keys::WAIT;
use super::situation::Situation;
use crate::platformer::survey::Way;

/// A player who has made no progress for this long is stuck, unless they have something to wait for.
const STALL_TICKS: Tick = 3 * TICKS_PER_SECOND / 2;
const BARRIER_TICKS: Tick = 6 * TICKS_PER_SECOND;
const PLATFORM_WAIT_TICKS: Tick = 20 * TICKS_PER_SECOND;
const PENALTY_TICKS: u32 = 90;
const WORST_PENALTY_TICKS: u32 = 1 << 14;
const MOST_PENALTIES: usize = 32;
/// After this many stalls in one place, even a fall is worth trying.
const DESPERATE_STALLS: u32 = 8;

#[derive(Default)]
pub(super) struct Watchdog {
    /// Nodes at which the player has been stuck, each with an extra cost in ticks.
    pub(super) node_penalties: Vec<(NodeId, u32)>,
    /// Where the player has been, and since when.
    anchor: Vec2,
    since: Tick,
    stalls: u32,
}

impl Watchdog {
    /// Does not count the time up to `tick` as being stuck.
    pub(super) fn excuse(&mut self, tick: Tick) {
        self.since = tick;
    }

    pub(super) fn is_stalled(
        &mut self,
        situation: Situation,
        aim: Aim,
        field: &BarrierField,
        has_arrived: bool,
    ) -> bool {
        let Situation { map, tick, me, here, .. } = situation;
        let node = &map.graph.nodes()[here];
        let is_on_walkway = matches!(Fixture::at(node.foothold), Some(Fixture::Walkway { .. }));
        let is_ground = node.foothold.is_ground() || is_on_walkway;
        let distance = if is_ground { (me.body.position - self.anchor).length() } else { 0 };
        // Arriving behind a crate is only the start of pushing it.
        let is_content =
            matches!(aim, Aim::Flee { .. }) || (has_arrived && matches!(aim, Aim::Stand(_)));
        if is_content || distance > 2 * TILE {
            self.anchor = me.body.position;
            self.since = tick;
            self.stalls = 0;
        }
        let patience = if !is_ground || node.exits.iter().any(|exit| exit.label.way == Way::Timed) {
            PLATFORM_WAIT_TICKS
        } else if aim == Aim::Rest || field.mark(here).is_some() {
            BARRIER_TICKS
        } else {
            STALL_TICKS
        };
        tick.abs_diff(self.since) > patience
    }

    /// Makes the player's node cost more, and plans a random move to get away from it.
    pub(super) fn try_random_move(
        &mut self,
        situation: Situation,
        evaluator: &MoveEvaluator,
        rng: &mut Rng,
    ) -> MovePlan {
        let tick = situation.tick;
        self.penalise(situation.here);
        self.since = tick;
        self.stalls = self.stalls.saturating_add(1);
        let options = Vec::from_iter(
            situation.map.moves.available(&situation.me.body, situation.map.terrain()),
        );

        let mut tries = (0..8).map(|_| options[rng.range(0..options.len() as i32) as usize]);
        let is_desperate = self.stalls >= DESPERATE_STALLS;
        let found = tries.find_map(|action| {
            Some(evaluator.evaluate(action, 0)).filter(|it| is_desperate || it.is_safe())
        });
        found.map_or(MovePlan::unchecked(WAIT, tick, 1), |it| {
            MovePlan::unchecked(it.action, tick, it.trial.ticks())
        })
    }

    pub(super) fn penalise(&mut self, node: NodeId) {
        let known = self.node_penalties.iter().position(|&(known, _)| known == node);
        let before = known.map_or(0, |at| self.node_penalties.remove(at).1);
        self.node_penalties.push((node, (2 * before).clamp(PENALTY_TICKS, WORST_PENALTY_TICKS)));
        if self.node_penalties.len() > MOST_PENALTIES {
            self.node_penalties.remove(0);
        }
    }
}
