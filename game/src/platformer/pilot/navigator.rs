//! Follows an aim from move to move, and notices when that is not working.

use ledgehop_core::physics::{Footing, TILE, Vec2};
use ledgehop_core::{Input, Rng, TICKS_PER_SECOND, Tick};

use super::aim::Aim;
use super::choice::{Choice, Judge};
use super::field::{Compass, Field, Flow, Tolls};
use super::graph::{NodeId, Way};
use super::moves::{self, Move};
use super::outlook::Outlook;
use super::shove::is_behind;
use crate::platformer::world::controls;

/// How far from its plan a body may be before the plan is dropped.
const DRIFT: i32 = TILE / 16;
/// While waiting or pushing, the world is looked at again this often.
const GLANCE_TICKS: u32 = 4;
/// How long getting nowhere is borne: as a rule, and when waiting for something.
const STALL_TICKS: Tick = 3 * TICKS_PER_SECOND / 2;
const VIGIL_TICKS: Tick = 20 * TICKS_PER_SECOND;
const GRUDGE_TICKS: u32 = 90;
const MOST_GRUDGES: usize = 32;
/// After this many stalls in one place, even a fall is worth trying.
const DESPERATE_STALLS: u32 = 6;

/// How one computer player differs from the next.
pub(super) struct Temper {
    /// How long it takes to notice that another player has moved.
    pub(super) reaction_ticks: Tick,
    /// The chance of a pause after a landing.
    hesitation: f64,
    /// By how many ticks it may misjudge a move.
    whim: i32,
}

impl Temper {
    pub(super) fn new(rng: &mut Rng) -> Self {
        Self {
            reaction_ticks: rng.range(9..16) as Tick,
            hesitation: 0.15 + 0.35 * rng.fraction(),
            whim: rng.range(2..9),
        }
    }
}

struct Plan {
    action: Move,
    /// When the move was `first_age` ticks old.
    started: Tick,
    first_age: u32,
    ticks: u32,
    /// Where the feet should be after each tick. Empty if it is to be played blind.
    path: Vec<Vec2>,
}

impl Plan {
    fn new(choice: Choice, tick: Tick, most_ticks: u32) -> Self {
        let ticks = choice.flight.ticks().min(most_ticks);
        Self {
            action: choice.action,
            started: tick,
            first_age: choice.age,
            ticks,
            path: choice.flight.path,
        }
    }

    fn blind(action: Move, tick: Tick, ticks: u32) -> Self {
        Self { action, started: tick, first_age: 0, ticks, path: Vec::new() }
    }

    /// The move's age at `tick`, unless it is over.
    fn age(&self, tick: Tick) -> Option<u32> {
        let played = u32::try_from(tick.checked_sub(self.started)?).ok()?;
        (played < self.ticks.max(self.path.len() as u32)).then(|| self.first_age + played)
    }

    fn holds(&self, tick: Tick, feet: Vec2) -> bool {
        let Some(played) = self.age(tick).map(|age| age - self.first_age) else { return false };
        let expected = played.checked_sub(1).and_then(|last| self.path.get(last as usize));
        played < self.ticks && expected.is_none_or(|&expected| (expected - feet).length() <= DRIFT)
    }
}

#[derive(Default)]
pub(super) struct Navigator {
    compass: Compass<Aim>,
    grudges: Vec<(NodeId, u32)>,
    plan: Option<Plan>,
    jump_is_held: bool,
    is_lost: bool,
    /// Where the player has been since when.
    anchor: (Vec2, Tick),
    stalls: u32,
}

impl Navigator {
    /// Whether the last aim had no way to it.
    pub(super) fn is_lost(&self) -> bool {
        self.is_lost
    }

    pub(super) fn steer(
        &mut self,
        outlook: Outlook,
        aim: Aim,
        threat: &Field,
        temper: &Temper,
        rng: &mut Rng,
    ) -> Input {
        let Outlook { game, graph, state, tick, me, .. } = outlook;
        if aim.is_pursuit() {
            self.grudges.clear();
        }
        let tolls = Tolls { doors: outlook.tolls.doors.clone(), grudges: self.grudges.clone() };
        self.compass
            .update(graph, tick, (Flow::ToSources, aim), &tolls, || aim.sources(outlook, threat));
        if game.is_held(state, me, tick.saturating_add(1)) {
            (self.plan, self.jump_is_held, self.anchor.1) = (None, false, tick);
            return Input::default();
        }
        let plan = match self.plan.take() {
            Some(plan) if plan.holds(tick, me.body.position) => plan,
            last => self.replan(outlook, aim, last, temper, rng),
        };
        let input = plan.action.input(plan.age(tick).unwrap_or(0), &me.body, &game.course.terrain);
        (self.plan, self.jump_is_held) = (Some(plan), controls(input).jump);
        input
    }

