//! Places object layers.

use super::builder::{Builder, normalised};
use super::lookup::{ObjectsById, label};
use super::plan::LayerPlan;
use crate::error::Result;
use crate::geometry::{Point, Rect, add};
use crate::meaning::Meaning;
use crate::raw::{LayerStyle, Object};
use crate::{Entity, EntityKind, LayerContent, Material, Shape, Sprite, TileRef, UNITS_PER_TILE};

impl Builder<'_, '_> {
    pub(super) fn add_objects(
        &mut self,
        style: &LayerStyle,
        objects: &[Object],
        sort_by_y: bool,
        plan: &LayerPlan,
        by_id: &ObjectsById,
    ) -> Result<()> {
        let offset = style.offset_px;
        let mut drawn = Vec::new();
        for (object, item) in objects.iter().zip(&plan.items) {
            if item.is_exit {
                self.note_exit(style, object)?;
            }
            // A game that knows the class gets it, whatever it is guessed to be.
            let is_passed = match item.meaning {
                None => object.is_for_the_game(),
                Some(Meaning::Art) => object.tile.is_none(),
                _ => item.is_guessed && !object.labels.title().is_empty(),
            };
            if is_passed {
                self.add_object_entity(EntityKind::Other, object, offset, by_id)?;
            }
            match item.meaning {
                Some(Meaning::Entity(kind)) => {
                    let kind = self.kind_in_room(kind, style);
                    self.add_object_entity(kind, object, offset, by_id)?;
                    continue;
                }
                Some(Meaning::Material(material)) => {
                    self.add_body(object, offset, material)?;
                    if item.is_guessed
                        && material != Material::Solid
                        && object.tile.is_none()
                        && !object.is_point()
                    {
                        let points = self.corners(object, offset)?;
                        self.unseen_shapes.push(Shape {
                            material,
                            points,
                            closed: object.is_closed(),
                        });
                    }
                }
                _ => {}
            }
            let visible = style.visible && !object.hidden;
            if visible && let Some(tile) = object.tile {
                drawn.push((object, tile));
            }
        }
        if sort_by_y {
            drawn.sort_by(|(a, _), (b, _)| a.position_px[1].total_cmp(&b.position_px[1]));
        }
        if !drawn.is_empty() {
            let sprites = drawn.into_iter().map(|(object, tile)| self.sprite(style, object, tile));
            let content = LayerContent::Sprites(sprites.collect::<Result<_>>()?);
            self.gallery.add_layer(style, [0.0; 2], content);
        }
        Ok(())
    }

    fn note_exit(&mut self, style: &LayerStyle, object: &Object) -> Result<()> {
        let name =
            [&object.labels.name, &object.labels.class].into_iter().find(|it| !it.is_empty());
        let name = name.map_or(style.name(), String::as_str).to_owned();
        if let Some(rect) = Rect::around(self.corners(object, style.offset_px)?) {
            self.exits.push((name, rect));
        }
        Ok(())
    }

    /// A world starts in the first room that has a spawn. The others' are places to come back to.
    fn kind_in_room(&mut self, kind: EntityKind, style: &LayerStyle) -> EntityKind {
        let is_elsewhere =
            kind == EntityKind::Spawn && *self.home_room.get_or_insert(style.room) != style.room;
        if is_elsewhere { EntityKind::Checkpoint } else { kind }
    }

    fn sprite(&mut self, style: &LayerStyle, object: &Object, tile: TileRef) -> Result<Sprite> {
        let extent = Rect::around(self.corners(object, style.offset_px)?);
        if !style.has_parallax()
            && let Some(extent) = extent
        {
            self.scenery = Some(self.scenery.map_or(extent, |scenery| scenery.union(extent)));
        }
        Ok(Sprite {
            tile: self.gallery.show(self.map, tile),
            centre: self.scale.tiles(object.locate([0.5; 2])),
            size: self.scale.tiles(object.size_px.map(f64::abs)),
            rotation: object.rotation as f32,
            opacity: (1.0 - object.transparency).clamp(0.0, 1.0) as f32,
        })
    }

    fn add_body(&mut self, object: &Object, offset: Point, material: Material) -> Result<()> {
        if let Some(tile) = object.tile {
            let pieces = self.pieces(&self.map.tiles[tile.index()], material)?;
            return self.add_pieces(&pieces, tile, |at| add(object.locate(at), offset));
        }
        let mut points = self.corners(object, offset)?;
        if object.is_point() {
            // Its game would have drawn a saw or the like here, so it must not kill unseen.
            let around = |reach: i32| points[0].map(|units| units + reach * UNITS_PER_TILE / 2);
            points = Rect { min: around(-1), max: around(1) }.corners().to_vec();
            self.unseen_shapes.push(Shape { material, points: points.clone(), closed: true });
            let meaning = Meaning::Material(material).spelling();
            let name = label(object);
            self.loader.report.guess(format!("the {meaning} {name} is a point; made it one tile"));
        }
        self.terrain.add_shape(points, object.is_closed(), material)
    }

    fn add_object_entity(
        &mut self,
        kind: EntityKind,
        object: &Object,
        offset: Point,
        by_id: &ObjectsById,
    ) -> Result<()> {
        let Some(rect) = Rect::around(self.corners(object, offset)?) else { return Ok(()) };
        let tile = object.tile.map(|tile| &self.map.tiles[tile.index()].labels);
        self.loader.memory.spend(tile.map_or(0, |labels| labels.bytes()))?;
        let mut entity = Entity {
            id: object.id.clone(),
            name: object.labels.name.clone(),
            class: object.labels.class.clone(),
            properties: tile.map(|labels| normalised(&labels.properties)).unwrap_or_default(),
            // The picture of something unknown stays in its layer.
            tile: object
                .tile
                .filter(|_| kind != EntityKind::Other)
                .and_then(|tile| self.entity_tile(tile)),
            ..Entity::filling(kind, rect)
        };
        entity.properties.extend(normalised(&object.labels.properties));
        if let Some(labels) = tile.filter(|_| entity.class.is_empty()) {
            entity.class.clone_from(&labels.class);
        }
        if matches!(kind, EntityKind::MovingPlatform | EntityKind::Enemy) {
            self.set_path(&mut entity, object, offset, by_id)?;
        }
        self.add_entity(entity)
    }
}
