//! The built-in levels, and reading anyone else's.

use std::io;
use std::path::Path;

use ledgehop_core::{LoadError, Mode};
use ledgehop_level::Import;
use serde::{Deserialize, Serialize};

use super::kind::Kind;
use crate::sketch::Workshop;

const RACES: &[&str] = &["downs", "ferry", "belfry"];
const TAGS: &[&str] = &["orchard", "geode", "ramparts"];
const ARENAS: &[&str] = &["stump", "fangs", "turrets", "rafts", "geysers", "pistons"];
const YARDS: &[&str] = &["brook", "chasm", "spire"];

pub(super) const PARTY: &str = "party";
pub(super) const MODES: &[Mode] = &[
    Mode::free("free", &["meadow", "arena", "orchard", "downs", "ferry", "belfry"]),
    Mode::matches("race", RACES).touring().counting_in(),
    Mode::matches("tag", TAGS).counting_in(),
    Mode::matches("coop", &["gates", "quarry", "shoulders"]).counting_in(),
    Mode::matches("brawl", ARENAS).touring().counting_in(),
    Mode::matches("traps", YARDS).counting_in(),
    Mode::matches(PARTY, &["arena"]).counting_in(),
    Mode::free(Workshop::MODE, &[]),
];

/// A mode and a level that a party can play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Minigame<'a> {
    /// The mode.
    pub kind: Kind,
    /// The level's name. If it is not built in, it may hold any text.
    pub level: &'a str,
    /// False for the level that the party was opened on, if that is someone's own.
    pub is_built_in: bool,
}

impl Minigame<'static> {
    /// States refer to them by their places here, so new ones go last.
    pub(super) fn built_in() -> impl Iterator<Item = Self> {
        let modes =
            [(Kind::Brawl, ARENAS), (Kind::Traps, YARDS), (Kind::Tag, TAGS), (Kind::Race, RACES)];
        modes.into_iter().flat_map(|(kind, levels)| {
            levels.iter().map(move |level| Self { kind, level, is_built_in: true })
        })
    }
}

/// Someone's own level, which the parties that are opened on it play among the built-in ones.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct CustomLevel {
    pub(super) name: String,
    pub(super) kind: Kind,
}

impl CustomLevel {
    /// Its number among the venues.
    pub(super) const NUMBER: u8 = u8::MAX;

    pub(super) fn minigame(&self) -> Minigame<'_> {
        Minigame { kind: self.kind, level: &self.name, is_built_in: false }
    }
}

fn built_in() -> impl Iterator<Item = &'static str> {
    MODES.iter().flat_map(|mode| mode.levels).copied()
}

pub(super) fn is_built_in(name: &str) -> bool {
    built_in().any(|level| level == name)
}

/// Reads the built-in level called `name`, or else the file.
pub(crate) fn import_level(name: &str) -> Result<Import, LoadError> {
    if is_built_in(name) {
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