    fn replan(
        &mut self,
        outlook: Outlook,
        aim: Aim,
        last: Option<Plan>,
        temper: &Temper,
        rng: &mut Rng,
    ) -> Plan {
        let (tick, body) = (outlook.tick, &outlook.me.body);
        let field = std::mem::take(&mut self.compass.field);
        let judge = Judge::new(outlook, aim, &field);
        let remaining = judge.remaining();
        if body.grounded() {
            self.is_lost = remaining.is_none() && self.compass.subject() == Some(aim);
        }
        let is_content = remaining.is_some_and(|ticks| ticks <= 0 && aim.spot().is_some())
            || matches!(aim, Aim::Flee { .. });
        let has_jumped = last.as_ref().is_some_and(|plan| plan.action.jumps());
        let special = if !body.grounded() {
            None
        } else if let Aim::Push { behind, side } = aim
            && is_behind(body.position, behind, side)
            && !self.is_stalled(outlook, &field, false)
            && judge.weigh(Move::run(side, GLANCE_TICKS), 0).is_safe()
        {
            Some(Plan::blind(Move::run(side, 1), tick, GLANCE_TICKS))
        } else if self.is_stalled(outlook, &field, is_content) {
            Some(self.fidget(outlook, &judge, rng))
        } else if has_jumped && body.footing == Footing::Ground && rng.chance(temper.hesitation) {
            let pause = judge.weigh(Move::run(0, rng.range(4..14) as u32), 0);
            (pause.is_safe() && !pause.flight.left_ground).then(|| Plan::new(pause, tick, u32::MAX))
        } else {
            None
        };
        let plan = special.unwrap_or_else(|| {
            let ongoing = last.and_then(|plan| Some((plan.action, plan.age(tick)?)));
            let choice = judge.choose(ongoing, self.jump_is_held, temper.whim, rng);
            if body.wall_sliding() && remaining.is_some_and(|ticks| choice.remaining >= ticks) {
                self.resent(outlook.here);
            }
            let most_ticks = match () {
                // Uneven, so that two who wait for each other do not move as one.
                () if choice.action == Move::WAIT => GLANCE_TICKS + rng.range(0..3) as u32,
                () if aim.is_pursuit() => temper.reaction_ticks as u32,
                () => u32::MAX,
            };
            Plan::new(choice, tick, most_ticks)
        });
        self.compass.field = field;
        plan
    }

    fn is_stalled(&mut self, outlook: Outlook, field: &Field, is_content: bool) -> bool {
        let Outlook { graph, tick, me, here, .. } = outlook;
        let is_riding = !graph.nodes[here].is_ground();
        let has_moved = (me.body.position - self.anchor.0).length() > 2 * TILE && !is_riding;
        if has_moved || is_content {
            self.anchor = (me.body.position, tick);
            self.stalls *= u32::from(self.is_lost);
        }
        let awaits_platform = graph.nodes[here].exits.iter().any(|exit| exit.way == Way::Timed);
        let is_waiting = awaits_platform
            || field.gate(here).is_some()
            || self.compass.subject() == Some(Aim::Rest);
        tick.abs_diff(self.anchor.1) > if is_waiting { VIGIL_TICKS } else { STALL_TICKS }
    }

    /// Thinks less of this place, and does something else for a moment.
    fn fidget(&mut self, outlook: Outlook, judge: &Judge, rng: &mut Rng) -> Plan {
        let tick = outlook.tick;
        self.resent(outlook.here);
        (self.anchor.1, self.stalls) = (tick, self.stalls.saturating_add(1));
        let mut options = moves::repertoire(&outlook.me.body, &outlook.game.course.terrain);
        // A long run shoves aside any crate that is in the way.
        options.extend([Move::run(-1, 40), Move::run(1, 40)].repeat(4));
        let mut tries = (0..8).map(|_| options[rng.range(0..options.len() as i32) as usize]);
        let is_desperate = self.stalls >= DESPERATE_STALLS;
        let found = tries.find_map(|action| {
            Some(judge.weigh(action, 0)).filter(|choice| is_desperate || choice.is_safe())
        });
        found.map_or(Plan::blind(Move::WAIT, tick, 1), |it| {
            Plan::blind(it.action, tick, it.flight.ticks())
        })
    }

    fn resent(&mut self, node: NodeId) {
        let known = self.grudges.iter().position(|&(known, _)| known == node);
        let before = known.map_or(0, |at| self.grudges.remove(at).1);
        self.grudges.push((node, before.saturating_mul(2).clamp(GRUDGE_TICKS, 1 << 14)));
        if self.grudges.len() > MOST_GRUDGES {
            self.grudges.remove(0);
        }
    }
}
