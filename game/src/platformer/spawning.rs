//! Putting players and objects in their places: at the start, after a fall, and on a changed level.

use ledgehop_core::Tick;
use ledgehop_core::physics::{Crate, TILE, Vec2};

use super::course::{Course, Prop};
use super::game_mode::{PlayRules, Spawns};
use super::state::{Player, State};
use super::{destruction, ground};

/// Where `player` appears: at their last checkpoint, or else at their spawn.
pub(super) fn respawn_point(
    rules: &PlayRules,
    course: &Course,
    state: &State,
    player: &Player,
) -> Vec2 {
    let is_shared = state.round.is_some() && rules.spawns == Spawns::Together;
    let flag = player.progress.checkpoint.and_then(|at| course.checkpoints.get(at as usize));
    let start = course.spawn(if is_shared { 0 } else { player.slot });
    flag.map_or(start, |flag| flag.rect.feet())
}

pub(super) fn respawn(rules: &PlayRules, course: &Course, state: &mut State, at: usize) {
    let feet = respawn_point(rules, course, state, &state.players[at]);
    state.players[at].place(feet);
}

/// Puts the level and the players back at the start. Scores stay.
pub(super) fn reset(rules: &PlayRules, course: &Course, state: &mut State, tick: Tick) {
    state.epoch = tick;
    state.resets = state.resets.wrapping_add(1);
    place_objects(course, state);
    for at in 0..state.players.len() {
        state.players[at].progress = Default::default();
        state.players[at].cursor = None;
        respawn(rules, course, state, at);
    }
}

/// Moves the players to spawns that are given out by chance.
pub(super) fn shuffle(course: &Course, state: &mut State) {
    let mut spawns = Vec::from_iter(course.spawns.iter().copied().take(state.players.len().max(4)));
    for last in (1..spawns.len()).rev() {
        spawns.swap(last, state.rng.range(0..last as i32 + 1) as usize);
    }
    for (player, &feet) in state.players.iter_mut().zip(spawns.iter().cycle()) {
        player.body.position = feet;
        player.body.faces_left = feet.x > course.terrain.bounds().centre().x;
    }
}

/// Fits a state from another version of the level to this one.
pub(super) fn fit_to_level(course: &Course, state: &mut State) {
    state.resets = state.resets.wrapping_add(1);
    place_objects(course, state);
    for player in &mut state.players {
        player.progress.checkpoint = None;
    }
    free_buried_players(course, state);
}

/// Lifts each player who is inside the terrain by up to two tiles, or else sends them to their spawn.
pub(super) fn free_buried_players(course: &Course, state: &mut State) {
    for player in &mut state.players {
        let mut raised = (0..=4).map(|half_tiles| Vec2::new(0, -half_tiles * TILE / 2));
        match raised.find(|&by| ground::has_room(&course.terrain, player.rect().moved(by))) {
            Some(by) => player.body.position += by,
            None => player.place(course.spawn(player.slot)),
        }
    }
}

/// Puts the ground and every object as the map has them, and removes loose items.
pub(super) fn place_objects(course: &Course, state: &mut State) {
    destruction::restore(course, state);
    let placed = |home: &Prop| (Crate::at(home.rect.feet()), state.resets);
    state.crates = course.crates.iter().map(placed).collect();
    state.doors = vec![Default::default(); course.doors.len()];
    state.gone.clear();
    state.items.clear();
}
