//! What blasts do to a level, and how it is put back together.

use ledgehop_core::Tick;
use ledgehop_core::physics::{Crate, Footing, Rect, Surface, TILE, TileId, Vec2};

use super::course::Course;
use super::ground::{self, is_breakable};
use super::object_id::ObjectId;
use super::state::State;

/// A bomb breaks the tiles whose centres are this near.
const CRATER_RADIUS: i32 = 9 * TILE / 4;
/// A blast throws the planks that are this near.
const THROWING_REACH: i32 = 7 * TILE / 2;
/// The speed that a blast gives a small body right beside it.
const THROWING_SPEED: i32 = 90;
/// A player whom returning ground buries is lifted by at most this many tiles.
const HIGHEST_LIFT: i32 = 4;

/// Blows a round hole in the breakable ground around `centre`, and throws the planks near it.
pub(super) fn set_off_bomb(state: &mut State, centre: Vec2, tick: Tick) {
    let area = Rect::new(centre, Vec2::ZERO).grown(CRATER_RADIUS);
    blast(state, area, |tile| (tile.centre() - centre).length() <= CRATER_RADIUS, tick);
}

/// Clears the breakable ground in `area`, except what the start and the goals stand on.
pub(super) fn set_off_dynamite(course: &Course, state: &mut State, area: Rect, tick: Tick) {
    let is_unprotected = |tile: Rect| course.safe_zones().all(|zone| !zone.grown(1).overlaps(tile));
    blast(state, area, is_unprotected, tick);
}

fn blast(state: &mut State, area: Rect, reaches: impl Fn(Rect) -> bool, tick: Tick) {
    if let Some(world) = &mut state.rigid {
        world.blast(area.centre(), THROWING_REACH, THROWING_SPEED);
    }
    let Some(terrain) = &mut state.terrain else { return };
    for cell in terrain.cells_under(area) {
        if is_breakable(terrain.kind(cell)) && reaches(Rect::of_cell(cell)) {
            terrain.set(cell, TileId::EMPTY);
            state.damaged_at.get_or_insert(tick);
        }
    }
}

/// Puts the ground and the structures as the map has them.
pub(super) fn restore(course: &Course, state: &mut State) {
    state.terrain = course.has_breakable_ground.then(|| course.terrain.clone());
    state.rigid = course.structures.start();
    state.damaged_at = None;
}

/// Restores the level around players who are in it, and moves whatever that would bury.
pub(super) fn repair(course: &Course, state: &mut State) {
    let world = state.rigid.take();
    restore(course, state);
    match world.filter(|world| course.structures.list.iter().all(|it| it.is_intact(world))) {
        Some(intact) => state.rigid = Some(intact),
        None => lift_riders(course, state),
    }
    let is_buried = |rect: Rect| course.terrain.touches(rect.grown(-TILE / 16), Surface::Solid);
    state.items.retain(|item| !is_buried(item.rect()));
    for ((item, warps), home) in state.crates.iter_mut().zip(&course.crates) {
        if is_buried(item.rect()) {
            *item = Crate::at(home.rect.feet());
            *warps = warps.wrapping_add(1);
        }
    }
    for player in state.players.iter_mut().filter(|it| it.in_play() && is_buried(it.rect())) {
        let Vec2 { x, y } = player.body.position;
        let mut above = (0..=HIGHEST_LIFT).map(|rows| Vec2::new(x, (y / TILE - rows) * TILE));
        let size = player.rect().size();
        let free =
            above.find(|&feet| ground::has_room(&course.terrain, Rect::standing(feet, size)));
        player.place(free.unwrap_or(course.spawn(player.slot)));
    }
}

/// Puts whoever stood on a structure above it, now that its planks are back where they were built.
fn lift_riders(course: &Course, state: &mut State) {
    state.resets = state.resets.wrapping_add(1);
    for player in &mut state.players {
        if let Some(ObjectId::Plank(id)) = player.riding()
            && let Some(structure) = course.structures.containing(id)
            && let Some(plank) = structure.plank_at(player.body.position.x)
        {
            player.body.position.y = plank.rect.min.y - TILE / 4;
            player.body.footing = Footing::Air;
        }
    }
}
