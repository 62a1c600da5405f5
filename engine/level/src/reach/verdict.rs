//! How much of a level can be played from its spawns, or from somewhere better.

use super::field::{Field, Spot, Work};
use super::walk::{RISE, Walk};
use crate::{Entity, EntityKind, Level, UNITS_PER_TILE};

/// The sizes of player that are worth trying, as multiples of the usual.
pub(crate) const GROWTHS: [f64; 3] = [1.5, 2.0, 3.0];

/// Of more coins and enemies than this, a sample is judged.
const MOST_THINGS: usize = 500;
const MOST_STARTS: usize = 8;
/// Half tiles of ground. With fewer, there is nothing to do.
pub(crate) const LEAST_GROUND: usize = 8;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Share {
    pub(crate) part: usize,
    pub(crate) whole: usize,
}

impl Share {
    fn of<T>(all: impl IntoIterator<Item = T>, holds: impl Fn(T) -> bool) -> Self {
        let results = Vec::from_iter(all.into_iter().map(holds));
        Self { part: results.iter().filter(|&&holds| holds).count(), whole: results.len() }
    }

    pub(crate) fn fraction(self) -> f64 {
        if self.whole == 0 { 1.0 } else { self.part as f64 / self.whole as f64 }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Verdict {
    pub(crate) goals: Share,
    /// Coins and enemies.
    pub(crate) things: Share,
    pub(crate) ground: Share,
    /// How many of the things that should stand on something do.
    resting: Share,
}

impl Verdict {
    pub(crate) fn lacks_way_to_goal(&self) -> bool {
        self.goals.whole > 0 && self.goals.part == 0
    }

    pub(crate) fn is_stuck(&self) -> bool {
        self.ground.part < LEAST_GROUND.min(self.ground.whole / 2)
    }

    pub(crate) fn has_targets(&self) -> bool {
        self.goals.whole + self.things.whole > 0
    }

    pub(crate) fn is_playable(&self) -> bool {
        let is_open_enough = if self.has_targets() {
            self.goals.part > 0 || self.things.fraction() >= 0.5
        } else {
            self.ground.fraction() >= 1.0 / 3.0
        };
        is_open_enough && !self.lacks_way_to_goal() && !self.is_stuck()
    }

    /// What it is worth, apart from the amount of ground.
    pub(crate) fn purpose(&self) -> f64 {
        let faults = f64::from(self.lacks_way_to_goal()) + f64::from(self.is_stuck());
        self.things.fraction() + 0.7 * self.resting.fraction() - faults
    }

    pub(crate) fn score(&self) -> f64 {
        self.purpose() + self.ground.fraction() * if self.has_targets() { 0.2 } else { 1.0 }
    }
}

/// A level, ready to be walked.
pub(crate) struct Tour<'a> {
    level: &'a Level,
    field: Field,
    grounds: Vec<Spot>,
}

/// One walk through it.
pub(crate) struct Findings<'a> {
    tour: &'a Tour<'a>,
    walk: Walk<'a>,
}

impl<'a> Tour<'a> {
    pub(crate) fn new(level: &'a Level, growth: f64, work: &mut Work) -> Option<Self> {
        let field = Field::new(level, growth, work)?;
        work.spend(field.area())?;
        let mut grounds = field.grounds();
        // The roof of a closed room is no part of it.
        grounds.retain(|&spot| field.feet_of(spot)[1] > 0);
        Some(Self { level, grounds, field })
    }

