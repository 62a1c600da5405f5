//! Playing matches with no network and no clock.

mod players;
mod saves;
mod seeds;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use players::{Controller, Players};
use saves::LatestSaves;
pub use seeds::Seeds;

use crate::rules::{LevelChange, erase_pilot, game_of, state_mut_of, state_of};
use crate::save::{PackedSave, Save, SaveOwner, unpack_from};
use crate::seating::Seating;
use crate::setting::{check_pick, complete};
use crate::setup::{LevelJob, Setup};
use crate::sight::Screen;
use crate::signals::StepOutput;
use crate::world::World;
use crate::{
    ClientId, Config, Content, Event, Frame, Game, Input, LoadError, Picks, Pilot, PlayerId, Rules,
    Tick, limits, pack, text,
};

/// Steps a game as a server does, as fast as it is called. It seats players, steers computer players,
/// starts and ends matches, and moves to the levels that the rules ask for. A server, a test, a
/// benchmark and a training loop all step one of these, so they play the same game.
pub struct MatchRunner {
    level: Setup,
    chosen_level: Setup,
    rotates_levels: bool,
    world: World,
    seeds: Seeds,
    players: Players,
    seating: Arc<Seating>,
    saves: LatestSaves,
    /// The events for the next frame, first come, first served.
    pending: Vec<Event>,
    is_match_on: bool,
    /// The last muted frame, whose memory the next one reuses.
    spare_frame: Frame,
}

/// What one tick did.
#[non_exhaustive]
pub struct TickResult {
    /// What the rules were given.
    pub frame: Frame,
    /// What the rules signalled.
    pub output: StepOutput,
    /// Whether the rules ended the match. The next frame holds [`Event::End`].
    pub has_ended_match: bool,
    /// The level that the rules asked for, unless the runner has moved to it already.
    pub wanted_level: Option<LevelJob>,
}

impl TickResult {
    /// The signals that the rules of `G` [emitted](crate::Signals::emit).
    pub fn emitted<G: Game>(&self) -> Vec<G::Signal> {
        self.output.emitted.iter().filter_map(|data| pack::decode(data).ok()).collect()
    }
}

impl MatchRunner {
    /// Loads a mode and a level, or with `None` the first of each. All that follows is decided by
    /// `seed` and the inputs. Levels rotate, in a mode that has them do so, unless one is named.
    ///
    /// # Errors
    /// If there is no such mode, or the level does not load.
    pub fn new(
        rules: Rules,
        mode: Option<&str>,
        level: Option<&str>,
        seed: u64,
    ) -> Result<Self, LoadError> {
        let mode = rules.mode(mode)?;
        let setup = LevelJob::new(rules, mode, level.map(String::from)).run()?;
        let mut runner = Self::seeded(setup, seed);
        runner.rotates_levels = mode.tours && level.is_none();
        Ok(runner)
    }

    /// The same for a game that has been made by hand, such as one on a level that a test draws.
    ///
    /// # Errors
    /// If there is no such mode.
    pub fn on_game<G: Game>(game: G, mode: &str, seed: u64) -> Result<Self, LoadError> {
        let config = Config::new(mode, "", Content::default());
        Ok(Self::seeded(Setup::new(Rules::of::<G>(), config, Arc::new(game))?, seed))
    }

    fn seeded(level: Setup, seed: u64) -> Self {
        let world = World::start(&*level.game, seed, 0);
        Self::resume(level.clone(), level, world, Seeds::new(seed, false))
    }

    /// A copy that plays on exactly as this one will, for a search to try moves in. It is `None` if a
    /// pilot steers any player, since a pilot cannot be copied.
    pub fn try_clone(&self) -> Option<Self> {
        Some(Self {
            players: self.players.try_clone()?,
            level: self.level.clone(),
            chosen_level: self.chosen_level.clone(),
            world: self.world.clone(),
            seeds: self.seeds.clone(),
            seating: self.seating.clone(),
            saves: self.saves.clone(),
            pending: self.pending.clone(),
            spare_frame: Frame::default(),
            ..*self
        })
    }

    /// The last tick that was stepped.
    pub fn tick(&self) -> Tick {
        self.world.tick
    }

    /// The loaded game, which changes with the level.
    ///
    /// # Panics
    /// If the game is not a `G`.
    pub fn game<G: Game>(&self) -> &G {
        game_of(&*self.level.game).expect("the runner plays this game")
    }

