//! One tree for XML and JSON, so that each editor's format is read by one piece of code.
//!
//! An XML element becomes a record of its attributes, its child elements and its text. Values are
//! only checked when asked for, so fields from newer editors do no harm.

mod json;
mod node;
mod xml;

pub(crate) use node::{GIDS, Node, TEXT, Value};

use crate::error::{Error, Result};
use crate::text;

/// Parses XML or JSON, whichever the content is.
pub(crate) fn parse(bytes: &[u8]) -> Result<Node> {
    let text = text::decode(bytes);
    let text = text::trim_end_of_file(&text);
    match text.trim_start().chars().next() {
        Some('<') => xml::parse(text),
        Some('{') => json::parse(text),
        Some(_) => Err(Error::invalid("not a Tiled or LDtk file: expected XML or a JSON object")),
        None => Err(Error::invalid("the file is empty")),
    }
}
