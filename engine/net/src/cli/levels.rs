//! What a server would make of a level.

use std::path::Path;

use ledgehop_core::{Config, LoadError, Rules};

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
