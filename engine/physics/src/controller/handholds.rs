//! Hanging from a mover, such as a link of a rope, and swinging or climbing on it.

use crate::character::Touch;
use crate::geometry::{Axis, SPEED_LIMIT, acceleration, speed};
use crate::mover::{self, Mover, MoverKind};
use crate::surroundings::Surroundings;
use crate::{Character, Controls, Footing, KinematicBox, Moves, Rect, TILE, Tuning, Vec2};

/// After letting go, a character cannot take a handhold for this long, or they could never leap off.
const REGRIP_TICKS: u8 = 18;
/// A character whom terrain keeps this far from their handhold loses it.
const MOST_STRETCH: i32 = TILE;
/// Steering adds no speed beyond this, so a swing cannot be pumped over the top.
const FASTEST_PUMP: i32 = TILE / 4;

#[derive(Clone, Debug)]
pub(super) struct Handholds {
    size: Vec2,
    climb_speed: i32,
    swing_acceleration: i32,
}

impl Handholds {
    pub(super) fn new(tuning: &Tuning, size: Vec2) -> Self {
        let swing_acceleration = acceleration(tuning.swing_acceleration);
        Self { size, climb_speed: speed(tuning.climb_speed), swing_acceleration }
    }

    fn hands(&self, feet: Vec2) -> Vec2 {
        feet - Vec2::new(0, self.size.y * 3 / 4)
    }

    /// The handhold nearest to `point` within an arm's length, and the local point on it.
    fn nearest<'a>(&self, point: Vec2, movers: &'a [Mover]) -> Option<(&'a Mover, Vec2)> {
        let arm = self.size.x / 2 + TILE / 8;
        let reach = Rect::new(point, Vec2::ZERO).grown(arm);
        let near =
            movers.iter().filter(|it| it.kind == MoverKind::Handhold && it.rect.overlaps(reach));
        let distance = |&(mover, grip): &(&Mover, Vec2)| (mover.level_point(grip) - point).length();
        let grips = near.map(|mover| (mover, mover.nearest_on_spine(point)));
        grips.min_by_key(distance).filter(|found| distance(found) <= arm)
    }

    /// The handhold that a character has on this tick, and the local point of their grip.
    fn grip<'a>(
        &self,
        character: &Character,
        controls: Controls,
        movers: &'a [Mover],
    ) -> Option<(&'a Mover, Vec2)> {
        let attachment = character.attachment.unwrap_or_default();
        let Footing::Handhold(id) = character.footing else {
            let reaches = controls.up && attachment.regrip_ticks == 0;
            return reaches.then(|| self.nearest(self.hands(character.position), movers))?;
        };
        // Up may be jump too, so up alone climbs, and up with a direction leaps off.
        if character.buffer > 0 && (controls.run != 0 || !controls.up) {
            return None;
        }
        let held = mover::find(movers, id)?;
        let way = i32::from(controls.down) - i32::from(controls.up);
        if way == 0 {
            return Some((held, attachment.grip));
        }
        let from = held.level_point(attachment.grip);
        let (mover, grip) = self.nearest(from + Vec2::new(0, way * self.climb_speed), movers)?;
        if (mover.level_point(grip) - from).y * way > self.climb_speed / 8 {
            return Some((mover, grip));
        }
        // This is the end of a link. There may be another beyond the gap.
        let next = self.nearest(from + Vec2::new(0, way * TILE / 4), movers);
        let next = next.filter(|(other, _)| other.id != id);
        next.or((way < 0).then_some((held, attachment.grip)))
    }

    /// Moves a character who is on a handhold, or takes one. False if they are not on one.
    pub(super) fn hold(
        &self,
        character: &mut Character,
        controls: Controls,
        world: Surroundings,
        moves: &mut Moves,
    ) -> bool {
        if let Some(attachment) = &mut character.attachment {
            attachment.regrip_ticks = attachment.regrip_ticks.saturating_sub(1);
        }
        let was_holding = matches!(character.footing, Footing::Handhold(_));
        let followed = self.grip(character, controls, world.movers).and_then(|(mover, grip)| {
            let point = mover.level_point(grip);
            Some((mover, grip, point, self.follow(character, point, world)?))
        });
        let Some((mover, grip, point, feet)) = followed else {
            if was_holding {
                character.footing = Footing::Air;
                character.attachment.get_or_insert_default().regrip_ticks = REGRIP_TICKS;
            }
            return false;
        };
        let motion = mover.motion_at(point);
        let pump = if motion.x * controls.run < FASTEST_PUMP { controls.run } else { 0 };
        let brought = if was_holding { Vec2::ZERO } else { character.velocity - motion };
        let velocity = brought + Vec2::new(pump * self.swing_acceleration, 0);
        moves.reaction.support = Some(Touch { mover: mover.id, point, velocity });
        moves.grabbed = !was_holding;

        character.attachment.get_or_insert_default().grip = grip;
        character.position = feet;
        character.velocity = motion;
        character.footing = Footing::Handhold(mover.id);
        if controls.run != 0 {
            character.faces_left = controls.run < 0;
        }
        character.buffer = 0;
        character.sustain = 0;
        character.forced = 0;
        character.sliding = 0;
        true
    }

    /// Where a character's feet end up when their hands go to `point`, if they get near enough.
    fn follow(&self, character: &Character, point: Vec2, world: Surroundings) -> Option<Vec2> {
        let world = Surroundings { through_one_way: true, ..world };
        let mut body = KinematicBox::of(character, self.size);
        let wanted = (point - self.hands(body.position)).clamped(SPEED_LIMIT);
        body.slide(Axis::X, wanted.x, world);
        body.slide(Axis::Y, wanted.y, world);
        ((point - self.hands(body.position)).length() <= MOST_STRETCH).then_some(body.position)
    }
}
