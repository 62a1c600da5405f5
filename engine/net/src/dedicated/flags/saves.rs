//! The flags for where a server keeps saves.

use std::path::{Path, PathBuf};

use ledgehop_core::{RoomSettings, Rules};
use serde::Deserialize;

use super::config::{ConfigFile, fill};
use super::values::{path_parser, within};
use crate::saves::open_host_id;
use crate::{Error, ServerSettings};

#[derive(Debug, Default, clap::Args, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub(crate) struct SaveFlags {
    /// The folder for saved progress [default: saves in the --state folder, but none with --seed or --step-on-input]
    #[arg(long, value_name = "DIR", value_parser = path_parser())]
    #[serde(deserialize_with = "folder_name")]
    saves: Option<PathBuf>,
    /// Load and save no progress
    #[arg(long, conflicts_with = "saves")]
    #[serde(alias = "no_saves")]
    no_saves: bool,
    /// Make no new save once the folder has this many [default: 10000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    #[serde(alias = "max_saves", deserialize_with = "within::<_, 1, 65_535>")]
    max_saves: Option<u16>,
}

/// An empty name may be meant to turn saves off, and would put them beside the config file.
fn folder_name<'de, D: serde::Deserializer<'de>>(reader: D) -> Result<Option<PathBuf>, D::Error> {
    let path = Some(PathBuf::deserialize(reader)?).filter(|path| !path.as_os_str().is_empty());
    path.map(Some)
        .ok_or_else(|| serde::de::Error::custom("name a folder, or set `no-saves = true`"))
}

impl SaveFlags {
    pub(super) fn fill_from(&mut self, mut file: Self, config: &mut ConfigFile) {
        file.saves = file.saves.map(|path| config.resolve("saves", &path));
        // Flags override the file, so `--saves` turns on what the file turns off.
        file.no_saves &= self.saves.is_none();
        fill!(self, file: saves max_saves; no_saves);
    }

    /// A run that is meant to repeat has no folder unless one is named, since each run would start
    /// from what the last one saved.
    fn folder(&self, state: Option<&Path>, room: &RoomSettings) -> Option<PathBuf> {
        let usual = || state.filter(|_| !room.is_repeatable()).map(|state| state.join("saves"));
        self.saves.clone().or_else(usual).filter(|_| !self.no_saves)
    }

    /// Fails if the operator has named a folder for one of `games` that cannot be used.
    pub(crate) fn apply_to(
        &self,
        settings: &mut ServerSettings,
        state: Option<&Path>,
        games: &[Rules],
    ) -> Result<(), Error> {
        settings.saves = self.folder(state, &settings.room);
        settings.max_saves = self.max_saves.map_or(settings.max_saves, usize::from);
        let is_needed = self.saves.is_some() && games.iter().any(|rules| rules.saves.any());
        settings.saves.as_deref().filter(|_| is_needed).map(open_host_id).transpose().map(drop)
    }
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::super::ServerFlags;
    use super::*;

    fn folder(flags: &[&str], config: &str) -> Option<PathBuf> {
        let root = tempfile::tempdir().unwrap();
        let mut flags = ServerFlags::try_parse_from([&["server"], flags].concat()).unwrap();
        flags.config = Some(root.path().join("server.toml"));
        std::fs::write(root.path().join("server.toml"), config).unwrap();
        flags.fill_from_config().unwrap();
        let mut room = RoomSettings::default();
        (room.seed, room.step_on_input) = (flags.play.seed, flags.play.step_on_input);
        let folder = flags.saves.folder(flags.operation.state.as_deref(), &room)?;
        Some(folder.strip_prefix(root.path()).unwrap_or(&folder).into())
    }

    #[test]
    fn an_empty_name_for_the_folder_is_refused() {
        let error = toml::from_str::<SaveFlags>("saves = \"\"").unwrap_err();
        assert_eq!(error.message(), "name a folder, or set `no-saves = true`");
    }

    #[test]
    fn saves_go_in_the_state_folder_unless_the_run_must_repeat_or_flags_say_otherwise() {
        let usual = "state = \"den\"\n";
        assert_eq!(folder(&[], usual), Some("den/saves".into()));
        for flags in [&["--seed", "1"][..], &["--step-on-input"], &["--no-saves"]] {
            assert_eq!(folder(flags, usual), None, "{flags:?}");
        }
        assert_eq!(folder(&["--seed", "1"], "saves = \"kept\""), Some("kept".into()));
        assert_eq!(folder(&["--no-saves"], "saves = \"kept\""), None);
        assert_eq!(folder(&[], "state = \"den\"\nno-saves = true"), None);
        assert_eq!(folder(&["--saves", "mine"], "no-saves = true"), Some("mine".into()));
    }
}
