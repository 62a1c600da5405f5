//! What a mode implements. The modes themselves, and their list, are in `modes`.

mod context;
mod hud;
mod rules;

use std::sync::Arc;

pub use context::TickContext;
pub use hud::{Clock, HudSpec, Icon, Phrase, TeamOutcome, points};
use ledgehop_core::{Config, Frame, LoadError, Mode, PlayerId, Setting, Tick};
use ledgehop_level::Level;
pub use rules::{Lives, MatchLength, PlayRules, Scoring, Spawns, Tactic};

use super::course::Course;
use super::round::Round;
use super::state::{Player, Results, State};

/// Everything about a mode that is the same on every level.
pub struct ModeSpec {
    /// Its name and levels, and how a room runs it.
    pub listing: Mode,
    /// One line about it, for menus.
    pub summary: &'static str,
    /// The room's options that only this mode reads.
    pub options: &'static [Setting],
    /// How it changes the rules that all modes share.
    pub rules: PlayRules,
    /// How long a match of it is.
    pub length: MatchLength,
    /// How a party plays it, if a party offers it.
    pub in_party: Option<InParty>,
    /// What computer players try to do in a match.
    pub tactic: Tactic,
    /// What the window shows of it.
    pub hud: HudSpec,
    /// Reads the level that the server has sent.
    pub read_level: fn(&Config) -> Result<Level, LoadError>,
    /// Makes the mode for one level.
    pub load: LoadMode,
}

pub(super) type ModeList = &'static [&'static ModeSpec];
type LoadMode = fn(ModeSetup) -> Result<Box<dyn GameMode>, LoadError>;

impl ModeSpec {
    /// A mode with the default rules.
    pub const fn new(listing: Mode, summary: &'static str, load: LoadMode) -> Self {
        Self {
            listing,
            summary,
            options: &[],
            rules: PlayRules::DEFAULT,
            length: MatchLength::ONE_ROUND,
            in_party: None,
            tactic: Tactic::Roam,
            hud: HudSpec::DEFAULT,
            read_level: Level::from_config,
            load,
        }
    }
}

/// How a mode is played as one game of a party.
pub struct InParty {
    /// The minigame number of each of the mode's levels. Replays store these, so a new level takes
    /// the next number that no mode has.
    pub numbers: &'static [u8],
    /// How long the game is.
    pub length: MatchLength,
}

/// What a mode is loaded from.
#[derive(Clone, Copy)]
pub struct ModeSetup<'a> {
    /// The room's mode and level.
    pub config: &'a Config,
    /// The level as the rules see it.
    pub course: &'a Course,
    /// Every mode, for one that plays the others.
    pub all_modes: ModeList,
}

/// A mode, loaded for one level. Every method but [`spec`](Self::spec) has a default.
///
/// A party is a mode that plays other modes. Methods that are about the whole match are called on
/// the room's mode. Those that are about one round are called on the mode that is
/// [being played](Self::inner).
pub trait GameMode: Send + Sync {
    /// The mode's constant description.
    fn spec(&self) -> &'static ModeSpec;

    // The whole match.

    /// The mode whose rounds are played on this level, if that is another one.
    fn inner(&self) -> Option<&dyn GameMode> {
        None
    }

    /// Adds the mode's own data to the state of a new room.
    fn start(&self, _state: &mut State, _seed: u64) {}

    /// Updates what the state says of the level, after a change of level or a reload.
    fn note_level(&self, _state: &mut State) {}

    /// Takes over a state from another level. Returns false to have it fitted to the level as in
    /// any mode.
    fn adopt(&self, _course: &Course, _state: &mut State, _tick: Tick) -> bool {
        false
    }

    /// Changes the level that is in the state, before anything moves on this tick. `course_of` gives
    /// the course of the level that a state holds.
    fn edit_level(&self, _course_of: &dyn Fn(&State) -> Arc<Course>, _cx: &mut TickContext) {}

    /// Opens a match in the mode's own way. Returns false to open it with the first round.
    fn open_match(&self, _state: &mut State, _frame: &Frame) -> bool {
        false
    }

    /// Runs on every tick, in a match or not, after the players have moved.
    fn step(&self, _cx: &mut TickContext) {}

    /// Runs when a last round has ended. Returns true if the match goes on with another game.
    fn end_game(&self, _cx: &mut TickContext) -> bool {
        false
    }

    /// Adds to the results of a match that is ending, and clears the mode's own data.
    fn end_match(&self, _state: &mut State, _results: &mut Results) {}

