//! Finds what lies at a point of a map, and writes a person's overrides into the side file's text.

use std::path::{Path, PathBuf};

use toml_edit::{Array, DocumentMut, Item, value};

use crate::build::Meanings;
use crate::error::{Error, Result};
use crate::geometry::{Point, div, mul, sub};
use crate::import::{Import, import_from_disk, split_selector};
use crate::meaning::{Meaning, SPELLINGS, SideFile, side_file_text};
use crate::raw::{Object, RawContent, RawMap};
use crate::text::{printable, quoted};
use crate::{TileRef, Words, project};

/// A map whose side file is being edited. It finds what is at a point, and works out the changes.
pub struct Mending {
    /// The map as it plays now, with its reach checked.
    pub import: Import,
    path: PathBuf,
    map: RawMap,
    meanings: Meanings,
}

/// A layer, a tile or an object that can be given a meaning.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MapItem {
    /// What to call it, such as `Layer 'rocks'`.
    pub label: String,
    /// What it is taken for at the place that was asked about, as one of [`Mending::meanings`].
    pub meaning: &'static str,
    table: &'static str,
    key: String,
}

/// A change to a side file.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Override {
    /// Gives an item one of [`Mending::meanings`], or with `None` takes that back.
    Meaning(MapItem, Option<&'static str>),
    /// Starts players at this point of the level, in tiles.
    Spawn([f64; 2]),
    /// Puts the goal at this point of the level, in tiles.
    Goal([f64; 2]),
    /// Sets how many of the map's pixels make a tile.
    Scale(f64),
}

impl Mending {
    /// Opens what [`import`](crate::import()) would.
    ///
    /// # Errors
    /// As for [`import`](crate::import()).
    pub fn open(path: &Path) -> Result<Self, Error> {
        Self::read(path, None)
    }

    /// If there is `new_text`, it is read in place of the side file.
    fn read(path: &Path, new_text: Option<&str>) -> Result<Self> {
        let (mut import, map, meanings) = import_from_disk(path, new_text, Words::ALL)?;
        import.check_reach();
        Ok(Self { import, path: path.into(), map, meanings })
    }

