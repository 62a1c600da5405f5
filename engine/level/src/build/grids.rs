//! Places tile layers.

use super::builder::{Builder, normalised};
use super::plan::LayerPlan;
use super::scale::Scale;
use super::tile_layers::TileLayer;
use crate::error::Result;
use crate::geometry::{Point, Rect, UNIT_SQUARE, add, mul};
use crate::meaning::{self, Meaning};
use crate::raw::{Grid, LayerStyle, RawContent, RawMap, RawTile};
use crate::{Entity, EntityKind, LayerContent, Material, Shape, TileRef, UNITS_PER_TILE};

/// A piece of a tile's collision, in fractions of the tile's size.
pub(super) struct CollisionPiece<'a> {
    points: &'a [Point],
    closed: bool,
    material: Material,
}

/// What to do wherever a tile appears, worked out once for each layer.
enum TileAction<'a> {
    Draw,
    /// It is drawn, and may be the goal.
    Exit,
    Fill(Material),
    Outline(Vec<CollisionPiece<'a>>),
    Become(EntityKind),
}

/// The tiles that the map's declared size and its filled cells cover.
pub(super) fn extent(map: &RawMap, scale: Scale) -> Result<Option<Rect>> {
    let mut corners: Vec<Point> = map.size_px.iter().flat_map(|&size| [[0.0; 2], size]).collect();
    for layer in map.layers.iter().filter(|layer| !layer.style.has_parallax()) {
        let RawContent::Grid(grid) = &layer.content else { continue };
        for (y, row) in grid.rows().enumerate() {
            let Some(first) = row.iter().position(Option::is_some) else { continue };
            let last = row.iter().rposition(Option::is_some).unwrap_or(first);
            let ends = [grid.corner_px(first, y), grid.corner_px(last + 1, y + 1)];
            corners.extend(ends.map(|corner| add(corner, layer.style.offset_px)));
        }
    }
    Ok(Rect::around(scale.all_units(corners)?).map(|rect| rect.in_steps(UNITS_PER_TILE)))
}