    /// The state after the last tick.
    ///
    /// # Panics
    /// If the game is not a `G`.
    pub fn state<G: Game>(&self) -> &G::State {
        state_of::<G>(&*self.world.state)
    }

    /// The state, for a test to set a scene in.
    ///
    /// # Panics
    /// If the game is not a `G`.
    pub fn state_mut<G: Game>(&mut self) -> &mut G::State {
        state_mut_of::<G>(&mut *self.world.state)
    }

    /// Whether a match has been started and has not been ended.
    pub fn is_match_on(&self) -> bool {
        self.is_match_on
    }

    /// Seats a player on the next tick. Their input is neutral until it is set.
    pub fn add_player(&mut self, player: PlayerId, slot: u8) {
        self.players.add(player, slot);
        self.pending.push(Event::Join { player, slot });
        let seating = Arc::make_mut(&mut self.seating);
        seating.leader.get_or_insert(ClientId(player.0));
        seating.seat_mut(player).choices =
            complete(self.level.rules.choices(), &Picks::new(), slot);
    }

    /// Seats a player whom the game's [`Pilot`] steers.
    pub fn add_computer(&mut self, player: PlayerId, slot: u8) {
        let pilot = self.players.new_pilot(&*self.level.game, self.seeds.draw());
        self.add_player(player, slot);
        self.players.make_computer(player, pilot);
        Arc::make_mut(&mut self.seating).seat_mut(player).is_computer = true;
    }

    /// Takes a player out of the game on the next tick.
    pub fn remove_player(&mut self, player: PlayerId) {
        if !self.players.remove(player) {
            return;
        }
        self.saves.values.remove(&SaveOwner::Player(player));
        let seating = Arc::make_mut(&mut self.seating);
        seating.seats.retain(|seat| seat.id != player);
        if seating.leader == Some(ClientId(player.0)) {
            seating.leader = seating.seats.first().map(|seat| seat.client);
        }
        // The rules need not hear of one who came and went between two ticks. In a pause, such
        // events would otherwise pile up.
        let is_join =
            |event: &Event| matches!(event, Event::Join { player: id, .. } if *id == player);
        match self.pending.iter().position(is_join) {
            Some(at) => drop(self.pending.remove(at)),
            None => self.pending.push(Event::Leave { player }),
        }
    }

    /// Sets what a player holds from the next tick on. It takes the controls from any pilot.
    pub fn set_input(&mut self, player: PlayerId, input: Input) {
        self.players.set_controller(player, Controller::Held(input));
    }

    /// Hands a player's controls to `pilot`. On a later level the game's own pilot takes over.
    pub fn set_pilot<G: Game>(&mut self, player: PlayerId, pilot: Box<dyn Pilot<G>>) {
        self.players.set_controller(player, Controller::Computer(Some(erase_pilot(pilot))));
    }

