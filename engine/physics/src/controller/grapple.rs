//! The grappling rope: throwing it, and swinging and climbing on it.

use crate::character::{Rope, Touch};
use crate::geometry::{MAX_COORDINATE, acceleration, approach, speed};
use crate::mover::{self, MoverKind};
use crate::surroundings::Surroundings;
use crate::{Character, Controls, Moves, Rect, Surface, TILE, Terrain, Tuning, Vec2};

const LONGEST_ROPE: i32 = 32 * TILE;
const SHORTEST_ROPE: i32 = TILE * 5 / 8;
/// The directions that a throw tries in turn, so that a near miss still catches. Both lists are for
/// a character who faces right.
const UPWARD: [[i32; 2]; 3] = [[0, -8], [2, -8], [-2, -8]];
const ASLANT: [[i32; 2]; 4] = [[8, -8], [5, -8], [8, -5], [2, -8]];
const LEDGE_PROBE: i32 = TILE / 8;

#[derive(Clone, Debug)]
pub(super) struct Grapple {
    height: i32,
    reach: i32,
    gravity: i32,
    swing_acceleration: i32,
    climb_speed: i32,
    top_speed: i32,
}

fn near(point: Vec2) -> Rect {
    Rect::new(point, Vec2::ZERO).grown(LEDGE_PROBE / 2)
}

fn holds_hook(terrain: &Terrain, hook: Vec2) -> bool {
    terrain.touches(near(hook), Surface::Solid) || terrain.touches(near(hook), Surface::OneWay)
}

/// The rope that a throw along `motion` would leave, if it caught anything.
fn cast(from: Vec2, motion: Vec2, world: Surroundings) -> Option<Rope> {
    let solid = world.terrain.cast_ray(from, motion).map(|hit| (hit.offset, None));
    let lengths = (SHORTEST_ROPE..motion.length()).step_by(LEDGE_PROBE as usize);
    let probes = lengths.map(|length| motion.with_length(length));
    let is_in_ledge = |offset: &Vec2| world.terrain.touches(near(from + *offset), Surface::OneWay);
    // A ledge fills its whole cell and is drawn at the top, so the hook goes on to the far side.
    let ledge = probes.skip_while(|it| !is_in_ledge(it)).take_while(is_in_ledge).last();
    let ledge = ledge.map(|offset| (offset, None));
    let movers = world.movers.iter().filter(|mover| mover.kind != MoverKind::Handhold);
    let movers =
        movers.filter_map(|mover| Some((mover.cast_ray(from, motion)?.offset, Some(mover))));
    let hits = solid.into_iter().chain(ledge).chain(movers);
    let (offset, mover) = hits.min_by_key(|(offset, _)| offset.length())?;
    let hook = from + offset;
    let on = mover.map(|mover| (mover.id, mover.local_point(hook)));
    (offset.length() >= SHORTEST_ROPE).then_some(Rope { hook, on, length: offset.length() })
}

impl Grapple {
    pub(super) fn new(tuning: &Tuning, size: Vec2) -> Self {
        Self {
            height: size.y,
            reach: ((tuning.rope_length * TILE as f32) as i32).clamp(0, LONGEST_ROPE),
            gravity: acceleration(tuning.gravity),
            swing_acceleration: acceleration(tuning.swing_acceleration),
            climb_speed: speed(tuning.climb_speed),
            top_speed: speed(tuning.fast_fall_speed),
        }
    }

    fn centre(&self, character: &Character) -> Vec2 {
        character.position - Vec2::new(0, self.height / 2)
    }

