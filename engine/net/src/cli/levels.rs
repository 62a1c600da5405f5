//! Which files levels may use, and what a server would make of a level.

use std::path::{Path, PathBuf};

use ledgehop_core::{Config, LoadError, Rules};
use ledgehop_platform::development;
use ledgehop_sim::embedded;

use crate::Error;

/// Lets maps use the files under each folder that `--allow-folder` names.
///
/// # Errors
/// If one is not a folder.
pub fn allow_folders(folders: &[PathBuf]) -> Result<(), Error> {
    let allowed = folders.iter().try_for_each(|folder| ledgehop_level::allow_folder(folder));
    allowed.map_err(|error| Error::Setting(error.to_string()))
}

/// Under `cargo run` and `cargo ledgehop dev`, has the files that are built into the program read from
/// the disk, so that they reload.
pub fn reload_embedded_files() {
    let is_code = |file: &PathBuf| file.extension().is_some_and(|extension| extension == "rs");
    let sources = development::own_sources();
    if !sources.is_empty() {
        embedded::register(sources.into_iter().filter(|file| !is_code(file)));
    }
}

/// What a game makes of a level.
#[derive(Default)]
pub struct GameVerdict {
    /// What its server would log on reading the level.
    pub notes: Vec<String>,
    /// Why it would play no match on the level, in the first mode that has a reason.
    pub objection: Option<String>,
}

impl GameVerdict {
    /// Has the game read the level, and load it in each mode.
    ///
    /// # Errors
    /// If a server would refuse the level. A game that reads no files refuses nothing.
    pub fn of(level: &Path, rules: &Rules) -> Result<Self, LoadError> {
        let Some(Ok(content)) = level.to_str().map(|name| rules.read_level(name)) else {
            return Ok(Self::default());
        };
        let mut objection = None;
        for (place, mode) in rules.modes().iter().enumerate() {
            match rules.load(&Config::new(mode.name, "", content.clone())) {
                Err(error) if place == 0 => return Err(error),
                Ok(game) => objection = game.objection(),
                Err(_) => {}
            }
            if objection.is_some() {
                break;
            }
        }
        Ok(Self { notes: content.notes, objection })
    }
}
