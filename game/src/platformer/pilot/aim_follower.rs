//! Follows an aim from move to move.

use ledgehop_core::physics::navigation::{Flow, Move, MovePlan};
use ledgehop_core::physics::{Footing, Terrain};
use ledgehop_core::{Input, Rng, Tick};

use super::aim::Aim;
use super::barrier::{BarrierField, Penalties};
use super::choice::MoveEvaluator;
use super::field_tracker::FieldTracker;
use super::fighting;
use super::keys::{WAIT, keys};
use super::pushing::is_behind;
use super::situation::Situation;
use super::watchdog::Watchdog;
use crate::platformer::Player;
use crate::platformer::buttons::controls;
use crate::platformer::player_step::is_held;

/// While waiting or pushing, the world is looked at again this often.
const RECHECK_TICKS: u32 = 4;
/// While waiting, every move is tried at one look in this many.
const THOROUGH_EVERY: u32 = 4;

#[derive(Default)]
pub(super) struct AimFollower {
    tracker: FieldTracker<Aim>,
    watchdog: Watchdog,
    plan: Option<MovePlan>,
    /// The level map's revision when the plan was last checked.
    revision: u64,
    jump_is_held: bool,
    is_lost: bool,
    /// How many times in a row the choice has been to wait.
    waits: u32,
}

impl AimFollower {
    /// Whether the last aim had no way to it.
    pub(super) fn is_lost(&self) -> bool {
        self.is_lost
    }

    pub(super) fn steer(
        &mut self,
        situation: Situation,
        aim: Aim,
        threat: &BarrierField,
        rng: &mut Rng,
    ) -> Input {
        let Situation { game, map, state, tick, me, .. } = situation;
        if aim.is_pursuit() {
            self.watchdog.node_penalties.clear();
        }
        let penalties = Penalties {
            doors: situation.penalties.doors.clone(),
            node_penalties: self.watchdog.node_penalties.clone(),
        };
        self.tracker.update(map, tick, (Flow::ToSources, aim), &penalties, || {
            aim.sources(situation, threat)
        });
        let next = tick.saturating_add(1);
        let is_stopped = next < me.combat.stopped_until || me.combat.is_stunned(next);
        if is_stopped || is_held(state, me, game.played().condition(state, me, next)) {
            self.plan = None;
            self.jump_is_held = false;
            self.watchdog.excuse(tick);
            return Input::default();
        }
        if let Some(throw) = fighting::throw(situation, rng) {
            return throw;
        }
        if let Some(shove) = fighting::shove(situation, aim, &self.tracker.field, rng) {
            self.plan = Some(shove.into_plan(tick));
        }
        let is_current = std::mem::replace(&mut self.revision, map.revision) == map.revision;
        let plan = match self.plan.take() {
            Some(plan) if is_current && plan.holds(tick, me.body.position) => plan,
            last => self.replan(situation, aim, last, rng),
        };
        self.plan = Some(plan);
        self.carry_on(map.terrain(), me, tick)
    }

    pub(super) fn has_plan(&self, me: &Player, tick: Tick) -> bool {
        self.plan.as_ref().is_some_and(|plan| plan.holds(tick, me.body.position))
    }

    /// Follows the last plan without checking it. Once the plan has run out, only a jump is finished.
    pub(super) fn carry_on(&mut self, terrain: &Terrain, me: &Player, tick: Tick) -> Input {
        let goes_on = |plan: &&MovePlan| {
            plan.age(tick) == Some(0) || self.has_plan(me, tick) || !me.body.grounded()
        };
        let play = |plan: &MovePlan| {
            keys(plan.action().controls(plan.age(tick).unwrap_or(0), &me.body, terrain))
        };
        let input = self.plan.as_ref().filter(goes_on).map(play).unwrap_or_default();
        self.jump_is_held = controls(input, &me.body).jump;
        input
    }

    fn replan(
        &mut self,
        situation: Situation,
        aim: Aim,
        last: Option<MovePlan>,
        rng: &mut Rng,
    ) -> MovePlan {
        let Situation { tick, personality, .. } = situation;
        let body = &situation.me.body;
        let evaluator = MoveEvaluator::new(situation, aim, &self.tracker.field);
        let remaining = evaluator.remaining();
        if body.grounded() {
            self.is_lost = remaining.is_none() && self.tracker.subject() == Some(aim);
            let has_arrived = aim.spot().is_some() && remaining.is_some_and(|ticks| ticks <= 0);
            if self.watchdog.is_stalled(situation, aim, &self.tracker.field, has_arrived) {
                return self.watchdog.try_random_move(situation, &evaluator, rng);
            }
            if let Aim::Push { behind, side } = aim
                && is_behind(body.position, behind, side)
                && evaluator.evaluate(Move::run(side, RECHECK_TICKS), 0).is_safe()
            {
                return MovePlan::unchecked(Move::run(side, 1), tick, RECHECK_TICKS);
            }
        }
        let has_paused = last.as_ref().is_none_or(|plan| plan.action().is_idle());
        let ongoing = last.and_then(|plan| Some((plan.action(), plan.age(tick)?)));
        let is_thorough = self.waits.is_multiple_of(THOROUGH_EVERY);
        let choice = evaluator.choose(ongoing, self.jump_is_held, is_thorough, rng);
        self.waits = if choice.action == WAIT { self.waits.wrapping_add(1) } else { 0 };
        if body.wall_sliding() && remaining.is_some_and(|ticks| choice.remaining >= ticks) {
            self.watchdog.penalise(situation.here);
        }
        if body.footing == Footing::Ground
            && !has_paused
            && let Some(pause) = pause(personality.hesitation, aim, choice.action, rng)
            && let pause = evaluator.evaluate(pause, 0)
            && pause.is_safe()
            && !pause.trial.left_ground
        {
            return pause.into_plan(tick);
        }
        if choice.action == WAIT
            && aim.spot().is_none()
            && let Some(side) = evaluator.barred_side()
        {
            return MovePlan::unchecked(Move::run(side, 1), tick, 3 * RECHECK_TICKS);
        }
        let most_ticks = match choice.action {
            // Uneven, so that two who wait for each other do not move as one.
            WAIT => RECHECK_TICKS + rng.range(0..3) as u32,
            _ if aim.is_pursuit() => personality.reaction_ticks as u32,
            _ => u32::MAX,
        };
        choice.into_plan(tick).for_at_most(most_ticks)
    }
}

/// The pause, if any, that a player with this `hesitation` makes before `next`.
fn pause(hesitation: f64, aim: Aim, next: Move, rng: &mut Rng) -> Option<Move> {
    let (chance, longest) = match aim {
        Aim::Catch { .. } => (hesitation / 5.0, 10),
        Aim::Flee { .. } => (hesitation, 22),
        _ => (hesitation, 30),
    };
    let chance = if next.jumps() { chance } else { chance / 16.0 };
    rng.chance(chance).then(|| Move::run(0, rng.range(8..longest) as u32))
}
