//! Picks the next move by trying each against the world as it really is.

use ledgehop_core::physics::navigation::{
    Foothold, Landing, Move, MovePlan, MoveSet, NodeId, Trial,
};
use ledgehop_core::physics::{Character, Footing, Rect, TILE, Vec2};
use ledgehop_core::{Rng, Tick};

use super::aim::Aim;
use super::barrier::BarrierField;
use super::course_sandbox::{CourseSandbox, nearest};
use super::exploration::JUMP_EFFORT;
use super::fixture::Fixture;
use super::keys::{WAIT, running_ticks};
use super::personality::Personality;
use super::situation::Situation;
use crate::platformer::options::Skill;
use crate::platformer::survey::{Pickup, Way};
use crate::platformer::{ObjectId, Tactic};

// These costs are all in ticks.
const DEATH: i64 = 1 << 40;
const LOST: i64 = 1 << 36;
const WON: i64 = -1000;
/// A move that wins within this many ticks is taken without a look at the others.
const QUICK_WIN_TICKS: i64 = 16;
/// What remains for a player who stands near the middle of their spot.
const ARRIVED: i64 = -8;
const EXPOSED: i64 = 400;
const PUSH: i64 = 30;
const PICKUP: i64 = 14;
/// Makes the ground better than a crate or a head above it.
const ON_STEP: i64 = 8;
/// A runner keeps at least this far from where the chaser is heading.
const SAFE_DISTANCE: i32 = 3 * TILE;

/// How far one move goes across, and up.
const CATCH_REACH: Vec2 = Vec2::new(6 * TILE, 4 * TILE);
const MOST_SUGGESTIONS: usize = 4;

pub(super) struct Choice {
    pub(super) action: Move,
    /// How far into the move it starts.
    age: u32,
    pub(super) trial: Trial,
    /// Ticks to the aim from where it ends.
    pub(super) remaining: i64,
    pushed_crate: bool,
    risk: i64,
    total: i64,
}

impl Choice {
    pub(super) fn is_safe(&self) -> bool {
        self.risk == 0
    }

    /// The plan to play it from `tick` on.
    pub(super) fn into_plan(self, tick: Tick) -> MovePlan {
        MovePlan::new(self.action, self.age, self.trial.path, tick)
    }
}

pub(super) struct MoveEvaluator<'a> {
    situation: Situation<'a>,
    sandbox: CourseSandbox<'a>,
    aim: Aim,
    field: &'a BarrierField,
    /// What there is to touch for the aim.
    targets: Vec<Rect>,
    /// Coins worth a small detour.
    extras: Vec<Rect>,
    /// Where the other player in a chase is heading.
    rival: Vec<Vec2>,
}

impl<'a> MoveEvaluator<'a> {
    pub(super) fn new(situation: Situation<'a>, aim: Aim, field: &'a BarrierField) -> Self {
        let course = &situation.game.course;
        let feet = situation.me.body.position;
        let targets = match aim {
            Aim::Touch(Pickup::Goal) => {
                let near = nearest(feet, course.goals.iter().map(|goal| goal.rect));
                near.into_iter().map(|at| course.goals[at].rect).collect()
            }
            Aim::Touch(Pickup::Coin(at)) => Vec::from_iter(course.coins.get(at).map(|it| it.rect)),
            _ => Vec::new(),
        };
        let mut extras = Vec::new();
        if situation.state.round.is_none() || situation.rules().is_team {
            let near = nearest(feet, course.coins.iter().map(|coin| coin.rect)).into_iter();
            let left = near.filter(|&at| situation.state.gone_since(ObjectId::Coin(at)).is_none());
            extras.extend(left.map(|at| course.coins[at].rect));
        }
        let rival = match aim {
            Aim::Catch { runner: id, .. } | Aim::Flee { chaser: id, .. } => situation.other(id),
            _ => None,
        };
        let rival = rival.map_or(Vec::new(), |rival| situation.guess(rival).path);
        Self { situation, sandbox: situation.sandbox(), aim, field, targets, extras, rival }
    }

