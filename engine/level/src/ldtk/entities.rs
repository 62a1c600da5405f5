//! Entities and their fields.

use super::ids::identifier;
use super::tilesets::{Tilesets, source_px};
use crate::TileRef;
use crate::error::Result;
use crate::geometry::{Point, div, mul, sub};
use crate::loader::Loader;
use crate::raw::{Labels, Object, Properties};
use crate::tree::{Node, Value};

pub(super) fn read(
    node: &Node,
    cell_px: Point,
    tilesets: &mut Tilesets,
    loader: &mut Loader,
) -> Result<Object> {
    let position_px = node.numbers("px")?.ok_or_else(|| node.error("the entity has no 'px'"))?;
    let cell = node.numbers("__grid")?.unwrap_or(div(position_px, cell_px).map(f64::floor));
    let tags = node.list("__tags").iter().filter_map(Node::scalar_text).collect();
    let class = identifier(node).to_owned();
    let values = super::fields::of_instance(node, cell_px)?;
    let mut object = Object {
        id: node.text("iid").unwrap_or_default().to_owned(),
        labels: Labels { class, tags, properties: fields(node), values, ..Labels::default() },
        position_px,
        size_px: node.point(["width", "height"], cell_px[0])?,
        pivot: node.numbers("__pivot")?.unwrap_or_default(),
        tile: entity_tile(node, tilesets, loader)?,
        path_px: waypoints(node)?.into_iter().map(|to| mul(sub(to, cell), cell_px)).collect(),
        ..Object::default()
    };
    loader.memory.spend(object.bytes())?;
    if !object.path_px.is_empty() {
        object.path_px.insert(0, [0.0; 2]);
    }
    Ok(object)
}

fn entity_tile(
    entity: &Node,
    tilesets: &mut Tilesets,
    loader: &mut Loader,
) -> Result<Option<TileRef>> {
    let Some(rect) = entity.get("__tile") else { return Ok(None) };
    let Some(uid) = rect.whole("tilesetUid")?.filter(|&uid| tilesets.has_image(uid)) else {
        return Ok(None);
    };
    tilesets.tile(uid, source_px(rect)?, loader).map(Some)
}

/// The cells named by an entity's first field that holds points.
fn waypoints(entity: &Node) -> Result<Vec<Point>> {
    for value in entity.list("fieldInstances").iter().filter_map(|field| field.get("__value")) {
        let items = if value.is_record() { std::slice::from_ref(value) } else { value.children() };
        let points = items.iter().filter(|item| item.get("cx").is_some());
        let points =
            points.map(|point| point.point(["cx", "cy"], 0.0)).collect::<Result<Vec<_>>>()?;
        if !points.is_empty() {
            return Ok(points);
        }
    }
    Ok(Vec::new())
}

/// The fields of an entity or level that have a value, as text.
pub(super) fn fields(owner: &Node) -> Properties {
    let fields = owner.list("fieldInstances").iter();
    let texts =
        fields.filter_map(|field| Some((identifier(field), value_text(field.get("__value")?)?)));
    texts.map(|(name, value)| (name.to_owned(), value)).collect()
}

/// Lists are joined with commas, and a reference to an entity is that entity's id.
fn value_text(value: &Node) -> Option<String> {
    let items: Vec<String> = match &value.value {
        Value::Integers(numbers) => numbers.iter().map(u32::to_string).collect(),
        Value::List(items) => items.iter().filter_map(value_text).collect(),
        Value::Record(_) => return value.text("entityIid").map(str::to_owned),
        _ => return value.scalar_text(),
    };
    (!items.is_empty()).then(|| items.join(","))
}
