//! Steps the platformer's rules directly, with no server.

#![allow(
    dead_code,
    unreachable_pub,
    unused_imports,
    reason = "each test program uses a part of it"
)]

mod drawn;

use std::path::{Path, PathBuf};

pub use drawn::drawn;
use ledgehop_core::physics::{TILE, Vec2};
use ledgehop_core::{
    Button, Config, Event, Frame, Game, Input, Pilot, PlayerId, Setting, Signals, Tick,
};
use ledgehop_game::Platformer;
use ledgehop_game::platformer::{Player, Results, Round, Signal, Stage, State};

pub const SECOND: Tick = 60;

pub fn load(mode: &str, level: &str) -> Platformer {
    let content = Platformer::read_level(level).unwrap_or_else(|why| panic!("{level}: {why}"));
    Platformer::load(&Config::new(mode, level, content)).unwrap()
}

pub fn levels_of(mode: &str) -> &'static [&'static str] {
    Platformer::MODES.iter().find(|it| it.name == mode).unwrap().levels
}

/// Other people's maps, from `../shared/levels` beside the repository. Outside CI they may be
/// absent, and then there are none.
pub fn shared_levels(names: &[&str]) -> Vec<String> {
    let folder: PathBuf = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/levels");
    if !folder.is_dir() {
        assert!(std::env::var_os("CI").is_none(), "{} is missing", folder.display());
        eprintln!("skipped: {} is missing", folder.display());
        return Vec::new();
    }
    names.iter().map(|name| folder.join(name).to_str().unwrap().to_owned()).collect()
}

/// The feet of someone standing in a tile.
pub fn tile(column: i32, row: i32) -> Vec2 {
    Vec2::new(column * TILE + TILE / 2, (row + 1) * TILE)
}

/// A game in progress. Players are numbered from 1.
pub struct Play {
    pub game: Platformer,
    pub state: State,
    pub tick: Tick,
    /// Everything emitted so far.
    pub heard: Vec<Signal>,
    pub pilots: Vec<(PlayerId, Box<dyn Pilot<Platformer>>)>,
    /// The room's options, as they are typed.
    pub options: Vec<(Setting, &'static str)>,
    /// A button that computer players press in vain.
    pub withheld: Option<Button>,
    held: Vec<(PlayerId, Input)>,
    events: Vec<Event>,
}

impl Play {
    pub fn new(game: Platformer, players: u8) -> Self {
        Self::seeded(game, 7, 0..players)
    }

    pub fn seeded(game: Platformer, seed: u64, slots: impl IntoIterator<Item = u8>) -> Self {
        let (heard, pilots, options, withheld, held, events) = Default::default();
        let state = game.start(seed);
        let mut play =
            Self { state, game, tick: 0, heard, pilots, options, withheld, held, events };
        for (id, slot) in (1..).zip(slots) {
            play.events.push(Event::Join { player: PlayerId(id), slot });
        }
        play.step();
        play
    }

    pub fn with_option(mut self, option: Setting, value: &'static str) -> Self {
        self.options.push((option, value));
        self.step();
        self
    }

    /// Hands every player to the computer.
    pub fn piloted(mut self, seed: u64) -> Self {
        let recruiter = self.game.pilot(0).unwrap();
        let pilot =
            |it: &Player| (it.id, recruiter.recruit(seed * 1000 + u64::from(it.id.0)).unwrap());
        self.pilots = self.state.players.iter().map(pilot).collect();
        self
    }

    /// Starts a match and waits out the countdown.
    pub fn started(mut self) -> Self {
        self.happen(Event::Start);
        self.until(4 * SECOND, |play| play.round().stage == Stage::Running);
        self
    }

    pub fn happen(&mut self, event: Event) {
        self.events.push(event);
        self.step();
    }

    pub fn hold(&mut self, player: u32, buttons: &[Button]) {
        self.give(player, buttons.iter().fold(Input::default(), |all, &it| all.with(it, true)));
    }

    pub fn give(&mut self, player: u32, input: Input) {
        self.held.retain(|(id, _)| id.0 != player);
        self.held.push((PlayerId(player), input));
    }

    pub fn step(&mut self) {
        let mut inputs = self.held.clone();
        for (id, pilot) in &mut self.pilots {
            let input = pilot.steer(&self.game, &self.state, self.tick, *id);
            inputs.push((*id, self.withheld.map_or(input, |button| input.with(button, false))));
        }
        self.tick += 1;
        let mut frame = Frame::new(self.tick, inputs, std::mem::take(&mut self.events));
        for &(option, value) in &self.options {
            frame = frame.with_option(option, value);
        }
        let mut signals = Signals::default();
        self.game.step(&mut self.state, &frame, &mut signals);
        self.heard.extend(signals.emitted());
        if signals.match_ended() {
            self.events.push(Event::End);
        }
        if let Some(level) = signals.wanted_level() {
            self.travel(level);
        }
    }

    /// Moves a party on, as a host would.
    fn travel(&mut self, level: &str) {
        self.game = load("party", level);
        self.state = self.game.adopt(self.state.clone(), self.tick).unwrap();
        let recruiter = self.game.pilot(0).unwrap();
        for (id, pilot) in &mut self.pilots {
            *pilot = recruiter.recruit(self.tick * 1000 + u64::from(id.0)).unwrap();
        }
    }

    /// Holds the buttons for one tick, and lets go for one.
    pub fn tap(&mut self, player: u32, buttons: &[Button]) {
        self.hold(player, buttons);
        self.step();
        self.hold(player, &[]);
        self.step();
    }

    /// Plays a whole match from its start.
    #[track_caller]
    pub fn play_out(&mut self, most_seconds: Tick) -> Results {
        self.happen(Event::Start);
        self.until(most_seconds * SECOND, |play| play.state.round.is_none());
        self.state.results.clone().unwrap()
    }

    pub fn scores(&self) -> Vec<u32> {
        self.state.players.iter().map(|player| player.tally.score).collect()
    }

    pub fn player_mut(&mut self, id: u32) -> &mut Player {
        self.state.players.iter_mut().find(|it| it.id.0 == id).unwrap()
    }

    pub fn run(&mut self, ticks: Tick) {
        for _ in 0..ticks {
            self.step();
        }
    }

    /// Steps until `done`, and returns how many ticks that took.
    #[track_caller]
    pub fn until(&mut self, most_ticks: Tick, done: impl Fn(&Self) -> bool) -> Tick {
        let start = self.tick;
        while !done(self) {
            let places =
                || Vec::from_iter(self.state.players.iter().map(|it| it.body.position.in_tiles()));
            let level = &self.game.level.name;
            assert!(self.tick - start < most_ticks, "too late in {level}, at {:?}", places());
            self.step();
        }
        self.tick - start
    }

    pub fn player(&self, id: u32) -> &Player {
        self.state.player(PlayerId(id)).unwrap()
    }

    pub fn feet(&self, id: u32) -> Vec2 {
        self.player(id).body.position
    }

    pub fn put(&mut self, id: u32, feet: Vec2) {
        self.player_mut(id).body = ledgehop_core::physics::Character::at(feet);
    }

    pub fn round(&self) -> &Round {
        self.state.round.as_ref().unwrap()
    }

    pub fn count(&self, is_wanted: impl Fn(&Signal) -> bool) -> usize {
        self.heard.iter().filter(|signal| is_wanted(signal)).count()
    }
}
