//! A loaded level and mode, which the rules, the observer and the computer players all work on.

use ledgehop_core::physics::{Controller, Crate, Rect, TILE, Tuning, Vec2};
use ledgehop_core::{Config, LoadError, Tick};
use ledgehop_level::{EntityKind, Level};

use super::course::{Course, Prop};
use super::distances::Distances;
use super::item;
use super::kind::Kind;
use super::levels::{CustomLevel, Minigame, PARTY, is_built_in};
use super::sketch_cache::SketchCache;
use super::state::{Player, State};
use crate::sketch::{Sketch, Workshop};

/// Units run in a tick.
pub(super) const RUN_SPEED: i32 = 48;
pub(super) const STOMP_BOUNCE: i32 = 90;
const DASH_TICKS: u8 = 9;
/// How much faster whoever is "it" runs, the longer they have been. A straggler has the first.
pub(super) const HASTES: [f32; 5] = [1.2, 1.3, 1.4, 1.5, 1.6];

/// A level and a mode, ready to play.
pub struct Platformer {
    /// The mode, or in a party the one that this level is for.
    pub kind: Kind,
    /// Whether its matches are parties.
    pub is_party: bool,
    /// The level as it was read, with its art.
    pub level: Level,
    /// The level as the rules see it.
    pub course: Course,
    pub(super) runner: Controller,
    hurried: [Controller; HASTES.len()],
    pub(super) missile: Controller,
    /// Only a race has them.
    pub(super) distances: Option<Distances>,
    /// Only in a party, on a level that is not built in.
    pub(super) custom_level: Option<CustomLevel>,
    /// Only where a level is being made.
    pub(super) sketch_cache: Option<SketchCache<Self>>,
}

fn controller(kind: Kind, haste: f32) -> Controller {
    let mut tuning = Tuning::default();
    tuning.run_speed *= haste;
    tuning.dash_ticks = DASH_TICKS;
    if kind == Kind::Coop {
        tuning.dash_end_speed = tuning.run_speed;
        tuning.dash_jump_speed = tuning.run_speed;
    }
    Controller::new(&tuning)
}

impl Platformer {
    pub(super) fn new(config: &Config) -> Result<Self, LoadError> {
        if config.mode == Workshop::MODE {
            return Self::for_making(config);
        }
        if config.mode == PARTY {
            return Self::for_party(config);
        }
        let kind = Kind::named(&config.mode)?;
        Self::on(Level::from_config(config)?, kind, false)
    }

    fn for_party(config: &Config) -> Result<Self, LoadError> {
        let level = Level::from_config(config)?;
        if is_built_in(&config.level) {
            let minigame = Minigame::built_in().find(|minigame| minigame.level == config.level);
            return Self::on(level, minigame.map_or(Kind::Brawl, |minigame| minigame.kind), true);
        }
        let has_goal = level.entities.iter().any(|entity| entity.kind == EntityKind::Goal);
        let kind = if has_goal { Kind::Race } else { Kind::Brawl };
        let custom_level = Some(CustomLevel { name: config.level.clone(), kind });
        Ok(Self { custom_level, ..Self::on(level, kind, true)? })
    }

    fn for_making(config: &Config) -> Result<Self, LoadError> {
        let sketch = match config.parts.is_empty() {
            true => Sketch::default(),
            false => Sketch::from_level(&Level::from_config(config)?)?,
        };
        let game = Self::on(sketch.import()?.level, Kind::Free, false)?;
        Ok(Self { sketch_cache: Some(SketchCache::new(sketch)), ..game })
    }

    pub(super) fn on(level: Level, kind: Kind, is_party: bool) -> Result<Self, LoadError> {
        let course = Course::new(&level)?;
        Ok(Self {
            custom_level: None,
            sketch_cache: None,
            kind,
            is_party,
            level,
            runner: controller(kind, 1.0),
            hurried: HASTES.map(|haste| controller(kind, haste)),
            missile: item::controller(),
            distances: (kind == Kind::Race).then(|| Distances::new(&course)),
            course,
        })
    }

    /// The box that `player` fills.
    pub fn rect(&self, player: &Player) -> Rect {
        self.runner.rect(&player.body)
    }

    pub(super) fn controller(&self, state: &State, player: &Player) -> &Controller {
        match &state.round {
            Some(round) if round.it == Some(player.id) => {
                &self.hurried[usize::from(round.haste).min(HASTES.len() - 1)]
            }
            _ if player.progress.is_helped => &self.hurried[0],
            _ => &self.runner,
        }
    }

    /// Where `player` appears: at their flag, or else at the start, which in a race is one for all.
    pub(super) fn return_point(&self, state: &State, player: &Player) -> Vec2 {
        let is_racing = state.round.is_some() && matches!(self.kind, Kind::Race | Kind::Traps);
        let flag =
            player.progress.checkpoint.and_then(|at| self.course.checkpoints.get(at as usize));
        let start = self.course.spawn(if is_racing { 0 } else { player.slot });
        flag.map_or(start, |flag| flag.rect.feet())
    }

    /// Puts the level and the players back at the start. Scores stay.
    pub(super) fn reset(&self, state: &mut State, tick: Tick) {
        state.epoch = tick;
        state.resets = state.resets.wrapping_add(1);
        self.furnish(state);
        for at in 0..state.players.len() {
            state.players[at].progress = Default::default();
            state.players[at].cursor = None;
            let start = self.return_point(state, &state.players[at]);
            state.players[at].place(start);
        }
    }

    /// Gives out the spawns by chance, since one may be better than another.
    pub(super) fn deal_spawns(&self, state: &mut State) {
        let mut spawns =
            Vec::from_iter(self.course.spawns.iter().copied().take(state.players.len().max(4)));
        for last in (1..spawns.len()).rev() {
            spawns.swap(last, state.rng.range(0..last as i32 + 1) as usize);
        }
        for (player, &feet) in state.players.iter_mut().zip(spawns.iter().cycle()) {
            player.body.position = feet;
            player.body.faces_left = feet.x > self.course.terrain.bounds().centre().x;
        }
    }

    /// Fits a state from another version of the level to this one.
    pub(super) fn move_in(&self, state: &mut State) {
        state.resets = state.resets.wrapping_add(1);
        self.furnish(state);
        for player in &mut state.players {
            player.progress.checkpoint = None;
        }
        self.make_room(state);
    }

    pub(super) fn make_room(&self, state: &mut State) {
        for player in &mut state.players {
            // Ground may have been drawn under their feet, so a little higher counts as staying.
            let mut raised = (0..=4).map(|half_tiles| Vec2::new(0, -half_tiles * TILE / 2));
            match raised.find(|&by| self.course.has_room(self.rect(player).moved(by))) {
                Some(by) => player.body.position += by,
                None => player.place(self.course.spawn(player.slot)),
            }
        }
    }

    pub(super) fn furnish(&self, state: &mut State) {
        let placed = |home: &Prop| (Crate::at(home.rect.feet()), state.resets);
        state.crates = self.course.crates.iter().map(placed).collect();
        state.doors = vec![Default::default(); self.course.doors.len()];
        state.gone.clear();
        state.items.clear();
    }
}
