//! Move-and-slide: from a box's velocity to its position. Characters move this way too.

use ledgehop_sim::debug;
use serde::{Deserialize, Serialize};

use crate::character::{Character, Footing};
use crate::debug_shapes;
use crate::geometry::{Axis, MAX_COORDINATE, Rect, SPEED_LIMIT, TILE, Vec2};
use crate::mover::{self, Mover, MoverKind};
use crate::surroundings::{Obstacle, Surroundings};
use crate::terrain::Terrain;

/// A ledge this low is stepped over at any speed.
const STEP_HEIGHT: i32 = TILE / 10;
const CORNER_PROBE: i32 = TILE / 32;
/// How far a box is moved up or down to keep it on a rigid body, whose outline is rounded each tick.
const RIGID_SNAP: i32 = TILE / 6;
const LARGEST_SIDE: i32 = 64 * TILE;

/// The most that ground which can be stood on rises or falls over `run`.
fn slope_over(run: i32) -> i32 {
    run.abs() * 5 / 4 + STEP_HEIGHT
}

/// An upright box that the rules move: an enemy, a bomb or a dropped coin. Keep it in the state.
///
/// Set its velocity, and call [`KinematicBox::move_and_slide`]. Only collisions change its velocity,
/// so add gravity yourself, or with [`KinematicBox::fall`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct KinematicBox {
    /// The middle of its bottom.
    pub position: Vec2,
    /// Its speed, not counting what it rides. It moves at most four tiles in a tick.
    pub velocity: Vec2,
    /// Its width and height, each taken as from one unit to 64 tiles.
    pub size: Vec2,
    /// What it rests on.
    pub footing: Footing,
    /// Whether one-way ledges let it through from above too, as they do something that flies.
    pub ignores_one_way: bool,
}

/// What a [`KinematicBox`] met on one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Collisions {
    /// The velocity that a wall, a floor or a ceiling took from it.
    pub impact: Vec2,
    /// The mover that it ran into from the side.
    pub mover: Option<u32>,
    /// A solid mover pinned it against something.
    pub crushed: bool,
}

impl Collisions {
    /// Whether it hit a wall.
    pub fn hit_wall(&self) -> bool {
        self.impact.x != 0
    }

    /// Whether it hit a ceiling.
    pub fn hit_ceiling(&self) -> bool {
        self.impact.y < 0
    }

    /// Whether it hit anything, or pressed on a floor.
    pub fn any(&self) -> bool {
        self.impact != Vec2::ZERO
    }
}

/// What the movers did to a box that was in their way.
#[derive(Default)]
pub(crate) struct Pushed<'a> {
    pub(crate) is_crushed: bool,
    pub(crate) struck_by: Option<&'a Mover>,
}

impl KinematicBox {
    /// A box at rest that fills `rect`.
    pub fn new(rect: Rect) -> Self {
        Self { position: rect.feet(), size: rect.size(), ..Self::default() }
    }

    /// The box that it fills.
    pub fn rect(&self) -> Rect {
        Rect::standing(self.position, self.size)
    }

    /// Whether it rests on terrain or a mover.
    pub fn grounded(&self) -> bool {
        matches!(self.footing, Footing::Ground | Footing::Mover(_))
    }

    /// Adds `gravity` to its downward speed, up to `top_speed`.
    pub fn fall(&mut self, gravity: i32, top_speed: i32) {
        self.velocity.y = self.velocity.y.saturating_add(gravity).min(top_speed);
    }

    /// Gives back `percent` of the velocity that it has just lost, the other way. A slow impact
    /// gives nothing back, so that it comes to rest.
    pub fn bounce(&mut self, collisions: Collisions, percent: i32) {
        let rebound =
            |lost: i32| if lost.abs() > TILE / 16 { lost.saturating_mul(percent) / 100 } else { 0 };
        self.velocity -= Vec2::new(rebound(collisions.impact.x), rebound(collisions.impact.y));
    }

    /// Moves it by its velocity, sliding along whatever it meets. It goes up and down slopes, lands
    /// on one-way ledges, and rides platforms and conveyors. `movers` have already moved for this tick.
    pub fn move_and_slide(&mut self, terrain: &Terrain, movers: &[Mover]) -> Collisions {
        self.position = self.position.clamped(MAX_COORDINATE);
        self.velocity = self.velocity.clamped(SPEED_LIMIT);
        self.size = Vec2::from([self.size.x, self.size.y].map(|side| side.clamp(1, LARGEST_SIDE)));
        let through_one_way = self.ignores_one_way;
        let world = Surroundings { through_one_way, ..Surroundings::new(terrain, movers) };
        self.ride(world);
        let crushed = self.yield_to_movers(world).is_crushed;
        let wanted = self.velocity;
        if wanted.y < 0 {
            // A box that is taking off is not held to the slope.
            self.footing = Footing::Air;
        }
        let mover = match self.move_across(world) {
            Some(Obstacle::Mover(at)) => Some(movers[at].id),
            _ => None,
        };
        self.move_vertically(0, world);
        debug::draw(|drawing| debug_shapes::add_box(drawing, self.rect(), terrain, movers));
        Collisions { impact: wanted - self.velocity, mover, crushed }
    }

