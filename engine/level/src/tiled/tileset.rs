//! One tileset: a sheet cut into tiles, or a collection of images.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use super::image::ImageSource;
use super::terrains::Terrains;
use super::{labels, objects};
use crate::error::Result;
use crate::geometry::{Point, div};
use crate::images::Image;
use crate::limits::{MAX_FRAME_MS, MAX_FRAMES, at_most};
use crate::loader::Loader;
use crate::raw::{Collider, Labels, Object, RawTile};
use crate::text::quoted;
use crate::tree::Node;

pub(super) struct Tileset {
    /// The file that holds it, from which its images are found.
    path: PathBuf,
    labels: Labels,
    sheet: Option<ImageSource>,
    tile_px: [u32; 2],
    margin_px: u32,
    spacing_px: u32,
    columns: Option<u32>,
    offset_px: Point,
    pivot: Point,
    fits_grid: bool,
    keeps_aspect: bool,
    details: HashMap<u32, TileDetails>,
    terrains: Terrains,
}

/// What a tileset says about one tile.
#[derive(Default)]
struct TileDetails {
    labels: Labels,
    image: Option<ImageSource>,
    crop_px: [Option<u32>; 4],
    frames: Vec<(u32, u32)>,
    shapes: Vec<Object>,
    /// How often auto-tiling picks it, if that is not 1.
    probability: Option<f64>,
}

impl Tileset {
    /// Reads a file that should hold only a tileset.
    pub(super) fn read_file(root: &Node, path: &Path, loader: &mut Loader) -> Result<Self> {
        let is_tileset = matches!(&*root.key, "" | "tileset")
            && ["source", "layers", "object"].iter().all(|key| root.get(key).is_none());
        if !is_tileset {
            return Err(root.error("this should be a tileset, but is not"));
        }
        Self::read(root, path, loader)
    }

    pub(super) fn read(node: &Node, path: &Path, loader: &mut Loader) -> Result<Self> {
        let mut templates = HashMap::new();
        let mut read_shape = |shape: &Node| {
            let Some(reference) = shape.text("template") else {
                return objects::overlay(shape, Object::default());
            };
            if !templates.contains_key(reference) {
                let template = loader
                    .read_named("template", path, reference, |root, path, _| {
                        Ok(objects::of_template(root, path)?.0)
                    })
                    .map_err(|error| error.at_line(shape.line))?;
                templates.insert(reference.to_owned(), template);
            }
            loader.memory.spend(templates[reference].bytes())?;
            objects::overlay(shape, templates[reference].clone())
        };
        let mut details = HashMap::new();
        for tile in node.each("tiles", "tile") {
            // Before Tiled 1.2, JSON keyed tiles by their ids.
            let id = tile.whole("id")?.or(tile.key.parse().ok());
            let id = id.ok_or_else(|| tile.error("the tile has no id"))?;
            details.insert(id, TileDetails::read(tile, &mut read_shape)?);
        }
        for properties in node.list("tileproperties") {
            if let Ok(id) = properties.key.parse() {
                let tile: &mut TileDetails = details.entry(id).or_default();
                labels::add_properties(Some(properties), &mut tile.labels)?;
            }
        }
        let offset_px = node.get("tileoffset").map(|offset| offset.point(["x", "y"], 0.0));
        Ok(Self {
            path: path.to_owned(),
            labels: labels::read(node)?,
            sheet: ImageSource::read(node)?,
            tile_px: [node.whole("tilewidth")?, node.whole("tileheight")?]
                .map(|px| px.unwrap_or(0)),
            margin_px: node.whole("margin")?.unwrap_or(0),
            spacing_px: node.whole("spacing")?.unwrap_or(0),
            columns: node.whole("columns")?.filter(|&columns| columns > 0),
            offset_px: offset_px.transpose()?.unwrap_or_default(),
            pivot: pivot(node.text("objectalignment")),
            fits_grid: node.text("tilerendersize") == Some("grid"),
            keeps_aspect: node.text("fillmode") == Some("preserve-aspect-fit"),
            details,
            terrains: Terrains::read(node, loader)?,
        })
    }

