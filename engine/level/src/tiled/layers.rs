//! Groups, tile layers, object layers and image layers.

use std::rc::Rc;

use super::image::ImageSource;
use super::numbering::GID_MASK;
use super::reader::Reader;
use super::{data, labels};
use crate::TileRef;
use crate::error::Result;
use crate::geometry::{Rect, add, mul};
use crate::limits::grid_area;
use crate::raw::{Grid, LayerStyle, RawContent, RawLayer, RawTile};
use crate::text::{colour, quoted};
use crate::tree::Node;

/// A rectangle of tile numbers: a whole finite layer, or a piece of an infinite one.
struct Chunk<'a> {
    owner: &'a Node,
    cells: Rect,
}

impl Reader<'_, '_> {
    pub(super) fn read_layers(&mut self, parent: &Node, inherited: &LayerStyle) -> Result<()> {
        let listed =
            parent.list("layers").iter().map(|node| (node.text("type").unwrap_or(""), node));
        let elements = parent.children().iter().map(|node| (&*node.key, node));
        let elements = elements.filter(|(tag, _)| tag.ends_with("layer") || tag.ends_with("group"));
        for (kind, node) in listed.chain(elements) {
            self.read_layer(kind, node, inherited).map_err(|error| error.at_line(node.line))?;
        }
        Ok(())
    }

    fn read_layer(&mut self, kind: &str, node: &Node, inherited: &LayerStyle) -> Result<()> {
        self.layers.spend(1)?;
        let mut style = read_style(node, inherited)?;
        self.loader.memory.spend(style.labels.iter().map(|labels| labels.bytes()).sum())?;
        let name = quoted(style.name());
        if let Some(mode) = node.text("mode").filter(|&mode| mode != "normal") {
            self.loader.report.ignore(format!("blend mode {} of layer {name}", quoted(mode)));
        }
        let content = match kind {
            "group" => return self.read_layers(node, &style),
            "layer" | "tilelayer" => RawContent::Grid(self.read_grid(node)?),
            "objectgroup" => {
                let objects = node.each("objects", "object").map(|object| self.read_object(object));
                let objects = objects.collect::<Result<Vec<_>>>()?;
                self.loader.report.objects += objects.len();
                RawContent::Objects { objects, sort_by_y: node.text("draworder") != Some("index") }
            }
            "imagelayer" => {
                // Before Tiled 0.15 an image layer was placed by x and y.
                if node.get("offsetx").is_none() && node.get("offsety").is_none() {
                    style.offset_px = add(style.offset_px, node.point(["x", "y"], 0.0)?);
                }
                let Some(tile) = self.read_backdrop(node)? else { return Ok(()) };
                let repeat = [node.flag("repeatx")?, node.flag("repeaty")?];
                RawContent::Image { tile, repeat: repeat.map(|flag| flag == Some(true)) }
            }
            other => {
                self.loader
                    .report
                    .ignore(format!("layer {name} of unknown type {}", quoted(other)));
                return Ok(());
            }
        };
        self.map.layers.push(RawLayer { style, content });
        Ok(())
    }

    fn read_backdrop(&mut self, layer: &Node) -> Result<Option<TileRef>> {
        let Some(source) = ImageSource::read(layer)? else { return Ok(None) };
        let Some(image) = source.load(self.path, self.loader)? else { return Ok(None) };
        self.map.add_tile(RawTile::whole_image(image)).map(Some)
    }

    fn read_grid(&mut self, layer: &Node) -> Result<Grid> {
        // XML wraps in a `data` element what JSON keeps on the layer.
        let settings = layer.get("data").filter(|data| data.is_record()).unwrap_or(layer);
        let chunks = settings.each("chunks", "chunk").map(Chunk::read);
        let mut chunks = chunks.collect::<Result<Vec<_>>>()?;
        let has_data = data::payload(settings).is_some();
        if chunks.is_empty() && (has_data || self.map.size_px.is_some()) {
            chunks.push(Chunk { owner: settings, ..Chunk::read(layer)? });
        }
        let extent = chunks.iter().map(|chunk| chunk.cells).reduce(Rect::union);
        let extent = extent.unwrap_or(Rect { min: [0; 2], max: [0; 2] });
        let [columns, rows] = extent.size();
        let area = grid_area(columns.into(), rows.into())?;
        // Chunks may overlap, so decoding them can be more work than the area suggests.
        self.loader.cells.spend(area.max(chunks.iter().map(Chunk::area).sum()))?;

        let columns = columns as usize;
        let mut cells = Vec::new();
        let mut previous_gid = 0;
        let mut previous_tile = None;
        for chunk in &chunks {
            let gids = data::gids(chunk.owner, settings, chunk.area())?;
            cells.resize(area, None);
            let [left, top] =
                [0, 1].map(|axis| (chunk.cells.min[axis] - extent.min[axis]) as usize);
            for (row, gids) in gids.chunks(chunk.cells.size()[0] as usize).enumerate() {
                let row = &mut cells[(top + row) * columns + left..];
                for (cell, &gid) in row.iter_mut().zip(gids).filter(|(_, gid)| *gid & GID_MASK != 0)
                {
                    if gid != previous_gid {
                        previous_gid = gid;
                        previous_tile = self.map_tile(gid)?;
                    }
                    *cell = previous_tile;
                }
            }
        }
        self.loader.report.tile_layers += 1;
        self.loader.report.tiles += cells.iter().flatten().count();
        let cell_px = self.map.cell_px;
        let origin_px = mul(extent.min.map(f64::from), cell_px);
        Ok(Grid { origin_px, cell_px, columns, cells, holds_values: false })
    }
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

fn read_style(node: &Node, group: &LayerStyle) -> Result<LayerStyle> {
    let tint = node.text("tintcolor").and_then(colour).unwrap_or([255; 4]);
    let mut tint =
        [0, 1, 2, 3].map(|channel| group.tint[channel] * f64::from(tint[channel]) / 255.0);
    tint[3] *= node.number("opacity")?.unwrap_or(1.0).clamp(0.0, 1.0);
    let parallax = mul(group.parallax, node.point(["parallaxx", "parallaxy"], 1.0)?);
    Ok(LayerStyle {
        labels: group.labels.iter().cloned().chain([Rc::new(labels::read(node)?)]).collect(),
        visible: group.visible && node.flag("visible")? != Some(false),
        offset_px: add(group.offset_px, node.point(["offsetx", "offsety"], 0.0)?),
        parallax: parallax.map(|factor| factor.clamp(-1000.0, 1000.0)),
        tint,
        ..LayerStyle::default()
    })
}
