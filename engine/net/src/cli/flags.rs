//! The flags that the server and the window share.

use ledgehop_core::{RoomSettings, Rules};
use ledgehop_proto::rooms::Code;

use crate::Error;

/// The flags that choose what a client hosts or plays offline.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct RoomFlags {
    /// When hosting or offline: what is played, such as platformer or asteroids
    #[arg(long)]
    pub game: Option<String>,
    /// When hosting or offline: how it is played, such as free, race, tag or coop
    #[arg(long)]
    pub mode: Option<String>,
    /// When hosting or offline: a built-in level, or a Tiled or LDtk file
    #[arg(long, value_name = "NAME|PATH")]
    pub level: Option<String>,
    /// When hosting or offline: fill up to this many empty seats with computer players
    #[arg(long, value_name = "N")]
    pub computers: Option<u8>,
}

impl RoomFlags {
    /// The game and the settings that they name.
    pub fn settings(&self, games: &[Rules]) -> Result<(Rules, RoomSettings), Error> {
        let mut room = RoomSettings::default();
        room.mode = self.mode.clone();
        room.level = self.level.clone();
        room.computers = self.computers.unwrap_or(0).into();
        Ok((pick_game(games, self.game.as_deref())?, room))
    }
}

/// The game called `name`, or the first.
fn pick_game(games: &[Rules], name: Option<&str>) -> Result<Rules, Error> {
    games.iter().find(|rules| name.is_none_or(|name| rules.name() == name)).copied().ok_or_else(
        || {
            let names = Vec::from_iter(games.iter().map(Rules::name)).join(", ");
            Error::Setting(format!(
                "there is no game {:?}; choose from {names}",
                name.unwrap_or_default()
            ))
        },
    )
}

/// Checks a room's code, for a flag.
pub fn parse_code(text: &str) -> Result<String, String> {
    text.parse::<Code>().map(|code| code.to_string()).map_err(|refusal| refusal.message)
}
