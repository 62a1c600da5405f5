//! Tilesets, and the enum tags and custom data on their tiles.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use super::fields;
use super::ids::{by_uid, identifier};
use crate::TileRef;
use crate::error::Result;
use crate::images::Image;
use crate::loader::Loader;
use crate::raw::RawTile;
use crate::text::quoted;
use crate::tree::Node;
use crate::value::Fields;

/// A project's tilesets, and the tiles cut from them so far.
pub(super) struct Tilesets<'a> {
    /// The project file, from which every image is found.
    path: &'a Path,
    by_uid: HashMap<u32, Tileset>,
    /// Tiles by their tileset and their rectangle in it.
    by_source: HashMap<(u32, [u32; 4]), TileRef>,
}

struct Tileset {
    name: String,
    /// The path of its image. The editor's own icons do not come with a project, and have none.
    reference: Option<String>,
    tile_px: u32,
    padding_px: u32,
    spacing_px: u32,
    columns: u32,
    tag_names: Vec<String>,
    /// For each tile's id, the indexes of its tags in `tag_names`.
    tags: HashMap<u32, Vec<usize>>,
    /// For each tile's id, the properties in its custom data.
    custom_data: HashMap<u32, Fields>,
    /// The result of loading the image, once that has been tried.
    image: Option<Option<Image>>,
}

impl Tileset {
    fn read(node: &Node) -> Result<Self> {
        let mut tag_names = Vec::new();
        let mut tags = HashMap::<u32, Vec<usize>>::new();
        for tag in node.list("enumTags") {
            for &id in tag.get("tileIds").map(Node::as_integers).transpose()?.unwrap_or_default() {
                tags.entry(id).or_default().push(tag_names.len());
            }
            tag_names.push(tag.text("enumValueId").unwrap_or_default().to_owned());
        }
        let mut custom_data = HashMap::new();
        for custom in node.list("customData") {
            let Some(id) = custom.whole("tileId")? else { continue };
            // A single word is a label; anything longer is some game's own data.
            let data = custom.text("data").unwrap_or_default().trim();
            if data.contains([' ', ':', '=', '\n']) {
                custom_data.insert(id, fields::of_custom_data(data));
            } else {
                tags.entry(id).or_default().push(tag_names.len());
                tag_names.push(data.to_owned());
            }
        }
        let tile_px = node.whole("tileGridSize")?.unwrap_or(16).max(1);
        let padding_px = node.whole("padding")?.unwrap_or(0);
        let spacing_px = node.whole("spacing")?.unwrap_or(0);
        let inner_px =
            node.whole("pxWid")?.unwrap_or(0).saturating_sub(padding_px.saturating_mul(2));
        let columns = inner_px.div_ceil(tile_px.saturating_add(spacing_px));
        let is_embedded = node.get("embedAtlas").is_some();
        Ok(Self {
            name: format!("{:.200}", identifier(node)),
            reference: node.text("relPath").filter(|_| !is_embedded).map(str::to_owned),
            tile_px,
            padding_px,
            spacing_px,
            columns: node.whole("__cWid")?.unwrap_or(columns),
            tag_names,
            tags,
            custom_data,
            image: None,
        })
    }

    fn source_of(&self, id: u32) -> [u32; 4] {
        let step = self.tile_px.saturating_add(self.spacing_px);
        let columns = self.columns.max(1);
        let [x, y] = [id % columns, id / columns]
            .map(|index| index.saturating_mul(step).saturating_add(self.padding_px));
        [x, y, self.tile_px, self.tile_px]
    }

    fn id_at(&self, x: u32, y: u32) -> u32 {
        let step = self.tile_px.saturating_add(self.spacing_px);
        let [column, row] = [x, y].map(|px| px.saturating_sub(self.padding_px) / step);
        row.saturating_mul(self.columns).saturating_add(column)
    }
}

impl<'a> Tilesets<'a> {
    pub(super) fn read(definitions: &[Node], path: &'a Path) -> Result<Self> {
        Ok(Self { path, by_uid: by_uid(definitions, Tileset::read)?, by_source: HashMap::new() })
    }

    /// The side of a tileset's tiles.
    pub(super) fn tile_px(&self, uid: u32) -> Option<u32> {
        self.by_uid.get(&uid).map(|set| set.tile_px)
    }

