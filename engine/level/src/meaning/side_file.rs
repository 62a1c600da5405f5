//! `MAP.ledgehop.toml`: overrides that leave the map itself untouched.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};
use std::io::ErrorKind::{InvalidFilename, NotFound};
use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml::Spanned;

use super::mark::{Mark, Meaning, SPELLINGS, Strength};
use crate::error::{Error, ErrorKind, Result};
use crate::files::{self, Files};
use crate::geometry::Point;
use crate::limits::at_most;
use crate::raw::Labels;
use crate::report::Report;
use crate::text::{self, normalise, quoted};

const VERSION: u32 = 1;
const MAX_BYTES: usize = 256 << 10;

#[derive(Default)]
pub(crate) struct SideFile {
    path: PathBuf,
    /// Pixels that count as one tile.
    pub(crate) tile_px: Option<f64>,
    /// Where feet go, in the map's own cells.
    pub(crate) spawn: Option<Point>,
    /// The same for the goal.
    pub(crate) goal: Option<Point>,
    spawns: Vec<LevelCell>,
    goals: Vec<LevelCell>,
    objects: Rules,
    layers: Rules,
    names: Rules,
    tiles: Rules,
}

type Rules = BTreeMap<String, Rule>;

struct Rule {
    written: String,
    line: u32,
    meaning: Meaning,
    used: Cell<bool>,
}

/// A cell in one level of a project.
struct LevelCell {
    level: String,
    line: u32,
    cell: Point,
}

