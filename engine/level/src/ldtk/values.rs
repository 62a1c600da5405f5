//! IntGrid layers: numbers with names and colours.

use std::borrow::Cow;
use std::collections::HashMap;

use super::ids::{by_uid, identifier};
use super::reader::Reader;
use crate::TileRef;
use crate::error::Result;
use crate::geometry::{add, sub};
use crate::meaning;
use crate::raw::{Grid, Labels, RawContent, RawLayer, RawTile};
use crate::text::{colour, quoted};
use crate::tree::Node;

const GREY: [u8; 4] = [104, 112, 132, 255];

impl Reader<'_, '_> {
    /// Fills an empty `grid` with a layer's values.
    pub(super) fn read_values(
        &mut self,
        layer: &Node,
        definition: Option<&Node>,
        mut grid: Grid,
    ) -> Result<Grid> {
        let listed = |key| definition.map_or(&[][..], |definition| definition.list(key));
        let groups = by_uid(listed("intGridValuesGroups"), |group| Ok(identifier(group)))?;
        let mut described = HashMap::new();
        for (position, value) in (1..).zip(listed("intGridValues")) {
            described.insert(value.whole("value")?.unwrap_or(position), value);
        }
        let mut tiles = HashMap::<u32, TileRef>::new();
        let values = values(layer, grid.cells.len())?;
        if values.len() != grid.cells.len() {
            self.loader.report.warn(format!(
                "the size of layer {} calls for {} values, but its data has {}",
                quoted(identifier(layer)),
                grid.cells.len(),
                values.len()
            ));
        }
        for (cell, &value) in grid.cells.iter_mut().zip(&*values).filter(|(_, value)| **value != 0)
        {
            *cell = tiles.get(&value).copied();
            if cell.is_some() {
                continue;
            }
            let node = described.get(&value);
            let name = node.and_then(|node| node.text("identifier"));
            let mut labels = Labels::named(name.unwrap_or(&value.to_string()));
            let group = node.map(|node| node.whole("groupUid")).transpose()?.flatten();
            if let Some(&group_name) = group.and_then(|uid| groups.get(&uid)) {
                labels.tags.push(group_name.to_owned());
            }
            self.loader.memory.spend(labels.bytes())?;
            let colour = node.and_then(|node| node.text("color")).and_then(colour).unwrap_or(GREY);
            let swatch = RawTile::swatch(colour, grid.cell_px, &mut self.loader.images)?;
            let address = format!("{:.200}:{value}", identifier(layer));
            let tile = self.map.add_tile(RawTile { address, labels, ..swatch })?;
            tiles.insert(value, tile);
            *cell = Some(tile);
        }
        self.loader.report.tiles += grid.cells.iter().flatten().count();
        Ok(Grid { holds_values: true, ..grid })
    }

    /// Hides the colours of every IntGrid that real tiles stand in for.
    pub(super) fn hide_covered_values(&mut self) {
        let layers = &self.map.layers;
        let is_art =
            |layer: &&RawLayer| layer.style.visible && !meaning::is_backdrop(layer.style.name());
        let art_layers: Vec<_> = layers.iter().filter(is_art).collect();
        let covered: Vec<bool> =
            layers.iter().map(|layer| is_covered(layer, &art_layers)).collect();
        for (layer, covered) in self.map.layers.iter_mut().zip(covered) {
            layer.style.visible &= !covered;
            if layer.style.visible
                && matches!(&layer.content, RawContent::Grid(g) if g.holds_values)
            {
                let name = quoted(layer.style.name());
                self.loader
                    .report
                    .guess(format!("layer {name} has no art, so is drawn in colours"));
            }
        }
    }
}

/// Whether tiles cover at least half of an IntGrid's values, judged from a sample.
fn is_covered(layer: &RawLayer, art_layers: &[&RawLayer]) -> bool {
    const SAMPLE: usize = 64;
    let RawContent::Grid(grid @ Grid { holds_values: true, .. }) = &layer.content else {
        return false;
    };
    let filled = || grid.cells.iter().enumerate().filter(|(_, cell)| cell.is_some());
    let mut sampled = 0;
    let mut covered = 0;
    for (index, _) in filled().step_by(filled().count() / SAMPLE + 1) {
        let corner = grid.corner_px(index % grid.columns, index / grid.columns);
        let centre = add(add(layer.style.offset_px, corner), grid.cell_px.map(|px| px / 2.0));
        let covers = |other: &&RawLayer| match &other.content {
            RawContent::Grid(tiles) if !tiles.holds_values => {
                tiles.tile_at(sub(centre, other.style.offset_px)).is_some()
            }
            RawContent::Objects { objects, .. } => {
                other.style.decorates_int_grid && objects.iter().any(|object| object.tile.is_some())
            }
            _ => false,
        };
        sampled += 1;
        covered += usize::from(art_layers.iter().any(covers));
    }
    2 * covered >= sampled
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
