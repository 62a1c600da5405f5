//! Decides what to aim for in each mode.

use ledgehop_core::physics::{TILE, Vec2};
use ledgehop_core::{Rng, TICKS_PER_SECOND, Tick};

use super::aim::{Aim, spot, standing_in};
use super::field::{Compass, Field, Flow, SHUT_DOOR, Tolls};
use super::outlook::Outlook;
use super::teamwork::Teamwork;
use crate::platformer::graph::{NodeId, Prize};
use crate::platformer::options::Skill;
use crate::platformer::{Kind, Player, SUDDEN_DEATH_TICKS, Thing};

/// How often the routes from where the player is are worked out anew.
const BEARINGS_TICKS: Tick = 30;
/// How long one coin or one stroll is kept at.
const WHIM_TICKS: Tick = 8 * TICKS_PER_SECOND;
/// A runner who is further than this from the chaser goes for a stroll.
const ALARM: i32 = 30 * TILE;
/// How often errands and favours are thought over.
const TEAM_TICKS: Tick = 6;
/// In a brawl, an item is fetched from this many ticks away.
const FETCH_TICKS: u32 = 50;
/// A way to the goal that is this much longer than the best is still worth a trap.
const ROUTE_SLACK_TICKS: u32 = 40;

#[derive(Default)]
pub(super) struct Purpose {
    /// Routes from the player.
    outward: Compass<NodeId>,
    /// Routes to the goal.
    homeward: Compass<()>,
    /// Routes from the chaser.
    threat: Compass<NodeId>,
    origin: Option<(NodeId, Tick)>,
    /// The last decision, and when it was made.
    decided: Option<(Aim, Tick)>,
    /// The coin or stroll in hand, and when it was picked.
    whim: Option<(Aim, Tick)>,
    teamwork: Teamwork,
}

impl Purpose {
    pub(super) fn threat(&self) -> &Field {
        &self.threat.field
    }

    /// `is_lost` says that there is no way to the last aim.
    pub(super) fn aim(&mut self, outlook: Outlook, is_lost: bool, rng: &mut Rng) -> Aim {
        let game = outlook.game;
        let tick = outlook.tick;
        let reaction = outlook.temper.reaction_ticks;
        let stands =
            |ticks| self.decided.filter(|&(_, at)| tick.abs_diff(at) < ticks).map(|it| it.0);
        let fresh = match (game.kind, outlook.state.round.is_some()) {
            (Kind::Tag, true) => match stands(reaction) {
                Some(aim) => return self.alarmed(outlook, aim),
                None => self.tag(outlook, is_lost).map(|aim| self.alarmed(outlook, aim)),
            },
            (Kind::Brawl, true) => match stands(reaction) {
                Some(aim) => return aim,
                None => self.brawl(outlook, is_lost),
            },
            (Kind::Race | Kind::Coop | Kind::Traps, true) if !game.course.goals.is_empty() => {
                let standing = stands(TEAM_TICKS);
                self.take_bearings(outlook);
                match standing {
                    Some(aim) => return aim,
                    None => self.exit(outlook),
                }
            }
            _ => None,
        };
        let aim = fresh.unwrap_or_else(|| self.roam(outlook, is_lost, rng));
        self.decided = Some((aim, tick));
        aim
    }

    fn look_around(&mut self, outlook: Outlook) {
        let tick = outlook.tick;
        let lifetime = if outlook.graph.is_vast() { 6 * BEARINGS_TICKS } else { BEARINGS_TICKS };
        if self.origin.is_some_and(|(_, at)| tick.abs_diff(at) >= lifetime) {
            self.origin = None;
        }
        let (origin, _) = *self.origin.get_or_insert((outlook.here, tick));
        let sources = || vec![(origin, 0)];
        self.outward.update(
            outlook.graph,
            tick,
            (Flow::FromSources, origin),
            outlook.tolls,
            sources,
        );
    }

