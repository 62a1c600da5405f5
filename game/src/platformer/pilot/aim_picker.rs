//! Decides what to aim for, by the mode's tactic.

use ledgehop_core::physics::navigation::{Flow, NodeId};
use ledgehop_core::physics::{TILE, Vec2};
use ledgehop_core::{Rng, TICKS_PER_SECOND, Tick};

use super::aim::{Aim, spot, standing_in};
use super::barrier::{BarrierField, SHUT_DOOR};
use super::field_tracker::FieldTracker;
use super::situation::Situation;
use super::teamwork::Teamwork;
use crate::platformer::options::Skill;
use crate::platformer::survey::Pickup;
use crate::platformer::{ObjectId, Player, Tactic};

/// How often the routes from where the player is are worked out anew.
const REROUTE_TICKS: Tick = 30;
/// How long a roaming player keeps going for one coin or one place.
const ROAMING_TICKS: Tick = 8 * TICKS_PER_SECOND;
/// A runner who is further than this from the chaser roams instead of fleeing.
const FLEE_DISTANCE: i32 = 30 * TILE;
/// How often a player reconsiders opening doors and helping the team.
const TEAM_TICKS: Tick = 6;
/// In a fight, a player fetches an item that is at most this many ticks away.
const FETCH_TICKS: u32 = 50;
/// A way to the goal that is this much longer than the best is still worth a trap.
const ROUTE_SLACK_TICKS: u32 = 40;

#[derive(Default)]
pub(super) struct AimPicker {
    /// Routes from the player.
    from_here: FieldTracker<NodeId>,
    /// Routes to the goal.
    to_goal: FieldTracker<()>,
    /// Routes from the chaser.
    threat: FieldTracker<NodeId>,
    origin: Option<(NodeId, Tick)>,
    /// The last decision, and when it was made.
    decided: Option<(Aim, Tick)>,
    /// The coin or place that the player is roaming to, and when it was picked.
    roaming: Option<(Aim, Tick)>,
    teamwork: Teamwork,
}

impl AimPicker {
    pub(super) fn threat(&self) -> &BarrierField {
        &self.threat.field
    }

    /// `is_lost` says that there is no way to the last aim.
    pub(super) fn aim(&mut self, situation: Situation, is_lost: bool, rng: &mut Rng) -> Aim {
        let game = situation.game;
        let tick = situation.tick;
        let reaction = situation.personality.reaction_ticks;
        let stands =
            |ticks| self.decided.filter(|&(_, at)| tick.abs_diff(at) < ticks).map(|it| it.0);
        let fresh = match (situation.tactic(), situation.state.round.is_some()) {
            (Tactic::ChaseOrFlee, true) => match stands(reaction) {
                Some(aim) => return self.update_threat(situation, aim),
                None => self
                    .chase_or_flee(situation, is_lost)
                    .map(|aim| self.update_threat(situation, aim)),
            },
            (Tactic::Fight { climb_at }, true) => match stands(reaction) {
                Some(aim) => return aim,
                None => self.fight(situation, climb_at, is_lost),
            },
            (Tactic::ReachGoal | Tactic::Sprint, true) if !game.course.goals.is_empty() => {
                let standing = stands(TEAM_TICKS);
                self.update_routes_to_goal(situation);
                match standing {
                    Some(aim) => return aim,
                    None => self.exit(situation),
                }
            }
            _ => None,
        };
        let aim = fresh.unwrap_or_else(|| self.roam(situation, is_lost, rng));
        self.decided = Some((aim, tick));
        aim
    }

    fn update_routes_from_here(&mut self, situation: Situation) {
        let Situation { map, tick, penalties, .. } = situation;
        let lifetime = if map.is_large() { 6 * REROUTE_TICKS } else { REROUTE_TICKS };
        if self.origin.is_some_and(|(_, at)| tick.abs_diff(at) >= lifetime) {
            self.origin = None;
        }
        let (origin, _) = *self.origin.get_or_insert((situation.here, tick));
        let sources = || vec![(origin, 0)];
        self.from_here.update(map, tick, (Flow::FromSources, origin), penalties, sources);
    }

