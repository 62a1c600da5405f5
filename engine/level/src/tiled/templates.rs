//! Makes a map's objects from their templates and tiles.

use std::path::Path;

use super::objects::{of_template, overlay};
use super::reader::Reader;
use crate::TileRef;
use crate::error::Result;
use crate::files;
use crate::geometry::{div, mul, sub};
use crate::raw::Object;
use crate::tree::Node;

impl Reader<'_, '_> {
    pub(super) fn read_object(&mut self, node: &Node) -> Result<Object> {
        self.instantiate(node).map_err(|error| error.at_line(node.line))
    }

    fn instantiate(&mut self, node: &Node) -> Result<Object> {
        let template = node.text("template").map(|reference| self.template(reference));
        let mut object = overlay(node, template.transpose()?.unwrap_or_default())?;
        if let Some(gid) = node.whole("gid")? {
            object.tile = self.map_tile(gid)?;
        }
        if let Some(tile) = object.tile {
            self.fit_to_tile(&mut object, tile);
        }
        self.loader.memory.spend(object.bytes())?;
        Ok(object)
    }

    fn fit_to_tile(&self, object: &mut Object, tile: TileRef) {
        let tile = &self.map.tiles[tile.index()];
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

    fn template(&mut self, reference: &str) -> Result<Object> {
        let key = files::resolve(self.path, reference);
        if let Some(template) = self.templates.get(&key) {
            return Ok(template.clone());
        }
        let (path, root) = self.loader.parse_named("template", self.path, reference)?;
        let template = self.read_template(&root, &path).map_err(|error| error.in_file(&path))?;
        self.templates.insert(key, template.clone());
        Ok(template)
    }

    fn read_template(&mut self, root: &Node, path: &Path) -> Result<Object> {
        let (mut object, node) = of_template(root, path)?;
        // A template numbers its tiles by its own tileset, not the map's.
        let numbering = self.tilesets.read(root, path, self.loader)?;
        if let Some(gid) = node.whole("gid")? {
            object.tile =
                self.tilesets.tile(numbering.find(gid), gid, &mut self.map, self.loader)?;
        }
        Ok(object)
    }
}