    fn take_bearings(&mut self, outlook: Outlook) {
        let sources = || Aim::Touch(Prize::Goal).sources(outlook, &Field::default());
        let tolls = Tolls { doors: outlook.tolls.doors.clone(), grudges: Vec::new() };
        self.homeward.update(outlook.graph, outlook.tick, (Flow::ToSources, ()), &tolls, sources);
        let course = &outlook.game.course;
        if !course.doors.is_empty() || !course.crates.is_empty() {
            self.look_around(outlook);
        }
    }

    fn exit(&mut self, outlook: Outlook) -> Option<Aim> {
        let homeward = &self.homeward.field;
        if homeward.cost(outlook.here).is_none() {
            // A node that is newer than the field is no reason for a change of mind.
            return self.decided.filter(|_| !self.homeward.is_settled()).map(|(aim, _)| aim);
        }
        let errand = self.teamwork.errand(outlook, homeward, &self.outward.field);
        Some(errand.unwrap_or(Aim::Touch(Prize::Goal)))
    }

    fn tag(&mut self, outlook: Outlook, is_lost: bool) -> Option<Aim> {
        let it = outlook.state.it()?;
        if it != outlook.me.id {
            let chaser = outlook.other(it).filter(|it| outlook.distance_to(it) < ALARM)?;
            let before = self.decided.map(|(aim, _)| aim);
            let before = before.filter(|aim| matches!(aim, Aim::Flee { .. }) && !is_lost);
            return outlook.node_of(chaser).map(|near| Aim::Flee { chaser: it, near }).or(before);
        }
        self.look_around(outlook);
        self.chase(outlook, is_lost)
    }

    fn brawl(&mut self, outlook: Outlook, is_lost: bool) -> Option<Aim> {
        let Outlook { graph, state, me, tick, temper, .. } = outlook;
        self.look_around(outlook);
        let cost = |id| self.outward.field.cost(id).filter(|&ticks| ticks < SHUT_DOOR);
        let climbs_at = match temper.skill {
            Skill::Easy => SUDDEN_DEATH_TICKS + 60,
            Skill::Normal | Skill::Hard => SUDDEN_DEATH_TICKS - 30,
        };
        if state.round.as_ref()?.elapsed(tick) >= climbs_at {
            let ground = graph.nodes.iter().enumerate().filter(|(_, node)| node.is_ground());
            let (_, peak) =
                ground.filter(|&(id, _)| cost(id).is_some()).min_by_key(|(_, it)| it.feet.y)?;
            return Some(Aim::Stand(spot(peak.feet)));
        }
        let loose = state.items.iter().filter(|it| it.thrown.is_none() && me.tussle.held.is_none());
        let fetches = loose.take(4).filter_map(|item| {
            let place = spot(item.body.position);
            Some((standing_in(outlook, place).filter_map(cost).min()?, place))
        });
        let fetch = fetches.min().filter(|&(ticks, _)| ticks < FETCH_TICKS);
        fetch.map(|(_, place)| Aim::Stand(place)).or_else(|| self.chase(outlook, is_lost))
    }

    /// The feet of the places on the ground that the best ways to the goal pass through.
    pub(super) fn route(&self, outlook: Outlook) -> Vec<Vec2> {
        let through = |id| self.outward.field.cost(id)?.checked_add(self.homeward.field.cost(id)?);
        let ground = outlook.graph.nodes.iter().enumerate().filter(|(_, node)| node.is_ground());
        let ways = Vec::from_iter(ground.filter_map(|(id, node)| Some((through(id)?, node.feet))));
        let best = ways.iter().map(|&(ticks, _)| ticks).min().unwrap_or(0);
        let good = ways.into_iter().filter(|&(ticks, _)| ticks - best <= ROUTE_SLACK_TICKS);
        good.map(|(_, feet)| feet).collect()
    }

