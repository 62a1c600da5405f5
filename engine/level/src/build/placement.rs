//! Hands each tile and object to the part of the level that its meaning calls for.

use super::art::ArtBuilder;
use super::colliders::Colliders;
use super::entities::{Entities, labelled};
use super::plan::LayerPlan;
use super::scaled_map::ScaledMap;
use super::slopes::Outlines;
use super::tile_layers::TileLayer;
use super::tile_owners::Owners;
use super::visibility::Visibility;
use crate::error::Result;
use crate::geometry::{Rect, add, mul};
use crate::loader::Loader;
use crate::meaning::Meaning;
use crate::raw::RawContent;
use crate::{Entity, EntityKind, LayerContent, UNITS_PER_TILE};

/// What a map's layers give, in level units from the map's own origin.
pub(super) struct Placement<'a> {
    pub(super) map: ScaledMap<'a>,
    pub(super) colliders: Colliders<'a>,
    pub(super) entities: Entities<'a>,
    pub(super) art: ArtBuilder<'a>,
    /// Tiles and objects whose names suggest that they are the goal.
    pub(super) exits: Vec<Exit>,
}

/// Something that could be the goal.
pub(super) struct Exit {
    pub(super) name: String,
    pub(super) rect: Rect,
}

impl<'a> Placement<'a> {
    pub(super) fn new(map: ScaledMap<'a>) -> Result<Self> {
        Ok(Self {
            map,
            colliders: Colliders::new(map)?,
            entities: Entities::new(map),
            art: ArtBuilder::new(map),
            exits: Vec::new(),
        })
    }

    /// The tiles that hold everything that has been placed, and the box `extra`.
    pub(super) fn bounds(&self, extra: Option<Rect>) -> Rect {
        let entities = self.entities.list.iter().flat_map(|entity| {
            let [x, y] = entity.position;
            let stops = [[0, 0]].iter().chain(&entity.path);
            stops.flat_map(move |[dx, dy]| {
                [[x + dx, y + dy], [x + dx + entity.size[0], y + dy + entity.size[1]]]
            })
        });
        let collision = &self.colliders.collision;
        let shapes = collision.shapes.iter().flat_map(|shape| shape.points.iter().copied());
        let boxes = [Rect::around(entities.chain(shapes)), self.art.sprite_bounds, extra];
        let tiles = boxes.into_iter().flatten().map(|rect| rect.in_steps(UNITS_PER_TILE));
        let grid = (!collision.cells.is_empty()).then_some(collision.grid);
        let bounds = tiles.chain(grid).reduce(Rect::union).unwrap_or_default();
        bounds.union(Rect { min: bounds.min, max: bounds.min.map(|tile| tile + 1) })
    }

    /// Objects are always drawn as the editor shows them, whatever `shown` says.
    pub(super) fn add(
        &mut self,
        plan: &LayerPlan,
        shown: Visibility,
        owners: &Owners,
        slopes: &Outlines,
        loader: &mut Loader,
    ) -> Result<()> {
        match *plan.content {
            RawContent::Grid(ref grid) => {
                self.add_grid(TileLayer { plan, grid }, shown, owners, slopes, loader)
            }
            RawContent::Objects { sort_by_y, .. } => self.add_objects(plan, sort_by_y, loader),
            RawContent::Image { .. } if matches!(shown, Visibility::Hidden) => Ok(()),
            RawContent::Image { tile, repeat } => {
                self.art.add_backdrop(plan.style, tile, repeat, loader)
            }
        }
    }

