//! How a room is played.

use std::fmt;
use std::str::FromStr;

use ledgehop_sim::setting::check_picks;
use ledgehop_sim::{Picks, Rules, TICKS_PER_SECOND, limits, text};
use serde::{Deserialize, Serialize};

/// How clients are kept up to date.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SyncMode {
    /// The server sends snapshots, and clients predict from them.
    #[default]
    State,
    /// The server sends everyone's input, and clients step the same rules.
    Lockstep,
    /// Lockstep, with prediction.
    Rollback,
}

impl FromStr for SyncMode {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let modes = [Self::State, Self::Lockstep, Self::Rollback];
        let found = modes.into_iter().find(|mode| mode.to_string().eq_ignore_ascii_case(name));
        found.ok_or_else(|| "choose state, lockstep or rollback".into())
    }
}

impl fmt::Display for SyncMode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// A room's settings. Change the fields of the default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct RoomSettings {
    /// The name in lists of rooms.
    pub name: String,
    /// The mode, if not the game's first.
    pub mode: Option<String>,
    /// The level, if not the mode's first.
    pub level: Option<String>,
    /// Seats, if not four, or as many as the game allows below that.
    pub max_players: Option<usize>,
    /// How many empty seats computer players may fill.
    pub computers: usize,
    /// How clients are kept up to date.
    pub sync: SyncMode,
    /// Updates a second, from 1 to 60.
    pub send_rate: u32,
    /// Ticks as soon as every player has sent input, whatever the time.
    pub step_on_input: bool,
    /// The seed for [`Game::start`](ledgehop_sim::Game::start), if not a random one.
    pub seed: Option<u64>,
    /// Clients from one address other than loopback.
    pub clients_per_address: usize,
    /// If set, nobody can hold the room up: a player who does nothing for this many seconds becomes
    /// a spectator, a leader who holds others up loses the lead after a third of that, and a ready
    /// majority starts a match.
    /// It has no effect on a room that a player hosts, or with `step_on_input`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub idle_s: Option<u32>,
    /// The game's options that are not to have their defaults.
    #[serde(skip_serializing_if = "Picks::is_empty")]
    pub options: Picks,
    /// Whether any leader may [bring a level](crate::Command::Bring). A player who hosts always may.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub allows_levels: bool,
}

impl Default for RoomSettings {
    fn default() -> Self {
        Self {
            name: "Ledgehop room".into(),
            mode: None,
            level: None,
            max_players: None,
            computers: 0,
            sync: SyncMode::State,
            send_rate: 30,
            step_on_input: false,
            seed: None,
            clients_per_address: 16,
            idle_s: None,
            options: Picks::new(),
            allows_levels: false,
        }
    }
}

impl RoomSettings {
    /// Whether every run is meant to be the same, so that none may start from what another left.
    pub fn is_repeatable(&self) -> bool {
        self.seed.is_some() || self.step_on_input
    }

    /// Checks the settings against a game.
    ///
    /// # Errors
    /// A sentence that names the setting and what it may be.
    pub fn check(&self, rules: &Rules) -> Result<(), String> {
        text::check_length("a room's name", &self.name, limits::NAME_CHARS)?;
        rules.mode(self.mode.as_deref())?;
        let most = rules.max_players;
        if !(1..=most).contains(&self.seats(rules)) {
            return Err(format!("max-players must be from 1 to {most} for {}", rules.name()));
        }
        if !(1..=TICKS_PER_SECOND).contains(&self.send_rate.into()) {
            return Err(format!("send-rate must be from 1 to {TICKS_PER_SECOND}"));
        }
        if rules.has_secrets && self.sync != SyncMode::State {
            let why = "that would give every client the whole game";
            let (game, sync) = (rules.name(), self.sync);
            return Err(format!("{game} has secrets, so sync cannot be {sync}: {why}"));
        }
        check_picks(rules.options(), "option", &self.options).map(drop)
    }

    /// How many seats the room has when it plays `rules`.
    pub fn seats(&self, rules: &Rules) -> usize {
        self.max_players.unwrap_or(rules.max_players.min(4))
    }
}
