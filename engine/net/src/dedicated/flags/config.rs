//! What the groups of flags share as they take values from a config file.

use std::path::{Path, PathBuf};

/// A path as short as `s` is in most sentences, so a shorter one is hidden only at a message's start.
const LONG_PATH: usize = 6;

/// Where a config file is, and what it held. Any value may be a password in the wrong place, so no
/// error may repeat one.
#[derive(Debug, Default)]
pub(crate) struct ConfigFile {
    folder: PathBuf,
    /// Each key, with its value as an error would have it.
    values: Vec<(&'static str, String)>,
}

impl ConfigFile {
    pub(super) fn at(path: &Path) -> Self {
        Self { folder: path.parent().unwrap_or(path).into(), values: Vec::new() }
    }

    /// Notes the values of `key`, which errors would put in quotes.
    pub(super) fn note_names<'a>(
        &mut self,
        key: &'static str,
        names: impl IntoIterator<Item = &'a String>,
    ) {
        self.values.extend(names.into_iter().map(|name| (key, format!("{name:?}"))));
    }

    /// Takes the path under `key` from the file's own folder, and notes it.
    pub(super) fn resolve(&mut self, key: &'static str, path: &Path) -> PathBuf {
        let path = self.folder.join(path);
        self.values.push((key, path.components().as_path().display().to_string()));
        path
    }

    /// Replaces the file's values in an error's message with their keys.
    pub(crate) fn hide_values(&self, message: &mut String) {
        for (key, value) in &self.values {
            if value.starts_with('"') || message.starts_with(value) || value.len() >= LONG_PATH {
                *message = message.replacen(value, &format!("(the config's `{key}`)"), 1);
            }
        }
    }
}

/// Fills in from `$file` the values, and then the switches, that `$flags` left out.
macro_rules! fill {
    ($flags:ident, $file:ident: $($value:ident)*; $($switch:ident)*) => {
        $($flags.$value = $flags.$value.take().or($file.$value);)*
        $($flags.$switch |= $file.$switch;)*
    };
}
pub(super) use fill;
