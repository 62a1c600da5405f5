//! How a level looks. Lengths are in tiles unless a name says pixels.

use serde::{Deserialize, Serialize};

/// Everything needed to draw a level, but for the image files themselves.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Art {
    /// The colour behind every layer, as RGBA.
    pub background: Option<[u8; 4]>,
    /// Image pixels in one tile.
    pub pixels_per_tile: f32,
    /// The pictures that layers and entities refer to.
    pub tiles: Vec<Tile>,
    /// Visible layers, back to front, with their groups folded in.
    pub layers: Vec<Layer>,
}

/// A rectangle of an image.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tile {
    /// An index into the level's images, or `None` to draw a placeholder.
    pub image: Option<u32>,
    /// Left, top, width and height in the image.
    pub source_px: [u32; 4],
    /// Its drawn size in a grid, where its bottom left corner sits on the cell's.
    pub size: [f32; 2],
    /// How far it is shifted in a grid.
    pub offset: [f32; 2],
    /// An animation, as indexes into [`Art::tiles`] with milliseconds for each.
    pub frames: Vec<(u32, u32)>,
}

/// A tile with its flips.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TileRef(std::num::NonZeroU32);

impl Art {
    /// How many images its tiles refer to. Check it against the images that came with the level.
    pub fn image_count(&self) -> usize {
        let highest = self.tiles.iter().filter_map(|tile| tile.image).max();
        highest.map_or(0, |index| index as usize + 1)
    }
}

impl TileRef {
    pub(crate) fn new(index: usize) -> Self {
        Self(std::num::NonZeroU32::new((index as u32 + 1) << 3).expect("tile counts are limited"))
    }

    pub(crate) fn flipped(self, x: bool, y: bool, diagonal: bool) -> Self {
        Self(self.0 | u32::from(x) | u32::from(y) << 1 | u32::from(diagonal) << 2)
    }

    /// Another tile with the same flips.
    pub(crate) fn with_index(self, index: usize) -> Self {
        Self(Self::new(index).0 | self.0.get() & 7)
    }

    /// The same tile with left and right swapped.
    pub(crate) fn mirrored(self) -> Self {
        Self::from_bits(self.0.get() ^ 1).unwrap_or(self)
    }

    /// Its three flips as bits.
    pub(crate) fn flips(self) -> u32 {
        self.0.get() & 7
    }

    pub(crate) fn to_bits(self) -> u32 {
        self.0.get()
    }

    pub(crate) fn from_bits(bits: u32) -> Option<Self> {
        std::num::NonZeroU32::new(bits).map(Self)
    }

    /// Where a point of the unflipped tile ends up, both as fractions of its size.
    pub(crate) fn flip_point(self, [x, y]: [f64; 2]) -> [f64; 2] {
        let [x, y] = if self.flip_diagonal() { [y, x] } else { [x, y] };
        [if self.flip_x() { 1.0 - x } else { x }, if self.flip_y() { 1.0 - y } else { y }]
    }

    /// Its place in [`Art::tiles`].
    pub fn index(self) -> usize {
        (self.0.get() >> 3).wrapping_sub(1) as usize
    }

    /// Whether x and y are swapped, which happens before the other flips.
    /// In a grid this swaps the drawn width and height too.
    pub fn flip_diagonal(self) -> bool {
        self.0.get() & 4 != 0
    }

    /// Whether it is mirrored left to right.
    pub fn flip_x(self) -> bool {
        self.0.get() & 1 != 0
    }

    /// Whether it is mirrored top to bottom.
    pub fn flip_y(self) -> bool {
        self.0.get() & 2 != 0
    }
}

/// One layer of a level's art.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Layer {
    /// Its name in the editor.
    pub name: String,
    /// Where its origin is in the level.
    pub offset: [f32; 2],
    /// The layer is shifted by `(camera centre - parallax_origin) * (1 - parallax)`.
    pub parallax: [f32; 2],
    /// The camera centre at which parallax shifts nothing.
    pub parallax_origin: [f32; 2],
    /// RGBA that multiplies its pixels; opacity is in the alpha.
    pub tint: [u8; 4],
    /// What is on it.
    pub content: LayerContent,
}

/// What a layer holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum LayerContent {
    /// Tiles on a grid.
    Grid {
        /// Cells in a row.
        columns: u32,
        /// The size of one cell.
        cell_size: [f32; 2],
        /// The cells, row by row.
        cells: Vec<Option<TileRef>>,
    },
    /// Freely placed tiles, back to front.
    Sprites(Vec<Sprite>),
    /// One picture with its top left corner at the layer's origin.
    Image {
        /// The picture, drawn at its [`Tile::size`].
        tile: TileRef,
        /// Whether the picture repeats across and down.
        repeat: [bool; 2],
    },
}

/// A freely placed tile.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sprite {
    /// The picture.
    pub tile: TileRef,
    /// Its centre, from the layer's origin.
    pub centre: [f32; 2],
    /// Its width and height before rotation.
    pub size: [f32; 2],
    /// Clockwise rotation about its centre, in radians.
    pub rotation: f32,
    /// Opacity from 0 to 1.
    pub opacity: f32,
}