    /// A tile's animation, as ids and milliseconds.
    pub(super) fn frames(&self, id: u32) -> Vec<(u32, u32)> {
        self.details.get(&id).map(|details| details.frames.clone()).unwrap_or_default()
    }

    /// The ids of the tiles that have a class, properties, shapes or a terrain, in order.
    pub(super) fn described_tiles(&self) -> BTreeSet<u32> {
        let described = self.details.iter().filter(|(_, TileDetails { labels, shapes, .. })| {
            !labels.class.is_empty() || !labels.values.0.is_empty() || !shapes.is_empty()
        });
        described.map(|(&id, _)| id).chain(self.terrains.marked_tiles()).collect()
    }

    /// Whether a tile and its frames are all in images that have been loaded.
    pub(super) fn has_loaded_picture(&self, id: u32, cell_px: Point) -> bool {
        self.frames(id).iter().map(|&(frame, _)| frame).chain([id]).all(|id| {
            let image = self.image_source(id).and_then(ImageSource::loaded);
            image.is_some_and(|it| it.contains(self.source_px(id, Some(it), cell_px)))
        })
    }

    fn image_source(&self, id: u32) -> Option<&ImageSource> {
        self.details.get(&id).and_then(|details| details.image.as_ref()).or(self.sheet.as_ref())
    }

    /// A tile's rectangle in its image, which is `loaded` unless it is missing.
    fn source_px(&self, id: u32, loaded: Option<Image>, cell_px: Point) -> [u32; 4] {
        let declared_px = self.image_source(id).and_then(|source| source.declared_px);
        let image_px = loaded.map(|image| image.size_px).or(declared_px);
        let tile_px = [0, 1].map(|axis| match self.tile_px[axis] {
            0 => cell_px[axis] as u32,
            side => side,
        });
        let Some(details) = self.details.get(&id).filter(|details| details.image.is_some()) else {
            return self.cut(id, tile_px, declared_px.or(image_px));
        };
        let [x, y, width, height] = details.crop_px;
        let whole = image_px.unwrap_or(tile_px);
        let side = |side: Option<u32>, whole: u32| side.unwrap_or(whole).max(1);
        [x.unwrap_or(0), y.unwrap_or(0), side(width, whole[0]), side(height, whole[1])]
    }

    /// A tile without its animation. Its image is only read now, so unused ones cost nothing.
    pub(super) fn tile(&self, id: u32, cell_px: Point, loader: &mut Loader) -> Result<RawTile> {
        let plain = TileDetails::default();
        let details = self.details.get(&id).unwrap_or(&plain);
        let source = self.image_source(id);
        let loaded = source.map(|source| source.load(&self.path, loader)).transpose()?.flatten();
        let source_px = self.source_px(id, loaded, cell_px);
        let image = loaded.filter(|image| image.contains(source_px));
        if source.is_none() || image != loaded {
            let name = quoted(&self.labels.name);
            loader.report.warn(format!("tileset {name} has no picture for tile {id}"));
        }

        let natural_px = [source_px[2], source_px[3]].map(f64::from);
        let (size_px, inset_px) = self.drawn_size(natural_px, cell_px);
        let mut labels = details.labels.clone();
        for (name, value) in &self.labels.properties {
            labels.properties.entry(name.clone()).or_insert_with(|| value.clone());
        }
        let probability = details.probability.unwrap_or(1.0);
        let terrain = self.terrains.of_tile(id, &labels.class, probability);
        if let Some((_, of_terrain)) = terrain {
            labels.values = labels.values.or(&of_terrain.values);
            loader.memory.spend(of_terrain.name.len())?;
        }
        labels.values = labels.values.or(&self.labels.values);
        let shape_bytes: usize = details.shapes.iter().map(Object::bytes).sum();
        loader.memory.spend(labels.bytes() + shape_bytes + self.labels.name.len())?;
        let colliders = details.shapes.iter().filter(|shape| !shape.is_point()).map(|shape| {
            let points = shape.corners().into_iter().map(|at| div(at, natural_px)).collect();
            Collider { labels: shape.labels.clone(), points, closed: shape.is_closed() }
        });
        Ok(RawTile {
            address: format!("{}:{id}", self.labels.name),
            labels,
            image,
            source_px,
            size_px,
            offset_px: [self.offset_px[0] + inset_px[0], self.offset_px[1] - inset_px[1]],
            pivot: self.pivot,
            keeps_aspect: self.keeps_aspect,
            frames: Vec::new(),
            colliders: colliders.collect(),
            terrain: terrain.map(|(mark, _)| mark),
            icon: None,
        })
    }

