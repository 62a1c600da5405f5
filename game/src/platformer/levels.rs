//! The built-in levels, and reading anyone else's.

use std::io;
use std::path::Path;

use ledgehop_core::{LoadError, Mode};
use ledgehop_level::Import;

pub(super) const MODES: &[Mode] = &[
    Mode::free("free", &["meadow", "arena", "orchard", "downs", "ferry", "belfry"]),
    Mode::matches("race", &["downs", "ferry", "belfry"]),
    Mode::matches("tag", &["orchard", "geode", "ramparts"]),
    Mode::matches("coop", &["gates", "quarry", "shoulders"]),
];

/// Reads the built-in level called `name`, or else the file.
pub(crate) fn import_level(name: &str) -> Result<Import, LoadError> {
    let built_in = || MODES.iter().flat_map(|mode| mode.levels).copied();
    if built_in().any(|level| level == name) {
        let read = |path: &Path| {
            ledgehop_assets::file(path).map(<[u8]>::to_vec).ok_or(io::ErrorKind::NotFound.into())
        };
        let mut import = ledgehop_level::import_from(format!("levels/{name}.tmx").as_ref(), &read)?;
        import.files.clear();
        return Ok(import);
    }
    if !name.contains(['.', '/', '\\']) && !Path::new(name).exists() {
        let names =
            Vec::from_iter(built_in().collect::<std::collections::BTreeSet<_>>()).join(", ");
        return Err(format!("there is no level {name:?}; give a file, or one of {names}").into());
    }
    Ok(ledgehop_level::import(name.as_ref())?)
}