    /// The meanings that a side file can give, such as `solid` and `coin`.
    pub fn meanings() -> impl Iterator<Item = &'static str> {
        SPELLINGS.iter().map(|&(word, _)| word)
    }

    /// Where the map's side file is, or would be.
    pub fn side_file(&self) -> PathBuf {
        SideFile::path_for(&split_selector(&self.path).0)
    }

    /// What lies at a point of the level, in tiles, from the front. Hidden layers count.
    pub fn items_at(&self, point: [f64; 2]) -> Vec<MapItem> {
        let report = &self.import.report;
        let point_px = mul(div(sub(point, report.origin), report.cell), self.map.cell_px);
        let mut items = Vec::new();
        for (index, layer) in self.map.layers.iter().enumerate().rev() {
            for item in self.items_in(index, sub(point_px, layer.style.offset_px)) {
                if !item.key.is_empty() && items.iter().all(|it: &MapItem| it.label != item.label) {
                    items.push(item);
                }
            }
        }
        items
    }

    fn items_in(&self, layer: usize, point_px: Point) -> Vec<MapItem> {
        let meanings = &self.meanings[layer];
        let layer = &self.map.layers[layer];
        let tile_key =
            |tile: TileRef| ("Tile", "tiles", self.map.tiles[tile.index()].address.as_str());
        let (index, mut keys) = match &layer.content {
            RawContent::Grid(grid) => {
                let Some(tile) = grid.tile_at(point_px) else { return Vec::new() };
                (tile.index(), vec![tile_key(tile)])
            }
            RawContent::Objects { objects, .. } => {
                let is_there =
                    |object: &Object| covers(object, point_px, self.map.cell_px[0] / 2.0);
                let Some(index) = objects.iter().rposition(is_there) else { return Vec::new() };
                let Object { id, labels, tile, .. } = &objects[index];
                let own = [("Object", "objects", id.as_str()), ("Every", "names", labels.title())];
                (index, own.into_iter().chain(tile.map(tile_key)).collect())
            }
            RawContent::Image { .. } => return Vec::new(),
        };
        keys.push(("Layer", "layers", layer.style.name()));
        let meaning = meanings.get(&index).unwrap_or(&Meaning::Art).spelling();
        let item = |(noun, table, key): (&str, _, &str)| MapItem {
            label: printable(&format!("{noun} {}", quoted(key))),
            meaning,
            table,
            key: key.into(),
        };
        keys.into_iter().map(item).collect()
    }

    /// The text of the side file with `change` in it, and the map as it would then be. Whatever
    /// else the file says stays, comments included. Nothing is written.
    ///
    /// # Errors
    /// If the side file cannot be read, or the map would not load with the change.
    pub fn with(&self, change: &Override) -> Result<(String, Self), Error> {
        let side_file = self.side_file();
        let mut document = self.read_side_file().map_err(|error| error.in_file(&side_file))?;
        document.entry("version").or_insert(value(1));
        match change {
            Override::Meaning(MapItem { table, key, .. }, meaning) => {
                put(&mut document, table, key, SideFile::is_same_key, meaning.map(value));
            }
            Override::Spawn(point) => self.place(&mut document, "spawn", *point),
            Override::Goal(point) => self.place(&mut document, "goal", *point),
            Override::Scale(tile_px) => set(&mut document["tile_px"], value(*tile_px)),
        }
        let text = document.to_string();
        let mended = Self::read(&self.path, Some(&text))?;
        Ok((text, mended))
    }

    fn read_side_file(&self) -> Result<DocumentMut> {
        let text = side_file_text(project::read(&split_selector(&self.path).0, &self.side_file()))?;
        text.parse().map_err(|error: toml_edit::TomlError| Error::invalid(error.message()))
    }

    /// A project's levels share one side file, so each has its own line in `spawns` or `goals`.
    fn place(&self, document: &mut DocumentMut, key: &str, point: [f64; 2]) {
        let report = &self.import.report;
        let cell = value(Array::from_iter(report.cell_at(point)));
        match &report.selected_level {
            Some(level) => {
                put(document, &format!("{key}s"), level, SideFile::is_same_level, Some(cell))
            }
            None => set(&mut document[key], cell),
        }
    }
}

fn covers(object: &Object, point_px: Point, slack_px: f64) -> bool {
    let corners = object.corners();
    (0..2).all(|axis| {
        let values = corners.iter().map(|corner| corner[axis]);
        let low = values.clone().fold(f64::INFINITY, f64::min);
        let high = values.fold(f64::NEG_INFINITY, f64::max);
        let slack_px = if high - low < slack_px { slack_px } else { 0.0 };
        (low - slack_px..=high + slack_px).contains(&point_px[axis])
    })
}

/// Replaces a value, and keeps the comment that follows the old value.
fn set(slot: &mut Item, mut new: Item) {
    if let Some((old, new)) = slot.as_value().zip(new.as_value_mut()) {
        new.decor_mut().clone_from(old.decor());
    }
    *slot = new;
}

/// Sets or removes `key` in a table, however the file spells it.
fn put(
    document: &mut DocumentMut,
    table: &str,
    key: &str,
    is_same: fn(&str, &str) -> bool,
    new: Option<Item>,
) {
    let table = document.entry(table).or_insert(toml_edit::table());
    let Some(table) = table.as_table_like_mut() else { return };
    let written = table.iter().map(|(written, _)| written).find(|written| is_same(written, key));
    let key = written.unwrap_or(key).to_owned();
    match new {
        Some(new) => set(table.entry(&key).or_insert(Item::None), new),
        None => {
            table.remove(&key);
        }
    }
}
