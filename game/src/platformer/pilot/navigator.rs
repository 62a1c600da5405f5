//! Follows an aim from move to move.

use ledgehop_core::physics::Footing;
use ledgehop_core::{Input, Rng, Tick};

use super::aim::Aim;
use super::choice::Judge;
use super::field::{Compass, Field, Flow, Tolls};
use super::fighting;
use super::moves::Move;
use super::outlook::Outlook;
use super::plan::Plan;
use super::pushing::is_behind;
use super::watchdog::Watchdog;
use crate::platformer::buttons::controls;
use crate::platformer::{Platformer, Player};

/// While waiting or pushing, the world is looked at again this often.
const GLANCE_TICKS: u32 = 4;

#[derive(Default)]
pub(super) struct Navigator {
    compass: Compass<Aim>,
    watchdog: Watchdog,
    plan: Option<Plan>,
    jump_is_held: bool,
    is_lost: bool,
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
        rng: &mut Rng,
    ) -> Input {
        let Outlook { game, graph, state, tick, me, .. } = outlook;
        if aim.is_pursuit() {
            self.watchdog.grudges.clear();
        }
        let tolls =
            Tolls { doors: outlook.tolls.doors.clone(), grudges: self.watchdog.grudges.clone() };
        self.compass
            .update(graph, tick, (Flow::ToSources, aim), &tolls, || aim.sources(outlook, threat));
        let next = tick.saturating_add(1);
        let is_stopped = next < me.tussle.stopped_until || me.tussle.is_stunned(next);
        if is_stopped || game.is_held(state, me, next) {
            self.plan = None;
            self.jump_is_held = false;
            self.watchdog.excuse(tick);
            return Input::default();
        }
        if let Some(throw) = fighting::throw(outlook, rng) {
            return throw;
        }
        if let Some(shove) = fighting::shove(outlook, aim, &self.compass.field, rng) {
            self.plan = Some(Plan::new(shove, tick, u32::MAX));
        }
        let plan = match self.plan.take() {
            Some(plan) if plan.holds(tick, me.body.position) => plan,
            last => self.replan(outlook, aim, last, rng),
        };
        self.plan = Some(plan);
        self.carry_on(game, me, tick)
    }

    pub(super) fn has_plan(&self, me: &Player, tick: Tick) -> bool {
        self.plan.as_ref().is_some_and(|plan| plan.holds(tick, me.body.position))
    }

    /// Plays the last plan without a thought. Once it is over, only a jump is seen through.
    pub(super) fn carry_on(&mut self, game: &Platformer, me: &Player, tick: Tick) -> Input {
        let goes_on = |plan: &&Plan| {
            plan.age(tick) == Some(0) || self.has_plan(me, tick) || !me.body.grounded()
        };
        let play = |plan: &Plan| {
            plan.action.input(plan.age(tick).unwrap_or(0), &me.body, &game.course.terrain)
        };
        let input = self.plan.as_ref().filter(goes_on).map(play).unwrap_or_default();
        self.jump_is_held = controls(input, &me.body).jump;
        input
    }

    fn replan(&mut self, outlook: Outlook, aim: Aim, last: Option<Plan>, rng: &mut Rng) -> Plan {
        let Outlook { tick, temper, .. } = outlook;
        let body = &outlook.me.body;
        let judge = Judge::new(outlook, aim, &self.compass.field);
        let remaining = judge.remaining();
        if body.grounded() {
            self.is_lost = remaining.is_none() && self.compass.subject() == Some(aim);
            let has_arrived = aim.spot().is_some() && remaining.is_some_and(|ticks| ticks <= 0);
            if self.watchdog.is_stalled(outlook, aim, &self.compass.field, has_arrived) {
                return self.watchdog.fidget(outlook, &judge, rng);
            }
            if let Aim::Push { behind, side } = aim
                && is_behind(body.position, behind, side)
                && judge.weigh(Move::run(side, GLANCE_TICKS), 0).is_safe()
            {
                return Plan::blind(Move::run(side, 1), tick, GLANCE_TICKS);
            }
        }
        let has_paused = last.as_ref().is_none_or(|plan| plan.action.is_idle());
        let ongoing = last.and_then(|plan| Some((plan.action, plan.age(tick)?)));
        let choice = judge.choose(ongoing, self.jump_is_held, rng);
        if body.wall_sliding() && remaining.is_some_and(|ticks| choice.remaining >= ticks) {
            self.watchdog.resent(outlook.here);
        }
        if body.footing == Footing::Ground
            && !has_paused
            && let Some(pause) =
                temper.pause(aim.urge(), choice.action, rng).map(|it| judge.weigh(it, 0))
            && pause.is_safe()
            && !pause.trial.left_ground
        {
            return Plan::new(pause, tick, u32::MAX);
        }
        if choice.action == Move::WAIT
            && aim.spot().is_none()
            && let Some(side) = judge.barred_side()
        {
            return Plan::blind(Move::run(side, 1), tick, 3 * GLANCE_TICKS);
        }
        let most_ticks = match choice.action {
            // Uneven, so that two who wait for each other do not move as one.
            Move::WAIT => GLANCE_TICKS + rng.range(0..3) as u32,
            _ if aim.is_pursuit() => temper.reaction_ticks as u32,
            _ => u32::MAX,
        };
        Plan::new(choice, tick, most_ticks)
    }
}
