//! One level of a project, which may be kept in a file of its own.

use std::path::Path;

use super::ids::identifier;
use super::layers::LayerReader;
use super::{entities, fields, values};
use crate::error::Result;
use crate::files;
use crate::geometry::mul;
use crate::images::Image;
use crate::limits::{MAX_LAYERS, at_most};
use crate::loader::Loader;
use crate::raw::{Labels, LayerStyle, RawContent, RawLayer, RawMap, RawTile};
use crate::text::colour;
use crate::tree::Node;

/// Reads a `level` of the project `root`, whose file is at `path`.
pub(super) fn read(root: &Node, level: &Node, path: &Path, loader: &mut Loader) -> Result<RawMap> {
    let read = |level: &Node, _: &Path, loader: &mut Loader| read_level(root, level, path, loader);
    let external = level.text("externalRelPath").filter(|_| level.get("layerInstances").is_none());
    let Some(reference) = external else { return read(level, path, loader) };
    loader.read_named("level", path, reference, read).map_err(|error| error.at_line(level.line))
}

fn read_level(root: &Node, level: &Node, path: &Path, loader: &mut Loader) -> Result<RawMap> {
    let mut reader = LayerReader::new(root, path, loader).map_err(|error| error.in_file(path))?;
    let grid_px = root.number("defaultGridSize").map_err(|error| error.in_file(path))?;
    let size_px = [level.positive("pxWid")?, level.positive("pxHei")?].map(f64::from);
    let mut layers = Vec::new();
    if let Some(reference) = level.text("bgRelPath")
        && let Some(image) = reader.loader.image(path, reference, None)?
    {
        layers.push(read_backdrop(level, image, reader.loader)?);
    }
    let instances = level.list("layerInstances");
    at_most(instances.len(), MAX_LAYERS, "layers")?;
    // LDtk lists the top layer first.
    for layer in instances.iter().rev() {
        reader.read(layer, &mut layers).map_err(|error| error.at_line(layer.line))?;
    }
    reader.add_spare_tiles()?;
    values::hide_covered(&mut layers, &mut loader.report);
    // The fullest IntGrid is most likely the ground, so it sets the size of a tile.
    let grids = layers.iter().filter_map(|layer| layer.content.grid());
    let fullest = grids
        .filter(|grid| grid.filled_count() > 0)
        .max_by_key(|grid| (grid.holds_values, grid.filled_count()));
    let name = identifier(level);
    let is_unnamed =
        loader.report.levels.len() == 1 && (name.is_empty() || name.ends_with("Level_0"));
    let cell_px = fullest.map_or([grid_px.unwrap_or(16.0).max(1.0); 2], |grid| grid.cell_px);
    Ok(RawMap {
        name: if is_unnamed { files::stem(path) } else { name.to_owned() },
        cell_px,
        size_px: Some(size_px),
        background: level.text("__bgColor").and_then(colour),
        parallax_origin_px: mul(size_px, [0.5; 2]),
        properties: entities::fields(level),
        values: fields::of_instance(level, cell_px)?,
        layers,
        ..RawMap::default()
    })
}

fn read_backdrop(level: &Node, image: Image, loader: &mut Loader) -> Result<RawLayer> {
    let mut tile = RawTile::whole_image(image);
    let mut style = LayerStyle::default();
    style.labels.push(Labels::named("background").into());
    let repeats = level.text("bgPos") == Some("Repeat");
    if let Some(place) = level.get("__bgPos").filter(|_| !repeats) {
        let crop = place.numbers("cropRect")?.map(|crop| crop.map(|px: f64| px as u32));
        let crop = crop.filter(|&crop| image.contains(crop) && crop[2].min(crop[3]) > 0);
        tile.source_px = crop.unwrap_or(tile.source_px);
        let scale = place.numbers("scale")?.unwrap_or([1.0; 2]);
        tile.size_px = mul([tile.source_px[2], tile.source_px[3]].map(f64::from), scale);
        style.offset_px = place.numbers("topLeftPx")?.unwrap_or_default();
    }
    let content = RawContent::Image { tile: loader.add_tile(tile)?, repeat: [repeats; 2] };
    Ok(RawLayer { style, content })
}
