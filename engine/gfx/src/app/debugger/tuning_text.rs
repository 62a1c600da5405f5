//! The numbers and switches in a tuning file, and changing one while every other byte stays.

use std::ops::Range;
use std::path::Path;
use std::{fs, io};

use ledgehop_core::limits::TUNING_BYTES;
use ledgehop_platform::files::write_atomically;
use ledgehop_sim::embedded;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Setting {
    Integer(i64),
    Float(f64),
    Switch(bool),
}

impl Setting {
    /// As TOML writes it.
    pub(super) fn text(self) -> String {
        match self {
            Self::Integer(value) => value.to_string(),
            Self::Float(value) => format!("{value:?}"),
            Self::Switch(value) => value.to_string(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Entry {
    /// As in `player.jump_speed`.
    pub(super) path: String,
    pub(super) value: Setting,
    span: Range<usize>,
}

/// The entries of a file in the order that it has them. One that is not sound TOML has none.
pub(super) fn entries(text: &str) -> Vec<Entry> {
    let mut entries = Vec::new();
    for (key, value) in DeTable::parse(text).iter().flat_map(Spanned::get_ref) {
        add(key.get_ref().to_string(), value, &mut entries);
    }
    entries.sort_by_key(|entry| entry.span.start);
    entries
}

fn add(path: String, value: &Spanned<DeValue>, entries: &mut Vec<Entry>) {
    let setting = match value.get_ref() {
        DeValue::Integer(it) => {
            i64::from_str_radix(it.as_str(), it.radix()).ok().map(Setting::Integer)
        }
        DeValue::Float(it) => {
            it.as_str().parse().ok().filter(|it: &f64| it.is_finite()).map(Setting::Float)
        }
        DeValue::Boolean(it) => Some(Setting::Switch(*it)),
        DeValue::Table(fields) => {
            return fields.iter().for_each(|(key, it)| add(format!("{path}.{key}"), it, entries));
        }
        DeValue::Array(items) => {
            return (0..).zip(items).for_each(|(at, it)| add(format!("{path}[{at}]"), it, entries));
        }
        _ => None,
    };
    entries.extend(setting.map(|setting| Entry { path, value: setting, span: value.span() }));
}

/// Sets the entry at `path` in the file as it is on the disk now.
pub(super) fn write(file: &Path, path: &str, value: Setting) -> io::Result<()> {
    let text = String::from_utf8(embedded::read(file, TUNING_BYTES)?);
    let mut text = text.or(Err(io::Error::other("it is not UTF-8 text; save it as UTF-8")))?;
    let entry = entries(&text).into_iter().find(|entry| entry.path == path);
    let entry = entry.ok_or_else(|| io::Error::other(format!("it has no sound `{path}` now")))?;
    text.replace_range(entry.span, &value.text());
    let permissions = fs::metadata(file)?.permissions();
    write_atomically(file, &text)?;
    fs::set_permissions(file, permissions)
}

#[cfg(test)]
mod tests {
    use super::*;

    const FILE: &str = "\u{feff}# Été\r\nlives = 1_000\r\n[player]\r\njump = 13.1 # tiles\r\n\
                        name = \"Ada\"\r\nbox = [0.5, -2]\r\ngrabs = true\r\n";

    #[test]
    fn every_number_and_switch_is_listed_in_the_files_order() {
        let listed = entries(FILE).into_iter().map(|it| format!("{} {}", it.path, it.value.text()));
        let expected = [
            "lives 1000",
            "player.jump 13.1",
            "player.box[0] 0.5",
            "player.box[1] -2",
            "player.grabs true",
        ];
        assert_eq!(Vec::from_iter(listed), expected);
    }

    #[test]
    fn a_change_leaves_every_other_byte_as_it_was_and_a_broken_file_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("tuning.toml");
        fs::write(&file, FILE).unwrap();
        write(&file, "player.jump", Setting::Float(20.0)).unwrap();
        assert_eq!(fs::read_to_string(&file).unwrap(), FILE.replace("13.1", "20.0"));
        for broken in [&b"jump = 1\n[half"[..], b"jump = 1 # \xE9t\xE9"] {
            fs::write(&file, broken).unwrap();
            assert!(write(&file, "jump", Setting::Integer(2)).is_err());
            assert_eq!(fs::read(&file).unwrap(), broken);
        }
    }
}
