//! Collision as it is gathered: cells where whole tiles allow, and shapes elsewhere.

use crate::error::Result;
use crate::geometry::Rect;
use crate::limits::{MAX_SHAPE_POINTS, MAX_SHAPES, Quota, at_most, grid_area};
use crate::{CollisionShape, Material, UNITS_PER_TILE};

/// A block of more cells than this is cheaper as one shape.
const MAX_CELLS_IN_BLOCK: i32 = 16;

pub(super) struct CollisionMap {
    /// The tiles that `cells` covers.
    pub(super) grid: Rect,
    pub(super) cells: Vec<Option<Material>>,
    pub(super) shapes: Vec<CollisionShape>,
    points: Quota,
}

impl CollisionMap {
    pub(super) fn new(grid: Rect) -> Result<Self> {
        let [columns, rows] = grid.size();
        let cells = vec![None; grid_area(columns.into(), rows.into())?];
        let points = Quota::new(MAX_SHAPE_POINTS, "corners of collision shapes");
        Ok(Self { grid, cells, shapes: Vec::new(), points })
    }

    /// Where a tile is in `cells`.
    pub(super) fn index(&self, x: i32, y: i32) -> usize {
        let column = (x - self.grid.min[0]) as usize;
        let row = (y - self.grid.min[1]) as usize;
        row * self.grid.size()[0] as usize + column
    }

    /// Fills a box with cells if it lies on the grid and they are free, and else with a shape.
    pub(super) fn add_block(&mut self, rect: Rect, material: Material) -> Result<()> {
        let tiles = rect.in_steps(UNITS_PER_TILE);
        let [columns, rows] = tiles.size();
        let fits = rect.size() == [columns * UNITS_PER_TILE, rows * UNITS_PER_TILE]
            && self.grid.union(tiles) == self.grid
            && columns * rows <= MAX_CELLS_IN_BLOCK
            // Each row of one-way cells would be a floor of its own.
            && (rows == 1 || material != Material::OneWay);
        if !fits {
            return self.add_strip(rect, material, false);
        }
        for y in tiles.min[1]..tiles.max[1] {
            for x in tiles.min[0]..tiles.max[0] {
                let index = self.index(x, y);
                if *self.cells[index].get_or_insert(material) != material {
                    self.overlap(index, [x, y], material)?;
                }
            }
        }
        Ok(())
    }

    /// Of two materials in one tile, solid keeps the cell, or else ladder, and water never does. The
    /// other is a shape.
    fn overlap(&mut self, index: usize, tile: [i32; 2], material: Material) -> Result<()> {
        let displaced = match (self.cells[index], material) {
            (Some(Material::Water), _) => {
                self.cells[index] = Some(material);
                Material::Water
            }
            (Some(held), Material::Solid | Material::Ladder) if held != Material::Solid => {
                self.cells[index] = Some(material);
                held
            }
            _ => material,
        };
        let min = tile.map(|tile| tile * UNITS_PER_TILE);
        self.add_strip(Rect { min, max: min.map(|units| units + UNITS_PER_TILE) }, displaced, false)
    }

    /// Adds a box as a shape, or lengthens the last one if this carries on from it.
    fn add_strip(&mut self, rect: Rect, material: Material, belongs_to_tiles: bool) -> Result<()> {
        if let Some(last) = self.shapes.last_mut()
            && (last.material, last.belongs_to_tiles) == (material, belongs_to_tiles)
            && let Some(before) = last.as_rect()
            && [before.max[0], before.min[1], before.max[1]]
                == [rect.min[0], rect.min[1], rect.max[1]]
        {
            last.points.copy_from_slice(&before.union(rect).corners());
            return Ok(());
        }
        self.add_shape(CollisionShape {
            belongs_to_tiles,
            ..CollisionShape::of_rect(rect, material)
        })
    }

    /// Adds a polygon or polyline. One that has collapsed to a line or a point is made sound.
    pub(super) fn add_shape(&mut self, shape: CollisionShape) -> Result<()> {
        self.points.spend(shape.points.len())?;
        if let Some(shape) = shape.simplified() {
            at_most(self.shapes.len() + 1, MAX_SHAPES, "collision shapes")?;
            self.shapes.push(shape);
        }
        Ok(())
    }

    /// Adds a shape drawn on a tile. Boxes become cells or join their neighbours where they can.
    pub(super) fn add_tile_shape(&mut self, shape: CollisionShape) -> Result<()> {
        match shape.as_rect() {
            Some(rect) if shape.belongs_to_tiles && rect.size() != [UNITS_PER_TILE; 2] => {
                self.add_strip(rect, shape.material, true)
            }
            Some(rect) => self.add_block(rect, shape.material),
            None => self.add_shape(shape),
        }
    }

    /// The cells, laid out anew to cover `bounds`, and the shapes.
    pub(super) fn into_parts(
        self,
        bounds: Rect,
    ) -> Result<(Vec<Option<Material>>, Vec<CollisionShape>)> {
        if bounds == self.grid {
            return Ok((self.cells, self.shapes));
        }
        let mut grown = Self::new(bounds)?;
        let rows = self.cells.chunks(self.grid.size()[0].max(1) as usize);
        for (y, row) in (self.grid.min[1]..).zip(rows) {
            let start = grown.index(self.grid.min[0], y);
            grown.cells[start..start + row.len()].copy_from_slice(row);
        }
        Ok((grown.cells, self.shapes))
    }
}