    fn all(&self, is_wanted: impl Fn(EntityKind) -> bool) -> Vec<&'a Entity> {
        let all = Vec::from_iter(self.level.entities.iter().filter(|it| is_wanted(it.kind)));
        all.iter().copied().step_by(all.len() / MOST_THINGS + 1).collect()
    }

    /// Walks from the spawns, with jumps of `rise` half tiles.
    pub(crate) fn walk(&self, rise: u8, work: &mut Work) -> Option<Findings<'_>> {
        let spawns = self.all(|kind| kind == EntityKind::Spawn);
        let starts = Vec::from_iter(spawns.iter().filter_map(|it| self.field.spot_of(it.feet())));
        self.walk_from(&starts, rise, work)
    }

    fn walk_from(&self, starts: &[Spot], rise: u8, work: &mut Work) -> Option<Findings<'_>> {
        work.spend(self.grounds.len() + self.level.entities.len())?;
        // A crate can be pushed under a step.
        let has_crates = self.level.entities.iter().any(|it| it.kind == EntityKind::Crate);
        let rise = rise + 2 * u8::from(has_crates && rise == RISE);
        Some(Findings { tour: self, walk: Walk::new(&self.field, starts, rise, work)? })
    }

    fn is_roomy(&self, [x, y]: Spot) -> bool {
        let is_flat = (-2..=2).all(|dx| self.field.is_ground([x + dx, y]));
        is_flat && self.field.is_free([x, y - 1])
    }

    /// The feet of the best start among the parts that `first` leaves out, and how it does.
    pub(crate) fn best_start(
        &self,
        first: &Findings,
        work: &mut Work,
    ) -> Option<([i32; 2], Verdict)> {
        let is_fresh = |spot: &Spot| !first.walk.has_reached(*spot) && self.is_roomy(*spot);
        let mut untried = Vec::from_iter(self.grounds.iter().copied().filter(is_fresh));
        let least_ground = first.verdict().ground.part / 3;
        let mut best: Option<([i32; 2], Verdict)> = None;
        for _ in 0..MOST_STARTS {
            let Some(&start) = untried.first() else { break };
            let Some(found) = self.walk_from(&[start], RISE, work) else { break };
            untried.retain(|&spot| !found.walk.has_reached(spot));
            let verdict = found.verdict();
            let is_better = best.is_none_or(|(_, best)| verdict.score() > best.score() + 0.05);
            if is_better && verdict.ground.part >= least_ground {
                best = Some((self.field.feet_of(start), verdict));
            }
        }
        best
    }

    fn is_resting(&self, entity: &Entity) -> bool {
        let mut foot = entity.rect_or([1, 1]);
        foot.min[1] = foot.max[1] - UNITS_PER_TILE;
        foot.max[1] += UNITS_PER_TILE;
        self.field.spots_touching(foot).any(|spot| self.field.is_ground(spot))
    }
}

impl<'a> Findings<'a> {
    pub(crate) fn touches(&self, entity: &Entity) -> bool {
        let least = if entity.kind == EntityKind::Goal { [2, 2] } else { [1, 1] };
        self.walk.touches(entity.rect_or(least))
    }

    /// The goals, coins and enemies that cannot be got to.
    pub(crate) fn missed(&self) -> Vec<&'a Entity> {
        let mut targets = self.tour.all(|kind| kind == EntityKind::Goal);
        targets.extend(self.tour.all(is_thing));
        targets.retain(|target| !self.touches(target));
        targets
    }

    /// The feet of each place to stand, and whether it can be got to.
    pub(crate) fn grounds(&self) -> impl Iterator<Item = ([i32; 2], bool)> {
        let Tour { field, grounds, .. } = self.tour;
        grounds.iter().map(|&spot| (field.feet_of(spot), self.walk.has_reached(spot)))
    }

    pub(crate) fn verdict(&self) -> Verdict {
        use EntityKind::{Checkpoint, Enemy, Goal, Spring};
        let tour = self.tour;
        let standing = tour.all(|kind| matches!(kind, Checkpoint | Enemy | Goal | Spring));
        Verdict {
            goals: Share::of(tour.all(|kind| kind == Goal), |goal| self.touches(goal)),
            things: Share::of(tour.all(is_thing), |thing| self.touches(thing)),
            ground: Share::of(self.grounds(), |(_, is_reached)| is_reached),
            resting: Share::of(standing, |entity| tour.is_resting(entity)),
        }
    }
}

fn is_thing(kind: EntityKind) -> bool {
    matches!(kind, EntityKind::Coin | EntityKind::Enemy)
}
