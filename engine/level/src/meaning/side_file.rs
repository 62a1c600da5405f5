//! `MAP.ledgehop.toml`: overrides that leave the map itself untouched.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};
use std::io::ErrorKind::{InvalidFilename, NotFound};
use std::ops::Range;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml::Spanned;

use super::mark::{Mark, Meaning, Strength};
use crate::error::ErrorKind::{Invalid, Unsupported};
use crate::error::{Error, Result};
use crate::files;
use crate::geometry::Point;
use crate::limits::at_most;
use crate::loader::Loader;
use crate::raw::Labels;
use crate::report::Report;
use crate::text::{self, normalise, printable, quoted};

const VERSION: u32 = 1;
const MAX_BYTES: usize = 256 << 10;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct SideFile {
    #[serde(skip)]
    path: PathBuf,
    /// The offset of each line break in the file.
    #[serde(skip)]
    line_ends: Vec<usize>,
    #[serde(rename = "version")]
    _version: Option<u32>,
    tile_px: Option<Spanned<f64>>,
    spawn: Option<Spanned<Point>>,
    goal: Option<Spanned<Point>>,
    spawns: CellsByLevel,
    goals: CellsByLevel,
    pub(crate) objects: Rules,
    pub(super) layers: Rules,
    names: Rules,
    pub(super) tiles: Rules,
}

type CellsByLevel = BTreeMap<String, Spanned<Point>>;

/// One table of meanings, by their [`key`]s.
#[derive(Default, Deserialize)]
#[serde(from = "BTreeMap<String, Spanned<Meaning>>")]
pub(crate) struct Rules(BTreeMap<String, Rule>);

struct Rule {
    written: String,
    meaning: Spanned<Meaning>,
    used: Cell<bool>,
}

/// Read first, so that a newer file is refused for its version and not for its new keys.
#[derive(Deserialize)]
struct VersionOnly {
    version: Option<Spanned<u32>>,
}

impl SideFile {
    pub(crate) fn path_for(map: &Path) -> PathBuf {
        map.with_added_extension("ledgehop.toml")
    }

    pub(crate) fn is_same_key(a: &str, b: &str) -> bool {
        key(a) == key(b)
    }

    pub(crate) fn is_same_level(a: &str, b: &str) -> bool {
        normalise(a) == normalise(b) && a.ends_with('+') == b.ends_with('+')
    }

    /// The side file of `map`, or an empty one if there is none.
    pub(crate) fn load(map: &Path, loader: &mut Loader) -> Result<Self> {
        let path = Self::path_for(map);
        let parsed = side_file_text(loader.files.read(&path)).and_then(|text| Self::parse(&text));
        let mut side_file = parsed.map_err(|error| error.in_file(&path))?;
        loader.report.side_file =
            printable(&path.file_name().unwrap_or_default().to_string_lossy());
        side_file.path = path;
        side_file.select_level(&mut loader.report);
        Ok(side_file)
    }

    fn parse(text: &str) -> Result<Self> {
        let line_ends: Vec<usize> = text.match_indices('\n').map(|(at, _)| at).collect();
        let error_at = |span: Range<usize>, kind, message: &str| {
            Error::new(kind, message).at_line(line_of(span, &line_ends))
        };
        let describe = |error: toml::de::Error| {
            error_at(error.span().unwrap_or(0..0), Invalid, error.message())
        };
        let VersionOnly { version } = toml::from_str(text).map_err(describe)?;
        if let Some(version) = version.filter(|version| *version.get_ref() != VERSION) {
            let message = format!("this is version {version}; only version {VERSION} can be read");
            return Err(error_at(version.span(), Unsupported, &message));
        }
        let file: Self = toml::from_str(text).map_err(describe)?;
        if let Some(tile_px) = &file.tile_px
            && !(1.0..=4096.0).contains(tile_px.get_ref())
        {
            return Err(error_at(tile_px.span(), Invalid, "'tile_px' should be from 1 to 4096"));
        }
        let single = [("spawn", &file.spawn), ("goal", &file.goal)].into_iter();
        let single = single.filter_map(|(name, cell)| Some((name, cell.as_ref()?)));
        for (name, cell) in single.chain(file.cells_by_level()) {
            if !cell.get_ref().iter().all(|value| value.abs() <= 1e6) {
                let message = format!("{} should be a column and a row of the map", quoted(name));
                return Err(error_at(cell.span(), Invalid, &message));
            }
        }
        Ok(Self { line_ends, ..file })
    }

