//! Layer instances, and the tiles that an author or a rule put on them.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use super::ids::{by_uid, identifier};
use super::tilesets::Tilesets;
use super::{entities, values};
use crate::TileRef;
use crate::error::Result;
use crate::geometry::{Point, add, div, mul};
use crate::limits::grid_area;
use crate::loader::Loader;
use crate::raw::{Grid, Labels, LayerStyle, Object, RawContent, RawLayer};
use crate::text::quoted;
use crate::tree::Node;

/// Tiles stacked deeper than this in one cell are kept as sprites, not as so many grids.
const MAX_STACK: usize = 4;

struct PlacedTile {
    tile: TileRef,
    corner_px: Point,
    alpha: f64,
}

/// Reads the layers of one level.
pub(super) struct LayerReader<'a, 'b> {
    definitions: HashMap<u32, &'a Node>,
    tilesets: Tilesets<'a>,
    pub(super) loader: &'a mut Loader<'b>,
}

impl<'a, 'b> LayerReader<'a, 'b> {
    pub(super) fn new(
        project: &'a Node,
        path: &'a Path,
        loader: &'a mut Loader<'b>,
    ) -> Result<Self> {
        let defined = |kind| project.get("defs").map_or(&[][..], |defs| defs.list(kind));
        let tilesets = Tilesets::read(defined("tilesets"), path)?;
        Ok(Self { definitions: by_uid(defined("layers"), Ok)?, tilesets, loader })
    }

    /// An LDtk layer may become several, which are added to `layers` from back to front.
    pub(super) fn read(&mut self, layer: &Node, layers: &mut Vec<RawLayer>) -> Result<()> {
        let uid = layer.whole("layerDefUid")?;
        let definition = uid.and_then(|uid| self.definitions.get(&uid).copied());
        let mut style = self.read_style(layer, definition)?;
        let cell_px = [f64::from(layer.positive("__gridSize")?); 2];
        let kind = layer.text("__type").unwrap_or_default();
        if kind == "Entities" {
            let entities = layer.list("entityInstances").iter();
            let objects = entities
                .map(|entity| entities::read(entity, cell_px, &mut self.tilesets, self.loader));
            let objects = objects.collect::<Result<Vec<_>>>()?;
            self.loader.report.objects += objects.len();
            let content = RawContent::Objects { objects, sort_by_y: false };
            layers.push(RawLayer { style, content });
            return Ok(());
        }
        self.loader.report.tile_layers += 1;
        let placed = self.read_tiles(layer, definition)?;
        let source = definition.and_then(|it| it.whole("autoSourceLayerDefUid").ok().flatten());
        style.int_grid = source.filter(|_| kind == "AutoLayer");
        if kind == "IntGrid" {
            style.int_grid = uid;
            let empty = self.empty_grid(layer, cell_px)?;
            let grid = values::read(layer, definition, empty, &mut self.tilesets, self.loader)?;
            // Like the editor, show a layer's own auto-tiles in place of its colours.
            let style = LayerStyle { visible: style.visible && placed.is_empty(), ..style.clone() };
            layers.push(RawLayer { style, content: RawContent::Grid(grid) });
        } else if !matches!(kind, "Tiles" | "AutoLayer") {
            let name = quoted(style.name());
            let kind = quoted(kind);
            self.loader.report.ignore(format!("the type {kind} of layer {name}"));
        }
        style.decorates_int_grid = kind != "Tiles";
        for content in self.arrange(&placed, layer, cell_px)? {
            layers.push(RawLayer { style: style.clone(), content });
        }
        Ok(())
    }

    /// Adds the tiles that have enum tags or custom data, but that the level does not use.
    pub(super) fn add_spare_tiles(&mut self) -> Result<()> {
        self.tilesets.add_spare_tiles(self.loader)
    }

    fn read_style(&mut self, layer: &Node, definition: Option<&Node>) -> Result<LayerStyle> {
        let factors =
            definition.map(|node| node.point(["parallaxFactorX", "parallaxFactorY"], 0.0));
        let style = LayerStyle {
            labels: vec![Labels::named(identifier(layer)).into()],
            visible: layer.flag("visible")? != Some(false),
            offset_px: layer.point(["__pxTotalOffsetX", "__pxTotalOffsetY"], 0.0)?,
            parallax: factors.transpose()?.unwrap_or_default().map(|f| 1.0 - f.clamp(-1.0, 1.0)),
            tint: [1.0, 1.0, 1.0, layer.number("__opacity")?.unwrap_or(1.0).clamp(0.0, 1.0)],
            ..LayerStyle::default()
        };
        if let Some(definition) = definition.filter(|_| style.has_parallax())
            && definition.flag("parallaxScaling")? == Some(true)
        {
            let name = quoted(style.name());
            self.loader.report.ignore(format!("parallax scaling of layer {name}"));
        }
        Ok(style)
    }

