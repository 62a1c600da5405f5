//! The numbers and names by which the parts of a project are known.

use std::collections::HashMap;

use crate::error::Result;
use crate::tree::Node;

pub(super) fn by_uid<'a, T>(
    nodes: &'a [Node],
    read: impl Fn(&'a Node) -> Result<T>,
) -> Result<HashMap<u32, T>> {
    nodes.iter().map(|node| Ok((node.whole("uid")?.unwrap_or(0), read(node)?))).collect()
}

pub(super) fn identifier(node: &Node) -> &str {
    node.text("identifier").or(node.text("__identifier")).unwrap_or_default()
}
