//! Reads Tiled and LDtk files into one [`Level`] type.
//!
//! ```no_run
//! let import = ledgehop_level::import("maps/cave.tmx".as_ref())?;
//! println!("{}", import.report);
//! let sent = import.level.to_bytes();
//! assert_eq!(ledgehop_level::Level::from_bytes(&sent)?, import.level);
//! # Ok::<(), ledgehop_level::Error>(())
//! ```

// Data flows one way: `tree` parses XML or JSON; `tiled` or `ldtk` turns that into a `RawMap`, in
// pixels and in the author's words; `build` asks `meaning` what the words mean, has `reach` rate
// each choice that they leave open, and makes the level. `project` decides which files may be read.
// A game then asks the level for its terrain, for `typed` objects, or for each `chunk`.

mod advice;
mod art;
mod autotile;
mod build;
mod chunk;
mod engine;
mod error;
mod files;
mod geometry;
mod images;
mod import;
mod ldtk;
mod level;
pub mod limits;
mod loader;
mod material;
mod meaning;
mod mend;
mod object;
mod picture;
mod preview;
mod project;
mod raster;
mod raw;
mod reach;
mod report;
mod rooms;
mod stored;
mod terrain_art;
mod text;
mod tile_map;
mod tiled;
mod tree;
mod typed;
mod value;
mod word_choice;

pub use art::{Art, Layer, LayerContent, Sprite, Tile, TileRef};
pub use chunk::{Chunk, Facing};
pub use error::{Error, ErrorKind};
pub use import::{Import, Importer, import, import_embedded, import_from};
pub use level::{Entity, EntityKind, Level, UNITS_PER_TILE};
pub use material::{CollisionShape, Material};
pub use mend::{MapItem, Mending, Override};
pub use object::{Object, ObjectId, ObjectShape};
pub use picture::{RgbaImage, decode_image, image_size};
pub use project::allow_folder;
pub use report::Report;
pub use terrain_art::{CellArt, TerrainArt};
pub use word_choice::Words;