    /// Where a tile is on the sheet.
    fn cut(&self, id: u32, [width, height]: [u32; 2], sheet_px: Option<[u32; 2]>) -> [u32; 4] {
        let step = |side: u32| side.saturating_add(self.spacing_px);
        let across = sheet_px.map(|[px, _]| step(px.saturating_sub(self.margin_px)) / step(width));
        let columns = self.columns.or(across).unwrap_or(1).max(1);
        let at = |index: u32, side| index.saturating_mul(step(side)).saturating_add(self.margin_px);
        [at(id % columns, width), at(id / columns, height), width, height]
    }

    /// A tile's size in a grid, and the gap that centres it in its cell.
    fn drawn_size(&self, natural_px: Point, cell_px: Point) -> (Point, Point) {
        match (self.fits_grid, self.keeps_aspect) {
            (false, _) => (natural_px, [0.0; 2]),
            (true, false) => (cell_px, [0.0; 2]),
            (true, true) => {
                let [across, down] = div(cell_px, natural_px);
                let size = natural_px.map(|side| side * across.min(down));
                (size, [0, 1].map(|axis| (cell_px[axis] - size[axis]) / 2.0))
            }
        }
    }
}

impl TileDetails {
    fn read(tile: &Node, read_shape: &mut impl FnMut(&Node) -> Result<Object>) -> Result<Self> {
        let mut details = Self { image: ImageSource::read(tile)?, ..Self::default() };
        labels::overlay(tile, &mut details.labels)?;
        details.probability = tile.number("probability").ok().flatten();
        for (side, key) in details.crop_px.iter_mut().zip(["x", "y", "width", "height"]) {
            *side = tile.whole(key)?;
        }
        for frame in tile.list("animation") {
            let duration_ms = frame.whole("duration")?.unwrap_or(0).min(MAX_FRAME_MS);
            let id = frame.whole("tileid")?.unwrap_or(0);
            // Tiled stops at such a frame.
            if duration_ms == 0 {
                details.frames.push((id, MAX_FRAME_MS));
                break;
            }
            details.frames.push((id, duration_ms));
        }
        at_most(details.frames.len(), MAX_FRAMES, "frames in an animation")
            .map_err(|error| error.at_line(tile.line))?;
        if let Some(group) = tile.get("objectgroup") {
            for shape in group.each("objects", "object") {
                details.shapes.push(read_shape(shape)?);
            }
        }
        Ok(details)
    }
}

fn pivot(alignment: Option<&str>) -> Point {
    match alignment.unwrap_or_default() {
        "topleft" => [0.0, 0.0],
        "top" => [0.5, 0.0],
        "topright" => [1.0, 0.0],
        "left" => [0.0, 0.5],
        "center" => [0.5, 0.5],
        "right" => [1.0, 0.5],
        "bottom" => [0.5, 1.0],
        "bottomright" => [1.0, 1.0],
        _ => [0.0, 1.0],
    }
}
