//! Versioned TOML files. A person may have typed one, so an error says where it is wrong.

use std::ops::Range;
use std::path::Path;

use ledgehop_platform::files::{read_limited, write_atomically};
use serde::Serialize;
use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

use crate::{Error, limits};

/// In this version a value's fields are the file's other keys. A file with no `version` key has it.
const FLAT_VERSION: i64 = 1;
/// In this version a value's fields are in the table `value`, so one of them may be `version`.
const NESTED_VERSION: i64 = 2;
const QUOTED_CHARS: usize = 60;

/// What an error may repeat of the file.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Quote {
    Line,
    /// Any value may be a password, in the wrong place or under a mistyped key.
    KeyOnly,
}

#[derive(Serialize)]
struct Nested<'a, T> {
    version: i64,
    value: &'a T,
}

pub(crate) fn write_toml<T: Serialize>(path: &Path, value: &T) -> Result<(), Error> {
    let fields = toml::to_string(value).map_err(|error| Error::file(path, error))?;
    let text = if parse_with_version_field(&fields).is_some() {
        let nested = Nested { version: NESTED_VERSION, value };
        toml::to_string(&nested).map_err(|error| Error::file(path, error))?
    } else {
        format!("version = {FLAT_VERSION}\n{fields}")
    };
    write_atomically(path, &text).map_err(|error| Error::file(path, error))
}

/// The fields of a file that is sound TOML, without the file's version.
pub(crate) struct TomlFields<'a>(Spanned<DeTable<'a>>);

impl TomlFields<'_> {
    pub(crate) fn parse<T: DeserializeOwned>(&self) -> Result<T, toml::de::Error> {
        T::deserialize(Deserializer::from(self.0.clone()))
    }
}

/// Reads a file, and has `read` make something of its fields. An error from that gains its line.
pub(crate) fn read_toml<T>(
    path: &Path,
    quote: Quote,
    read: impl FnOnce(&TomlFields) -> Result<T, toml::de::Error>,
) -> Result<T, Error> {
    let bytes =
        read_limited(path, limits::STORED_BYTES).map_err(|error| Error::file(path, error))?;
    let (text, _, is_lossy) = encoding_rs::UTF_8.decode(&bytes);
    // A stray last byte loses nothing.
    let text = text.trim_end_matches(char::REPLACEMENT_CHARACTER);
    if is_lossy && text.contains(char::REPLACEMENT_CHARACTER) {
        return Err(Error::file(path, "it is not UTF-8 text; save it as UTF-8"));
    }
    let at_line = |span: Option<Range<usize>>, key: Option<&str>, why: &str| {
        let (number, line) = ledgehop_sim::text::line_at(text, span.map_or(0, |span| span.start));
        let (shown, why) = match quote {
            Quote::Line => (Some(line), why),
            Quote::KeyOnly => (key, without_value(why)),
        };
        let shown = shown.map(|it| format!(" ({})", ledgehop_sim::text::cut(it, QUOTED_CHARS)));
        Error::file(path, format!("line {number}{}: {why}", shown.unwrap_or_default()))
    };
    let repaired;
    let table = match DeTable::parse(text) {
        Ok(file) => {
            fields_of(file).map_err(|(span, why)| at_line(Some(span), Some("version"), &why))
        }
        // Releases have stored a value's own `version` field right after the file's `version` key.
        Err(error) => {
            repaired = with_header_blanked(text);
            let fields = repaired.as_deref().and_then(parse_with_version_field);
            fields.ok_or_else(|| at_line(error.span(), None, error.message()))
        }
    }?;
    let keys = table.get_ref().keys().map(|key| (key.span().start, key.get_ref().to_string()));
    let keys = Vec::from_iter(keys);
    read(&TomlFields(table)).map_err(|error| {
        let start = error.span().map_or(0, |span| span.start);
        let key = keys.iter().filter(|(at, _)| *at <= start).max();
        at_line(error.span(), key.map(|(_, key)| key.as_str()), error.message())
    })
}

/// `text` with spaces in place of its opening `version = 1`, so that errors keep their positions.
fn with_header_blanked(text: &str) -> Option<String> {
    let header = format!("version = {FLAT_VERSION}");
    Some(" ".repeat(header.len()) + text.strip_prefix(&header)?)
}

/// The table that `text` holds, if it is sound and has a key called `version`.
fn parse_with_version_field(text: &str) -> Option<Spanned<DeTable<'_>>> {
    DeTable::parse(text).ok().filter(|table| table.get_ref().contains_key("version"))
}

/// The stored value's fields, or where and why the file's version is refused.
fn fields_of(mut file: Spanned<DeTable>) -> Result<Spanned<DeTable>, (Range<usize>, String)> {
    let Some(version) = file.get_mut().remove("version") else { return Ok(file) };
    let Some(number) = version.get_ref().as_integer() else {
        let why = format!("a number is wanted, with no quotes: `version = {FLAT_VERSION}`");
        return Err((version.span(), why));
    };
    let only_value = file.get_ref().get("value").filter(|_| file.get_ref().len() == 1);
    match (number.as_str().parse(), only_value.map(Spanned::get_ref)) {
        (Ok(FLAT_VERSION), _) => Ok(file),
        (Ok(NESTED_VERSION), Some(DeValue::Table(fields))) => {
            Ok(Spanned::new(file.span(), fields.clone()))
        }
        _ => Err((
            version.span(),
            format!(
                "this program reads `version = {FLAT_VERSION}`; a later one may have written this"
            ),
        )),
    }
}

/// Serde says what it found, and then what it expected.
fn without_value(why: &str) -> &str {
    let repeats = ["invalid ", "unknown variant"].iter().any(|start| why.starts_with(start));
    why.rfind(", expected ").filter(|_| repeats).map_or(why, |at| &why[at + 2..])
}

/// 32 bytes, written as 64 hexadecimal digits.
#[derive(serde::Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct HexDigest(pub(crate) ledgehop_core::Digest);

impl TryFrom<String> for HexDigest {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse().map(Self)
    }
}
