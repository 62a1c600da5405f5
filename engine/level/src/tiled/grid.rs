//! A tile layer's cells, whether they are written whole or in chunks.

use super::data;
use super::numbering::{GID_MASK, Tilesets};
use crate::error::Result;
use crate::geometry::{Rect, mul};
use crate::limits::grid_area;
use crate::loader::Loader;
use crate::raw::Grid;
use crate::tree::Node;

pub(super) fn read(
    layer: &Node,
    is_infinite: bool,
    tilesets: &mut Tilesets,
    loader: &mut Loader,
) -> Result<Grid> {
    // XML wraps in a `data` element what JSON keeps on the layer.
    let settings = layer.get("data").filter(|data| data.is_record()).unwrap_or(layer);
    let chunks = settings.each("chunks", "chunk").map(Chunk::read);
    let mut chunks = chunks.collect::<Result<Vec<_>>>()?;
    let has_data = data::payload(settings).is_some();
    if chunks.is_empty() && (has_data || !is_infinite) {
        chunks.push(Chunk { owner: settings, ..Chunk::read(layer)? });
    }
    let extent = chunks.iter().map(|chunk| chunk.cells).reduce(Rect::union).unwrap_or_default();
    let [columns, rows] = extent.size();
    let area = grid_area(columns.into(), rows.into())?;
    // Chunks may overlap, so decoding them can be more work than the area suggests.
    loader.cells.spend(area.max(chunks.iter().map(Chunk::area).sum()))?;

    let columns = columns as usize;
    let mut cells = Vec::new();
    let mut previous_gid = 0;
    let mut previous_tile = None;
    for chunk in &chunks {
        let gids = data::gids(chunk.owner, settings, chunk.area())?;
        cells.resize(area, None);
        let [left, top] = [0, 1].map(|axis| (chunk.cells.min[axis] - extent.min[axis]) as usize);
        for (row, gids) in gids.chunks(chunk.cells.size()[0] as usize).enumerate() {
            let row = &mut cells[(top + row) * columns + left..];
            for (cell, &gid) in row.iter_mut().zip(gids).filter(|(_, gid)| *gid & GID_MASK != 0) {
                if gid != previous_gid {
                    previous_gid = gid;
                    previous_tile = tilesets.map_tile(gid, loader)?;
                }
                *cell = previous_tile;
            }
        }
    }
    loader.report.tile_layers += 1;
    loader.report.tiles += cells.iter().flatten().count();
    let cell_px = tilesets.cell_px;
    let origin_px = mul(extent.min.map(f64::from), cell_px);
    Ok(Grid { origin_px, cell_px, columns, cells, holds_values: false })
}

/// A rectangle of tile numbers: a whole finite layer, or a piece of an infinite one.
struct Chunk<'a> {
    owner: &'a Node,
    cells: Rect,
}

impl<'a> Chunk<'a> {
    fn read(owner: &'a Node) -> Result<Self> {
        let size = [owner.positive("width")?, owner.positive("height")?];
        grid_area(size[0].into(), size[1].into()).map_err(|error| error.at_line(owner.line))?;
        // Anything clamped here is far enough out to be refused later.
        let min = owner.point(["x", "y"], 0.0)?.map(|value| value.clamp(-1e9, 1e9) as i32);
        let max = [0, 1].map(|axis| min[axis] + size[axis] as i32);
        Ok(Self { owner, cells: Rect { min, max } })
    }

    fn area(&self) -> usize {
        self.cells.size().map(|side| side as usize).iter().product()
    }
}
