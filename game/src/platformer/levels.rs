//! The built-in levels, and reading anyone else's.

use std::path::Path;

use ledgehop_core::LoadError;
use ledgehop_level::{Import, Importer, Words};

use super::modes;
use crate::sketch;

fn built_in() -> impl Iterator<Item = &'static str> {
    modes::ALL.iter().flat_map(|spec| spec.listing.levels).copied()
}

/// Reads the built-in level called `name`, or else the file, or else the generated level.
pub(crate) fn import_level(name: &str) -> Result<Import, LoadError> {
    if built_in().any(|level| level == name) {
        let path = format!("levels/{name}.tmx");
        return Ok(
            Importer::new(Words::ALL).import_built_in(path.as_ref(), &ledgehop_assets::file)?
        );
    }
    if !name.contains(['.', '/', '\\']) && !Path::new(name).exists() {
        if let Some(sketch) = sketch::generated(name) {
            return Ok(sketch.import()?);
        }
        let names =
            Vec::from_iter(built_in().collect::<std::collections::BTreeSet<_>>()).join(", ");
        let generated = "a generated level such as course-1, arena-1 or yard-1";
        return Err(format!(
            "there is no level {name:?}; give a file, {generated}, or one of {names}"
        )
        .into());
    }
    Ok(ledgehop_level::import(name.as_ref())?)
}
