//! JSON into a tree that remembers its lines.

use std::cell::Cell;
use std::{fmt, io};

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};

use super::node::{Node, Value};
use crate::error::{Error, Result};
use crate::limits::{MAX_DEPTH, MAX_LAYER_CELLS, MAX_NODES, at_most, too_deep};

pub(super) fn parse(text: &str) -> Result<Node> {
    let progress = Progress { line: Cell::new(1), ..Progress::default() };
    let source = LineCounter { rest: text.as_bytes(), progress: &progress };
    let mut parser = serde_json::Deserializer::from_reader(source);
    let root = NodeBuilder { progress: &progress, depth: 0 }.deserialize(&mut parser);
    root.and_then(|root| parser.end().map(|()| root)).map_err(|error| {
        let described = progress.refusal.take().unwrap_or_else(|| {
            let message = error.to_string();
            let message = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
            Error::invalid(format!("bad JSON: {message}"))
        });
        described.at(error.line() as u32, error.column() as u32)
    })
}

#[derive(Default)]
struct Progress {
    /// The line of the last visible character read.
    line: Cell<u32>,
    line_ends: Cell<u32>,
    nodes: Cell<usize>,
    /// Carries a limit's error past serde, which only passes text.
    refusal: Cell<Option<Error>>,
}

/// Counts lines for serde_json, which gives no positions but reads one byte at a time.
struct LineCounter<'a> {
    rest: &'a [u8],
    progress: &'a Progress,
}

impl io::Read for LineCounter<'_> {
    #[inline]
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Some(slot) = buffer.first_mut() else { return Ok(0) };
        let [byte, rest @ ..] = self.rest else { return Ok(0) };
        *slot = *byte;
        self.rest = rest;
        if *byte > b' ' {
            self.progress.line.set(self.progress.line_ends.get() + 1);
        } else if *byte == b'\n' {
            self.progress.line_ends.update(|count| count + 1);
        }
        Ok(1)
    }
}

#[derive(Clone, Copy)]
struct NodeBuilder<'a> {
    progress: &'a Progress,
    depth: usize,
}

impl NodeBuilder<'_> {
    fn node(self, value: Value) -> Node {
        Node { key: Box::default(), line: self.progress.line.get(), value }
    }

    fn check<E: de::Error>(self, within_limit: Result<()>) -> Result<(), E> {
        within_limit.map_err(|error| {
            self.progress.refusal.set(Some(error));
            E::custom("past a limit")
        })
    }

    fn nested<E: de::Error>(self) -> Result<Self, E> {
        self.check(if self.depth < MAX_DEPTH { Ok(()) } else { Err(too_deep()) })?;
        Ok(Self { depth: self.depth + 1, ..self })
    }

    fn count<E: de::Error>(self, nodes: usize) -> Result<(), E> {
        self.progress.nodes.update(|count| count + nodes);
        self.check(at_most(self.progress.nodes.get(), MAX_NODES, "JSON values"))
    }
}

impl<'de> DeserializeSeed<'de> for NodeBuilder<'_> {
    type Value = Node;

    fn deserialize<D: de::Deserializer<'de>>(self, parser: D) -> Result<Node, D::Error> {
        parser.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for NodeBuilder<'_> {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_unit<E>(self) -> Result<Node, E> {
        Ok(self.node(Value::Null))
    }

    fn visit_bool<E>(self, value: bool) -> Result<Node, E> {
        Ok(self.node(Value::Bool(value)))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Node, E> {
        Ok(self.node(Value::Number(value as f64)))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Node, E> {
        Ok(self.node(Value::Number(value as f64)))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Node, E> {
        Ok(self.node(Value::Number(value)))
    }

    fn visit_str<E>(self, value: &str) -> Result<Node, E> {
        Ok(self.node(Value::Text(value.into())))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Node, A::Error> {
        let start = self.node(Value::Null);
        let inner = self.nested()?;
        let mut integers = Vec::new();
        let mut items = Vec::new();
        while let Some(item) = list.next_element_seed(inner)? {
            match item.value {
                Value::Number(number) if items.is_empty() && f64::from(number as u32) == number => {
                    integers.push(number as u32);
                    self.check(at_most(integers.len(), MAX_LAYER_CELLS, "numbers in a list"))?;
                }
                _ => {
                    self.count(integers.len() + 1)?;
                    let earlier = integers.drain(..).map(|n| self.node(Value::Number(n.into())));
                    items.extend(earlier.chain([item]));
                }
            }
        }
        let value = if items.is_empty() {
            Value::Integers(integers.into())
        } else {
            Value::List(items.into())
        };
        Ok(Node { value, ..start })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut record: A) -> Result<Node, A::Error> {
        let start = self.node(Value::Null);
        let inner = self.nested()?;
        let mut fields = Vec::new();
        while let Some(key) = record.next_key()? {
            self.count(1)?;
            fields.push(Node { key, ..record.next_value_seed(inner)? });
        }
        Ok(Node { value: Value::Record(fields.into()), ..start })
    }
}
