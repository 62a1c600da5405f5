//! The platformer: free play, making a level, and matches of race, tag, co-op, brawl, traps and party.

mod awards;
mod bodies;
mod buttons;
mod combat;
mod contact;
mod controllers;
mod course;
mod cursor;
mod damage;
mod destruction;
mod doors;
mod emotes;
mod game;
mod game_mode;
mod ground;
mod idleness;
mod item;
mod levels;
mod match_flow;
mod modes;
mod object_id;
mod observe;
pub mod options;
mod pieces;
mod pilot;
mod player_step;
mod round;
mod signal;
mod sketch_cache;
mod sparse;
mod spawning;
mod standings;
mod state;
mod structure;
mod survey;
mod survey_cache;
mod teams;
mod throwing;
mod world;

pub use awards::{Award, AwardCounts};
pub use buttons::{DASH, JUMP};
pub use combat::Combat;
pub use course::{Course, Door, Patrol, Plate, Platform, Prop};
pub use cursor::{Cursor, CursorAction, CursorCall};
pub use damage::MOST_BRUISES;
pub use doors::active_plates;
pub use emotes::Emote;
pub use game::Platformer;
pub use game_mode::{
    Clock, Condition, GameMode, HudSpec, Icon, InParty, Lives, MatchLength, ModeSetup, ModeSpec,
    Phrase, PlayRules, RoundEvent, Scoring, Spawns, Tactic, TeamOutcome, TickContext, points,
};
pub use ground::is_breakable;
pub use item::{Item, ItemKind};
use ledgehop_core::{
    Body, Channel, Config, Content, Event, Frame, Game, InputDelay, Layout, LoadError, Mode, Pilot,
    PlayerId, Setting, Signals, Tick,
};
pub use modes::{ALL as ALL_MODES, Distances, FIRST_TO, FreePlay, GAMES, LIVES, Minigame, OFFERS};
pub use object_id::ObjectId;
use options::Skill;
pub use pieces::{Piece, PieceKind};
pub use player_step::can_dash;
pub use round::{Round, Stage};
use serde::Serialize;
pub use signal::Signal;
pub use standings::standings;
pub use state::{DoorState, Face, PartyState, Player, Progress, Results, Standing, State, Tally};
pub use structure::{Structure, StructureKind, Structures};
pub use throwing::{BLAST_TICKS, FUSE_TICKS};

use crate::plain;
use crate::sketch::{SharedLevel, Sketch};

impl Game for Platformer {
    type State = State;
    type Signal = Signal;

    const NAME: &'static str = "platformer";
    const VERSION: u32 = 3;
    const MODES: &'static [Mode] = &modes::LISTINGS;
    const CHANNELS: &'static [Channel] = &[SharedLevel::CURSORS];
    const OPTIONS: &'static [Setting] = modes::OPTIONS;
    const CHOICES: &'static [Setting] = options::CHOICES;
    const INPUT_DELAY: InputDelay = InputDelay::AutoUpTo(3);

    fn controls() -> Layout {
        buttons::layout()
    }

    fn read_level(name: &str) -> Result<Content, LoadError> {
        let mut import = levels::import_level(name)?;
        if import.level.unlinked_doors().next().is_some() {
            import.report.guessed.push("a door that no plate opens is no wall".into());
        }
        Ok(import.into_content())
    }

    fn read_brought_level(file: &[u8]) -> Result<Content, LoadError> {
        Ok(Sketch::from_bytes(file)?.import()?.into_content())
    }

    fn objection(&self) -> Option<String> {
        (self.mode().spec().rules.has_goal && self.course.goals.is_empty())
            .then(|| "the level has no goal, so race, co-op and traps cannot start on it".into())
    }

    fn load(config: &Config) -> Result<Self, LoadError> {
        Self::from_config(config)
    }

    fn start(&self, seed: u64) -> State {
        let mut state = State { rng: ledgehop_core::Rng::new(seed), ..State::default() };
        spawning::place_objects(&self.course, &mut state);
        self.mode().start(&mut state, seed);
        state
    }

