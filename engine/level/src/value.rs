//! Properties with the names and types that their author gave them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::geometry::Point;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Value {
    /// A reference, colour or other field that was left empty.
    Null,
    Bool(bool),
    Number(f64),
    /// A string, a file's path, an enum's value, or a colour such as `#ff8000`.
    Text(String),
    /// Another object's id in the editor.
    Reference(String),
    /// A place: in its layer's pixels in a raw map, and in level units in a level.
    Point(Point),
    List(Vec<Value>),
    /// The name of a class, which may be empty, and its members.
    Record(String, Fields),
}

/// Values, sorted by their names.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Fields(pub(crate) Vec<(String, Value)>);

impl Value {
    fn move_points(&mut self, to: &mut dyn FnMut(Point) -> Point) {
        match self {
            Self::Point(point) => *point = to(*point),
            Self::List(items) => items.iter_mut().for_each(|item| item.move_points(to)),
            Self::Record(_, members) => members.move_points(to),
            _ => {}
        }
    }

    /// A single value as text, or a list's values with commas between them.
    pub(crate) fn to_text(&self) -> Option<String> {
        match self {
            Self::Bool(value) => Some(value.to_string()),
            Self::Number(value) => Some(value.to_string()),
            Self::Text(text) | Self::Reference(text) => Some(text.clone()),
            Self::List(items) => {
                Some(Vec::from_iter(items.iter().filter_map(Self::to_text)).join(","))
            }
            Self::Null | Self::Point(_) | Self::Record(..) => None,
        }
    }

    /// The memory that it takes beyond its own size.
    pub(crate) fn heap_size(&self) -> usize {
        match self {
            Self::Text(text) | Self::Reference(text) => text.len(),
            Self::List(items) => items.iter().map(|it| size_of::<Self>() + it.heap_size()).sum(),
            Self::Record(class, members) => class.len() + members.heap_size(),
            _ => 0,
        }
    }
}

impl Fields {
    pub(crate) fn get(&self, name: &str) -> Option<&Value> {
        let at = self.0.binary_search_by(|(known, _)| known.as_str().cmp(name)).ok()?;
        Some(&self.0[at].1)
    }

    /// Lays other values over these. A class keeps the members that its new value does not set.
    pub(crate) fn overlay(&mut self, others: impl IntoIterator<Item = (String, Value)>) {
        let mut all = BTreeMap::from_iter(std::mem::take(&mut self.0));
        for (name, value) in others {
            match (all.entry(name).or_insert(Value::Null), value) {
                (Value::Record(old_class, members), Value::Record(class, set))
                    if class.is_empty() || class == *old_class =>
                {
                    members.overlay(set.0);
                }
                (old, value) => *old = value,
            }
        }
        self.0.extend(all);
    }

    /// These values, with those of `defaults` that they do not set.
    pub(crate) fn or(&self, defaults: &Self) -> Self {
        let mut all = defaults.clone();
        all.overlay(self.0.iter().cloned());
        all
    }

    pub(crate) fn move_points(&mut self, to: &mut dyn FnMut(Point) -> Point) {
        self.0.iter_mut().for_each(|(_, value)| value.move_points(to));
    }

    /// Adds every value to `texts`. A member of a class is named `class.member`.
    pub(crate) fn flatten(&self, prefix: &str, texts: &mut BTreeMap<String, String>) {
        for (name, value) in &self.0 {
            match value {
                Value::Record(_, members) => members.flatten(&format!("{prefix}{name}."), texts),
                _ => texts.extend(value.to_text().map(|text| (format!("{prefix}{name}"), text))),
            }
        }
    }

    /// The memory that they take beyond their own size.
    pub(crate) fn heap_size(&self) -> usize {
        let each = self.0.iter().map(|(name, value)| name.len() + value.heap_size());
        size_of_val(&self.0[..]) + each.sum::<usize>()
    }
}

impl FromIterator<(String, Value)> for Fields {
    fn from_iter<I: IntoIterator<Item = (String, Value)>>(values: I) -> Self {
        let mut fields = Self::default();
        fields.overlay(values);
        fields
    }
}