    /// The line under the clock, if it is not the round's number.
    fn caption(&self, _state: &State, _round: &Round) -> Option<String> {
        None
    }

    /// The headline after a round, if it is not the round's number.
    fn verdict(&self, _state: &State, _round: &Round) -> Option<Phrase> {
        None
    }

    /// How the match went for a team that wins or loses together.
    fn team_outcome(&self, _results: &Results) -> Option<TeamOutcome> {
        None
    }

    // One round.

    /// Opens a new round in the mode's own way. Returns false to open it with the countdown.
    fn open_round(&self, _course: &Course, _state: &mut State, _tick: Tick) -> bool {
        false
    }

    /// Reacts to something that has happened in a round.
    fn handle(&self, _event: RoundEvent, _cx: &mut TickContext) {}

    /// Whether the running round should end before its time limit.
    fn is_decided(&self, _state: &State) -> bool {
        false
    }

    /// What the mode is doing to `player` at `tick`.
    fn condition(&self, _state: &State, _player: &Player, _tick: Tick) -> Condition {
        Condition::default()
    }

    /// Whether `player` may not dash at `tick`.
    fn forbids_dash(
        &self,
        _course: &Course,
        _state: &State,
        _player: &Player,
        _tick: Tick,
    ) -> bool {
        false
    }

    /// How far down the surface of the lava is at `tick`, if there is any.
    fn lava(&self, _course: &Course, _state: &State, _tick: Tick) -> Option<i32> {
        None
    }

    /// The mode's own [claim](ledgehop_core::Game::claim), which goes before that of a shove.
    fn claim(&self, _state: &State, _tick: Tick, _player: PlayerId) -> Option<u32> {
        None
    }

    /// What the countdown tells players to do. `viewer` is the player whose screen it is, if only one.
    fn briefing(&self, _state: &State, _viewer: Option<PlayerId>) -> Phrase {
        Phrase::plain(self.spec().hud.briefing)
    }

    /// The icon and the value beside `player`'s name in the corner of the screen.
    fn badge(&self, _state: &State, player: &Player) -> (Option<Icon>, String) {
        let score = self.spec().rules.scoring.show(player.tally.score);
        (player.progress.finished.map(|_| Icon::Flag), score)
    }

    /// What `player` did in the round that is over, if there is more to say than their time.
    fn round_summary(&self, _player: &Player) -> Option<String> {
        None
    }

    /// The players from first to last, each with the share of the way to the goal that they have
    /// come. It is empty if the mode shows no such track.
    fn places(&self, _course: &Course, _state: &State) -> Vec<(PlayerId, f32)> {
        Vec::new()
    }
}

impl dyn GameMode + '_ {
    /// The mode whose rounds are played: the [inner](GameMode::inner) one, or else this one.
    pub fn played(&self) -> &dyn GameMode {
        self.inner().unwrap_or(self)
    }

    /// The rules of the mode that is played.
    pub fn rules(&self) -> &'static PlayRules {
        &self.played().spec().rules
    }

    /// How long a match is, or one game of a party.
    pub fn length(&self) -> &'static MatchLength {
        let in_party = self.inner().and_then(|inner| inner.spec().in_party.as_ref());
        in_party.map_or(&self.spec().length, |in_party| &in_party.length)
    }
}

/// Something that happens in a round. A number is a player's place in [`State::players`].
#[derive(Clone, Copy)]
pub enum RoundEvent {
    /// A player has joined, and is about to be placed in the level.
    Joined(usize),
    /// A player has taken a coin or stomped an enemy.
    Collected {
        /// Who.
        at: usize,
        /// What that is worth in free play.
        points: u32,
    },
    /// A player has reached a new checkpoint.
    Checkpoint {
        /// Who.
        at: usize,
        /// Which of the course's checkpoints.
        checkpoint: u32,
    },
    /// A player has reached the goal.
    Finished {
        /// Who.
        at: usize,
        /// Counted from 1.
        place: u32,
    },
    /// The round is ending, and its scores are about to be compared.
    Ended,
}

/// What a mode is doing to one player.
#[derive(Clone, Copy, Debug, Default)]
pub struct Condition {
    /// Which of the faster running speeds they have, counted from 0.
    pub haste: Option<u8>,
    /// Whether they cannot move.
    pub is_frozen: bool,
    /// Whether they are "it", who neither shoves nor is shoved.
    pub is_chaser: bool,
    /// Whether they are out, and fly about as a ghost.
    pub is_ghost: bool,
}
