//! Burrow: one to four diggers go down through six generated caves to the Beetle Queen.
//!
//! It uses only the engine's public API, as any game would.

mod belongings;
mod blasts;
mod bomb;
mod cave;
mod combat;
mod digger;
mod enemy;
mod game;
mod layout;
mod loot;
mod observe;
mod pilot;
mod player_step;
mod queen;
mod rooms;
mod run;
mod shop;
mod signal;
mod state;
mod tick;

pub use belongings::{Belongings, Ware};
pub use bomb::Bomb;
pub use cave::{Cave, Landmarks, Prop};
pub use digger::{BOMB, DASH, Digger, JUMP, ROPE};
pub use enemy::{Enemy, EnemyKind};
pub use game::Burrow;
use ledgehop_core::physics::{Rect, Tuning};
use ledgehop_core::{
    Body, BodyId, Config, Content, Event, Frame, Game, Layout, LoadError, Mode, Pilot, Saves,
    Signals, Tick, TuningFile, tuning_file,
};
use ledgehop_level::{Importer, Level, Words};
pub use loot::{Loot, LootKind};
pub use queen::{Queen, QueenAction};
pub use run::{Ending, Run, STAGES, Stage};
use serde::{Deserialize, Serialize};
pub use signal::Signal;
pub use state::State;

use self::enemy::EnemyMovement;
use self::player_step::DiggerMovement;
use self::rooms::Rooms;
use self::tick::TickContext;
use crate::plain;

const LEVEL: &str = "caves";

/// What the tuning file holds.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Movement {
    digger: Tuning,
    beetle: Tuning,
    frog: Tuning,
}

impl Game for Burrow {
    type State = State;
    type Signal = Signal;

    const NAME: &'static str = "burrow";
    const MODES: &'static [Mode] = &[Mode::free("adventure", &[LEVEL])];
    const MAX_PLAYERS: usize = 4;
    const KNOWS_ROOM: bool = true;
    const SAVES: Saves = Saves::NONE.room::<Run>().player::<Belongings>();
    const TUNING: Option<TuningFile> = Some(tuning_file!("tuning.toml"));

    fn controls() -> Layout {
        digger::layout()
    }

    fn read_level(name: &str) -> Result<Content, LoadError> {
        let importer = Importer::new(Words::NONE);
        if name != LEVEL {
            return Ok(importer.import(name.as_ref())?.into_content());
        }
        Ok(importer
            .import_built_in("burrow/caves.tmx".as_ref(), &ledgehop_assets::file)?
            .into_content())
    }

    fn load(config: &Config) -> Result<Self, LoadError> {
        let level = Level::from_config(config)?;
        let rooms = Rooms::new(&level)?;
        let Movement { digger, beetle, frog } = Self::read_tuning(config)?;
        let (diggers, enemies) = (DiggerMovement::new(&digger), EnemyMovement::new(beetle, frog));
        Ok(Self { level, rooms, diggers, enemies })
    }

    fn start(&self, seed: u64) -> State {
        let run = Run::new(seed);
        State::new(self.cave_of(&run), run)
    }

    fn step(&self, state: &mut State, frame: &Frame, signals: &mut Signals<Signal>) {
        let stage_ticks = frame.tick.saturating_sub(state.entered_at);
        let cx = &mut TickContext { frame, tick: frame.tick, stage_ticks, signals };
        if let Some(run) = frame.room_save::<Run>() {
            state.enter(&self.rooms, run, cx);
        }
        for event in &frame.events {
            match *event {
                Event::Join { player, slot } => state.add_digger(player, slot, cx),
                Event::Leave { player } => state.diggers.retain(|digger| digger.id != player),
                _ => {}
            }
        }
        state.diggers.truncate(Self::MAX_PLAYERS);
        if state.diggers.is_empty() {
            return;
        }
        let State { cave, diggers, .. } = state;
        let terrain_before = cave.terrain.clone();
        let movers = cave.move_bodies(diggers, cx);
        player_step::step_all(&self.diggers, diggers, cave, &movers, cx);
        combat::step_enemies(&self.enemies, cave, diggers, &movers, cx);
        combat::step_queen(cave, diggers, cx);
        blasts::step(cave, diggers, &movers, cx);
        loot::step(&mut cave.loot, &cave.terrain, &movers, diggers, cx);
        shop::step(cave, diggers, cx);
        let cells = plain::changed_cells(&cave.terrain, &terrain_before);
        if !cells.is_empty() {
            cx.signals.emit(Signal::Tiles { cells });
        }
        state.advance(&self.rooms, cx);
    }

    fn bodies(&self, state: &State, _: Tick, bodies: &mut Vec<Body>) {
        let cave = &state.cave;
        cave.rigid.list_bodies(bodies);
        let body = |id: BodyId, rect: Rect| {
            Body::new(id, rect.centre().in_tiles()).size(rect.size().in_tiles()).touchable(true)
        };
        bodies.extend(cave.enemies.iter().map(|it| body(it.id.into(), it.rect())));
        bodies.extend(cave.bombs.iter().map(|it| body(it.id.into(), it.body.rect())));
        bodies.extend(cave.loot.iter().map(|it| body(it.id.into(), it.body.rect())));
        bodies.extend(cave.queen.iter().map(|it| body(Queen::ID.into(), it.body.rect())));
        for digger in &state.diggers {
            let riding = digger.body.riding().map(BodyId::from);
            bodies.push(body(digger.id.into(), digger.rect()).riding(riding));
        }
        bodies.iter_mut().for_each(|body| body.warps = state.caves_entered);
    }

    fn observe(&self, state: &State, tick: Tick) -> impl Serialize {
        observe::world(state, tick)
    }

    fn describe_now(&self, state: &State) -> impl Serialize {
        observe::level(&state.cave)
    }

    fn pilot(&self, seed: u64) -> Option<Box<dyn Pilot<Self>>> {
        Some(Box::new(pilot::Companion::new(seed)))
    }
}