    fn empty_grid(&mut self, layer: &Node, cell_px: Point) -> Result<Grid> {
        let columns = layer.positive("__cWid")?;
        let rows = layer.positive("__cHei")?;
        let area = grid_area(columns.into(), rows.into())?;
        self.loader.cells.spend(area)?;
        Ok(Grid { cell_px, columns: columns as usize, cells: vec![None; area], ..Grid::default() })
    }

    /// A layer's tiles, back to front.
    fn read_tiles(&mut self, layer: &Node, definition: Option<&Node>) -> Result<Vec<PlacedTile>> {
        let uid = layer.whole("overrideTilesetUid")?.or(layer.whole("__tilesetDefUid")?);
        let uid = uid.unwrap_or(u32::MAX);
        let side = self.tilesets.tile_px(uid).unwrap_or(layer.positive("__gridSize")?);
        // The pivot says how a tile hangs in a cell of another size. A rule has already applied its own.
        let pivot =
            definition.map(|node| node.point(["tilePivotX", "tilePivotY"], 0.0)).transpose()?;
        let spare_px = f64::from(layer.positive("__gridSize")?) - f64::from(side);
        let shift_px = mul(pivot.unwrap_or_default(), [spare_px; 2]);
        let by_rule = layer.list("autoLayerTiles").iter().map(|node| (node, [0.0; 2]));
        let by_hand = layer.list("gridTiles").iter().map(|node| (node, shift_px));
        let placed = by_rule.chain(by_hand).map(|(node, shift_px)| {
            let corner_px =
                node.numbers("px")?.ok_or_else(|| node.error("the tile has no 'px'"))?;
            let [x, y] = node.numbers("src")?.unwrap_or_default().map(|px| px as u32);
            let flips = node.whole("f")?.unwrap_or(0);
            let tile = self.tilesets.tile(uid, [x, y, side, side], self.loader)?;
            Ok(PlacedTile {
                tile: tile.flipped(flips & 1 != 0, flips & 2 != 0, false),
                corner_px: add(corner_px, shift_px),
                alpha: node.number("a")?.unwrap_or(1.0),
            })
        });
        placed.collect()
    }

    /// Tiles that sit squarely in cells go on grids, one for each level of stacking. The rest
    /// become sprites above those, as does whatever lies on top of them.
    fn arrange(
        &mut self,
        placed: &[PlacedTile],
        layer: &Node,
        cell_px: Point,
    ) -> Result<Vec<RawContent>> {
        let size = layer.point(["__cWid", "__cHei"], 0.0)?;
        let mut grids: Vec<Grid> = Vec::new();
        let mut objects = Vec::new();
        let mut under_sprites = HashSet::new();
        for &PlacedTile { tile, corner_px, alpha } in placed {
            let size_px = self.loader.tiles[tile.index()].size_px;
            let cell = div(corner_px, cell_px);
            let in_cell =
                (0..2).all(|a| cell[a].fract() == 0.0 && (0.0..size[a]).contains(&cell[a]));
            let place = cell.map(|at| at.floor() as i64);
            if in_cell && size_px == cell_px && alpha >= 1.0 && !under_sprites.contains(&place) {
                if grids.is_empty() {
                    grids.push(self.empty_grid(layer, cell_px)?);
                }
                let index = cell[1] as usize * grids[0].columns + cell[0] as usize;
                let depth = grids.iter().take_while(|grid| grid.cells[index].is_some()).count();
                if depth == grids.len() && depth < MAX_STACK {
                    grids.push(self.empty_grid(layer, cell_px)?);
                }
                if let Some(grid) = grids.get_mut(depth) {
                    grid.cells[index] = Some(tile);
                    continue;
                }
            }
            let far = div(add(corner_px, mul(size_px, [0.999; 2])), cell_px);
            let far = far.map(|at| at.floor() as i64);
            under_sprites.extend([place, far, [place[0], far[1]], [far[0], place[1]]]);
            let object = Object {
                position_px: corner_px,
                size_px,
                is_loose_tile: true,
                ..Object::default()
            };
            self.loader.memory.spend(object.bytes())?;
            objects.push(Object { tile: Some(tile), transparency: 1.0 - alpha, ..object });
        }
        let sprites =
            (!objects.is_empty()).then_some(RawContent::Objects { objects, sort_by_y: false });
        Ok(grids.into_iter().map(RawContent::Grid).chain(sprites).collect())
    }
}
