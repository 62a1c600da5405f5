//! Whoever has the most gems after two rounds wins. A round ends when its gems are gone.
//!
//! `step` runs on the server, in prediction and in replays, so it must depend on its arguments alone.
//! Positions are integers, in 1/256 tile, with y pointing down.

use ledgehop_core::physics::navigation::{Follower, Navigator, RouteBudget};
use ledgehop_core::physics::{
    Character, Controller, Controls, Mover, Rect, TILE, Terrain, Tuning, Vec2,
};
use ledgehop_core::{
    Body, BodyId, Config, Content, Event, Frame, Game, LoadError, Mode, PlayerId, Signals, Tick,
    TuningFile, debug, tuning_file,
};
use ledgehop_level::Level;
use serde::{Deserialize, Serialize};

use crate::map::{self, EnemyPost, Objects};

const GEM_SIZE: Vec2 = Vec2::new(TILE, TILE);
const ROUNDS: u8 = 2;
/// If the next level has not loaded by then, the next round is played on this one.
const LEVEL_WAIT_TICKS: Tick = 120;

/// What `tuning.toml` holds.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Movement {
    player: Tuning,
    enemy: Tuning,
}

/// What never changes on one level.
pub(crate) struct Gems {
    pub(crate) level: Level,
    pub(crate) objects: Objects,
    pub(crate) terrain: Terrain,
    pub(crate) controller: Controller,
    navigator: Navigator,
}

