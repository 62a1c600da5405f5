//! Names, classes and custom properties, in every form that Tiled has written them.

use super::values;
use crate::error::Result;
use crate::limits::at_most;
use crate::raw::Labels;
use crate::tree::{Node, TEXT};

/// A class's name is repeated in each of its members, so a long name must be refused.
const MAX_NAME_BYTES: usize = 1024;

/// The labels of a map, layer or tileset, where JSON's `type` is not a class.
pub(super) fn read(node: &Node) -> Result<Labels> {
    let mut labels = Labels::named(node.text("name").unwrap_or_default());
    labels.class = node.text("class").unwrap_or_default().to_owned();
    add_properties(node.get("properties"), &mut labels)?;
    Ok(labels)
}

/// Lays an object's or tile's labels over those it inherits.
pub(super) fn overlay(node: &Node, labels: &mut Labels) -> Result<()> {
    if let Some(name) = node.text("name") {
        labels.name = name.to_owned();
    }
    // Tiled 1.9 wrote `class`; versions before and after write `type`.
    if let Some(class) = node.text("class").or(node.text("type")) {
        labels.class = class.to_owned();
    }
    add_properties(node.get("properties"), labels)
}

pub(super) fn add_properties(properties: Option<&Node>, labels: &mut Labels) -> Result<()> {
    let Some(node) = properties else { return Ok(()) };
    node.check_value_count()?;
    labels.values.overlay(values::read(properties));
    add_texts(properties, "", labels)
}

fn add_texts(properties: Option<&Node>, prefix: &str, labels: &mut Labels) -> Result<()> {
    for property in properties.map_or(&[][..], Node::children) {
        // Class members in JSON, and all properties before Tiled 1.2, are plain `name: value`.
        let described = values::is_described(property);
        let (name, value) = if described {
            let value = ["value", TEXT, "properties"].iter().find_map(|key| property.get(key));
            (property.text("name").unwrap_or_default(), value)
        } else {
            (&*property.key, Some(property))
        };
        let name = format!("{prefix}{name}");
        at_most(name.len(), MAX_NAME_BYTES, "bytes in a property's name")
            .map_err(|error| error.at_line(property.line))?;
        let kind = property.text("type").filter(|_| described);
        let members = value.filter(|value| value.is_record());
        add_texts(members, &format!("{name}."), labels)?;
        if kind == Some("object") {
            labels.references.insert(name.clone());
        }
        // A class with no members set still says something by being there.
        let text = if members.is_some() || kind == Some("class") {
            "true".to_owned()
        } else {
            value.and_then(Node::scalar_text).unwrap_or_default()
        };
        labels.properties.insert(name, text);
    }
    Ok(())
}
