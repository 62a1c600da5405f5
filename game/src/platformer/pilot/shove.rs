//! Which crate can be pushed where.

use ledgehop_core::physics::{Crate, Rect, Surface, TILE, Vec2};

use super::aim::{Aim, spot};
use super::outlook::Outlook;
use crate::platformer::Course;

const STRIDE: i32 = TILE / 8;
/// How far a crate is worth pushing, falls included.
const FURTHEST: i32 = 48 * TILE;
const MOST_CRATES: usize = 4;

/// How to push the nearest crate that will get to `place` and is not holding a plate.
pub(super) fn shove_toward(outlook: Outlook, place: Rect) -> Option<Aim> {
    let course = &outlook.game.course;
    let distance = |rect: &Rect| (rect.feet() - place.feet()).length();
    let crates = outlook.state.crates.iter().map(|(item, _)| item.rect());
    let mut crates = Vec::from_iter(crates.filter(|rect| distance(rect) < FURTHEST));
    crates.retain(|rect| !course.plates.iter().any(|plate| plate.rect.overlaps(*rect)));
    crates.sort_by_key(distance);
    crates.into_iter().take(MOST_CRATES).find_map(|rect| {
        // A crate at rest sinks a little into the floor.
        let floor = (rect.max.y + STRIDE / 2).div_euclid(STRIDE) * STRIDE;
        let feet = Vec2::new(rect.feet().x, floor);
        let side = [-1, 1].into_iter().find(|&side| slides_to(course, feet, side, place))?;
        // Rounded to a tile, so that the aim does not change with every inch that the crate moves.
        let column = (feet.x - side * TILE).div_euclid(TILE);
        let behind = spot(Vec2::new(column * TILE + TILE / 2, floor));
        let has_room = !course.terrain.touches(behind.grown(-2), Surface::Solid);
        has_room.then_some(Aim::Push { behind, side })
    })
}

/// Follows a crate along the level and down, as far as it goes.
fn slides_to(course: &Course, feet: Vec2, side: i32, place: Rect) -> bool {
    let terrain = &course.terrain;
    let mut rect = Rect::standing(feet, Crate::SIZE - Vec2::new(STRIDE, 0));
    for _ in 0..FURTHEST / STRIDE {
        if rect.overlaps(place) {
            return true;
        }
        let beneath =
            Rect::standing(rect.feet() + Vec2::new(0, STRIDE), Vec2::new(rect.size().x, STRIDE));
        let floors = [Surface::Solid, Surface::OneWay, Surface::Ladder];
        let rests = floors.iter().any(|&floor| terrain.touches(beneath, floor));
        rect = rect.moved(if rests { Vec2::new(side * STRIDE, 0) } else { Vec2::new(0, STRIDE) });
        if terrain.touches(rect, Surface::Solid) || course.swallows(rect) {
            return false;
        }
    }
    false
}

/// Whether a player at `feet` is placed to push from `behind`.
pub(super) fn is_behind(feet: Vec2, behind: Rect, side: i32) -> bool {
    let past = feet - behind.feet();
    past.y.abs() < TILE / 4 && (-TILE / 2..TILE * 3 / 4).contains(&(past.x * side))
}