    fn update_routes_to_goal(&mut self, situation: Situation) {
        let Situation { game, map, tick, penalties, .. } = situation;
        let sources = || Aim::Touch(Pickup::Goal).sources(situation, &BarrierField::default());
        self.to_goal.update(map, tick, (Flow::ToSources, ()), penalties, sources);
        if !game.course.doors.is_empty() || !game.course.crates.is_empty() {
            self.update_routes_from_here(situation);
        }
    }

    fn exit(&mut self, situation: Situation) -> Option<Aim> {
        let to_goal = &self.to_goal.field;
        if to_goal.cost(situation.here).is_none() {
            // A node that is newer than the field is no reason for a change of mind.
            return self.decided.filter(|_| !self.to_goal.is_settled()).map(|(aim, _)| aim);
        }
        let task = self.teamwork.task(situation, to_goal, &self.from_here.field);
        Some(task.unwrap_or(Aim::Touch(Pickup::Goal)))
    }

    fn chase_or_flee(&mut self, situation: Situation, is_lost: bool) -> Option<Aim> {
        let it = situation.state.it()?;
        if it != situation.me.id {
            let chaser = situation.rivals().find(|other| other.id == it);
            let chaser = chaser.filter(|it| situation.distance_to(it) < FLEE_DISTANCE)?;
            let before = self.decided.map(|(aim, _)| aim);
            let before = before.filter(|aim| matches!(aim, Aim::Flee { .. }) && !is_lost);
            return situation.node_of(chaser).map(|near| Aim::Flee { chaser: it, near }).or(before);
        }
        self.update_routes_from_here(situation);
        self.chase(situation, is_lost)
    }

    fn fight(&mut self, situation: Situation, climb_at: u32, is_lost: bool) -> Option<Aim> {
        let Situation { map, state, me, tick, personality, .. } = situation;
        self.update_routes_from_here(situation);
        let cost = |id| self.from_here.field.cost(id).filter(|&ticks| ticks < SHUT_DOOR);
        let climbs_at = match personality.skill {
            Skill::Easy => climb_at + 60,
            Skill::Normal | Skill::Hard => climb_at.saturating_sub(30),
        };
        if state.round.as_ref()?.elapsed(tick) >= climbs_at {
            let ground =
                map.graph.nodes().iter().enumerate().filter(|(_, node)| node.foothold.is_ground());
            let (_, peak) =
                ground.filter(|&(id, _)| cost(id).is_some()).min_by_key(|(_, it)| it.feet.y)?;
            return Some(Aim::Stand(spot(peak.feet)));
        }
        let loose = state.items.iter().filter(|it| it.thrown.is_none() && me.combat.held.is_none());
        let fetches = loose.take(4).filter_map(|item| {
            let place = spot(item.body.position);
            Some((standing_in(situation, place).filter_map(cost).min()?, place))
        });
        let fetch = fetches.min().filter(|&(ticks, _)| ticks < FETCH_TICKS);
        fetch.map(|(_, place)| Aim::Stand(place)).or_else(|| self.chase(situation, is_lost))
    }

    /// The feet of the places on the ground that the best ways to the goal pass through.
    pub(super) fn route(&self, situation: Situation) -> Vec<Vec2> {
        let through = |id| self.from_here.field.cost(id)?.checked_add(self.to_goal.field.cost(id)?);
        let ground = situation
            .map
            .graph
            .nodes()
            .iter()
            .enumerate()
            .filter(|(_, node)| node.foothold.is_ground());
        let ways = Vec::from_iter(ground.filter_map(|(id, node)| Some((through(id)?, node.feet))));
        let best = ways.iter().map(|&(ticks, _)| ticks).min().unwrap_or(0);
        let good = ways.into_iter().filter(|&(ticks, _)| ticks - best <= ROUTE_SLACK_TICKS);
        good.map(|(_, feet)| feet).collect()
    }

    /// Keeps [`AimPicker::route`] up to date.
    pub(super) fn update_routes(&mut self, situation: Situation) {
        self.update_routes_to_goal(situation);
        self.update_routes_from_here(situation);
    }

