//! An object as it is written in a map, a template or a tile.

use std::path::Path;

use super::labels;
use crate::error::Result;
use crate::files;
use crate::geometry::Point;
use crate::raw::{Object, Outline};
use crate::text::quoted;
use crate::tree::{Node, TEXT};
use crate::value::Value;

/// Sets on `object` whatever `node` says, apart from its tile.
pub(super) fn overlay(node: &Node, mut object: Object) -> Result<Object> {
    labels::overlay(node, &mut object.labels)?;
    object.id = node.get("id").and_then(Node::scalar_text).unwrap_or_default();
    object.position_px = node.point(["x", "y"], 0.0)?;
    for (side, key) in object.size_px.iter_mut().zip(["width", "height"]) {
        *side = node.number(key)?.unwrap_or(*side);
    }
    if let Some(degrees) = node.number("rotation")? {
        object.rotation = (degrees % 360.0).to_radians();
    }
    if let Some(visible) = node.flag("visible")? {
        object.hidden = !visible;
    }
    if let Some(opacity) = node.number("opacity")? {
        object.transparency = 1.0 - opacity;
    }

    // XML marks a shape with an empty element, and JSON with a flag.
    let marked =
        |key| node.get(key).is_some_and(|mark| mark.scalar_text().is_none_or(|s| s == "true"));
    if marked("ellipse") || marked("capsule") {
        object.outline = Outline::Ellipse;
    } else if marked("point") {
        object.outline = Outline::Rectangle;
        object.size_px = [0.0; 2];
    } else if let Some(shape) = node.get("polygon").or(node.get("polyline")) {
        let closed = &*shape.key == "polygon";
        let points = read_points(shape)?;
        if !points.is_empty() {
            object.outline = Outline::Points { points, closed };
        }
    } else if let Some(text) = node.get("text") {
        object.outline = Outline::Text;
        let words = text.text("text").or(text.text(TEXT)).unwrap_or_default();
        object.labels.properties.insert("text".to_owned(), words.to_owned());
        object.labels.values.overlay([("text".to_owned(), Value::Text(words.to_owned()))]);
    }
    Ok(object)
}

/// A template's object, apart from its tile, and the node that it is written in.
pub(super) fn of_template<'a>(root: &'a Node, path: &Path) -> Result<(Object, &'a Node)> {
    let node = root.get("object").ok_or_else(|| root.error("the template has no object"))?;
    if node.get("template").is_some() {
        return Err(node.error("a template cannot itself use a template"));
    }
    let mut object = overlay(node, Object::default())?;
    object.labels.tags.push(files::stem(path));
    Ok((object, node))
}

fn read_points(shape: &Node) -> Result<Vec<Point>> {
    if !shape.is_record() {
        return shape.children().iter().map(|point| point.point(["x", "y"], 0.0)).collect();
    }
    let number = |text: &str| text.parse().ok().filter(|value: &f64| value.abs() <= 1e10);
    let pairs = shape.text("points").unwrap_or_default().split_whitespace();
    pairs
        .map(|pair| {
            let point = pair.split_once(',').and_then(|(x, y)| Some([number(x)?, number(y)?]));
            point.ok_or_else(|| shape.error(format!("{} is not a point", quoted(pair))))
        })
        .collect()
}