impl<'a> Builder<'a, '_> {
    pub(super) fn add_grid(
        &mut self,
        style: &LayerStyle,
        grid: &Grid,
        plan: &LayerPlan,
    ) -> Result<()> {
        let tiles = &self.map.tiles;
        let mut actions: Vec<_> = tiles.iter().map(|_| TileAction::Draw).collect();
        for item in &plan.items {
            actions[item.index] = match item.meaning {
                Some(Meaning::Entity(kind)) => TileAction::Become(kind),
                Some(Meaning::Material(material)) if tiles[item.index].colliders.is_empty() => {
                    TileAction::Fill(material)
                }
                Some(Meaning::Material(material)) => {
                    TileAction::Outline(self.pieces(&tiles[item.index], material)?)
                }
                _ if item.is_exit => TileAction::Exit,
                _ => TileAction::Draw,
            };
        }
        let is_drawn = (style.visible || plan.is_drawn_though_hidden) && !self.is_trial;
        let art_layer = plan.art_layer.and_then(|layer| TileLayer::of(self.map, self.plans, layer));
        let mut drawn = vec![None; if is_drawn { grid.cells.len() } else { 0 }];
        for (y, row) in grid.rows().enumerate() {
            for (x, &cell) in row.iter().enumerate() {
                let Some(tile) = cell else { continue };
                let action = &actions[tile.index()];
                let corner = add(style.offset_px, grid.corner_px(x, y));
                self.place_tile(action, tile, corner, style, grid)?;
                let centre = add(corner, mul(grid.cell_px, [0.5; 2]));
                let is_covered = art_layer.is_some_and(|art| art.item_at(centre).is_some());
                if is_drawn && !is_covered && !matches!(action, TileAction::Become(_)) {
                    drawn[y * grid.columns + x] = Some(self.gallery.show(self.map, tile));
                }
            }
        }
        if drawn.iter().any(Option::is_some) {
            let columns = grid.columns as u32;
            let cell_size = self.scale.tiles(grid.cell_px);
            let content = LayerContent::Grid { columns, cell_size, cells: drawn };
            self.gallery.add_layer(style, grid.origin_px, content);
        }
        Ok(())
    }

    fn place_tile(
        &mut self,
        action: &TileAction,
        tile: TileRef,
        cell: Point,
        style: &LayerStyle,
        grid: &Grid,
    ) -> Result<()> {
        let source = &self.map.tiles[tile.index()];
        let [width, height] = source.size_px;
        let size = if tile.flip_diagonal() { [height, width] } else { [width, height] };
        let corner = add(add(cell, [0.0, grid.cell_px[1] - size[1]]), source.offset_px);
        match action {
            TileAction::Draw => Ok(()),
            TileAction::Exit => {
                self.loader.memory.spend(size_of::<(String, Rect)>() + style.name().len())?;
                self.exits.push((style.name().into(), self.rect(corner, size)?));
                Ok(())
            }
            &TileAction::Fill(material) => {
                // A tile that overflows its cell is as solid as it looks.
                let overflows = size[0] > grid.cell_px[0] || size[1] > grid.cell_px[1];
                let (corner, size) = if overflows { (corner, size) } else { (cell, grid.cell_px) };
                self.terrain.add_block(self.rect(corner, size)?, material)
            }
            TileAction::Outline(pieces) => {
                self.add_pieces(pieces, tile, |at| add(corner, mul(at, size)))
            }
            &TileAction::Become(kind) => {
                self.loader.memory.spend(source.labels.bytes())?;
                let entity = Entity {
                    name: source.labels.name.clone(),
                    class: source.labels.class.clone(),
                    properties: normalised(&source.labels.properties),
                    tile: self.entity_tile(tile).filter(|_| !grid.holds_values),
                    ..Entity::filling(kind, self.rect(corner, size)?)
                };
                self.add_entity(entity)
            }
        }
    }

    fn rect(&self, corner: Point, size: Point) -> Result<Rect> {
        Ok(Rect { min: self.scale.units(corner)?, max: self.scale.units(add(corner, size))? })
    }

    /// A game draws a better coin of its own than a placeholder is.
    pub(super) fn entity_tile(&mut self, tile: TileRef) -> Option<TileRef> {
        self.map.tiles[tile.index()].image.map(|_| self.gallery.show(self.map, tile))
    }

    /// A tile's collision shapes, each of the tile's material unless it names its own.
    pub(super) fn pieces(
        &mut self,
        tile: &'a RawTile,
        material: Material,
    ) -> Result<Vec<CollisionPiece<'a>>> {
        if tile.colliders.is_empty() {
            return Ok(vec![CollisionPiece { points: &UNIT_SQUARE, closed: true, material }]);
        }
        let work =
            tile.colliders.iter().map(|collider| collider.labels.bytes() + collider.points.len());
        self.placed_pieces.spend(work.sum())?;
        let pieces = tile.colliders.iter().map(|collider| {
            let own = meaning::of_labels(&collider.labels, self.side_file);
            let material = match own.map(|mark| (mark.meaning, mark.strength)) {
                Some((_, meaning::Strength::Hint)) => material,
                Some((Meaning::Material(own), _)) => own,
                Some((Meaning::Platform, _)) => Material::OneWay,
                _ => material,
            };
            let points = if collider.fills_tile() { &UNIT_SQUARE[..] } else { &collider.points };
            CollisionPiece { points, closed: collider.closed, material }
        });
        Ok(pieces.collect())
    }

    /// Adds a tile's collision, where `locate` turns fractions of its drawn box into pixels.
    pub(super) fn add_pieces(
        &mut self,
        pieces: &[CollisionPiece],
        tile: TileRef,
        locate: impl Fn(Point) -> Point,
    ) -> Result<()> {
        self.placed_pieces.spend(pieces.iter().map(|piece| piece.points.len().max(1)).sum())?;
        for &CollisionPiece { points, closed, material } in pieces {
            let points =
                self.scale.all_units(points.iter().map(|&at| locate(tile.flip_point(at))))?;
            self.terrain.add_tile_shape(Shape { material, points, closed })?;
        }
        Ok(())
    }
}