    fn cells_by_level(&self) -> impl Iterator<Item = (&str, &Spanned<Point>)> {
        self.spawns.iter().chain(&self.goals).map(|(level, cell)| (level.as_str(), cell))
    }

    /// Puts the level's own spawn and goal in place of the project's, and warns of unknown levels.
    fn select_level(&mut self, report: &mut Report) {
        if let Some(level) = report.selected_level.as_ref().or(report.levels.first()) {
            for (cell, table) in [(&mut self.spawn, &self.spawns), (&mut self.goal, &self.goals)] {
                if let Some((_, own)) = table.iter().find(|(it, _)| Self::is_same_level(it, level))
                {
                    *cell = Some(own.clone());
                }
            }
        }
        let known = BTreeSet::from_iter(report.levels.iter().map(|name| normalise(name)));
        for (level, cell) in self.cells_by_level().filter(|(it, _)| !known.contains(&normalise(it)))
        {
            report.warn(format!("{}: the map has no level {}", self.place(cell), quoted(level)));
        }
    }

    /// The file and line of a value.
    fn place<T>(&self, value: &Spanned<T>) -> String {
        format!("{}:{}", self.path.display(), line_of(value.span(), &self.line_ends))
    }

    /// The pixels that count as one tile.
    pub(crate) fn tile_px(&self) -> Option<f64> {
        self.tile_px.clone().map(Spanned::into_inner)
    }

    /// The cell of the map that players start in.
    pub(crate) fn spawn(&self) -> Option<Point> {
        self.spawn.clone().map(Spanned::into_inner)
    }

    /// The cell of the map that the goal stands in.
    pub(crate) fn goal(&self) -> Option<Point> {
        self.goal.clone().map(Spanned::into_inner)
    }

    pub(crate) fn has_rule_for_tile(&self, address: &str) -> bool {
        self.tiles.apply(address).is_some()
    }

    pub(super) fn labels(&self, labels: &Labels) -> Option<Mark> {
        let switched_on =
            labels.properties.iter().filter(|(_, v)| !matches!(&v[..], "false" | "0"));
        let names = [&labels.name, &labels.class].into_iter().chain(&labels.tags);
        names.chain(switched_on.map(|(name, _)| name)).find_map(|name| self.names.apply(name))
    }

    /// A rule that matched nothing is most likely mistyped.
    pub(crate) fn report_unused(&self, report: &mut Report) {
        let tables = [&self.layers, &self.names, &self.tiles, &self.objects];
        for (rules, noun) in tables.into_iter().zip(["layer", "name", "tile", "object"]) {
            for Rule { written, meaning, .. } in rules.0.values().filter(|rule| !rule.used.get()) {
                let place = self.place(meaning);
                report.warn(format!("{place}: the map uses no {noun} {}", quoted(written)));
            }
        }
    }
}

impl From<BTreeMap<String, Spanned<Meaning>>> for Rules {
    fn from(table: BTreeMap<String, Spanned<Meaning>>) -> Self {
        let rules = table.into_iter().map(|(written, meaning)| {
            (key(&written), Rule { written, meaning, used: Cell::new(false) })
        });
        Self(rules.collect())
    }
}

/// The text of a side file, given the result of reading it. A missing file is empty.
pub(crate) fn side_file_text(read: std::io::Result<Vec<u8>>) -> Result<String> {
    let bytes = match read {
        Err(error) if matches!(error.kind(), NotFound | InvalidFilename) => Vec::new(),
        read => read.map_err(|error| files::unreadable("the side file", &error))?,
    };
    at_most(bytes.len(), MAX_BYTES, "bytes in a side file")?;
    Ok(text::trim_end_of_file(&text::decode(&bytes)).into())
}

fn line_of(span: Range<usize>, line_ends: &[usize]) -> u32 {
    1 + line_ends.partition_point(|&end| end < span.start) as u32
}

impl Rules {
    /// The mark that the table gives `name`, whose rule then counts as used.
    pub(crate) fn apply(&self, name: &str) -> Option<Mark> {
        if self.0.is_empty() || name.is_empty() {
            return None;
        }
        let rule = self.0.get(&key(name))?;
        rule.used.set(true);
        Some(Mark::new(*rule.meaning.get_ref(), Strength::Forced))
    }
}

/// A name in the form that rules are matched by. It keeps the colon,
/// or `cave1:2` and `cave:12` would be one tile.
fn key(name: &str) -> String {
    match name.rsplit_once(':').filter(|(_, id)| id.trim().parse::<u32>().is_ok()) {
        Some((tileset, id)) => format!("{}:{}", normalise(tileset), id.trim()),
        None => normalise(name),
    }
}
