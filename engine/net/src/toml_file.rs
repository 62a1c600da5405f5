//! Reading a TOML file that someone may have typed, and saying where it is wrong.

use std::ops::Range;
use std::path::Path;

use serde::de::DeserializeOwned;
use toml::de::{DeTable, Deserializer};

use crate::{Error, limits};
use ledgehop_platform::files::read_limited;

/// The version of every TOML file so far. One with no `version` key counts as this.
pub(crate) const VERSION: i64 = 1;
const QUOTED_CHARS: usize = 60;

/// What an error may repeat of the file.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Quote {
    Line,
    /// Any value may be a password, in the wrong place or under a mistyped key.
    KeyOnly,
}

pub(crate) fn read_toml<T: DeserializeOwned>(path: &Path, quote: Quote) -> Result<T, Error> {
    let bytes =
        read_limited(path, limits::STORED_BYTES).map_err(|error| Error::file(path, error))?;
    let (text, _, is_lossy) = encoding_rs::UTF_8.decode(&bytes);
    // A stray last byte loses nothing.
    let text = text.trim_end_matches(char::REPLACEMENT_CHARACTER);
    if is_lossy && text.contains(char::REPLACEMENT_CHARACTER) {
        return Err(Error::file(path, "it is not UTF-8 text; save it as UTF-8"));
    }
    let at_line = |span: Option<Range<usize>>, key: Option<&str>, why: &str| {
        let before = &text.as_bytes()[..span.map_or(0, |span| span.start).min(text.len())];
        let number = before.iter().filter(|&&byte| byte == b'\n').count();
        let line = text.lines().nth(number).unwrap_or_default().trim();
        let (shown, why) = match quote {
            Quote::Line => (Some(line), why),
            Quote::KeyOnly => (key, without_value(why)),
        };
        let shown = shown.map(|it| format!(" ({})", ledgehop_sim::text::cut(it, QUOTED_CHARS)));
        Error::file(path, format!("line {}{}: {why}", number + 1, shown.unwrap_or_default()))
    };
    let mut table =
        DeTable::parse(text).map_err(|error| at_line(error.span(), None, error.message()))?;
    if let Some(version) = table.get_mut().remove("version")
        && let Err(why) = check_version(version.get_ref().as_integer().map(|it| it.as_str()))
    {
        return Err(at_line(Some(version.span()), Some("version"), &why));
    }
    let keys = table.get_ref().keys().map(|key| (key.span().start, key.get_ref().to_string()));
    let keys = Vec::from_iter(keys);
    T::deserialize(Deserializer::from(table)).map_err(|error| {
        let start = error.span().map_or(0, |span| span.start);
        let key = keys.iter().filter(|(at, _)| *at <= start).max();
        at_line(error.span(), key.map(|(_, key)| key.as_str()), error.message())
    })
}

fn check_version(number: Option<&str>) -> Result<(), String> {
    match number {
        Some(number) if number.parse() == Ok(VERSION) => Ok(()),
        Some(_) => Err(format!(
            "this program reads `version = {VERSION}`; a later one may have written this"
        )),
        None => Err(format!("a number is wanted, with no quotes: `version = {VERSION}`")),
    }
}

/// Serde says what it found, and then what it expected.
fn without_value(why: &str) -> &str {
    let repeats = ["invalid ", "unknown variant"].iter().any(|start| why.starts_with(start));
    why.rfind(", expected ").filter(|_| repeats).map_or(why, |at| &why[at + 2..])
}
