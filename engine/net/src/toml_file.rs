//! Versioned TOML files. A person may have typed one, so an error says where it is wrong.

use std::ops::Range;
use std::path::Path;

use ledgehop_platform::files::{read_limited, write_atomically};
use serde::Serialize;
use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeArray, DeTable, DeValue, Deserializer};

use crate::{Error, limits};

/// In this version a value's fields are the file's other keys. A file with no `version` key has it.
const FLAT_VERSION: i64 = 1;
/// In this version a value's fields are in the table `value`, so one of them may be `version`.
const NESTED_VERSION: i64 = 2;
const QUOTED_CHARS: usize = 60;
/// Finding a key's line reads the file up to it, so only this many of one table's are looked for.
const MOST_LISTED_KEYS: usize = 64;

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

/// What is wrong with a file's fields, and where.
pub(crate) struct Mistake {
    span: Option<Range<usize>>,
    why: String,
}

/// The fields of a file that is sound TOML, without the file's version.
pub(crate) struct TomlFields<'a> {
    text: &'a str,
    table: Spanned<DeTable<'a>>,
}

impl TomlFields<'_> {
    pub(crate) fn parse<T: DeserializeOwned>(&self) -> Result<T, Mistake> {
        let read = |table| T::deserialize(Deserializer::from(table));
        read(self.table.clone()).map_err(|error| {
            let fails = |table| read(table).is_err_and(|other| other.message() == error.message());
            let item = error.span().and_then(|span| first_wrong_item(&self.table, &span, fails));
            Mistake { span: item.or(error.span()), why: error.message().into() }
        })
    }

    /// Each key and its line. A key in a table comes with the table's own.
    pub(crate) fn lines(&self) -> Vec<KeyLine> {
        let line_of = |key: &Spanned<_>| ledgehop_sim::text::line_at(self.text, key.span().start).0;
        let mut lines = Vec::new();
        for (key, value) in self.table.get_ref() {
            let inner = value.get_ref().as_table().into_iter().flat_map(DeTable::keys);
            lines.extend([key].into_iter().chain(inner).take(MOST_LISTED_KEYS).map(|name| {
                KeyLine {
                    key: key.get_ref().to_string(),
                    name: name.get_ref().to_string(),
                    line: line_of(name),
                }
            }));
        }
        lines
    }
}

#[derive(Clone, Debug)]
pub(crate) struct KeyLine {
    /// The key at the top of the file.
    pub(crate) key: String,
    /// That key again, or one in its table.
    pub(crate) name: String,
    pub(crate) line: usize,
}

/// Serde blames a whole list for an item that it has read and cannot convert. This finds the item, by
/// cutting short the list at `span` until the file no longer `fails`.
fn first_wrong_item<'a>(
    file: &Spanned<DeTable<'a>>,
    span: &Range<usize>,
    fails: impl Fn(Spanned<DeTable<'a>>) -> bool,
) -> Option<Range<usize>> {
    let items = list_at(file.clone().get_mut(), span)?.clone();
    let passes_with = |count: &usize| {
        let mut shorter = file.clone();
        if let Some(list) = list_at(shorter.get_mut(), span) {
            *list = items.iter().take(*count).cloned().collect();
        }
        !fails(shorter)
    };
    let least_failing = Vec::from_iter(0..=items.len()).partition_point(passes_with);
    items.get(least_failing.checked_sub(1)?).map(Spanned::span)
}

fn list_at<'t, 'a>(table: &'t mut DeTable<'a>, span: &Range<usize>) -> Option<&'t mut DeArray<'a>> {
    table.iter_mut().find_map(|(_, value)| match (value.span() == *span, value.get_mut()) {
        (true, DeValue::Array(list)) => Some(list),
        (_, DeValue::Table(inner)) => list_at(inner, span),
        _ => None,
    })
}

/// Reads a file, and has `read` make something of its fields. An error from that gains its line.
pub(crate) fn read_toml<T>(
    path: &Path,
    quote: Quote,
    read: impl FnOnce(&TomlFields) -> Result<T, Mistake>,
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
    read(&TomlFields { text, table }).map_err(|Mistake { span, why }| {
        let start = span.as_ref().map_or(0, |span| span.start);
        let key = keys.iter().filter(|(at, _)| *at <= start).max();
        at_line(span, key.map(|(_, key)| key.as_str()), &why)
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

impl Serialize for HexDigest {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl TryFrom<String> for HexDigest {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse().map(Self)
    }
}