    /// Keeps [`Purpose::route`] up to date.
    pub(super) fn scout(&mut self, outlook: Outlook) {
        self.take_bearings(outlook);
        self.look_around(outlook);
    }

    fn chase(&self, outlook: Outlook, is_lost: bool) -> Option<Aim> {
        let before = self.decided.map(|(aim, _)| aim);
        let before = before.filter(|aim| matches!(aim, Aim::Catch { .. }) && !is_lost);
        let mut runners = Vec::from_iter(outlook.others());
        runners.sort_by_key(|runner| outlook.distance_to(runner));
        let chase = |runner: &Player| {
            let near = outlook.node_under(outlook.guess(runner).body)?;
            let ticks = self.outward.field.cost(near).filter(|&ticks| ticks < SHUT_DOOR)?;
            let is_same = matches!(before, Some(Aim::Catch { runner: id, .. }) if id == runner.id);
            Some((ticks + if is_same { 0 } else { 25 }, Aim::Catch { runner: runner.id, near }))
        };
        let chases = runners.into_iter().take(4).filter_map(chase);
        chases.min_by_key(|&(ticks, _)| ticks).map(|(_, aim)| aim).or(before)
    }

    /// Puts off fleeing until it is known where the chaser can get to.
    fn alarmed(&mut self, outlook: Outlook, aim: Aim) -> Aim {
        let Aim::Flee { chaser, near } = aim else { return aim };
        let subject = (Flow::FromSources, near);
        self.threat.update(outlook.graph, outlook.tick, subject, outlook.tolls, || vec![(near, 0)]);
        Aim::Flee { chaser, near: self.threat.subject().unwrap_or(near) }
    }

    fn roam(&mut self, outlook: Outlook, is_lost: bool, rng: &mut Rng) -> Aim {
        self.look_around(outlook);
        let is_left = |coin| outlook.state.gone_since(Thing::Coin(coin)).is_none();
        if let Some((aim, since)) = self.whim {
            let age = outlook.tick.abs_diff(since);
            let is_met = match aim {
                Aim::Touch(Prize::Coin(coin)) => !is_left(coin),
                Aim::Stand(spot) => spot.overlaps(outlook.game.rect(outlook.me)),
                _ => age > BEARINGS_TICKS,
            };
            if !is_met && age < WHIM_TICKS && !(is_lost && age > BEARINGS_TICKS) {
                return aim;
            }
        }
        let given_up = self.whim.map(|(aim, _)| aim);
        let nodes = outlook.graph.nodes.iter().enumerate();
        let nodes = nodes.filter_map(|(id, node)| Some((self.outward.field.cost(id)?, node)));
        let nodes = Vec::from_iter(nodes.filter(|&(ticks, _)| Tick::from(ticks) < WHIM_TICKS));
        let taste = rng.bits();
        let coins = nodes.iter().flat_map(|&(ticks, node)| {
            node.prizes.iter().filter_map(move |&(prize, more)| {
                let Prize::Coin(coin) = prize else { return None };
                Some((ticks + more + (Rng::new(taste ^ coin as u64).bits() % 60) as u32, coin))
            })
        });
        let mut best: Option<(u32, Aim)> = None;
        for (ticks, coin) in coins.filter(|_| outlook.state.it().is_none()) {
            let aim = Aim::Touch(Prize::Coin(coin));
            if best.is_none_or(|(least, _)| ticks < least) && Some(aim) != given_up && is_left(coin)
            {
                best = Some((ticks, aim));
            }
        }
        let aim = best.map(|(_, aim)| aim).unwrap_or_else(|| {
            let ground = Vec::from_iter(nodes.iter().filter(|(_, node)| node.is_ground()));
            let pick = ground.get(rng.range(0..ground.len() as i32) as usize);
            pick.map_or(Aim::Rest, |(_, node)| Aim::Stand(spot(node.feet)))
        });
        self.whim = Some((aim, outlook.tick));
        aim
    }
}
