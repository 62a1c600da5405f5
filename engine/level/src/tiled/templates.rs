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

pub(super) struct ObjectReader<'a> {
    map_path: &'a Path,
    templates: HashMap<PathBuf, Object>,
}

impl<'a> ObjectReader<'a> {
    pub(super) fn new(map_path: &'a Path) -> Self {
        Self { map_path, templates: HashMap::new() }
    }

    pub(super) fn read(
        &mut self,
        node: &Node,
        tilesets: &mut Tilesets,
        loader: &mut Loader,
    ) -> Result<Object> {
        self.instantiate(node, tilesets, loader).map_err(|error| error.at_line(node.line))
    }

    fn instantiate(
        &mut self,
        node: &Node,
        tilesets: &mut Tilesets,
        loader: &mut Loader,
    ) -> Result<Object> {
        let template = node.text("template").map(|name| self.template(name, tilesets, loader));
        let mut object = overlay(node, template.transpose()?.unwrap_or_default())?;
        if let Some(gid) = node.whole("gid")? {
            object.tile = tilesets.map_tile(gid, loader)?;
        }
        if let Some(tile) = object.tile {
            fit_to_tile(&mut object, &tilesets.tiles[tile.index()]);
        }
        loader.memory.spend(object.bytes())?;
        Ok(object)
    }

    fn template(
        &mut self,
        reference: &str,
        tilesets: &mut Tilesets,
        loader: &mut Loader,
    ) -> Result<Object> {
        let key = files::resolve(self.map_path, reference);
        if let Some(template) = self.templates.get(&key) {
            return Ok(template.clone());
        }
        let template =
            loader.read_named("template", self.map_path, reference, |root, path, loader| {
                let (mut object, node) = of_template(root, path)?;
                // A template numbers its tiles by its own tileset, not the map's.
                let numbering = tilesets.read(root, path, loader)?;
                if let Some(gid) = node.whole("gid")? {
                    object.tile = tilesets.tile(numbering.find(gid), gid, loader)?;
                }
                Ok(object)
            })?;
        self.templates.insert(key, template.clone());
        Ok(template)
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
        // Its centre stays where it was.
        object.pivot = sub([0.5; 2], div(sub([0.5; 2], object.pivot), shrink));
    }
}
