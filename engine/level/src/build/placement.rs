//! Hands each tile and object to the part of the level that its meaning calls for.

use super::art::ArtBuilder;
use super::colliders::{Colliders, CollisionPiece};
use super::entities::{Entities, labelled};
use super::goal::Exit;
use super::plan::{ItemPlan, LayerPlan};
use super::scale::Scale;
use super::tile_layers::TileLayer;
use crate::error::Result;
use crate::geometry::{Point, Rect, add, mul};
use crate::loader::Loader;
use crate::meaning::{Meaning, SideFile};
use crate::raw::{Grid, LayerStyle, Object, RawContent, RawMap};
use crate::{Entity, EntityKind, LayerContent, Material, TileRef};

/// What a map's layers give, in level units from the map's own origin.
pub(super) struct Placement<'a> {
    map: &'a RawMap,
    scale: Scale,
    pub(super) colliders: Colliders<'a>,
    pub(super) entities: Entities<'a>,
    pub(super) art: ArtBuilder<'a>,
    /// Tiles and objects whose names suggest that they are the goal.
    pub(super) exits: Vec<Exit>,
}

/// What to do wherever a tile appears, worked out once for each layer.
enum TileAction<'a> {
    Draw,
    /// The tile is drawn, and may be the goal.
    Exit,
    Fill(Material),
    Outline(Vec<CollisionPiece<'a>>),
    Become(EntityKind),
}

impl<'a> Placement<'a> {
    /// A trial level is only played by the importer, so its grids and backdrops are not drawn.
    pub(super) fn new(
        map: &'a RawMap,
        side_file: &'a SideFile,
        plans: &[LayerPlan],
        scale: Scale,
        is_trial: bool,
        loader: &mut Loader,
    ) -> Result<Self> {
        let mut placement = Self {
            map,
            scale,
            colliders: Colliders::new(map, side_file, scale)?,
            entities: Entities::new(map, scale),
            art: ArtBuilder::new(map, scale),
            exits: Vec::new(),
        };
        for (layer, plan) in map.layers.iter().zip(plans) {
            let style = &layer.style;
            match &layer.content {
                RawContent::Grid(grid) => {
                    let is_drawn = (style.visible || plan.is_drawn_though_hidden) && !is_trial;
                    let art = plan.art_layer.and_then(|layer| TileLayer::of(map, plans, layer));
                    placement.add_grid(style, grid, plan, is_drawn, art, loader)?;
                }
                RawContent::Objects { objects, sort_by_y } => {
                    placement.add_objects(style, objects, *sort_by_y, plan, loader)?;
                }
                RawContent::Image { .. } if is_trial => {}
                &RawContent::Image { tile, repeat } => {
                    placement.art.add_backdrop(style, tile, repeat, loader)?
                }
            }
        }
        Ok(placement)
    }

    /// Cells that `art_layer` also fills are not drawn.
    fn add_grid(
        &mut self,
        style: &LayerStyle,
        grid: &Grid,
        plan: &LayerPlan,
        is_drawn: bool,
        art_layer: Option<TileLayer>,
        loader: &mut Loader,
    ) -> Result<()> {
        let mut actions: Vec<_> = self.map.tiles.iter().map(|_| TileAction::Draw).collect();
        for item in &plan.items {
            actions[item.index] = self.action_for(item)?;
        }
        let mut drawn = vec![None; if is_drawn { grid.cells.len() } else { 0 }];
        for (y, row) in grid.rows().enumerate() {
            for (x, &cell) in row.iter().enumerate() {
                let Some(tile) = cell else { continue };
                let action = &actions[tile.index()];
                let corner = add(style.offset_px, grid.corner_px(x, y));
                self.add_tile(action, tile, corner, style, grid, loader)?;
                let centre = add(corner, mul(grid.cell_px, [0.5; 2]));
                let is_covered = art_layer.is_some_and(|art| art.item_at(centre).is_some());
                if is_drawn && !is_covered && !matches!(action, TileAction::Become(_)) {
                    drawn[y * grid.columns + x] = Some(self.art.show(tile));
                }
            }
        }
        if drawn.iter().any(Option::is_some) {
            let columns = grid.columns as u32;
            let cell_size = self.scale.tiles(grid.cell_px);
            let content = LayerContent::Grid { columns, cell_size, cells: drawn };
            self.art.add_layer(style, grid.origin_px, content);
        }
        Ok(())
    }

