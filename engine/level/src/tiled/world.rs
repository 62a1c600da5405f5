//! A `.world` file: maps side by side.

use std::path::Path;

use super::map::read_map;
use super::patterns::{WorldEntry, find_maps};
use crate::error::Result;
use crate::files::{resolve, stem};
use crate::limits::{MAX_ROOMS, at_most};
use crate::loader::Loader;
use crate::raw::RawMap;
use crate::rooms;
use crate::tree::Node;

pub(crate) fn is_world(root: &Node) -> bool {
    let has_maps = root.get("maps").is_some() || root.get("patterns").is_some();
    root.key.is_empty() && (root.text("type") == Some("world") || has_maps)
}

pub(crate) fn read_world(root: &Node, path: &Path, loader: &mut Loader) -> Result<RawMap> {
    let maps = list_maps(root, path, loader)?;
    let rooms = maps.iter().map(|WorldEntry { file, corner_px, line }| {
        let room =
            loader.read_named("map", path, file, read_map).map_err(|error| error.at_line(*line))?;
        Ok((*corner_px, room))
    });
    let world = rooms::join(rooms)?;
    loader.report.format = "tiled-world";
    Ok(RawMap { name: stem(path), ..world })
}

/// The maps that a world names, and then any others that its patterns find.
fn list_maps(root: &Node, path: &Path, loader: &mut Loader) -> Result<Vec<WorldEntry>> {
    let named = root.list("maps");
    at_most(named.len(), MAX_ROOMS, "rooms in a world")?;
    let mut maps = named.iter().map(read_entry).collect::<Result<Vec<_>>>()?;
    let patterns = root.list("patterns");
    if patterns.is_empty() {
        return Ok(maps);
    }
    let named = Vec::from_iter(maps.iter().map(|map| resolve(path, &map.file)));
    let found = find_maps(patterns, path, &mut loader.files)?;
    maps.extend(found.into_iter().filter(|map| !named.contains(&resolve(path, &map.file))));
    if maps.is_empty() {
        return Err(patterns[0].error("no map in the world's folder has a name that matches"));
    }
    Ok(maps)
}

fn read_entry(entry: &Node) -> Result<WorldEntry> {
    let file = entry.text("fileName").ok_or_else(|| entry.error("the map has no 'fileName'"))?;
    Ok(WorldEntry { file: file.into(), corner_px: entry.point(["x", "y"], 0.0)?, line: entry.line })
}
