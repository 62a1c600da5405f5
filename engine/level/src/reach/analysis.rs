//! How much of a level can be played from its spawns, or from somewhere better.

use ledgehop_core::physics::navigation::Foothold;
use ledgehop_core::physics::{Controller, Rect, Surface, TILE, Vec2};

use super::ground::{Ground, box_of};
use super::walk::{Jump, Walk, tuning};
use crate::error::Result;
use crate::limits::Quota;
use crate::{Entity, EntityKind, Level};

/// The sizes of player that are worth trying, as multiples of the usual.
pub(crate) const PLAYER_SCALES: [f64; 3] = [1.5, 2.0, 3.0];

/// A level with more entities of one sort than this is rated on a sample of them.
const MAX_SAMPLED_ENTITIES: usize = 500;
const MAX_STARTS: usize = 8;
/// The least ground, in tiles, that gives a player anything to do.
pub(crate) const MIN_GROUND: usize = 4;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Ratio {
    pub(crate) part: usize,
    pub(crate) whole: usize,
}

impl Ratio {
    fn of<T>(all: impl IntoIterator<Item = T>, holds: impl Fn(T) -> bool) -> Self {
        let results = Vec::from_iter(all.into_iter().map(holds));
        Self { part: results.iter().filter(|&&holds| holds).count(), whole: results.len() }
    }

    pub(crate) fn fraction(self) -> f64 {
        if self.whole == 0 { 1.0 } else { self.part as f64 / self.whole as f64 }
    }
}

/// How much of a level can be reached.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rating {
    pub(crate) goals: Ratio,
    /// Coins and enemies.
    pub(crate) side_targets: Ratio,
    pub(crate) ground: Ratio,
    /// How many of the things that should stand on something do.
    resting: Ratio,
}

impl Rating {
    pub(crate) fn lacks_way_to_goal(&self) -> bool {
        self.goals.whole > 0 && self.goals.part == 0
    }

    pub(crate) fn is_stuck(&self) -> bool {
        self.ground.part < MIN_GROUND.min(self.ground.whole / 2)
    }

    pub(crate) fn has_targets(&self) -> bool {
        self.goals.whole + self.side_targets.whole > 0
    }

    pub(crate) fn is_playable(&self) -> bool {
        let is_open_enough = if self.has_targets() {
            self.goals.part > 0 || self.side_targets.fraction() >= 0.5
        } else {
            self.ground.fraction() >= 1.0 / 3.0
        };
        is_open_enough && !self.lacks_way_to_goal() && !self.is_stuck()
    }

    /// Whether a level that has no goal keeps much of its ground out of reach, and that ground
    /// matters: the level has nothing else to offer, or some of its coins and enemies are missed.
    pub(crate) fn is_cut_off(&self) -> bool {
        let is_missed = !self.has_targets() || self.side_targets.fraction() < 1.0;
        self.goals.whole == 0 && is_missed && self.ground.fraction() <= 1.0 - self.least_gain()
    }

    /// Whether this reading of a map reaches most of what `cut_off` misses.
    pub(crate) fn opens_up(&self, cut_off: &Self) -> bool {
        let missed = |ratio: Ratio| 1.0 - ratio.fraction();
        let reaches_most = match cut_off.has_targets() {
            true => missed(self.side_targets) <= missed(cut_off.side_targets) / 3.0,
            false => missed(self.ground) <= missed(cut_off.ground) / 3.0,
        };
        reaches_most && self.ground.fraction() >= cut_off.ground.fraction() + cut_off.least_gain()
    }

    /// How much more of the ground has to be reached to show that a map was misread. Ground with
    /// nothing on it is weaker evidence, since it may be the top of a wall.
    fn least_gain(&self) -> f64 {
        if self.has_targets() { 0.2 } else { 0.3 }
    }

    /// The score without its part for the amount of ground.
    pub(crate) fn target_score(&self) -> f64 {
        let faults = f64::from(self.lacks_way_to_goal()) + f64::from(self.is_stuck());
        self.side_targets.fraction() + 0.7 * self.resting.fraction() - faults
    }

    pub(crate) fn score(&self) -> f64 {
        self.target_score() + self.ground.fraction() * if self.has_targets() { 0.2 } else { 1.0 }
    }
}

/// A level, ready to be walked.
pub(crate) struct Explorer<'a> {
    level: &'a Level,
    ground: Ground,
    player_scale: f32,
}

/// Everywhere that one walk through a level leads.
pub(crate) struct Reached<'a> {
    explorer: &'a Explorer<'a>,
    walk: Walk<'a>,
}

impl<'a> Explorer<'a> {
    /// `player_scale` is how many times larger than usual the player is.
    pub(crate) fn new(level: &'a Level, player_scale: f64, work: &mut Quota) -> Result<Self> {
        let player_scale = player_scale as f32;
        let controller = Controller::new(&tuning(player_scale, Jump::Full));
        Ok(Self { level, ground: Ground::new(level, &controller, work)?, player_scale })
    }