    /// Sets one of [`Game::OPTIONS`] to a value as it is typed.
    ///
    /// # Errors
    /// A sentence that lists the options, or the option's values.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), String> {
        let (name, value) = check_pick(self.level.rules.options(), "option", name, value)?;
        Arc::make_mut(&mut self.seating).options.insert(name, value);
        Ok(())
    }

    /// Sets one of [`Game::CHOICES`] for a seated player, to a value as it is typed.
    ///
    /// # Errors
    /// If there is no such player, choice or value.
    pub fn set_choice(&mut self, player: PlayerId, name: &str, value: &str) -> Result<(), String> {
        let (name, value) = check_pick(self.level.rules.choices(), "choice", name, value)?;
        self.seating.seat(player).ok_or_else(|| format!("there is no player {}", player.0))?;
        Arc::make_mut(&mut self.seating).seat_mut(player).choices.insert(name, value);
        Ok(())
    }

    /// Gives the rules the room's save on the next tick, and again in each new world.
    pub fn set_room_save<T: Save>(&mut self, save: &T) {
        self.set_save(SaveOwner::Room, PackedSave::new(save));
    }

    /// Gives the rules a player's save with their [`Event::Join`]. Call it before the tick that
    /// seats them.
    pub fn set_player_save<T: Save>(&mut self, player: PlayerId, save: &T) {
        self.set_save(SaveOwner::Player(player), PackedSave::new(save));
    }

    /// The room's save, as it was last set or stored by the rules.
    pub fn room_save<T: Save>(&self) -> Option<T> {
        unpack_from(&self.saves.values, SaveOwner::Room)
    }

    /// A seated player's save, as it was last set or stored by the rules.
    pub fn player_save<T: Save>(&self, player: PlayerId) -> Option<T> {
        unpack_from(&self.saves.values, SaveOwner::Player(player))
    }

    /// Adds an event, such as a call, to the next frame.
    pub fn push_event(&mut self, event: Event) {
        self.pending.push(event);
    }

    /// Starts a match on the next tick.
    pub fn start_match(&mut self) {
        self.is_match_on = true;
        self.pending.push(Event::Start);
    }

    /// Ends the match on the next tick, if one is on.
    pub fn end_match(&mut self) {
        if std::mem::take(&mut self.is_match_on) {
            self.pending.push(Event::End);
        }
    }

    /// Starts afresh on the chosen level, with the same players and no saves. `seed` decides all that
    /// follows.
    pub fn reset(&mut self, seed: u64) {
        self.saves = LatestSaves::default();
        self.level = self.chosen_level.clone();
        self.start_world(seed);
        self.seeds.restart(seed);
    }

    /// Makes a new world, and has everyone join it.
    fn start_world(&mut self, seed: u64) {
        self.world = World::start(&*self.level.game, seed, self.world.tick);
        self.is_match_on = false;
        self.saves.is_room_due = true;
        self.players.drop_pilots();
        self.pending.retain(is_from_client);
        let joins = self.players.slots().map(|(player, slot)| Event::Join { player, slot });
        self.pending.splice(0..0, joins);
    }

    /// Moves the count of ticks ahead to `tick`, without stepping.
    pub fn skip_to(&mut self, tick: Tick) {
        self.world.tick = self.world.tick.max(tick);
    }

    /// Steps one tick. If the rules ask for another level, it loads that and moves there.
    ///
    /// # Errors
    /// If that level does not load. The tick has run, and the level stays.
    pub fn step(&mut self) -> Result<TickResult, LoadError> {
        let mut result = self.step_without_loading(Vec::new());
        if let Some(job) = result.wanted_level.take() {
            self.continue_on(job.run()?, LevelChange::NewLevel);
        }
        Ok(result)
    }

    /// The same as [`MatchRunner::step`], for a caller that reads only the state. It is faster, since
    /// it collects no signals and allocates nothing.
    ///
    /// # Errors
    /// As for [`MatchRunner::step`].
    pub fn step_muted(&mut self) -> Result<(), LoadError> {
        let mut frame = std::mem::take(&mut self.spare_frame);
        let (output, _) = self.play(&mut frame, true);
        self.spare_frame = frame;
        if let Some(job) = self.wanted_level(&output) {
            self.continue_on(job.run()?, LevelChange::NewLevel);
        }
        Ok(())
    }

    /// Fills in `frame` as the next one, and steps it. Also says whether that ended the match.
    fn play(&mut self, frame: &mut Frame, muted: bool) -> (StepOutput, bool) {
        let game = &*self.level.game;
        frame.tick = self.world.tick + 1;
        self.players.write_inputs(game, &self.world, &mut self.seeds, &mut frame.inputs);
        frame.events = std::mem::take(&mut self.pending);
        frame.seating = self.changed_seating();
        frame.saves = self.saves.take_due(&frame.events);
        let output = self.world.step_in_place(&*self.level.game, frame, muted);
        self.keep_saves(&output);
        let has_ended_match = output.match_ended && self.is_match_on;
        if has_ended_match {
            self.end_match();
        }
        (output, has_ended_match)
    }

    fn keep_saves(&mut self, output: &StepOutput) {
        for (&owner, save) in &output.saves {
            if !matches!(owner, SaveOwner::Player(player) if !self.players.has_save(player)) {
                self.saves.values.insert(owner, save.clone());
            }
        }
    }

    /// The seating, if the game reads it and the world has another.
    fn changed_seating(&mut self) -> Option<Arc<Seating>> {
        match &self.world.seating {
            _ if !self.level.rules.knows_room => None,
            Some(known) if Arc::ptr_eq(known, &self.seating) => None,
            Some(known) if *known == self.seating => {
                // Sharing it makes the next tick's comparison one of addresses.
                self.seating = known.clone();
                None
            }
            _ => Some(self.seating.clone()),
        }
    }

    fn wanted_level(&self, output: &StepOutput) -> Option<LevelJob> {
        let Setup { rules, mode, config, .. } = &self.level;
        let name = match &output.wanted_level {
            Some(name) => name.as_str(),
            None if output.wants_chosen_level => {
                return Some(LevelJob::repeating(&self.chosen_level));
            }
            None if output.wants_next_level && self.rotates_levels => {
                let rotation = mode.levels.iter().chain(mode.levels.first());
                rotation.skip_while(|&&level| level != config.level).nth(1)?
            }
            None => return None,
        };
        let source = self.level.source_of_next(name).inspect_err(|why| {
            let name = text::cut(name, limits::LABEL_BYTES);
            tracing::warn!("the rules ask for the level {name:?}, but {why}");
        });
        Some(LevelJob::new(*rules, *mode, Some(source.ok()?)))
    }
}