    /// Whether a tileset has an image file of its own.
    pub(super) fn has_image(&self, uid: u32) -> bool {
        self.by_uid.get(&uid).is_some_and(|set| set.reference.is_some())
    }

    /// The tile that shows a rectangle of a tileset.
    pub(super) fn tile(
        &mut self,
        uid: u32,
        source_px: [u32; 4],
        loader: &mut Loader,
    ) -> Result<TileRef> {
        if let Some(&tile) = self.by_source.get(&(uid, source_px)) {
            return Ok(tile);
        }
        let [x, y, width, height] = source_px;
        let size_px = [width, height].map(f64::from);
        let mut tile = RawTile { source_px, size_px, ..RawTile::default() };
        let image = self.image(uid, loader)?;
        if let Some(tileset) = self.by_uid.get(&uid) {
            let id = tileset.id_at(x, y);
            for &tag in tileset.tags.get(&id).into_iter().flatten() {
                loader.memory.spend(size_of::<String>() + tileset.tag_names[tag].len())?;
                tile.labels.tags.push(tileset.tag_names[tag].clone());
            }
            tile.labels.values = fields::of_tags("", &tile.labels.tags);
            tile.labels
                .values
                .overlay(tileset.custom_data.get(&id).into_iter().flat_map(|it| it.0.clone()));
            loader.memory.spend(tile.labels.values.heap_size())?;
            tile.address = format!("{}:{id}", tileset.name);
            tile.image = image.filter(|image| image.contains(source_px) && width.min(height) > 0);
            if tile.image != image {
                let name = quoted(&tileset.name);
                loader.report.warn(format!("tileset {name} has no picture for tile {id}"));
            }
        }
        let tile = loader.add_tile(tile)?;
        self.by_source.insert((uid, source_px), tile);
        Ok(tile)
    }

    /// Like [`tile`](Self::tile), for one that no layer may use. It is `None` if it is not wanted.
    pub(super) fn spare_tile(
        &mut self,
        uid: u32,
        source_px: [u32; 4],
        loader: &mut Loader,
    ) -> Result<Option<TileRef>> {
        let loaded = self.by_uid.get(&uid).and_then(|tileset| tileset.image.flatten());
        let is_loaded = loaded.is_some_and(|image| image.contains(source_px));
        let is_wanted = self.has_image(uid) && loader.wants_spare_tile(is_loaded);
        is_wanted.then(|| self.tile(uid, source_px, loader)).transpose()
    }

    /// Adds every tile that has enum tags or custom data.
    pub(super) fn add_spare_tiles(&mut self, loader: &mut Loader) -> Result<()> {
        let described = self.by_uid.iter().flat_map(|(&uid, tileset)| {
            let ids = tileset.tags.keys().chain(tileset.custom_data.keys());
            ids.map(move |&id| (uid, id, tileset.source_of(id)))
        });
        for (uid, _, source_px) in BTreeSet::from_iter(described) {
            self.spare_tile(uid, source_px, loader)?;
        }
        Ok(())
    }

    fn image(&mut self, uid: u32, loader: &mut Loader) -> Result<Option<Image>> {
        let Some(tileset) = self.by_uid.get_mut(&uid) else {
            loader.report.warn("a layer's tileset is missing; its tiles are drawn as placeholders");
            return Ok(None);
        };
        if let Some(image) = tileset.image {
            return Ok(image);
        }
        let Some(reference) = &tileset.reference else {
            let name = quoted(&tileset.name);
            let fault = format!("tileset {name} has no image file");
            loader.report.warn(format!("{fault}; its tiles are drawn as placeholders"));
            return Ok(None);
        };
        Ok(*tileset.image.insert(loader.image(self.path, reference, None)?))
    }
}

/// The left, top, width and height of one of LDtk's tile rectangles.
pub(super) fn source_px(rect: &Node) -> Result<[u32; 4]> {
    let [x, y] = rect.point(["x", "y"], 0.0)?;
    let [width, height] = rect.point(["w", "h"], 1.0)?;
    // Before LDtk 1.0 the rectangle was a list.
    Ok(rect.numbers("srcRect")?.unwrap_or([x, y, width, height]).map(|px| px as u32))
}
