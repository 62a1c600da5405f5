//! IntGrid layers: numbers with names and colours.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};

use super::fields;
use super::ids::{by_uid, identifier};
use super::tilesets::{Tilesets, source_px};
use crate::error::Result;
use crate::geometry::sub;
use crate::loader::Loader;
use crate::meaning;
use crate::raw::{Grid, Labels, RawLayer, RawTile};
use crate::text::{colour, quoted};
use crate::tree::Node;
use crate::{Report, TileRef};

const GREY: [u8; 4] = [104, 112, 132, 255];
/// The most values of a layer that get a tile although the level does not use them.
const MAX_SPARES: usize = 256;

/// Fills an empty `grid` with a layer's values.
pub(super) fn read(
    layer: &Node,
    definition: Option<&Node>,
    mut grid: Grid,
    tilesets: &mut Tilesets,
    loader: &mut Loader,
) -> Result<Grid> {
    let listed = |key| definition.map_or(&[][..], |definition| definition.list(key));
    let groups = by_uid(listed("intGridValuesGroups"), |group| Ok(identifier(group)))?;
    let mut described = BTreeMap::new();
    for (position, value) in (1..).zip(listed("intGridValues")) {
        described.insert(value.whole("value")?.unwrap_or(position), value);
    }
    let cell_px = grid.cell_px;
    let mut add_tile = |value: u32, has_colour: bool, loader: &mut Loader| {
        let node = described.get(&value).copied();
        let RawTile { labels, icon, .. } = value_tile(value, node, &groups, tilesets, loader)?;
        let colour = node.and_then(|node| node.text("color")).and_then(colour).unwrap_or(GREY);
        let swatch = has_colour.then(|| RawTile::swatch(colour, cell_px, &mut loader.images));
        let address = format!("{:.200}:{value}", identifier(layer));
        loader.add_tile(RawTile {
            address,
            labels,
            icon,
            ..swatch.transpose()?.unwrap_or_default()
        })
    };
    let mut tiles = HashMap::<u32, TileRef>::new();
    let values = values(layer, grid.cells.len())?;
    if values.len() != grid.cells.len() {
        loader.report.warn(format!(
            "the size of layer {} calls for {} values, but its data has {}",
            quoted(identifier(layer)),
            grid.cells.len(),
            values.len()
        ));
    }
    for (cell, &value) in grid.cells.iter_mut().zip(&*values).filter(|(_, value)| **value != 0) {
        *cell = tiles.get(&value).copied();
        if cell.is_some() {
            continue;
        }
        *cell = Some(add_tile(value, true, loader)?);
        tiles.extend(cell.map(|tile| (value, tile)));
    }
    for &value in described.keys().filter(|value| !tiles.contains_key(value)).take(MAX_SPARES) {
        if loader.wants_spare_tile(true) {
            add_tile(value, loader.wants_spare_tile(false), loader)?;
        }
    }
    loader.report.tiles += grid.filled_count();
    Ok(Grid { holds_values: true, ..grid })
}

/// The tile for an IntGrid value, without its colour. It has the properties of its icon.
fn value_tile(
    value: u32,
    node: Option<&Node>,
    groups: &HashMap<u32, &str>,
    tilesets: &mut Tilesets,
    loader: &mut Loader,
) -> Result<RawTile> {
    let name = node.and_then(|node| node.text("identifier"));
    let mut labels = Labels::named(name.unwrap_or(&value.to_string()));
    let group = node.map(|node| node.whole("groupUid")).transpose()?.flatten();
    if let Some(&group_name) = group.and_then(|uid| groups.get(&uid)) {
        labels.tags.push(group_name.to_owned());
    }
    labels.values = fields::of_tags(&labels.name, &labels.tags);
    let mut icon = None;
    if let Some(rect) = node.and_then(|node| node.get("tile"))
        && let Some(uid) = rect.whole("tilesetUid")?
    {
        icon = tilesets.spare_tile(uid, source_px(rect)?, loader)?;
    }
    if let Some(icon) = icon {
        labels.values = labels.values.or(&loader.tiles[icon.index()].labels.values);
    }
    loader.memory.spend(labels.bytes())?;
    Ok(RawTile { labels, icon, ..RawTile::default() })
}

/// Hides the colours of every IntGrid that has tiles drawn over it.
pub(super) fn hide_covered(layers: &mut [RawLayer], report: &mut Report) {
    let is_art =
        |layer: &&RawLayer| layer.style.visible && !meaning::is_backdrop(layer.style.name());
    let art_layers: Vec<_> = layers.iter().filter(is_art).collect();
    let covered: Vec<bool> = layers.iter().map(|layer| is_covered(layer, &art_layers)).collect();
    for (layer, is_covered) in layers.iter_mut().zip(covered) {
        layer.style.visible &= !is_covered;
        if layer.style.visible && layer.content.grid().is_some_and(|grid| grid.holds_values) {
            let name = quoted(layer.style.name());
            report.guess(format!("layer {name} has no art, so is drawn in colours"));
        }
    }
}

/// Whether tiles cover at least half of an IntGrid's values, judged from a sample.
fn is_covered(layer: &RawLayer, art_layers: &[&RawLayer]) -> bool {
    let Some(grid) = layer.content.grid().filter(|grid| grid.holds_values) else { return false };
    let covers = |art: &RawLayer, point| match art.content.grid() {
        Some(tiles) => {
            !tiles.holds_values && tiles.tile_at(sub(point, art.style.offset_px)).is_some()
        }
        None => {
            art.style.decorates_int_grid && art.content.objects().iter().any(|it| it.tile.is_some())
        }
    };
    let sample = grid.sample(64, layer.style.offset_px);
    let covered = sample.iter().filter(|&&point| art_layers.iter().any(|art| covers(art, point)));
    2 * covered.count() >= sample.len()
}

fn values(layer: &Node, count: usize) -> Result<Cow<'_, [u32]>> {
    if let Some(list) = layer.get("intGridCsv") {
        return Ok(list.as_integers()?.into());
    }
    // Before LDtk 0.8 only filled cells were listed, with values counted from 0.
    let mut values = vec![0; count];
    for cell in layer.list("intGrid") {
        let slot = values.get_mut(cell.whole("coordId")?.unwrap_or(0) as usize);
        let slot = slot.ok_or_else(|| cell.error("the cell is outside its layer"))?;
        *slot = cell.whole("v")?.unwrap_or(0).saturating_add(1);
    }
    Ok(values.into())
}
