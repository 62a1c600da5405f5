//! Turns tiles and objects into entities.

use std::collections::BTreeMap;

use super::art::ArtBuilder;
use super::paths::PathReader;
use super::scaled_map::ScaledMap;
use crate::error::Result;
use crate::geometry::Rect;
use crate::limits::{MAX_ENTITIES, at_most};
use crate::loader::Loader;
use crate::raw::{Labels, LayerStyle, Object, Properties};
use crate::text::normalise;
use crate::{Entity, EntityKind};

pub(super) struct Entities<'a> {
    map: ScaledMap<'a>,
    paths: PathReader<'a>,
    /// The first room of a world that has a spawn. Spawns in other rooms become checkpoints.
    starting_room: Option<usize>,
    pub(super) list: Vec<Entity>,
}

impl<'a> Entities<'a> {
    pub(super) fn new(map: ScaledMap<'a>) -> Self {
        Self { map, paths: PathReader::new(map), starting_room: None, list: Vec::new() }
    }

    pub(super) fn add(&mut self, entity: Entity) -> Result<()> {
        at_most(self.list.len() + 1, MAX_ENTITIES, "entities")?;
        self.list.push(entity);
        Ok(())
    }

    pub(super) fn add_object(
        &mut self,
        mut kind: EntityKind,
        object: &Object,
        style: &LayerStyle,
        art: &mut ArtBuilder,
        loader: &mut Loader,
    ) -> Result<()> {
        if kind == EntityKind::Spawn
            && self.map.guesses()
            && *self.starting_room.get_or_insert(style.room) != style.room
        {
            kind = EntityKind::Checkpoint;
        }
        let rect = self.map.bounds(object, style.offset_px)?;
        let mut entity = Entity { id: object.id.clone(), ..labelled(kind, rect, &object.labels) };
        if let Some(tile) = object.tile {
            let inherited = &self.map.tile(tile).labels;
            loader.memory.spend(inherited.bytes())?;
            for (name, value) in normalised(&inherited.properties) {
                entity.properties.entry(name).or_insert(value);
            }
            if entity.class.is_empty() {
                entity.class.clone_from(&inherited.class);
            }
            // An object of unknown kind is drawn by its layer.
            if kind != EntityKind::Other {
                entity.tile = art.entity_tile(tile);
            }
        }
        if matches!(kind, EntityKind::MovingPlatform | EntityKind::Enemy) {
            self.paths.set_path(&mut entity, object, style.offset_px, loader)?;
        }
        self.add(entity)
    }
}

/// An entity that fills `rect`, and has the name, class and properties of `labels`.
pub(super) fn labelled(kind: EntityKind, rect: Rect, labels: &Labels) -> Entity {
    Entity {
        kind,
        id: String::new(),
        name: labels.name.clone(),
        class: labels.class.clone(),
        position: rect.min,
        size: rect.size(),
        path: Vec::new(),
        properties: normalised(&labels.properties),
        tile: None,
    }
}

pub(super) fn normalised(properties: &Properties) -> BTreeMap<String, String> {
    properties.iter().map(|(name, value)| (normalise(name), value.clone())).collect()
}
