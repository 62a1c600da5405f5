//! The built-in levels, and reading anyone else's.

use std::io;
use std::path::Path;

use ledgehop_core::LoadError;
use ledgehop_level::Import;

use super::modes;

fn built_in() -> impl Iterator<Item = &'static str> {
    modes::ALL.iter().flat_map(|spec| spec.listing.levels).copied()
}

/// Reads the built-in level called `name`, or else the file.
pub(crate) fn import_level(name: &str) -> Result<Import, LoadError> {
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
