//! From Tiled's global tile numbers to the map's tiles.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::tileset::Tileset;
use crate::TileRef;
use crate::error::Result;
use crate::files;
use crate::geometry::Point;
use crate::loader::Loader;
use crate::raw::RawTile;
use crate::tree::Node;

/// What is left of a tile number without its four flag bits.
pub(super) const GID_MASK: u32 = 0x0fff_ffff;
const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
const FLIP_DIAGONAL: u32 = 1 << 29;

/// A tileset's place in [`Tilesets`], and a tile's id in it.
pub(super) type TileAddress = (usize, u32);

/// Every tileset that the map and its templates use.
#[derive(Default)]
pub(super) struct Tilesets {
    pub(super) cell_px: Point,
    map_numbering: Numbering,
    all: Vec<Tileset>,
    by_path: HashMap<PathBuf, usize>,
    /// `None` is the placeholder for numbers that no tileset has.
    by_address: HashMap<Option<TileAddress>, TileRef>,
    frames: HashMap<TileAddress, TileRef>,
}

/// The first tile number of each of one file's tilesets, in order.
#[derive(Default)]
pub(super) struct Numbering(Vec<(u32, usize)>);

impl Numbering {
    pub(super) fn find(&self, gid: u32) -> Option<TileAddress> {
        let gid = gid & GID_MASK;
        let &(first, tileset) =
            self.0[..self.0.partition_point(|&(first, _)| first <= gid)].last()?;
        Some((tileset, gid - first))
    }
}

impl Tilesets {
    pub(super) fn new(
        map: &Node,
        path: &Path,
        cell_px: Point,
        loader: &mut Loader,
    ) -> Result<Self> {
        let mut tilesets = Self { cell_px, ..Self::default() };
        tilesets.map_numbering = tilesets.read(map, path, loader)?;
        Ok(tilesets)
    }

    /// The tile that a number in the map itself stands for.
    pub(super) fn map_tile(&mut self, gid: u32, loader: &mut Loader) -> Result<Option<TileRef>> {
        self.tile(self.map_numbering.find(gid), gid, loader)
    }

    /// Adds the tilesets that the file at `path` lists.
    pub(super) fn read(
        &mut self,
        root: &Node,
        path: &Path,
        loader: &mut Loader,
    ) -> Result<Numbering> {
        let mut firsts = Vec::new();
        for node in root.each("tilesets", "tileset") {
            let index = self.read_tileset(node, path, loader);
            let index = index.map_err(|error| error.at_line(node.line))?;
            firsts.push((node.whole("firstgid")?.unwrap_or(1), index));
        }
        firsts.sort_unstable();
        Ok(Numbering(firsts))
    }

    fn read_tileset(&mut self, node: &Node, referrer: &Path, loader: &mut Loader) -> Result<usize> {
        loader.memory.spend(size_of::<Tileset>())?;
        let index = self.all.len();
        let Some(reference) = node.text("source") else {
            self.all.push(Tileset::read(node, referrer, loader)?);
            return Ok(index);
        };
        let key = files::resolve(referrer, reference);
        if let Some(&known) = self.by_path.get(&key) {
            return Ok(known);
        }
        self.all.push(loader.read_named("tileset", referrer, reference, Tileset::read_file)?);
        self.by_path.insert(key, index);
        Ok(index)
    }

    /// The tile at `address`, flipped as `gid` says.
    pub(super) fn tile(
        &mut self,
        address: Option<TileAddress>,
        gid: u32,
        loader: &mut Loader,
    ) -> Result<Option<TileRef>> {
        if gid & GID_MASK == 0 {
            return Ok(None);
        }
        let tile = self.unflipped_tile(address, gid, loader)?;
        Ok(Some(tile.flipped(gid & FLIP_X != 0, gid & FLIP_Y != 0, gid & FLIP_DIAGONAL != 0)))
    }

    /// Adds the tiles that the tilesets say something about, but that the map does not use.
    pub(super) fn add_spare_tiles(&mut self, loader: &mut Loader) -> Result<()> {
        for index in 0..self.all.len() {
            for id in self.all[index].described_tiles() {
                if loader.wants_spare_tile(self.all[index].has_loaded_picture(id, self.cell_px)) {
                    self.unflipped_tile(Some((index, id)), 0, loader)?;
                }
            }
        }
        Ok(())
    }

    /// `gid` is only for the warning about a tile that has no address.
    fn unflipped_tile(
        &mut self,
        address: Option<TileAddress>,
        gid: u32,
        loader: &mut Loader,
    ) -> Result<TileRef> {
        if let Some(&tile) = self.by_address.get(&address) {
            return Ok(tile);
        }
        let tile = match address {
            Some(address) => self.animated_tile(address, loader)?,
            None => placeholder(gid, self.cell_px, loader),
        };
        let tile = loader.add_tile(tile)?;
        self.by_address.insert(address, tile);
        Ok(tile)
    }

    fn animated_tile(&mut self, (index, id): TileAddress, loader: &mut Loader) -> Result<RawTile> {
        let tileset = &self.all[index];
        let mut tile = tileset.tile(id, self.cell_px, loader)?;
        for (id, duration_ms) in tileset.frames(id) {
            let frame = match self.frames.get(&(index, id)) {
                Some(&frame) => frame,
                None => {
                    let still = tileset.tile(id, self.cell_px, loader)?;
                    loader.add_tile(RawTile { terrain: None, ..still })?
                }
            };
            self.frames.insert((index, id), frame);
            tile.frames.push((frame, duration_ms));
        }
        Ok(tile)
    }
}

fn placeholder(gid: u32, cell_px: Point, loader: &mut Loader) -> RawTile {
    loader.report.warn(format!("no tileset has tile number {}", gid & GID_MASK));
    RawTile { size_px: cell_px, pivot: [0.0, 1.0], ..RawTile::default() }
}
