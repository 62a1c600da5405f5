//! What one import has read so far, and how it reads the files that a map names.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use crate::error::{ErrorKind, Result};
use crate::files::{self, Files};
use crate::images::{ColourKey, Image, Images};
use crate::limits::{MAX_LAYER_CELLS, MAX_LEVEL_BYTES, MAX_TILES, Quota, at_most};
use crate::raw::RawTile;
use crate::report::Report;
use crate::tree::{self, Node};
use crate::{TileRef, Words};

/// What every stage of one import shares.
pub(crate) struct Loader<'a> {
    pub(crate) files: Files<'a>,
    pub(crate) words: Words,
    pub(crate) images: Images,
    /// Every different tile that has been used so far, in any room. A [`TileRef`] indexes this.
    pub(crate) tiles: Vec<RawTile>,
    pub(crate) report: Report,
    pub(crate) cells: Quota,
    /// Templates and tiles are copied for each use, so a small file can ask for a lot.
    pub(crate) memory: Quota,
    /// The tilesets, templates and other maps that have been read, which players receive in part.
    pub(crate) sent: BTreeSet<PathBuf>,
    images_by_path: HashMap<(PathBuf, ColourKey), Option<Image>>,
    terrain_numbers: HashMap<String, u32>,
}

impl<'a> Loader<'a> {
    pub(crate) fn new(files: Files<'a>, words: Words) -> Self {
        Self {
            files,
            words,
            images: Images::default(),
            tiles: Vec::new(),
            report: Report::default(),
            cells: Quota::new(MAX_LAYER_CELLS, "cells in tile layers"),
            memory: Quota::new(MAX_LEVEL_BYTES, "bytes of objects and properties"),
            sent: BTreeSet::new(),
            images_by_path: HashMap::new(),
            terrain_numbers: HashMap::new(),
        }
    }

    pub(crate) fn add_tile(&mut self, tile: RawTile) -> Result<TileRef> {
        at_most(self.tiles.len() + 1, MAX_TILES, "different tiles")?;
        self.tiles.push(tile);
        Ok(TileRef::new(self.tiles.len() - 1))
    }

    /// Whether to read a tile that the map does not use, for the rules to place. A stranger's map has
    /// no image read for such a tile.
    pub(crate) fn wants_spare_tile(&self, is_image_loaded: bool) -> bool {
        (is_image_loaded || self.words != Words::ALL) && self.tiles.len() < MAX_TILES / 2
    }

    /// A number from 1 for a terrain, which is the same in every room that gives this `key`.
    pub(crate) fn terrain_number(&mut self, key: String) -> u32 {
        let next = self.terrain_numbers.len() as u32 + 1;
        *self.terrain_numbers.entry(key).or_insert(next)
    }

    /// Reads the `what` that the file `referrer` names, and says where it was. Maps often travel
    /// without their folders, so a file that is missing or refused is also sought beside `referrer`.
    fn find(&mut self, what: &str, referrer: &Path, reference: &str) -> Result<(PathBuf, Vec<u8>)> {
        let path = files::resolve(referrer, reference);
        let cause = match self.files.read(&path) {
            Ok(bytes) => return Ok((path, bytes)),
            Err(cause) => cause,
        };
        let error = files::unreadable(what, &cause);
        let fault = match error.kind() {
            ErrorKind::OutsideProject => "is outside the map's project",
            _ if cause.kind() == std::io::ErrorKind::NotFound => "is missing",
            _ => return Err(error),
        };
        let beside = files::resolve(referrer, reference.rsplit(['/', '\\']).next().unwrap_or(""));
        let copy = (beside != path).then(|| self.files.read(&beside));
        let Some(Ok(bytes)) = copy else { return Err(error) };
        self.report.warn(format!("{} {fault}; using {}", path.display(), beside.display()));
        Ok((beside, bytes))
    }

    /// Parses the `what` that the file `referrer` names, and gives its root and path to `convert`.
    pub(crate) fn read_named<T>(
        &mut self,
        what: &str,
        referrer: &Path,
        reference: &str,
        convert: impl FnOnce(&Node, &Path, &mut Self) -> Result<T>,
    ) -> Result<T> {
        let what = format!("{what} {}", files::resolve(referrer, reference).display());
        let (path, bytes) = self.find(&what, referrer, reference)?;
        let root = tree::parse(&bytes);
        drop(bytes);
        self.sent.insert(path.clone());
        root.and_then(|root| convert(&root, &path, self)).map_err(|error| error.in_file(&path))
    }

    /// The image that the file `referrer` names. One that is missing or damaged is only a warning.
    pub(crate) fn image(
        &mut self,
        referrer: &Path,
        reference: &str,
        key: ColourKey,
    ) -> Result<Option<Image>> {
        let identity = (files::resolve(referrer, reference), key);
        if let Some(&known) = self.images_by_path.get(&identity) {
            return Ok(known);
        }
        let found = self.find("the image", referrer, reference);
        let added = found.and_then(|(path, bytes)| {
            self.images.add(bytes, key).inspect(|image| self.images.sources.push((image.id, path)))
        });
        let image = self.warn_if_unusable(added.map_err(|error| error.in_file(&identity.0)))?;
        self.images_by_path.insert(identity, image);
        Ok(image)
    }

    /// Turns a missing or damaged image into a warning. Other errors refuse the level.
    pub(crate) fn warn_if_unusable(&mut self, image: Result<Image>) -> Result<Option<Image>> {
        match image {
            Err(error) if matches!(error.kind(), ErrorKind::Unreadable | ErrorKind::Invalid) => {
                self.report.warn(format!("{error}; its tiles are drawn as placeholders"));
                Ok(None)
            }
            other => other.map(Some),
        }
    }
}