    /// Ticks to the aim from where the player is, if they are on something and there is a way.
    pub(super) fn remaining(&self) -> Option<i64> {
        let body = &self.situation.me.body;
        self.remaining_from(self.sandbox.footing(body)?, body)
    }

    /// The best move. `ongoing` is the one being played, and its age. Unless the search `is_thorough`, a
    /// player who can wait in safety tries only the moves that the graph suggests.
    pub(super) fn choose(
        &self,
        ongoing: Option<(Move, u32)>,
        jump_is_held: bool,
        is_thorough: bool,
        rng: &mut Rng,
    ) -> Choice {
        let body = &self.situation.me.body;
        let now = self.remaining().unwrap_or(LOST);
        let is_steady = body.footing != Footing::Air;
        let Personality { skill, error_ticks, .. } = *self.situation.personality;
        let can_dash = self.situation.can_dash();
        let hurries = can_dash && skill == Skill::Hard;
        let is_plain = self.extras.is_empty() && !hurries && !self.can_catch();
        let is_as_good_as_any = |choice: &Choice, slack: i64| {
            choice.is_safe() && choice.remaining < now && choice.total <= now + slack
        };
        if body.footing == Footing::Ground && is_plain && self.rival.is_empty() {
            // Most of the time, running on is plainly right.
            let stride = self.evaluate(Move::stride(body.facing()), 0);
            if is_as_good_as_any(&stride, 1) {
                return stride;
            }
        }
        let (first, age) = ongoing.filter(|_| !is_steady).unwrap_or((WAIT, 0));
        let mut best = self.evaluate(first, age);
        let is_on_course = !is_steady && age > 0 && best.is_safe() && best.remaining < LOST;
        if is_on_course && self.aim.is_pursuit() && (is_plain || best.remaining == WON) {
            return best;
        }
        // Whoever can wait in safety moves only to get nearer, which rules out going in circles.
        let can_wait = is_steady && best.is_safe();
        if can_wait && (self.aim == Aim::Rest || now <= ARRIVED) {
            return best;
        }
        let mut is_idling = can_wait && (best.remaining >= now || body.footing == Footing::Ground);
        let release = u32::from(jump_is_held && (is_steady || body.wall_sliding()));
        let map = self.situation.map;
        let suggested = self.suggestions(now);
        let others = map.moves.available(body, map.terrain()).filter(|it| !suggested.contains(it));
        let dashes = MoveSet::dashes().filter(|_| can_dash && skill != Skill::Easy);
        for (tried, action) in suggested.iter().copied().chain(others).chain(dashes).enumerate() {
            let is_suggested = tried < suggested.len();
            if !is_suggested && can_wait && is_plain && !(is_thorough && is_idling) {
                break;
            }
            if !is_suggested && can_wait && !is_idling && self.leads_away(action) {
                continue;
            }
            // Hard players dash to get on. The others dash only to save themselves.
            if action.is_dash() && !hurries && best.risk < DEATH / 2 {
                break;
            }
            let mut choice = self.evaluate(action.after_run_up(release), 0);
            let is_enough = match choice.remaining {
                WON => choice.is_safe() && choice.total <= WON + QUICK_WIN_TICKS,
                _ => is_suggested && is_plain && is_as_good_as_any(&choice, 1),
            };
            if is_enough {
                return choice;
            }
            choice.total += i64::from(rng.range(0..error_ticks + 1));
            let gains = choice.is_safe() && choice.remaining < now - 1;
            if (gains || !can_wait) && (is_idling || choice.total < best.total) {
                best = choice;
                is_idling = false;
            }
        }
        best
    }

