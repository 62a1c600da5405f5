//! Maps made in memory, and short ways to look at a level.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use ledgehop_level::*;

pub(crate) const TILE: i32 = UNITS_PER_TILE;

/// Eight 16-pixel tiles in two rows, each with a white 4 x 2 mark in its top left corner.
pub(crate) const SHEET: &[u8] = include_bytes!("../fixtures/tiles.png");

/// Files in memory, starting with the fixtures.
#[derive(Clone)]
pub(crate) struct Folder(pub(crate) BTreeMap<PathBuf, Vec<u8>>);

impl Folder {
    pub(crate) fn new() -> Self {
        let entries = std::fs::read_dir(fixtures()).unwrap().map(Result::unwrap);
        Self(
            entries
                .map(|file| (file.file_name().into(), std::fs::read(file.path()).unwrap()))
                .collect(),
        )
    }

    pub(crate) fn with(mut self, path: &str, bytes: impl Into<Vec<u8>>) -> Self {
        self.0.insert(path.into(), bytes.into());
        self
    }

    pub(crate) fn without(mut self, path: &str) -> Self {
        self.0.remove(Path::new(path)).unwrap();
        self
    }

    pub(crate) fn text(&self, path: &str) -> String {
        String::from_utf8(self.0[Path::new(path)].clone()).unwrap()
    }

    pub(crate) fn replacing(self, path: &str, from: &str, to: &str) -> Self {
        let text = self.text(path);
        assert!(text.contains(from), "{path} has no {from}");
        self.with(path, text.replace(from, to))
    }

    pub(crate) fn try_import(&self, path: &str) -> Result<Import, Error> {
        self.try_import_with(Words::ALL, path)
    }

    pub(crate) fn try_import_with(&self, words: Words, path: &str) -> Result<Import, Error> {
        let read = |path: &Path| self.0.get(path).cloned().ok_or(io::ErrorKind::NotFound.into());
        Importer::new(words).import_from(Path::new(path), &read)
    }

    /// The level with no words, as a player receives it.
    pub(crate) fn literal(&self, path: &str) -> Level {
        let import = self.try_import_with(Words::NONE, path);
        let level = import.unwrap_or_else(|error| panic!("{error}")).level;
        Level::from_bytes(&level.to_bytes()).inspect(|it| assert_eq!(*it, level)).unwrap()
    }

    pub(crate) fn import(&self, path: &str) -> Import {
        self.try_import(path).unwrap_or_else(|error| panic!("{error}"))
    }

    pub(crate) fn refusal(&self, path: &str) -> Error {
        self.try_import(path).map(|import| import.report).unwrap_err()
    }
}

pub(crate) fn fixtures() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures")
}

/// A map of 16-pixel tiles over [`SHEET`], with `tiles` inside its tileset.
pub(crate) fn tmx([width, height]: [usize; 2], tiles: &str, layers: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="{width}" height="{height}" tilewidth="16" tileheight="16">
        <tileset firstgid="1" name="sheet" tilewidth="16" tileheight="16">
        <image source="tiles.png"/>{tiles}</tileset>{layers}</map>"#
    )
}

/// A tile layer drawn with a digit for each tile number and a dot for none.
pub(crate) fn layer(name: &str, rows: &[&str]) -> String {
    let cells: Vec<_> = rows.concat().replace('.', "0").chars().map(String::from).collect();
    let width = rows[0].len();
    let height = rows.len();
    let cells = cells.join(",");
    format!(
        r#"<layer name="{name}" width="{width}" height="{height}"><data encoding="csv">{cells}</data></layer>"#
    )
}

