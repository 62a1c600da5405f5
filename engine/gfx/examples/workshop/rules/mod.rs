//! Workshop's rules: a yard full of machines, and a cave that is different every time.

mod cave;
mod digging;
pub(crate) mod enemies;
mod level_state;
mod machines;
pub(crate) mod objects;

use std::collections::BTreeMap;

use ledgehop_core::physics::*;
use ledgehop_core::*;
use ledgehop_level::{Chunk, Importer, Level, ObjectId, Words, embed};
use serde::{Deserialize, Serialize};

use self::digging::{Bomb, dig};
use self::enemies::Navigators;
use self::level_state::LevelState;
use self::objects::{Class, lift};

layout! {
    fn layout: arrows;
    pub(crate) const JUMP: Button = "jump";
    pub(crate) const DIG: Button = "dig";
    pub(crate) const BOMB: Button = "bomb";
    pub(crate) const ROPE: Button = "rope";
}

/// What the host keeps for each player.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Purse {
    pub(crate) gems: u32,
}

impl Save for Purse {}

/// What the host keeps for the room.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Totals {
    pub(crate) cells_dug: u32,
}

impl Save for Totals {}

pub(crate) struct Workshop {
    pub(crate) map: Level,
    imported: Terrain,
    chunks: Vec<Chunk<Class>>,
    /// The level for seed 0. Making it in `load` turns a mistake in the map into an error there.
    first_level: LevelState,
    controller: Controller,
    navigators: Navigators,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct State {
    pub(crate) players: BTreeMap<PlayerId, Player>,
    pub(crate) level: LevelState,
    pub(crate) totals: Totals,
    seed: u64,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Player {
    pub(crate) body: Character,
    pub(crate) purse: Purse,
    /// The sign that they stand at, and the tick when they came to it.
    pub(crate) reading: Option<(ObjectId, Tick)>,
    slot: u8,
    respawns: u8,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Explosion(pub(crate) Vec2);

impl Player {
    fn respawn(&mut self, feet: Vec2) {
        self.body = Character::at(feet);
        self.reading = None;
        self.respawns = self.respawns.wrapping_add(1);
    }

    fn side(&self) -> i32 {
        if self.body.faces_left { -1 } else { 1 }
    }
}

impl Workshop {
    pub(crate) fn is_cave(&self) -> bool {
        !self.chunks.is_empty()
    }

    fn make_level(&self, seed: u64) -> Result<LevelState, LoadError> {
        let (terrain, objects) = match self.is_cave() {
            true => cave::generate(&self.imported, &self.chunks, seed)?,
            false => (self.imported.clone(), self.map.objects()?),
        };
        LevelState::new(terrain, objects)
    }

    fn level_for(&self, seed: u64) -> LevelState {
        self.make_level(seed).unwrap_or_else(|_| self.first_level.clone())
    }

    fn move_everything(&self, state: &mut State, frame: &Frame, signals: &mut Signals<Explosion>) {
        let LevelState { terrain, objects, rigid, enemies, carts, bombs, .. } = &mut state.level;
        let lifts = Vec::from_iter(objects.iter().filter_map(|object| lift(object, frame.tick)));
        let movers = rigid.step(terrain, &lifts).movers;
        for (&id, player) in &mut state.players {
            let input = frame.input(id);
            let mut controls = Controls::from_arrows(input);
            controls.jump = input.held(JUMP);
            controls.grapple = input.held(ROPE);
            let moves = self.controller.step(&mut player.body, controls, terrain, &movers);
            rigid.react_to(&moves);
        }
        for cart in carts {
            let rider = state.players.values().find(|it| it.body.riding() == Some(cart.bed.0));
            cart.drive(rigid, rider.map_or(0, |rider| rider.side() as i8));
        }
        for bomb in Vec::from_iter(bombs.extract_if(.., |bomb| bomb.fly(terrain, &movers))) {
            bomb.explode(terrain, rigid);
            signals.emit(Explosion(bomb.body.position));
        }
        let centres = state.players.values().map(|it| self.controller.rect(&it.body).centre());
        enemies.chase(&self.navigators, &Vec::from_iter(centres), terrain, &movers, frame.tick);
    }

    fn use_tools(&self, state: &mut State, frame: &Frame, signals: &mut Signals<Explosion>) {
        let LevelState { terrain, bombs, .. } = &mut state.level;
        for (&id, player) in &state.players {
            let centre = self.controller.rect(&player.body).centre();
            let is_down = frame.input(id).held(Button::DOWN);
            let aim = if is_down { Vec2::new(0, 1) } else { Vec2::new(player.side(), 0) };
            if frame.pressed(id, DIG) && dig(terrain, centre.cell() + aim) {
                state.totals.cells_dug = state.totals.cells_dug.saturating_add(1);
                signals.save_room(&state.totals);
            }
            if frame.released(id, BOMB) {
                bombs.spawn(player.slot, frame.tick, |id| Bomb::thrown(id, centre, player.side()));
            }
        }
    }

    fn handle_overlaps(&self, state: &mut State, tick: Tick, signals: &mut Signals<Explosion>) {
        let State { players, level, .. } = state;
        let rects = players.iter().map(|(&id, player)| (id, self.controller.rect(&player.body)));
        let index = SpatialIndex::new(rects);
        for event in level.triggers.update(level.trigger_areas(), &index) {
            match event {
                TriggerEvent::Entered(area, id) => {
                    let Some(player) = players.get_mut(&id) else { continue };
                    enter(level, area, (id, player), tick, signals);
                }
                TriggerEvent::Left(area, id) => {
                    let Some(player) = players.get_mut(&id) else { continue };
                    player.reading.take_if(|(sign, _)| *sign == area);
                }
            }
        }
        for enemy in &level.enemies.all {
            for id in index.overlapping(self.navigators.rect(enemy)) {
                players.entry(id).and_modify(|player| player.respawn(level.spawn));
            }
        }
    }
}

/// A player has just come into a trigger area.
fn enter(
    level: &mut LevelState,
    area: ObjectId,
    (id, player): (PlayerId, &mut Player),
    tick: Tick,
    signals: &mut Signals<Explosion>,
) {
    let Some(object) = level.objects.get(area.index()) else { return };
    match object.data {
        Class::Gem if level.taken_gems.insert(area) => {
            player.purse.gems = player.purse.gems.saturating_add(1);
            signals.save_player(id, &player.purse);
        }
        Class::Lever { opens } => {
            let Some(gate) = level.objects.get(opens.index()) else { return };
            for cell in level.terrain.cells_under(gate.rect) {
                level.terrain.set(cell, TileId::EMPTY);
            }
        }
        Class::Sign { .. } => player.reading = Some((area, tick)),
        Class::Exit { to } => signals.change_level(to.level()),
        _ => {}
    }
}

impl Game for Workshop {
    type State = State;
    type Signal = Explosion;
    const NAME: &str = "workshop";
    const MODES: &[Mode] = &[Mode::free("explore", &["yard", "cave"])];
    const SAVES: Saves = Saves::NONE.room::<Totals>().player::<Purse>();

    fn controls() -> Layout {
        layout()
    }

    fn read_level(name: &str) -> Result<Content, LoadError> {
        let import = match name {
            "yard" => embed!(
                words: Words::NONE,
                "../assets/yard.tmx", "../assets/tiles.tsx", "../assets/tiles.png"
            ),
            "cave" => embed!(
                words: Words::NONE,
                "../assets/cave.tmx", "../assets/tiles.tsx", "../assets/tiles.png"
            ),
            path => Importer::new(Words::NONE).import(path.as_ref()),
        };
        Ok(import?.into_content())
    }

    fn load(config: &Config) -> Result<Self, LoadError> {
        let tuning = Tuning { ledge_grabs: true, rope_length: 7.0, ..Tuning::default() };
        let controller = Controller::new(&tuning);
        let map = Level::from_config(config)?;
        let (imported, chunks) = (map.terrain(), map.chunks()?);
        let (first_level, navigators) = (LevelState::default(), Navigators::new());
        let game = Self { map, imported, chunks, first_level, controller, navigators };
        Ok(Self { first_level: game.make_level(0)?, ..game })
    }

    fn start(&self, seed: u64) -> State {
        let level = self.level_for(seed);
        State { players: BTreeMap::new(), level, totals: Totals::default(), seed }
    }

    fn adopt(&self, mut state: State, _: Tick) -> Option<State> {
        state.seed = Rng::new(state.seed).bits();
        state.level = self.level_for(state.seed);
        state.players.values_mut().for_each(|player| player.respawn(state.level.spawn));
        Some(state)
    }

    fn adopt_reloaded(&self, state: State, _: Tick) -> Option<State> {
        Some(State { level: self.level_for(state.seed), ..state })
    }

    fn step(&self, state: &mut State, frame: &Frame, signals: &mut Signals<Explosion>) {
        if let Some(totals) = frame.room_save::<Totals>() {
            state.totals = totals;
        }
        for event in &frame.events {
            match *event {
                Event::Join { player: id, slot } => {
                    let purse = frame.player_save::<Purse>(id).unwrap_or_default();
                    let body = Character::at(state.level.spawn);
                    state.players.insert(id, Player { body, purse, slot, ..Player::default() });
                }
                Event::Leave { player } => _ = state.players.remove(&player),
                _ => {}
            }
        }
        self.move_everything(state, frame, signals);
        self.use_tools(state, frame, signals);
        self.handle_overlaps(state, frame.tick, signals);
    }

    fn bodies(&self, state: &State, tick: Tick, bodies: &mut Vec<Body>) {
        let body = |id: BodyId, rect: Rect| {
            Body::new(id, rect.centre().in_tiles()).size(rect.size().in_tiles())
        };
        for (&id, player) in &state.players {
            let drawn = body(id.into(), self.controller.rect(&player.body)).warps(player.respawns);
            bodies.push(drawn.riding(player.body.riding().map(BodyId::from)));
        }
        let level = &state.level;
        level.rigid.list_bodies(bodies);
        for lift in level.objects.iter().filter_map(|object| lift(object, tick)) {
            bodies.push(body(lift.id.into(), lift.rect).touchable(true));
        }
        for enemy in &level.enemies.all {
            bodies.push(body(enemy.id.0.into(), self.navigators.rect(enemy)).touchable(true));
        }
        for bomb in &level.bombs {
            bodies.push(body(bomb.id().into(), bomb.body.rect()).touchable(true));
        }
    }
}
