//! Finds a draft's objects, and names them in the report.

use std::collections::HashMap;

use crate::geometry::Point;
use crate::raw::{Object, RawContent, RawMap};
use crate::text::quoted;

/// Each object with its layer's offset.
pub(super) type ObjectsById<'a> = HashMap<&'a str, (Point, &'a Object)>;

pub(super) fn all_objects(map: &RawMap) -> impl Iterator<Item = (Point, &Object)> {
    map.layers.iter().flat_map(|layer| {
        let objects = match &layer.content {
            RawContent::Objects { objects, .. } => &objects[..],
            _ => &[],
        };
        objects.iter().map(|object| (layer.style.offset_px, object))
    })
}

pub(super) fn index_by_id(map: &RawMap) -> ObjectsById<'_> {
    let with_ids = all_objects(map).filter(|(_, object)| !object.id.is_empty());
    with_ids.map(|(offset, object)| (object.id.as_str(), (offset, object))).collect()
}

pub(super) fn label(object: &Object) -> String {
    let words = [&object.labels.name, &object.labels.class];
    let word = words.into_iter().find(|word| !word.is_empty());
    word.map_or_else(|| format!("with id {}", quoted(&object.id)), |word| quoted(word))
}
