//! Turns tiles and objects into collision.

use super::collision::CollisionMap;
use super::scaled_map::ScaledMap;
use super::slopes;
use crate::error::Result;
use crate::geometry::{Point, Rect, UNIT_SQUARE, add};
use crate::limits::{MAX_LAYER_CELLS, Quota};
use crate::meaning::{self, Meaning};
use crate::raw::Object;
use crate::text::quoted;
use crate::{CollisionShape, Material, Report, TileRef, UNITS_PER_TILE};

/// A piece of a tile's collision, in fractions of the tile's size.
pub(super) struct CollisionPiece<'a> {
    points: &'a [Point],
    closed: bool,
    material: Material,
}

impl CollisionPiece<'_> {
    /// The piece as `tile` flips it, where `locate` turns fractions of the tile's box into pixels.
    pub(super) fn shape(
        &self,
        map: ScaledMap,
        tile: TileRef,
        locate: impl Fn(Point) -> Point,
    ) -> Result<CollisionShape> {
        let points = map.all_units(self.points.iter().map(|&at| locate(tile.flip_point(at))))?;
        Ok(CollisionShape::new(self.material, points, self.closed))
    }
}

pub(super) struct Colliders<'a> {
    map: ScaledMap<'a>,
    pub(super) collision: CollisionMap,
    /// Collision that the map has no picture for.
    pub(super) undrawn: Vec<CollisionShape>,
    /// Shapes that land on the same cell take no memory, but still take time.
    pub(super) shape_uses: Quota,
}

impl<'a> Colliders<'a> {
    pub(super) fn new(map: ScaledMap<'a>) -> Result<Self> {
        let collision = CollisionMap::new(extent(map)?.unwrap_or_default())?;
        let shape_uses = Quota::new(4 * MAX_LAYER_CELLS, "uses of tiles' collision shapes");
        Ok(Self { map, collision, undrawn: Vec::new(), shape_uses })
    }

    pub(super) fn add_object(
        &mut self,
        object: &Object,
        offset: Point,
        material: Material,
        is_guessed: bool,
        report: &mut Report,
    ) -> Result<()> {
        if let Some(tile) = object.tile {
            if matches!(material, Material::Solid | Material::OneWay)
                && let Some(outline) = slopes::lone_outline(self.map, tile)
            {
                let guess =
                    "objects whose tiles are slopes with no collision shapes were given some";
                report.guess_with_remedy(guess, slopes::REMEDY);
                let points = outline.into_iter().map(|at| add(object.locate(at), offset));
                return self.add_slope(points, material);
            }
            let pieces = self.pieces(tile.index(), material)?;
            return self.add_pieces(&pieces, tile, false, |at| add(object.locate(at), offset));
        }
        let points = self.map.corners(object, offset)?;
        if object.is_point() {
            let meaning = Meaning::Material(material).spelling();
            let name = object.description();
            report.guess(format!("the {meaning} {name} is a point; made it one tile"));
            // The map's own game would draw a saw or the like here. A hazard must not be invisible.
            let around = |reach: i32| points[0].map(|units| units + reach * UNITS_PER_TILE / 2);
            let rect = Rect { min: around(-1), max: around(1) };
            return self.add_undrawn(CollisionShape::of_rect(rect, material));
        }
        let shape = CollisionShape::new(material, points, object.is_closed());
        if is_guessed && material != Material::Solid {
            return self.add_undrawn(shape);
        }
        self.collision.add_shape(shape)
    }

    pub(super) fn add_slope(
        &mut self,
        corners_px: impl Iterator<Item = Point>,
        material: Material,
    ) -> Result<()> {
        let points = self.map.all_units(corners_px)?;
        if points.is_empty() {
            return Ok(());
        }
        self.shape_uses.spend(points.len())?;
        self.collision.add_tile_shape(CollisionShape::new(material, points, true))
    }

    pub(super) fn add_undrawn(&mut self, shape: CollisionShape) -> Result<()> {
        self.undrawn.push(shape.clone());
        self.collision.add_shape(shape)
    }

    /// The collision shapes of the tile at an index. Each is of `material` unless it names its own.
    pub(super) fn pieces(
        &mut self,
        tile: usize,
        material: Material,
    ) -> Result<Vec<CollisionPiece<'a>>> {
        let tile = &self.map.raw.tiles[tile];
        if tile.colliders.is_empty() {
            return Ok(vec![CollisionPiece { points: &UNIT_SQUARE, closed: true, material }]);
        }
        let work =
            tile.colliders.iter().map(|collider| collider.labels.bytes() + collider.points.len());
        self.shape_uses.spend(work.sum())?;
        let pieces = tile.colliders.iter().map(|collider| {
            let subject = || format!("a shape of tile {}", quoted(&tile.address));
            let named = meaning::of_labels(&collider.labels, self.map.side_file);
            let own = self.map.mark(&collider.labels, &subject, named)?;
            let material = match own.map(|mark| (mark.meaning, mark.strength)) {
                Some((_, meaning::Strength::Hint)) => material,
                Some((Meaning::Material(own), _)) => own,
                Some((Meaning::Platform, _)) => Material::OneWay,
                _ => material,
            };
            let points = if collider.fills_tile() { &UNIT_SQUARE[..] } else { &collider.points };
            Ok(CollisionPiece { points, closed: collider.closed, material })
        });
        pieces.collect()
    }

    /// Adds a tile's collision, where `locate` turns fractions of its drawn box into pixels.
    pub(super) fn add_pieces(
        &mut self,
        pieces: &[CollisionPiece],
        tile: TileRef,
        belongs_to_tiles: bool,
        locate: impl Fn(Point) -> Point,
    ) -> Result<()> {
        self.shape_uses.spend(pieces.iter().map(|piece| piece.points.len().max(1)).sum())?;
        for piece in pieces {
            let shape = piece.shape(self.map, tile, &locate)?;
            self.collision.add_tile_shape(CollisionShape { belongs_to_tiles, ..shape })?;
        }
        Ok(())
    }
}

/// The tiles that the map's declared size and its filled cells cover.
fn extent(map: ScaledMap) -> Result<Option<Rect>> {
    let mut corners = map.raw.size_px.map_or(Vec::new(), |size| vec![[0.0; 2], size]);
    for layer in map.raw.layers.iter().filter(|layer| !layer.style.has_parallax()) {
        let Some(grid) = layer.content.grid() else { continue };
        for (y, row) in grid.rows().enumerate() {
            let Some(first) = row.iter().position(Option::is_some) else { continue };
            let last = row.iter().rposition(Option::is_some).unwrap_or(first);
            let ends = [grid.corner_px(first, y), grid.corner_px(last + 1, y + 1)];
            corners.extend(ends.map(|corner| add(corner, layer.style.offset_px)));
        }
    }
    Ok(Rect::around(map.all_units(corners)?).map(|rect| rect.in_steps(UNITS_PER_TILE)))
}