type Table = BTreeMap<String, Spanned<String>>;
type Cells = BTreeMap<String, Spanned<Point>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SideFileToml {
    #[serde(rename = "version")]
    _version: Option<u32>,
    tile_px: Option<Spanned<f64>>,
    spawn: Option<Spanned<Point>>,
    goal: Option<Spanned<Point>>,
    #[serde(default)]
    spawns: Cells,
    #[serde(default)]
    goals: Cells,
    #[serde(default)]
    objects: Table,
    #[serde(default)]
    layers: Table,
    #[serde(default)]
    names: Table,
    #[serde(default)]
    tiles: Table,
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
    pub(crate) fn load(map: &Path, files: &mut Files) -> Result<Self> {
        let path = Self::path_for(map);
        let parsed = match files.read(&path) {
            Ok(bytes) => at_most(bytes.len(), MAX_BYTES, "bytes in a side file")
                .and_then(|()| Self::parse(text::trim_end_of_file(&text::decode(&bytes)))),
            Err(error) if matches!(error.kind(), NotFound | InvalidFilename) => Ok(Self::default()),
            Err(error) => Err(files::unreadable("the side file", &error)),
        };
        Ok(Self { path: path.clone(), ..parsed.map_err(|error| error.in_file(&path))? })
    }

    fn parse(text: &str) -> Result<Self> {
        let line_ends: Vec<usize> = text.match_indices('\n').map(|(at, _)| at).collect();
        let line = |offset: usize| 1 + line_ends.partition_point(|&end| end < offset) as u32;
        let describe = |error: toml::de::Error| {
            Error::invalid(error.message()).at_line(line(error.span().map_or(0, |span| span.start)))
        };
        let VersionOnly { version } = toml::from_str(text).map_err(describe)?;
        if let Some(version) = version.filter(|version| *version.get_ref() != VERSION) {
            let message = format!("this is version {version}; only version {VERSION} can be read");
            let error = Error::new(ErrorKind::Unsupported, message);
            return Err(error.at_line(line(version.span().start)));
        }
        let written: SideFileToml = toml::from_str(text).map_err(describe)?;
        if let Some(tile_px) = &written.tile_px
            && !(1.0..=4096.0).contains(tile_px.get_ref())
        {
            let error = Error::invalid("'tile_px' should be from 1 to 4096");
            return Err(error.at_line(line(tile_px.span().start)));
        }
        let checked = |name: &str, cell: Spanned<Point>| {
            if cell.get_ref().iter().all(|value| value.abs() <= 1e6) {
                return Ok(cell.into_inner());
            }
            let message = format!("{} should be a column and a row of the map", quoted(name));
            Err(Error::invalid(message).at_line(line(cell.span().start)))
        };
        let places = |cells: Cells| -> Result<Vec<LevelCell>> {
            let places = cells.into_iter().map(|(level, cell)| {
                let line = line(cell.span().start);
                let cell = checked(&level, cell)?;
                Ok(LevelCell { level, line, cell })
            });
            places.collect()
        };
        let rules = |table: Table| -> Result<Rules> {
            let rules = table.into_iter().map(|(written, value)| {
                let line = line(value.span().start);
                let meaning =
                    parse_meaning(value.get_ref()).map_err(|error| error.at_line(line))?;
                Ok((key(&written), Rule { written, line, meaning, used: Cell::new(false) }))
            });
            rules.collect()
        };
        Ok(Self {
            path: PathBuf::new(),
            tile_px: written.tile_px.map(Spanned::into_inner),
            spawn: written.spawn.map(|cell| checked("spawn", cell)).transpose()?,
            goal: written.goal.map(|cell| checked("goal", cell)).transpose()?,
            spawns: places(written.spawns)?,
            goals: places(written.goals)?,
            objects: rules(written.objects)?,
            layers: rules(written.layers)?,
            names: rules(written.names)?,
            tiles: rules(written.tiles)?,
        })
    }

    /// Puts the level's own spawn and goal in place of the project's, and warns of unknown levels.
    pub(crate) fn select_level(&mut self, report: &mut Report) {
        if let Some(level) = report.selected_level.as_ref().or(report.levels.first()) {
            let cell_in = |places: &[LevelCell]| {
                places.iter().find(|it| Self::is_same_level(&it.level, level)).map(|it| it.cell)
            };
            self.spawn = cell_in(&self.spawns).or(self.spawn);
            self.goal = cell_in(&self.goals).or(self.goal);
        }
        let known = BTreeSet::from_iter(report.levels.iter().map(|name| normalise(name)));
        for LevelCell { level, line, .. } in self.spawns.iter().chain(&self.goals) {
            if !known.contains(&normalise(level)) {
                let file = self.path.display();
                report.warn(format!("{file}:{line}: the map has no level {}", quoted(level)));
            }
        }
    }

    /// Its file name, whether or not it exists.
    pub(crate) fn file_name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub(super) fn layer(&self, name: &str) -> Option<Mark> {
        apply(&self.layers, name)
    }

    pub(crate) fn object(&self, id: &str) -> Option<Mark> {
        apply(&self.objects, id)
    }

    pub(super) fn tile(&self, address: &str) -> Option<Mark> {
        apply(&self.tiles, address)
    }

    pub(super) fn labels(&self, labels: &Labels) -> Option<Mark> {
        let switched_on =
            labels.properties.iter().filter(|(_, v)| !matches!(&v[..], "false" | "0"));
        let names = [&labels.name, &labels.class].into_iter().chain(&labels.tags);
        names.chain(switched_on.map(|(name, _)| name)).find_map(|name| apply(&self.names, name))
    }

    /// A rule that matched nothing is most likely mistyped.
    pub(crate) fn report_unused(&self, report: &mut Report) {
        let tables = [&self.layers, &self.names, &self.tiles, &self.objects];
        for (rules, noun) in tables.into_iter().zip(["layer", "name", "tile", "object"]) {
            for rule in rules.values().filter(|rule| !rule.used.get()) {
                let file = self.path.display();
                let line = rule.line;
                let name = quoted(&rule.written);
                report.warn(format!("{file}:{line}: the map uses no {noun} {name}"));
            }
        }
    }
}

fn apply(rules: &Rules, name: &str) -> Option<Mark> {
    if rules.is_empty() || name.is_empty() {
        return None;
    }
    let rule = rules.get(&key(name))?;
    rule.used.set(true);
    Some(Mark::new(rule.meaning, Strength::Forced))
}

/// Keeps the colon, or `cave1:2` and `cave:12` would be one tile.
fn key(name: &str) -> String {
    match name.rsplit_once(':').filter(|(_, id)| id.trim().parse::<u32>().is_ok()) {
        Some((tileset, id)) => format!("{}:{}", normalise(tileset), id.trim()),
        None => normalise(name),
    }
}

fn parse_meaning(word: &str) -> Result<Meaning> {
    let found = SPELLINGS.iter().find(|(spelling, _)| normalise(spelling) == normalise(word));
    found.map(|&(_, meaning)| meaning).ok_or_else(|| {
        let known: Vec<_> = SPELLINGS.iter().map(|&(spelling, _)| spelling).collect();
        Error::invalid(format!(
            "{} is not a meaning; use one of {}",
            quoted(word),
            known.join(", ")
        ))
    })
}