    fn add_grid(
        &mut self,
        layer: TileLayer,
        shown: Visibility,
        owners: &Owners,
        slopes: &Outlines,
        loader: &mut Loader,
    ) -> Result<()> {
        let TileLayer { plan: plan @ LayerPlan { style, .. }, grid } = layer;
        let is_drawn = !matches!(shown, Visibility::Hidden);
        // Each tile's plan and collision shapes are worked out once for the whole layer.
        let mut by_tile = Vec::from_iter(self.map.raw.tiles.iter().map(|_| None));
        for item in &plan.items {
            let pieces = match item.meaning {
                Some(Meaning::Material(of)) => self.colliders.pieces(item.index, of)?,
                _ => Vec::new(),
            };
            by_tile[item.index] = Some((item, pieces));
        }
        let mut drawn = vec![None; if is_drawn { grid.cells.len() } else { 0 }];
        for (index, corner, tile) in grid.filled(style.offset_px) {
            let Some((item, pieces)) = &by_tile[tile.index()] else { continue };
            let (at, size) = self.map.tile(tile).drawn_box(tile, corner, grid.cell_px);
            match item.meaning {
                Some(Meaning::Entity(kind)) => {
                    loader.memory.spend(item.labels.bytes())?;
                    let tile = self.art.entity_tile(tile).filter(|_| !grid.holds_values);
                    let entity = labelled(kind, self.map.rect(at, size)?, item.labels);
                    self.entities.add(Entity { tile, ..entity })?;
                    continue;
                }
                Some(Meaning::Material(material)) if slopes.contains_key(&index) => {
                    let points = slopes[&index].iter().map(|&point| add(at, mul(point, size)));
                    self.colliders.add_slope(points, material)?;
                }
                Some(Meaning::Material(material)) if self.map.tile(tile).colliders.is_empty() => {
                    // A tile that overflows its cell is as solid as it looks.
                    let overflows = size[0] > grid.cell_px[0] || size[1] > grid.cell_px[1];
                    let (at, size) = if overflows { (at, size) } else { (corner, grid.cell_px) };
                    self.colliders.collision.add_block(self.map.rect(at, size)?, material)?;
                }
                Some(Meaning::Material(_)) => {
                    let cell = corner.map(|px| (px / self.map.tile_px).round() as i32);
                    let is_owned = owners.has_shapes_of(plan.index, cell);
                    let locate = |point| add(at, mul(point, size));
                    self.colliders.add_pieces(pieces, tile, is_owned, locate)?;
                }
                _ if item.is_exit => {
                    loader.memory.spend(size_of::<Exit>() + style.name().len())?;
                    let rect = self.map.rect(at, size)?;
                    self.exits.push(Exit { name: style.name().into(), rect });
                }
                _ => {}
            }
            let centre = add(corner, mul(grid.cell_px, [0.5; 2]));
            let is_covered =
                matches!(shown, Visibility::ShownOutside(art) if art.is_filled(centre));
            if is_drawn && !is_covered && !item.is_misleading() {
                drawn[index] = Some(self.art.show(tile));
            }
        }
        if drawn.iter().any(Option::is_some) {
            let columns = grid.columns as u32;
            let cell_size = self.map.in_tiles(grid.cell_px);
            let content = LayerContent::Grid { columns, cell_size, cells: drawn };
            self.art.add_layer(style, grid.origin_px, content);
        }
        Ok(())
    }

    fn add_objects(&mut self, plan: &LayerPlan, by_y: bool, loader: &mut Loader) -> Result<()> {
        let style = plan.style;
        let offset = style.offset_px;
        let mut drawn = Vec::new();
        for (object, item) in plan.content.objects().iter().zip(&plan.items) {
            if item.is_exit {
                let name = object.labels.name_or_class().unwrap_or(style.name()).into();
                self.exits.push(Exit { name, rect: self.map.bounds(object, offset)? });
            }
            // A guess may be wrong, so a game that knows the object's class still gets the object.
            let is_passed = match item.meaning {
                _ if !self.map.guesses() => false,
                None => object.is_for_the_game(),
                Some(Meaning::Art) => object.tile.is_none(),
                _ => item.is_guessed() && !object.labels.title().is_empty(),
            };
            let kind = match item.meaning {
                Some(Meaning::Entity(kind)) => Some(kind),
                _ => is_passed.then_some(EntityKind::Other),
            };
            if let Some(kind) = kind {
                self.entities.add_object(kind, object, style, &mut self.art, loader)?;
            }
            match item.meaning {
                Some(Meaning::Entity(_)) => continue,
                Some(Meaning::Material(material)) => {
                    let report = &mut loader.report;
                    let is_guessed = item.is_guessed();
                    self.colliders.add_object(object, offset, material, is_guessed, report)?;
                }
                _ => {}
            }
            // A game that reads its own objects also draws them, since they may move or vanish.
            let is_scenery = self.map.guesses() || !self.map.has_class(object);
            if is_scenery && style.visible && !object.hidden && !item.is_misleading() {
                drawn.extend(object.tile.map(|tile| (object, tile)));
            }
        }
        if by_y {
            drawn.sort_by(|(a, _), (b, _)| a.position_px[1].total_cmp(&b.position_px[1]));
        }
        self.art.add_sprites(style, &drawn)
    }
}
