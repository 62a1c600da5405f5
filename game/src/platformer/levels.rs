//! The built-in levels, and reading anyone else's.

use std::io;
use std::path::Path;

use ledgehop_core::{LoadError, Mode};
use ledgehop_level::Import;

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
pub struct Venue {
    /// The mode.
    pub kind: Kind,
    /// The level's name.
    pub level: &'static str,
}

impl Venue {
    /// States refer to them by their places here, so new ones go last.
    pub(super) fn all() -> impl Iterator<Item = Self> {
        let modes =
            [(Kind::Brawl, ARENAS), (Kind::Traps, YARDS), (Kind::Tag, TAGS), (Kind::Race, RACES)];
        modes
            .into_iter()
            .flat_map(|(kind, levels)| levels.iter().map(move |level| Self { kind, level }))
    }

    /// The one that a [`Party`](super::Party) means by `number`.
    pub fn numbered(number: u8) -> Option<Self> {
        Self::all().nth(number.into())
    }
}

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
