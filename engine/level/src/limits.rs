//! The sizes past which a level is refused. All are well above real maps.
//!
//! Passing one is an [`ErrorKind::TooLarge`], whose message gives the limit. The manual lists them
//! in `docs/levels.md`; public here is the one that a program has to apply itself.

use crate::error::{Error, ErrorKind, Result};

/// Bytes in one map, tileset or template file.
pub(crate) const MAX_FILE_BYTES: usize = 128 << 20;
/// Bytes in all the files of one level.
pub(crate) const MAX_TOTAL_FILE_BYTES: usize = 512 << 20;
/// Files that one level reads or looks for.
pub(crate) const MAX_FILES: usize = 16_384;
/// Depth of nested XML elements or JSON values.
pub(crate) const MAX_DEPTH: usize = 64;
/// Elements, attributes and values in one file, not counting a layer's tile numbers.
pub(crate) const MAX_NODES: usize = 8_000_000;
/// A level's width or height in tiles.
pub(crate) const MAX_SIDE: usize = 65_536;
/// A level's area in tiles.
pub(crate) const MAX_AREA: usize = 4096 * 4096;
/// Cells in all tile layers together, which also bounds decompressed layer data.
pub(crate) const MAX_LAYER_CELLS: usize = 40_000_000;
/// Layers, groups included.
pub(crate) const MAX_LAYERS: usize = 1024;
/// Maps or levels that are joined into one.
pub(crate) const MAX_ROOMS: usize = 256;
/// Patterns that a world finds its maps by.
pub(crate) const MAX_PATTERNS: usize = 64;
/// Bytes in one of a world's patterns.
pub(crate) const MAX_PATTERN_BYTES: usize = 256;
/// Bytes of file names that a world's patterns are tried on, counted for each pattern.
pub(crate) const MAX_MATCHED_BYTES: usize = 256 << 10;
/// Different tiles in use.
pub(crate) const MAX_TILES: usize = 262_144;
/// Kinds of tile with names and properties. Further ones are plain tiles.
pub(crate) const MAX_TILE_KINDS: usize = 4096;
/// Corners in the shapes that one kind of tile has as its own. With more, the shapes are the level's.
pub(crate) const MAX_TILE_CORNERS: usize = 256;
/// Pictures that auto-tiling picks from for one terrain. Further ones are left out.
pub(crate) const MAX_TERRAIN_PICTURES: usize = 1024;
/// How much more often one picture of a terrain may be picked than another.
pub(crate) const MAX_PICTURE_WEIGHT: u32 = 1_000_000;
/// Values in the properties of one map, layer, tile or object, counting each item of a list.
pub(crate) const MAX_PROPERTY_VALUES: usize = 1 << 20;
/// Chunks in one map.
pub(crate) const MAX_CHUNKS: usize = 1024;
/// Frames in one animation.
pub(crate) const MAX_FRAMES: usize = 1024;
/// Milliseconds in one frame; a whole animation therefore fits a `u32`.
pub(crate) const MAX_FRAME_MS: u32 = 3_600_000;
/// Entities in one level.
pub(crate) const MAX_ENTITIES: usize = 200_000;
/// Spawns; further ones are left out.
pub(crate) const MAX_SPAWNS: usize = 256;
/// Collision shapes in one level.
pub(crate) const MAX_SHAPES: usize = 1_000_000;
/// Corners of all collision shapes together.
pub(crate) const MAX_SHAPE_POINTS: usize = 8_000_000;
/// Distance of any point from the origin, in level units.
pub(crate) const MAX_COORDINATE: i32 = 1 << 28;
/// Bytes that a [`Level`](crate::Level) takes in memory.
pub(crate) const MAX_LEVEL_BYTES: usize = 256 << 20;
/// Images in one level.
pub(crate) const MAX_IMAGES: usize = 4096;
/// Bytes in one image file.
pub(crate) const MAX_IMAGE_BYTES: usize = 32 << 20;
/// An image's width or height in pixels.
pub(crate) const MAX_IMAGE_SIDE: u32 = 16_384;
/// Pixels in one image.
pub(crate) const MAX_IMAGE_PIXELS: usize = 8192 * 8192;
/// Pixels in all the images of one level.
///
/// An import keeps to this limit, but [`decode_image`](crate::decode_image) sees one image at a
/// time. To decode received images, first add up their [`image_size`](crate::image_size)s.
pub const MAX_TOTAL_IMAGE_PIXELS: usize = 2 * MAX_IMAGE_PIXELS;

/// Refuses a `count` of `what` above `limit`.
pub(crate) fn at_most(count: usize, limit: usize, what: &str) -> Result<()> {
    if count <= limit {
        return Ok(());
    }
    Err(Error::new(ErrorKind::TooLarge, format!("too many {what}: {count}; the limit is {limit}")))
}

/// The refusal of a file nested past [`MAX_DEPTH`].
pub(crate) fn too_deep() -> Error {
    Error::new(ErrorKind::TooLarge, format!("nested too deeply; the limit is {MAX_DEPTH} levels"))
}

/// The number of cells in a grid, if it is no larger than a level may be.
pub(crate) fn grid_area(columns: i64, rows: i64) -> Result<usize> {
    let sides = 0..=MAX_SIDE as i64;
    if sides.contains(&columns) && sides.contains(&rows) && columns * rows <= MAX_AREA as i64 {
        return Ok((columns * rows) as usize);
    }
    let message = format!(
        "{columns} x {rows} tiles is too large; the limit is {MAX_SIDE} a side and {MAX_AREA} in all"
    );
    Err(Error::new(ErrorKind::TooLarge, message))
}

/// A running total with a limit.
#[derive(Clone)]
pub(crate) struct Quota {
    spent: usize,
    limit: usize,
    what: &'static str,
}

impl Quota {
    pub(crate) fn new(limit: usize, what: &'static str) -> Self {
        Self { spent: 0, limit, what }
    }

    pub(crate) fn spent(&self) -> usize {
        self.spent
    }

    pub(crate) fn spend(&mut self, amount: usize) -> Result<()> {
        self.spent = self.spent.saturating_add(amount);
        at_most(self.spent, self.limit, self.what)
    }
}
