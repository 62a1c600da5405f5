//! A value of a parsed file, and checked ways to read it.

use crate::error::{Error, Result};
use crate::geometry::Point;
use crate::limits::{MAX_PROPERTY_VALUES, at_most};
use crate::text::quoted;
use crate::value;

/// The key of an XML element's text.
pub(crate) const TEXT: &str = "#text";
/// The key of the tile numbers that XML lists as one `<tile>` each.
pub(crate) const GIDS: &str = "#gids";

/// The largest number that a map may hold, which keeps all arithmetic on its numbers finite.
const MAX_NUMBER: f64 = 1e10;

#[derive(Debug)]
pub(crate) struct Node {
    /// The node's tag or key; empty for an item of a list and for the root of JSON.
    pub(crate) key: Box<str>,
    pub(crate) line: u32,
    pub(crate) value: Value,
}

#[derive(Debug)]
pub(crate) enum Value {
    Null,
    Bool(bool),
    Number(f64),
    Text(Box<str>),
    /// A list of whole numbers, kept small because tile layers hold millions.
    Integers(Box<[u32]>),
    List(Box<[Node]>),
    Record(Box<[Node]>),
}

impl Node {
    pub(crate) fn error(&self, message: impl AsRef<str>) -> Error {
        Error::invalid(message).at_line(self.line)
    }

    /// The items of a list or the fields of a record.
    pub(crate) fn children(&self) -> &[Node] {
        match &self.value {
            Value::List(children) | Value::Record(children) => children,
            _ => &[],
        }
    }

    pub(crate) fn is_record(&self) -> bool {
        matches!(self.value, Value::Record(_))
    }

    /// A field, unless it is absent or null.
    pub(crate) fn get(&self, key: &str) -> Option<&Node> {
        let field = self.children().iter().find(|child| &*child.key == key);
        field.filter(|field| !matches!(field.value, Value::Null))
    }

    /// The items of the list under `key`; none if it is absent.
    pub(crate) fn list(&self, key: &str) -> &[Node] {
        self.get(key).map_or(&[], Node::children)
    }

    /// What JSON keeps in the list `plural` and XML in elements called `singular`.
    pub(crate) fn each(&self, plural: &str, singular: &str) -> impl Iterator<Item = &Node> {
        let elements = self.children().iter().filter(move |child| &*child.key == singular);
        self.list(plural).iter().chain(elements)
    }

    pub(crate) fn as_text(&self) -> Option<&str> {
        match &self.value {
            Value::Text(text) => Some(text),
            _ => None,
        }
    }

    /// Any single value, written as text.
    pub(crate) fn scalar_text(&self) -> Option<String> {
        match &self.value {
            Value::Bool(value) => Some(value.to_string()),
            Value::Number(value) => Some(value.to_string()),
            _ => self.as_text().map(str::to_owned),
        }
    }

    /// A text field, unless it is absent or empty.
    pub(crate) fn text(&self, key: &str) -> Option<&str> {
        self.get(key)?.as_text().filter(|text| !text.is_empty())
    }

    pub(crate) fn as_number(&self) -> Result<f64> {
        let number = match &self.value {
            Value::Number(number) => Some(*number),
            Value::Text(text) => text.trim().parse().ok(),
            _ => None,
        };
        let number = number.filter(|number| number.abs() <= MAX_NUMBER);
        number.ok_or_else(|| self.expected("a number of at most ten digits"))
    }

    pub(crate) fn number(&self, key: &str) -> Result<Option<f64>> {
        self.get(key).map(Node::as_number).transpose()
    }

    /// Two number fields, each with the same default.
    pub(crate) fn point(&self, [x, y]: [&str; 2], default: f64) -> Result<Point> {
        Ok([self.number(x)?.unwrap_or(default), self.number(y)?.unwrap_or(default)])
    }

    pub(crate) fn as_whole(&self) -> Result<u32> {
        let number = self.as_number()?;
        let whole = number as u32;
        if f64::from(whole) == number { Ok(whole) } else { Err(self.expected("a whole number")) }
    }

    pub(crate) fn whole(&self, key: &str) -> Result<Option<u32>> {
        self.get(key).map(Node::as_whole).transpose()
    }

    /// A whole number that must be there and be above zero.
    pub(crate) fn positive(&self, key: &str) -> Result<u32> {
        let field = self.get(key).ok_or_else(|| self.error(format!("'{key}' is missing")))?;
        match field.as_whole()? {
            0 => Err(field.expected("above zero")),
            number => Ok(number),
        }
    }

    /// A list of exactly `N` numbers.
    pub(crate) fn numbers<const N: usize>(&self, key: &str) -> Result<Option<[f64; N]>> {
        let Some(field) = self.get(key) else { return Ok(None) };
        let numbers: Vec<f64> = match &field.value {
            Value::Integers(integers) => integers.iter().copied().map(f64::from).collect(),
            _ => field.children().iter().map(Node::as_number).collect::<Result<_>>()?,
        };
        numbers.try_into().map(Some).map_err(|_| field.expected(&format!("{N} numbers")))
    }

    /// A list of whole numbers.
    pub(crate) fn as_integers(&self) -> Result<&[u32]> {
        if let Value::Integers(integers) = &self.value {
            return Ok(integers);
        }
        let offender = self.children().iter().find(|item| item.as_whole().is_err());
        let message = format!("{} should be a list of whole numbers", quoted(&self.key));
        Err(offender.unwrap_or(self).error(message))
    }

    pub(crate) fn flag(&self, key: &str) -> Result<Option<bool>> {
        let Some(field) = self.get(key) else { return Ok(None) };
        match field.scalar_text().unwrap_or_default().trim().to_ascii_lowercase().as_str() {
            "1" | "true" => Ok(Some(true)),
            "0" | "false" => Ok(Some(false)),
            _ => Err(field.expected("true or false")),
        }
    }

    /// Refuses properties that hold too many values to be turned into [`to_value`](Self::to_value)'s.
    pub(crate) fn check_value_count(&self) -> Result<()> {
        at_most(self.value_count(), MAX_PROPERTY_VALUES, "values in properties")
            .map_err(|error| error.at_line(self.line))
    }

    fn value_count(&self) -> usize {
        match &self.value {
            Value::Integers(numbers) => numbers.len(),
            _ => 1 + self.children().iter().map(Self::value_count).sum::<usize>(),
        }
    }

    /// The node as a property. `special` gives the value of any node that has a meaning of its own.
    pub(crate) fn to_value(&self, special: &dyn Fn(&Self) -> Option<value::Value>) -> value::Value {
        use value::Value as Property;
        special(self).unwrap_or_else(|| match &self.value {
            Value::Null => Property::Null,
            Value::Bool(value) => Property::Bool(*value),
            Value::Number(number) => Property::Number(*number),
            Value::Text(text) => Property::Text(text.to_string()),
            Value::Integers(numbers) => {
                Property::List(numbers.iter().map(|&it| Property::Number(it.into())).collect())
            }
            Value::List(items) => {
                Property::List(items.iter().map(|it| it.to_value(special)).collect())
            }
            Value::Record(members) => {
                let members = members.iter().map(|it| (it.key.to_string(), it.to_value(special)));
                Property::Record(String::new(), members.collect())
            }
        })
    }

    fn expected(&self, what: &str) -> Error {
        let subject = if self.key.is_empty() { "this value".into() } else { quoted(&self.key) };
        let found = self.scalar_text().map(|text| format!(", not {}", quoted(&text)));
        self.error(format!("{subject} should be {what}{}", found.unwrap_or_default()))
    }
}
