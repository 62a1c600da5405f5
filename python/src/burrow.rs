//! A whole run of Burrow, from its first cave until it is won or every digger is a ghost.

use ledgehop_core::physics::{Rect, TILE, Vec2};
use ledgehop_core::{Button, TICKS_PER_SECOND};
use ledgehop_game::Burrow;
use ledgehop_game::burrow::{
    BOMB, Cave, DASH, Digger, Ending, JUMP, LootKind, Queen, QueenAction, ROPE, STAGES, State,
};
use ledgehop_training::{Kind, Rewards, Status, Task, View};

use crate::features::{FAR, NEAR, add_movement, add_vector};

type Agent<'a> = ledgehop_training::Agent<'a, Burrow>;

/// A feature of 1 is this many hearts, or this many bombs.
const PLENTY: f32 = 8.0;

pub(crate) struct Descend;

impl Task for Descend {
    type Game = Burrow;

    const ID: &'static str = "Ledgehop/Burrow-v0";
    const ACTIONS: &'static [&'static [&'static str]] =
        &[&["left", "right"], &["up", "down"], &["jump", "dash", "bomb", "rope"]];
    const MAX_TICKS: u32 = 600 * TICKS_PER_SECOND as u32;
    const SEED_MAKES_LEVEL: bool = true;

    fn new(_: &Burrow) -> Self {
        Self
    }

    fn status(&self, agent: &Agent) -> Status {
        match agent.state.ending {
            _ if agent.state.digger(agent.id).is_none() => Status::Waiting,
            Some((Ending::Defeated | Ending::Won, _)) => Status::Done,
            _ => Status::Playing,
        }
    }

    fn body(&self, agent: &Agent) -> Rect {
        agent.state.digger(agent.id).map(Digger::rect).unwrap_or_default()
    }

    fn observe(&self, agent: &Agent, view: &mut View) {
        let Some(digger) = agent.state.digger(agent.id) else { return };
        show_cave(&agent.state.cave, view);
        let friends = agent.state.diggers.iter().filter(|other| other.id != digger.id);
        friends.for_each(|friend| view.object(Kind::Player, friend.rect()));
        add_features(agent, digger, view);
    }

    fn reward(&self, agent: &Agent, rewards: &mut Rewards) {
        let state = agent.state;
        let Some(digger) = state.digger(agent.id) else { return };
        let queen_health = state.cave.queen.as_ref().map_or(Queen::HEALTH, |queen| queen.health);
        let has_ended = |ending| state.ending.is_some_and(|(it, _)| it == ending);
        rewards.add("progress", 2.0, progress(state, digger));
        rewards.add("gems", 0.05, digger.belongings.gems);
        rewards.add("hearts", 0.25, digger.hearts);
        rewards.add("queen_damage", 0.25, Queen::HEALTH.saturating_sub(queen_health));
        rewards.add("won", 10.0, has_ended(Ending::Won));
        rewards.add("defeated", -1.0, has_ended(Ending::Defeated));
    }
}

/// Where a digger counts as being. A ghost drifts through rock, so it counts as being with the friend
/// who would revive it, or else where the last digger fell.
fn place_of(state: &State, digger: &Digger) -> Vec2 {
    let feet = digger.body.position;
    let living = state.diggers.iter().filter(|it| it.is_alive());
    let nearest = living.min_by_key(|it| (it.body.position - feet).length());
    let last_to_fall = || state.diggers.iter().max_by_key(|it| it.safe_until);
    nearest.or_else(last_to_fall).map_or(feet, |it| it.body.position)
}

/// Where to go next: the crystal, and then the exit or the queen.
fn target(cave: &Cave) -> Option<Vec2> {
    let queen = cave.queen.as_ref().map(|queen| queen.body.position);
    cave.crystal().or(cave.landmarks.exit).or(queen)
}

/// Each stage counts 2: one for the way to its crystal, and one for the way from there to its end.
fn progress(state: &State, digger: &Digger) -> f64 {
    let cave = &state.cave;
    let legs_done = 2 * u32::from(state.run.depth) + u32::from(cave.crystal().is_none());
    let distance = target(cave).map_or(0, |feet| (feet - place_of(state, digger)).length());
    let longest = cave.terrain.bounds().size().length().max(1);
    f64::from(legs_done + 1) - f64::from(distance) / f64::from(longest)
}

fn show_cave(cave: &Cave, view: &mut View) {
    view.terrain(&cave.terrain);
    cave.doorway().into_iter().for_each(|doorway| view.object(Kind::Goal, doorway));
    for &(_, feet) in &cave.landmarks.wares {
        view.object(Kind::Pickup, Rect::standing(feet, Vec2::new(TILE, TILE)));
    }
    cave.rigid.resting_movers().for_each(|mover| view.mover(&mover));
    for loot in &cave.loot {
        let kind = if loot.kind == LootKind::Crystal { Kind::Goal } else { Kind::Pickup };
        view.object(kind, loot.body.rect());
    }
    cave.bombs.iter().for_each(|bomb| view.object(Kind::Hazard, bomb.body.rect()));
    cave.enemies.iter().for_each(|enemy| view.object(Kind::Enemy, enemy.rect()));
    cave.queen.iter().for_each(|queen| view.object(Kind::Enemy, queen.body.rect()));
}

fn add_features(&Agent { state, tick, input, .. }: &Agent, digger: &Digger, view: &mut View) {
    let cave = &state.cave;
    let offset = |feet: Vec2| feet - digger.body.position;
    add_movement(view, &digger.body, digger.rect(), cave.terrain.bounds());
    view.feature("hanging", digger.body.hanging());
    let buttons =
        [("up", Button::UP), ("jump", JUMP), ("dash", DASH), ("bomb", BOMB), ("rope", ROPE)];
    for (name, button) in buttons {
        view.feature(format_args!("holds_{name}"), input.held(button));
    }
    view.feature("can_dash", digger.can_dash(tick.saturating_add(1)));
    view.feature("safe", tick < digger.safe_until);
    view.feature("hearts", f32::from(digger.hearts) / PLENTY);
    view.feature("bombs", f32::from(digger.bombs) / PLENTY);
    view.feature("stage", f32::from(state.run.depth) / (STAGES.len() - 1) as f32);
    view.feature("exit_open", cave.crystal().is_none());
    add_vector(view, "goal", target(cave).map(offset).unwrap_or_default(), FAR);
    let queen = cave.queen.as_ref();
    view.feature(
        "queen_health",
        queen.map_or(0.0, |it| f32::from(it.health) / f32::from(Queen::HEALTH)),
    );
    view.feature("queen_dazed", queen.is_some_and(|it| it.action == QueenAction::Dazed));
    let friends = state.diggers.iter().filter(|other| other.id != digger.id);
    let nearest = friends.min_by_key(|it| (offset(it.body.position).length(), it.slot));
    view.feature("friend_present", nearest.is_some());
    view.feature("friend_alive", nearest.is_some_and(Digger::is_alive));
    add_vector(
        view,
        "friend",
        nearest.map(|it| offset(it.body.position)).unwrap_or_default(),
        NEAR,
    );
}
