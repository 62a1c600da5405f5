//! What moves, for the engine to interpolate.

use ledgehop_core::physics::{Rect, Vec2};
use ledgehop_core::{Body, BodyId, Tick};

use super::game_mode::PlayRules;
use super::{Course, ObjectId, State};

pub(super) fn list(
    rules: &PlayRules,
    course: &Course,
    state: &State,
    tick: Tick,
    bodies: &mut Vec<Body>,
) {
    let body = |id: BodyId, rect: Rect| {
        Body::new(id, rect.centre().in_tiles()).size(rect.size().in_tiles()).touchable(true)
    };
    let time = state.course_time(tick);
    for (index, platform) in course.platforms.iter().enumerate() {
        bodies
            .push(body(ObjectId::Platform(index).into(), platform.rect(time)).warps(state.resets));
    }
    for (index, enemy) in course.enemies.iter().enumerate() {
        bodies.push(body(ObjectId::Enemy(index).into(), enemy.rect(time)).warps(state.resets));
    }
    for (index, (item, warps)) in state.crates.iter().enumerate() {
        bodies.push(body(ObjectId::Crate(index).into(), item.rect()).warps(*warps));
    }
    for (index, piece) in state.pieces.iter().enumerate() {
        if piece.swing() != Vec2::ZERO {
            bodies.push(body(ObjectId::Piece(index).into(), piece.rect(time)).warps(state.resets));
        }
    }
    if let Some(world) = &state.rigid {
        let first = bodies.len();
        world.list_bodies(bodies);
        bodies[first..].iter_mut().for_each(|plank| plank.warps = state.resets);
    }
    for item in &state.items {
        let carrier = item.body.riding().and_then(ObjectId::from_id);
        bodies.push(body(item.id.into(), item.rect()).riding(carrier.map(BodyId::from)));
    }
    let is_close_play = state.round.is_some() && rules.tests_touch;
    let players_touch = is_close_play || state.has_contact;
    for player in &state.players {
        let placed = body(player.id.into(), player.rect()).warps(player.warps);
        bodies.push(placed.touchable(players_touch).riding(player.riding().map(BodyId::from)));
    }
}
