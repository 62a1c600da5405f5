//! Notices when a computer player is getting nowhere, and shakes it loose.

use ledgehop_core::physics::{TILE, Vec2};
use ledgehop_core::{Rng, TICKS_PER_SECOND, Tick};

use super::aim::Aim;
use super::choice::Judge;
use super::field::Field;
use super::moves::{self, Move};
use super::outlook::Outlook;
use super::plan::Plan;
use crate::platformer::graph::{NodeId, Way};

/// How long getting nowhere is borne: as a rule, at a barrier, and with a platform to wait for.
const STALL_TICKS: Tick = 3 * TICKS_PER_SECOND / 2;
const BARRIER_TICKS: Tick = 6 * TICKS_PER_SECOND;
const VIGIL_TICKS: Tick = 20 * TICKS_PER_SECOND;
const GRUDGE_TICKS: u32 = 90;
const WORST_GRUDGE_TICKS: u32 = 1 << 14;
const MOST_GRUDGES: usize = 32;
/// After this many stalls in one place, even a fall is worth trying.
const DESPERATE_STALLS: u32 = 8;

#[derive(Default)]
pub(super) struct Watchdog {
    /// Nodes that promised more than they gave, each with a surcharge in ticks.
    pub(super) grudges: Vec<(NodeId, u32)>,
    /// Where the player has been, and since when.
    anchor: Vec2,
    since: Tick,
    stalls: u32,
}

impl Watchdog {
    /// Forgives the time up to `tick`.
    pub(super) fn excuse(&mut self, tick: Tick) {
        self.since = tick;
    }

    pub(super) fn is_stalled(
        &mut self,
        outlook: Outlook,
        aim: Aim,
        field: &Field,
        has_arrived: bool,
    ) -> bool {
        let Outlook { graph, tick, me, here, .. } = outlook;
        let node = &graph.nodes[here];
        let distance = if node.is_ground() { (me.body.position - self.anchor).length() } else { 0 };
        // Arriving behind a crate is only the start of pushing it.
        let is_content =
            matches!(aim, Aim::Flee { .. }) || (has_arrived && matches!(aim, Aim::Stand(_)));
        if is_content || distance > 2 * TILE {
            self.anchor = me.body.position;
            self.since = tick;
            self.stalls = 0;
        }
        let patience = if !node.is_ground() || node.exits.iter().any(|exit| exit.way == Way::Timed)
        {
            VIGIL_TICKS
        } else if aim == Aim::Rest || field.barrier(here).is_some() {
            BARRIER_TICKS
        } else {
            STALL_TICKS
        };
        tick.abs_diff(self.since) > patience
    }

    /// Thinks less of this place, and does something else for a moment.
    pub(super) fn fidget(&mut self, outlook: Outlook, judge: &Judge, rng: &mut Rng) -> Plan {
        let tick = outlook.tick;
        self.resent(outlook.here);
        self.since = tick;
        self.stalls = self.stalls.saturating_add(1);
        let options = moves::repertoire(&outlook.me.body, &outlook.game.course.terrain);

        let mut tries = (0..8).map(|_| options[rng.range(0..options.len() as i32) as usize]);
        let is_desperate = self.stalls >= DESPERATE_STALLS;
        let found = tries.find_map(|action| {
            Some(judge.weigh(action, 0)).filter(|it| is_desperate || it.is_safe())
        });
        found.map_or(Plan::blind(Move::WAIT, tick, 1), |it| {
            Plan::blind(it.action, tick, it.trial.ticks())
        })
    }

    pub(super) fn resent(&mut self, node: NodeId) {
        let known = self.grudges.iter().position(|&(known, _)| known == node);
        let before = known.map_or(0, |at| self.grudges.remove(at).1);
        self.grudges.push((node, (2 * before).clamp(GRUDGE_TICKS, WORST_GRUDGE_TICKS)));
        if self.grudges.len() > MOST_GRUDGES {
            self.grudges.remove(0);
        }
    }
}