    fn chase(&self, situation: Situation, is_lost: bool) -> Option<Aim> {
        let before = self.decided.map(|(aim, _)| aim);
        let before = before.filter(|aim| matches!(aim, Aim::Catch { .. }) && !is_lost);
        let mut runners = Vec::from_iter(situation.rivals());
        runners.sort_by_key(|runner| situation.distance_to(runner));
        let chase = |runner: &Player| {
            let near = situation.node_under(situation.guess(runner).body)?;
            let near = match before {
                Some(Aim::Catch { runner: id, near: known }) if id == runner.id => {
                    steadied(situation, near, known)
                }
                _ => near,
            };
            let ticks = self.from_here.field.cost(near).filter(|&ticks| ticks < SHUT_DOOR)?;
            let is_same = matches!(before, Some(Aim::Catch { runner: id, .. }) if id == runner.id);
            Some((ticks + if is_same { 0 } else { 25 }, Aim::Catch { runner: runner.id, near }))
        };
        let chases = runners.into_iter().take(4).filter_map(chase);
        chases.min_by_key(|&(ticks, _)| ticks).map(|(_, aim)| aim).or(before)
    }

    /// Puts off fleeing until it is known where the chaser can get to.
    fn update_threat(&mut self, situation: Situation, aim: Aim) -> Aim {
        let Aim::Flee { chaser, near } = aim else { return aim };
        let Situation { map, tick, penalties, .. } = situation;
        let known = self.threat.subject().filter(|_| self.threat.is_settled());
        let near = known.map_or(near, |known| steadied(situation, near, known));
        self.threat.update(map, tick, (Flow::FromSources, near), penalties, || vec![(near, 0)]);
        Aim::Flee { chaser, near: self.threat.subject().unwrap_or(near) }
    }

    fn roam(&mut self, situation: Situation, is_lost: bool, rng: &mut Rng) -> Aim {
        self.update_routes_from_here(situation);
        let is_left = |coin| situation.state.gone_since(ObjectId::Coin(coin)).is_none();
        if let Some((aim, since)) = self.roaming {
            let age = situation.tick.abs_diff(since);
            let is_met = match aim {
                Aim::Touch(Pickup::Coin(coin)) => !is_left(coin),
                Aim::Stand(spot) => spot.overlaps(situation.me.rect()),
                _ => age > REROUTE_TICKS,
            };
            if !is_met && age < ROAMING_TICKS && !(is_lost && age > REROUTE_TICKS) {
                return aim;
            }
        }
        let given_up = self.roaming.map(|(aim, _)| aim);
        let field = &self.from_here.field;
        let cost = |id| field.cost(id).filter(|&ticks| Tick::from(ticks) < ROAMING_TICKS);
        let noise_seed = rng.bits();
        let coins = situation.map.pickups().filter_map(|(id, pickup, more)| {
            let Pickup::Coin(coin) = pickup else { return None };
            Some((cost(id)? + more + (Rng::new(noise_seed ^ coin as u64).bits() % 60) as u32, coin))
        });
        let mut best: Option<(u32, Aim)> = None;
        for (ticks, coin) in coins.filter(|_| situation.state.it().is_none()) {
            let aim = Aim::Touch(Pickup::Coin(coin));
            if best.is_none_or(|(least, _)| ticks < least) && Some(aim) != given_up && is_left(coin)
            {
                best = Some((ticks, aim));
            }
        }
        let aim = best.map(|(_, aim)| aim).unwrap_or_else(|| {
            let nodes = situation.map.graph.nodes().iter().enumerate();
            let ground = Vec::from_iter(
                nodes.filter(|&(id, node)| node.foothold.is_ground() && cost(id).is_some()),
            );
            let pick = ground.get(rng.range(0..ground.len() as i32) as usize);
            pick.map_or(Aim::Rest, |(_, node)| Aim::Stand(spot(node.feet)))
        });
        self.roaming = Some((aim, situation.tick));
        aim
    }
}

/// The node to take a rival to be at. Each new one costs a search of the whole graph, so the `known` one
/// stays while the error is small beside the rival's distance.
fn steadied(situation: Situation, fresh: NodeId, known: NodeId) -> NodeId {
    let [at, was] = [fresh, known].map(|id| situation.map.graph.nodes()[id].feet);
    let is_close = 3 * (at - was).length() < (at - situation.me.body.position).length();
    if is_close { known } else { fresh }
}