    /// Throws or takes in the rope if that is asked for, and otherwise keeps its hook up to date.
    pub(super) fn throw_or_follow(
        &self,
        character: &mut Character,
        controls: Controls,
        world: Surroundings,
        moves: &mut Moves,
    ) {
        if self.reach == 0 || (character.attachment.is_none() && !controls.grapple) {
            return character.release_rope();
        }
        let centre = self.centre(character);
        let facing = character.facing();
        let attachment = character.attachment.get_or_insert_default();
        let is_pressed = controls.grapple && !attachment.grapple_held;
        attachment.grapple_held = controls.grapple;
        attachment.rope = match attachment.rope {
            Some(_) if is_pressed => None,
            Some(rope) => self.follow(rope, centre, world),
            None if is_pressed => {
                let (ways, side) = match controls.run {
                    0 => (&UPWARD[..], facing),
                    run => (&ASLANT[..], run),
                };
                let throw = |&[x, y]: &[i32; 2]| {
                    cast(centre, Vec2::new(x * side, y).with_length(self.reach), world)
                };
                let rope = ways.iter().find_map(throw);
                moves.hooked = Some(rope.is_some());
                rope
            }
            None => None,
        };
    }

    /// The rope after its hook has moved with its mover, or `None` if the hook has lost its hold.
    fn follow(&self, mut rope: Rope, centre: Vec2, world: Surroundings) -> Option<Rope> {
        rope.hook = match rope.on {
            Some((id, local)) => mover::find(world.movers, id)?.level_point(local),
            None => Some(rope.hook.clamped(MAX_COORDINATE))
                .filter(|&it| holds_hook(world.terrain, it))?,
        };
        let line = rope.hook - centre;
        if line.length() > self.reach + TILE {
            return None;
        }
        // A rope that swings against a corner hangs from that corner from then on.
        let blocked = world.terrain.cast_ray(centre, line).map(|hit| hit.offset);
        if let Some(offset) = blocked.filter(|offset| offset.length() < line.length() - TILE / 2) {
            return Some(Rope { hook: centre + offset, on: None, length: offset.length() });
        }
        Some(rope)
    }

    /// Sets the velocity of a character who hangs from their rope. False if they do not.
    pub(super) fn swing(
        &self,
        character: &mut Character,
        controls: Controls,
        moves: &mut Moves,
    ) -> bool {
        let centre = self.centre(character);
        let is_supported = character.grounded() || character.swimming();
        let Some(rope) = character.attachment.as_mut().and_then(|it| it.rope.as_mut()) else {
            return false;
        };
        let distance = (centre - rope.hook).length();
        if is_supported && !controls.up {
            rope.length = distance;
            return false;
        }
        // Up may be jump too, so up alone climbs, and up with a direction leaps off.
        if controls.up && controls.run == 0 {
            character.buffer = 0;
        }
        if character.buffer > 0 {
            character.coyote = 1;
            return false;
        }
        let wanted = match i32::from(controls.down) - i32::from(controls.up) {
            // The rope gives when terrain is in the way, or it would pull ever harder.
            0 => rope.length.max(distance - self.climb_speed),
            way => distance + way * self.climb_speed,
        };
        rope.length = wanted.min(self.reach).max(SHORTEST_ROPE);

        let mut velocity = character.velocity;
        velocity += Vec2::new(controls.run * self.swing_acceleration, self.gravity);
        let is_nearly_still =
            (centre - rope.hook).x.abs() < TILE / 2 && velocity.x.abs() < TILE / 16;
        if controls.run == 0 && is_nearly_still {
            // Rounding would keep a slight swing going for ever.
            velocity.x = approach(velocity.x, 0, 1);
        }
        let free = velocity;
        let reached = centre + velocity - rope.hook;
        if reached.length() > rope.length {
            velocity = rope.hook + reached.with_length(rope.length) - centre;
        }
        if let Some((mover, _)) = rope.on.filter(|_| free != velocity) {
            moves.reaction.knock =
                Some(Touch { mover, point: rope.hook, velocity: free - velocity });
        }
        if velocity.length() > self.top_speed {
            velocity = velocity.with_length(self.top_speed);
        }
        character.velocity = velocity;
        if controls.run != 0 {
            character.faces_left = controls.run < 0;
        }
        character.sustain = 0;
        character.forced = 0;
        character.sliding = 0;
        true
    }
}