    pub(crate) fn of(character: &Character, size: Vec2) -> Self {
        let Character { position, velocity, footing, .. } = *character;
        Self { position, velocity, size, footing, ignores_one_way: false }
    }

    pub(crate) fn copy_to(self, character: &mut Character) {
        character.position = self.position;
        character.velocity = self.velocity;
        character.footing = self.footing;
    }

    /// Moves it as far as it can go, and says what stopped it.
    pub(crate) fn slide(&mut self, axis: Axis, by: i32, world: Surroundings) -> Option<Obstacle> {
        let sweep = world.sweep(self.rect(), axis, by);
        self.position += sweep.offset;
        sweep.hit
    }

    /// Carries it with what it stands on, and returns that velocity.
    pub(crate) fn ride(&mut self, world: Surroundings) -> Vec2 {
        if self.footing == Footing::Ground {
            let speed = world.terrain.floor_under(self.rect()).conveyor_speed();
            self.slide(Axis::X, speed, world);
            return Vec2::new(speed, 0);
        }
        let Footing::Mover(id) = self.footing else { return Vec2::ZERO };
        let Some(mover) = mover::find(world.movers, id) else { return Vec2::ZERO };
        let motion = mover.motion_at(self.position);
        self.slide(Axis::Y, motion.y, world.ignoring(id));
        self.slide(Axis::X, motion.x, world.ignoring(id));
        if mover.is_rigid() {
            self.settle(RIGID_SNAP, RIGID_SNAP, world);
        }
        motion
    }

    /// Puts it on the highest floor from `above` over its bottom to `below` under it, if there is one.
    fn settle(&mut self, above: i32, below: i32, world: Surroundings) {
        let mut settled = *self;
        settled.slide(Axis::Y, -above, world);
        let depth = self.position.y - settled.position.y + below;
        if settled.slide(Axis::Y, depth, world).is_some() {
            self.position = settled.position;
        }
    }

