//! What an agent sees of the platformer.

use ledgehop_core::physics::{Rect, TILE, Vec2};
use ledgehop_core::{Button, TICKS_PER_SECOND, Tick};
use ledgehop_game::Platformer;
use ledgehop_game::platformer::{
    DASH, Distances, Item, JUMP, MOST_BRUISES, ObjectId, PieceKind, Player, can_dash,
};
use ledgehop_training::{Agent, Kind, View};

use crate::features::{FAR, NEAR, SPEED, add_movement, add_vector};

/// The features tell of this many other players, nearest first.
const OTHERS: usize = 3;
/// A feature of 1 is this much time on the round's clock.
const CLOCK_TICKS: Tick = 90 * TICKS_PER_SECOND;
/// How far down the hazard below a level reaches, which is beyond any grid.
const ABYSS: i32 = 256 * TILE;

/// `distances` is given in a race.
pub(super) fn observe(agent: &Agent<Platformer>, distances: Option<&Distances>, view: &mut View) {
    let Some(player) = agent.state.player(agent.id) else { return };
    show_level(agent, view);
    show_moving_things(agent, view);
    add_own_features(agent, player, view);
    add_goal_features(agent, player, distances, view);
    add_others(agent, player, view);
}

/// What stays in its place.
fn show_level(&Agent { game, state, .. }: &Agent<Platformer>, view: &mut View) {
    let course = &game.course;
    view.terrain(course.terrain_now(&state.terrain));
    course.goals.iter().for_each(|goal| view.object(Kind::Goal, goal.rect));
    course.springs.iter().for_each(|(spring, _)| view.object(Kind::Spring, spring.rect));
    for (door, now) in course.doors.iter().zip(&state.doors) {
        door.blocking(now.opening).into_iter().for_each(|rect| view.object(Kind::Solid, rect));
    }
}

fn show_moving_things(&Agent { game, state, tick, id, .. }: &Agent<Platformer>, view: &mut View) {
    let course = &game.course;
    let time = state.course_time(tick);
    course.platforms.iter().for_each(|it| view.object(Kind::of_mover(it.kind), it.rect(time)));
    state.crates.iter().for_each(|(item, _)| view.object(Kind::Solid, item.rect()));
    state.rigid.iter().flat_map(|world| world.resting_movers()).for_each(|it| view.mover(&it));
    for (index, piece) in state.pieces.iter().enumerate() {
        let floor = piece.mover(index, time).map(|mover| (Kind::of_mover(mover.kind), mover.rect));
        let spring = (piece.kind == PieceKind::Spring).then(|| piece.home()).or(piece.wind());
        let danger = piece.danger(time).map(|rect| (Kind::Hazard, rect));
        let parts = [floor, spring.map(|rect| (Kind::Spring, rect)), danger];
        parts.into_iter().flatten().for_each(|(kind, rect)| view.object(kind, rect));
    }
    for (index, enemy) in course.enemies.iter().enumerate() {
        if state.gone_since(ObjectId::Enemy(index)).is_none() {
            view.object(Kind::Enemy, enemy.rect(time));
        }
    }
    let is_loose = |item: &Item| item.thrown.is_none() && item.burst_at.is_none();
    for item in &state.items {
        view.object(if is_loose(item) { Kind::Pickup } else { Kind::Hazard }, item.rect());
    }
    let others = state.players.iter().filter(|other| other.id != id && other.in_play());
    for other in others {
        // A picture has no features to say who is the chaser.
        let kind = match state.it() {
            Some(chaser) if chaser == other.id => Kind::Enemy,
            Some(chaser) if chaser == id => Kind::Goal,
            _ => Kind::Player,
        };
        view.object(kind, other.rect());
    }
    // Falling out of the level hurts as lava does.
    let bounds = course.terrain.bounds();
    let deadly = game.played().lava(course, state, tick).unwrap_or(bounds.max.y);
    view.object(Kind::Hazard, Rect::new(Vec2::new(0, deadly), Vec2::new(bounds.max.x, ABYSS)));
}

fn add_own_features(agent: &Agent<Platformer>, player: &Player, view: &mut View) {
    let Agent { game, state, tick, input, .. } = *agent;
    let mode = game.played();
    let condition = mode.condition(state, player, tick);
    add_movement(view, &player.body, player.rect(), game.course.terrain.bounds());
    view.feature("holds_jump", input.held(JUMP) || input.held(Button::UP));
    view.feature("holds_dash", input.held(DASH));
    view.feature("can_dash", can_dash(mode, &game.course, state, player, tick.saturating_add(1)));
    view.feature("alive", player.hurt_at.is_none());
    view.feature("stunned", player.combat.is_stunned(tick) || condition.is_frozen);
    view.feature("holds_item", player.combat.held.is_some());
    view.feature("bruises", f32::from(player.combat.bruises) / f32::from(MOST_BRUISES));
    view.feature("chaser", condition.is_chaser);
    let ticks = state.round.as_ref().map_or(0, |round| round.elapsed(tick));
    view.feature("clock", ticks as f32 / CLOCK_TICKS as f32);
}

fn add_goal_features(
    agent: &Agent<Platformer>,
    player: &Player,
    distances: Option<&Distances>,
    view: &mut View,
) {
    let goal = distances.and(agent.game.course.goals.first());
    let offset = goal.map(|goal| goal.rect.centre() - player.rect().centre());
    let way = distances.map(|distances| distances.way_from(player.body.position));
    add_vector(view, "goal", offset.unwrap_or_default(), FAR);
    add_vector(view, "way", way.unwrap_or_default(), 1);
}

fn add_others(agent: &Agent<Platformer>, player: &Player, view: &mut View) {
    let offset = |other: &Player| other.body.position - player.body.position;
    // A slot breaks ties, since a live room may list its players in another order.
    let rank = |other: &Player| (offset(other).dot(offset(other)), other.slot);
    let mut last_rank = None;
    for number in 1..=OTHERS {
        let others = agent.state.players.iter().filter(|it| it.id != player.id && it.in_play());
        let other = others.filter(|it| Some(rank(it)) > last_rank).min_by_key(|it| rank(it));
        last_rank = other.map(rank).or(last_rank);
        let is = |test: &dyn Fn(&Player) -> bool| other.is_some_and(test);
        let name = format_args!("other_{number}");
        view.feature(format_args!("{name}_present"), other.is_some());
        add_vector(view, name, other.map(offset).unwrap_or_default(), NEAR);
        let velocity = other.map(|it| it.body.velocity).unwrap_or_default();
        add_vector(view, format_args!("{name}_velocity"), velocity, SPEED);
        view.feature(format_args!("{name}_dashing"), is(&|it| it.body.dashing()));
        view.feature(format_args!("{name}_chaser"), is(&|it| agent.state.it() == Some(it.id)));
        view.feature(format_args!("{name}_teammate"), is(&|it| it.sides_with(player)));
    }
}
