//! Cells of a sheet that are shown in turn.

use std::ops::Range;

use super::playback::{Playback, Timeline};

/// A run of cells in one row of a sheet, for [`Image::animate`](crate::Image::animate).
/// A [`SpriteSheet`](crate::SpriteSheet) reads its animations from a file instead.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Animation {
    pub(super) size: [u32; 2],
    pub(super) row: u32,
    first: u32,
    frames: u32,
    frames_per_s: f64,
    playback: Playback,
}

impl Animation {
    /// An animation that loops through these `columns` of a grid whose cells are `size` pixels.
    pub const fn new(size: [u32; 2], row: u32, columns: Range<u32>, frames_per_s: f64) -> Self {
        let frames = if columns.end > columns.start { columns.end - columns.start } else { 1 };
        Self { size, row, first: columns.start, frames, frames_per_s, playback: Playback::LOOP }
    }

    /// This animation, stopping on its last cell.
    #[must_use]
    pub const fn once(self) -> Self {
        Self { playback: self.playback.once(), ..self }
    }

    /// How long it takes to show each cell once.
    pub fn seconds(&self) -> f64 {
        f64::from(self.frames) / self.frames_per_s
    }

    pub(super) fn column_at(&self, seconds: f64) -> u32 {
        let timeline = Timeline { frames: self.frames, length_of: &u64::from };
        self.first + self.playback.frame_at(timeline, (seconds * self.frames_per_s) as u64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_goes_round_or_stops_on_its_last_cell() {
        let walk = Animation::new([16; 2], 0, 4..7, 10.0);
        let columns = |it: Animation| [-1.0, 0.0, 0.15, 0.25, 0.35].map(|at| it.column_at(at));
        assert_eq!([walk, walk.once()].map(columns), [[4, 4, 5, 6, 4], [4, 4, 5, 6, 6]]);
    }
}