    fn action_for(&mut self, item: &ItemPlan) -> Result<TileAction<'a>> {
        let has_shapes = !self.map.tiles[item.index].colliders.is_empty();
        Ok(match item.meaning {
            Some(Meaning::Entity(kind)) => TileAction::Become(kind),
            Some(Meaning::Material(material)) if has_shapes => {
                TileAction::Outline(self.colliders.pieces(TileRef::new(item.index), material)?)
            }
            Some(Meaning::Material(material)) => TileAction::Fill(material),
            _ if item.is_exit => TileAction::Exit,
            _ => TileAction::Draw,
        })
    }

    fn add_tile(
        &mut self,
        action: &TileAction,
        tile: TileRef,
        cell: Point,
        style: &LayerStyle,
        grid: &Grid,
        loader: &mut Loader,
    ) -> Result<()> {
        let source = &self.map.tiles[tile.index()];
        let [width, height] = source.size_px;
        let size = if tile.flip_diagonal() { [height, width] } else { [width, height] };
        let corner = add(add(cell, [0.0, grid.cell_px[1] - size[1]]), source.offset_px);
        match action {
            TileAction::Draw => Ok(()),
            TileAction::Exit => {
                loader.memory.spend(size_of::<Exit>() + style.name().len())?;
                let rect = self.scale.rect(corner, size)?;
                self.exits.push(Exit { name: style.name().into(), rect });
                Ok(())
            }
            &TileAction::Fill(material) => {
                // A tile that overflows its cell is as solid as it looks.
                let overflows = size[0] > grid.cell_px[0] || size[1] > grid.cell_px[1];
                let (corner, size) = if overflows { (corner, size) } else { (cell, grid.cell_px) };
                self.colliders.collision.add_block(self.scale.rect(corner, size)?, material)
            }
            TileAction::Outline(pieces) => {
                self.colliders.add_pieces(pieces, tile, |at| add(corner, mul(at, size)))
            }
            &TileAction::Become(kind) => {
                loader.memory.spend(source.labels.bytes())?;
                let tile = self.art.entity_tile(tile).filter(|_| !grid.holds_values);
                let rect = self.scale.rect(corner, size)?;
                self.entities.add(Entity { tile, ..labelled(kind, rect, &source.labels) })
            }
        }
    }

    fn add_objects(
        &mut self,
        style: &LayerStyle,
        objects: &[Object],
        sort_by_y: bool,
        plan: &LayerPlan,
        loader: &mut Loader,
    ) -> Result<()> {
        let offset = style.offset_px;
        let mut drawn = Vec::new();
        for (object, item) in objects.iter().zip(&plan.items) {
            if item.is_exit
                && let Some(rect) = Rect::around(self.scale.corners(object, offset)?)
            {
                let name = object.labels.name_or_class().unwrap_or(style.name()).into();
                self.exits.push(Exit { name, rect });
            }
            // A guess may be wrong, so a game that knows the object's class still gets the object.
            let is_passed = match item.meaning {
                None => object.is_for_the_game(),
                Some(Meaning::Art) => object.tile.is_none(),
                _ => item.is_guessed && !object.labels.title().is_empty(),
            };
            if is_passed {
                self.entities.add_object(
                    EntityKind::Other,
                    object,
                    style,
                    &mut self.art,
                    loader,
                )?;
            }
            match item.meaning {
                Some(Meaning::Entity(kind)) => {
                    self.entities.add_object(kind, object, style, &mut self.art, loader)?;
                    continue;
                }
                Some(Meaning::Material(material)) => {
                    let report = &mut loader.report;
                    self.colliders.add_object(object, offset, material, item.is_guessed, report)?;
                }
                _ => {}
            }
            if style.visible && !object.hidden {
                drawn.extend(object.tile.map(|tile| (object, tile)));
            }
        }
        if sort_by_y {
            drawn.sort_by(|(a, _), (b, _)| a.position_px[1].total_cmp(&b.position_px[1]));
        }
        self.art.add_sprites(style, &drawn)
    }
}
