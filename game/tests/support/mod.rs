//! Plays the platformer with no server.

#![allow(
    dead_code,
    unreachable_pub,
    unused_imports,
    reason = "each test program uses a part of it"
)]

mod drawn;

use std::path::{Path, PathBuf};

pub use drawn::{drawn, import_drawn};
use ledgehop_core::physics::{Character, TILE, Vec2};
use ledgehop_core::{
    Button, Config, Event, Game, Input, MatchRunner, Pilot, PlayerId, Setting, Tick,
};
use ledgehop_game::Platformer;
use ledgehop_game::platformer::{FUSE_TICKS, Item, Player, Results, Round, Signal, Stage, State};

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

/// `value` as the plain protocol sends it.
pub fn seen(value: &impl serde::Serialize) -> rmpv::Value {
    rmp_serde::from_slice(&rmp_serde::to_vec_named(value).unwrap()).unwrap()
}

/// The feet of someone standing in a tile.
pub fn tile(column: i32, row: i32) -> Vec2 {
    Vec2::new(column * TILE + TILE / 2, (row + 1) * TILE)
}

/// A [`MatchRunner`] with short ways to play and look. Players are numbered from 1.
pub struct Play {
    runner: MatchRunner,
    /// Everything emitted so far.
    pub heard: Vec<Signal>,
}

/// A pilot whose presses of one button go nowhere.
struct Without(Button, Box<dyn Pilot<Platformer>>);

impl Pilot<Platformer> for Without {
    fn steer(&mut self, game: &Platformer, state: &State, tick: Tick, player: PlayerId) -> Input {
        self.1.steer(game, state, tick, player).with(self.0, false)
    }
}

impl Play {
    pub fn new(game: Platformer, players: u8) -> Self {
        Self::seeded(game, 7, 0..players)
    }

    pub fn seeded(game: Platformer, seed: u64, slots: impl IntoIterator<Item = u8>) -> Self {
        let mode = game.mode().spec().listing.name;
        let mut runner = MatchRunner::on_game(game, mode, seed).unwrap();
        for (id, slot) in (1..).zip(slots) {
            runner.add_player(PlayerId(id), slot);
        }
        let mut play = Self { runner, heard: Vec::new() };
        play.step();
        play
    }

    pub fn game(&self) -> &Platformer {
        self.runner.game()
    }

    pub fn state(&self) -> &State {
        self.runner.state::<Platformer>()
    }

    pub fn state_mut(&mut self) -> &mut State {
        self.runner.state_mut::<Platformer>()
    }

    pub fn tick(&self) -> Tick {
        self.runner.tick()
    }

    pub fn with_option(mut self, option: Setting, value: &str) -> Self {
        self.runner.set_option(option.name(), value).unwrap();
        self.step();
        self
    }

    pub fn with_choice(mut self, player: u32, choice: Setting, value: &str) -> Self {
        self.runner.set_choice(PlayerId(player), choice.name(), value).unwrap();
        self.step();
        self
    }

    /// Hands every player to the computer.
    pub fn piloted(self, seed: u64) -> Self {
        self.with_pilots(seed, |pilot| pilot)
    }

    /// Hands every player to a computer that presses `button` in vain.
    pub fn piloted_without(self, button: Button, seed: u64) -> Self {
        self.with_pilots(seed, |pilot| Box::new(Without(button, pilot)))
    }

    fn with_pilots(
        mut self,
        seed: u64,
        wrap: impl Fn(Box<dyn Pilot<Platformer>>) -> Box<dyn Pilot<Platformer>>,
    ) -> Self {
        let recruiter = self.game().pilot(0).unwrap();
        for id in Vec::from_iter(self.state().players.iter().map(|player| player.id)) {
            self.runner
                .set_pilot(id, wrap(recruiter.recruit(seed * 1000 + u64::from(id.0)).unwrap()));
        }
        self
    }

    /// Starts a match and waits out the countdown.
    pub fn started(mut self) -> Self {
        self.happen(Event::Start);
        self.until(4 * SECOND, |play| play.round().stage == Stage::Running);
        self
    }

    pub fn happen(&mut self, event: Event) {
        match event {
            Event::Start => self.runner.start_match(),
            Event::End => self.runner.end_match(),
            Event::Join { player, slot } => self.runner.add_player(player, slot),
            Event::Leave { player } => self.runner.remove_player(player),
            event => self.runner.push_event(event),
        }
        self.step();
    }

    pub fn hold(&mut self, player: u32, buttons: &[Button]) {
        self.give(player, buttons.iter().fold(Input::default(), |all, &it| all.with(it, true)));
    }

    pub fn give(&mut self, player: u32, input: Input) {
        self.runner.set_input(PlayerId(player), input);
    }

    pub fn step(&mut self) {
        self.heard.extend(self.runner.step().unwrap().emitted::<Platformer>());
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
        self.until(most_seconds * SECOND, |play| play.state().round.is_none());
        self.state().results.clone().unwrap()
    }

    pub fn scores(&self) -> Vec<u32> {
        self.state().players.iter().map(|player| player.tally.score).collect()
    }

    pub fn player_mut(&mut self, id: u32) -> &mut Player {
        self.state_mut().players.iter_mut().find(|it| it.id.0 == id).unwrap()
    }

    pub fn run(&mut self, ticks: Tick) {
        for _ in 0..ticks {
            self.step();
        }
    }

    /// Steps until `done`, and returns how many ticks that took.
    #[track_caller]
    pub fn until(&mut self, most_ticks: Tick, done: impl Fn(&Self) -> bool) -> Tick {
        let start = self.tick();
        while !done(self) {
            let places = || {
                Vec::from_iter(self.state().players.iter().map(|it| it.body.position.in_tiles()))
            };
            let level = &self.game().level.name;
            assert!(self.tick() - start < most_ticks, "too late in {level}, at {:?}", places());
            self.step();
        }
        self.tick() - start
    }

    pub fn player(&self, id: u32) -> &Player {
        self.state().player(PlayerId(id)).unwrap()
    }

    pub fn feet(&self, id: u32) -> Vec2 {
        self.player(id).body.position
    }

    pub fn put(&mut self, id: u32, feet: Vec2) {
        self.player_mut(id).body = Character::at(feet);
    }

    /// Sets off a bomb that lies at `feet`, as soon as one that was thrown at the start could go off.
    pub fn bomb(&mut self, feet: Vec2) {
        self.run(FUSE_TICKS.saturating_sub(self.tick()));
        let thrown = Some((PlayerId(1), 0));
        self.state_mut().items.push(Item { body: Character::at(feet), thrown, ..Item::default() });
        self.step();
    }

    pub fn round(&self) -> &Round {
        self.state().round.as_ref().unwrap()
    }

    pub fn count(&self, is_wanted: impl Fn(&Signal) -> bool) -> usize {
        self.heard.iter().filter(|signal| is_wanted(signal)).count()
    }
}
