//! What the groups of flags share as they take values from a config file.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::values::with_home;
use crate::Error;
use crate::toml_file::KeyLine;

/// A path as short as `s` is in most sentences, so a shorter one is hidden only at a message's start.
const LONG_PATH: usize = 6;

/// Where a config file is, and what it held. Any value may be a password in the wrong place, so no
/// error may repeat one.
#[derive(Debug, Default)]
pub(crate) struct ConfigFile {
    path: PathBuf,
    pub(super) lines: Vec<KeyLine>,
    /// Each key, with its value as an error would have it.
    values: Vec<(&'static str, String)>,
}

/// A key as its flag is spelt.
fn flag_name(key: &str) -> String {
    if key == "options" { "option".into() } else { key.replace('_', "-") }
}

impl ConfigFile {
    pub(super) fn at(path: &Path) -> Self {
        Self { path: path.into(), ..Self::default() }
    }

    /// Notes the values of `key`, which errors would put in quotes.
    pub(super) fn note_names<'a>(
        &mut self,
        key: &'static str,
        names: impl IntoIterator<Item = &'a String>,
    ) {
        self.values.extend(names.into_iter().map(|name| (key, format!("{name:?}"))));
    }

    /// Notes that an error which has this `word` in it is about `key`.
    pub(super) fn note_word(&mut self, key: &str, word: &str) {
        let line = self.line_of(key).map(|line| KeyLine { name: word.into(), ..line.clone() });
        self.lines.extend(line);
    }

    /// Takes the path under `key` from the file's own folder, and notes it.
    pub(super) fn resolve(&mut self, key: &'static str, path: &Path) -> PathBuf {
        let path = self.path.parent().unwrap_or(&self.path).join(with_home(path.into()));
        self.values.push((key, path.components().as_path().display().to_string()));
        path
    }

    fn line_of(&self, key: &str) -> Option<&KeyLine> {
        self.lines.iter().find(|line| flag_name(&line.key) == key)
    }

    /// Rewrites an error that came up after the file was read. The file's values give way to their keys,
    /// and if the error is about a key that no flag in `args` overrides, it gains that key's line.
    pub(crate) fn explain(&self, message: &mut String, args: &[OsString]) {
        let is_overridden = |line: &&KeyLine| {
            let flag = format!("--{}", flag_name(&line.key));
            args.iter().any(|arg| arg.to_string_lossy().split('=').next() == Some(&flag))
        };
        let words = message.split(|letter: char| !letter.is_alphanumeric() && letter != '-');
        let mentioned = Vec::from_iter(words.filter_map(|word| {
            let is_named = |line: &&KeyLine| {
                flag_name(&line.name).eq_ignore_ascii_case(word.trim_start_matches('-'))
            };
            self.lines.iter().find(is_named).filter(|line| !is_overridden(line))
        }));
        let mut by_value = None;
        for (key, value) in &self.values {
            let can_hide =
                value.starts_with('"') || message.starts_with(value) || value.len() >= LONG_PATH;
            if can_hide && message.contains(value) {
                *message = message.replacen(value, &format!("(the config's `{key}`)"), 1);
                by_value = by_value.or(self.line_of(key));
            }
        }
        let in_table = mentioned.iter().copied().find(|line| line.name != line.key);
        if let Some(KeyLine { key, line, .. }) =
            in_table.or(by_value).or(mentioned.first().copied())
        {
            *message =
                Error::file(&self.path, format!("line {line} ({key}): {message}")).to_string();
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