    /// The moves that lead nearer to the aim from the player's node, by the graph. The best is first.
    fn suggestions(&self, now: i64) -> Vec<Move> {
        let (map, body) = (self.situation.map, &self.situation.me.body);
        let Some(Landing::On(foothold)) = self.sandbox.footing(body) else { return Vec::new() };
        let exits = map.graph.find(foothold).map_or(&[][..], |id| &map.graph.nodes()[id].exits);
        let mut ranked = Vec::from_iter(exits.iter().filter_map(|exit| {
            let cost = self.field.cost(exit.other()).filter(|&cost| i64::from(cost) < now)?;
            let is_own_move = !matches!(exit.label.way, Way::Ride | Way::Boost);
            is_own_move.then(|| (cost.saturating_add(exit.ticks.into()), exit.label.action))
        }));
        ranked.sort_unstable();
        let mut moves = Vec::new();
        for action in ranked.into_iter().filter_map(|(_, number)| map.moves.get(number)) {
            if moves.len() < MOST_SUGGESTIONS && !moves.contains(&action) {
                moves.push(action);
            }
        }
        moves
    }

    /// Whether one move might touch the player who is being chased.
    fn can_catch(&self) -> bool {
        let gap = self.rival_at(usize::MAX).map(|at| at - self.situation.me.body.position);
        matches!(self.aim, Aim::Catch { .. })
            && gap.is_some_and(|gap| gap.x.abs() < CATCH_REACH.x && gap.y > -CATCH_REACH.y)
    }

    /// Whether `action` starts by going away from the player who is being chased.
    fn leads_away(&self, action: Move) -> bool {
        let across = self.rival_at(usize::MAX).map(|at| at.x - self.situation.me.body.position.x);
        self.can_catch() && across.is_some_and(|across| across * action.side() < -TILE)
    }

    pub(super) fn evaluate(&self, action: Move, age: u32) -> Choice {
        let (trial, effects) = self.sandbox.try_out(self.situation.me.body, action, age);
        let win = self.winning_tick(&trial);
        let ticks = i64::from(win.unwrap_or(trial.ticks()));
        let remaining = match (win, trial.landing) {
            (Some(_), _) => WON,
            (None, landing) => {
                landing.and_then(|on| self.remaining_from(on, &trial.body)).unwrap_or(LOST)
            }
        };
        let fixture = trial.foothold().and_then(Fixture::at);
        let risk = match trial.landing {
            _ if win.is_some() && self.aim == Aim::Touch(Pickup::Goal) => 0,
            // A later death leaves more time for something to change.
            None => DEATH - 2 * ticks,
            Some(_) if remaining == LOST && matches!(fixture, Some(Fixture::Spring(_))) => EXPOSED,
            Some(_) if self.sandbox.is_exposed(&trial, &effects) => EXPOSED,
            Some(_) => self.closeness(&trial),
        };
        let touched =
            |coin: &&Rect| trial.path.iter().any(|&at| self.sandbox.rect(at).overlaps(**coin));
        let mut pickups = self.extras.iter().filter(touched).count();
        if self.situation.tactic() != Tactic::Sprint {
            pickups += 2 * effects.stomped.len();
        }
        let effort = i64::from(JUMP_EFFORT) * i64::from(action.jumps() && age == 0)
            + PUSH * i64::from(effects.pushed_crate);
        let total = ticks + remaining + risk + effort - PICKUP * pickups as i64;
        Choice { action, age, trial, remaining, pushed_crate: effects.pushed_crate, risk, total }
    }

    /// The side on which a crate bars the way on.
    pub(super) fn barred_side(&self) -> Option<i32> {
        let graph = &self.situation.map.graph;
        let feet = self.situation.me.body.position;
        let cost_at = |feet| self.field.cost(graph.find(Foothold::ground(feet))?);
        [-1, 1].into_iter().find(|&side| {
            let beyond = cost_at(feet + Vec2::new(side * 2 * TILE, 0));
            beyond.is_some()
                && beyond < cost_at(feet)
                && self.evaluate(Move::stride(side), 0).pushed_crate
        })
    }

    fn rival_at(&self, tick: usize) -> Option<Vec2> {
        self.rival.get(tick).or(self.rival.last()).copied()
    }

