//! How a level's art follows a terrain that has changed, or that was generated.

use ledgehop_core::physics::{Rect, Terrain, TileId, Vec2};

use crate::autotile::{AROUND, Neighbour};
use crate::tile_map::{MapTile, TerrainLayer};
use crate::{LayerContent, Level, Material, TileRef};

/// What is drawn in a cell in place of the author's art.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellArt {
    /// One of the level's pictures, placed as in a grid.
    Tile(TileRef),
    /// A square of this RGBA colour, for collision that the map has no picture for.
    Colour([u8; 4]),
}

/// Tells a renderer what to draw for a terrain. Each answer looks at no more than nine cells.
///
/// A view needs only `Canvas::terrain`, which is built on this.
#[derive(Clone, Copy)]
pub struct TerrainArt<'a> {
    level: &'a Level,
    terrain: &'a Terrain,
}

impl<'a> TerrainArt<'a> {
    /// `terrain` comes from the level's own [`terrain`](Level::terrain), or was generated from that.
    pub fn new(level: &'a Level, terrain: &'a Terrain) -> Self {
        Self { level, terrain }
    }

    /// Whether any of the author's art in a layer is drawn. A generated terrain keeps only the
    /// backdrops: images, and layers with parallax.
    pub fn shows_layer(self, layer: usize) -> bool {
        self.level.art.layers.get(layer).is_some_and(|layer| {
            !self.terrain.is_generated()
                || layer.parallax != [1.0; 2]
                || matches!(layer.content, LayerContent::Image { .. })
        })
    }

    /// Whether the author's tile in a layer stays, given the cell of the level that it is in.
    pub fn keeps_tile(self, layer: usize, cell: Vec2) -> bool {
        let Some(TerrainLayer { kept, .. }) = self.terrain_layer(layer) else { return true };
        let is_kept = |index: usize| kept.binary_search(&(index as u32)).is_ok();
        !self.is_redrawn(cell) || self.level.cell_index(cell).is_some_and(is_kept)
    }

    /// Whether [`cell_art`](Self::cell_art) can give anything for a layer. The index after the last
    /// layer's is a layer too, for maps that show no terrain of their own.
    pub fn has_cell_art(self, layer: usize) -> bool {
        layer == self.level.tiles.main_layer as usize || self.terrain_layer(layer).is_some()
    }

    /// The cells of the terrain that `area` overlaps, such as the part of the level that is in view.
    pub fn cells_under(self, area: Rect) -> impl Iterator<Item = Vec2> + use<> {
        self.terrain.cells_under(area)
    }

    /// What to draw for a cell in a layer, after the author's tiles that stay.
    pub fn cell_art(self, layer: usize, cell: Vec2) -> Option<CellArt> {
        let tile = self.terrain.tile(cell);
        let kind = self.drawn_kind(tile);
        let own_layer = kind.map_or(self.level.tiles.main_layer, |(_, kind)| kind.layer);
        if tile == TileId::EMPTY || own_layer as usize != layer || !self.is_redrawn(cell) {
            return None;
        }
        let picture = kind.and_then(|(id, kind)| {
            kind.pictures.pick(cell, |step| self.neighbour(id, kind, cell + step))
        });
        let plain = || {
            let shaped = kind.and_then(|(_, kind)| kind.behaviour.shapes.first());
            let is_slope = matches!(tile, TileId::SLOPE_UP | TileId::SLOPE_DOWN);
            let material = Material::of_surface(self.terrain.kind(cell).surface())
                .or(shaped.map(|shape| shape.material))
                .or(is_slope.then_some(Material::Solid));
            material.map(|material| CellArt::Colour(material.plain_colour()))
        };
        picture.map(CellArt::Tile).or_else(plain)
    }

    fn terrain_layer(self, layer: usize) -> Option<&'a TerrainLayer> {
        let layers = &self.level.tiles.layers;
        layers.binary_search_by_key(&layer, |it| it.index as usize).ok().map(|at| &layers[at])
    }

    /// The map's tile that `tile` is drawn as, with its id.
    fn drawn_kind(self, tile: TileId) -> Option<(u16, &'a MapTile)> {
        let tiles = &self.level.tiles;
        let id = tiles.plain_stand_ins.get(usize::from(tile.0)).copied().unwrap_or(tile.0);
        Some((id, tiles.kind(TileId(id))?))
    }

    /// Whether a cell has changed, or is auto-tiled and has a neighbour that has changed.
    fn is_redrawn(self, cell: Vec2) -> bool {
        let has_changed = |cell| self.terrain.tile(cell) != self.level.tile(cell);
        let is_auto_tiled = || {
            let kind = self.level.tiles.kind(self.terrain.tile(cell));
            kind.is_some_and(|kind| kind.pictures.terrain != 0)
        };
        self.terrain.is_generated()
            || has_changed(cell)
            || (is_auto_tiled() && AROUND.iter().any(|&step| has_changed(cell + step)))
    }

    /// The terrain runs on past its border, so that no edge is drawn there.
    fn neighbour(self, id: u16, kind: &MapTile, cell: Vec2) -> Neighbour {
        let size = self.terrain.size();
        let is_inside = (0..size.x).contains(&cell.x) && (0..size.y).contains(&cell.y);
        let found =
            if is_inside { self.drawn_kind(self.terrain.tile(cell)) } else { Some((id, kind)) };
        Neighbour {
            terrain: found.map_or(0, |(_, other)| other.pictures.terrain),
            is_joined: found.is_some_and(|(other, _)| kind.joins.binary_search(&other).is_ok()),
        }
    }
}
