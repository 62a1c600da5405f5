//! Tiled maps, as XML or JSON, into a raw map.

mod data;
mod grid;
mod image;
mod labels;
mod layers;
mod map;
mod numbering;
mod objects;
mod patterns;
mod templates;
mod tileset;
mod world;

use std::path::Path;

use crate::error::Result;
use crate::loader::Loader;
use crate::raw::RawMap;
use crate::tree::Node;

pub(crate) fn read(root: &Node, path: &Path, loader: &mut Loader) -> Result<RawMap> {
    if world::is_world(root) {
        world::read_world(root, path, loader)
    } else {
        map::read_map(root, path, loader)
    }
}