    fn winning_tick(&self, trial: &Trial) -> Option<u32> {
        let catching = matches!(self.aim, Aim::Catch { .. });
        let wins = |(tick, &feet): (usize, &Vec2)| {
            let runner = self.rival_at(tick).filter(|_| catching).map(|at| self.sandbox.rect(at));
            self.targets.iter().chain(&runner).any(|it| it.overlaps(self.sandbox.rect(feet)))
        };
        trial.path.iter().enumerate().position(wins).map(|at| at as u32 + 1)
    }

    /// The price of passing near the chaser.
    fn closeness(&self, trial: &Trial) -> i64 {
        if !matches!(self.aim, Aim::Flee { .. }) {
            return 0;
        }
        let gaps = trial.path.iter().enumerate().skip(2);
        let gaps = gaps.filter_map(|(tick, &feet)| Some((self.rival_at(tick)? - feet).length()));
        i64::from((SAFE_DISTANCE - gaps.min().unwrap_or(SAFE_DISTANCE)).max(0) / 3)
    }

    fn remaining_from(&self, landing: Landing, body: &Character) -> Option<i64> {
        let graph = &self.situation.map.graph;
        let feet = body.position;
        if self.aim == Aim::Rest {
            return Some(0);
        }
        if let Some(spot) = self.aim.spot().filter(|spot| spot.overlaps(self.sandbox.rect(feet))) {
            // Near the middle is good enough; fussing would look nervous.
            return Some(ARRIVED + i64::from(running_ticks(feet, spot.feet()).saturating_sub(2)));
        }
        match landing {
            Landing::On(foothold @ Foothold::Ground(_)) => match graph.find(foothold) {
                Some(id) if self.field.cost(id).is_some() => self.on_ground(id, feet),
                _ => self.beside(feet),
            },
            Landing::On(foothold) => self.field.cost(graph.find(foothold)?).map(i64::from),
            Landing::Elsewhere => {
                let under = self.situation.node_under(*body);
                let above = under.and_then(|id| self.on_step(id, feet));
                above.into_iter().chain(self.beside(feet)).min()
            }
        }
    }

    fn by_way_of(&self, id: NodeId, feet: Vec2) -> Option<i64> {
        let walk = running_ticks(self.situation.map.graph.nodes()[id].feet, feet);
        Some(i64::from(self.field.cost(id)?) + i64::from(walk))
    }

    /// Counts the part of a tile already walked, so that every step in the right direction shows.
    fn on_ground(&self, id: NodeId, feet: Vec2) -> Option<i64> {
        let exits = self.situation.map.graph.nodes()[id].exits.iter();
        let walks = exits.filter(|exit| exit.label.way == Way::Walk && exit.label.door.is_none());
        let nodes = walks.map(|exit| exit.other()).chain([id]);
        nodes.filter_map(|id| self.by_way_of(id, feet)).min()
    }

    /// The ticks to the aim from ground that has no node of its own.
    fn beside(&self, feet: Vec2) -> Option<i64> {
        let sides = [-TILE, TILE].map(|side| Foothold::ground(feet + Vec2::new(side, 0)));
        sides
            .iter()
            .filter_map(|&foothold| self.by_way_of(self.situation.map.graph.find(foothold)?, feet))
            .min()
    }

    /// On a crate or a head, the boosts from the node below are free.
    fn on_step(&self, under: NodeId, feet: Vec2) -> Option<i64> {
        let node = &self.situation.map.graph.nodes()[under];
        let walk = running_ticks(node.feet, feet);
        let boosts =
            node.exits.iter().filter(|exit| exit.label.way == Way::Boost).filter_map(|exit| {
                Some(
                    i64::from(self.field.cost(exit.other())?)
                        + i64::from(u32::from(exit.ticks) + walk),
                )
            });
        boosts.chain(self.on_ground(under, feet)).min().map(|ticks| ticks + ON_STEP)
    }
}
