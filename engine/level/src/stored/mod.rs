//! The stored form of a level, which is sent to clients and kept in replays.
//!
//! The format is `LHLV`, a version byte, and then one zlib stream of the fields that `layout` lists.

mod encoding;
mod layout;
mod validate;

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;

use self::encoding::Encode;
pub(crate) use self::validate::validate;
use crate::Level;
use crate::error::{Error, ErrorKind};

const MAGIC: &[u8] = b"LHLV";
const VERSION: u8 = 2;
/// A level of up to this size before compression is compressed harder.
const SMALL_LEVEL_BYTES: usize = 256 << 10;

impl Level {
    /// Packs the level. Equal levels give equal bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut fields = Vec::new();
        self.encode(&mut fields);
        // Higher levels take several times as long over a large map, and save little.
        let effort = if fields.len() <= SMALL_LEVEL_BYTES { 6 } else { 3 };
        let mut packer = ZlibEncoder::new([MAGIC, &[VERSION]].concat(), Compression::new(effort));
        packer.write_all(&fields).and_then(|()| packer.finish()).expect("a Vec takes any write")
    }

    /// Unpacks what [`to_bytes`](Self::to_bytes) made. The bytes need not be trusted: every index
    /// in the result is in range, but for [`Tile::image`](crate::Tile::image), since the images
    /// travel apart; see [`Art::image_count`](crate::Art::image_count).
    ///
    /// # Errors
    ///
    /// If the bytes are damaged, of a later version, or past the [`limits`](crate::limits).
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let Some([version, packed @ ..]) = bytes.strip_prefix(MAGIC) else {
            return Err(Error::invalid("not a Ledgehop level"));
        };
        if !(1..=VERSION).contains(version) {
            let message =
                format!("the level is in format {version}; only 1 to {VERSION} can be read");
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        let level = encoding::unpack(packed, *version)?;
        validate(&level)?;
        Ok(level)
    }
}
