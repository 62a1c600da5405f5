//! What a level's layers and entities are read with, and into.

use std::collections::HashMap;
use std::path::Path;

use super::tilesets::Tilesets;
use crate::loader::Loader;
use crate::raw::RawMap;
use crate::tree::Node;

/// The state of reading one level.
pub(super) struct Reader<'a, 'b> {
    pub(super) loader: &'a mut Loader<'b>,
    /// The project file, from which every image is found.
    pub(super) path: &'a Path,
    pub(super) map: RawMap,
    pub(super) layer_definitions: HashMap<u32, &'a Node>,
    pub(super) tilesets: Tilesets<'a>,
}
