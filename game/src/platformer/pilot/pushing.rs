//! Which crate can be pushed where.

use ledgehop_core::physics::{Crate, Rect, Surface, TILE, Terrain, Vec2};

use super::aim::{Aim, spot};
use super::situation::Situation;
use crate::platformer::ground;

const STRIDE: i32 = TILE / 8;
/// How far a crate is worth pushing, falls included.
const FURTHEST: i32 = 48 * TILE;
const MOST_CRATES: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
enum PushResult {
    Arrives,
    Sinks,
    Sticks,
}

/// How to push a crate that holds no plate to `place`. If none can get there any more, one that
/// could from its home is pushed to where it sinks, which sends it home.
pub(super) fn push_toward(situation: Situation, place: Rect) -> Option<Aim> {
    let course = &situation.game.course;
    let distance = |rect: Rect| (rect.feet() - place.feet()).length();
    let crates = situation.state.crates.iter().zip(&course.crates);
    let crates = crates.map(|((item, _), home)| (item.rect(), home.rect));
    let mut crates = Vec::from_iter(crates.filter(|&(rect, _)| distance(rect) < FURTHEST));
    crates.sort_by_key(|&(rect, _)| distance(rect));
    crates.truncate(MOST_CRATES);
    crates.retain(|&(rect, _)| !course.plates.iter().any(|plate| plate.rect.overlaps(rect)));
    let push = |rect, wanted| {
        [-1, 1]
            .into_iter()
            .find_map(|side| aim_to_push(situation.map.terrain(), rect, side, place, wanted))
    };
    crates.iter().find_map(|&(rect, _)| push(rect, PushResult::Arrives)).or_else(|| {
        let mut spoiled =
            crates.iter().filter(|&&(_, home)| push(home, PushResult::Arrives).is_some());
        spoiled.find_map(|&(rect, _)| push(rect, PushResult::Sinks))
    })
}

fn aim_to_push(
    terrain: &Terrain,
    item: Rect,
    side: i32,
    place: Rect,
    wanted: PushResult,
) -> Option<Aim> {
    // A crate at rest sinks a little into the floor.
    let feet = Vec2::new(item.feet().x, (item.max.y + STRIDE / 2).div_euclid(STRIDE) * STRIDE);
    // Rounded to a tile, so that the aim does not change with every inch that the crate moves.
    let column = (feet.x - side * TILE).div_euclid(TILE);
    let behind = spot(Vec2::new(column * TILE + TILE / 2, feet.y));
    let can_stand = rests(terrain, behind) && ground::has_room(terrain, behind);
    (can_stand && push_result(terrain, feet, side, place) == wanted)
        .then_some(Aim::Push { behind, side })
}

fn rests(terrain: &Terrain, rect: Rect) -> bool {
    let beneath = Rect::new(Vec2::new(rect.min.x, rect.max.y), Vec2::new(rect.size().x, STRIDE));
    ground::touches_any(terrain, beneath, &[Surface::Solid, Surface::OneWay, Surface::Ladder])
}

/// Follows a crate along the level and down, as far as it goes.
fn push_result(terrain: &Terrain, feet: Vec2, side: i32, place: Rect) -> PushResult {
    let mut rect = Rect::standing(feet, Crate::SIZE - Vec2::new(STRIDE, 0));
    for _ in 0..FURTHEST / STRIDE {
        if rect.overlaps(place) {
            return PushResult::Arrives;
        } else if ground::destroys(terrain, rect) {
            return PushResult::Sinks;
        } else if terrain.touches(rect, Surface::Solid) {
            break;
        }
        let along = Vec2::new(side * STRIDE, 0);
        rect = rect.moved(if rests(terrain, rect) { along } else { Vec2::new(0, STRIDE) });
    }
    PushResult::Sticks
}

/// Whether a player at `feet` is placed to push from `behind`.
pub(super) fn is_behind(feet: Vec2, behind: Rect, side: i32) -> bool {
    let past = feet - behind.feet();
    past.y.abs() < TILE / 4 && (-TILE / 2..TILE * 3 / 4).contains(&(past.x * side))
}
