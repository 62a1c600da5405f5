//! The flags for what a room plays, and how.

use std::path::{Path, PathBuf};

use ledgehop_core::{RoomSettings, Rules, SyncMode};
use serde::Deserialize;

use super::config::{ConfigFile, fill};
use super::values::{named, one_or_more, path_parser, picks, within};
use crate::Error;
use crate::cli::{Pick, ProgramInfo, RoomFlags, allow_folders};

const IDLE_S: u16 = 45;

#[derive(Debug, Default, clap::Args, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub(crate) struct GameFlags {
    /// The room's name
    #[arg(long)]
    pub(super) name: Option<String>,
    /// Let a room's leader bring a level of their own
    #[arg(long)]
    #[serde(alias = "allow_levels")]
    pub(super) allow_levels: bool,
    /// Seats, at most 256 [default: 4]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    #[serde(alias = "max_players", deserialize_with = "within::<_, 1, 256>")]
    pub(super) max_players: Option<u16>,
    /// Clients from one address other than loopback [default: 16]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    #[serde(alias = "clients_per_address", deserialize_with = "within::<_, 1, 1024>")]
    pub(super) clients_per_address: Option<u16>,
    /// Make a spectator of a player who does nothing for this long; 0 never does [default: 45]
    #[arg(long, value_name = "S")]
    #[serde(alias = "idle_seconds", deserialize_with = "within::<_, 0, 65_535>")]
    pub(super) idle_seconds: Option<u16>,
    /// What is played
    #[arg(long)]
    pub(super) game: Option<String>,
    /// How it is played
    #[arg(long)]
    pub(super) mode: Option<String>,
    /// A built-in level, or a Tiled or LDtk file, which reloads when it is saved
    #[arg(long, value_name = "NAME|PATH")]
    pub(super) level: Option<String>,
    /// Let maps use the files under this folder, which players then receive; may be repeated
    #[arg(long, value_name = "DIR", value_parser = path_parser())]
    #[serde(alias = "allow_folder", deserialize_with = "one_or_more")]
    pub(super) allow_folder: Option<Vec<PathBuf>>,
    /// Fill up to this many empty seats with computer players
    #[arg(long, value_name = "N")]
    pub(super) computers: Option<u8>,
    /// Set one of the game's options
    #[arg(long, value_name = "NAME=VALUE")]
    #[serde(alias = "options", deserialize_with = "picks")]
    pub(super) option: Vec<Pick>,
    /// How clients are updated: state, lockstep or rollback [default: state]
    #[arg(long)]
    #[serde(deserialize_with = "named")]
    pub(super) sync: Option<SyncMode>,
    /// Updates a second, from 1 to 60 [default: 30]
    #[arg(long, value_name = "HZ", value_parser = clap::value_parser!(u16).range(1..=60))]
    #[serde(alias = "send_rate", deserialize_with = "within::<_, 1, 60>")]
    pub(super) send_rate: Option<u16>,
    /// Tick as soon as every player has sent input, whatever the time
    #[arg(long)]
    #[serde(alias = "step_on_input")]
    pub(super) step_on_input: bool,
    /// Seed for the game's randomness
    #[arg(long, value_name = "K")]
    pub(super) seed: Option<u64>,
}

impl GameFlags {
    pub(super) fn fill_from(&mut self, mut file: Self, config: &mut ConfigFile) {
        config.note_names("game", &file.game);
        config.note_names("mode", &file.mode);
        config.note_names("level", &file.level);
        config.note_names("option", file.option.iter().map(|Pick(name, _)| name));
        for Pick(name, _) in &file.option {
            config.note_word("option", name);
        }
        if let Some(level) = file.level.as_mut().filter(|level| level.contains(['.', '/', '\\'])) {
            *level = config.resolve("level", Path::new(level)).to_string_lossy().into();
        }
        for folder in file.allow_folder.iter_mut().flatten() {
            *folder = config.resolve("allow-folder", folder);
        }
        // A later value for an option wins, so the flags' come last.
        self.option.splice(..0, file.option);
        fill!(self, file: name max_players clients_per_address idle_seconds game mode level computers
            allow_folder sync send_rate seed; allow_levels step_on_input);
    }

    pub(crate) fn settings(&self, program: ProgramInfo) -> Result<(Rules, RoomSettings), Error> {
        allow_folders(self.allow_folder.as_deref().unwrap_or_default())?;
        let played = RoomFlags {
            game: self.game.clone(),
            mode: self.mode.clone(),
            level: self.level.clone(),
            computers: self.computers,
            max_players: self.max_players,
            option: self.option.clone(),
        };
        let (rules, mut room) = played.settings(program.games)?;
        room.name = self.name.clone().unwrap_or_else(|| program.room_name());

        room.clients_per_address =
            self.clients_per_address.map_or(room.clients_per_address, usize::from);
        room.send_rate = self.send_rate.map_or(room.send_rate, u32::from);
        room.sync = self.sync.unwrap_or_default();
        room.step_on_input = self.step_on_input;
        room.seed = self.seed;
        room.allows_levels = self.allow_levels;
        room.idle_s = Some(self.idle_seconds.unwrap_or(IDLE_S).into()).filter(|&idle_s| idle_s > 0);
        Ok((rules, room))
    }
}
