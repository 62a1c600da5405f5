//! A draft into a level.
//!
//! Everything is placed in the map's own coordinates, and shifted to the origin at the end.

mod art;
mod describe;
mod greybox;
mod grids;
mod guess;
mod objects;
mod paths;
mod plan;
mod spawns;
mod survey;
mod terrain;

use std::collections::BTreeMap;

use self::art::Gallery;
use self::terrain::Terrain;
use crate::draft::{Content, Draft, Properties};
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::{Point, Rect};
use crate::limits::{Budget, MAX_COORDINATE, MAX_ENTITIES, MAX_LAYER_CELLS, at_most};
use crate::loader::Loader;
use crate::meaning::Sidecar;
use crate::text::{normalise, printable};
use crate::{Entity, EntityKind, Level, Material, Report, Shape, UNITS_PER_TILE};

/// Converts from pixels.
#[derive(Clone, Copy)]
struct Scale {
    tile_px: f64,
}

impl Scale {
    fn units(self, px: Point) -> Result<[i32; 2]> {
        let units = px.map(|px| (px * f64::from(UNITS_PER_TILE) / self.tile_px + 0.5).floor());
        // A quarter of the limit leaves room for the shift to the origin, and for paths.
        if units.iter().all(|units| units.abs() <= f64::from(MAX_COORDINATE / 4)) {
            return Ok(units.map(|units| units as i32));
        }
        let message = format!("something at pixel {:.0}, {:.0} is too far out", px[0], px[1]);
        Err(Error::new(ErrorKind::TooLarge, message))
    }

    fn all_units(self, points: impl IntoIterator<Item = Point>) -> Result<Vec<[i32; 2]>> {
        points.into_iter().map(|point| self.units(point)).collect()
    }

    fn tiles(self, px: Point) -> [f32; 2] {
        px.map(|px| (px / self.tile_px) as f32)
    }
}

struct Builder<'a, 'b> {
    draft: &'a Draft,
    sidecar: &'a Sidecar,
    loader: &'a mut Loader<'b>,
    scale: Scale,
    terrain: Terrain,
    entities: Vec<Entity>,
    gallery: Gallery,
    /// Collision that the map has no picture for.
    unseen: Vec<Shape>,
    /// The box around the scenery that is not on a grid.
    scenery: Option<Rect>,
    /// Shapes that land on the same cell take no memory, but still take time.
    placed_pieces: Budget,
}

/// The level, and the images that it uses.
pub(crate) fn build(
    draft: Draft,
    sidecar: &Sidecar,
    loader: &mut Loader,
) -> Result<(Level, Vec<Vec<u8>>)> {
    let scale =
        Scale { tile_px: sidecar.tile_px.unwrap_or(draft.cell_px[0].min(draft.cell_px[1])) };
    let plans = plan::plan(&draft, sidecar, &mut loader.report);
    let mut builder = Builder {
        draft: &draft,
        sidecar,
        loader,
        scale,
        terrain: Terrain::new(grids::extent(&draft, scale)?)?,
        entities: Vec::new(),
        gallery: Gallery::new(&draft, scale),
        unseen: Vec::new(),
        scenery: None,
        placed_pieces: Budget::new(4 * MAX_LAYER_CELLS, "uses of tiles' collision shapes"),
    };
    let by_id = objects::index_by_id(&draft);
    for (layer, plan) in draft.layers.iter().zip(&plans) {
        match &layer.content {
            Content::Grid(grid) => builder.add_grid(&layer.style, grid, plan)?,
            Content::Objects { objects, sort_by_y } => {
                builder.add_objects(&layer.style, objects, *sort_by_y, plan, &by_id)?;
            }
            &Content::Image { tile, repeat } => builder.add_backdrop(&layer.style, tile, repeat)?,
        }
    }
    builder.place_spawns()?;
    builder.draw_unseen()?;
    sidecar.report_unused(&mut builder.loader.report);
    builder.finish()
}

impl Builder<'_, '_> {
    fn add_entity(&mut self, entity: Entity) -> Result<()> {
        at_most(self.entities.len() + 1, MAX_ENTITIES, "entities")?;

        self.entities.push(entity);
        Ok(())
    }

    /// The tiles that hold everything placed so far.
    fn bounds(&self) -> Rect {
        let entities = self.entities.iter().flat_map(|entity| {
            let [x, y] = entity.position;
            let stops = [[0, 0]].iter().chain(&entity.path);
            stops.flat_map(move |[dx, dy]| {
                [[x + dx, y + dy], [x + dx + entity.size[0], y + dy + entity.size[1]]]
            })
        });
        let shapes = self.terrain.shapes.iter().flat_map(|shape| shape.points.iter().copied());
        let loose = [Rect::around(entities.chain(shapes)), self.scenery].into_iter().flatten();
        let bounds = loose.map(|rect| rect.in_steps(UNITS_PER_TILE)).chain(self.terrain.extent());
        let bounds = bounds.reduce(Rect::union).unwrap_or(Rect { min: [0; 2], max: [0; 2] });
        bounds.union(Rect { min: bounds.min, max: bounds.min.map(|tile| tile + 1) })
    }

    fn finish(self) -> Result<(Level, Vec<Vec<u8>>)> {
        let bounds = self.bounds();
        let Self { draft, loader, terrain, mut entities, gallery, .. } = self;
        let (cells, mut shapes) = terrain.into_parts(bounds)?;
        let corners = shapes.iter_mut().flat_map(|shape| &mut shape.points);
        for point in corners.chain(entities.iter_mut().map(|entity| &mut entity.position)) {
            *point = [0, 1].map(|axis| point[axis] - bounds.min[axis] * UNITS_PER_TILE);
        }
        let (art, images) = gallery.finish(bounds.min, &mut loader.images);
        let properties = normalised(&draft.properties);
        let title = ["name", "title"].iter().filter_map(|key| properties.get(*key));
        let name = title.map(|name| name.trim()).find(|name| !name.is_empty());
        let name = printable(name.unwrap_or(&draft.name));
        let [width, height] = bounds.size().map(|side| side as u32);
        let level = Level { name, width, height, cells, shapes, entities, properties, art };
        // Whatever is imported must also be accepted when it is received.
        level.check()?;
        summarise(&level, &mut loader.report);
        Ok((level, images))
    }
}

impl Entity {
    fn filling(kind: EntityKind, rect: Rect) -> Self {
        Self {
            kind,
            id: String::new(),
            name: String::new(),
            class: String::new(),
            position: rect.min,
            size: rect.size(),
            path: Vec::new(),
            properties: BTreeMap::new(),
            tile: None,
        }
    }
}

fn normalised(properties: &Properties) -> BTreeMap<String, String> {
    properties.iter().map(|(name, value)| (normalise(name), value.clone())).collect()
}

fn summarise(level: &Level, report: &mut Report) {
    (report.name, report.width, report.height) = (level.name.clone(), level.width, level.height);
    let shapes = level.shapes.iter().map(|shape| &shape.material);
    for material in level.cells.iter().flatten().chain(shapes) {
        match material {
            Material::Solid => report.solids += 1,
            Material::OneWay => report.one_ways += 1,
            Material::Hazard => report.hazards += 1,
            Material::Ladder => report.ladders += 1,
        }
    }
    report.solids += report.one_ways;
}
