//! Which folders levels may use, and what a server would make of a level.

use std::path::{Path, PathBuf};

use ledgehop_core::{Config, LoadError, Rules};

use crate::Error;

/// Lets maps use the files under each folder that `--allow-folder` names.
///
/// # Errors
/// If one is not a folder.
pub fn allow_folders(folders: &[PathBuf]) -> Result<(), Error> {
    let allowed = folders.iter().try_for_each(|folder| ledgehop_level::allow_folder(folder));
    allowed.map_err(|error| Error::Setting(error.to_string()))
}

/// Why the game would play no match on this level, in the first mode that has a reason.
///
/// # Errors
/// If a server would refuse the level. A game that reads no files refuses nothing.
pub fn objection_to(level: &Path, rules: &Rules) -> Result<Option<String>, LoadError> {
    let Some(Ok(content)) = level.to_str().map(|name| rules.read_level(name)) else {
        return Ok(None);
    };
    for (place, mode) in rules.modes().iter().enumerate() {
        let loaded = rules.load(&Config::new(mode.name, "", content.clone()));
        match loaded.map(|game| game.objection()) {
            Err(error) if place == 0 => return Err(error),
            Ok(Some(objection)) => return Ok(Some(objection)),
            _ => {}
        }
    }
    Ok(None)
}
