//! The flags that the server and the window share.

use std::str::FromStr;

use ledgehop_core::{Picks, RoomSettings, Rules};
use ledgehop_proto::rooms::Code;
use ledgehop_sim::setting::check_pick;
use ledgehop_sim::text::find_named;

use crate::Error;

/// The flags that choose what a client hosts or plays offline.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct RoomFlags {
    /// When hosting or offline: what is played
    #[arg(long)]
    pub game: Option<String>,
    /// When hosting or offline: how it is played
    #[arg(long)]
    pub mode: Option<String>,
    /// When hosting or offline: a built-in level, or a Tiled or LDtk file
    #[arg(long, value_name = "NAME|PATH")]
    pub level: Option<String>,
    /// When hosting or offline: fill up to this many empty seats with computer players
    #[arg(long, value_name = "N")]
    pub computers: Option<u8>,
    /// When hosting or offline: how many seats there are [default: 4]
    #[arg(long, value_name = "N")]
    pub max_players: Option<u16>,
    /// When hosting or offline: set one of the game's options
    #[arg(long, value_name = "NAME=VALUE")]
    pub option: Vec<Pick>,
}

/// A value for one of a game's options or choices.
#[derive(Clone, Debug)]
pub struct Pick(pub String, pub String);

impl FromStr for Pick {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (name, value) = text.split_once('=').ok_or("write it as NAME=VALUE")?;
        Ok(Self(name.trim().into(), value.trim().into()))
    }
}

/// Checks `--choose`. A server's game is not known yet, so each must suit one of `games`.
pub fn check_choices(games: &[Rules], picks: &[Pick]) -> Result<Picks, Error> {
    let check = |Pick(name, value): &Pick| {
        let has_it =
            |rules: &&Rules| rules.choices().iter().any(|it| it.name().eq_ignore_ascii_case(name));
        let rules = games.iter().find(has_it).unwrap_or(&games[0]);
        check_pick(rules.choices(), "choice", name, value).map_err(Error::Setting)
    };
    picks.iter().map(check).collect()
}

impl RoomFlags {
    /// The game and the settings that they name.
    pub fn settings(&self, games: &[Rules]) -> Result<(Rules, RoomSettings), Error> {
        let mut room = RoomSettings::default();
        room.max_players = self.max_players.map(usize::from);
        room.computers = self.computers.unwrap_or(0).into();
        let rules = pick_game(games, self.game.as_deref())?;
        let mode = rules.mode(self.mode.as_deref()).map_err(Error::Setting)?;
        room.mode = self.mode.as_ref().map(|_| mode.name.into());
        let built_in = Vec::from_iter(rules.modes().iter().flat_map(|mode| mode.levels).copied());
        let spelt = |typed| find_named(&built_in, |name| name, typed).map_or(typed, |name| name);
        room.level = self.level.as_deref().map(spelt).map(String::from);
        for Pick(name, value) in &self.option {
            let pick = check_pick(rules.options(), "option", name, value);
            let (name, value) = pick.map_err(Error::Setting)?;
            room.options.insert(name, value);
        }
        Ok((rules, room))
    }
}

/// The game called `name`, or the first.
fn pick_game(games: &[Rules], name: Option<&str>) -> Result<Rules, Error> {
    let Some(name) = name else { return Ok(games[0]) };
    find_named(games, |rules| rules.name(), name).copied().ok_or_else(|| {
        let names = Vec::from_iter(games.iter().map(Rules::name)).join(", ");
        Error::Setting(format!("there is no game {name:?}; choose from {names}"))
    })
}

/// Checks a room's code, for a flag.
pub fn parse_code(text: &str) -> Result<String, String> {
    text.parse::<Code>().map(|code| code.to_string()).map_err(|refusal| refusal.message)
}
