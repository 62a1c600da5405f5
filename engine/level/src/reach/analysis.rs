//! How much of a level can be played from its spawns, or from somewhere better.

use super::flood::{FloodFill, JUMP_HEIGHT};
use super::grid::{BodyCell, HalfTileGrid};
use crate::error::Result;
use crate::limits::Quota;
use crate::{Entity, EntityKind, Level, UNITS_PER_TILE};

/// The sizes of player that are worth trying, as multiples of the usual.
pub(crate) const PLAYER_SCALES: [f64; 3] = [1.5, 2.0, 3.0];

/// A level with more entities of one sort than this is rated on a sample of them.
const MAX_SAMPLED_ENTITIES: usize = 500;
const MAX_STARTS: usize = 8;
/// The least ground, in half tiles, that gives a player anything to do.
pub(crate) const MIN_GROUND: usize = 8;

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
    grid: HalfTileGrid,
    grounds: Vec<BodyCell>,
}

/// Everywhere that one walk through a level leads.
pub(crate) struct Reached<'a> {
    explorer: &'a Explorer<'a>,
    walk: FloodFill<'a>,
}

impl<'a> Explorer<'a> {
    pub(crate) fn new(level: &'a Level, player_scale: f64, work: &mut Quota) -> Result<Self> {
        let grid = HalfTileGrid::new(level, player_scale, work)?;
        work.spend(grid.area())?;
        let mut grounds = grid.grounds();
        // The roof of a closed room does not count as ground.
        grounds.retain(|&body| grid.feet_of(body)[1] > 0);
        Ok(Self { level, grounds, grid })
    }

    fn all(&self, is_wanted: impl Fn(EntityKind) -> bool) -> Vec<&'a Entity> {
        let all = Vec::from_iter(self.level.entities.iter().filter(|it| is_wanted(it.kind)));
        all.iter().copied().step_by(all.len() / MAX_SAMPLED_ENTITIES + 1).collect()
    }

    /// Walks from the spawns, with jumps of `jump_height` half tiles.
    pub(crate) fn walk(&self, jump_height: u8, work: &mut Quota) -> Result<Reached<'_>> {
        let spawns = self.all(|kind| kind == EntityKind::Spawn);
        let starts = Vec::from_iter(spawns.iter().filter_map(|it| self.grid.body_at(it.feet())));
        self.walk_from(&starts, jump_height, work)
    }

    fn walk_from(&self, starts: &[BodyCell], jump: u8, work: &mut Quota) -> Result<Reached<'_>> {
        work.spend(self.grounds.len() + self.level.entities.len())?;
        // A crate can be pushed under a step.
        let has_crates = self.level.entities.iter().any(|it| it.kind == EntityKind::Crate);
        let jump_height = jump + 2 * u8::from(has_crates && jump == JUMP_HEIGHT);
        let walk = FloodFill::new(&self.grid, starts, jump_height, work)?;
        Ok(Reached { explorer: self, walk })
    }

    fn is_roomy(&self, [x, y]: BodyCell) -> bool {
        let is_flat = (-2..=2).all(|dx| self.grid.is_ground([x + dx, y]));
        is_flat && self.grid.is_free([x, y - 1])
    }

    /// The best place to start among those that `first` does not reach, and its rating.
    pub(crate) fn best_start(
        &self,
        first: &Reached,
        work: &mut Quota,
    ) -> Option<([i32; 2], Rating)> {
        let is_fresh = |body: &BodyCell| !first.walk.has_reached(*body) && self.is_roomy(*body);
        let mut untried = Vec::from_iter(self.grounds.iter().copied().filter(is_fresh));
        let least_ground = first.rating().ground.part / 3;
        let mut best: Option<([i32; 2], Rating)> = None;
        for _ in 0..MAX_STARTS {
            let Some(&start) = untried.first() else { break };
            let Ok(found) = self.walk_from(&[start], JUMP_HEIGHT, work) else { break };
            untried.retain(|&body| !found.walk.has_reached(body));
            let rating = found.rating();
            let is_better = best.is_none_or(|(_, best)| rating.score() > best.score() + 0.05);
            if is_better && rating.ground.part >= least_ground {
                best = Some((self.grid.feet_of(start), rating));
            }
        }
        best
    }

    fn is_resting(&self, entity: &Entity) -> bool {
        let mut foot = entity.rect_or([1, 1]);
        foot.min[1] = foot.max[1] - UNITS_PER_TILE;
        foot.max[1] += UNITS_PER_TILE;
        self.grid.bodies_touching(foot).any(|body| self.grid.is_ground(body))
    }
}

impl<'a> Reached<'a> {
    fn touches(&self, entity: &Entity) -> bool {
        let least = if entity.kind == EntityKind::Goal { [2, 2] } else { [1, 1] };
        self.explorer
            .grid
            .bodies_touching(entity.rect_or(least))
            .any(|it| self.walk.has_reached(it))
    }

    /// The goals, coins and enemies that cannot be reached.
    pub(crate) fn missed(&self) -> Vec<&'a Entity> {
        let mut targets = self.explorer.all(|kind| kind == EntityKind::Goal);
        targets.extend(self.explorer.all(is_side_target));
        targets.retain(|target| !self.touches(target));
        targets
    }

    /// The feet of each place to stand, and whether it can be reached.
    pub(crate) fn grounds(&self) -> impl Iterator<Item = ([i32; 2], bool)> {
        let Explorer { grid, grounds, .. } = self.explorer;
        grounds.iter().map(|&body| (grid.feet_of(body), self.walk.has_reached(body)))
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

/// Rates a level for a player of `scale` times the usual size, who jumps `jump` half tiles.
pub(crate) fn rate(level: &Level, scale: f64, jump: u8, work: &mut Quota) -> Result<Rating> {
    Ok(Explorer::new(level, scale, work)?.walk(jump, work)?.rating())
}

fn is_side_target(kind: EntityKind) -> bool {
    matches!(kind, EntityKind::Coin | EntityKind::Enemy)
}