pub(crate) fn objects(name: &str, objects: &str) -> String {
    format!(r#"<objectgroup name="{name}">{objects}</objectgroup>"#)
}

pub(crate) fn properties(pairs: &[(&str, &str)]) -> String {
    let each =
        pairs.iter().map(|(name, value)| format!(r#"<property name="{name}" value="{value}"/>"#));
    format!("<properties>{}</properties>", each.collect::<String>())
}

pub(crate) fn load(map: &str) -> Import {
    Folder::new().with("map.tmx", map).import("map.tmx")
}

pub(crate) fn with_side_file(map: &str, side_file: &str) -> Import {
    Folder::new().with("map.tmx", map).with("map.tmx.ledgehop.toml", side_file).import("map.tmx")
}

/// A map of twenty tiles by four, with a floor along its bottom and these other `layers`.
pub(crate) fn on_a_floor(tiles: &str, layers: &str) -> String {
    let sky = "....................";
    tmx([20, 4], tiles, &(layer("ground", &[sky, sky, sky, "11111111111111111111"]) + layers))
}

/// An object one tile square that stands in a column of [`on_a_floor`].
pub(crate) fn standing(column: i32, attributes: &str, pairs: &[(&str, &str)]) -> String {
    let (x, properties) = (16 * column, properties(pairs));
    format!(r#"<object {attributes} x="{x}" y="32" width="16" height="16">{properties}</object>"#)
}

/// The column of each entity of a kind.
pub(crate) fn columns(level: &Level, kind: EntityKind) -> Vec<i32> {
    all(level, kind).iter().map(|entity| entity.position[0] / TILE).collect()
}

pub(crate) fn load_literal(map: &str) -> Level {
    Folder::new().with("map.tmx", map).literal("map.tmx")
}

pub(crate) fn renamed(mut level: Level, file: &str) -> Level {
    level.file = file.into();
    level
}

pub(crate) fn refuse(map: impl Into<Vec<u8>>) -> Error {
    Folder::new().with("map.tmx", map).refusal("map.tmx")
}

/// The cells as text: `#` solid, `-` one-way, `^` hazard, `H` ladder, `~` water.
pub(crate) fn cells(level: &Level) -> Vec<String> {
    let symbol = |cell: &Option<Material>| match cell {
        Some(Material::Solid) => '#',
        Some(Material::OneWay) => '-',
        Some(Material::Hazard) => '^',
        Some(Material::Ladder) => 'H',
        Some(Material::Water) => '~',
        _ => '.',
    };
    level.cells.chunks(level.width as usize).map(|row| row.iter().map(symbol).collect()).collect()
}

pub(crate) fn all(level: &Level, kind: EntityKind) -> Vec<&Entity> {
    level.entities.iter().filter(|entity| entity.kind == kind).collect()
}

pub(crate) fn only(level: &Level, kind: EntityKind) -> &Entity {
    let found = all(level, kind);
    assert_eq!(found.len(), 1, "{kind:?} in {:?}", level.entities);
    found[0]
}

pub(crate) fn feet(level: &Level) -> [i32; 2] {
    let spawn = only(level, EntityKind::Spawn);
    [spawn.position[0] + spawn.size[0] / 2, spawn.position[1] + spawn.size[1]]
}

pub(crate) fn sorted(points: &[[i32; 2]]) -> Vec<[i32; 2]> {
    let mut points = points.to_vec();
    points.sort_unstable();
    points
}

pub(crate) fn grid(layer: &Layer) -> &[Option<TileRef>] {
    let LayerContent::Grid { cells, .. } = &layer.content else { panic!("{layer:?}") };
    cells
}

pub(crate) fn sprites(layer: &Layer) -> &[Sprite] {
    let LayerContent::Sprites(sprites) = &layer.content else { panic!("{layer:?}") };
    sprites
}

pub(crate) fn pixel(picture: &RgbaImage, x: u32, y: u32) -> [u8; 4] {
    picture.rgba.as_chunks().0[(y * picture.width + x) as usize]
}

pub(crate) fn png(size: [u32; 2], colour: [u8; 3]) -> Vec<u8> {
    encoded(size, colour, image::ImageFormat::Png)
}

pub(crate) fn encoded(size: [u32; 2], colour: [u8; 3], format: image::ImageFormat) -> Vec<u8> {
    let mut file = io::Cursor::new(Vec::new());
    image::RgbImage::from_pixel(size[0], size[1], colour.into())
        .write_to(&mut file, format)
        .unwrap();
    file.into_inner()
}

pub(crate) fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    io::Write::write_all(&mut packer, bytes).unwrap();
    packer.finish().unwrap()
}

pub(crate) fn base64(bytes: &[u8]) -> String {
    base64::Engine::encode(&base64::engine::general_purpose::STANDARD, bytes)
}

#[track_caller]
pub(crate) fn assert_mentions(notes: &[String], words: &str) {
    assert!(notes.iter().any(|note| note.contains(words)), "no {words:?} in {notes:#?}");
}

#[track_caller]
pub(crate) fn assert_error(error: &Error, kind: ErrorKind, words: &str) {
    assert!(
        error.kind() == kind && error.to_string().contains(words),
        "{:?}: {error}",
        error.kind()
    );
}

/// Which of the four columns of [`SHEET`] a picture is in.
pub(crate) fn column_of(tile: TileRef, level: &Level) -> u32 {
    level.art.tiles[tile.index()].source_px[0] / 16
}
