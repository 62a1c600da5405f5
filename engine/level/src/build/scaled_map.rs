//! The map that is being built, and the way from its pixels to level units and tiles.

use super::slope_tiles::SlopeTiles;
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::{Point, Rect, add, mul};
use crate::limits::MAX_COORDINATE;
use crate::meaning::{self, Mark, Meaning, SideFile, Strength};
use crate::raw::{Labels, Object, RawMap, RawTile};
use crate::{TileRef, UNITS_PER_TILE, Words};

/// A map with its side file and the words that apply to it, and how many of its pixels make a tile.
#[derive(Clone, Copy)]
pub(super) struct ScaledMap<'a> {
    pub(super) raw: &'a RawMap,
    pub(super) side_file: &'a SideFile,
    pub(super) slopes: &'a SlopeTiles,
    pub(super) words: Words,
    pub(super) tile_px: f64,
}

impl<'a> ScaledMap<'a> {
    pub(super) fn tile(self, tile: TileRef) -> &'a RawTile {
        &self.raw.tiles[tile.index()]
    }

    /// Whether the importer may guess what the map does not say.
    pub(super) fn guesses(self) -> bool {
        self.words == Words::ALL
    }

    /// Whether an object has a class, which it may have from its tile.
    pub(super) fn has_class(self, object: &Object) -> bool {
        !object.labels.class.is_empty()
            || object.tile.is_some_and(|tile| !self.tile(tile).labels.class.is_empty())
    }

    /// The mark of something with these labels, whose words and side file give it the mark `named`.
    /// An error calls it `subject`.
    pub(super) fn mark(
        self,
        labels: &Labels,
        subject: &dyn Fn() -> String,
        named: Option<Mark>,
    ) -> Result<Option<Mark>> {
        Ok(self.choose(self.stated(labels, subject)?, named))
    }

    /// With all the words, the property `collision` is only one of them: strangers use it freely.
    pub(super) fn stated(
        self,
        labels: &Labels,
        subject: &dyn Fn() -> String,
    ) -> Result<Option<Meaning>> {
        if self.guesses() { Ok(None) } else { meaning::stated(labels, subject) }
    }

    /// The side file wins over the property `collision`, and that wins over the chosen words.
    pub(super) fn choose(self, stated: Option<Meaning>, named: Option<Mark>) -> Option<Mark> {
        let forced = named.filter(|mark| mark.strength == Strength::Forced);
        let stated = stated.map(|meaning| Mark::new(meaning, Strength::Forced));
        forced.or(stated).or(named.filter(|mark| mark.meaning.is_among(self.words)))
    }

    pub(super) fn units(self, px: Point) -> Result<[i32; 2]> {
        let units = px.map(|px| (px * f64::from(UNITS_PER_TILE) / self.tile_px + 0.5).floor());
        // A quarter of the limit leaves room for the shift to the origin, and for paths.
        if units.iter().all(|units| units.abs() <= f64::from(MAX_COORDINATE / 4)) {
            return Ok(units.map(|units| units as i32));
        }
        let message = format!("something at pixel {:.0}, {:.0} is too far out", px[0], px[1]);
        Err(Error::new(ErrorKind::TooLarge, message))
    }

    pub(super) fn all_units(
        self,
        points: impl IntoIterator<Item = Point>,
    ) -> Result<Vec<[i32; 2]>> {
        points.into_iter().map(|point| self.units(point)).collect()
    }

    pub(super) fn rect(self, corner_px: Point, size_px: Point) -> Result<Rect> {
        Ok(Rect { min: self.units(corner_px)?, max: self.units(add(corner_px, size_px))? })
    }

    /// The corners of an object whose layer is at `offset_px`.
    pub(super) fn corners(self, object: &Object, offset_px: Point) -> Result<Vec<[i32; 2]>> {
        self.all_units(object.corners().into_iter().map(|corner| add(corner, offset_px)))
    }

    /// The box around an object, which always has a corner.
    pub(super) fn bounds(self, object: &Object, offset_px: Point) -> Result<Rect> {
        Ok(Rect::around(self.corners(object, offset_px)?).unwrap_or_default())
    }

    /// The middle of the bottom edge of one of the map's cells.
    pub(super) fn feet_in(self, cell: Point) -> Result<[i32; 2]> {
        self.units(mul(add(cell, [0.5, 1.0]), self.raw.cell_px))
    }

    pub(super) fn in_tiles(self, px: Point) -> [f32; 2] {
        px.map(|px| (px / self.tile_px) as f32)
    }
}
