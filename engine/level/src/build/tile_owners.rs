//! Decides which tile each cell of the terrain holds, where a map's layers have several there.

use std::collections::HashMap;

use super::colliders::Colliders;
use super::plan::{ItemPlan, LayerPlan};
use super::scaled_map::ScaledMap;
use super::tile_kinds::Kinds;
use crate::error::Result;
use crate::geometry::{Rect, add};
use crate::loader::Loader;
use crate::meaning::Meaning;
use crate::raw::Grid;
use crate::tile_map::Behaviour;
use crate::{Material, TileRef};

/// The tile that a cell holds. The default is none.
#[derive(Clone, Copy, Default)]
pub(super) struct Owner {
    /// The id of its kind, or 0.
    pub(super) kind: u16,
    /// The index of its layer in the map.
    pub(super) layer: u16,
}

pub(super) struct Owners<'a> {
    pub(super) kinds: Kinds<'a>,
    /// The tiles of the map that `cells` covers.
    extent: Rect,
    cells: Vec<Owner>,
}

impl<'a> Owners<'a> {
    /// No cell holds a tile. A level that is only built to be scored needs no more.
    pub(super) fn none(map: ScaledMap<'a>) -> Self {
        Self { kinds: Kinds::new(map), extent: Rect::default(), cells: Vec::new() }
    }

    pub(super) fn find(
        map: ScaledMap<'a>,
        plans: &[LayerPlan],
        colliders: &mut Colliders,
        loader: &mut Loader,
    ) -> Result<Self> {
        let extent = colliders.collision.grid;
        let cells = vec![Owner::default(); colliders.collision.cells.len()];
        let mut owners = Self { kinds: Kinds::new(map), extent, cells };
        for plan in plans {
            if let Some(grid) = plan.content.grid()
                && let Some(corner) = corner_on_level_grid(map, plan, grid)
            {
                owners.add_layer(map, plan, (grid, corner), colliders, loader)?;
            }
        }
        owners.kinds.add_spares(colliders, loader)?;
        Ok(owners)
    }

    /// The tile that is held by the cell at a column and row of the map.
    pub(super) fn at(&self, cell: [i32; 2]) -> Option<Owner> {
        Some(self.cells[self.index(cell)?]).filter(|owner| owner.kind != 0)
    }

    /// Whether a cell holds the tile of this layer, and has that tile's shapes as its own.
    pub(super) fn has_shapes_of(&self, layer: usize, cell: [i32; 2]) -> bool {
        self.at(cell).is_some_and(|owner| {
            usize::from(owner.layer) == layer
                && !self.kinds.get(owner.kind).behaviour.shapes.is_empty()
        })
    }

    fn index(&self, [x, y]: [i32; 2]) -> Option<usize> {
        let Rect { min, max } = self.extent;
        let is_inside = (min[0]..max[0]).contains(&x) && (min[1]..max[1]).contains(&y);
        is_inside
            .then(|| (y - min[1]) as usize * (max[0] - min[0]) as usize + (x - min[0]) as usize)
    }

    fn add_layer(
        &mut self,
        map: ScaledMap,
        plan: &LayerPlan,
        (grid, corner): (&Grid, [i32; 2]),
        colliders: &mut Colliders,
        loader: &mut Loader,
    ) -> Result<()> {
        let holds_terrain = grid.holds_values || plan.items.iter().any(ItemPlan::is_material);
        let is_decoration = plan.style.decorates_int_grid;
        let is_named =
            |item: &ItemPlan| !item.labels.class.is_empty() || !item.labels.tags.is_empty();
        let items = plan.items.iter().filter_map(|item| match item.meaning {
            Some(Meaning::Material(material)) => Some((item.index, Some(material))),
            None if !is_decoration && (holds_terrain || is_named(item)) => Some((item.index, None)),
            _ => None,
        });
        // A name finds the first kind that has it, which should be a block and not a slope.
        let mut items = Vec::from_iter(items);
        items.sort_by_key(|&(index, _)| !map.raw.tiles[index].colliders.is_empty());
        if items.is_empty() {
            return Ok(());
        }
        let layer = Some(plan.index);
        let mut upright = vec![None; map.raw.tiles.len()];
        for (index, material) in items {
            let id =
                self.kinds.add_tile(TileRef::new(index), material, layer, colliders, loader)?;
            upright[index] = id.map(|id| (id, material));
        }
        let mut flipped = HashMap::new();
        for (y, row) in (corner[1]..).zip(grid.rows()) {
            for (x, &tile) in (corner[0]..).zip(row) {
                let Some(tile) = tile else { continue };
                let Some((mut kind, material)) = upright[tile.index()] else { continue };
                if tile.flips() != 0 {
                    let id = match flipped.get(&tile.to_bits()) {
                        Some(&id) => id,
                        None => self.kinds.add_tile(tile, material, layer, colliders, loader)?,
                    };
                    flipped.insert(tile.to_bits(), id);
                    let Some(id) = id else { continue };
                    kind = id;
                }
                self.claim([x, y], Owner { kind, layer: plan.index as u16 }, is_decoration);
            }
        }
        Ok(())
    }

    /// Of two tiles that block equally, the cell holds the one in front, unless that only decorates
    /// an IntGrid.
    fn claim(&mut self, cell: [i32; 2], owner: Owner, is_decoration: bool) {
        let Some(index) = self.index(cell) else { return };
        let held = self.cells[index].kind;
        let rank = |id| blocking_rank(&self.kinds.get(id).behaviour);
        if held == 0 || rank(owner.kind) >= rank(held) + u8::from(is_decoration) {
            self.cells[index] = owner;
        }
    }
}

fn blocking_rank(behaviour: &Behaviour) -> u8 {
    match behaviour.material {
        Some(Material::Solid) => 4,
        _ if !behaviour.shapes.is_empty() => 3,
        Some(Material::Water) => 1,
        Some(_) => 2,
        None => 0,
    }
}

/// The column and row of a layer's first cell, if its cells are the level's tiles.
pub(super) fn corner_on_level_grid(
    map: ScaledMap,
    plan: &LayerPlan,
    grid: &Grid,
) -> Option<[i32; 2]> {
    let corner = add(plan.style.offset_px, grid.origin_px).map(|px| px / map.tile_px);
    let is_aligned = corner.iter().all(|tiles| tiles.fract() == 0.0 && tiles.abs() < 1e9);
    let fits = grid.cell_px == [map.tile_px; 2] && !plan.style.has_parallax();
    (is_aligned && fits).then(|| corner.map(|tiles| tiles as i32))
}
