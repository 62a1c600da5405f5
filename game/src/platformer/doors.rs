//! Doors, and the pressure plates that open them.

use ledgehop_core::Tick;
use ledgehop_core::physics::{Mover, MoverKind, TILE, Vec2};

use super::course::{Course, Door, Plate};
use super::game_mode::PlayRules;
use super::object_id::ObjectId;
use super::state::State;

/// The plates that are in the level now. Some are only there while enough players are playing.
pub fn active_plates<'a>(
    rules: &PlayRules,
    course: &'a Course,
    state: &State,
) -> impl Iterator<Item = &'a Plate> + use<'a> {
    let playing = state.players.iter().filter(|player| {
        !rules.is_out(state, player) && player.progress.finished.is_none() && !player.is_idle
    });
    let count = playing.count().max(1);
    course.plates.iter().filter(move |plate| plate.players <= count)
}

/// Whether `door` opens. A door that needs all its plates is open when none of them is active.
pub(super) fn is_powered(
    rules: &PlayRules,
    course: &Course,
    state: &State,
    door: &Door,
    is_pressed: impl Fn(&Plate) -> bool,
) -> bool {
    let mut plates = active_plates(rules, course, state).filter(|plate| plate.link == door.link);
    if door.needs_all { plates.all(is_pressed) } else { plates.any(is_pressed) }
}

/// The parts of the doors that block the way.
pub(super) fn movers(course: &Course, state: &State) -> impl Iterator<Item = Mover> {
    course.doors.iter().zip(&state.doors).enumerate().filter_map(|(index, (door, shut))| {
        let rect = door.blocking(shut.opening)?;
        Some(Mover::new(ObjectId::Door(index).id(), MoverKind::Solid, rect, Vec2::ZERO))
    })
}

pub(super) fn step(rules: &PlayRules, course: &Course, state: &mut State, tick: Tick) {
    for (index, door) in course.doors.iter().enumerate() {
        let Some(mut shut) = state.doors.get(index).copied() else { return };
        let powered = is_powered(rules, course, state, door, |plate| state.is_occupied(plate.rect));
        if powered {
            // Rounded up, so that the state does not change on every tick of a press.
            let held_for = state.course_time(tick).saturating_add(door.hold_ticks) | 15;
            shut.held_until = state.epoch.saturating_add(held_for);
        }
        let before = shut.opening;
        if powered || tick < shut.held_until {
            shut.opening = shut.opening.saturating_add(1).min(Door::OPEN);
        } else if !state.is_occupied(door.rect) {
            shut.opening = shut.opening.saturating_sub(1);
        }
        state.doors[index] = shut;
        for (item, _) in &mut state.crates {
            if shut.opening != before && item.rect().grown(TILE / 4).overlaps(door.rect) {
                // Wakes a crate that rested on the door.
                item.velocity.y = item.velocity.y.max(1);
            }
        }
    }
}
