//! Finds the tiles that are called slopes but have no collision shapes, and reads their pictures.

use std::collections::BTreeMap;

use crate::images::Images;
use crate::meaning::{self, Baseline, Corner, SideFile, StatedSlope};
use crate::picture::RgbaImage;
use crate::raw::RawMap;

/// The heights that slopes are drawn to, as fractions of a tile.
const USUAL_HEIGHTS: [f64; 7] = [0.0, 0.25, 1.0 / 3.0, 0.5, 2.0 / 3.0, 0.75, 1.0];
/// The most pixels along a side of a picture that are looked at.
const MAX_SAMPLES: u32 = 32;

/// A straight surface across a tile.
#[derive(Clone, Copy, Debug)]
pub(super) struct Profile {
    /// How much of the tile is filled at its left and right edges, from 0 to 1.
    pub(super) depths: [f64; 2],
    pub(super) is_ceiling: bool,
}

impl Profile {
    pub(super) fn corner(self) -> Corner {
        Corner { is_right: self.depths[1] > self.depths[0], is_ceiling: self.is_ceiling }
    }

    /// The profile if its heights were measured from the other edge of the tile.
    pub(super) fn complement(self) -> Self {
        Self { depths: self.depths.map(|depth| 1.0 - depth), ..self }
    }
}

/// What is known of a slope before its neighbours are seen.
#[derive(Clone, Copy)]
pub(super) enum Slope {
    Known(Profile),
    /// Either this or its [complement](Profile::complement).
    Measured(Profile),
    Plain(Corner),
    Likely(Corner),
    NoDirection,
}

/// Slopes by the indexes of their tiles.
pub(super) type SlopeTiles = BTreeMap<usize, Slope>;

pub(super) fn find(map: &RawMap, side_file: &SideFile, images: &Images) -> SlopeTiles {
    let shapeless = map.tiles.iter().enumerate().filter(|(_, tile)| tile.colliders.is_empty());
    let stated = shapeless.filter_map(|(index, tile)| {
        let slope = meaning::stated_slope(&tile.labels)?;
        (!side_file.has_rule_for_tile(&tile.address)).then_some((index, slope))
    });
    let mut stated = Vec::from_iter(stated);
    let heights = stated.iter().filter_map(|(_, slope)| match slope {
        StatedSlope::Heights(heights, _) => Some(heights),
        _ => None,
    });
    let greatest = heights.flatten().copied().fold(0.0, f64::max);
    // In this order each image is decoded once, and only one is held at a time.
    stated.sort_by_key(|&(index, _)| map.tiles[index].image.map(|image| image.id));
    let mut slopes = SlopeTiles::new();
    for group in stated.chunk_by(|a, b| map.tiles[a.0].image == map.tiles[b.0].image) {
        let sheet = map.tiles[group[0].0].image.and_then(|image| images.decode(image).ok());
        for &(index, stated) in group {
            let tile = &map.tiles[index];
            let drawn = sheet.as_ref().and_then(|sheet| drawn_profile(sheet, tile.source_px));
            slopes.insert(index, combine(stated, drawn, full_height(greatest, tile.size_px[1])));
        }
    }
    slopes
}

/// The number that stands for a tile's whole height, given the `greatest` that any tile states.
fn full_height(greatest: f64, tile_px: f64) -> f64 {
    if greatest <= 1.0 {
        1.0
    } else if greatest == tile_px - 1.0 {
        // The author numbers the rows of pixels from 0.
        greatest
    } else {
        tile_px.max(1.0)
    }
}

fn combine(stated: StatedSlope, drawn: Option<Profile>, full_height: f64) -> Slope {
    match (stated, drawn) {
        (StatedSlope::Heights(heights, baseline), _) => {
            let depths = heights.map(|height| (height / full_height).clamp(0.0, 1.0));
            let profile = Profile { depths, is_ceiling: false };
            match (baseline, drawn) {
                (Baseline::Top, _) => Slope::Known(profile.complement()),
                (_, Some(drawn)) if drawn.is_ceiling => Slope::Known(drawn),
                (_, Some(drawn)) if drawn.corner() == profile.corner() => Slope::Known(profile),
                (_, Some(_)) => Slope::Known(profile.complement()),
                (_, None) => Slope::Measured(profile),
            }
        }
        (_, Some(drawn)) => Slope::Known(drawn),
        (StatedSlope::Plain(corner), None) => Slope::Plain(corner),
        (StatedSlope::Likely(corner), None) => Slope::Likely(corner),
        (StatedSlope::NoDirection, None) => Slope::NoDirection,
    }
}

/// The slope that a picture's opaque pixels show, if they show a straight one.
fn drawn_profile(sheet: &RgbaImage, [left, top, width, height]: [u32; 4]) -> Option<Profile> {
    let [columns, rows] = [width, height].map(|side| side.min(MAX_SAMPLES));
    if columns.min(rows) < 4 {
        return None;
    }
    let spread = |at: u32, count: u32, side: u32| at.saturating_mul(side - 1) / (count - 1);
    let is_opaque = |column, row| {
        let x = left.saturating_add(spread(column, columns, width));
        let y = top.saturating_add(spread(row, rows, height));
        sheet.pixel(x, y).is_some_and(|[.., alpha]| alpha >= 128)
    };
    let depth =
        |column| (0..rows).filter(|&row| is_opaque(column, row)).count() as f64 / f64::from(rows);
    let across = |row| (0..columns).filter(|&column| is_opaque(column, row)).count() as u32;
    let (first, middle, last) = (depth(0), depth(columns / 2), depth(columns - 1));
    let is_straight = (middle - first.midpoint(last)).abs() <= 0.15;
    let (at_top, at_bottom) = (across(0), across(rows - 1));
    let has_base = 4 * at_top.max(at_bottom) >= 3 * columns;
    let nearest = |depth: f64| {
        let by_distance = |a: &f64, b: &f64| (a - depth).abs().total_cmp(&(b - depth).abs());
        USUAL_HEIGHTS.into_iter().min_by(by_distance).unwrap_or(depth)
    };
    let profile = Profile { depths: [first, last].map(nearest), is_ceiling: at_top > at_bottom };
    (is_straight && has_base && (first - last).abs() >= 0.2).then_some(profile)
}
