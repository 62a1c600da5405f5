//! Whoever has the most gems when they are gone wins.
//!
//! `step` runs on the server, in prediction and in replays, so it must depend on its arguments alone.
//! Positions are integers, in 1/256 tile, with y pointing down.

use ledgehop_core::physics::{Character, Controller, Controls, Rect, TILE, Terrain, Tuning, Vec2};
use ledgehop_core::{
    Body, Config, Content, Event, Frame, Game, LoadError, Mode, PlayerId, Signals, Tick,
};
use ledgehop_level::{Entity, EntityKind, Level, embed};
use serde::{Deserialize, Serialize};

const GEM_SIZE: Vec2 = Vec2::new(TILE, TILE);

/// What never changes during a match.
pub(crate) struct Gems {
    pub(crate) level: Level,
    terrain: Terrain,
    controller: Controller,
    spawns: Vec<Vec2>,
    gems: Vec<Vec2>,
}

/// Everything that does. The engine sends it, predicts it and records it.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct State {
    pub(crate) players: Vec<Player>,
    pub(crate) gems: Vec<Vec2>,
    is_playing: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Player {
    pub(crate) id: PlayerId,
    pub(crate) score: u32,
    pub(crate) character: Character,
    slot: u8,
    respawns: u8,
}

/// What the view hears about, once each.
#[derive(Serialize, Deserialize)]
pub(crate) enum Signal {
    Collected(Vec2),
}

impl Gems {
    fn respawn(&self, player: &mut Player) {
        let feet = self.spawns[usize::from(player.slot) % self.spawns.len()];
        player.character = Character::at(feet);
        player.respawns = player.respawns.wrapping_add(1);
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
                state.is_playing = true;
                state.gems.clone_from(&self.gems);
                for player in &mut state.players {
                    player.score = 0;
                    self.respawn(player);
                }
            }
            Event::End => state.is_playing = false,
            _ => {}
        }
    }
}

impl Game for Gems {
    type State = State;
    type Signal = Signal;
    const NAME: &str = "starter";
    /// Raise it when the rules change, and older programs are told that they cannot join.
    const VERSION: u32 = 1;
    const MODES: &[Mode] = &[Mode::matches("gems", &["vault"])];

    fn read_level(name: &str) -> Result<Content, LoadError> {
        let import = match name {
            "vault" => embed!("../assets/vault.tmx", "../assets/tiles.png"),
            path => ledgehop_level::import(path.as_ref()),
        };
        Ok(import?.into_content())
    }

    fn load(config: &Config) -> Result<Self, LoadError> {
        let level = Level::from_config(config)?;
        let area = |entity: &Entity| Rect::new(entity.position.into(), entity.size.into());
        let areas = |kind| level.entities.iter().filter(move |it| it.kind == kind).map(area);
        let spawns = Vec::from_iter(areas(EntityKind::Spawn).map(Rect::feet));
        let gems = Vec::from_iter(areas(EntityKind::Coin).map(Rect::centre));
        if spawns.is_empty() || gems.is_empty() {
            return Err("the level needs a spawn and a coin".into());
        }
        let controller = Controller::new(&Tuning::default());
        Ok(Self { terrain: level.terrain(), level, controller, spawns, gems })
    }

    fn start(&self, _seed: u64) -> State {
        State { players: Vec::new(), gems: self.gems.clone(), is_playing: false }
    }

    fn step(&self, state: &mut State, frame: &Frame, signals: &mut Signals<Signal>) {
        for event in &frame.events {
            self.handle(state, event);
        }
        for player in &mut state.players {
            let controls = Controls::from_arrows(frame.input(player.id));
            self.controller.step(&mut player.character, controls, &self.terrain, &[]);
            let area = self.controller.rect(&player.character);
            if area.centre().y > self.level.height as i32 * TILE {
                self.respawn(player);
            }
            let is_touched = |&gem: &Vec2| area.overlaps(Rect::around(gem, GEM_SIZE));
            if state.is_playing
                && let Some(index) = state.gems.iter().position(is_touched)
            {
                player.score += 1;
                signals.emit(Signal::Collected(state.gems.remove(index)));
            }
        }
        if state.is_playing && state.gems.is_empty() {
            signals.highlight();
            signals.end_match();
        }
    }

    /// Lists what moves, so that the engine can draw it smoothly.
    fn bodies(&self, state: &State, _: Tick, bodies: &mut Vec<Body>) {
        for player in &state.players {
            let area = self.controller.rect(&player.character);
            let body = Body::new(player.id, area.centre().in_tiles());
            bodies.push(body.size(area.size().in_tiles()).warps(player.respawns));
        }
    }
}