    fn all(&self, is_wanted: impl Fn(EntityKind) -> bool) -> Vec<&'a Entity> {
        let all = Vec::from_iter(self.level.entities.iter().filter(|it| is_wanted(it.kind)));
        all.iter().copied().step_by(all.len() / MAX_SAMPLED_ENTITIES + 1).collect()
    }

    /// The goals, and then the coins and enemies.
    fn targets(&self) -> Vec<&'a Entity> {
        [self.all(|kind| kind == EntityKind::Goal), self.all(is_side_target)].concat()
    }

    /// Walks from the spawns.
    pub(crate) fn walk(&self, jump: Jump, work: &mut Quota) -> Result<Reached<'_>> {
        let spawns = self.all(|kind| kind == EntityKind::Spawn);
        self.walk_from(&Vec::from_iter(spawns.iter().map(|it| it.feet().into())), jump, work)
    }

    fn walk_from(&self, starts: &[Vec2], jump: Jump, work: &mut Quota) -> Result<Reached<'_>> {
        work.spend(self.ground.places.len() + self.level.entities.len())?;
        let has_crates = self.level.entities.iter().any(|it| it.kind == EntityKind::Crate);
        let jump = if has_crates && jump == Jump::Full { Jump::FromCrate } else { jump };
        let targets = Vec::from_iter(self.targets().into_iter().map(target_box));
        let tuning = tuning(self.player_scale, jump);
        let walk = Walk::new(&self.ground, &tuning, starts, &targets, work)?;
        Ok(Reached { explorer: self, walk })
    }

    /// Whether there is level ground on both sides of `feet`, and room to jump.
    fn is_roomy(&self, feet: Vec2) -> bool {
        let is_level = |side| {
            let beside = Rect::new(feet + Vec2::new(side * TILE, 0), Vec2::ZERO);
            self.ground.places_in(beside).next().is_some()
        };
        let head_room = Rect::standing(feet - Vec2::new(0, TILE), Vec2::new(TILE, TILE) / 2);
        is_level(-1) && is_level(1) && !self.ground.terrain.touches(head_room, Surface::Solid)
    }

    /// The best place to start among those that `first` does not reach, and its rating.
    pub(crate) fn best_start(
        &self,
        first: &Reached,
        work: &mut Quota,
    ) -> Option<([i32; 2], Rating)> {
        let is_fresh =
            |&(at, feet): &(Foothold, Vec2)| !first.walk.has_reached(at) && self.is_roomy(feet);
        let mut untried = Vec::from_iter(self.ground.places.iter().copied().filter(is_fresh));
        let least_ground = first.rating().ground.part / 3;
        let mut best: Option<([i32; 2], Rating)> = None;
        for _ in 0..MAX_STARTS {
            let Some(&(place, start)) = untried.first() else { break };
            let Ok(found) = self.walk_from(&[start], Jump::Full, work) else { break };
            untried.retain(|&(at, _)| at != place && !found.walk.has_reached(at));
            let rating = found.rating();
            let is_better = best.is_none_or(|(_, best)| rating.score() > best.score() + 0.05);
            if is_better && rating.ground.part >= least_ground {
                best = Some(([start.x, start.y], rating));
            }
        }
        best
    }

    fn is_resting(&self, entity: &Entity) -> bool {
        const MAX_HALF_WIDTH: i32 = 16 * TILE;
        let rect = box_of(entity, [1, 1]);
        let half_width = (rect.size().x / 2).min(MAX_HALF_WIDTH) + TILE / 4;
        let min = rect.feet() - Vec2::new(half_width, TILE / 2);
        let max = rect.feet() + Vec2::new(half_width, TILE * 3 / 2);
        self.ground.places_in(Rect { min, max }).next().is_some()
    }
}

fn target_box(entity: &Entity) -> Rect {
    box_of(entity, if entity.kind == EntityKind::Goal { [2, 2] } else { [1, 1] })
}

impl<'a> Reached<'a> {
    fn touches(&self, entity: &Entity) -> bool {
        self.walk.has_touched(target_box(entity))
    }

    /// The goals, coins and enemies that cannot be reached.
    pub(crate) fn missed(&self) -> Vec<&'a Entity> {
        let mut targets = self.explorer.targets();
        targets.retain(|target| !self.touches(target));
        targets
    }

    /// The feet of each place to stand, and whether it can be reached.
    pub(crate) fn grounds(&self) -> impl Iterator<Item = ([i32; 2], bool)> {
        let places = self.explorer.ground.places.iter();
        places.map(|&(place, feet)| ([feet.x, feet.y], self.walk.has_reached(place)))
    }

    pub(crate) fn rating(&self) -> Rating {
        use EntityKind::{Checkpoint, Enemy, Goal, Spring};
        let explorer = self.explorer;
        let standing = explorer.all(|kind| matches!(kind, Checkpoint | Enemy | Goal | Spring));
        Rating {
            goals: Ratio::of(explorer.all(|kind| kind == Goal), |goal| self.touches(goal)),
            side_targets: Ratio::of(explorer.all(is_side_target), |entity| self.touches(entity)),
            ground: Ratio::of(self.grounds(), |(_, is_reached)| is_reached),
            resting: Ratio::of(standing, |entity| explorer.is_resting(entity)),
        }
    }
}

/// Rates a level for a player of `scale` times the usual size.
pub(crate) fn rate(level: &Level, scale: f64, jump: Jump, work: &mut Quota) -> Result<Rating> {
    Ok(Explorer::new(level, scale, work)?.walk(jump, work)?.rating())
}

fn is_side_target(kind: EntityKind) -> bool {
    matches!(kind, EntityKind::Coin | EntityKind::Enemy)
}
