//! What characters and rigid bodies do to each other when they touch.

use crate::character::Touch;
use crate::geometry::Axis;
use crate::mover::{self, Mover};
use crate::{Character, Footing, Moves, Rect, TILE, Vec2};

/// A body that lifts a character more slowly than this never throws them.
const SLOWEST_THROW: i32 = TILE / 6;
/// A body throws its rider when it loses this much upward speed in one tick.
const THROWING_JOLT: i32 = TILE / 16;

fn rigid_floor<'a>(character: &Character, movers: &'a [Mover]) -> Option<&'a Mover> {
    let Footing::Mover(id) = character.footing else { return None };
    mover::find(movers, id).filter(|mover| mover.is_rigid())
}

/// Lets a character fly on when the body that was lifting them stops, as the end of a seesaw does.
pub(super) fn keep_lift(character: &mut Character, carried: Vec2, movers: &[Mover]) {
    let lift = if rigid_floor(character, movers).is_some() { -carried.y } else { 0 };
    let lift = if lift >= SLOWEST_THROW { lift } else { 0 };
    if lift == 0 && character.attachment.is_none() {
        return;
    }
    let attachment = character.attachment.get_or_insert_default();
    let before = i32::from(std::mem::replace(&mut attachment.lift, lift as i16));
    if before > 0 && before + carried.y >= THROWING_JOLT && character.grounded() {
        character.launch(before);
    }
}

/// Knocks a character along with the body that has run into their `centre`, and slows that body.
pub(super) fn take_blow(character: &mut Character, centre: Vec2, mover: &Mover, moves: &mut Moves) {
    let motion = mover.motion_at(centre);
    moves.struck = Some((mover.id, motion));
    let gained = motion.x - character.velocity.x;
    if gained.signum() == motion.x.signum() {
        character.velocity.x = motion.x;
        let velocity = Vec2::new(-motion.x, 0);
        moves.reaction.knock =
            Some(Touch { mover: mover.id, point: mover.rect.centre(), velocity });
    }
}

/// Notes the weight that a character puts on a body, and the force of their landing or jump.
pub(super) fn note_load(
    character: &Character,
    before: &Character,
    movers: &[Mover],
    moves: &mut Moves,
) {
    if let Some(floor) = rigid_floor(before, movers).filter(|_| moves.jumped) {
        let velocity = Vec2::new(0, -character.velocity.y / 2);
        moves.reaction.knock =
            Some(Touch { mover: floor.id, point: on_top(floor, before), velocity });
    }
    let Some(floor) = rigid_floor(character, movers) else { return };
    // A box rests on the highest plank under its corners. Loading that one would have two planks
    // take turns, so the weight goes to the plank under the middle.
    let sole = Rect::new(character.position, Vec2::new(1, TILE / 2));
    let is_under =
        |mover: &&Mover| mover.is_rigid() && mover.kind == floor.kind && mover.overlaps(sole);
    let floor =
        if is_under(&floor) { floor } else { movers.iter().find(is_under).unwrap_or(floor) };
    let point = on_top(floor, character);
    let impact = moves.landed.map_or(0, |speed| (speed - floor.motion_at(point).y).max(0));
    moves.reaction.support = Some(Touch { mover: floor.id, point, velocity: Vec2::new(0, impact) });
}

/// The point on top of `floor` that is nearest to a character's feet.
fn on_top(floor: &Mover, character: &Character) -> Vec2 {
    let x = character.position.x.min(floor.rect.max.x - 2).max(floor.rect.min.x + 1);
    let column = Rect::new(Vec2::new(x, character.position.y), Vec2::new(1, 1));
    Vec2::new(x, floor.span_beside(column, Axis::Y).map_or(character.position.y, |[top, _]| top))
}
