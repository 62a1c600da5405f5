//! Makes a map's objects from their templates and tiles.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::numbering::Tilesets;
use super::objects::{of_template, overlay};
use crate::error::Result;
use crate::files;
use crate::geometry::{div, mul, sub};
use crate::loader::Loader;
use crate::raw::{Object, RawTile};
use crate::tree::Node;

/// The templates that one map has used so far, by their paths.
#[derive(Default)]
pub(super) struct Templates(HashMap<PathBuf, Object>);

impl Templates {
    /// Reads an object of the map at `map_path`.
    pub(super) fn instantiate(
        &mut self,
        node: &Node,
        map_path: &Path,
        tilesets: &mut Tilesets,
        loader: &mut Loader,
    ) -> Result<Object> {
        let mut object = Object::default();
        if let Some(reference) = node.text("template") {
            let key = files::resolve(map_path, reference);
            if !self.0.contains_key(&key) {
                let template =
                    loader.read_named("template", map_path, reference, |root, path, loader| {
                        let (mut object, node) = of_template(root, path)?;
                        // A template numbers its tiles by its own tileset, not the map's.
                        let numbering = tilesets.read(root, path, loader)?;
                        if let Some(gid) = node.whole("gid")? {
                            object.tile = tilesets.tile(numbering.find(gid), gid, loader)?;
                        }
                        Ok(object)
                    })?;
                self.0.insert(key.clone(), template);
            }
            object = self.0[&key].clone();
        }
        let mut object = overlay(node, object)?;
        if let Some(gid) = node.whole("gid")? {
            object.tile = tilesets.map_tile(gid, loader)?;
        }
        if let Some(tile) = object.tile {
            object.inherits_from_tile = true;
            fit_to_tile(&mut object, &loader.tiles[tile.index()]);
        }
        loader.memory.spend(object.bytes())?;
        Ok(object)
    }
}

fn fit_to_tile(object: &mut Object, tile: &RawTile) {
    object.pivot = sub(tile.pivot, div(tile.offset_px, tile.size_px));
    // Old maps give a tile object no size.
    if object.size_px.contains(&0.0) {
        object.size_px = tile.size_px;
    }
    if tile.keeps_aspect {
        let stretch = div(object.size_px, tile.size_px).map(f64::abs);
        let shrink = stretch.map(|times| stretch[0].min(stretch[1]) / times);
        object.size_px = mul(object.size_px, shrink);
        // The object's centre stays where it was.
        object.pivot = sub([0.5; 2], div(sub([0.5; 2], object.pivot), shrink));
    }
}
