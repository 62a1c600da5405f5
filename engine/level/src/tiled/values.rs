//! Custom properties with their types, for a game to read into its own.

use crate::tree::{self, Node, TEXT};
use crate::value::{Fields, Value};

/// Whether a node names and types its value, and is not the value itself.
pub(super) fn is_described(property: &Node) -> bool {
    matches!(&*property.key, "" | "property") && property.is_record()
}

/// The properties in a list, or the members of a class.
pub(super) fn read(properties: Option<&Node>) -> impl Iterator<Item = (String, Value)> {
    properties.map_or(&[][..], Node::children).iter().map(|property| match is_described(property) {
        true => (property.text("name").unwrap_or_default().to_owned(), described(property)),
        false => (property.key.to_string(), plain(property)),
    })
}

fn described(property: &Node) -> Value {
    let value = ["value", TEXT, "properties"].iter().find_map(|key| property.get(key));
    let text = value.and_then(Node::scalar_text).unwrap_or_default();
    let number = || text.trim().parse().ok().filter(|number: &f64| number.is_finite());
    match (property.text("type").unwrap_or_default(), text.as_str()) {
        ("class", _) => {
            let class = property.text("propertytype").unwrap_or_default();
            Value::Record(class.to_owned(), Fields::from_iter(read(value)))
        }
        ("list", _) => Value::List(property.each("value", "item").map(described).collect()),
        ("object", "0") | ("object" | "color" | "file", "") => Value::Null,
        ("object", _) => Value::Reference(text),
        ("bool", "true" | "false") => Value::Bool(text == "true"),
        ("int" | "float", _) => number().map_or_else(|| Value::Text(text.clone()), Value::Number),
        _ => value.map_or(Value::Text(text), plain),
    }
}

/// A value that has only the type that JSON gives it.
fn plain(node: &Node) -> Value {
    node.to_value(&|node| match &node.value {
        tree::Value::Record(_) if node.key.is_empty() && node.get("type").is_some() => {
            Some(described(node))
        }
        _ => None,
    })
}
