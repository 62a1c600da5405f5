//! Reads objects and properties into a game's own types.

mod deserializer;
mod reader;

pub(crate) use reader::ObjectReader;
