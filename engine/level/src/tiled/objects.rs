//! Objects and their templates.

use std::path::Path;

use super::{Reader, labels};
use crate::TileRef;
use crate::draft::{Object, Outline};
use crate::error::Result;
use crate::files;
use crate::geometry::{Point, div, sub};
use crate::text::quoted;
use crate::tree::{Node, TEXT};

impl Reader<'_, '_> {
    pub(super) fn read_object(&mut self, node: &Node) -> Result<Object> {
        self.instantiate(node).map_err(|error| error.at_line(node.line))
    }

    fn instantiate(&mut self, node: &Node) -> Result<Object> {
        let template = node.text("template").map(|reference| self.template(reference));
        let mut object = overlay(node, template.transpose()?.unwrap_or_default())?;
        if let Some(gid) = node.whole("gid")? {
            object.tile = self.map_tile(gid)?;
        }
        if let Some(tile) = object.tile {
            self.fit_to_tile(&mut object, tile);
        }
        self.loader.memory.spend(object.bytes())?;
        Ok(object)
    }

    fn fit_to_tile(&self, object: &mut Object, tile: TileRef) {
        let tile = &self.draft.tiles[tile.index()];
        object.pivot = sub(tile.pivot, div(tile.offset_px, tile.size_px));
        // Old maps give a tile object no size.
        if object.size_px.contains(&0.0) {
            object.size_px = tile.size_px;
        }
    }

    fn template(&mut self, reference: &str) -> Result<Object> {
        let key = files::resolve(self.path, reference);
        if let Some(template) = self.templates.get(&key) {
            return Ok(template.clone());
        }
        let (path, root) = self.loader.parse_named("template", self.path, reference)?;
        let template = self.read_template(&root, &path).map_err(|error| error.in_file(&path))?;
        self.templates.insert(key, template.clone());
        Ok(template)
    }

    fn read_template(&mut self, root: &Node, path: &Path) -> Result<Object> {
        let node = root.get("object").ok_or_else(|| root.error("the template has no object"))?;
        if node.get("template").is_some() {
            return Err(node.error("a template cannot itself use a template"));
        }
        let mut object = overlay(node, Object::default())?;
        object.labels.tags.extend(path.file_stem().map(|stem| stem.to_string_lossy().into_owned()));
        // A template numbers its tiles by its own tileset, not the map's.
        let numbering = self.tilesets.read(root, path, self.loader)?;
        if let Some(gid) = node.whole("gid")? {
            object.tile =
                self.tilesets.tile(numbering.find(gid), gid, &mut self.draft, self.loader)?;
        }
        Ok(object)
    }
}

/// Sets on `object` whatever `node` says, apart from its tile.
pub(super) fn overlay(node: &Node, mut object: Object) -> Result<Object> {
    labels::overlay(node, &mut object.labels, &mut object.references)?;
    object.id = node.get("id").and_then(Node::spelled).unwrap_or_default();
    object.position_px = node.point(["x", "y"], 0.0)?;
    for (side, key) in object.size_px.iter_mut().zip(["width", "height"]) {
        *side = node.number(key)?.unwrap_or(*side);
    }
    object.rotation =
        node.number("rotation")?.map_or(object.rotation, |a| (a % 360.0).to_radians());
    object.hidden = node.flag("visible")?.map_or(object.hidden, |visible| !visible);
    object.transparency = node.number("opacity")?.map_or(object.transparency, |a| 1.0 - a);

    // XML marks a shape with an empty element, and JSON with a flag.
    let marked = |key| node.get(key).is_some_and(|mark| mark.spelled().is_none_or(|s| s == "true"));
    if marked("ellipse") || marked("capsule") {
        object.outline = Outline::Ellipse;
    } else if marked("point") {
        (object.outline, object.size_px) = (Outline::Rectangle, [0.0; 2]);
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
    }
    Ok(object)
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