/// Everything that changes. The engine sends it, predicts it and records it.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct State {
    pub(crate) players: Vec<Player>,
    pub(crate) gems: Vec<Vec2>,
    /// One for each of the level's enemy posts, in the same order.
    pub(crate) enemies: Vec<Enemy>,
    route_budget: RouteBudget,
    /// It is 0 between matches.
    pub(crate) rounds_left: u8,
    next_round_at: Option<Tick>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Player {
    pub(crate) id: PlayerId,
    pub(crate) score: u32,
    pub(crate) character: Character,
    slot: u8,
    respawns: u8,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Enemy {
    pub(crate) id: u32,
    pub(crate) character: Character,
    follower: Follower,
}

/// What the view hears about, once each.
#[derive(Serialize, Deserialize)]
pub(crate) enum Signal {
    Collected(Vec2),
    Caught(Vec2),
}

impl Gems {
    fn respawn(&self, player: &mut Player) {
        let spawns = &self.objects.spawns;
        player.character = Character::at(spawns[usize::from(player.slot) % spawns.len()]);
        player.respawns = player.respawns.wrapping_add(1);
    }

    /// Puts everything where this level's map has it.
    fn begin_round(&self, state: &mut State) {
        let enemy = |&EnemyPost { id, feet, .. }| Enemy {
            id,
            character: Character::at(feet),
            follower: Follower::default(),
        };
        state.enemies = self.objects.enemies.iter().map(enemy).collect();
        state.gems.clone_from(&self.objects.gems);
        state.players.iter_mut().for_each(|player| self.respawn(player));
        state.next_round_at = None;
    }

    fn handle(&self, state: &mut State, event: &Event) {
        match *event {
            Event::Join { player: id, slot } => {
                let character = Character::default();
                let mut player = Player { id, score: 0, character, slot, respawns: 0 };
                self.respawn(&mut player);
                state.players.push(player);
            }
            Event::Leave { player: id } => state.players.retain(|player| player.id != id),
            Event::Start => {
                state.rounds_left = ROUNDS;
                state.players.iter_mut().for_each(|player| player.score = 0);
                self.begin_round(state);
            }
            Event::End => state.rounds_left = 0,
            _ => {}
        }
    }

    /// Each enemy chases the player who is nearest its post, or goes back there.
    fn move_enemies(&self, state: &mut State, lifts: &[Mover], tick: Tick) {
        let (terrain, budget) = (&self.terrain, &mut state.route_budget);
        for (enemy, post) in state.enemies.iter_mut().zip(&self.objects.enemies) {
            let distance = |feet: &Vec2| (*feet - post.feet).length();
            let nearest = state.players.iter().map(|it| it.character.position).min_by_key(distance);
            let target = nearest.filter(|feet| distance(feet) < post.range).unwrap_or(post.feet);
            debug::circle(post.feet.in_tiles(), post.range as f32 / TILE as f32);
            let Enemy { character, follower, .. } = enemy;
            let controls = self.navigator.steer(follower, character, target, terrain, budget, tick);
            self.navigator.controller().step(character, controls, terrain, lifts);
        }
    }

    pub(crate) fn enemy_rect(&self, enemy: &Enemy) -> Rect {
        self.navigator.controller().rect(&enemy.character)
    }

    fn end_round(state: &mut State, tick: Tick, signals: &mut Signals<Signal>) {
        state.rounds_left -= 1;
        if state.rounds_left == 0 {
            signals.highlight();
            signals.end_match();
        } else {
            signals.next_level();
            state.next_round_at = Some(tick + LEVEL_WAIT_TICKS);
        }
    }
}

impl Game for Gems {
    type State = State;
    type Signal = Signal;
    const NAME: &str = "starter";
    /// Raise it when the rules change, and older programs are told that they cannot join.
    const VERSION: u32 = 1;
    const MODES: &[Mode] = &[Mode::matches("gems", &["vault", "tower"]).touring()];
    const TUNING: Option<TuningFile> = Some(tuning_file!("../tuning.toml"));

    fn read_level(name: &str) -> Result<Content, LoadError> {
        map::read(name)
    }

    fn load(config: &Config) -> Result<Self, LoadError> {
        let level = Level::from_config(config)?;
        let objects = Objects::of(&level)?;
        let Movement { player, enemy } = Self::read_tuning(config)?;
        let (controller, navigator) = (Controller::new(&player), Navigator::jumper(&enemy));
        Ok(Self { terrain: level.terrain(), level, objects, controller, navigator })
    }

    fn start(&self, _seed: u64) -> State {
        let mut state = State::default();
        self.begin_round(&mut state);
        state
    }

    /// Carries the players and their scores over to this level, once it has loaded.
    fn adopt(&self, mut state: State, _: Tick) -> Option<State> {
        self.begin_round(&mut state);
        Some(state)
    }

    /// After the map has been saved, its gems and enemies are placed anew and the players stay put.
    fn adopt_reloaded(&self, mut state: State, _: Tick) -> Option<State> {
        let players = state.players.clone();
        self.begin_round(&mut state);
        Some(State { players, ..state })
    }

    fn step(&self, state: &mut State, frame: &Frame, signals: &mut Signals<Signal>) {
        for event in &frame.events {
            self.handle(state, event);
        }
        if state.next_round_at.is_some_and(|tick| frame.tick >= tick) {
            self.begin_round(state);
        }
        let lifts = self.objects.lifts(frame.tick);
        self.move_enemies(state, &lifts, frame.tick);
        for player in &mut state.players {
            let controls = Controls::from_arrows(frame.input(player.id));
            self.controller.step(&mut player.character, controls, &self.terrain, &lifts);
            let area = self.controller.rect(&player.character);
            if state.enemies.iter().any(|enemy| self.enemy_rect(enemy).overlaps(area)) {
                signals.emit(Signal::Caught(area.centre()));
                self.respawn(player);
            } else if area.centre().y > self.level.height as i32 * TILE {
                self.respawn(player);
            }
            let is_touched = |&gem: &Vec2| area.overlaps(Rect::around(gem, GEM_SIZE));
            if state.rounds_left > 0
                && let Some(index) = state.gems.iter().position(is_touched)
            {
                player.score += 1;
                signals.emit(Signal::Collected(state.gems.remove(index)));
            }
        }
        if state.rounds_left > 0 && state.gems.is_empty() && state.next_round_at.is_none() {
            Self::end_round(state, frame.tick, signals);
        }
    }

    /// Lists what moves, so that the engine can draw it smoothly.
    fn bodies(&self, state: &State, tick: Tick, bodies: &mut Vec<Body>) {
        let body = |id: BodyId, area: Rect| {
            Body::new(id, area.centre().in_tiles()).size(area.size().in_tiles())
        };
        for player in &state.players {
            let drawn = body(player.id.into(), self.controller.rect(&player.character));
            let riding = player.character.riding().map(BodyId::from);
            bodies.push(drawn.warps(player.respawns).riding(riding));
        }
        for enemy in &state.enemies {
            bodies.push(body(enemy.id.into(), self.enemy_rect(enemy)).touchable(true));
        }
        for lift in self.objects.lifts(tick) {
            bodies.push(body(lift.id.into(), lift.rect).touchable(true));
        }
    }
}
