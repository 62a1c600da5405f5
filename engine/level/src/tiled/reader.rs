//! What a map's layers and objects are read with, and into.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::numbering::{Numbering, Tilesets};
use crate::TileRef;
use crate::error::Result;
use crate::limits::Quota;
use crate::loader::Loader;
use crate::raw::{Object, RawMap};

/// The state of reading one map.
pub(super) struct Reader<'a, 'b> {
    pub(super) loader: &'a mut Loader<'b>,
    pub(super) path: &'a Path,
    pub(super) map: RawMap,
    pub(super) tilesets: Tilesets,
    /// The map's own tilesets, by their first tile number.
    pub(super) numbering: Numbering,
    pub(super) templates: HashMap<PathBuf, Object>,
    pub(super) layers: Quota,
}

impl Reader<'_, '_> {
    /// The tile that a number in the map itself stands for.
    pub(super) fn map_tile(&mut self, gid: u32) -> Result<Option<TileRef>> {
        self.tilesets.tile(self.numbering.find(gid), gid, &mut self.map, self.loader)
    }
}
