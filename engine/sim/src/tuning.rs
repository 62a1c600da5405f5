//! A game's numbers, in a TOML file that can be changed while the game runs.

use std::path::PathBuf;

use serde::de::DeserializeOwned;

use crate::content::{TUNING_PREFIX, split_tuning};
use crate::{Blob, Config, Content, embedded, limits, printable, text};

const QUOTED_CHARS: usize = 60;

/// A TOML file that is built into the program, for [`Game::TUNING`](crate::Game::TUNING).
/// [`tuning_file!`](crate::tuning_file) makes one.
#[derive(Clone, Copy, Debug)]
pub struct TuningFile {
    name: &'static str,
    bytes: &'static [u8],
}

/// Builds a TOML file into the program as a [`TuningFile`]. The path is found as [`include_bytes!`]
/// finds it.
#[macro_export]
macro_rules! tuning_file {
    ($path:literal) => {
        $crate::TuningFile::new($path, include_bytes!($path))
    };
}

impl TuningFile {
    /// A file with this name and content.
    pub const fn new(name: &'static str, bytes: &'static [u8]) -> Self {
        Self { name, bytes }
    }

    /// Where it is on the disk, while the game is in development.
    pub fn path(&self) -> Option<PathBuf> {
        embedded::path_of(self.bytes, self.name)
    }

    fn short_name(&self) -> &str {
        text::short_name(self.name)
    }

    /// Puts the file as it is now in `content`, in place of any that is there.
    pub(crate) fn add_to(&self, content: &mut Content) -> Result<(), String> {
        let path = self.path();
        let read = path.as_ref().map(|path| embedded::read(path, limits::TUNING_BYTES));
        let read = read.transpose().map_err(|error| format!("{}: {error}", self.short_name()))?;
        content.parts.truncate(split_tuning(&content.parts).0.len());
        content
            .parts
            .push(Blob::new([TUNING_PREFIX, read.as_deref().unwrap_or(self.bytes)].concat()));
        content.sources.extend(path);
        Ok(())
    }

    /// Reads the file that `config` has, or if it has none the one that is built in.
    pub(crate) fn parse<T: DeserializeOwned>(&self, config: &Config) -> Result<T, String> {
        let name = self.short_name();
        let bytes = config.tuning_file().unwrap_or(self.bytes);
        if bytes.len() > limits::TUNING_BYTES {
            return Err(format!("{name} is over {} KB", limits::TUNING_BYTES >> 10));
        }
        let text = decode(bytes);
        toml::from_str(&text).map_err(|error| {
            let (number, line) = text::line_at(&text, error.span().map_or(0, |span| span.start));
            let line = text::cut(line, QUOTED_CHARS);
            printable(&format!("{name}, line {number} ({line}): {}", error.message()))
        })
    }
}

/// The text of a tuning file.
pub fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into()
}