    /// Pushes it out of the movers that ran into it.
    pub(crate) fn yield_to_movers<'a>(&mut self, world: Surroundings<'a>) -> Pushed<'a> {
        let mut pushed = Pushed::default();
        for mover in world.movers.iter().filter(|mover| mover.kind != MoverKind::Handhold) {
            if !self.rect().overlaps(mover.rect) {
                continue;
            }
            if !mover.is_rigid() {
                self.yield_to_box(mover, world);
            } else if mover.overlaps(self.rect()) && self.yield_to_body(mover, world) {
                pushed.struck_by = Some(mover);
            }
        }
        let crushes = |mover: &Mover| mover.kind == MoverKind::Solid && mover.overlaps(self.rect());
        pushed.is_crushed = world.movers.iter().any(crushes);
        pushed
    }

    fn yield_to_box(&mut self, mover: &Mover, world: Surroundings) {
        let rect = self.rect();
        let before = mover.rect_before();
        let (axis, distance) = if rect.max.y <= before.min.y {
            (Axis::Y, mover.rect.min.y - rect.max.y)
        } else if mover.kind == MoverKind::OneWay {
            return;
        } else if rect.min.x >= before.max.x {
            (Axis::X, mover.rect.max.x - rect.min.x)
        } else if rect.max.x <= before.min.x {
            (Axis::X, mover.rect.min.x - rect.max.x)
        } else if rect.min.y >= before.max.y {
            (Axis::Y, mover.rect.max.y - rect.min.y)
        } else {
            return;
        };
        self.slide(axis, distance, world.ignoring(mover.id));
    }

    /// Takes the shortest open way out of a rigid body. True if the body came at it from above or the side.
    fn yield_to_body(&mut self, mover: &Mover, world: Surroundings) -> bool {
        let rect = self.rect();
        let spans = mover.span_beside(rect, Axis::Y).zip(mover.span_beside(rect, Axis::X));
        let Some(([top, bottom], [left, right])) = spans else { return false };
        let motion = mover.motion_at(rect.centre());
        let world = world.ignoring(mover.id);
        let up = top - rect.max.y;
        if mover.kind == MoverKind::OneWay {
            // The most that either end of the body has risen, with a slope moving across as a rise.
            let ends =
                [mover.rect.min.x, mover.rect.max.x].map(|x| mover.motion_at(Vec2::new(x, top)));
            let risen = ends.iter().fold(0, |most, end| most.max(end.x.abs() + (-end.y).max(0)));
            if -up <= risen + 3 && !self.ignores_one_way {
                self.slide(Axis::Y, up, world);
            }
            return false;
        }
        let mut ways = [
            (Axis::Y, up),
            (Axis::X, left - rect.max.x),
            (Axis::X, right - rect.min.x),
            (Axis::Y, bottom - rect.min.y),
        ];
        ways.sort_by_key(|&(_, distance)| distance.abs());
        let is_open =
            |&(axis, distance): &(Axis, i32)| world.sweep(rect, axis, distance).hit.is_none();
        if let Some((axis, distance)) = ways.into_iter().find(is_open) {
            // A long way out takes several ticks, so that it does not look like a jump.
            let most = TILE / 4 + motion.on(axis).abs();
            self.slide(axis, distance.clamp(-most, most), world);
        }
        ways[0] != (Axis::Y, up) && motion.dot(rect.centre() - mover.rect.centre()) > 0
    }

    /// Moves it by its velocity across, and says what stopped it.
    pub(crate) fn move_across(&mut self, world: Surroundings) -> Option<Obstacle> {
        let start = *self;
        let run = self.velocity.x;
        let mut hit = self.slide(Axis::X, run, world);
        if hit.is_some() {
            // Up, across and down again takes slopes and low ledges.
            let mut over = start;
            over.slide(Axis::Y, -slope_over(run), world);
            let hit_above = over.slide(Axis::X, run, world);
            let landing = over.slide(Axis::Y, start.position.y - over.position.y, world);
            let further = (over.position.x - self.position.x) * run.signum() > 0;
            if further && !matches!(landing, Some(Obstacle::Steep(_))) {
                self.position = over.position;
                hit = hit_above;
            }
        }
        if hit.is_some() {
            self.velocity.x = 0;
        }
        if self.grounded() && run != 0 {
            // Down keeps the feet on a descent. Up first finds a one-way slope, which did not block.
            self.settle(run.abs() * 5 / 4, slope_over(run), world);
        } else if run != 0 && !self.ignores_one_way {
            // A sloping plank did not block, so a box in the air may now be just under its top.
            let is_in_plank = |rect: Rect| {
                let mut planks = world.movers.iter().filter(|it| it.kind == MoverKind::OneWay);
                planks.any(|plank| plank.is_rigid() && plank.overlaps(rect))
            };
            if is_in_plank(self.rect()) && !is_in_plank(start.rect()) {
                self.settle(slope_over(run), 0, world);
            }
        }
        hit
    }

    /// Moves it by its velocity up or down, and finds its footing. True if that stopped it.
    /// As it rises, it is nudged round a corner by up to `corner_correction`.
    pub(crate) fn move_vertically(&mut self, corner_correction: i32, world: Surroundings) -> bool {
        let speed = self.velocity.y;
        let is_dropping = world.through_one_way && !self.ignores_one_way;
        let least_drop = match self.footing {
            _ if !is_dropping => 0,
            // A rigid body springs back when it is unloaded, and would catch a slower drop.
            Footing::Mover(id) if mover::find(world.movers, id).is_some_and(Mover::is_rigid) => {
                RIGID_SNAP
            }
            _ => 1,
        };
        self.footing = Footing::Air;
        if speed < 0 {
            let goal = self.position.y + speed;
            let is_stopped = self.slide(Axis::Y, speed, world).is_some()
                && !self.round_corner(goal, corner_correction, world);
            if is_stopped {
                self.velocity.y = 0;
            }
            return is_stopped;
        }
        self.slide(Axis::Y, speed.max(least_drop), world);
        self.footing = match world.sweep(self.rect(), Axis::Y, 1).hit {
            None => return false,
            Some(Obstacle::Mover(at)) => Footing::Mover(world.movers[at].id),
            Some(Obstacle::Steep(downhill)) => {
                // Wedged between two steep slopes counts as standing, or there would be no way out.
                if self.slide(Axis::X, downhill * (speed / 2).max(4), world).is_none() {
                    self.slide(Axis::Y, speed, world);
                    return false;
                }
                Footing::Ground
            }
            Some(Obstacle::Ground | Obstacle::LevelEdge) => Footing::Ground,
        };
        self.velocity.y = 0;
        true
    }

    /// Nudges a rising box round the corner that its top hit, never against its velocity.
    fn round_corner(&mut self, goal_y: i32, reach: i32, world: Surroundings) -> bool {
        let across = self.velocity.x;
        for nudge in (1..=reach / CORNER_PROBE).map(|step| step * CORNER_PROBE) {
            for side in [-1, 1].into_iter().filter(|side| side * across >= 0) {
                let mut nudged = *self;
                nudged.slide(Axis::X, side * nudge, world);
                if nudged.slide(Axis::Y, goal_y - nudged.position.y, world).is_none() {
                    *self = nudged;
                    return true;
                }
            }
        }
        false
    }
}
