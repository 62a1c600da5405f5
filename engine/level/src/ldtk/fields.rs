//! Fields and custom data with their types, for a game to read into its own.

use super::ids::identifier;
use crate::error::Result;
use crate::geometry::{Point, add, mul};
use crate::limits::MAX_PROPERTY_VALUES;
use crate::meaning::{self, COLLISION};
use crate::tree::{self, Node};
use crate::value::{Fields, Value};

/// The fields of an entity or a level. A point is the centre of a cell of `cell_px`.
pub(super) fn of_instance(owner: &Node, cell_px: Point) -> Result<Fields> {
    owner.get("fieldInstances").map_or(Ok(()), Node::check_value_count)?;
    let special = |node: &Node| {
        if let Some(id) = node.text("entityIid") {
            return Some(Value::Reference(id.to_owned()));
        }
        let cell = node.get("cx").and(node.point(["cx", "cy"], 0.0).ok())?;
        Some(Value::Point(mul(add(cell, [0.5; 2]), cell_px)))
    };
    let fields = owner.list("fieldInstances").iter().map(|field| {
        let value = field.get("__value").map_or(Value::Null, |value| value.to_value(&special));
        (identifier(field).to_owned(), value)
    });
    Ok(fields.collect())
}

/// A tile's custom data: a JSON object, or lines of `name = value`. Anything else is named `data`.
pub(super) fn of_custom_data(text: &str) -> Fields {
    if text.starts_with('{')
        && let Ok(root) = tree::parse(text.as_bytes())
        && root.check_value_count().is_ok()
        && let Value::Record(_, fields) = root.to_value(&|_| None)
    {
        return fields;
    }
    let pairs =
        text.lines().filter(|line| !line.trim().is_empty()).take(MAX_PROPERTY_VALUES).map(|line| {
            let (name, value) = line.split_once(['=', ':'])?;
            Some((name.trim().to_owned(), Value::Text(value.trim().trim_matches('"').to_owned())))
        });
    let whole = || Fields::from_iter([("data".to_owned(), Value::Text(text.to_owned()))]);
    pairs.collect::<Option<Fields>>().unwrap_or_else(whole)
}

/// Each tag as a property that is true. LDtk has no properties on tiles or IntGrid values, so a `name`
/// or tag that is a value of `collision` states that property.
pub(super) fn of_tags(name: &str, tags: &[String]) -> Fields {
    let mut words = [name].into_iter().chain(tags.iter().map(String::as_str));
    let collision = words.find(|word| meaning::of_collision_value(word).is_some());
    let collision = collision.map(|word| (COLLISION.to_owned(), Value::Text(word.to_owned())));
    tags.iter().map(|tag| (tag.clone(), Value::Bool(true))).chain(collision).collect()
}
