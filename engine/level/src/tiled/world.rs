//! A `.world` file: maps side by side.

use std::path::Path;

use super::map::read_map;
use crate::draft::Draft;
use crate::error::{Error, ErrorKind, Result};
use crate::loader::Loader;
use crate::rooms;
use crate::tree::Node;

pub(super) fn is_world(root: &Node) -> bool {
    root.key.is_empty() && (root.text("type") == Some("world") || root.get("maps").is_some())
}

pub(super) fn read_world(root: &Node, path: &Path, loader: &mut Loader) -> Result<Draft> {
    if !root.list("patterns").is_empty() {
        let message = "this world finds its maps by a pattern; list them under \"maps\" instead";
        return Err(Error::new(ErrorKind::Unsupported, message));
    }
    let rooms = root.list("maps").iter().map(|entry| {
        let file =
            entry.text("fileName").ok_or_else(|| entry.error("the map has no 'fileName'"))?;
        let (path, map) =
            loader.parse_named("map", path, file).map_err(|error| error.at_line(entry.line))?;
        let room = read_map(&map, &path, loader).map_err(|error| error.in_file(&path))?;
        Ok((entry.point(["x", "y"], 0.0)?, room))
    });
    let world = rooms::join(rooms)?;
    loader.report.format = "tiled-world";
    Ok(Draft { name: path.file_stem().unwrap_or_default().to_string_lossy().into_owned(), ..world })
}