/// These serve the engine's host, and may change in any release.
impl MatchRunner {
    /// Goes on from a `world` on `level`. Add its players, and call [`MatchRunner::reconcile_players`].
    pub fn resume(level: Setup, chosen_level: Setup, world: World, seeds: Seeds) -> Self {
        let options = complete(level.rules.options(), &Picks::new(), 0);
        Self {
            players: Players::new(&level.rules.controls()),
            seating: Arc::new(Seating { options, ..Seating::default() }),
            saves: LatestSaves::default(),
            pending: Vec::new(),
            is_match_on: level.mode.has_matches && world.in_match,
            rotates_levels: false,
            spare_frame: Frame::default(),
            level,
            chosen_level,
            world,
            seeds,
        }
    }

    /// The mode and the level, with the game's type erased.
    pub fn level(&self) -> &Setup {
        &self.level
    }

    /// The level that a person chose, which the rules may have moved on from.
    pub fn chosen_level(&self) -> &Setup {
        &self.chosen_level
    }

    /// The world after the last tick, with the game's type erased.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The events that the next frame will hold.
    pub fn pending_events(&self) -> &[Event] {
        &self.pending
    }

    /// Makes the world's players those that have been added, when the world came from elsewhere.
    /// Such a world has had the room's save already.
    pub fn reconcile_players(&mut self) {
        self.saves.is_room_due = false;
        let in_world = Vec::from_iter(self.world.inputs.iter().map(|&(player, _)| player));
        self.pending.retain(
            |event| !matches!(event, Event::Join { player, .. } if in_world.contains(player)),
        );
        let is_gone = |player: &PlayerId| self.players.slots().all(|(added, _)| added != *player);
        let leaves = in_world.into_iter().filter(is_gone).map(|player| Event::Leave { player });
        self.pending.splice(0..0, leaves);
    }

    /// Sets the room's save or a player's, with the save's type erased.
    pub fn set_save(&mut self, owner: SaveOwner, save: PackedSave) {
        self.saves.set(owner, save);
    }

    /// Replaces all that the rules know of the room: its leader, options and seats.
    pub fn set_seating(&mut self, seating: Seating) {
        self.seating = Arc::new(seating);
    }

    /// Says whether [`Signals::next_level`](crate::Signals::next_level) has any effect.
    pub fn set_rotates_levels(&mut self, rotates: bool) {
        self.rotates_levels = rotates;
    }

    /// Starts afresh on a level that a person has chosen.
    pub fn choose_level(&mut self, level: Setup) {
        self.chosen_level = level.clone();
        self.level = level;
        let seed = self.seeds.draw();
        self.start_world(seed);
    }

    /// Goes on on another level, or on a new save of this one. If the game cannot
    /// [adopt](Game::adopt) the state, it starts afresh there, and this returns false.
    pub fn continue_on(&mut self, level: Setup, change: LevelChange) -> bool {
        if level.replaces(&self.chosen_level, &self.level, change) {
            self.chosen_level = level.clone();
        }
        self.level = level;
        let Some(state) = self.level.game.adopt(&*self.world.state, self.world.tick, change) else {
            let seed = self.seeds.draw();
            self.start_world(seed);
            return false;
        };
        self.world.state = state;
        self.players.drop_pilots();
        true
    }

    /// Steps one tick, and leaves any [wanted level](TickResult::wanted_level) for the caller to load
    /// and pass to [`MatchRunner::continue_on`]. [`Frame::seen_by`] is answered from `screens`.
    pub fn step_without_loading(&mut self, screens: Vec<Screen>) -> TickResult {
        let mut frame = Frame::default();
        frame.set_screens(screens);
        let (output, has_ended_match) = self.play(&mut frame, false);
        let wanted_level = self.wanted_level(&output);
        TickResult { frame, output, has_ended_match, wanted_level }
    }
}

/// Whether an event is something that a client has told the rules.
pub fn is_from_client(event: &Event) -> bool {
    matches!(event, Event::Message(_) | Event::Call(_))
}