    fn step(&self, state: &mut State, frame: &Frame, signals: &mut Signals<Signal>) {
        let course_of =
            |state: &State| self.on_edited_level(state).as_deref().unwrap_or(self).course.clone();
        let tick = frame.tick;
        let terrain_before = state.terrain.clone();
        let rules = self.mode().rules();
        let mut cx = TickContext { rules, course: &self.course, state, frame, tick, signals };
        self.mode().edit_level(&course_of, &mut cx);
        let edited = self.on_edited_level(cx.state);
        let game = edited.as_deref().unwrap_or(self);
        let mode = game.mode();
        let cx = &mut TickContext { rules: mode.rules(), course: &game.course, ..cx };
        for event in &frame.events {
            match *event {
                Event::Call(ref request) => emotes::take(request, cx),
                Event::Join { player, slot } => match_flow::join(mode, player, slot, cx),
                Event::Leave { player } => cx.state.players.retain(|other| other.id != player),
                Event::Start => match_flow::start_match(mode, cx.course, cx.state, frame),
                Event::End => match_flow::end_match(mode, cx.course, cx.state, tick),
                _ => {}
            }
        }
        cx.state.has_contact = options::has_contact(frame, cx.rules.has_contact);
        let skill = frame.option(options::SKILL);
        for player in &mut cx.state.players {
            player.skill = Skill::of_slot(skill, player.slot);
            player.is_assisted = frame.choice(player.id, options::ASSIST) == 1;
        }
        teams::assign(mode, cx.state, frame);
        world::step(mode.played(), &game.controllers, cx);
        match_flow::step(mode, cx);
        if let (Some(terrain), Some(before)) = (&cx.state.terrain, &terrain_before) {
            let cells = plain::changed_cells(terrain, before);
            if !cells.is_empty() {
                cx.signals.emit(Signal::Tiles { cells });
            }
        }
    }

    fn bodies(&self, state: &State, tick: Tick, bodies: &mut Vec<Body>) {
        let edited = self.on_edited_level(state);
        let game = edited.as_deref().unwrap_or(self);
        bodies::list(game.mode().rules(), &game.course, state, tick, bodies);
    }

    fn observe(&self, state: &State, tick: Tick) -> impl Serialize {
        observe::world(self.on_edited_level(state).as_deref().unwrap_or(self), state, tick)
    }

    fn describe(&self) -> impl Serialize {
        observe::level(self, &self.course.terrain)
    }

    fn describe_now(&self, state: &State) -> impl Serialize {
        let edited = self.on_edited_level(state);
        let game = edited.as_deref().unwrap_or(self);
        observe::level(game, game.course.terrain_now(&state.terrain))
    }

    fn adopt(&self, mut state: State, tick: Tick) -> Option<State> {
        let mode = self.mode();
        if mode.spec().listing.makes_levels {
            // The state holds the old level, so it cannot be carried over to a new one.
            return None;
        }
        let course = &self.course;
        mode.note_level(&mut state);
        if !mode.adopt(course, &mut state, tick)
            && !match_flow::advance(mode, course, &mut state, tick)
        {
            spawning::fit_to_level(course, &mut state);
        }
        Some(state)
    }

    fn adopt_reloaded(&self, mut state: State, _: Tick) -> Option<State> {
        if self.mode().spec().listing.makes_levels {
            // The state holds the level as it was before the save.
            return None;
        }
        self.mode().note_level(&mut state);
        spawning::fit_to_level(&self.course, &mut state);
        Some(state)
    }

    fn claim(&self, state: &State, tick: Tick, player: PlayerId) -> u32 {
        let own = self.played().claim(state, tick, player);
        own.unwrap_or_else(|| contact::claim(state, tick, player))
    }

    fn pilot(&self, seed: u64) -> Option<Box<dyn Pilot<Self>>> {
        Some(Box::new(pilot::Computer::new(seed)))
    }
}
