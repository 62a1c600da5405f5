//! Where moving platforms and enemies go.

use std::collections::HashMap;

use super::scaled_map::ScaledMap;
use crate::error::Result;
use crate::geometry::{Point, add, mul, sub};
use crate::loader::Loader;
use crate::raw::{Object, Outline};
use crate::text::{normalise, quoted};
use crate::{Entity, EntityKind, Report};

pub(super) struct PathReader<'a> {
    /// The objects that a path may lead to, by id, each with its layer's offset.
    by_id: HashMap<&'a str, (Point, &'a Object)>,
    map: ScaledMap<'a>,
}

impl<'a> PathReader<'a> {
    pub(super) fn new(map: ScaledMap<'a>) -> Self {
        let with_ids = map.raw.objects().filter(|(_, object)| !object.id.is_empty());
        let by_id = with_ids.map(|(offset, object)| (object.id.as_str(), (offset, object)));
        Self { by_id: by_id.collect(), map }
    }

    pub(super) fn set_path(
        &self,
        entity: &mut Entity,
        object: &Object,
        offset: Point,
        loader: &mut Loader,
    ) -> Result<()> {
        let path_px = self.path_px(object, entity, offset, &mut loader.report);
        loader.memory.spend(size_of_val(&path_px[..]))?;
        entity.path = self.map.all_units(path_px)?;
        entity.path.dedup();
        if !object.is_closed() {
            // An object that is drawn as its own route is a point at the route's start.
            entity.position = self.map.corners(object, offset)?[0];
            entity.size = [0; 2];
        }
        if entity.path.len() >= 2 {
            return Ok(());
        }
        entity.path.clear();
        let [width, height] = entity.size;
        let name = object.description();
        if entity.kind == EntityKind::MovingPlatform {
            loader.report.guess(format!("moving platform {name} has no path, so stays still"));
        } else if object.tile.is_none() && height > 0 && width >= 3 * height {
            entity.size = [height; 2];
            entity.path = vec![[0, 0], [width - height, 0]];
            loader.report.guess(format!("enemy {name} is a long box, taken as its patrol"));
        }
        Ok(())
    }

    /// Waypoints as offsets from where the object starts.
    fn path_px(
        &self,
        object: &Object,
        entity: &Entity,
        offset: Point,
        report: &mut Report,
    ) -> Vec<Point> {
        if !object.path_px.is_empty() {
            return object.path_px.clone();
        }
        if !object.is_closed() {
            return route(object);
        }
        for (name, id) in &object.labels.properties {
            let word = normalise(name);
            let names_path = ["path", "route", "patrol", "target", "destination", "waypoint"]
                .iter()
                .any(|known| word.contains(known));
            // Tiled writes 0 for a reference to nothing.
            if !names_path || id == "0" {
                continue;
            }
            match self.by_id.get(id.as_str()) {
                _ if word != "path" && !object.labels.references.contains(name) => {}
                Some((_, target)) if matches!(target.outline, Outline::Points { .. }) => {
                    return route(target);
                }
                Some(&(target_offset, target)) => {
                    let end = add(target.position_px, target_offset);
                    return vec![[0.0; 2], sub(end, add(object.position_px, offset))];
                }
                None => report.warn(format!(
                    "the path of {} is object {}, which is not in the map",
                    object.description(),
                    quoted(id)
                )),
            }
        }
        let travel = ["dx", "dy"].map(|key| {
            let Some(text) = entity.properties.get(key) else { return 0.0 };
            text.trim().parse().ok().filter(|tiles: &f64| tiles.is_finite()).unwrap_or_else(|| {
                let name = object.description();
                let text = quoted(text);
                report.warn(format!("'{key}' of {name} should be a number, not {text}"));
                0.0
            })
        });
        vec![[0.0; 2], mul(travel, self.map.raw.cell_px)]
    }
}

/// A polyline as offsets from its first point; a polygon comes back to it.
fn route(line: &Object) -> Vec<Point> {
    let corners = line.corners();
    let home = corners.first().filter(|_| line.is_closed());
    corners.iter().chain(home).map(|&corner| sub(corner, corners[0])).collect()
}
